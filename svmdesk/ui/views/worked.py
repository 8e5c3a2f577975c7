"""The working for a small scene, revealed a step at a time."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import Self

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QApplication, QScrollBar, QWidget

from svmdesk.tasks.task import Outcome
from svmdesk.teaching.exam.notation import Step
from svmdesk.teaching.exam.source import as_latex
from svmdesk.teaching.exam.working import Working, why_no_working, working_of
from svmdesk.text import tr
from svmdesk.ui.look.widgets import button
from svmdesk.ui.painting.prose import ProseBlock, blocks_of, box_of, flowed, paint_blocks
from svmdesk.ui.views.sheet import Sheet

_SIZE, _BAR = 15, 14  # pixels: of the text, and the scroll bar's width
_COLUMN, _GUTTER = 560, 36  # in a figure


def _deriving(outcome: Outcome) -> Iterator[tuple[Working, int] | None]:
    """The working, and how many of its steps are typeset."""
    if working := working_of(outcome):
        for count, step in enumerate(working.steps, 1):
            for piece in (piece for remark in step.remarks for piece in remark.latex):
                yield None
                box_of(piece)
            yield working, count


@lru_cache(maxsize=1)
def _laid_out(working: Working, count: int, width: float) -> list[list[ProseBlock]]:
    return [blocks_of([step], width, _SIZE) for step in working.steps[:count]]


class WorkedView(Sheet):
    name = "worked"

    def build(self) -> None:
        self.revealed = 1  # steps
        self._wanted: int | None = None  # the step to scroll to, once it is typeset
        self.bar = QScrollBar(self)
        self.bar.setSingleStep(2 * _SIZE)
        self.bar.valueChanged.connect(lambda: self.viewport().update())
        self.bar.hide()

    def start_over(self) -> None:
        self.revealed, self._wanted = 1, 0

    def _problem_obstacle(self) -> str:
        part = self.workspace.binary
        return super().obstacle() or (why_no_working(part) if part else tr("Not solved yet."))

    def obstacle(self) -> str:
        is_ready = self.study.findings and not self.is_stale and self.workspace.is_current
        return self._problem_obstacle() or (
            "" if is_ready else tr("The working follows once the scene is at rest.")
        )

    def study_key(self) -> Hashable:
        """A study waits for calm, so nothing is derived during a drag."""
        if self.wrong_task() or not (outcome := self.workspace.outcome):
            return None
        return outcome.scene.points, outcome.scene.model, outcome.scene.problem, outcome.status

    def work(self) -> Iterator[object]:
        return _deriving(outcome) if (outcome := self.workspace.outcome) else iter(())

    def imitate(self, other: Self) -> None:
        """A figure has every step, however far the window has come."""
        self.study.findings = next(filter(None, self.work()), None)

    @property
    def steps(self) -> list[Step]:
        return [] if self.obstacle() else list(self.study.findings[0].steps)

    def reveal(self, count: int) -> None:
        """Show so many steps, from the first new one."""
        if count := min(max(count, 1), len(self.steps)):
            self.revealed, self._wanted = count, min(self.revealed, count - 1)
            self.follow()

    def controls(self) -> list[QWidget]:
        def follow() -> None:
            count = len(self.steps)
            self.next.setEnabled(self.revealed < count)
            self.all.setText(tr("Start again") if 0 < count <= self.revealed else tr("Show all"))
            self.all.setEnabled(count > 0)
            self.copy.setEnabled(count > 0)

        def all_or_first() -> None:
            self.reveal(len(self.steps) if self.revealed < len(self.steps) else 1)

        def copy() -> None:
            QApplication.clipboard().setText(as_latex(self.steps))

        self.next = button(tr("Next step"), lambda: self.reveal(self.revealed + 1))
        self.all = button(tr("Show all"), all_or_first)
        self.copy = button(tr("Copy as LaTeX"), copy)
        self.followed.connect(follow)
        return [self.next, self.all, self.copy]

    def _shown(self) -> list[list[ProseBlock]]:
        working, typeset = self.study.findings
        return _laid_out(working, min(self.revealed, typeset), self.area.width() - _BAR)

    def follow(self) -> None:
        scrolls = self.is_interactive and not self.obstacle()
        if scrolls:
            heights = [sum(block.height for block in step) for step in self._shown()]
            page = self.area.height()
            self.bar.setGeometry(self.width() - _BAR, 0, _BAR, self.height())
            self.bar.setPageStep(round(0.9 * page))
            if len(heights) == self.revealed:
                self.bar.setMaximum(max(0, round(sum(heights) - page)))
                if self._wanted is not None:
                    above = sum(heights[: self._wanted])
                    self.bar.setValue(round(above and above + self.area.top()))
                    self._wanted = None
        self.bar.setVisible(scrolls and self.bar.maximum() > 0)
        super().follow()

    def paint(self, painter: QPainter, area: QRectF) -> None:
        if not self.is_interactive:
            self._paint_whole(painter, area)
            return
        top = area.top() - self.bar.value()
        for block in (block for step in self._shown() for block in step):
            if -block.height < top < self.page.bottom():
                block.paint(painter, QPointF(area.left(), top))
            top += block.height

    def _paint_whole(self, painter: QPainter, area: QRectF) -> None:
        """In columns, as large as will fit."""
        blocks, scale, pitch = blocks_of(self.steps, _COLUMN, _SIZE), 1.0, _COLUMN + _GUTTER
        while len(flowed(blocks, area.height() / scale)) * pitch - _GUTTER > area.width() / scale:
            scale *= 0.97
        painter.translate(area.topLeft())
        painter.scale(scale, scale)
        for k, column in enumerate(flowed(blocks, area.height() / scale)):
            paint_blocks(painter, column, QPointF(k * pitch, 0))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.bar.event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Right and Left reveal and cover a step. Down and Up scroll."""
        key = Qt.Key(event.key())
        if by := {Qt.Key.Key_Right: 1, Qt.Key.Key_Left: -1}.get(key):
            self.reveal(self.revealed + by)
        elif by := {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}.get(key):
            self.bar.setValue(self.bar.value() + by * self.bar.singleStep())
        else:
            event.ignore()
