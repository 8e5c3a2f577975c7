"""The race of the methods. A click puts a method's boundary, at that moment, on the canvas."""

import math
from collections.abc import Hashable, Iterator
from typing import Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QComboBox, QSlider, QWidget

from svmdesk.base.arrays import Matrix
from svmdesk.document.outlook import Extent
from svmdesk.solver.lowlevel import jit
from svmdesk.studies.methods import METHODS
from svmdesk.studies.race import CONVERGED, FLOOR, Mark, Run, race
from svmdesk.text import numbers, tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import LEFT, button, label, set_quietly
from svmdesk.ui.painting.drawing import write
from svmdesk.ui.views import charting
from svmdesk.ui.views.sheet import Sheet
from svmdesk.workspace.transient import Rival

_DASHES = (None, (9, 3), (2, 2), None, (5, 3), (12, 4), (2, 4))


class Race(Sheet):
    name = "race"

    def build(self) -> None:
        self.chart = self.add_chart()
        self.by_time, self.chosen, self.index = False, "", -1

    def controls(self) -> list[QWidget]:
        def choose_axis(index: int) -> None:
            self.by_time = bool(index)
            self.follow()

        def follow() -> None:
            count = len(self.runs.get(self.chosen, Run()).marks)
            self.run.setText(tr("Cancel") if self.study.is_running else tr("Run again"))
            self.method.setCurrentIndex(self.method.findData(self.chosen))
            self.scrubber.setEnabled(count > 1)
            self.scrubber.blockSignals(True)
            self.scrubber.setMaximum(max(count - 1, 0))
            set_quietly(self.scrubber, self.index % max(count, 1))

        self.axis, self.method = QComboBox(), QComboBox()
        self.axis.addItems([tr("By iterations"), tr("By time")])
        self.axis.setAccessibleName(tr("Horizontal axis"))
        self.axis.activated.connect(choose_axis)
        self.method.addItem(tr("none"), "")
        for name, method in METHODS.items():
            self.method.addItem(tr(method.title), name)
        self.method.setAccessibleName(tr("On the canvas"))
        self.method.activated.connect(lambda: self.choose(self.method.currentData()))
        self.scrubber = QSlider(Qt.Orientation.Horizontal)
        self.scrubber.setAccessibleName(tr("Moment of the run"))
        self.scrubber.valueChanged.connect(lambda index: self.choose(self.chosen, index))
        self.run = button("", lambda: self.run_wanted.emit(not self.study.is_running))
        self.followed.connect(follow)
        return [self.run, self.axis, label(tr("On the canvas")), self.method, self.scrubber]

    def obstacle(self) -> str:
        solved = self.workspace.binary
        if solved and solved.fit.f is not None and solved.fit.status != "optimal":
            return tr("The race needs a proven optimum to measure the distance from.")
        return super().obstacle()

    def study_key(self) -> Hashable:
        scene = self.workspace.scene.binary
        return scene and (scene.points, scene.model)

    def work(self) -> Iterator[object]:
        assert self.workspace.scene.binary
        return race(self.workspace.scene.binary)

    def start_over(self) -> None:
        if (topic := self.workspace.scene.outlook.topic) in METHODS:
            self.chosen, self.index = topic, -1

    def imitate(self, other: Self) -> None:
        self.by_time, self.chosen, self.index = other.by_time, other.chosen, other.index
        super().imitate(other)

    @property
    def runs(self) -> dict[str, Run]:
        return self.study.findings if self.study.findings and not self.is_stale else {}

    @property
    def chosen_mark(self) -> Mark | None:
        marks = self.runs.get(self.chosen, Run()).marks
        return marks[min(self.index, len(marks) - 1)] if marks else None

    def choose(self, name: str, index: int = -1) -> None:
        self.chosen, self.index = name, index
        self.follow()

    def follow(self) -> None:
        if self.is_interactive:
            at = self.chosen_mark if self.workspace.shows(self.name) else None
            self.workspace.show_rival(at and Rival(tr(METHODS[self.chosen].title), at.surface))
        super().follow()

    def leave(self) -> None:
        self.follow()

    def _places(self, run: Run) -> Matrix:
        places: Matrix = np.log10(
            np.reshape(
                [
                    (1e3 * m.seconds if self.by_time else m.iterations, m.distance)
                    for m in run.marks
                ],
                (-1, 2),
            )
        )

        return places

    def _pixel(self, at: Mark) -> QPointF:
        return self.chart.projection.point(*self._places(Run((at,)))[0])

    def _line(self, area: QRectF, k: int) -> QRectF:
        side = charting.columns(area, 1, 1)[1]
        height = min(30.0, (side.height() - 36) / len(METHODS))
        return QRectF(side.left(), side.top() + k * height, side.width(), height)

    def arrange(self, area: QRectF) -> None:
        charting.place(self.chart, charting.columns(area, 1, 1)[0])
        places = np.concatenate([[[0, 0], [1, 0]], *map(self._places, self.runs.values())])
        across = math.floor(places[:, 0].min()), math.ceil(places[:, 0].max())
        up = math.log10(FLOOR) - 0.3, places[:, 1].max() + 0.5
        self.chart.show_extent(
            Extent(across, up), charting.decades(*across), charting.decades(*up)[::3]
        )

    def verdict(self, name: str) -> str:
        run, scene = self.runs.get(name), self.workspace.scene.binary
        if scene and (obstacle := METHODS[name].obstacle(scene)):
            return obstacle
        if not (run and run.marks):
            return (
                tr("no result in time")
                if run and run.is_over
                else "…"
                if self.study.is_running
                else ""
            )
        if run.has_converged:
            state = tr("converged")
        elif not run.is_over:
            state = "…" if self.study.is_running else tr("cancelled")
        else:
            state = tr("not converged") if METHODS[name].is_same_problem else tr("another problem")
        return tr(
            "{state} · {n:,} iterations · {time}",
            state=state,
            n=run.arrival.iterations,
            time=numbers.duration(run.arrival.seconds),
        )

    def _pen(self, k: int, name: str) -> QPen:
        return theme.pen(theme.current().series[k], 3.6 if name == self.chosen else 2, _DASHES[k])

    def paint(self, painter: QPainter, area: QRectF) -> None:
        colours, at = theme.current(), self.chosen_mark
        title, across = (
            tr("Relative distance from the optimal objective"),
            tr("milliseconds") if self.by_time else tr("iterations"),
        )
        with charting.charted(painter, self.chart, title, across) as projection:
            goal = np.array(projection.extent.x1), np.full(2, math.log10(CONVERGED))
            charting.curve(painter, projection, theme.pen(colours.faint, 1, (3, 3)), *goal)
            for k, name in enumerate(METHODS):
                if len(places := self._places(run := self.runs.get(name, Run()))):
                    charting.curve(painter, projection, self._pen(k, name), *places.T)
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(colours.series[k])
                    painter.drawEllipse(self._pixel(run.arrival), 3.5, 3.5)
            if at:
                painter.setPen(theme.pen(colours.ink, 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(self._pixel(at), 7, 7)
        for k, (name, method) in enumerate(METHODS.items()):
            line, entered = self._line(area, k), name in self.runs
            if name == self.chosen:
                painter.fillRect(line, colours.selected)
            painter.setPen(self._pen(k, name) if entered else theme.pen(colours.rule, 2))
            painter.drawLine(
                QPointF(line.left() + 4, line.center().y()),
                QPointF(line.left() + 32, line.center().y()),
            )
            for cell, text in zip(
                charting.columns(line.adjusted(40, 0, 0, 0), 2, 3.4, gap=4),
                (tr(method.title), self.verdict(name)),
                strict=True,
            ):
                write(
                    painter, cell, text, 14, colours.ink if entered else colours.faint, align=LEFT
                )
        is_drawn = self.is_interactive and self.workspace.scene.places_are_inputs
        remark = tr("Click a curve or a name to see that method's boundary.") * is_drawn
        if self.study.is_running and not jit.is_compiled():
            remark = tr("The race starts once the solver is compiled, so that its times are fair.")
        foot = charting.below(
            charting.columns(area, 1, 1)[1], self._line(area, len(METHODS)).top() + 2
        )
        write(
            painter,
            foot,
            tr(METHODS[self.chosen].remark) if self.chosen else remark,
            14,
            colours.muted,
        )

    def press_at(self, position: QPointF) -> None:
        for k, name in enumerate(METHODS):
            if self._line(self.area, k).contains(position):
                self.choose("" if name == self.chosen else name)
        if self.chart.geometry().contains(position):
            self._choose_nearest(list(self.runs), position)

    def drag_to(self, position: QPointF) -> None:
        if self.chosen in self.runs and self.chart.geometry().contains(position):
            self._choose_nearest([self.chosen], position)

    def _choose_nearest(self, names: list[str], position: QPointF) -> None:
        found = [
            (math.dist(pixel, position.toTuple()), name, index)
            for name in names
            for index, pixel in enumerate(
                self.chart.projection.to_pixels(self._places(self.runs[name]))
            )
        ]
        if found:
            self.choose(*min(found)[1:])
