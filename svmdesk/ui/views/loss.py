"""The losses against t·f, or against the residual, with every point on the one in use."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox, QWidget

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.document.outlook import Extent
from svmdesk.readout.measures import LossChart
from svmdesk.text import numbers, tr, trn
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import tag, write
from svmdesk.ui.views import charting
from svmdesk.ui.views.sheet import Sheet

_RIGHT_EDGE = 4.0


class LossView(Sheet):
    name = "loss"

    def build(self) -> None:
        self.chart = self.add_chart()

    def controls(self) -> list[QWidget]:
        def follow() -> None:
            self.logistic.setChecked(self.workspace.shows("logistic"))
            scene = self.workspace.scene
            self.logistic.setVisible(scene.model.uses_labels)
            self.logistic.setEnabled(scene.binary is not None and scene.plane_shows_model)

        self.logistic = QCheckBox(tr("Draw logistic regression with the same C on the canvas"))
        self.logistic.clicked.connect(lambda: self.workspace.toggle_overlay("logistic"))
        self.followed.connect(follow)
        return [self.logistic]

    @property
    def _losses(self) -> LossChart:
        outcome = self.workspace.binary or self.workspace.outcome
        losses = outcome.losses() if outcome else None
        assert losses
        return losses

    @property
    def _across(self) -> Vector:
        return self.workspace.rows[self._losses.column.key]

    def arrange(self, area: QRectF) -> None:
        # The range doubles when it must, and so keeps still while a dot climbs.
        losses = self._losses
        reach = np.abs(self._across) if losses.is_symmetric else -self._across
        far = 1.05 * 2.0 ** math.ceil(
            math.log2(np.fmax.reduce(reach, initial=losses.least_reach) or 1)
        )
        right, top = (far, far) if losses.is_symmetric else (_RIGHT_EDGE, far + 1.1)
        charting.place(self.chart, charting.columns(area, 2, 1)[0])
        self.chart.show_extent(Extent((-far, right), (-0.05 * top, top)))

    def dots(self) -> Matrix:
        return self.chart.projection.to_pixels(
            np.column_stack([self._across, self.workspace.rows["hinge"]])
        )

    def paint(self, painter: QPainter, area: QRectF) -> None:
        colours, rows = theme.current(), self.workspace.rows
        column, losses, kinks, remark, *_ = self._losses
        pens = (
            theme.pen(colours.ink, 2.4),
            theme.pen(colours.rival, 2, (10, 3)),
            theme.pen(colours.ghost, 2),
        )
        with charting.charted(painter, self.chart, tr("Loss"), tr(column.heading)) as projection:
            rect = projection.rect
            s = np.union1d(
                np.linspace(*projection.extent.x1, 40), [0, 1e-9, *kinks, *np.linspace(-2, 2, 17)]
            )
            for side_, (at, text) in zip((-1, 1), kinks.items(), strict=False):
                charting.cursor(painter, projection, at, theme.pen(colours.faint, 1, (3, 3)))
                tag(
                    painter,
                    text,
                    QPointF(projection.point(at, 0).x(), rect.top()),
                    (side_, 1),
                    None,
                    colours.muted,
                    13,
                )
            for loss, pen in reversed(list(zip(losses, pens, strict=True))):
                charting.curve(painter, projection, pen, s, loss.of(s))
            charting.dots(self, painter, dots := self.dots(), rows.points)
            if beyond := int(np.count_nonzero(dots[:, 0] > rect.right() + 1)):
                text = trn("{n} more point →", "{n} more points →", beyond)
                tag(
                    painter,
                    text,
                    rect.bottomRight() - QPointF(0, 22),
                    (-1, -1),
                    None,
                    colours.muted,
                    13,
                )
        side, solved = charting.columns(area, 2, 1)[1], np.isfinite(self._across)
        y = side.top() + 4
        for pen, loss in zip(pens, losses, strict=True):
            values = rows["hinge"][solved] if pen is pens[0] else loss.of(self._across[solved])
            total = float(values.sum())
            figure = f"{total:,.0f}" if loss.counts else numbers.figure(total)
            y = (
                charting.key_entry(
                    painter, charting.below(side, y), pen, f"{loss.title}:  Σ\u00a0=\u00a0{figure}"
                )
                + 8
            )
        write(painter, charting.below(side, y + 4), remark, 14, colours.muted)

    def _point_near(self, position: QPointF | None) -> int | None:
        ids = self.workspace.rows.points.ids
        return None if position is None else charting.nearest(self.dots(), ids, position)

    def point_at(self, position: QPointF | None) -> None:
        self.workspace.hover(self._point_near(position))

    def press_at(self, position: QPointF) -> None:
        point = self._point_near(position)
        self.workspace.select([] if point is None else [point])
