"""Slow work that is not solving, such as reading a file, kept off the GUI thread."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

Value = TypeVar("Value")


class _Task(NamedTuple):
    future: Future[Any]
    then: Callable[[Future[Any]], object]
    is_export: bool


class Background(QObject):
    """Tasks run one at a time, in order."""

    _finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(1, "svmdesk files")
        self._pending: deque[_Task] = deque()
        self._finished.connect(self._hand_over, Qt.ConnectionType.QueuedConnection)

    @property
    def waiting(self) -> int:
        return len(self._pending)

    def run(
        self,
        task: Callable[[], Value],
        then: Callable[[Future[Value]], object],
        is_export: bool = False,
    ) -> None:
        """Call `then` on the GUI thread. The future's `result()` raises what the task raised."""
        self._pending.append(_Task(future := self._pool.submit(task), then, is_export))
        future.add_done_callback(lambda _: self._finished.emit())

    def export(self, task: Callable[[], Value], then: Callable[[Future[Value]], object]) -> None:
        """Like `run`, for work that quitting waits for."""
        self.run(task, then, is_export=True)

    def _hand_over(self) -> None:
        while self._pending and self._pending[0].future.done():
            task = self._pending.popleft()
            task.then(task.future)

    def finish_exports(self) -> None:
        """Wait for them, and for whatever they start in turn."""
        while task := next((each for each in self._pending if each.is_export), None):
            self._pending.remove(task)
            wait([task.future])
            task.then(task.future)

    def close(self) -> None:
        self._pending.clear()
        self._pool.shutdown()
