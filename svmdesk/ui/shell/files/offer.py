"""A strip across the window that offers the work of a window that died."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from svmdesk.text import printable, tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import label
from svmdesk.ui.shell.files.recovery import Orphan, claim_orphan


class RecoveryOffer(QWidget):
    def __init__(self, restore: Callable[[Orphan], bool]) -> None:
        super().__init__()
        self._restore = restore
        self._orphan: Orphan | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.message = label()
        self.restore_button, self.discard_button, self._later = (QPushButton() for _ in range(3))
        self.restore_button.clicked.connect(self._accept)
        self.discard_button.clicked.connect(self._discard)
        self._later.clicked.connect(self.withdraw)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(10, 5, 10, 5)
        for widget in (self.message, self.restore_button, self.discard_button, self._later):
            layout.addWidget(widget)
        layout.addStretch()
        self._offer_next()

    def _offer_next(self) -> None:
        self._orphan = claim_orphan()
        self.dress()

    def dress(self) -> None:
        """Take on the present language and theme."""
        self.setStyleSheet(theme.current().style("RecoveryOffer [[ background: {selected} ]]"))
        self.restore_button.setText(tr("Restore"))
        self.discard_button.setText(tr("Discard"))
        self._later.setText(tr("Later"))
        if self._orphan:
            time = f"{self._orphan.time:%Y-%m-%d %H:%M}"
            text, document = (
                tr("svmdesk ended with unsaved work on {time}.", time=time),
                self._orphan.document,
            )
            self.message.setText(f"{printable(document.name)}: {text}" if document else text)
        else:
            self.hide()

    def _accept(self) -> None:
        if self._orphan and self._restore(self._orphan):
            self._offer_next()

    def _discard(self) -> None:
        if self._orphan:
            self._orphan.discard()
        self._offer_next()

    def withdraw(self) -> None:
        """Leave the work for another start."""
        if self._orphan:
            self._orphan.lock.unlock()
        self._orphan = None
        self.hide()
