"""The legend: a strip under the plot, where it hides no point."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QTransform

from svmdesk.document.outlook import Detail
from svmdesk.document.scene import Scene
from svmdesk.readout.legend import Symbol
from svmdesk.tasks.catalogue import task_of
from svmdesk.text import tr
from svmdesk.ui.canvas.layers.contours import boundary_pen, even_pen, margin_pen
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import LEFT
from svmdesk.ui.painting import marks
from svmdesk.ui.painting.drawing import Stamp, put, stamp_at

_FONT, _ROW, _SYMBOL, _GAP, _INDENT = 13, 24, 26, 12, 14


def _line(painter: QPainter, radius: float, dashed: float) -> None:
    painter.setPen(margin_pen(theme.current().muted) if dashed else boundary_pen())
    painter.drawLine(QLineF(-radius, 0, radius, 0))


def _swap(painter: QPainter, radius: float, _: float) -> None:
    painter.setPen(theme.pen(theme.current().accent, 1.4))
    for side in (1, -1):
        tip = QPointF(side * radius, -side * 2.5)
        painter.drawPolyline([QPointF(-tip.x(), tip.y()), tip, tip - QPointF(4 * side, 4 * side)])


class LegendEntry(NamedTuple):
    stamp: Stamp
    text: str


def _even(painter: QPainter, radius: float, _: float) -> None:
    painter.setPen(even_pen())
    painter.drawLine(QLineF(-radius, 0, radius, 0))


def _disputed(painter: QPainter, radius: float, _: float) -> None:
    painter.fillRect(
        QRectF(-radius, -radius, 2 * radius, 2 * radius),
        theme.faded(theme.current().disputed, 0.75),
    )


_STAMPS = {
    Symbol.BOUNDARY: Stamp(_line, 10.5),
    Symbol.MARGIN: Stamp(_line, 10.5, 1.0),
    Symbol.EVEN_ODDS: Stamp(_even, 10.5),
    Symbol.FREE: Stamp(marks.solid_ring, 8.5, 1.6),
    Symbol.BOUND: Stamp(marks.dashed_ring, 8.5, 1.6),
    Symbol.DISPUTED: Stamp(_disputed, 7.0),
    Symbol.ERROR: Stamp(marks.cross, 7.0),
}
_DETAILS: dict[Symbol, Detail] = {
    Symbol.MARGIN: "margins",
    Symbol.FREE: "rings",
    Symbol.BOUND: "rings",
    Symbol.DISPUTED: "tint",
    Symbol.ERROR: "crosses",
}


def entries(scene: Scene, swappable: bool, solution: bool) -> Iterator[LegendEntry]:
    several = scene.has_several_classes
    for t in scene.points.labels if several else (1.0, -1.0) if scene.binary else ():
        yield LegendEntry(Stamp(marks.marker, 6.0, t), scene.legend_text(t))
        if t > 0 and scene.has_class_names and swappable and not several:
            yield LegendEntry(Stamp(_swap, 7.0), "")
    if len(scene.test_points):
        yield LegendEntry(Stamp(marks.hollow_marker, 6.0, 1.0), tr("test"))
    is_overview = scene.in_margin_plane and several and not scene.problem
    for symbol, text in task_of(scene).legend(scene) if solution else ():
        is_omitted = _DETAILS.get(symbol) in scene.outlook.omitted
        if not is_omitted and not (is_overview and symbol in (Symbol.BOUNDARY, Symbol.DISPUTED)):
            yield LegendEntry(_STAMPS[symbol], text)


class Legend:
    """Laid out for one width, with its top at y = 0."""

    def __init__(self, listed: list[LegendEntry], width: float) -> None:
        metrics = QFontMetrics(theme.font(_FONT))
        needed = _INDENT + sum(
            _SYMBOL + _GAP + metrics.horizontalAdvance(text) for _, text in listed
        )
        # A little smaller is better than a second row.
        self._shrink = width / needed if width < needed < 1.25 * width else 1.0
        width /= self._shrink
        self._placed: list[tuple[LegendEntry, QRectF]] = []
        self.swap_area = QRectF()
        x, y = _INDENT, 0
        for stamp, text in listed:
            entry = LegendEntry(stamp, metrics.elidedText(text, Qt.TextElideMode.ElideRight, 220))
            length = _SYMBOL + metrics.horizontalAdvance(entry.text)
            if x + length > width and x > _INDENT:
                x, y = _INDENT, y + _ROW
            self._placed.append((entry, QRectF(x, y, length, _ROW)))
            if not entry.text:
                self.swap_area = QTransform.fromScale(self._shrink, self._shrink).mapRect(
                    self._placed[-1][1]
                )
            x += length + (_GAP if entry.text else 4)
        self.height = y + _ROW + 4

    def draw(self, painter: QPainter, top: float, vector: bool) -> None:
        painter.save()
        painter.translate(0, top)
        painter.scale(self._shrink, self._shrink)
        painter.setFont(theme.font(_FONT))
        for entry, area in self._placed:
            stamp_at(
                painter, entry.stamp, np.array([[area.left() + 11, area.center().y()]]), vector
            )
            painter.setPen(theme.current().ink)
            put(painter, area.adjusted(_SYMBOL, 0, 8, 0), LEFT, entry.text)
        painter.restore()
