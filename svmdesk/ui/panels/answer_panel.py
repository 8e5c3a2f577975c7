"""Beside an exercise's picture: the question, the blanks, the marking, hints and the score."""

from functools import partial

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from svmdesk.teaching.practice.kinds import KINDS
from svmdesk.teaching.practice.problem import LEVELS, Blank
from svmdesk.teaching.practice.session import Sitting
from svmdesk.text import tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.fitting import WrappingRow
from svmdesk.ui.look.guard import Guarded
from svmdesk.ui.look.preferences import Preferences
from svmdesk.ui.look.widgets import RIGHT, button, column, label
from svmdesk.ui.painting.prose import ProseBlock, blocks_of

SCORE = "practice"  # its key among the preferences


def _row(*widgets: QWidget | None) -> QHBoxLayout:
    """None is a gap."""
    row = WrappingRow()
    row.setSpacing(6)
    for widget in widgets:
        row.addWidget(widget) if widget else row.addStretch()
    return row


class _Hints(Guarded, QWidget):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting, self._blocks = sitting, list[ProseBlock]()

    def lay_out(self) -> None:
        self._blocks = blocks_of(self._sitting.shown_steps, self.width(), theme.scaled(15))
        self.setFixedHeight(round(sum(block.height for block in self._blocks)))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            y = 0.0
            for block in self._blocks:
                if event.rect().top() - block.height <= y <= event.rect().bottom():
                    block.paint(painter, QPointF(0, y))
                y += block.height


class AnswerPanel(QWidget):
    changed = Signal()
    film_wanted = Signal()

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting = sitting
        self.fields: dict[str, QLineEdit | QComboBox] = {}
        self._ticks: dict[str, QLabel] = {}
        self.topic = QComboBox()
        self.topic.setAccessibleName(tr("Topic"))
        self.topic.setMaxVisibleItems(len(KINDS) + 1)
        self.topic.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.topic.setMinimumWidth(theme.scaled(200))
        for kind in ("", *KINDS):
            self.topic.addItem("", kind)
        self.topic.setCurrentIndex(self.topic.findData(sitting.topic))
        self.topic.activated.connect(self._choose_topic)
        self.homework = QPushButton(tr("Homework…"))
        self.title, self.question, self.verdict = (label(wrap=True) for _ in range(3))
        self.title.setFont(theme.ui_font(19, bold=True))
        self.question.setFont(theme.ui_font(16))
        self.verdict.setFont(theme.ui_font(15))
        self.check = button(tr("Check"), self._check)
        self.hint = button(tr("Hint"), self._hint, tr("The next step of the working."))
        self.solution = button(tr("Solution"), self._give_up)
        self.watch = button(tr("Watch Again"), self.film_wanted.emit)
        self.next = button(tr("Next Problem"), self._advance)
        self._form, self._hints = QGridLayout(), _Hints(sitting)

        layout = QVBoxLayout(page := QWidget())
        layout.setContentsMargins(16, 10, 16, 10)
        layout.setSpacing(10)
        layout.addLayout(_row(self.topic, None, self.homework))
        layout.addWidget(self.title)
        layout.addWidget(self.question)
        layout.addLayout(self._form)
        layout.addLayout(_row(self.check, self.hint, self.solution, self.watch, None, self.next))
        layout.addWidget(self.verdict)
        layout.addWidget(self._hints)
        layout.addStretch()
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._scroll.setWidget(page)
        column(self, self._scroll)
        self._pose()

    def _field(self, blank: Blank) -> QLineEdit | QComboBox:
        if blank.choices:
            box = QComboBox()
            box.addItems(blank.choices)
            box.setCurrentIndex(-1)
            box.activated.connect(lambda index: self._answer(blank.key, str(index)))
            return box
        line = QLineEdit(maxLength=100)
        line.setPlaceholderText("" if blank.is_number else tr("Click them, or type their numbers"))
        line.textEdited.connect(partial(self._answer, blank.key))
        line.returnPressed.connect(self._enter)
        return line

    def _pose(self) -> None:
        sitting, problem = self._sitting, self._sitting.problem
        while item := self._form.takeAt(0):
            if old := item.widget():
                old.hide()
                old.deleteLater()
        self.fields, self._ticks = {}, {}
        last: QWidget = self.homework
        has_long_words = any(blank.choices for blank in problem.blanks)
        across = 1 if problem.film or theme.scale() > (1 if has_long_words else 1.5) else 2
        for k, blank in enumerate(problem.blanks):
            field = self.fields[blank.key] = self._field(blank)
            field.setAccessibleName(blank.caption)
            caption, tick = label(blank.caption), self._ticks.setdefault(blank.key, label())
            caption.setAlignment(RIGHT)
            tick.setFixedWidth(theme.scaled(18))
            for place, widget in enumerate((caption, field, tick), 3 * (k % across)):
                widget.setFont(theme.ui_font(15))
                self._form.addWidget(widget, k // across, place)
            QWidget.setTabOrder(last, field)
            last = field
        self._form.setColumnStretch(1, 1)
        self._form.setColumnStretch(4, int(across > 1 and len(problem.blanks) > 1))
        level = tr("level {n} of {most}", n=sitting.level, most=len(LEVELS))
        self.title.setText(f"{problem.title}  ·  {level}")
        self.question.setText(problem.question)
        self.show_answers()
        self._hints.lay_out()

    def focus_answer(self) -> None:
        next(iter(self.fields.values())).setFocus()

    def show_answers(self) -> None:
        for key, field in self.fields.items():
            text = self._sitting.answers.get(key, "")
            if isinstance(field, QComboBox):
                field.setCurrentIndex(int(text or -1))
            else:
                field.setText(text)
        self._follow()

    def _follow(self) -> None:
        sitting, score, colours = self._sitting, self._sitting.score, theme.current()
        verdict, lines = sitting.verdict, []
        for index, (kind, title) in enumerate({"": "", **KINDS}.items()):
            right = score.right[kind] if kind else score.right.total()
            tried = score.tried[kind] if kind else score.tried.total()
            name = tr(title) if kind else tr("All topics, weak ones more often")
            self.topic.setItemText(index, f"{name}  ({right}/{tried})" if tried else name)
        for key, tick in self._ticks.items():
            is_right = verdict.marks.get(key) if verdict else None
            tick.setText({True: "✓", False: "✗", None: ""}[is_right])
            tick.setStyleSheet(colours.style("color: {good}" if is_right else "color: {bad}"))
        if verdict:
            if verdict.marks:
                lines.append(tr("Right.") if verdict.is_right else tr("Not yet right."))
            lines += verdict.remarks
        if sitting.is_given_up:
            lines.append(f"{tr('Answer')}: {sitting.problem.answer}")
        self.verdict.setText("\n".join(lines))
        self.verdict.setVisible(bool(lines))
        is_good = verdict is not None and verdict.is_right
        self.verdict.setStyleSheet(colours.style("color: {good}" if is_good else "color: {ink}"))
        self.hint.setEnabled(sitting.has_more_hints)
        self.solution.setEnabled(not sitting.is_given_up)
        self.watch.setVisible(bool(sitting.problem.film) and not sitting.is_open)
        self.changed.emit()

    def _answer(self, key: str, text: str) -> None:
        self._sitting.answer(key, text)
        self._follow()

    def _enter(self) -> None:
        """On to the next empty blank, then to the marking, and then to the next problem."""
        sitting = self._sitting
        if empty := [key for key in self.fields if not sitting.answers.get(key)]:
            self.fields[empty[0]].setFocus()
        elif sitting.verdict and sitting.verdict.is_right:
            self._advance()
        else:
            self._check()

    def _conclude(self, was_open: bool) -> None:
        if was_open and not self._sitting.is_open:
            Preferences().set(SCORE, str(self._sitting.score))
            self.film_wanted.emit()
        self._follow()

    def _check(self) -> None:
        was_open = self._sitting.is_open
        self._sitting.check()
        self._conclude(was_open)

    def _hint(self) -> None:
        top = self._hints.height()
        self._sitting.hint()
        self._hints.lay_out()
        if not self._sitting.has_more_hints:
            self.focus_answer()
        self._follow()
        if page := self._scroll.widget():
            page.resize(page.width(), page.heightForWidth(page.width()))
        self._scroll.ensureVisible(0, self._hints.y() + top + 100, 0, 100)

    def _give_up(self) -> None:
        was_open = self._sitting.is_open
        self._sitting.give_up()
        self._hints.lay_out()
        self.next.setFocus()
        self._conclude(was_open)

    def _advance(self) -> None:
        self.next.setFocus()
        self._sitting.advance()
        self._pose()
        self.focus_answer()

    def show_topic(self) -> None:
        self.topic.setCurrentIndex(self.topic.findData(self._sitting.topic))
        self._pose()

    def _choose_topic(self) -> None:
        self._sitting.topic = self.topic.currentData()
        self._advance()
