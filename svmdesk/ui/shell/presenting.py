"""Presenter mode: what is left on the screen, how large, and the highlighted pointer."""

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QCursor, QPainter, QPixmap

from svmdesk.text import mark
from svmdesk.ui.look import theme

# What each field of `Presenting` does when it is changed.
CONTROLS = {
    "tools": mark("Show the Tools"),
    "kernels": mark("Show the Choice of Kernel"),
    "tabs": mark("Show the Views' Tabs"),
    "sliders": mark("Hide the Sliders"),
    "table": mark("Hide the Table"),
}
_HALO = 48


def scale_for(screen: QSize) -> float:
    return 1.3 * max(0.85, min(screen.width() / 1280, screen.height() / 800))


def pointer() -> QCursor:
    pixmap, middle = QPixmap(_HALO, _HALO), QPointF(_HALO / 2, _HALO / 2)
    pixmap.fill(Qt.GlobalColor.transparent)
    colours = theme.current()
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(theme.pen(colours.bad, 2.5))
        painter.setBrush(theme.faded(colours.bad, 0.16))
        painter.drawEllipse(middle, _HALO / 2 - 2, _HALO / 2 - 2)
        painter.setBrush(colours.bad)
        painter.drawEllipse(middle, 1.5, 1.5)
    return QCursor(pixmap)
