"""SMO by hand: a step on any two selected points, written out with its numbers."""

from collections.abc import Hashable, Iterator
from functools import partial
from typing import Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from svmdesk.document.scene import Scene
from svmdesk.readout.summary import STATUS_NAMES
from svmdesk.studies.trace import stepper_for
from svmdesk.svm.status import Status
from svmdesk.teaching.exam.notation import Step
from svmdesk.teaching.exam.smo_by_hand import MOST_POINTS, HandStep, next_step, steps_of
from svmdesk.text import tr, trn
from svmdesk.ui.look.widgets import button, label
from svmdesk.ui.painting.prose import ProseBlock, blocks_of, box_of, paint_blocks
from svmdesk.ui.views.charting import columns
from svmdesk.ui.views.sheet import Sheet
from svmdesk.workspace.transient import SolverStep

_Written = tuple[HandStep, list[Step]]


def _writing(scene: Scene, last: HandStep | None, i: int, j: int) -> Iterator[_Written | None]:
    step = next_step(scene, last, i, j)
    steps = steps_of(step, scene.row_numbers[[i, j]].tolist())
    for piece in (piece for each in steps for remark in each.remarks for piece in remark.latex):
        box_of(piece)
        yield None
    yield step, steps


class ByHand(Sheet):
    name = "by_hand"

    def build(self) -> None:
        self.taken: list[HandStep] = []
        self._shown: SolverStep | None = None
        self._cells: list[tuple[QPointF, list[ProseBlock]]] = []

    @property
    def _selected(self) -> tuple[int, ...]:
        """The selected rows of the problem in view, if they are two."""
        scene, selection = self.workspace.scene.binary, self.workspace.selection
        rows = scene.points.rows(selection).tolist() if scene and len(selection) == 2 else [-1]
        return () if -1 in rows else tuple(rows)

    @property
    def _pair(self) -> tuple[int, ...]:
        """Failing a selection, the last pair or the first point of each class."""
        scene = self.workspace.scene
        t = (scene.binary or scene).points.t
        usual = self.taken[-1].rows if self.taken else sorted([int(t.argmax()), int(t.argmin())])
        return self._selected or tuple(usual)

    @property
    def _is_taken(self) -> bool:
        return bool(self.taken) and self.taken[-1].rows == self._pair

    def _why_no_step(self) -> str:
        scene = self.workspace.scene.binary
        if scene and len(scene.points.labels) < 2:
            return tr(
                "There is no solution: {status}.", status=tr(STATUS_NAMES[Status.NEEDS_TWO_CLASSES])
            )
        if scene and len(scene.points) > MOST_POINTS:
            return tr("By hand, a scene has at most {n} points.", n=MOST_POINTS)
        waiting = (
            tr("The step is written out when the hand rests.") if self.workspace.gesture else ""
        )
        return super().obstacle() or waiting

    def obstacle(self) -> str:
        is_written = self.study.findings and not self.is_stale
        return self._why_no_step() or ("" if is_written else tr("Typesetting…"))

    def study_key(self) -> Hashable:
        if self._why_no_step() or not (scene := self.workspace.scene.binary):
            return None
        before = self.taken[: len(self.taken) - self._is_taken]
        return scene.points, scene.model, self._pair, tuple(step.rows for step in before)

    def work(self) -> Iterator[object]:
        assert self.workspace.scene.binary
        before = self.taken[: len(self.taken) - self._is_taken]
        return _writing(self.workspace.scene.binary, before[-1] if before else None, *self._pair)

    def imitate(self, other: Self) -> None:
        self.taken = list(other.taken)
        super().imitate(other)

    def _go_to(self, taken: list[HandStep]) -> None:
        """The canvas and the table show α and b after these steps."""
        scene = self.workspace.scene.binary or self.workspace.scene
        alpha, b = (taken[-1].alpha, taken[-1].b) if taken else (np.zeros(len(scene.points)), 0)
        beta = alpha.astype(float) * scene.points.t
        self.taken, self._shown = taken, partial(stepper_for(scene).fit_with, beta, float(b))
        self.workspace.show_step(self._shown)
        self.workspace.pointed.emit()  # for the study to begin again

    def controls(self) -> list[QWidget]:
        def follow() -> None:
            can_step = not (self.obstacle() or self._is_taken) and self.study.findings[0].moves
            self.step.setEnabled(can_step)
            for each in (self.back, self.restart):
                each.setEnabled(bool(self.taken))
            count = trn("{n} step from α = 0", "{n} steps from α = 0", len(self.taken))
            select = tr("Select two points: click one, and Ctrl+click another.")
            is_chosen = self._selected and not self._is_taken
            state.setText(count if is_chosen else f"{count}  ·  {select}")

        self.step = button(
            tr("Take This Step"), lambda: self._go_to([*self.taken, self.study.findings[0]])
        )
        self.back = button(tr("Back"), lambda: self._go_to(self.taken[:-1]))
        self.restart, state = button(tr("From α = 0"), lambda: self._go_to([])), label()
        self.followed.connect(follow)
        return [self.step, self.back, self.restart, state]

    def follow(self) -> None:
        if self.is_interactive and self.workspace.shows(self.name):
            if self.workspace.transient.step is not self._shown:  # an edit, a page turn or Esc
                self.taken, self._shown = [], None
            if self._selected and not (self._shown or self._why_no_step()):
                self._go_to([])
        super().follow()

    def leave(self) -> None:
        self.taken, self._shown = [], None
        self.workspace.show_step(None)

    def arrange(self, area: QRectF) -> None:
        cells = columns(area.adjusted(0, -12, 0, 0), 1, 1, 1, 1.1, gap=18)
        for size in range(17, 9, -1):  # the largest at which it all fits
            parts = zip(cells, self.study.findings[1], strict=True)
            self._cells = [
                (cell.topLeft(), blocks_of([step], cell.width(), size)) for cell, step in parts
            ]
            if all(sum(b.height for b in blocks) <= cells[0].height() for _, blocks in self._cells):
                break

    def paint(self, painter: QPainter, area: QRectF) -> None:
        for corner, blocks in self._cells:
            paint_blocks(painter, blocks, corner)
