"""The 0-1, hinge and logistic losses against t·f, with every point on the hinge."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox, QWidget

from svmdesk.analysis.losses import LOSSES
from svmdesk.document.scene import Window
from svmdesk.solver.types import Matrix
from svmdesk.text import mark, numbers, tr, trn
from svmdesk.ui import marks, theme
from svmdesk.ui.drawing import Stamp, stamp_at, tag, write
from svmdesk.ui.files.documents import Documents
from svmdesk.ui.views import charting
from svmdesk.ui.views.sheet import Sheet

_RIGHT_EDGE = 4.0


class Loss(Sheet):
    name, title = "loss", mark("Loss")

    def build(self) -> None:
        self.chart = self.add_chart()

    def controls(self, documents: Documents) -> list[QWidget]:
        self.logistic = QCheckBox(tr("Draw logistic regression with the same C on the canvas"))
        self.logistic.clicked.connect(lambda: self.workspace.toggle("logistic"))
        self.followed.connect(lambda: self.logistic.setChecked(self.workspace.shows("logistic")))
        return [self.logistic]

    def arrange(self, area: QRectF) -> None:
        # The range doubles when it must, and so keeps still while a dot climbs.
        worst = -np.fmin.reduce(self.workspace.rows.score, initial=-2)
        left = 2.0 ** math.ceil(math.log2(worst))
        charting.place(self.chart, charting.columns(area, 2, 1)[0])
        self.chart.show_window(Window((-1.05 * left, _RIGHT_EDGE), (-0.06 * left, 1.1 * left + 1)))

    def dots(self) -> Matrix:
        rows = self.workspace.rows
        return self.chart.projection.to_pixels(np.column_stack([rows.score, rows.hinge]))

    def paint(self, painter: QPainter, area: QRectF) -> None:
        space, colours = self.workspace, theme.current()
        rows, solved = space.rows, np.isfinite(space.rows.score)
        styles = {
            "zero_one": (theme.pen(colours.ghost, 2), tr("0-1 loss")),
            "logistic": (theme.pen(colours.rival, 2, (10, 3)), tr("logistic, log(1 + exp(−t·f))")),
            "hinge": (theme.pen(colours.ink, 2.4), tr("hinge, max(0, 1 − t·f)")),
        }
        with charting.charted(painter, self.chart, tr("Loss"), "t·f") as projection:
            s = np.union1d(
                np.linspace(*projection.window.x1, 40), [0, 1e-9, 1, *np.linspace(-2, 2, 17)]
            )
            for at, text in ((0, tr("boundary")), (1, tr("margin"))):
                charting.cursor(painter, projection, at, theme.pen(colours.faint, 1, (3, 3)))
                tag(
                    painter,
                    text,
                    QPointF(projection.point(at, 0).x(), projection.rect.top()),
                    (2 * at - 1, 1),
                    None,
                    colours.muted,
                    13,
                )
            for name, (pen, _) in styles.items():
                charting.curve(painter, projection, pen, s, LOSSES[name](s))
            dots, shown = self.dots(), solved & (rows.score <= _RIGHT_EDGE)
            radius = min(6.0, marks.radius_for(len(dots)))
            lit = shown & rows.points.has(space.pointed_at)
            stamp_at(painter, Stamp(marks.halo, radius + 7, 1.0), dots[lit], self.is_vector)
            for chosen, size in ((shown, radius), (lit, radius + 1)):
                for t in (-1.0, 1.0):
                    # Thousands of dots lie on one line: one to a pixel is the same picture.
                    own = dots[np.flatnonzero(chosen & (rows.points.t == t))]
                    own = own[np.unique(own[:, 0].round(), return_index=True)[1]]
                    stamp_at(painter, Stamp(marks.marker, size, t), own, self.is_vector)
            if beyond := int(np.count_nonzero(solved & ~shown)):
                text = trn("{n} more point →", "{n} more points →", beyond)
                tag(
                    painter,
                    text,
                    projection.rect.bottomRight() - QPointF(0, 22),
                    (-1, -1),
                    None,
                    colours.muted,
                    13,
                )
        side = charting.columns(area, 2, 1)[1]
        y = side.top() + 4
        for name, (pen, text) in reversed(styles.items()):
            total = float(
                LOSSES[name](rows.score[solved]).sum()
                if name != "hinge"
                else rows.hinge[solved].sum()
            )
            figure = f"{total:,.0f}" if name == "zero_one" else numbers.figure(total)
            y = (
                charting.key_entry(painter, charting.below(side, y), pen, f"{text}:  Σ = {figure}")
                + 8
            )
        remark = tr(
            "Only the hinge is both convex and exactly zero beyond the margin. "
            "So points out there have no say in the SVM, while each one tugs at logistic "
            "regression."
        )
        write(painter, charting.below(side, y + 4), remark, 14, colours.muted)

    def _point_near(self, position: QPointF | None) -> int | None:
        return charting.nearest(self.dots(), self.workspace.rows.points.ids, position)

    def point_at(self, position: QPointF | None) -> None:
        self.workspace.hover(self._point_near(position))

    def press_at(self, position: QPointF) -> None:
        point = self._point_near(position)
        self.workspace.select([] if point is None else [point])
