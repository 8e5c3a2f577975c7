"""The background thread that solves and prepares everything there is to draw.

It has one running job and one pending slot, which newer jobs overwrite.
"""

import logging
import threading
import time
from collections.abc import Callable, Generator
from dataclasses import replace
from typing import Any, TypeVar

from svmdesk.base.slices import finish
from svmdesk.field.grids import field_of
from svmdesk.solver.lowlevel import jit
from svmdesk.svm.fit import Checkpoint
from svmdesk.svm.training import Progress
from svmdesk.tasks.catalogue import solving, task_of
from svmdesk.tasks.task import Outcome
from svmdesk.teaching.catalogue import VIEWS, Request
from svmdesk.teaching.extras import extras_for
from svmdesk.workspace.results import Job, Phase, Result

_log = logging.getLogger(__name__)

_GRACE = 0.025  # seconds that a solve may run although a newer edit waits
_PROGRESS_EVERY = 0.2
_PAINTING = 0.014  # left to the GUI thread for painting a large scene
_REST = 0.08  # without a job for this long, the hand has stopped


Value = TypeVar("Value")


def pictured(solved: Result, exact: bool) -> Generator[object, None, Result]:
    """Add the field, and what the open views and overlays need."""
    job, outcome = solved.job, solved.outcome
    assert outcome
    request = Request(outcome.seen_as(job.scene), job.viewport, exact, job.focus, job.rival)
    view = VIEWS.get(job.scene.outlook.view)
    is_unseen = view and view.replaces_canvas and not exact  # a figure of the canvas is exact
    picture = yield from outcome.field(None if is_unseen else job.viewport, exact)
    extras = yield from extras_for(request)
    is_final = exact or (not extras and (picture is None or picture.is_exact))
    phase = Phase.EXACT if is_final else Phase.DRAFT
    return replace(solved, phase=phase, field=picture, extras=extras)


class Worker:
    """`submit`, `cancel` and `close` are for the GUI thread. `deliver` runs on the worker's."""

    def __init__(self, deliver: Callable[[Result], None]) -> None:
        self._deliver = deliver
        self._wake = threading.Condition()
        self._pending: Job | None = None
        self._cancelled = self._closing = False
        self._start: Outcome | Checkpoint | None = None
        self._solved: Result | None = None
        self._thread = threading.Thread(target=self._serve, name="svmdesk solver", daemon=True)

    def start(self) -> None:
        if not self._closing:
            self._thread.start()

    def submit(self, job: Job) -> None:
        with self._wake:
            self._pending, self._cancelled = job, False
            self._wake.notify()

    def cancel(self) -> None:
        self._cancelled = True

    def close(self) -> None:
        with self._wake:
            self._closing = True
            self._wake.notify()
        if self._thread.is_alive():
            self._thread.join()

    def _interrupted(self) -> bool:
        return self._closing or self._pending is not None

    def _take(self) -> Job | None:
        with self._wake:
            self._wake.wait_for(self._interrupted)
            job, self._pending = self._pending, None
        return None if self._closing else job

    def _serve(self) -> None:
        while job := self._take():
            try:
                self._run(job)
            except Exception as error:
                _log.exception("The solver failed")
                self._start = self._solved = None
                self._deliver(Result(job, Phase.FAILED, error=f"{type(error).__name__}: {error}"))
            jit.start()  # only now, so that the first solution has the interpreter to itself

    def _run(self, job: Job) -> None:
        solved = self._solved
        if solved and solved.job.document != job.document:
            self._start = solved = None
        if solved and solved.outcome and solved.job.scene.poses_same_problem(job.scene):
            solved = replace(solved, job=job, outcome=solved.outcome.seen_as(job.scene).read_out())
        elif not (solved := self._solve(job)):
            return
        self._solved = solved
        if solved.job.step and solved.outcome:
            if not (fit := self._unless_interrupted(solved.job.step(), _GRACE)):
                return
            solved = replace(solved, outcome=solved.outcome.showing(fit).read_out())
        draft = finish(pictured(solved, exact=False))
        self._deliver(draft)
        if job.is_large:
            # Both threads slow down when they share the interpreter, and the hand comes first.
            time.sleep(_PAINTING)
        if draft.phase is Phase.EXACT:
            return
        with self._wake:
            if self._wake.wait_for(self._interrupted, _REST):
                return
        if exact := self._unless_interrupted(pictured(solved, exact=True)):
            self._deliver(exact)

    def _unless_interrupted(
        self, slices: Generator[Any, None, Value], grace: float = 0
    ) -> Value | None:
        patient_until = time.perf_counter() + grace
        try:
            while not self._interrupted() or time.perf_counter() < patient_until:
                next(slices)
        except StopIteration as end:
            result: Value = end.value
            return result
        return None

    def _solve(self, job: Job) -> Result | None:
        """Solve the job's scene, or give way to a newer one. A new viewport is just adopted."""
        if job.scene.map_fault:
            self._deliver(Result(job, Phase.UNDEFINED))
            return None
        scene, began, slices = job.scene, time.perf_counter(), solving(job.scene, self._start)
        next_report, progress, waited, seconds = _PROGRESS_EVERY, None, 0.0, 0.0
        while not self._closing:
            try:
                progress = next(slices) or progress
            except StopIteration as end:
                seconds, self._start = time.perf_counter() - began - waited, end.value
                return Result(
                    job, Phase.DRAFT, end.value.seen_as(job.scene).read_out(), seconds=seconds
                )
            before, seconds = seconds, time.perf_counter() - began
            waited += (seconds - before) * jit.is_waiting()
            with self._wake:
                newer = self._pending
                if (
                    newer
                    and newer.document == job.document
                    and newer.scene.poses_same_problem(scene)
                ):
                    job, self._pending, newer, next_report = newer, None, None, 0.0
            leaving = self._cancelled or (newer is not None and seconds > _GRACE)
            if leaving or seconds > next_report:
                phase = Phase.STOPPED if self._cancelled else Phase.SOLVING
                self._deliver(self._provisional(job, phase, progress, seconds - waited))
                next_report = time.perf_counter() - began + _PROGRESS_EVERY
            if leaving:
                self._start = (progress and progress.as_start()) or self._start
                break
        return None

    @staticmethod
    def _provisional(job: Job, phase: Phase, progress: Progress | None, seconds: float) -> Result:
        if not progress or jit.is_waiting():
            return Result(job, phase, seconds=seconds, is_waiting=jit.is_waiting())
        surface = task_of(job.scene).surface(job.scene, progress.function())
        return Result(
            job,
            phase,
            field=finish(field_of(surface, job.viewport, exact=False)),
            seconds=seconds,
            gap=progress.gap,
        )
