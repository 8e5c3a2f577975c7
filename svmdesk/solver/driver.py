"""The solver as its callers see it: generators that work in slices of a few milliseconds.

To cancel, stop iterating. Slices are measured in work and not in time, so results are repeatable.
"""

from collections.abc import Generator, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.base.slices import finish
from svmdesk.solver import basis, rounds, settle, starts, total
from svmdesk.solver.cached import cached_rounds, kept_bases, row_cache
from svmdesk.solver.formulas import has_explicit_features, is_same_formula
from svmdesk.solver.gradient import caught_up
from svmdesk.solver.gram import expand
from svmdesk.solver.lowlevel import jit
from svmdesk.solver.optimality import is_free
from svmdesk.solver.types import BETA, LEAST_NORM_UP_TO, TOLERANCE, State

SLICE = 40_000_000
# Larger problems are first solved on a third of their variables. That helps sooner with explicit
# features, which make the sample's g cheap to extend.
_DIRECT_UP_TO, _DIRECT_UP_TO_WITH_FEATURES = 2250, 400
_GOLDEN = 2654435769  # 2³² over the golden ratio
_LEAST_STRIDE, _WORK_PER_VALUE = 256, 8  # of the slices that extend a sample's g
_FIRST_CAPACITY = 340  # of a basis, which grows threefold when it is full
_LANDMARKS = 16  # points from which one class guesses its outliers
# The stiffness of total.py, in units of the largest K or, if that is small, of y over the box.
_STIFFNESS, _LEAST_STIFFNESS = 64.0, 1e-2
_FILLING_WORK = 2e5  # of pair steps, before an exact step: at first they only fill the total
_WIDE_MARGIN, _CLEAR_EIGENVALUE = 64, 4e-8  # variables; a share of K above the limits of settle.py
_ESTIMATE_ALLOWANCE = 10  # for `basis.least_curvature`
_SAMPLE_GAP = 1e-2  # a sample's own noise is greater
# About the least work of a cold start: with explicit features, in all and for each variable;
# without, for each kernel value between a variable and a support vector, besides its d terms.
_COLD_WORK, _COLD_WORK_PER_VARIABLE, _COLD_WORK_PER_VALUE = 4_000_000, 600, 10

# Uncompiled, a unit of work takes some hundred times as long. A problem waits for compiled code if
# it is beyond any of these: variables, coordinates, variables on the margin, slices.
_PLAIN_SLICE = 250_000
_PLAIN_VARIABLES, _PLAIN_COORDINATES, _PLAIN_MARGIN, _PLAIN_SLICES = 1200, 20_000, 300, 120
_WORTH_COMPILING = 1000  # uncompiled slices, of all problems together
_plain_slices = count()


class Solution(NamedTuple):
    state: State
    b: float
    floor: float  # b may be anything from floor to ceiling, if they differ
    ceiling: float
    violation: float
    worst_violation: float  # allowing for rounding
    rounding: float
    unique: bool | None  # None until `is_unique` is asked
    ill_determined: bool  # see `settle.choose`


def wait_if_large(points: Matrix) -> Iterator[None]:
    """Pause until the solver is compiled, if (d, n) points are too many to do without."""
    if not jit.is_compiled() and (
        points.shape[1] > _PLAIN_VARIABLES or points.size > _PLAIN_COORDINATES
    ):
        yield from jit.waiting()


def _slice(budget: int) -> int:
    if jit.is_compiled():
        return budget
    if next(_plain_slices) == _WORTH_COMPILING:
        jit.start()
    return min(budget, _PLAIN_SLICE)


def warm_start(old: State, state: State, source: Indices, ratio: float) -> bool:
    """Move a zero `state` near to `old`, unless a cold start is better. See `starts.carry`."""
    if not is_same_formula(old.form, state.form) or len(old.points) != len(state.points):
        return False
    kept = np.empty(len(source), bool)
    is_warm = starts.carry(old, state, source, kept, ratio)
    if row_cache.found_for(old):
        row_cache.inherit(old, state, source, kept, not cached_rounds.is_small(state))
    kept_bases.inherit(old, state, source, kept, ratio)
    return is_warm


def starts_directly(state: State) -> bool:
    """Whether a cold start does without a sample."""
    most = _DIRECT_UP_TO_WITH_FEATURES if has_explicit_features(state.form) else _DIRECT_UP_TO
    return len(state.y) <= most or cached_rounds.pays(state)


def plain_start(state: State) -> None:
    """Set a zero `state` to be solved by plain SMO, with no exact steps."""
    n = len(state.y)
    state.tally["plain"] = True
    state.tally["reach"] = n if n <= _DIRECT_UP_TO else rounds.USUAL_REACH


def _cold_start(state: State) -> Iterator[State]:
    form, points, n = state.form, state.points, len(state.y)
    if starts_directly(state):
        state.tally["reach"] = n
        if state.tally[0]["stiffness"]:
            state.tally["credit"] = -_FILLING_WORK
        if state.tally[0]["sum"]:
            landmarks = points[:, :: 1 + n // _LANDMARKS].copy()
            state.guide[:] = -expand(form, landmarks, np.ones(landmarks.shape[1]), points)
            starts.spread(state)
        return
    # Multiples of the golden ratio spread evenly over rows in any order, sorted or periodic.
    sample = np.flatnonzero(np.arange(n, dtype=np.uint32) * np.uint32(_GOLDEN) < 2**32 // 3)
    part = State(
        form, points.take(sample, 1), state.rows.take(sample, 1), state.w.copy(), state.tally.copy()
    )
    for bound in (part.lo, part.hi):
        bound *= n / len(sample)
    part.tally["total"] = min(part.tally[0]["total"], 2 * part.hi.sum(), -2 * part.lo.sum())
    yield from minimize(part, False, _SAMPLE_GAP)
    if rise := part.tally[0]["level"] - state.tally[0]["level"]:
        total.replace_y(state, state.y + np.where(state.hi > 0, rise, -rise))
        state.tally["level"] += rise
    guide = state.guide
    guide[:] = state.y - part.tally["b"]
    if has_explicit_features(form):
        guide -= part.w[0] @ points
    else:
        stride = max(
            _LEAST_STRIDE, SLICE // (_WORK_PER_VALUE * int(np.count_nonzero(part.beta)) + 1)
        )
        for start in range(0, n, stride):
            if start:
                yield part
            targets = np.ascontiguousarray(points[:, start : start + stride])
            guide[start : start + stride] -= expand(form, part.points, part.beta, targets)
    starts.seed(state, sample, part)


def minimize(
    state: State, is_started: bool, least_gap: float = 0.0, budget: int = SLICE
) -> Iterator[State]:
    """Improve `state` in place. What is yielded, it or a sample of it, is valid until the next."""
    if not is_started:
        yield from _cold_start(state)
    elif state.tally[0]["warm"] and not cached_rounds.pays(state):
        yield from _from_warm(state, least_gap, budget)
        return
    yield from _descend(state, least_gap, budget)


def minimize_with_total(
    state: State, is_started: bool, wanted: float, box: float
) -> Iterator[State]:
    """`minimize`, with Σ|β| = `wanted` as well. That shifts y: see total.py."""
    least = _LEAST_STIFFNESS * max(float(state.y.max() - state.y.min()), 1.0) / box
    state.tally["total"] = wanted
    state.tally["stiffness"] = max(_STIFFNESS * float(state.size.max()), least)
    yield from minimize(state, is_started)
    if total.sweep(state):
        yield from _descend(state, 0.0, SLICE)


def _head_start(state: State, budget: int) -> int:
    """The slices that a cold start is sure to need, if it ends with about these support vectors."""
    d, n = state.points.shape
    if has_explicit_features(state.form):
        return 1
    return int(1 + n * np.count_nonzero(state.beta) * (d + _COLD_WORK_PER_VALUE) // budget)


def _from_warm(state: State, least_gap: float, budget: int) -> Iterator[State]:
    """Nothing tells beforehand how far an edit moves the optimum, so a cold start stands by.

    After a large edit it takes over if one slice was not enough. After a small one the warm start
    has a head start, and then the two take turns until either is done.
    """
    if has_explicit_features(state.form):
        budget = min(budget, _COLD_WORK + _COLD_WORK_PER_VARIABLE * state.points.size // 2)
    warm = _descend(state, least_gap, budget)
    if next(warm, None) is None:
        return
    yield state
    is_small_edit = bool(state.tally[0]["small_edit"])
    for _ in range(_head_start(state, budget) if is_small_edit else 0):
        if next(warm, None) is None:
            return
        yield state
    cold = state.copy()
    cold.rows[BETA:], cold.w[:], cold.tally[:] = 0.0, 0.0, 0
    cold.g[:] = cold.y
    for kept in ("sum", "total", "stiffness", "level"):
        cold.tally[kept] = state.tally[kept]
    for reached in minimize(cold, False, least_gap, budget):
        yield state if is_small_edit else reached
        if is_small_edit:
            if next(warm, None) is None:
                return
            yield state
    for kind in ("pair_steps", "exact_steps"):
        cold.tally[kind] += state.tally[kind]
    state.rows[:], state.w[:], state.tally[:] = cold.rows, cold.w, cold.tally
    kept_bases.keep(state, kept_bases.take(cold, 0))


def _descend(state: State, least_gap: float, budget: int) -> Iterator[State]:
    if cached_rounds.pays(state) and not state.tally[0]["plain"]:
        least_gap = cached_rounds.gap_for(state, least_gap)
        if (yield from cached_rounds.descend(state, least_gap, budget)):
            return
        state.tally["reach"], state.tally["guided"] = rounds.USUAL_REACH, False
    rank = len(state.points) if has_explicit_features(state.form) else len(state.y)
    stored = kept_bases.take(state, min(rank + 2, _FIRST_CAPACITY))
    plain_work = 0
    while (outcome := rounds.run(state, stored, least_gap, _slice(budget))) != rounds.FINISHED:
        if outcome == rounds.BASIS_FULL:
            stored = basis.grown(stored)
            continue
        yield state
        if not jit.is_compiled():
            plain_work += min(budget, _PLAIN_SLICE)
            if plain_work > _PLAIN_SLICES * _PLAIN_SLICE:
                yield from (state for _ in jit.waiting())
    kept_bases.keep(state, stored)


def _is_definite(state: State, margin: Indices) -> Generator[None, None, bool]:
    """Whether a wide margin is far from singular, by the solver's own factor or else LAPACK's.

    That spares the slower one of `least_norm.invariants`.
    """
    if len(margin) < _WIDE_MARGIN or not is_free(state.beta, state.lo, state.hi, margin[-1]):
        return False  # one that is on a bound is mostly there because K is singular
    size, stored = state.size[margin].max(), kept_bases.of(state)
    if stored is not None:
        members = np.sort(basis.basis_in(stored).members[: basis.length_of(stored)])
        least = _ESTIMATE_ALLOWANCE * _CLEAR_EIGENVALUE * size
        if members.tobytes() == margin.tobytes() and basis.least_curvature(stored) > least:
            return True
    K = yield from row_cache.gram_among(state, margin)
    K += size  # which Σβ = 0 does not feel
    K.flat[:: len(K) + 1] -= _CLEAR_EIGENVALUE * size
    try:
        np.linalg.cholesky(K.T)
    except np.linalg.LinAlgError:
        return False
    return True


def conclude(state: State, centre: Vector) -> Generator[None, None, Solution]:
    """The solution to show for a minimized `state`, which stays fit to start the next solve.

    `centre` is what was subtracted from explicit features, or empty.
    """
    if not jit.is_compiled():
        on_margin = np.abs(state.g - state.tally["b"]) <= TOLERANCE
        if np.count_nonzero(on_margin) > _PLAIN_MARGIN:  # choosing among them cannot pause
            yield from jit.waiting()
    is_searched, is_definite = len(state.y) <= LEAST_NORM_UP_TO, False
    if is_searched and np.count_nonzero(state.beta) >= _WIDE_MARGIN:
        is_definite = yield from _is_definite(state, settle.examined(state))
    for least_norm in (True, False):
        shown, beta = state, state.beta.copy()
        changed, unique, ill_determined, verdict = settle.choose(
            state, least_norm, is_definite, centre, beta
        )
        if changed:
            shown = state.copy()
            shown.beta[:] = beta
            yield from catch_up(shown)
            verdict = settle.judge(shown, centre)
        solution = Solution(shown, *verdict, unique and (is_searched or None), ill_determined)
        if solution.worst_violation <= TOLERANCE or not changed:
            break
    return solution


def is_unique(solution: Solution) -> bool:
    """False if another β is known to be as good. A large problem is searched only on demand."""
    if solution.unique is not None:
        return solution.unique
    state, margin = solution.state, settle.examined(solution.state)
    if len(margin) < 2 or finish(_is_definite(state, margin)):
        return True
    return not settle.has_alternative(state, margin)


def catch_up(state: State) -> Iterator[None]:
    """Bring g up to date with β."""
    while not caught_up(state, _slice(SLICE)):
        yield


def as_it_stands(state: State, centre: Vector) -> Solution:
    return Solution(state, *settle.judge(state, centre), unique=True, ill_determined=False)


def pair_step(state: State) -> tuple[int, int] | None:
    """Take one plain SMO step in place. Return the variables raised and lowered, if any."""
    i, j = rounds.single_pair_step(state)
    return (i, j) if j >= 0 else None
