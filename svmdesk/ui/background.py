"""Slow work that is not solving, such as reading a file, kept off the GUI thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

Value = TypeVar("Value")


class Background(QObject):
    """Tasks run one at a time, in order."""

    _finished = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(1, "svmdesk files")
        self.waiting, self._is_closed = 0, False
        self._finished.connect(self._hand_over, Qt.ConnectionType.QueuedConnection)

    def run(self, task: Callable[[], Value], then: Callable[[Future[Value]], object]) -> None:
        """Call `then` on the GUI thread. The future's `result()` raises what the task raised."""
        self.waiting += 1
        self._pool.submit(task).add_done_callback(lambda future: self._finished.emit(then, future))

    def _hand_over(self, then: Callable[[Future[Any]], object], future: Future[Any]) -> None:
        self.waiting -= 1
        if not self._is_closed:
            then(future)

    def close(self) -> None:
        self._is_closed = True
        self._pool.shutdown()
