"""The brush sprays points as it moves, and goes on while it is held still."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QTimer
from PySide6.QtGui import QMouseEvent

from svmdesk.document import edits
from svmdesk.ui.canvas.tools.base import RoundTool, ToolHost

_PIXELS_PER_POINT = 9


class Brush(RoundTool):
    reach = 34.0

    def __init__(self, canvas: ToolHost) -> None:
        super().__init__(canvas)
        self._random = np.random.default_rng()
        self._label, self._last = 1.0, QPointF()
        self._timer = QTimer(canvas.viewport(), interval=90)
        self._timer.timeout.connect(lambda: self._spray(self._last, 1))

    def press(self, event: QMouseEvent) -> None:
        if self.workspace.refuses_placing():
            return
        self.gesture = self.workspace.begin_gesture()
        self._label, self._last = self.label_for(event), event.position()
        self._spray(self._last, 3)

    def drag(self, position: QPointF) -> None:
        self.hover(position)
        if count := int(QLineF(self._last, position).length() / _PIXELS_PER_POINT):
            self._spray(position, count)

    def _spray(self, to: QPointF, count: int) -> None:
        if not (self.gesture and self.gesture.is_active):
            self._timer.stop()
            return
        projection, random = self.canvas.projection, self._random
        path = np.linspace(projection.to_data(to), projection.to_data(self._last), count, False)
        angle, radius = (
            random.uniform(0, 2 * np.pi, count),
            self.reach * random.random(count) ** 0.6,
        )
        scatter = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
        X = self.tidy(path + scatter * projection.pixel)
        self.gesture.edit(lambda scene: edits.add(scene, X, self._label))
        self._last = to
        self._timer.start()
