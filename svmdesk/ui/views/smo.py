"""Stepping through SMO: the pair, its box, and the two objectives closing on each other."""

import math
from collections.abc import Hashable, Iterator
from functools import partial
from typing import Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QComboBox, QSlider, QWidget

from svmdesk.document.outlook import Extent
from svmdesk.studies.trace import MOST_STEPS, PairStep, Trace, stepping_through
from svmdesk.text import numbers, tr, trn
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import button, set_quietly
from svmdesk.ui.painting.drawing import write
from svmdesk.ui.views import charting
from svmdesk.ui.views.sheet import Sheet
from svmdesk.ui.views.smo_charts import draw_box, draw_objectives
from svmdesk.workspace.transient import Spotlight

_SPEEDS = (1, 3, 10, 100, 1000)  # steps a second


def _figure(value: float) -> str:
    return numbers.figure(value) if math.isfinite(value) else "∞"


class Smo(Sheet):
    name = "smo"

    def build(self) -> None:
        self.box, self.objectives = self.add_chart(), self.add_chart()
        self.position, self.is_warm, self.is_finished = 0, False, False
        self._wants_start = self._is_copy = False
        self.timer = QTimer(self)
        self.timer.timeout.connect(self._advance)

    def controls(self) -> list[QWidget]:
        def choose_start(index: int) -> None:
            self.is_warm = bool(index)
            self.workspace.show_step(None)
            self.start_over()
            self.workspace.pointed.emit()  # for the study to begin again

        def follow() -> None:
            ready = self.trace is not None
            for control in (self.step, self.play, self.scrubber, self.finish):
                control.setEnabled(ready)
            self.back.setEnabled(ready and (self.position > 0 or self.is_finished))
            self.play.setText(tr("Pause") if self.timer.isActive() else tr("Play"))
            self.scrubber.blockSignals(True)
            self.scrubber.setMaximum(self.trace.steps if self.trace else 0)
            set_quietly(self.scrubber, self.position)

        self.start, self.speed = QComboBox(), QComboBox()
        self.start.addItems([tr("From α = 0"), tr("From before the last edit")])
        self.start.setAccessibleName(tr("Start"))
        self.start.activated.connect(choose_start)
        self.speed.addItems([tr("{n:,} a second", n=speed) for speed in _SPEEDS])
        self.speed.setAccessibleName(tr("Speed"))
        self.speed.setCurrentIndex(1)
        self.speed.activated.connect(lambda: self.timer.setInterval(self._interval()))
        self.back = button(tr("Back"), lambda: self.go_to(self.position - (not self.is_finished)))
        self.step = button(
            tr("Step"), lambda: self.go_to(self.position + 1 if self._is_stepping else 0)
        )
        self.play, self.finish = button("", self._toggle_play), button(tr("Finish"), self._finish)
        self.scrubber = QSlider(Qt.Orientation.Horizontal)
        self.scrubber.setAccessibleName(tr("Step"))
        self.scrubber.valueChanged.connect(self.go_to)
        self.followed.connect(follow)
        return [self.start, self.back, self.step, self.play, self.speed, self.scrubber, self.finish]

    @property
    def trace(self) -> Trace | None:
        return (
            self.study.findings.trace
            if self.study.findings and not (self.is_stale or self.obstacle())
            else None
        )

    @property
    def _is_stepping(self) -> bool:
        """If not, the canvas shows the finished solution, and this view the last step."""
        return self.workspace.transient.step is not None

    def start_over(self) -> None:
        self._wants_start = True

    def study_key(self) -> Hashable:
        scene = self.workspace.scene.binary
        return scene and (scene.points, scene.model, self.is_warm, self.workspace.gesture is None)

    def work(self) -> Iterator[object]:
        space = self.workspace
        assert space.scene.binary
        return stepping_through(
            space.scene.binary, space.scene_before and space.scene_before.binary, self.is_warm
        )

    def imitate(self, other: Self) -> None:
        self.position, self.is_warm = other.position, other.is_warm
        self._is_copy = True
        super().imitate(other)

    # Moving

    def go_to(self, position: int) -> None:
        if trace := self.trace:
            self.position = k = min(max(position, 0), trace.steps)
            self.is_finished = False
            self.workspace.show_step(lambda: trace.stepper.fit_at(trace.beta_after(k)))
            ids = trace.scene.points.ids[trace.entries["pair"][k]].tolist() if k else []
            self.workspace.light(Spotlight(points=tuple(ids), names=("i", "j")))

    def _finish(self) -> None:
        if trace := self.trace:
            self.timer.stop()
            self.position, self.is_finished = self.position if self._is_stepping else 0, True
            self.workspace.show_step(
                partial(trace.stepper.finish_from, trace.beta_after(self.position))
            )
            self.workspace.light(Spotlight())

    def _interval(self) -> int:
        return max(20, 1000 // _SPEEDS[self.speed.currentIndex()])

    def _toggle_play(self) -> None:
        if self.timer.isActive():
            self.timer.stop()
        elif self.trace:
            self.go_to(
                0 if self.is_finished or self.position == self.trace.steps else self.position
            )
            self.timer.start(self._interval())
        self.follow()

    def _advance(self) -> None:
        if not self.trace or (self.position == self.trace.steps and not self.study.is_running):
            self.timer.stop()
        self.go_to(
            self.position + round(_SPEEDS[self.speed.currentIndex()] * self._interval() / 1000)
        )

    def follow(self) -> None:
        if self._wants_start and self.trace and self.workspace.shows(self.name):
            self._wants_start = False
            self.go_to(0)
        if not (self._is_stepping or self._is_copy):
            self.timer.stop()
            self.position, self.is_finished = self.trace.steps if self.trace else 0, False
            self.workspace.light(Spotlight())
        super().follow()

    def leave(self) -> None:
        self.workspace.show_step(None)
        self.follow()

    def press_at(self, position: QPointF) -> None:
        if self.objectives.geometry().contains(position):
            self.go_to(round(self.objectives.projection.to_data(position)[0]))

    drag_to = press_at

    # Drawing

    def _move(self) -> PairStep | None:
        """The step just taken or, at the start, the first one to come."""
        has_steps = self.trace and self.trace.steps and not self.is_finished
        return self.trace.move(max(self.position, 1)) if self.trace and has_steps else None

    def _columns(self, area: QRectF) -> list[QRectF]:
        square = min(area.height() + 14, 0.32 * area.width())
        rest = area.width() - square
        box, *others = charting.columns(area, square, 0.45 * rest, 0.55 * rest)
        box.setHeight(min(box.height(), square))
        return [box, *others]

    def arrange(self, area: QRectF) -> None:
        for chart, cell in zip(self.charts, self._columns(area), strict=False):
            charting.place(chart, cell)
        if not (trace := self.trace):
            return
        side = 1.0
        self.box.setVisible(self._move() is not None)
        if move := self._move():
            # Where C is far off, the step would be a speck in the whole box.
            C, used = float(move.bounds.max()), max(*move.start, *move.end)
            side = C if 12 * used > C else 2 * used
        ends = [
            (0, "0"),
            (
                side,
                "C" if side == trace.scene.model.penalty else numbers.exact(float(f"{side:.2g}")),
            ),
        ]
        ends[1] = side if ends[1][1] == "C" else float(f"{side:.2g}"), ends[1][1]
        self.box.show_extent(Extent(*[(-0.25 * side, 1.35 * side)] * 2), ends, ends)
        top = 2.5 * (abs(trace.entries["dual"][-1]) or 1)
        self.objectives.show_extent(
            Extent((0, max(trace.steps, 5)), (min(0, trace.entries["dual"][0]), top))
        )

    def story(self, trace: Trace) -> tuple[str, str]:
        """A heading, and why the step is as it is."""
        solved, move = self.workspace.binary, self._move()
        if self.is_finished and solved and solved.fit.status != "unfinished":
            pairs, exact = solved.fit.steps - solved.fit.exact_steps, solved.fit.exact_steps
            text = tr("Pair steps: {pairs:,}. Exact steps: {exact:,}.", pairs=pairs, exact=exact)
            if exact:
                text += " " + tr(
                    "The exact step moves all free multipliers at once, by solving one linear "
                    "system."
                )
            return tr("Finished from step {k:,}", k=self.position), text
        total = f"{trace.steps:,}" + "+" * (not trace.is_complete)
        heading = tr("Step {k:,} of {total}", k=max(self.position, 1) if move else 0, total=total)
        if not move:
            return heading, tr("The start is already the optimum, so there is no step to take.")
        if not self.position:
            heading = tr("Next: {step}", step=heading)
        (i, j), ends = (
            (self.workspace.number_of(trace.scene.points.ids[row]) for row in move.rows),
            sorted(move.start[1] + np.array(move.room) * move.direction[1]),
        )
        text = tr(
            "i = #{i} breaks the KKT conditions most, and of its partners j = #{j} promises the "
            "greatest gain. "
            "αⱼ may run from L = {low} to H = {high}, and is best at {best}.",
            i=i,
            j=j,
            low=_figure(ends[0]),
            high=_figure(ends[1]),
            best=_figure(move.start[1] + move.best * move.direction[1]),
        )
        if move.is_clipped:
            text += " " + tr("So it is clipped to {value}.", value=_figure(move.end[1]))
        if trace.steps == MOST_STEPS and not trace.is_complete:
            text += " " + tr("Pair steps crawl here: Finish takes the exact step.")
        return heading, text

    def counts(self, trace: Trace) -> str:
        """The whole solver's steps, from the last solution and from cold."""
        cold, warm = self.study.findings.cold_steps, self.study.findings.warm_steps
        if warm is not None:
            return tr(
                "With exact steps, the whole of the last edit takes {warm:,} from the solution "
                "before it, and {cold:,} from α = 0.",
                warm=warm,
                cold=cold,
            )
        if self.is_warm and not trace.stepper.is_warm:
            return tr("No earlier solution is near enough, so this starts from α = 0.")
        return tr(
            "With exact steps, the solver needs {cold}.",
            cold=trn("{n} step from α = 0", "{n} steps from α = 0", cold),
        )

    def paint(self, painter: QPainter, area: QRectF) -> None:
        colours, side = theme.current(), self._columns(area)[2]
        if not (trace := self.trace):
            return
        if move := self._move():
            draw_box(painter, self.box, move)
        finished = self.workspace.binary if self.is_finished else None
        draw_objectives(painter, self.objectives, trace, self.position, finished)
        heading, text = self.story(trace)
        text = text.replace(" = ", "\u00a0=\u00a0")
        y = write(painter, side, heading, 17, bold=True)
        write(painter, charting.below(side, y + 3).adjusted(0, 0, 0, -62), text, 15)
        counts = self.counts(trace)
        if self._is_stepping and not self.is_finished:
            counts += " " + tr(
                "Red circles on the canvas mark points that still break the conditions."
            )
        elif self.is_interactive and not self._is_stepping:
            counts += " " + tr("The canvas shows the finished solution. Step or Play starts again.")
        write(painter, charting.below(side, side.bottom() - 58), counts, 14, colours.muted)
