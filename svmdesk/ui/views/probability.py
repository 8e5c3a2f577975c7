"""Platt's sigmoid over the points' values of f."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox, QWidget

from svmdesk.base.arrays import Matrix
from svmdesk.document import edits
from svmdesk.document.outlook import Extent
from svmdesk.document.points import Points
from svmdesk.svm.platt import Platt
from svmdesk.tasks.classification.notices import about_platt
from svmdesk.tasks.classification.two_classes import PROBABILITY
from svmdesk.text import numbers, tr
from svmdesk.ui.canvas.layers.contours import even_pen
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import write
from svmdesk.ui.views import charting
from svmdesk.ui.views.sheet import Sheet


class Probability(Sheet):
    name = "probability"

    def build(self) -> None:
        self.chart = self.add_chart()

    def _switch(self, on: bool) -> None:
        self.workspace.edit(lambda scene: edits.set_option(scene, PROBABILITY, on))

    def controls(self) -> list[QWidget]:
        def follow() -> None:
            self.switch.setEnabled(not self.wrong_task())
            self.switch.setChecked(
                self.workspace.scene.model[PROBABILITY] and not self.wrong_task()
            )

        self.switch = QCheckBox(tr("Fit probabilities, and shade the canvas by them"))
        self.switch.clicked.connect(self._switch)
        self.followed.connect(follow)
        return [self.switch]

    @property
    def _solved(self) -> tuple[Points, Platt] | None:
        outcome = self.workspace.binary
        return (outcome.scene.points, outcome.platt) if outcome and outcome.platt else None

    def obstacle(self) -> str:
        scene = self.workspace.scene
        if not (scene.model[PROBABILITY] or self.wrong_task()):
            return tr("Tick the box above to turn f into a probability, by Platt scaling.")
        return super().obstacle() or ("" if self._solved else tr("Not solved yet."))

    def dots(self) -> Matrix:
        """Each point at the f that the sigmoid was fitted to, with +1 above and −1 below."""
        assert self._solved
        points, platt = self._solved
        return self.chart.projection.to_pixels(np.c_[platt.values, points.t > 0])

    def arrange(self, area: QRectF) -> None:
        assert self._solved
        platt = self._solved[1]
        reach = 2.0 ** math.ceil(math.log2(max(2, np.abs(platt.values).max())))
        charting.place(self.chart, charting.columns(area, 2, 1)[0])
        self.chart.show_extent(
            Extent((-reach, reach), (-0.08, 1.08)), None, [(0, "0"), (0.5, "0.5"), (1, "1")]
        )

    def paint(self, painter: QPainter, area: QRectF) -> None:
        assert self._solved
        (points, platt), colours, side = (
            self._solved,
            theme.current(),
            charting.columns(area, 2, 1)[1],
        )
        even = -platt.shift / platt.slope if platt.slope else None
        with charting.charted(painter, self.chart, "P(+1 | x)", "f") as projection:
            charting.cursor(painter, projection, 0, theme.pen(colours.ink, 1.5))
            if even is not None:
                charting.cursor(painter, projection, even, even_pen())
            f = np.linspace(*projection.extent.x1, 120)
            charting.curve(
                painter, projection, theme.pen(colours.accent, 2.6), f, platt.probability(f)
            )
            charting.dots(self, painter, self.dots(), points)
        sign = "−" if platt.shift < 0 else "+"
        slope, shift = numbers.figure(platt.slope), numbers.figure(abs(round(platt.shift, 9)))
        formula = f"P = 1 / (1 + exp(−({slope} f {sign} {shift})))"
        y = write(painter, side.adjusted(0, 4, 0, 0), formula, 16)
        if even is not None:
            text = tr("P = 0.5 where f = {f}", f=numbers.figure(round(even, 9)))
            y = charting.key_entry(painter, charting.below(side, y + 10), even_pen(), text, 15)
        write(painter, charting.below(side, y + 10), about_platt(platt).text, 14, colours.muted)

    def point_at(self, position: QPointF | None) -> None:
        solved = self._solved
        self.workspace.hover(solved and charting.nearest(self.dots(), solved[0].ids, position))
