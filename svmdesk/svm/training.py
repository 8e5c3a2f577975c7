"""Two classes as a quadratic program: y = t, and β = tα between 0 and tC."""

import math
from collections.abc import Generator
from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from svmdesk.solver import driver
from svmdesk.solver.driver import Solution
from svmdesk.solver.gram import fill_sizes
from svmdesk.solver.slices import finish
from svmdesk.solver.types import GAUSSIAN, Form, Indices, Matrix, Problem, Vector
from svmdesk.svm.decision import Decision
from svmdesk.svm.fit import Checkpoint, Fit, Posed, as_columns
from svmdesk.svm.kernels import NO_HARD_MARGIN, Kernel, Linear
from svmdesk.svm.limits import check_count
from svmdesk.svm.separability import shared_point
from svmdesk.svm.space import choose_space
from svmdesk.svm.status import Status
from svmdesk.text import tr

_LINEAR = Linear()
_USABLE = 1e11  # of α·K: beyond it rounding swamps f, so a larger box would gain nothing
_OVERFLOW = 1e150  # of K, whose square must be finite


class Progress(NamedTuple):
    """A solve between two slices. It is valid until the solve goes on."""

    checkpoint: Checkpoint

    @property
    def gap(self) -> float:
        """How far the KKT conditions are from holding, in units of t·f."""
        return float(self.checkpoint.state.iterate.tally["gap"][0])

    def function(self) -> Decision:
        """f as far as it has come."""
        _, space, _, state = self.checkpoint
        return Decision.of(space, state, float(state.iterate.tally["b"][0]))

    def as_start(self) -> Checkpoint | None:
        """A start for the next solve if this one is abandoned, unless it is still on a sample."""
        posed, _, _, state = self.checkpoint
        return self.checkpoint if len(state.problem.y) == len(posed.t) else None


def _labels(t: ArrayLike, n: int) -> Vector:
    given = np.asarray(t)
    if given.shape != (n,):
        raise ValueError(f"t must have shape ({n},), one label per row of X, not {given.shape}")
    if given.dtype.kind not in "fiuO" or np.count_nonzero(np.abs(given) == 1) != n:
        wrong = next(label for label in given.tolist() if label not in (1, -1) or label is True)
        raise ValueError(f"labels must be +1 or -1, not {wrong!r}")
    return given.astype(float)


def _identities(ids: ArrayLike, n: int) -> Indices:
    given = np.asarray(ids)
    if given.shape != (n,) or (n and given.dtype.kind not in "iu"):
        raise ValueError(f"ids must be {n} integers, one per row of X")
    if np.count_nonzero(given[1:] <= given[:-1]) and not np.diff(np.sort(given)).all():
        raise ValueError("ids must be distinct")
    return given.astype(np.int64)


def _order(kernel: Kernel, form: Form, points: Matrix, t: Vector) -> Indices | None:
    if not kernel.is_mercer:
        # Which stationary point is reached depends on the order, so fix one.
        return np.lexsort((t, *points))
    n = len(t)
    if form.kind == GAUSSIAN and n > 1000:
        with np.errstate(over="ignore"):
            narrow = form.gamma * np.ptp(points[0]) ** 2 > 1000
        if narrow:
            # Neighbours side by side, strip by strip, let kernel sums skip what is far away.
            strip = np.empty(n, np.int16)
            strip[np.argsort(points[0])] = np.arange(n) // (256 * round(math.sqrt(n / 256)))
            upwards = np.argsort(points[-1])
            return upwards[np.argsort(strip[upwards], kind="stable")]
    return None


def _pose(X: ArrayLike, t: ArrayLike, kernel: Kernel, C: float, ids: ArrayLike | None) -> Posed:
    if not isinstance(kernel, Kernel):
        raise ValueError(f"kernel must be Linear(), Polynomial(), RBF() or Sigmoid(): {kernel!r}")
    if not (isinstance(C, float | Real) and C > 0):
        raise ValueError(f"C must be above 0, or math.inf for a hard margin, not {C!r}")
    if math.isinf(C) and not kernel.is_mercer:
        raise ValueError(tr(NO_HARD_MARGIN))
    points = as_columns(X)
    n = points.shape[1]
    check_count(n)
    labels, names = _labels(t, n), None if ids is None else _identities(ids, n)
    order = _order(kernel, kernel.form, points, labels)
    if order is not None:
        points, labels = points.take(order, axis=1), labels[order]
        names = order if names is None else names[order]
    return Posed(kernel, float(C), points, labels, names, order)


def _sources(old: Posed, new: Posed) -> Indices:
    """For each new variable, the old one with the same id, or −1."""
    n, was = len(new.t), len(old.t)
    if n == was and new.ids is old.ids:
        return np.arange(n)
    old_ids = np.arange(was) if old.ids is None else old.ids
    new_ids = np.arange(n) if new.ids is None else new.ids
    if n == was and not np.count_nonzero(old_ids != new_ids):
        return np.arange(n)
    rising = old_ids.argsort(kind="stable")
    found = rising.take(old_ids[rising].searchsorted(new_ids), mode="clip")
    return np.where(old_ids[found] == new_ids, found, -1)


def _box(C: float, size: Vector, largest: float) -> float:
    if C * largest <= _USABLE:
        return C
    typical = max(float(np.median(size)), largest * 1e-12, 1 / _OVERFLOW)
    # A power of two stays the same from one edit to the next.
    return min(C, 2.0 ** math.ceil(math.log2(_USABLE / typical)))


def _judged(checkpoint: Checkpoint, solution: Solution) -> Fit:
    posed, iterate = checkpoint.posed, solution.iterate
    if checkpoint.box < posed.C:
        # A multiplier that stopped at the stand-in for C has not earned its slack.
        slack = posed.t * (iterate.g - solution.b)
        worst = max(solution.worst_violation, float(slack.max()))
        solution = solution._replace(worst_violation=worst)
    if not solution.worst_violation <= driver.TOLERANCE:
        status = Status.PRECISION_LIMIT
    else:
        status = Status.OPTIMAL if posed.kernel.is_mercer else Status.STATIONARY
    return Fit(status, posed, checkpoint, solution)


def _optimize(posed: Posed, start: Checkpoint | None) -> Generator[Progress, None, Fit]:
    space, features = choose_space(posed.kernel.form, posed.points)
    size = np.empty(len(posed.t))
    largest = fill_sizes(space.form, features, size)
    if not largest < _OVERFLOW:
        return Fit(Status.PRECISION_LIMIT, posed)
    box = _box(posed.C, size, largest)
    hi = np.maximum(posed.t * box, 0.0)
    problem = Problem(space.form, features, posed.t, hi - box, hi, size)
    iterate = None
    if start and posed.kernel.is_mercer:
        sources = _sources(start.posed, posed)
        iterate = driver.warm_start(start.state, problem, sources, box / start.box)
    slices = driver.solve(problem, iterate, space.centre)
    while True:
        try:
            state = next(slices)
        except StopIteration as end:
            state, solution = end.value
            return _judged(Checkpoint(posed, space, box, state), solution)
        yield Progress(Checkpoint(posed, space, box, state))


def _hard_margin(posed: Posed, start: Checkpoint | None) -> Generator[Progress | None, None, Fit]:
    """Most scenes are solved in one slice. For the rest, first ask whether there is a solution."""
    slices = _optimize(posed, start)
    fit: Fit | None = None
    try:
        next(slices)
    except StopIteration as end:
        fit = end.value
    if fit and fit.status is Status.OPTIMAL:
        return fit
    conflict = yield from shared_point(posed.kernel.form, posed.points, posed.t)
    if conflict is not None:
        return Fit(Status.NOT_SEPARABLE, posed, _conflict=conflict)
    return fit or (yield from slices)


def train(
    X: ArrayLike,
    t: ArrayLike,
    kernel: Kernel,
    C: float,
    start: Fit | Checkpoint | None = None,
    ids: ArrayLike | None = None,
) -> Generator[Progress | None, None, Fit]:
    """`solve` in slices of a few milliseconds. To cancel, stop iterating."""
    if isinstance(start, Fit):
        start = start._checkpoint
    elif not (start is None or isinstance(start, Checkpoint)):
        raise ValueError(f"start must be an earlier fit or None, not {type(start).__name__}")
    posed = _pose(X, t, kernel, C, ids)
    if not 0 < np.count_nonzero(posed.t > 0) < len(posed.t):
        return Fit(Status.NEEDS_TWO_CLASSES, posed)
    return (yield from (_hard_margin if math.isinf(C) else _optimize)(posed, start))


def solve(
    X: ArrayLike,
    t: ArrayLike,
    kernel: Kernel = _LINEAR,
    C: float = 1.0,
    *,
    start: Fit | None = None,
    ids: ArrayLike | None = None,
) -> Fit:
    """Train a support vector machine on (n, d) points X with labels t = ±1.

    C = math.inf is the hard margin. `start` is any earlier fit, to which rows are matched by
    `ids` (by default the row number). It affects the time and never the answer's truth.
    """
    return finish(train(X, t, kernel, C, start, ids))
