"""The canvas's input: it hands the pointer to the chosen tool, and handles zooming and nudging."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QTouchEvent,
    QWheelEvent,
)

from svmdesk.base.arrays import Vector
from svmdesk.document import edits
from svmdesk.document.points import Patch
from svmdesk.text import tr
from svmdesk.ui.canvas.canvas_plot import CanvasPlot
from svmdesk.ui.canvas.tools.annotating import Annotator, Pen, Writer
from svmdesk.ui.canvas.tools.base import Tool
from svmdesk.ui.canvas.tools.brush import Brush
from svmdesk.ui.canvas.tools.eraser import Eraser
from svmdesk.ui.canvas.tools.line_handles import LineHandles
from svmdesk.ui.canvas.tools.pointer import Pointer
from svmdesk.ui.canvas.touch import Touch
from svmdesk.ui.look.listening import listen
from svmdesk.ui.painting.plot import draw_grid
from svmdesk.ui.painting.projection import round_step
from svmdesk.ui.painting.repainter import Repainter
from svmdesk.workspace.workspace import Workspace

_BUTTON = Qt.MouseButton
_NUDGES = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


class Canvas(CanvasPlot):
    is_interactive = True
    pointer_moved = Signal(object)  # the place in the user's units, or None
    menu_wanted = Signal(int, QPointF)  # the point's id, and the place on the screen

    def __init__(self, workspace: Workspace, repainter: Repainter) -> None:
        super().__init__(workspace, repainter)
        self.label, self.snaps = 1.0, False
        self.tools: dict[str, Tool] = {
            "point": Pointer(self),
            "brush": Brush(self),
            "erase": Eraser(self),
            "pen": Pen(self, "pen"),
            "arrow": Pen(self, "arrow"),
            "text": Writer(self),
        }
        self.tool = self._active = self.tools["point"]
        self._handles = LineHandles(self)
        self._held: Qt.MouseButton | None = None
        self._last = QPointF()
        self._nudge_key = object()
        self.setAccessibleName(tr("Canvas"))
        self.setMinimumSize(320, 180)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        self._touch = Touch(self)
        listen(self, workspace.interrupted, self.cancel_drag)
        self._recorded = workspace.scene
        listen(self, workspace.recorded, self._keep_points_in_view)

    def _keep_points_in_view(self) -> None:
        """A point put where only this plot's shape shows it would be lost in any other."""
        before, scene = self._recorded, self.workspace.scene
        self._recorded = scene
        if scene.identity is before.identity and not scene.in_margin_plane:
            _, added = Patch.between(before.points, scene.points)
            extent = scene.extent.holding(scene.places_of(added), self.projection.extent)
            if extent != scene.extent:
                self._set_range(extent)

    def choose_tool(self, name: str) -> None:
        self.cancel_drag()
        self.tool.hover(None)
        self.tool = self.tools[name]

    @property
    def is_annotating(self) -> bool:
        return isinstance(self.tool, Annotator)

    @property
    def other_label(self) -> float:
        return -1.0 if self.label == 1 else 1.0

    def set_snapping(self, on: bool) -> None:
        self.snaps = on
        self.refresh()

    @property
    def snap_steps(self) -> Vector:
        """A half or a fifth of the labelled grid, whichever is a round number."""
        steps = self.projection.tick_steps
        return np.array([step / (5 if f"{step:e}"[0] == "5" else 2) for step in steps])

    def offer_menu(self, point: int, position: QPointF) -> None:
        self.menu_wanted.emit(point, self.on_screen(position))

    def cancel_drag(self) -> bool:
        """Abandon the drag in progress, and say whether there was one."""
        held, self._held = self._held, None
        if held and held != _BUTTON.MiddleButton:
            self._active.cancel()
        return held is not None

    def draw(self, painter: QPainter, exposed: QRectF) -> None:
        super().draw(painter, exposed)
        if self.snaps:
            painter.setOpacity(0.6)
            draw_grid(painter, self.projection, self.snap_steps)
            painter.setOpacity(1)
        self.tool.draw(painter)

    def _begin(self, event: QMouseEvent, double: bool) -> None:
        position = event.position()
        if self._over_swap(position):
            self.workspace.edit(edits.swap_classes)
        if self._held and not event.buttons() & self._held:
            self._end()  # its release went elsewhere
        if self._held or not self.projection.rect.contains(position):
            return
        self._last = position
        if event.button() == _BUTTON.MiddleButton:
            self._held = event.button()
        elif event.button() in (_BUTTON.LeftButton, _BUTTON.RightButton):
            self._held = event.button()
            self._active = self._handles if self._handles.takes(position) else self.tool
            (self._active.double_click if double else self._active.press)(event)

    def _end(self) -> None:
        held, self._held = self._held, None
        if held != _BUTTON.MiddleButton:
            self._active.release()

    def _over_swap(self, position: QPointF) -> bool:
        area = self.legend.swap_area.translated(0, self.page.height() - self.legend.height)
        return area.contains(position) and not self.stand_in

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._begin(event, double=False)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._begin(event, double=True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position, rect = event.position(), self.projection.rect
        if self._held == _BUTTON.MiddleButton:
            self.pan(position - self._last)
        elif self._held:
            # Held inside the plot, so that a point cannot be dropped out of sight.
            x = min(max(position.x(), rect.left()), rect.right())
            self._active.drag(QPointF(x, min(max(position.y(), rect.top()), rect.bottom())))
        else:
            self._hover(position)
        self._last = position
        inside = rect.contains(position)
        self._probe(position if inside and not self._held else None)
        self.pointer_moved.emit(self.projection.to_data(position) if inside else None)

    def _hover(self, position: QPointF) -> None:
        inside, swap = self.projection.rect.contains(position), self._over_swap(position)
        self.tool.hover(position if inside else None)
        self._handles.hover(position)
        self.setToolTip(tr("Swap the classes") if swap else "")
        if not inside:
            shape = Qt.CursorShape.PointingHandCursor if swap else Qt.CursorShape.ArrowCursor
            self.viewport().setCursor(shape)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == self._held:
            self._end()
            self._hover(event.position())

    def leaveEvent(self, event: QEvent) -> None:
        if not self._held:
            self.tool.hover(None)
            self._probe(None)
            self.pointer_moved.emit(None)

    def _probe(self, position: QPointF | None) -> None:
        self.pointer = position
        if self.workspace.shows("probe"):
            self.refresh()

    def wheelEvent(self, event: QWheelEvent) -> None:
        about = event.position() / (self.stand_in or self).magnification
        self.zoom(1.0015 ** event.angleDelta().y(), about)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom(max(0.1, 1 + event.value()), event.position() / self.magnification)
            return True
        # A trackpad's fingers are not on the canvas, and it sends the mouse's events anyway.
        if (
            isinstance(event, QTouchEvent)
            and event.deviceType() == QInputDevice.DeviceType.TouchScreen
        ):
            self._touch.follow(event)
            return True
        return bool(super().viewportEvent(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        direction, ids = _NUDGES.get(Qt.Key(event.key())), self.workspace.selection
        if direction is None or self._held:
            event.ignore()
            return
        if not len(ids):
            self.pan(QPointF(-direction[0], direction[1]) * 40)
            return
        if self.workspace.refuses_placing():
            return
        fine = np.array([round_step(2 * size) for size in self.projection.pixel])
        stride = 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
        shift = (self.snap_steps if self.snaps else fine) * direction * stride
        scene = self.workspace.scene
        # Fifteen digits, so that ten steps of 0.1 make 1.
        moved = [
            float(f"{v:.15g}")
            for v in (scene.places[scene.points.rows(ids)] + shift).ravel().tolist()
        ]
        if not event.isAutoRepeat():
            self._nudge_key = object()
        self.workspace.edit(lambda scene: edits.move(scene, ids, moved), self._nudge_key)
