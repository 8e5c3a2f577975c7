"""Carries the worker's results over to the GUI thread."""

from collections import deque
from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt, Signal

from svmdesk.document.scene import Scene
from svmdesk.workspace.results import Result
from svmdesk.workspace.worker import Worker
from svmdesk.workspace.workspace import Workspace


class Bridge(QObject):
    _arrived = Signal()

    def __init__(self, scenes: Sequence[Scene], parent: QObject) -> None:
        super().__init__(parent)
        # While the GUI thread is busy, results replace one another and do not pile up.
        self._newest: deque[Result] = deque(maxlen=1)
        self.worker = Worker(self._deliver)
        self.workspace = Workspace(self.worker.submit, scenes)
        self._arrived.connect(self._accept, Qt.ConnectionType.QueuedConnection)

    def _deliver(self, result: Result) -> None:
        self._newest.append(result)
        self._arrived.emit()

    def _accept(self) -> None:
        if self._newest:
            self.workspace.accept(self._newest.pop())

    def close(self) -> None:
        self.worker.close()
        self._newest.clear()
