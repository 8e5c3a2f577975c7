"""The background thread that solves and prepares everything there is to draw.

It has one running job and one pending slot, which newer jobs overwrite.
"""

import logging
import threading
import time
from collections.abc import Callable, Generator
from dataclasses import replace
from typing import TYPE_CHECKING

from svmdesk.analysis.field import Field, Surface, draft_step, field
from svmdesk.analysis.report import Report
from svmdesk.solver.slices import finish
from svmdesk.workspace.results import Job, Result, Stage

if TYPE_CHECKING:
    from svmdesk.svm.fit import Checkpoint, Fit
    from svmdesk.svm.training import Progress

_log = logging.getLogger(__name__)

_GRACE = 0.025  # seconds that a solve may run although a newer edit waits
_PROGRESS_EVERY = 0.2
_PAINTING = 0.014  # left to the GUI thread for painting a large scene
_REST = 0.08  # without a job for this long, the hand has stopped


def _draft(surface: Surface | None, job: Job) -> Field | None:
    if not (surface and job.viewport):
        return None
    return finish(field(surface, job.viewport, draft_step(surface, job.viewport)))


class Worker:
    """`submit`, `cancel` and `close` are for the GUI thread. `deliver` runs on the worker's."""

    def __init__(self, deliver: Callable[[Result], None]) -> None:
        self._deliver = deliver
        self._wake = threading.Condition()
        self._pending: Job | None = None
        self._cancelled = self._closing = False
        self._start: Fit | Checkpoint | None = None
        self._solved: Result | None = None
        self.is_ready = threading.Event()  # the solver has been compiled or loaded
        # A daemon, because the compiler cannot be interrupted.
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
        if self.is_ready.is_set():
            self._thread.join()

    def _interrupted(self) -> bool:
        return self._closing or self._pending is not None

    def _take(self) -> Job | None:
        with self._wake:
            self._wake.wait_for(self._interrupted)
            job, self._pending = self._pending, None
        return None if self._closing else job

    def _serve(self) -> None:
        try:
            import svmdesk.svm.training  # noqa: F401
        except Exception:
            _log.exception("The solver did not load")  # each job will report it
        self.is_ready.set()
        while job := self._take():
            try:
                self._run(job)
            except Exception as error:
                _log.exception("The solver failed")
                self._start = self._solved = None
                self._deliver(Result(job, Stage.FAILED, error=f"{type(error).__name__}: {error}"))

    def _run(self, job: Job) -> None:
        solved = self._solved
        if solved and solved.job.document != job.document:
            self._start = solved = None
        if solved and solved.job.scene.poses_same_problem(job.scene):
            solved = replace(solved, job=job)
        elif not (solved := self._solve(job)):
            return
        assert solved.report
        self._solved, job, surface = solved, solved.job, solved.report.surface
        draft = _draft(surface, job)
        exact = draft is None or draft.is_exact
        self._deliver(replace(solved, field=draft, stage=Stage.EXACT if exact else Stage.DRAFT))
        if job.is_large:
            # Both threads slow down when they share the interpreter, and the hand comes first.
            time.sleep(_PAINTING)
        if exact:
            return
        with self._wake:
            if self._wake.wait_for(self._interrupted, _REST):
                return
        assert surface
        assert job.viewport
        if fine := self._unless_interrupted(field(surface, job.viewport, 1)):
            self._deliver(replace(solved, field=fine, stage=Stage.EXACT))

    def _unless_interrupted(self, slices: Generator[None, None, Field]) -> Field | None:
        try:
            while not self._interrupted():
                next(slices)
        except StopIteration as end:
            result: Field = end.value
            return result
        return None

    def _solve(self, job: Job) -> Result | None:
        """Solve the job's scene, or give way to a newer one. A new viewport is just adopted."""
        from svmdesk.svm.training import train

        scene, began, warm = job.scene, time.perf_counter(), self._start
        model, points = scene.model, scene.points
        slices = train(
            scene.training_points, points.t, model.kernel, model.penalty, warm, points.ids
        )
        next_report, progress = _PROGRESS_EVERY, None
        while not self._closing:
            try:
                progress = next(slices) or progress
            except StopIteration as end:
                seconds, fit = time.perf_counter() - began, end.value
                self._start = fit
                report = Report.of(scene, fit)
                return Result(job, Stage.DRAFT, report, seconds=seconds)
            seconds = time.perf_counter() - began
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
                stage = Stage.STOPPED if self._cancelled else Stage.SOLVING
                self._deliver(self._provisional(job, stage, progress, seconds))
                next_report = time.perf_counter() - began + _PROGRESS_EVERY
            if leaving:
                self._start = (progress and progress.as_start()) or self._start
                break
        return None

    @staticmethod
    def _provisional(job: Job, stage: Stage, progress: "Progress | None", seconds: float) -> Result:
        if not progress:
            return Result(job, stage, seconds=seconds)
        surface = Surface(progress.function(), job.scene.model.space)
        return Result(job, stage, field=_draft(surface, job), seconds=seconds, gap=progress.gap)
