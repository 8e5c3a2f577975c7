"""Exercises. They have their own picture, and never enter the user's document."""

import math
from collections.abc import Iterator
from itertools import count
from typing import Self

from PySide6.QtCore import QPointF, QRectF, QSize, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from svmdesk.teaching.practice.kinds import KINDS
from svmdesk.teaching.practice.problem import coordinates
from svmdesk.teaching.practice.session import Score, Sitting
from svmdesk.text import numbers, tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.preferences import Preferences
from svmdesk.ui.painting import marks
from svmdesk.ui.painting.drawing import write
from svmdesk.ui.painting.graph_paper import GraphPaper
from svmdesk.ui.panels.answer_panel import SCORE, AnswerPanel
from svmdesk.ui.views.charting import key_entry, nearest
from svmdesk.ui.views.sheet import Sheet

_LIST, _LINE = 215, 25  # pixels, for a point's coordinates
_KEYS = 3  # lines that a solution adds to the list
_FILM = 1600  # milliseconds


class PracticeView(Sheet):
    name = "practice"

    def build(self) -> None:
        self.sitting = Sitting(Score(), seed=0)  # what a figure shows, if there is no window
        self._frame = 0
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._next_frame)

    def controls(self) -> list[QWidget]:
        space = self.workspace
        self.sitting = space.sitting = space.sitting or Sitting(Score(Preferences().text(SCORE)))
        self.sitting.reword()
        self._frame = len(self.sitting.problem.film) - 1
        self.panel = AnswerPanel(self.sitting)
        self.panel.changed.connect(self.viewport().update)
        self.panel.film_wanted.connect(self._play)
        self.panel.homework.clicked.connect(lambda: self.command_wanted.emit("homework"))
        return [self.panel]

    def start_over(self) -> None:
        topic = self.workspace.scene.outlook.topic
        if topic in KINDS and topic != self.sitting.topic:
            self.sitting.topic = topic
            self.sitting.advance()
            if self.is_interactive:
                self.panel.show_topic()

    def imitate(self, other: Self) -> None:
        self.sitting, self._frame = other.sitting, other._frame

    def obstacle(self) -> str:
        return ""

    def wrong_task(self) -> str:
        return ""

    def opened_by_user(self) -> None:
        self.panel.focus_answer()

    def _play(self) -> None:
        self._frame = 0
        if film := self.sitting.problem.film:
            self._timer.start(_FILM // len(film))
        self.viewport().update()

    def _next_frame(self) -> None:
        if self._frame + 1 < len(self.sitting.problem.film):
            self._frame += 1
            self.viewport().update()
        else:
            self._timer.stop()

    @property
    def natural_room(self) -> tuple[int, int]:
        return 520, 480

    @property
    def least_size(self) -> QSize:
        return QSize(280, 420) * theme.least_scale()

    def _laid_out(self) -> tuple[GraphPaper, Iterator[QRectF]]:
        """And the lines of its list, which goes beside or below it, whichever leaves more room."""
        scene, area = self.sitting.problem.scene, self.area
        columns = max(1, int(area.width() // _LIST))
        rows = math.ceil((len(scene.points) + _KEYS) / columns)
        beside = GraphPaper(scene, area.adjusted(0, 0, -_LIST, 0))
        below = GraphPaper(scene, area.adjusted(0, 0, 0, -rows * _LINE - 6))
        if beside.projection.rect.width() >= below.projection.rect.width():
            rect = beside.projection.rect
            top = max(area.top(), min(rect.top(), area.bottom() - rows * columns * _LINE))
            return beside, (QRectF(rect.right() + 24, top + k * _LINE, _LIST, 22) for k in count())
        left, top = area.center().x() - columns * _LIST / 2, below.projection.rect.bottom() + 28
        return below, (
            QRectF(left + k // rows * _LIST, top + k % rows * _LINE, _LIST, 22) for k in count()
        )

    @property
    def paper(self) -> GraphPaper:
        return self._laid_out()[0]

    def press_at(self, position: QPointF) -> None:
        problem = self.sitting.problem
        row = nearest(self.paper.pixels, problem.scene.points.ids, position)
        if row is not None and "support" in self.panel.fields:
            self.sitting.toggle(row)
            self.panel.show_answers()

    def paint(self, painter: QPainter, area: QRectF) -> None:
        sitting, (paper, places), colours = self.sitting, self._laid_out(), theme.current()
        problem = sitting.problem
        for line, t in zip(coordinates(problem.scene), problem.scene.points.t, strict=True):
            place = next(places)
            painter.save()
            painter.translate(place.left() + 6, place.top() + 11)
            marks.marker(painter, 5, t)
            painter.restore()
            write(painter, place.adjusted(18, 0, 0, 0), line, 14, wrap=False)
        paper.rule(painter)
        shown = problem.scene
        if problem.shows_optimum and not sitting.is_open:
            keys = [(theme.pen(colours.ink, 2.2), tr("The SVM's boundary"))]
            if problem.film:
                shown = problem.film[min(self._frame, len(problem.film) - 1)]
                keys.append((theme.pen(colours.ghost, 2.2), tr("Before the change")))
                paper.curves(painter, problem.scene, keys[-1][0], margins=False)
            paper.solution(painter, shown)
            if sitting.verdict and sitting.verdict.line:
                pen = theme.pen(colours.own, 2.6)
                is_seen = paper.line(painter, pen, *sitting.verdict.line)
                keys.append((pen, tr("Your line") if is_seen else tr("Your line is out of view")))
            for pen, text in keys:
                key_entry(painter, next(places), pen, text)
            if problem.film and not shown.model.hard:
                tuned = shown.model.kernel.tuned
                name = tuned.title if tuned else "C"
                value = shown.model.kernel.values[tuned.name] if tuned else shown.model.C
                text = f"{name} = {numbers.fixed(value, 2)}"
                write(painter, next(places), text, 16, bold=True)
        gone = problem.marked if len(shown.points) < len(problem.scene.points) else ()
        paper.points(
            painter, {*problem.marked, *sitting.chosen} & {*range(len(paper.pixels))}, gone
        )
