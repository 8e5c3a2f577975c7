"""Small pieces that every panel uses."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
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
