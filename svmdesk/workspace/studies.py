"""The second worker, for slow analyses, and when to run them. Dragging stays live meanwhile."""

import logging
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple

_log = logging.getLogger(__name__)

_EVERY = 0.05  # seconds between two pieces of news
_CALM = 0.12  # seconds after an edit before a study begins again

Work = Callable[[], Iterator[Any]]  # it yields its findings so far, or None just to allow a stop


@dataclass(eq=False)
class Study:
    """How far one view's analysis has come."""

    findings: Any = None
    key: Hashable = None  # what they depend on
    is_running: bool = False
    was_cut_short: bool = False


class _Run(NamedTuple):
    study: Study
    key: Hashable
    stopped: threading.Event


class News(NamedTuple):
    run: _Run
    findings: Any
    is_last: bool = False
    error: Exception | None = None


class Scheduler:
    """One study runs at a time. `deliver` is called on its thread, and all else on the GUI's."""

    def __init__(self, deliver: Callable[[News], None]) -> None:
        self._deliver = deliver
        self._pool = ThreadPoolExecutor(1, "svmdesk studies")
        self._run: _Run | None = None
        self._key: Hashable = None  # as `follow` last saw it

    def follow(self, study: Study, key: Hashable, work: Work, restarts: bool) -> None:
        """Keep up with a key, which is None while there is nothing to study.

        A study that does not restart by itself still runs the first time that it is followed.
        """
        if key != self._key:
            is_first, self._key = self._key is None, key
            self.stop()
            if (study.key != key or study.was_cut_short) and (restarts or is_first):
                self.run(study, key, work, 0 if is_first else _CALM)

    def start_over(self) -> None:
        self.stop()
        self._key = None

    def run(self, study: Study, key: Hashable, work: Work, delay: float = 0) -> None:
        self.stop()
        if key is not None:
            self._run, self._key, study.is_running = _Run(study, key, threading.Event()), key, True
            self._pool.submit(self._carry_out, self._run, work(), delay)

    def stop(self) -> None:
        if run := self._run:
            run.stopped.set()
            self._run, run.study.is_running, run.study.was_cut_short = None, False, True

    def accept(self, news: News) -> bool:
        """Return False if it is of a run that is no longer wanted."""
        if news.run is not self._run:
            return False
        study = news.run.study
        if news.findings is not None:
            study.findings, study.key = news.findings, news.run.key
        if news.is_last:
            self._run, study.is_running, study.was_cut_short = None, False, False
        return True

    def close(self) -> None:
        self.stop()
        self._pool.shutdown()

    def _carry_out(self, run: _Run, work: Iterator[Any], delay: float) -> None:
        fresh, due = None, 0.0
        try:
            for findings in () if run.stopped.wait(delay) else work:
                if run.stopped.is_set():
                    return
                fresh = fresh if findings is None else findings
                if fresh is not None and time.perf_counter() > due:
                    self._deliver(News(run, fresh))
                    fresh, due = None, time.perf_counter() + _EVERY
        except Exception as error:
            _log.exception("A study failed")
            self._deliver(News(run, fresh, True, error))
        else:
            if not run.stopped.is_set():
                self._deliver(News(run, fresh, True))
