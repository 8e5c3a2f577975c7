"""A touch screen. One finger is the mouse; with a second, they zoom and pan until all are lifted.

Qt makes mouse events of a finger only for a widget that never hears of a second one.
"""

from typing import Protocol

from PySide6.QtCore import QElapsedTimer, QEvent, QLineF, QPointF, Qt
from PySide6.QtGui import QEventPoint, QMouseEvent, QTouchEvent
from PySide6.QtWidgets import QApplication

_FINGER = 20  # pixels within which two taps are in one place


class TouchHost(Protocol):
    @property
    def magnification(self) -> float: ...
    def cancel_drag(self) -> bool: ...
    def zoom(self, factor: float, about: QPointF, moved: QPointF) -> None: ...
    def mousePressEvent(self, event: QMouseEvent) -> None: ...
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None: ...
    def mouseMoveEvent(self, event: QMouseEvent) -> None: ...
    def mouseReleaseEvent(self, event: QMouseEvent) -> None: ...


class Touch:
    def __init__(self, canvas: TouchHost) -> None:
        self._canvas, self._has_pinched = canvas, False
        self._fingers: QLineF | None = None  # between the two of a pinch
        self._tapped_at, self._since_tap = QPointF(), QElapsedTimer()

    def follow(self, event: QTouchEvent) -> None:
        points, kind, canvas = event.points(), event.type(), self._canvas
        down = [
            each.position() / canvas.magnification
            for each in points
            if each.state() != QEventPoint.State.Released
        ]
        last, self._fingers = self._fingers, QLineF(down[0], down[1]) if len(down) > 1 else None
        self._has_pinched &= kind != QEvent.Type.TouchBegin
        if len(points) > 1 or kind == QEvent.Type.TouchCancel:
            self._has_pinched = True
            self._since_tap.invalidate()
            canvas.cancel_drag()
        if last and self._fingers and min(last.length(), self._fingers.length()) > 0:
            moved = self._fingers.center() - last.center()
            canvas.zoom(self._fingers.length() / last.length(), last.center(), moved)
        elif points and not self._has_pinched:
            self._as_mouse(kind, points[0])

    def _as_mouse(self, kind: QEvent.Type, finger: QEventPoint) -> None:
        canvas, left = self._canvas, Qt.MouseButton.LeftButton
        place = finger.position() / canvas.magnification
        event = QMouseEvent(
            QEvent.Type.MouseMove,
            place,
            finger.globalPosition(),
            left,
            left,
            QApplication.keyboardModifiers(),
        )
        if kind == QEvent.Type.TouchEnd:
            canvas.mouseReleaseEvent(event)
        elif kind != QEvent.Type.TouchBegin:
            canvas.mouseMoveEvent(event)
        elif self._is_second_tap(place):
            self._since_tap.invalidate()
            canvas.mouseDoubleClickEvent(event)
        else:
            self._tapped_at = place
            self._since_tap.start()
            canvas.mousePressEvent(event)

    def _is_second_tap(self, place: QPointF) -> bool:
        is_soon = (
            self._since_tap.isValid()
            and self._since_tap.elapsed() < QApplication.doubleClickInterval()
        )
        return is_soon and (place - self._tapped_at).manhattanLength() < _FINGER
