"""The second worker, for slow analyses. Dragging stays live while one runs."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

_log = logging.getLogger(__name__)
_EVERY = 0.05  # seconds between two pieces of news


class News(NamedTuple):
    ticket: object
    value: Any
    is_last: bool = False
    error: Exception | None = None


class Studies:
    """A study is an iterator. It yields its results so far, or None just to allow a stop."""

    def __init__(self, deliver: Callable[[News], None]) -> None:
        self._deliver = deliver
        self._pool = ThreadPoolExecutor(1, "svmdesk studies")
        self._wanted: object = None

    def start(self, study: Iterator[Any]) -> object:
        """Replace the running study. Return the ticket that its news will carry."""
        self._wanted = ticket = object()
        self._pool.submit(self._follow, study, ticket)
        return ticket

    def stop(self) -> None:
        self._wanted = None

    def close(self) -> None:
        self.stop()
        self._pool.shutdown()

    def _follow(self, study: Iterator[Any], ticket: object) -> None:
        fresh, due = None, 0.0
        try:
            for value in study if self._wanted is ticket else ():
                if self._wanted is not ticket:
                    return
                fresh = fresh if value is None else value
                if fresh is not None and time.perf_counter() > due:
                    self._deliver(News(ticket, fresh))
                    fresh, due = None, time.perf_counter() + _EVERY
        except Exception as error:
            _log.exception("A study failed")
            self._deliver(News(ticket, fresh, True, error))
        else:
            self._deliver(News(ticket, fresh, True))
