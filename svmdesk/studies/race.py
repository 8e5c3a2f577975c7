"""The race: each method's distance from the optimal objective, as its run goes on."""

import sys
import time
from collections.abc import Generator, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svmdesk.base.slices import quietly
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Surface
from svmdesk.readout.measures import hinge
from svmdesk.solver.lowlevel import jit
from svmdesk.studies.methods import METHODS, Attempt, Method, Reached
from svmdesk.studies.trace import stepper_for
from svmdesk.svm.decision import Decision
from svmdesk.svm.stepping import Stepper
from svmdesk.tasks.classification.two_classes import training

CONVERGED, FLOOR = 1e-6, 1e-12  # relative distances: near enough, and mere rounding
BUDGET = 0.6  # seconds for each method, or thrice our own solver's time if that is more
# The thread's own time leaves out waits for the window. Windows counts it too coarsely.
_clock = time.perf_counter if sys.platform == "win32" else time.thread_time


class Mark(NamedTuple):
    iterations: int
    seconds: float
    distance: float  # |objective − optimum| / optimum
    surface: Surface


class Run(NamedTuple):
    marks: tuple[Mark, ...] = ()
    is_over: bool = False

    @property
    def has_converged(self) -> bool:
        return bool(self.marks) and self.marks[-1].distance <= CONVERGED

    @property
    def arrival(self) -> Mark:
        """The first mark from which it stays converged, or else the last."""
        far = [k for k, mark in enumerate(self.marks) if mark.distance > CONVERGED]
        return self.marks[min(max(far, default=-1) + 1, len(self.marks) - 1)]


def _judged(
    scene: Scene, stepper: Stepper, reached: Reached
) -> Generator[None, None, tuple[float, Surface]]:
    """The objective of the problem that the method works on, and its f."""
    if reached.beta is None:
        assert reached.w is not None and reached.b is not None
        slack = hinge(scene.points.t * (scene.training_points @ reached.w + reached.b))
        primal = float(
            reached.w @ reached.w / 2
            + scene.model.C * (slack if scene.weights is None else scene.weights * slack).sum()
        )
        return primal, Surface(Decision.plane(reached.w, reached.b), scene.embedding)
    fit = yield from stepper.fit_at(reached.beta)
    function = fit.function
    assert function and fit.b is not None
    if reached.b is not None:
        function = replace(function, offset=function.offset - fit.b + reached.b)
    dual = float(reached.beta @ scene.points.t) - fit.norm_squared / 2
    return dual, Surface(function, scene.embedding)


def _timed(attempt: Attempt) -> tuple[float, Reached | None]:
    """The best of three, where an attempt is short and can be repeated."""
    times: list[float] = []
    while not times or (len(times) < 3 and times[0] < 2e-3 and not attempt.resumes):
        began, reached = _clock(), attempt.run()
        times.append(_clock() - began)
    return min(times), reached


def _running(
    scene: Scene, stepper: Stepper, method: Method, optimum: float, budget: float
) -> Iterator[Run | None]:
    marks: list[Mark] = []
    spent = resumed = 0.0
    for attempt in method.attempts(scene, stepper):
        try:
            seconds, reached = _timed(attempt)
        except ValueError:  # scikit-learn's way of saying that the method has diverged
            break
        spent, resumed = spent + seconds, resumed + seconds * attempt.resumes
        yield None
        is_last = bool(reached and reached.is_last)
        # Marks are spread along a logarithmic axis, which also bounds their number.
        is_due = reached and reached.iterations > 1.12 * (marks[-1].iterations if marks else 0)
        if reached and (is_due or is_last or spent > budget):
            objective, surface = yield from _judged(scene, stepper, reached)
            distance = max(abs(objective - optimum) / optimum, FLOOR)
            marks = [mark for mark in marks if mark.iterations < reached.iterations]
            if np.isfinite(distance):
                marks.append(
                    Mark(
                        max(reached.iterations, 1),
                        resumed if attempt.resumes else seconds,
                        distance,
                        surface,
                    )
                )
            is_last |= distance == FLOOR
            yield Run(tuple(marks))
        if is_last or spent > budget:
            break
    yield Run(tuple(marks), True)


def race(scene: Scene) -> Iterator[dict[str, Run] | None]:
    yield from jit.waiting()  # uncompiled, our times would mislead
    began = time.perf_counter()
    fit = yield from quietly(training(scene))
    if fit.status != "optimal" or not fit.dual:
        return
    stepper, budget = stepper_for(scene), max(BUDGET, 3 * (time.perf_counter() - began))
    runs: dict[str, Run] = {}
    for name, method in METHODS.items():
        if not method.obstacle(scene):
            for run in _running(scene, stepper, method, fit.dual, budget):
                yield None if run is None else (runs := runs | {name: run})
