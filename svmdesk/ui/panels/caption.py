"""A scene's notes, with the answer below them once it is revealed."""

import math

from PySide6.QtCore import QCoreApplication, QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QSizePolicy

from svmdesk.text.markup import plain_text
from svmdesk.ui.look import theme
from svmdesk.ui.look.fitting import turn_page
from svmdesk.ui.look.guard import Guarded
from svmdesk.ui.painting.prose import ProseBlock
from svmdesk.ui.painting.rich_text import rich_blocks


class Caption(Guarded, QAbstractScrollArea):
    """It keeps room for the answer, so that revealing it moves nothing. A long text scrolls."""

    double_clicked = Signal()

    def __init__(self, size: int, most_lines: int | None = None) -> None:
        """Without `most_lines` it takes the room that it is given."""
        super().__init__()
        self._size, self._most_lines = theme.scaled(size), most_lines
        self._words, self._is_revealed = ("", "", ""), False
        self._blocks: list[ProseBlock] = []
        self.text = ""
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setAutoFillBackground(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def set(self, notes: str, answer: str, is_revealed: bool, cues: str = "") -> None:
        if ((notes, answer, cues), is_revealed) == (self._words, self._is_revealed):
            return
        self._words, self._is_revealed = (notes, answer, cues), is_revealed
        self.text = "\n".join(map(plain_text, filter(None, (notes, answer * is_revealed, cues))))
        self.setAccessibleName(self.text)
        self._lay_out()
        bar = self.verticalScrollBar()
        bar.setValue(self._answers_top if is_revealed else 0)

    def scroll_on(self) -> bool:
        """By a page, if there is more to read."""
        return turn_page(self.verticalScrollBar())

    def _lay_out(self) -> None:
        # Always with room for the bar, or its coming could make it unneeded.
        colours, width = theme.current(), self.width() - self.verticalScrollBar().sizeHint().width()
        notes, answer, cues = (
            rich_blocks(text, width, self._size, ink)
            for text, ink in zip(
                self._words, (colours.ink, colours.good, colours.muted), strict=True
            )
        )
        gap = [ProseBlock(0.3 * self._size, lambda painter, corner: None)]
        answer, cues = (gap + part if part else [] for part in (answer, cues))
        self._blocks, self._answers_top = notes + answer * self._is_revealed + cues, _height(notes)
        if self._most_lines:
            line = 1.3 * self._size
            most = round(line * min(self._most_lines, self.screen().size().height() / 4 // line))
            self.setFixedHeight(min(_height(notes + answer + cues), most))
        bar = self.verticalScrollBar()
        bar.setRange(0, max(0, _height(self._blocks) - self.height()))
        bar.setPageStep(self.height())
        bar.setSingleStep(self._size)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()
        # Qt does not fit the viewport to a height that is set in the middle of a resize.
        QCoreApplication.postEvent(self, QEvent(QEvent.Type.LayoutRequest))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.double_clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        top = float(-self.verticalScrollBar().value())
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for block in self._blocks:
                if -block.height < top < self.height():
                    block.paint(painter, QPointF(0, top))
                top += block.height


def _height(blocks: list[ProseBlock]) -> int:
    return math.ceil(sum(block.height for block in blocks))
