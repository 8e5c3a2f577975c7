"""A record of the solver's pair steps, from which any moment can be shown again."""

from collections.abc import Generator, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmdesk.base.arrays import Vector
from svmdesk.base.slices import quietly
from svmdesk.document.scene import Scene
from svmdesk.solver.driver import pair_step
from svmdesk.solver.gram import kernel_matrix
from svmdesk.svm.fit import Fit
from svmdesk.svm.stepping import Stepper
from svmdesk.tasks.classification.two_classes import training
from svmdesk.tasks.task import posed_of

MOST_STEPS = 20_000
_ENTRY = np.dtype(
    [
        ("pair", np.int64, 2),  # β of the first rose, and β of the second fell
        ("before", float, 2),
        ("after", float, 2),
        ("slope", float),  # g_i − g_j after the step: zero unless it was clipped
        ("dual", float),
        ("primal", float),
    ]
)


class PairStep(NamedTuple):
    """One step in the plane of (α_i, α_j)."""

    rows: tuple[int, int]
    start: Vector
    end: Vector
    direction: Vector  # along the constraint Σαt = 0
    room: tuple[float, float]  # how far back and forth along it the box reaches
    best: float  # how far the unclipped optimum is; infinite without curvature
    violation: float
    gain: float
    bounds: Vector  # of the two α

    @property
    def is_clipped(self) -> bool:
        return self.best > self.room[1] * (1 + 1e-9)


class Trace(NamedTuple):
    scene: Scene
    stepper: Stepper
    entries: NDArray[Any]  # entry 0 is the start, and entry k the state after k steps
    is_complete: bool = False  # the last entry is the optimum

    @property
    def steps(self) -> int:
        return len(self.entries) - 1

    def beta_after(self, steps: int) -> Vector:
        beta, taken = self.stepper.first_beta.copy(), self.entries[steps:0:-1]
        rows, latest = np.unique(taken["pair"], return_index=True)
        beta[rows] = taken["after"].ravel()[latest]
        return beta

    def move(self, step: int) -> PairStep:
        entry, problem = self.entries[step], self.stepper.problem
        (i, j), (was_i, was_j) = entry["pair"].tolist(), entry["before"]
        columns = problem.points.take([i, j], axis=1)
        K = kernel_matrix(problem.form, columns, columns)
        curvature, t = float(K[0, 0] + K[1, 1] - 2 * K[0, 1]), self.scene.points.t[[i, j]]
        violation = float(entry["slope"] + curvature * (entry["after"][0] - was_i))
        weights = self.scene.weights
        C = self.scene.model.penalty * (np.ones(2) if weights is None else weights[[i, j]])
        (hi_i, hi_j), (lo_i, lo_j) = np.where(t > 0, C, 0), np.where(t > 0, 0, -C)
        return PairStep(
            (i, j),
            np.abs(entry["before"]),
            np.abs(entry["after"]),
            t * [1, -1],
            (max(lo_i - was_i, was_j - hi_j), min(hi_i - was_i, was_j - lo_j)),
            violation / curvature if curvature > 0 else np.inf,
            violation,
            float(entry["dual"] - self.entries["dual"][step - 1]),
            C,
        )


def stepper_for(scene: Scene, start: Fit | None = None) -> Stepper:
    return Stepper(posed_of(scene), start)


def _objectives(scene: Scene, beta: Vector, g: Vector, b: float) -> tuple[float, float]:
    """The dual, and the primal. Under a hard margin that is of w and b scaled up to be feasible."""
    t, model = scene.points.t, scene.model
    half, shortfall = float(beta @ (t - g)) / 2, t * (g - b)
    if not model.kernel.is_mercer:
        primal = np.nan
    elif model.hard:
        primal = half / least**2 if (least := 1 - shortfall.max()) > 1e-9 else np.nan
    else:
        primal = (
            half
            + model.C
            * (np.maximum(shortfall, 0) * (1 if scene.weights is None else scene.weights)).sum()
        )
    return float(beta @ t) - half, primal


def tracing(scene: Scene, start: Fit | None = None) -> Generator[Trace | None, None, Trace]:
    """Plain SMO on a scene that has a solution, for at most MOST_STEPS steps."""
    stepper, entries = stepper_for(scene, start), np.zeros(MOST_STEPS + 1, _ENTRY)
    state = yield from stepper.state_at(stepper.first_beta)
    beta, g, before = state.beta, state.g, stepper.first_beta.copy()
    b = (yield from stepper.fit_at(beta)).offset
    entries[0] = 0, 0, 0, 0, *_objectives(scene, beta, g, b)
    for k in range(1, MOST_STEPS + 1):
        if not (pair := pair_step(state)):
            return Trace(scene, stepper, entries[:k], True)
        (i, j), b = pair, state.tally[0]["b"]
        values = _objectives(scene, beta, g, b)
        entries[k] = pair, (before[i], before[j]), (beta[i], beta[j]), g[i] - g[j], *values
        before[i], before[j] = beta[i], beta[j]
        yield None if k % 64 else Trace(scene, stepper, entries[: k + 1])
    return Trace(scene, stepper, entries, pair_step(state) is None)


class Walk(NamedTuple):
    """What the step-through shows."""

    trace: Trace
    cold_steps: int  # of the whole solver
    warm_steps: int | None  # None if there was no edit, or none that a warm start helps with


def stepping_through(scene: Scene, before: Scene | None, warm: bool) -> Iterator[Walk | None]:
    """`before` is the scene before the last edit."""
    cold = yield from quietly(training(scene))
    if cold.f is None:
        return
    start = (yield from quietly(training(before))) if before else None
    again = (yield from quietly(training(scene, start))) if start else cold
    counts, slices = (
        (cold.steps, again.steps if again.was_warm else None),
        tracing(scene, start if warm else None),
    )
    try:
        while True:
            trace = next(slices)
            yield trace and Walk(trace, *counts)
    except StopIteration as end:
        yield Walk(end.value, *counts)
