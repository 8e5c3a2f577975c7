"""Training, cross-validated and test error against C or the kernel's parameter."""

import math
from collections.abc import Hashable, Iterator

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QComboBox, QWidget

from svmdesk.base.arrays import Vector
from svmdesk.document.outlook import Extent
from svmdesk.studies.curves import Curves, curves_of, varied
from svmdesk.studies.tuning import with_value
from svmdesk.tasks.catalogue import task_of
from svmdesk.text import numbers, tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import label
from svmdesk.ui.painting.drawing import write
from svmdesk.ui.panels.controls.search_form import SearchForm, tunable
from svmdesk.ui.views import charting
from svmdesk.ui.views.sheet import Sheet
from svmdesk.ui.views.tune import why_not_validated

_FOOT = 92


def _across(curves: Curves, values: ArrayLike) -> Vector:
    places = np.asarray(values, float)
    return np.log10(places) if curves.parameter.is_logarithmic else places


class ErrorCurves(Sheet):
    name = "curves"

    def build(self) -> None:
        self.chart = self.add_chart()

    def controls(self) -> list[QWidget]:
        space = self.workspace

        def choose(k: int) -> None:
            space.set_outlook(search=space.scene.outlook.search._replace(along_kernel=bool(k)))

        def follow() -> None:
            titles = [each.title for each in tunable(space.scene)]
            if titles != [self.along.itemText(k) for k in range(self.along.count())]:
                self.along.clear()
                self.along.addItems(titles)
            self.along.setCurrentText(varied(space.scene).title)
            self.form.follow()
            self.busy.setVisible(self.study.is_running)

        self.along, self.form, self.busy = QComboBox(), SearchForm(space), label(tr("Working…"))
        self.along.setAccessibleName(tr("Horizontal axis"))
        self.along.activated.connect(choose)
        self.followed.connect(follow)
        return [label(tr("Horizontal axis")), self.along, self.form.switch, self.busy, self.form]

    def obstacle(self) -> str:
        return why_not_validated(self.workspace)

    def study_key(self) -> Hashable:
        scene = self.workspace.scene.binary or self.workspace.scene
        parameter = varied(scene)
        model = task_of(scene).bare(with_value(scene, parameter, parameter.grid[0]).model)
        key = scene.points, scene.test_points, model, scene.outlook.search
        return None if self.obstacle() else key

    def work(self) -> Iterator[object]:
        return curves_of(self.workspace.scene.binary or self.workspace.scene)

    def arrange(self, area: QRectF) -> None:
        curves: Curves | None = self.study.findings
        charting.place(self.chart, area.adjusted(0, 0, 0, -_FOOT))
        self.chart.setVisible(curves is not None)
        if not curves:
            return
        x = _across(curves, curves.values)
        pad = 0.02 * float(np.ptp(x)) or 0.5
        span = float(x[0] - pad), float(x[-1] + pad)
        ticks = charting.decades(*span) if curves.parameter.is_logarithmic else []
        if len(ticks) < 2:
            ticks = list(zip(x.tolist(), map(numbers.exact, curves.values), strict=True))
            ticks = ticks[:: math.ceil(len(ticks) / 6)]
        top = float(curves.errors.max(where=np.isfinite(curves.errors), initial=0)) or 1.0
        self.chart.show_extent(Extent(span, (-0.02 * top, 1.08 * top)), ticks)

    def paint(self, painter: QPainter, area: QRectF) -> None:
        curves: Curves | None = self.study.findings
        if not curves:
            return
        colours, model, parameter = theme.current(), self.workspace.scene.model, curves.parameter
        x, best = _across(curves, curves.values), curves.best
        pens = (
            theme.pen(colours.ink, 2.2, (5, 3)),
            theme.pen(colours.accent, 3),
            theme.pen(colours.own, 2.6),
        )
        title = tr(curves.plan.measure.error_title)
        with charting.charted(painter, self.chart, title, parameter.title) as projection:
            present = model.kernel.values.get(parameter.name, model[parameter])
            if parameter is model.kernel.tuned or not model.hard:
                at = float(_across(curves, present))
                charting.cursor(painter, projection, at, theme.pen(colours.faint, 2))
            painter.setOpacity(0.35 if self.is_stale else 1)
            for pen, errors in zip(pens, curves.errors.T, strict=True):
                charting.curve(painter, projection, pen, x, errors)
            if best is not None:
                painter.setPen(pens[1])
                painter.drawEllipse(projection.point(x[best], curves.errors[best, 1]), 6, 6)
        foot, plan = charting.below(area, area.bottom() - _FOOT + 10), curves.plan
        method = tr("Leave-one-out") if plan.leaves_one_out else tr("{n}-fold CV", n=plan.folds)
        names = [tr("Training"), method] + [tr("Test")] * bool(
            np.isfinite(curves.errors[:, 2]).any()
        )
        for cell, pen, name in zip(
            charting.columns(foot, 1, 1.4, 1, gap=4), pens, names, strict=False
        ):
            charting.key_entry(painter, cell, pen, name)
        if self.is_stale or self.study.is_running:
            return
        text = tr("No setting has a solution.")
        if best is not None:
            setting = f"{parameter.title} = {numbers.exact(curves.values[best])}"
            text = tr("Cross-validation chooses {setting}.", setting=setting)
            text += f" {tr('Click the chart to use a value.')}" * self.is_interactive
        write(painter, charting.below(foot, foot.top() + 30), text, 14)

    def press_at(self, position: QPointF) -> None:
        curves: Curves | None = self.study.findings
        projection = self.chart.projection
        if curves and not self.is_stale and projection.rect.contains(position):
            distance = np.abs(_across(curves, curves.values) - projection.to_data(position)[0])
            value = curves.values[distance.argmin()]
            self.workspace.edit(lambda scene: with_value(scene, curves.parameter, value))
