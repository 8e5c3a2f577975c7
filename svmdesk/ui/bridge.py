"""Carries the worker's results over to the GUI thread."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt, Signal

from svmdesk.document.scene import Scene
from svmdesk.workspace.results import Result
from svmdesk.workspace.worker import Worker
from svmdesk.workspace.workspace import Workspace


class Bridge(QObject):
    _arrived = Signal(object)

    def __init__(self, scenes: Sequence[Scene], parent: QObject) -> None:
        super().__init__(parent)
        self.worker = Worker(self._arrived.emit)
        self.workspace = Workspace(self.worker.submit, scenes)
        self._arrived.connect(self._accept, Qt.ConnectionType.QueuedConnection)

    def _accept(self, result: Result) -> None:
        self.workspace.accept(result)

    def close(self) -> None:
        self.worker.close()
        self.workspace.close()
