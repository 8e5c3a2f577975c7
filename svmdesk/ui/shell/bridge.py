"""Carries jobs to the worker, and its results back to the GUI thread."""

from collections import deque
from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt, Signal

from svmdesk.document.scene import Scene
from svmdesk.workspace.results import Job, Result
from svmdesk.workspace.worker import Worker
from svmdesk.workspace.workspace import Workspace


class Bridge(QObject):
    _arrived = Signal()
    _asked = Signal()

    def __init__(self, scenes: Sequence[Scene], parent: QObject) -> None:
        super().__init__(parent)
        # While the GUI thread is busy, results replace one another and do not pile up.
        self._newest: deque[Result] = deque(maxlen=1)
        self._waiting: deque[Job] = deque(maxlen=1)
        self.worker = Worker(self._deliver)
        self.workspace = Workspace(self._submit, scenes)
        self._asked.connect(self._hand_over, Qt.ConnectionType.QueuedConnection)
        self._arrived.connect(self._accept, Qt.ConnectionType.QueuedConnection)

    def _submit(self, job: Job) -> None:
        """A drag's job waits for its event to end, or the threads would take turns in it."""
        self._waiting.append(job)
        if job.is_in_gesture:
            self._asked.emit()
        else:
            self._hand_over()

    def _hand_over(self) -> None:
        if self._waiting:
            self.worker.submit(self._waiting.pop())

    def _deliver(self, result: Result) -> None:
        self._newest.append(result)
        self._arrived.emit()

    def _accept(self) -> None:
        if self._newest:
            self.workspace.accept(self._newest.pop())

    def close(self) -> None:
        self.worker.close()
        self._newest.clear()
