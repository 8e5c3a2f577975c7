"""Telling views that something changed."""

import logging
from collections.abc import Callable

_log = logging.getLogger(__name__)


class Event:
    """One listener's failure does not keep the news from the others."""

    def __init__(self, on_failure: Callable[[Exception], None] | None = None) -> None:
        self._listeners: list[Callable[[], object]] = []
        self._on_failure = on_failure

    def connect(self, listener: Callable[[], object]) -> None:
        self._listeners.append(listener)

    def __len__(self) -> int:
        return len(self._listeners)

    def keep_first(self, count: int) -> None:
        del self._listeners[count:]

    def emit(self) -> None:
        for listener in self._listeners:
            try:
                listener()
            except Exception as error:
                _log.exception("A view failed")
                if self._on_failure:
                    self._on_failure(error)
