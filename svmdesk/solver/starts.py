"""Starting points: zero, the solution of an earlier problem, or that of a sample of this one."""

import math

import numpy as np

from svmdesk.base.arrays import Indices, Mask, Matrix, Vector
from svmdesk.solver.formulas import Form, has_explicit_features
from svmdesk.solver.gram import accumulate, fill_sizes, kernel_row, row_cost
from svmdesk.solver.lowlevel.arithmetic import clip, each, two_sum
from svmdesk.solver.lowlevel.jit import ReadOnlyVector, allocating, entry, inline, inner
from svmdesk.solver.optimality import energy, is_free
from svmdesk.solver.types import BETA, GUIDE, Iterate, Problem, State, unpack
from svmdesk.solver.working_set import restore_sum

_WIDEST = 900  # bound variables per side in a first working set
_FEW = 12  # bound variables per side in the first working set after a small edit
_MOST_CORRECTION = 100_000_000  # work; beyond it, g is recomputed in slices
_MOST_RELABELLED = 0.1  # of the points: beyond it the old boundary says little about the new
# An edit is small if it touches no more than a few points and this share of them, and changes
# γ, c and y by no more than this share of their scale.
_SMALL_SHARE, _SMALL_CHANGE = 0.005, 0.3
_FEW_POINTS = 8  # an edit of no more is small in a scene of any size
_MOST_BOX_RATIO = 5  # a box that binds and changes by more leaves little of the old solution
_LAST_BITS = 1e-15  # the relative error of scaling a β
_CORRECTION_OVERHEAD = 8  # work for each kernel value that corrects g
_WARM_CREDIT = 1e6  # enough for an exact step on about a hundred free variables


@inline
def _band(n: int, free: int) -> int:
    """How many variables per side a good guess at g leaves in doubt."""
    return min(int(math.sqrt(n * (free + 3))) + _FEW, _WIDEST)


@inline
def _is_similar(old: Form, new: Form) -> bool:
    return (
        old.degree == new.degree
        and abs(new.gamma - old.gamma) <= _SMALL_CHANGE * old.gamma
        and abs(new.coef0 - old.coef0) <= _SMALL_CHANGE * max(abs(old.coef0), 1.0)
    )


@inner
def _value_at(problem: Problem, weights: Vector, i: int, row: Vector) -> float:
    kernel_row(problem.form, problem.points, i, problem.points, 0, len(row), row)
    high = low = 0.0
    for j in range(len(row)):
        high, error = two_sum(high, weights[j] * row[j])
        low += error
    return high + low


@allocating
def _carry_gradient(
    old: Problem,
    was: Iterate,
    new: Problem,
    now: Iterate,
    source: Indices,
    kept: Mask,
    ratio: float,
) -> None:
    """Correct g by a kernel row for each point that left, and compute it for each that came."""
    n, gone = len(source), 0
    stays = np.zeros(len(was.g), np.bool_)
    for i in range(n):
        if kept[i]:
            j = source[i]
            stays[j], now.pushed[i] = True, ratio * was.pushed[j]
            lags = now.pushed[i] != now.beta[i] and was.pushed[j] == was.beta[j]
            if lags and abs(now.pushed[i] / now.beta[i] - 1) < _LAST_BITS:
                now.pushed[i] = now.beta[i]
            same = ratio == 1 and new.y[i] == old.y[j]
            now.g[i] = was.g[j] if same else new.y[i] - ratio * (old.y[j] - was.g[j])
            now.g_low[i] = ratio * was.g_low[j]
    chosen, weights = np.empty(len(stays), np.int64), np.empty(len(stays))
    drift = was.tally[0]["drift"] * ratio**2
    for j in range(len(stays)):
        if not stays[j] and was.pushed[j] != 0:
            chosen[gone], weights[gone] = j, ratio * was.pushed[j]
            drift += weights[gone] ** 2 * old.size[j]
            gone += 1
    accumulate(old.form, old.points, chosen[:gone], weights[:gone], new.points, now.g, now.g_low)
    row = np.empty(n)
    for i in range(n):
        if not kept[i]:
            now.g[i], now.g_low[i] = new.y[i] - _value_at(new, now.pushed, i, row), 0.0
    now.tally[0]["coarseness"] = was.tally[0]["coarseness"]
    now.tally[0]["drift"] = drift + (0.0 if ratio == 1 else 4 * energy(now.pushed, new.size))


@entry
def have_stayed(points: Matrix, chosen: Indices, old: Matrix) -> bool:
    """Whether the chosen columns of `points` are `old`, which has as many."""
    for k in range(len(points)):
        for i in range(len(chosen)):
            if points[k, chosen[i]] != old[k, i]:
                return False
    return True


@entry
def carry(before: State, after: State, source: Indices, kept: Mask, ratio: float) -> bool:
    """Fill the zero iterate of `after`, or return False if too little would carry over.

    Variable i was `source[i]`, or is new if that is −1. The box has grown by `ratio`.
    `kept` receives whether each variable's point is where it was.
    """
    (old, was), (new, now) = unpack(before), unpack(after)
    n, tally, b = len(source), now.tally[0], was.tally[0]["b"]
    known, changes, binds, is_in_order = 0, len(was.g), False, True
    for i in range(n):
        kept[i] = source[i] >= 0
        known += kept[i]
        is_in_order &= source[i] == i
    for k in range(len(new.points)):
        for i in each(n if is_in_order else 0):
            kept[i] &= new.points[k, i] == old.points[k, i]
        for i in range(0 if is_in_order else n):
            kept[i] &= new.points[k, i] == old.points[k, max(source[i], 0)]
    for i in range(n):
        changes += 1 - 2 * kept[i]
    for j in range(len(was.g) if ratio != 1 else 0):
        value = abs(was.beta[j])
        binds |= value > 0 and value >= min(ratio, 1.0) * max(old.hi[j], -old.lo[j])
    ratio = ratio if binds else 1.0  # a box that nothing touches may change freely
    reshaped = new.form != old.form
    if (
        2 * known < n
        or not 1 / _MOST_BOX_RATIO < ratio < _MOST_BOX_RATIO
        or (changes > _FEW_POINTS + n // 3 and not has_explicit_features(new.form))
    ):
        return False
    relabelled = 0
    for i in range(n):
        relabelled += (source[i] >= 0) & ((new.hi[i] > 0) != (old.hi[max(source[i], 0)] > 0))
    if relabelled > _FEW_POINTS + _MOST_RELABELLED * n:
        return False

    free, shift, spread = 0, 0.0, 0.0
    for i in range(n):
        j = source[i]
        if j >= 0:
            value, lo, hi = was.beta[j], new.lo[i], new.hi[i]
            scaled = clip(ratio * value, lo, hi)
            now.beta[i] = (
                hi if value == old.hi[j] != 0 else lo if value == old.lo[j] != 0 else scaled
            )
            if (hi > 0) != (old.hi[j] > 0):
                now.beta[i] = 0.0
            now.guide[i] = was.g[j] - b + (new.y[i] - old.y[j])
            free += is_free(now.beta, new.lo, new.hi, i)
            shift += abs(new.y[i] - old.y[j])
            spread += abs(was.g[j] - b)
    restore_sum(new, now.beta, now.guide, 0.0)
    cheap = changes * n * (row_cost(new.form, new.points) + _CORRECTION_OVERHEAD) < _MOST_CORRECTION
    if not has_explicit_features(new.form) and not reshaped and cheap:
        _carry_gradient(old, was, new, now, source, kept, ratio)
    tally["b"], tally["guided"] = b, reshaped or ratio != 1 or changes > _FEW_POINTS
    tally["warm"] = True
    few = changes + relabelled <= _FEW_POINTS + _SMALL_SHARE * n
    tally["small_edit"] = (
        few and shift <= _SMALL_CHANGE * spread and _is_similar(old.form, new.form)
    )
    tally["unfactored"] = was.tally[0]["unfactored"] if few and not reshaped and ratio == 1 else 0.0
    tally["reach"] = _band(n, free) // 3 if tally["guided"] else _FEW
    tally["credit"] = _WARM_CREDIT  # few variables change sides, so begin with the exact step
    return True


@entry
def seed(whole: State, sample: Indices, sampled: State) -> None:
    """Fill a zero iterate, whose `guide` is g − b by the solution of a sample."""
    (problem, now), (part, solved) = unpack(whole), unpack(sampled)
    free = bound = 0
    for k in range(len(sample)):
        inside = is_free(solved.beta, part.lo, part.hi, k)
        free += inside
        bound += solved.beta[k] != 0 and not inside
    if bound > free:
        for i in range(len(now.g)):
            now.beta[i] = problem.hi[i] if now.guide[i] > 0 else problem.lo[i]
    else:
        # The box hardly matters, and its bounds would be a wild guess.
        for k in range(len(sample)):
            i = sample[k]
            now.beta[i] = clip(solved.beta[k], problem.lo[i], problem.hi[i])
    restore_sum(problem, now.beta, now.guide, 0.0)
    tally = now.tally[0]
    tally["b"], tally["guided"], tally["reach"] = (
        solved.tally[0]["b"],
        True,
        _band(len(now.g), free),
    )
    tally["pair_steps"] = solved.tally[0]["pair_steps"]
    tally["exact_steps"] = solved.tally[0]["exact_steps"]


@entry
def spread(state: State) -> None:
    """Give a zero iterate its Σβ, on the variables with the greatest `guide`."""
    problem, iterate = unpack(state)
    restore_sum(problem, iterate.beta, iterate.guide, 0.0)


@entry
def has_both_signs(t: ReadOnlyVector) -> bool:
    """If not, Σβ = 0 leaves nothing to choose."""
    positives = 0
    for i in range(len(t)):
        positives += t[i] > 0
    return 0 < positives < len(t)


@entry
def fill(
    state: State, t: ReadOnlyVector, y: ReadOnlyVector, shares: ReadOnlyVector, box: float
) -> float:
    """Let each β lie between 0 and t·share·box, and start at 0. Return the largest `size`."""
    problem, iterate = unpack(state)
    for row in range(BETA, GUIDE + 1):
        for i in range(len(t)):
            state.rows[row, i] = 0.0
    for k in range(len(state.points)):
        iterate.w[0, k] = iterate.w[1, k] = 0.0
    for i in range(len(t)):
        problem.y[i] = iterate.g[i] = y[i]
        bound = box * shares[i] if shares[i] > 0 else 0.0
        problem.hi[i] = bound if t[i] > 0 else 0.0
        problem.lo[i] = 0.0 if t[i] > 0 else 0.0 - bound
    return fill_sizes(state.form, state.points, problem.size)
