"""The losses against t·f, or against the residual, with every point on the one in use."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox, QWidget

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.document.scene import Extent
from svmdesk.teaching.losses import LOSSES, regression_losses
from svmdesk.text import mark, numbers, tr, trn
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import tag, write
from svmdesk.ui.shell.files.documents import Documents
from svmdesk.ui.views import charting
from svmdesk.ui.views.sheet import Sheet

_RIGHT_EDGE = 4.0
_NAMES = {
    "hinge": mark("hinge, max(0, 1 − t·f)"),
    "logistic": mark("logistic, log(1 + exp(−t·f))"),
    "zero_one": mark("0-1 loss"),
    "insensitive": mark("ε-insensitive, max(0, |t − f| − ε)"),
    "squared": mark("squared, (t − f)²"),
    "absolute": mark("absolute, |t − f|"),
}


class Loss(Sheet):
    name, title, does_regression = "loss", mark("Loss"), True

    def build(self) -> None:
        self.chart = self.add_chart()

    def controls(self, documents: Documents) -> list[QWidget]:
        def follow() -> None:
            self.logistic.setChecked(self.workspace.shows("logistic"))
            self.logistic.setEnabled(not self.workspace.scene.model.is_regression)

        self.logistic = QCheckBox(tr("Draw logistic regression with the same C on the canvas"))
        self.logistic.clicked.connect(lambda: self.workspace.toggle_overlay("logistic"))
        self.followed.connect(follow)
        return [self.logistic]

    @property
    def _across(self) -> Vector:
        rows = self.workspace.rows
        return rows.more.get("residual", rows.score)

    def arrange(self, area: QRectF) -> None:
        # The range doubles when it must, and so keeps still while a dot climbs.
        model = self.workspace.scene.model
        if model.is_regression:
            worst = np.fmax.reduce(np.abs(self._across), initial=1.5 * model.epsilon) or 1
        else:
            worst = -np.fmin.reduce(self._across, initial=-2)
        far = 1.05 * 2.0 ** math.ceil(math.log2(worst))
        right, top = (far, far) if model.is_regression else (_RIGHT_EDGE, far + 1.1)
        charting.place(self.chart, charting.columns(area, 2, 1)[0])
        self.chart.show_extent(Extent((-far, right), (-0.05 * top, top)))

    def dots(self) -> Matrix:
        return self.chart.projection.to_pixels(
            np.column_stack([self._across, self.workspace.rows.hinge])
        )

    def paint(self, painter: QPainter, area: QRectF) -> None:
        colours, rows, scene = theme.current(), self.workspace.rows, self.workspace.scene
        pens = (
            theme.pen(colours.ink, 2.4),
            theme.pen(colours.rival, 2, (10, 3)),
            theme.pen(colours.ghost, 2),
        )
        if scene.model.is_regression:
            losses, name = regression_losses(scene.model.epsilon), "t − f"
            kinks = {-scene.model.epsilon: "−ε", scene.model.epsilon: "ε"}
            remark = tr(
                "Inside the tube the ε-insensitive loss is exactly zero, so points there have no "
                "say in the curve."
            )
        else:
            losses, name, kinks = LOSSES, "t·f", {0: tr("boundary"), 1: tr("margin")}
            remark = tr(
                "Only the hinge is both convex and exactly zero beyond the margin. So points out "
                "there have no say in the SVM, while each one tugs at logistic regression."
            )
        with charting.charted(painter, self.chart, tr("Loss"), tr(name)) as projection:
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
            for loss, pen in reversed(list(zip(losses.values(), pens, strict=True))):
                charting.curve(painter, projection, pen, s, loss(s))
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
        for pen, (key, loss) in zip(pens, losses.items(), strict=True):
            total = float(
                (rows.hinge[solved] if pen is pens[0] else loss(self._across[solved])).sum()
            )
            figure = f"{total:,.0f}" if key == "zero_one" else numbers.figure(total)
            y = (
                charting.key_entry(
                    painter, charting.below(side, y), pen, f"{tr(_NAMES[key])}:  Σ = {figure}"
                )
                + 8
            )
        write(painter, charting.below(side, y + 4), remark, 14, colours.muted)

    def _point_near(self, position: QPointF | None) -> int | None:
        return charting.nearest(self.dots(), self.workspace.rows.points.ids, position)

    def point_at(self, position: QPointF | None) -> None:
        self.workspace.hover(self._point_near(position))

    def press_at(self, position: QPointF) -> None:
        point = self._point_near(position)
        self.workspace.select([] if point is None else [point])
