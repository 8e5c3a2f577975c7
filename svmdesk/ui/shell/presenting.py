"""Presenter mode: what is left on the screen, how large, and the highlighted pointer."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QCursor, QPainter, QPixmap
from PySide6.QtWidgets import QMenu

from svmdesk.readout.summary import Figure
from svmdesk.text import mark
from svmdesk.ui.look import theme
from svmdesk.workspace.workspace import Workspace

# What each field of `Presenting` does when it is changed.
CONTROLS = {
    "tools": mark("Show the Tools"),
    "kernels": mark("Show the Choice of Kernel"),
    "tabs": mark("Show the Views' Tabs"),
    "sliders": mark("Hide the Sliders"),
    "table": mark("Hide the Table"),
}
_HALO = 48


def scale_for(screen: QSize, text_scale: float) -> float:
    return (text_scale + 0.3) * max(0.85, min(screen.width() / 1280, screen.height() / 800))


def fill_figures(menu: QMenu, workspace: Workspace, figures: Mapping[str, Figure]) -> None:
    """A tick for each figure that the scene has."""
    menu.clear()
    old = workspace.scene.presenting

    def switch(key: str) -> None:
        keys = tuple(each for each in figures if (each in old.chosen_figures) != (each == key))
        workspace.edit(lambda scene: replace(scene, presenting=old._replace(figures=keys)))

    for key, figure in figures.items():
        action = menu.addAction(figure.caption, partial(switch, key))
        action.setCheckable(True)
        action.setChecked(key in old.chosen_figures)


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
