"""Where the panels of a comparison go. As in a textbook, only the outer ones number their axes."""

import math
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF

from svmdesk.document.scene import Scene
from svmdesk.ui.canvas.axis_titles import BREADTH

LINE = 18  # pixels, for a line of scores
MARGINS = BREADTH - 4, 3, 12, BREADTH + 2  # of a chart: left, top, right and bottom
_USUAL_SHAPE = 1.3  # a plot's width over its height
_TITLE = 26
_LEFT, _FOOT = MARGINS[0] + 40, MARGINS[3] + 24  # the room for an axis's title and numbers
_GAPS = 10, 10  # across and down, where there are none
_ONE_LINE = 520  # the width at which the scores fit side by side
_NARROWEST = 260  # in which they fit one above the other
_LOWEST = 200  # of a plot in a figure


class Cell(NamedTuple):
    title: QRectF
    scores: QRectF
    chart: QRectF  # the room of an axis without numbers overlaps the next cell
    has_bottom_axis: bool
    has_left_axis: bool

    @property
    def has_one_line(self) -> bool:
        return self.scores.height() == LINE

    @property
    def plot(self) -> tuple[float, float]:
        """Its width and height."""
        return self.title.width(), self.chart.height() - _FOOT - MARGINS[1]


def shape_of(scene: Scene) -> float:
    """The width over the height of what is to be shown."""
    if not (aspect := scene.aspect):
        return _USUAL_SHAPE
    (left, right), (bottom, top) = scene.extent
    return max(0.01, round(aspect * (right - left) / (top - bottom), 2))


def _cells(count: int, columns: int, area: QRectF, are_linked: bool) -> list[Cell]:
    rows = math.ceil(count / columns)
    saved_across, saved_down = (_LEFT - _GAPS[0], _FOOT - _GAPS[1]) if are_linked else (0, 0)
    across, down = (area.width() - saved_across) // columns, (area.height() - saved_down) // rows
    width = across + saved_across - _LEFT - MARGINS[2]
    scores = LINE * (1 if width >= _ONE_LINE else 2)
    cells = []
    for index in range(count):
        row, column = divmod(index, columns)
        left, top = area.left() + column * across, area.top() + row * down
        whole = QRectF(left, top, across + saved_across, down + saved_down)
        title = QRectF(left + _LEFT, top, width, _TITLE)
        cells.append(
            Cell(
                title,
                QRectF(title.left() - 4, title.bottom(), width + 8, scores),  # clear of the numbers
                whole.adjusted(0, _TITLE + scores, 0, 0),
                index + columns >= count or not are_linked,
                column == 0 or not are_linked,
            )
        )
    return cells


def laid_out(count: int, area: QRectF, shape: float, are_linked: bool) -> list[Cell]:
    """In as many columns as show a picture of this shape largest."""

    def size(columns: int) -> float:
        width, height = _cells(count, columns, area, are_linked)[0].plot
        if width < _NARROWEST and columns > 2 + (count % 3 == 0):
            return -math.inf
        return min(width / shape, height) * (0.6 if count % columns else 1)  # a hole is a blemish

    return _cells(count, max(range(1, min(count, 4) + 1), key=size), area, are_linked)


def cells_for(scene: Scene, count: int, area: QRectF) -> list[Cell]:
    """In the margin plane a panel may have axes of its own."""
    return laid_out(count, area, shape_of(scene), not scene.in_margin_plane)


def page_for(scene: Scene, count: int, room: QSize) -> QSize:
    """The room, grown until the panels can be read, less what they have no use for."""
    page = QSizeF(room)
    while True:
        cells = cells_for(scene, count, QRectF(QPointF(), page))
        width, height = cells[0].plot
        if width >= _NARROWEST and height >= _LOWEST:
            break
        page *= 1.02
    columns, shape = len({cell.title.left() for cell in cells}), shape_of(scene)
    down = math.ceil(count / columns) * max(0, height - max(_LOWEST, width / shape))
    across = columns * max(0, width - max(_NARROWEST, height * max(shape, _USUAL_SHAPE)))
    across *= room.width() > room.height()  # an upright one is a column, and is filled across
    return QSize(math.ceil(page.width() - across), math.ceil(page.height() - down))
