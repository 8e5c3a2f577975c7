"""A field for a number. It refuses a bad one in place, and keeps what was typed."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QValidator
from PySide6.QtWidgets import QDoubleSpinBox, QLabel, QLineEdit

from svmdesk.document.points import checked_coordinate
from svmdesk.text import numbers
from svmdesk.ui.look import theme
from svmdesk.ui.look.guard import Guarded
from svmdesk.ui.look.widgets import RIGHT, label

_REFUSED = "QLineEdit [[ background: {bad_fill}; border: 2px solid {bad}; border-radius: 3px ]]"
_REASON = "QLabel [[ background: {bad}; color: {on_accent}; padding: 5px 8px ]]"


def parse_coordinate(text: str) -> float:
    return checked_coordinate(numbers.typed(text))


class NumberSpinBox(Guarded, QDoubleSpinBox):
    """It reads what any other field does, fractions included."""

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        fits = self.minimum() <= numbers.typed(text) <= self.maximum()
        state = QValidator.State.Acceptable if fits else QValidator.State.Intermediate
        return state, text, position

    def valueFromText(self, text: str) -> float:
        value = numbers.typed(text)
        return value if self.minimum() <= value <= self.maximum() else self.value()


class NumberField(Guarded, QLineEdit):
    accepted = Signal(float)
    finished = Signal(bool)  # by Enter with a good value (True), or by Esc (False)
    left = Signal()

    def __init__(
        self,
        parse: Callable[[str], float],
        name: str,
        characters: int = 6,
        commits_on_leaving: bool = True,
    ) -> None:
        """`parse` raises a ValueError whose text is for the user."""
        super().__init__()
        self._parse, self._shown, self._commits_on_leaving = parse, "", commits_on_leaving
        self._reason: QLabel | None = None
        self.setAccessibleName(name)
        self.setAlignment(RIGHT)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * characters) + 12)
        self.textEdited.connect(self._withdraw_refusal)

    @property
    def refusal(self) -> str:
        return self._reason.text() if self._reason else ""

    def set_value(self, value: float | str) -> None:
        text = value if isinstance(value, str) else numbers.exact(value)
        if text != self._shown or not self.hasFocus():
            self._shown = text
            self._revert()

    def _revert(self) -> None:
        if self.text() != self._shown:
            self.setText(self._shown)
            self.setCursorPosition(0)
        self._withdraw_refusal()

    def _withdraw_refusal(self) -> None:
        if self._reason:
            self._reason.hide()
            self._reason.deleteLater()
            self._reason = None
            self.setStyleSheet("")

    def checked_value(self) -> float | None:
        """The number typed, or None after showing why it will not do."""
        self._withdraw_refusal()
        try:
            return self._parse(self.text())
        except ValueError as error:
            self.setStyleSheet(theme.current().style(_REFUSED))
            self._reason = label(str(error))
            self._reason.setParent(self, Qt.WindowType.ToolTip)
            self._reason.setStyleSheet(theme.current().style(_REASON))
            self._reason.adjustSize()
            below, screen = self.mapToGlobal(self.rect().bottomLeft()), self.screen().geometry()
            self._reason.move(min(below.x(), screen.right() - self._reason.width()), below.y() + 4)
            self._reason.show()
            return None

    def commit(self) -> bool:
        if self.text() == self._shown:
            return True
        if (value := self.checked_value()) is None:
            return False
        self._shown = self.text()
        self.accepted.emit(value)
        return True

    def event(self, event: QEvent) -> bool:
        claims = event.type() == QEvent.Type.ShortcutOverride
        if claims and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._revert()
            self.finished.emit(False)
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.commit():
            self.finished.emit(True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() == Qt.FocusReason.PopupFocusReason:
            return
        if self._commits_on_leaving and not self.commit():
            self._revert()
        self.left.emit()
