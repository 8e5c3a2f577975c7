"""Two classes as a quadratic program: y = t, and β = tα between 0 and tC."""

import math
from collections.abc import Callable, Generator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from svmdesk.base.slices import finish
from svmdesk.solver import driver, recheck
from svmdesk.solver.driver import Solution
from svmdesk.solver.starts import fill
from svmdesk.solver.types import LEAST_NORM_UP_TO, TOLERANCE, State
from svmdesk.svm.decision import Decision
from svmdesk.svm.fit import Checkpoint, Fit
from svmdesk.svm.kernels import Kernel, Linear
from svmdesk.svm.posing import Posed, in_fixed_order, pose, sources_of, with_neighbours_together
from svmdesk.svm.separability import shared_point
from svmdesk.svm.space import choose_space
from svmdesk.svm.status import Status

_LINEAR = Linear()
# Of α·K. Beyond the first, rounding swamps f and a larger box would gain nothing. A hard margin
# stops at the second, which is already beyond what can be certified.
_USABLE, _USABLE_IF_HARD = 1e14, 1e11
_OVERFLOW = 1e150  # of K, whose square must be finite


class Progress(NamedTuple):
    """A solve between two slices. It is valid until the solve goes on."""

    checkpoint: Checkpoint

    @property
    def gap(self) -> float:
        """How far the KKT conditions are from holding, in units of t·f."""
        return float(self.checkpoint.state.tally["gap"][0])

    def function(self) -> Decision:
        """f as far as it has come."""
        _, space, _, state = self.checkpoint
        return Decision.of(space, state, float(state.tally["b"][0]))

    def as_start(self) -> Checkpoint | None:
        """A start for the next solve if this one is abandoned, unless it is still on a sample."""
        posed, _, _, state = self.checkpoint
        return self.checkpoint if len(state.y) == len(posed.t) else None


def _box(posed: Posed, state: State, largest: float) -> float:
    C, heaviest = posed.C, 1.0 if posed.weights is None else float(posed.shares.max())
    if C * heaviest * largest <= _USABLE:
        return C
    typical = max(float(np.median(state.size)), largest * 1e-12, 1 / _OVERFLOW)
    # A power of two stays the same from one edit to the next.
    usable = _USABLE_IF_HARD if math.isinf(C) else _USABLE
    return min(C, 2.0 ** math.ceil(math.log2(usable / typical / heaviest)))


def _rechecked(checkpoint: Checkpoint, solution: Solution) -> Generator[None, None, Solution]:
    """Measure the violation wherever the estimate of rounding might be hiding a breach."""
    posed, state, form = checkpoint.posed, solution.state, checkpoint.posed.kernel.form
    # The linear kernel's w is exact already.
    if posed.kernel.is_linear or not solution.worst_violation <= TOLERANCE:
        return solution
    rows, limit = np.empty(len(posed.t), np.int64), TOLERANCE - solution.rounding
    rows = rows[: recheck.suspects(form, posed.points, state, solution.b, limit, rows)]
    if not len(rows):
        return solution
    if basis := checkpoint.space.monomials:
        w = basis.weight * recheck.moments(posed.points, basis.parent, basis.axis, state.beta)
        sums = (w @ state.points)[rows]
    else:
        sums = yield from recheck.sums(form, posed.points, state.beta, rows)
    excess, beta = state.y[rows] - sums - solution.b, state.beta[rows]
    breach = np.maximum(excess * (beta < state.hi[rows]), -excess * (beta > state.lo[rows])).max()
    return solution._replace(worst_violation=max(float(breach), solution.worst_violation))


def _judged(checkpoint: Checkpoint, solution: Solution) -> Fit:
    posed, shown = checkpoint.posed, solution.state
    if checkpoint.box < posed.C:
        # A multiplier that stopped at the stand-in for C is not at C, so its slack is a violation.
        capped = np.abs(shown.beta) == checkpoint.box * posed.shares
        capped &= shown.beta != 0
        slack = (posed.t * (shown.g - solution.b)).max(where=capped, initial=0)
        worst = solution.worst_violation + float(slack)
        solution = solution._replace(worst_violation=worst)
    if not solution.worst_violation <= TOLERANCE:
        status = Status.PRECISION_LIMIT
    else:
        status = Status.OPTIMAL if posed.kernel.is_mercer else Status.STATIONARY
    return Fit(status, posed, checkpoint, solution)


def set_up(
    posed: Posed, start: Checkpoint | None, beta_sum: float = 0.0
) -> tuple[Checkpoint, bool] | None:
    """Where a solve begins, and whether that is a warm start. None on overflow.

    Unless Σβ is to be 0, the origin matters.
    """
    kernel, C, points, t, _, _, y, _ = posed
    space, features = choose_space(kernel.form, points, not beta_sum)
    state = State.empty(space.form, features)
    if beta_sum:
        state.tally["sum"] = beta_sum
    largest = fill(state, t, y, posed.shares, C)
    if not largest < _OVERFLOW:
        return None
    if (box := _box(posed, state, largest)) != C:
        fill(state, t, y, posed.shares, box)
    is_warm = start is not None and driver.warm_start(
        start.state, state, sources_of(start.posed, posed), box / start.box
    )
    return Checkpoint(posed, space, box, state), is_warm


def _optimize(posed: Posed, start: Checkpoint | None) -> Generator[Progress | None, None, Fit]:
    ready = set_up(posed, start)
    return (yield from optimize_from(*ready)) if ready else Fit(Status.PRECISION_LIMIT, posed)


def optimize_from(
    checkpoint: Checkpoint, is_started: bool
) -> Generator[Progress | None, None, Fit]:
    for state in driver.minimize(checkpoint.state, is_started):
        yield Progress(checkpoint._replace(state=state))
    return (yield from concluded(checkpoint))


def concluded(checkpoint: Checkpoint) -> Generator[None, None, Fit]:
    """The certified fit of a minimized state."""
    solution = yield from driver.conclude(checkpoint.state, checkpoint.space.centre)
    return _judged(checkpoint, (yield from _rechecked(checkpoint, solution)))


def repeatably(
    optimize: Callable[[Posed, Checkpoint | None], Generator[Progress | None, None, Fit]],
    posed: Posed,
    start: Checkpoint | None,
) -> Generator[Progress | None, None, Fit]:
    """Where the path would show in the answer, take the same path: from cold, in a fixed order.

    That is so for a stationary point, and for multipliers that rounding leaves ill-determined.
    With the linear kernel the choice of least norm is exact, and needs no such help.
    """
    if posed.kernel.is_mercer:
        fit = yield from optimize(with_neighbours_together(posed), start)
        repeat = fit._solution and fit._solution.ill_determined and len(posed.t) <= LEAST_NORM_UP_TO
        if not repeat or posed.kernel.is_linear:
            return fit
    return (yield from optimize(in_fixed_order(posed), None))


def _hard_margin(posed: Posed, start: Checkpoint | None) -> Generator[Progress | None, None, Fit]:
    """Most scenes are solved in one slice. For the rest, first ask whether there is a solution."""
    slices = repeatably(_optimize, posed, start)
    fit: Fit | None = None
    try:
        next(slices)
    except StopIteration as end:
        fit = end.value
    if fit and fit.status is Status.OPTIMAL:
        return fit
    rows = np.flatnonzero(posed.each_weight)
    found = yield from shared_point(posed.kernel.form, posed.points.take(rows, 1), posed.t[rows])
    if found is not None:
        conflict = np.zeros(len(posed.t))
        conflict[rows] = found
        return Fit(Status.NOT_SEPARABLE, posed, _conflict=conflict)
    return fit or (yield from slices)


def checkpoint_of(start: object) -> Checkpoint | None:
    last = start._checkpoint if isinstance(start, Fit) else start
    return last if isinstance(last, Checkpoint) else None


def train(posed: Posed, start: object = None) -> Generator[Progress | None, None, Fit]:
    """`solve` in slices of a few milliseconds. To cancel, stop iterating.

    A start that is neither a fit nor a checkpoint, such as another task's, is passed over.
    """
    yield from driver.wait_if_large(posed.points)
    if not posed.has_two_classes:
        return Fit(Status.NEEDS_TWO_CLASSES, posed)
    if math.isinf(posed.C):
        return (yield from _hard_margin(posed, checkpoint_of(start)))
    return (yield from repeatably(_optimize, posed, checkpoint_of(start)))


def solve(
    X: ArrayLike,
    t: ArrayLike,
    kernel: Kernel = _LINEAR,
    C: float = 1.0,
    *,
    start: Fit | None = None,
    ids: ArrayLike | None = None,
    weights: ArrayLike | None = None,
) -> Fit:
    """Train a support vector machine on (n, d) points X with labels t = ±1.

    C = math.inf is the hard margin. `start` is any earlier fit, to which rows are matched by
    `ids` (by default the row number). It affects the time and never the answer's truth.
    With `weights`, each α is at most C times its point's weight.
    """
    if not (start is None or isinstance(start, Fit)):
        raise ValueError(f"start must be an earlier fit or None, not {type(start).__name__}")
    return finish(train(pose(X, t, kernel, C, ids, weights), start))
