"""Small pieces that every panel uses."""

from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from svmdesk.ui import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def tooltip(text: str) -> str:
    """Text that wraps, and that is never taken for markup."""
    return f"<qt>{escape(text)}</qt>".replace("\n", "<br>")


def label(text: str = "", wrap: bool = False) -> QLabel:
    """A label whose text stays text."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setWordWrap(wrap)
    made.setText(text)
    return made


class LiveText(QWidget):
    """One line that may change at every frame: unlike a QLabel, it disturbs no layout."""

    def __init__(self, alignment: Qt.AlignmentFlag = LEFT) -> None:
        super().__init__()
        self._alignment, self._colour, self.text = alignment, theme.current().ink, ""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(100, self.fontMetrics().height() + 4)

    def set(self, text: str, colour: QColor | None = None) -> None:
        colour = colour or theme.current().ink
        if (text, colour) != (self.text, self._colour):
            self.text, self._colour = text, colour
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text, Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.setPen(self._colour)
            painter.drawText(self.rect(), self._alignment, shown)
