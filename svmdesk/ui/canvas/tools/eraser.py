"""The eraser removes every point and annotation that its circle passes over."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QMouseEvent

from svmdesk.document import edits
from svmdesk.ui.canvas.tools.annotating import annotated, annotations_near
from svmdesk.ui.canvas.tools.base import RoundTool


class Eraser(RoundTool):
    def press(self, event: QMouseEvent) -> None:
        self.gesture, self.position = self.workspace.begin_gesture(), event.position()
        self.drag(event.position())

    def drag(self, position: QPointF) -> None:
        last = position if self.position is None else self.position
        ids = self.workspace.scene.points.ids[self.near(last, position, self.reach)]
        self.hover(position)
        if self.gesture and len(ids):
            self.gesture.edit(lambda scene: edits.remove(scene, ids))
        if self.gesture and (near := annotations_near(self.canvas, position, self.reach)):
            self.gesture.edit(lambda scene: annotated(scene, without=near))
