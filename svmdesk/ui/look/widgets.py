"""Small pieces that every panel uses."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractSlider,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from svmdesk.ui.look import theme
from svmdesk.ui.look.guard import Guarded

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_WRAPPED = Qt.AlignmentFlag.AlignLeft.value | Qt.TextFlag.TextWordWrap.value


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


class LiveText(Guarded, QWidget):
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


def column(parent: QWidget, *parts: QWidget | QLayout) -> QVBoxLayout:
    """Stack the parts with no space between them."""
    layout = QVBoxLayout(parent)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(0)
    for part in parts:
        if isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def button(text: str, action: Callable[[], object], hint: str = "") -> QPushButton:
    made = QPushButton(text)
    made.clicked.connect(lambda: action())
    made.setToolTip(tooltip(hint) if hint else "")
    return made


def set_quietly(slider: QAbstractSlider, value: int) -> None:
    """Follow the workspace without reporting back, and without pulling it from under a hand."""
    slider.blockSignals(True)
    if not slider.isSliderDown():
        slider.setValue(value)
    slider.blockSignals(False)


class Paragraph(Guarded, QWidget):
    """One of several texts. It is as high as the longest, so that a switch moves nothing."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self._texts, self._index = [""], 0
        self.setFont(theme.ui_font(size))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    @property
    def text(self) -> str:
        return self._texts[self._index]

    def set(self, texts: list[str], index: int) -> None:
        self._texts, self._index = texts, index
        self.setAccessibleName(self.text)
        self._fit()
        self.update()

    def _height_of(self, text: str, font: QFont) -> int:
        return (
            QFontMetrics(font)
            .boundingRect(QRect(0, 0, self.width(), 9999), _WRAPPED, text)
            .height()
        )

    def _fit(self) -> None:
        tallest = max(self._height_of(text, self.font()) for text in self._texts)
        self.setFixedHeight(min(tallest, 6 * self.fontMetrics().lineSpacing()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self.font().pixelSize()
        while size > 9 and self._height_of(self.text, theme.font(size)) > self.height():
            size -= 1
        with QPainter(self) as painter:
            painter.setFont(theme.font(size))
            painter.setPen(theme.current().good if self._index else theme.current().ink)
            painter.drawText(self.rect(), _WRAPPED, self.text)
