"""Running an export beside the window, with its progress and a way to cancel it."""

from concurrent.futures import Future
from contextvars import Context
from threading import Event
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

from svmdesk.text import printable, tr
from svmdesk.ui.export.running import Export, Slices
from svmdesk.ui.look.widgets import label
from svmdesk.ui.shell.files.documents import Documents

_PATIENCE = 400  # milliseconds before the progress shows


def _unless_cancelled(slices: Slices[Any], cancelled: Event) -> Any:
    try:
        while not cancelled.is_set():
            next(slices)
    except StopIteration as end:
        return end.value
    return None


class ExportProgress(QProgressDialog):
    """It is not modal: the export has its own copies of the scenes, so work may go on."""

    def __init__(
        self, name: str, export: Export[None], documents: Documents, parent: QWidget
    ) -> None:
        super().__init__("", tr("Cancel"), 0, 0, parent)
        self._name, self._export, self._documents = name, export, documents
        self._context, self.cancelled = Context(), Event()
        self.setWindowTitle("svmdesk")
        self.setLabel(label(tr("Exporting {name}…", name=printable(name))))
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAutoReset(False)
        self.reset()  # or Qt would show it by a timer of its own
        self.setMinimumDuration(2**30)
        self.canceled.connect(self.cancelled.set)
        self.rejected.connect(self.cancelled.set)
        self.delay = QTimer(self, singleShot=True)
        self.delay.timeout.connect(self.show)
        self.delay.start(_PATIENCE)
        self._go_on(None)

    def _go_on(self, done: Future[Any] | None) -> None:
        slices = None
        try:
            with self._documents.reporting(self._name):
                answer = done.result() if done else None
                slices = None if self.cancelled.is_set() else self._next_slices(answer)
        finally:
            if slices is None:
                self._context.run(self._export.close)
                self.delay.stop()
                self.hide()
                self.deleteLater()
        if slices:
            context, cancelled = self._context.copy(), self.cancelled
            self._documents.background.export(
                lambda: context.run(_unless_cancelled, slices, cancelled), self._go_on
            )

    def _next_slices(self, answer: object) -> Slices[Any] | None:
        try:
            while isinstance(wanted := self._context.run(self._export.send, answer), float):
                answer = None
                if wanted < 1:  # one that reports nothing sooner keeps a busy bar
                    self.setMaximum(100)
                    self.setValue(int(100 * wanted))
        except StopIteration:
            return None
        return wanted
