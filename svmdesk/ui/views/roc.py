"""The ROC curves, over the points along f. The threshold is dragged on either."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QWidget

from svmdesk.base.arrays import Matrix
from svmdesk.document.outlook import Extent
from svmdesk.teaching.roc import Roc
from svmdesk.text import numbers, tr
from svmdesk.ui.canvas.layers.other_boundaries import threshold_pen
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import RIGHT, button, label
from svmdesk.ui.painting.drawing import write
from svmdesk.ui.panels.controls.number_field import NumberField, parse_coordinate
from svmdesk.ui.views import charting
from svmdesk.ui.views.sheet import Sheet

_STRIP, _TABLE, _LINE = 112, 68, 22  # heights
_TICKS = [(0.0, "0"), (0.5, "0.5"), (1.0, "1")]


def _pens() -> tuple[QPen, QPen]:
    return theme.pen(theme.current().ink, 2.2), theme.pen(theme.current().own, 2.8)


class RocView(Sheet):
    name = "roc"

    def build(self) -> None:
        self.chart, self.strip = self.add_chart(), self.add_chart()
        self._holds_strip = False

    def controls(self) -> list[QWidget]:
        self.field = NumberField(parse_coordinate, tr("Threshold"), 7)
        self.field.accepted.connect(self._set)
        self.followed.connect(lambda: self.field.set_value(self._threshold))
        return [label(tr("Threshold")), self.field, button(tr("Back to 0"), lambda: self._set(0))]

    @property
    def _roc(self) -> Roc:
        roc: Roc = self.workspace.extra(self.name)
        return roc

    @property
    def _threshold(self) -> float:
        return self.workspace.scene.outlook.threshold

    def _set(self, threshold: float) -> None:
        self.workspace.set_outlook(threshold=threshold + 0.0)

    def obstacle(self) -> str:
        return super().obstacle() or ("" if self._roc else tr("Not solved yet."))

    def arrange(self, area: QRectF) -> None:
        foot = area.bottom() - _TABLE
        charting.place(self.chart, area.adjusted(0, 0, 0, -_TABLE - _STRIP))
        charting.place(self.strip, QRectF(area.left(), foot - _STRIP, area.width(), _STRIP))
        self.chart.show_extent(Extent((-0.02, 1.02), (-0.03, 1.03)), _TICKS, _TICKS)
        # The range doubles when it must, and so keeps still during a drag.
        far = max(np.abs(each.f).max() for each in self._roc.sets) or 1
        reach = 1.1 * 2.0 ** math.ceil(math.log2(far) - 1e-6)
        self.strip.show_extent(Extent((-reach, reach), (-2, 2)), None, [(-1, "−1"), (1, "+1")])

    def _dots(self) -> Matrix:
        points, f, _ = self._roc.sets[0]
        return self.strip.projection.to_pixels(np.c_[f, points.t])

    def paint(self, painter: QPainter, area: QRectF) -> None:
        colours, sets, threshold = theme.current(), self._roc.sets, self._threshold
        titles = tr("True positive rate (recall)"), tr("False positive rate")
        with charting.charted(painter, self.chart, *titles) as projection:
            painter.setPen(theme.pen(colours.faint, 1, (3, 3)))
            painter.drawLine(QLineF(projection.point(0, 0), projection.point(1, 1)))
            for (_, _, ranking), pen in zip(sets, _pens(), strict=False):
                if math.isnan(ranking.auc):
                    continue
                rates = ranking.rates
                moves = np.diff(ranking.counts, axis=0)
                before, after = moves[:-1], moves[1:]
                turns = np.r_[True, before[:, 0] * after[:, 1] != before[:, 1] * after[:, 0], True]
                charting.curve(painter, projection, pen, *rates[turns].T)
                painter.setBrush(colours.rival)
                painter.setPen(pen)
                painter.drawEllipse(projection.point(*rates[ranking.corner(threshold)]), 6, 6)
        title = tr("Drag the threshold") if self.is_interactive else tr("Threshold")
        with charting.charted(painter, self.strip, title, "f") as projection:
            points = sets[0].points
            drawn = replace(points, t=self.workspace.scene.sided(points.t))
            charting.dots(self, painter, self._dots(), drawn)
            at = float(np.clip(threshold, *(2 * np.array(projection.extent.x1))))
            charting.cursor(painter, projection, at, threshold_pen())
        self._table(painter, charting.below(area, area.bottom() - _TABLE))

    def _table(self, painter: QPainter, area: QRectF) -> None:
        threshold, muted = self._threshold, theme.current().muted
        first, *cells = charting.columns(area, 1.4, 1, 1, 1, gap=4)
        write(painter, first, f"f > {numbers.exact(threshold)} → +1", 13, muted, wrap=False)
        for cell, name in zip(cells, ("AUC", tr("Precision"), tr("Recall")), strict=True):
            cell.setHeight(_LINE)
            write(painter, cell, name, 13, muted, align=RIGHT)
        lines = zip(self._roc.sets, _pens(), (tr("Training"), tr("Test")), strict=False)
        for k, ((_, _, ranking), pen, name) in enumerate(lines, 1):
            charting.key_entry(painter, first.adjusted(0, k * _LINE + 2, 0, 0), pen, name)
            figures = ranking.auc, ranking.precision(threshold), ranking.recall(threshold)
            for cell, value in zip(cells, figures, strict=True):
                text = numbers.DASH if math.isnan(value) else f"{value:.3f}"
                write(painter, cell.translated(0, k * _LINE), text, 16, align=RIGHT)

    def point_at(self, position: QPointF | None) -> None:
        ids = self._roc.sets[0].points.ids if position is not None else None
        self.workspace.hover(None if ids is None else charting.nearest(self._dots(), ids, position))

    def press_at(self, position: QPointF) -> None:
        self._holds_strip = position.y() > self.strip.geometry().top()
        self.drag_to(position)

    def drag_to(self, position: QPointF) -> None:
        if self._holds_strip:
            projection = self.strip.projection
            f = float(np.clip(projection.to_data(position)[0], *projection.extent.x1))
            self._set(round(f, 2 - math.floor(math.log10(projection.extent.x1[1]))))
            return
        offers = []
        for _, _, ranking in self._roc.sets:
            if not math.isnan(ranking.auc):
                pixels = self.chart.projection.to_pixels(ranking.rates)
                distance = np.hypot(*(pixels - [position.x(), position.y()]).T)
                offers.append((distance.min(), ranking.threshold_at(int(distance.argmin()))))
        self._set(min(offers)[1])
