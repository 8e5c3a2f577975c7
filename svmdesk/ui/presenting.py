"""Presenter mode: what is left on the screen, how large, and the highlighted pointer."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QCursor, QPainter, QPixmap

from svmdesk.text import mark
from svmdesk.ui import theme

if TYPE_CHECKING:
    from svmdesk.ui.window import Window

# A scene says which controls it needs by these names, among its shown views and overlays.
CONTROLS = {
    "with_tools": mark("Show the Tools"),
    "with_kernel": mark("Show the Choice of Kernel"),
    "with_tabs": mark("Show the Views' Tabs"),
    "without_sliders": mark("Hide the Sliders"),
    "without_table": mark("Hide the Table"),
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


def show_what_is_needed(window: "Window") -> None:
    shows = window.workspace.shows
    window.tool_bar.setVisible(shows("with_tools"))
    window.dock.tabs.setVisible(shows("with_tabs"))
    window.model_bar.setVisible(shows("with_kernel") or not shows("without_sliders"))
    window.model_bar.offer_kernels(shows("with_kernel"))
    window.side.offer_table(not shows("without_table"))
