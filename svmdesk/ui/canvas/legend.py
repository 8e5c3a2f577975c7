"""The legend: a strip under the plot, where it hides no point."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from svmdesk.document.scene import Scene
from svmdesk.text import tr
from svmdesk.ui import marks, theme
from svmdesk.ui.canvas.layers.contours import boundary_pen, margin_pen
from svmdesk.ui.drawing import Stamp, stamp_at
from svmdesk.ui.widgets import LEFT

_FONT, _ROW, _SYMBOL, _GAP, _INDENT = 13, 24, 26, 12, 14


def _line(painter: QPainter, radius: float, dashed: float) -> None:
    painter.setPen(margin_pen(theme.current().muted) if dashed else boundary_pen())
    painter.drawLine(QLineF(-radius, 0, radius, 0))


def _swap(painter: QPainter, radius: float, _: float) -> None:
    painter.setPen(theme.pen(theme.current().accent, 1.4))
    for side in (1, -1):
        tip = QPointF(side * radius, -side * 2.5)
        painter.drawPolyline([QPointF(-tip.x(), tip.y()), tip, tip - QPointF(4 * side, 4 * side)])


class Entry(NamedTuple):
    stamp: Stamp
    text: str


def _entries(
    scene: Scene, swappable: bool, solution: bool, elide: Callable[[str], str]
) -> Iterator[Entry]:
    for t in (1.0, -1.0):
        yield Entry(Stamp(marks.marker, 6.0, t), elide(scene.legend_text(t)))
        if t > 0 and scene.has_class_names and swappable:
            yield Entry(Stamp(_swap, 7.0), "")
    if not solution:
        return
    yield Entry(Stamp(_line, 10.5), tr("boundary"))
    yield Entry(Stamp(_line, 10.5, 1.0), tr("margin"))
    yield Entry(Stamp(marks.solid_ring, 8.5, 2.0), tr("free SV"))
    yield Entry(Stamp(marks.dashed_ring, 8.5, 2.0), tr("bound SV"))
    yield Entry(Stamp(marks.cross, 7.0), tr("misclassified"))


class Legend:
    """Laid out for one width, with its top at y = 0."""

    def __init__(self, scene: Scene, width: int, swappable: bool, solution: bool) -> None:
        metrics = QFontMetrics(theme.font(_FONT))
        self._placed: list[tuple[Entry, QRectF]] = []
        self.swap_area = QRectF()
        x, y = _INDENT, 0
        for entry in _entries(
            scene,
            swappable,
            solution,
            lambda name: metrics.elidedText(name, Qt.TextElideMode.ElideRight, 220),
        ):
            length = _SYMBOL + metrics.horizontalAdvance(entry.text)
            if x + length > width and x > _INDENT:
                x, y = _INDENT, y + _ROW
            self._placed.append((entry, QRectF(x, y, length, _ROW)))
            if not entry.text:
                self.swap_area = self._placed[-1][1]
            x += length + (_GAP if entry.text else 4)
        self.height = y + _ROW + 4

    def draw(self, painter: QPainter, top: float, vector: bool) -> None:
        painter.setFont(theme.font(_FONT))
        for entry, area in self._placed:
            area = area.translated(0, top)
            stamp_at(
                painter, entry.stamp, np.array([[area.left() + 11, area.center().y()]]), vector
            )
            painter.setPen(theme.current().ink)
            painter.drawText(area.adjusted(_SYMBOL, 0, 8, 0), LEFT, entry.text)
