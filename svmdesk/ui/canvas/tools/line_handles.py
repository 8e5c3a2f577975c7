"""Dragging the student's own line by its handles, whichever tool is chosen."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent

from svmdesk.document import edits
from svmdesk.document.scene import Line
from svmdesk.teaching.own_line import score_line
from svmdesk.ui.canvas.layers.own_line import handles
from svmdesk.ui.canvas.tools.base import Tool

_REACH = 11


class LineHandles(Tool):
    _handle = 0

    def _handle_at(self, position: QPointF) -> int | None:
        if not (line := self.workspace.own_line):
            return None
        pixels = self.canvas.projection.to_pixels(handles(self.workspace.scene, line))
        distance = np.hypot(*(pixels - [position.x(), position.y()]).T)
        distance[3] -= 3  # the margin's handle stays within reach when the margin is narrow
        return int(distance.argmin()) if distance.min() <= _REACH else None

    def takes(self, position: QPointF) -> bool:
        return self._handle_at(position) is not None

    def hover(self, position: QPointF | None) -> None:
        if position is not None and self.takes(position):
            self.canvas.viewport().setCursor(Qt.CursorShape.SizeAllCursor)

    def press(self, event: QMouseEvent) -> None:
        self._handle = self._handle_at(event.position()) or 0
        self.gesture = self.workspace.begin_gesture()

    def _set(self, line: Line) -> None:
        if self.gesture:
            self.gesture.edit(lambda scene: edits.set_line(scene, line))

    def drag(self, position: QPointF) -> None:
        scene, projection = self.workspace.scene, self.canvas.projection
        if not (line := self.workspace.own_line):
            return
        place, ends = projection.to_data(position), np.array([line.start, line.end])
        if self._handle == 3:
            tried = score_line(scene, line)
            f = float(scene.axes_scaling.forward(place[None])[0] @ tried.w + tried.b)
            least = float((projection.pixel / scene.axes_scaling.scale).min())
            if abs(f * line.reach) > least:
                self._set(line._replace(reach=f * line.reach))
            return
        if self._handle == 2:
            ends += place - ends.mean(axis=0)
        else:
            ends[self._handle] = self.tidy(place[None])[0]
        if np.hypot(*((ends[1] - ends[0]) / projection.pixel)) > 3 * _REACH:
            start, end = ends.tolist()
            self._set(Line((start[0], start[1]), (end[0], end[1]), line.reach))
