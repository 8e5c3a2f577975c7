"""Telling views that something changed."""

import logging
from collections.abc import Callable
from typing import NamedTuple

_log = logging.getLogger(__name__)


class Subscription(NamedTuple):
    cancel: Callable[[], object]


class Event:
    """One listener's failure does not keep the news from the others."""

    def __init__(self, on_failure: Callable[[Exception], None] | None = None) -> None:
        self._listeners: dict[object, Callable[[], object]] = {}
        self._on_failure = on_failure

    def connect(self, listener: Callable[[], object]) -> Subscription:
        self._listeners[key := object()] = listener
        return Subscription(lambda: self._listeners.pop(key, None))

    def emit(self) -> None:
        for listener in list(self._listeners.values()):
            try:
                listener()
            except Exception as error:
                _log.exception("A view failed")
                if self._on_failure:
                    self._on_failure(error)
