"""The rounds of rounds.py where kernel values are dear, so that Python must fetch them.

The steps, the test of optimality and the handling of stalls are the same. A block is made whole
beforehand, and lasts for as many slices as it needs.
"""

import math
from collections.abc import Generator, Iterator
from itertools import count

import numpy as np

from svmdesk.base.arrays import Indices, Mask, Matrix
from svmdesk.solver import basis, rounds
from svmdesk.solver.cached import kept_bases
from svmdesk.solver.cached.blocks import Blocks
from svmdesk.solver.cached.cached_loops import (
    close,
    copy_rows,
    reviewed,
    run_on_gram,
    work_on,
    working_set,
)
from svmdesk.solver.cached.products import MANY_FEATURES
from svmdesk.solver.cached.row_cache import found_for, share_of
from svmdesk.solver.cached.sweeps import steps_among_few
from svmdesk.solver.formulas import has_explicit_features
from svmdesk.solver.lowlevel import jit
from svmdesk.solver.types import EPS, LEAST_NORM_UP_TO, PUSHED, Block, State

_FEW_COORDINATES, _FEW_VARIABLES = 20_000, 800  # with no more, calls cost more than products save
_WORTH_A_GRAM = 8000  # coordinates, from which even a small problem repays making all of K
_MANY_EXPLICIT, _POINTS_PER_EXPLICIT = 80, 8  # otherwise w is quicker than rows
_MOST_NOISE, _NOISY_GAP = 1e-8, 100  # rounding that matters, and a gap within so many times it
_SLICES_PER_W = 8  # w only shows progress here

# All of K is made for few points, or if the first round moves the first share of its block or
# leaves the second share of all points in play.
_FEW_POINTS, _MOST_MOVED, _MOST_ROWS = 400, 0.7, 0.6

# A round takes `reach` violators per side, and ends once it has narrowed the gap `gain` times.
# It is rough while those that want to enter outnumber the free variables, whole if it then holds
# all free variables, and crowded if they are too many.
_REACH, _REACH_PER_FREE, _ROUGH_GAIN, _ROUGH_SHARE = 250, 0.3, 10, 1.5
_LEAST_REACH, _ENTERING_SHARE, _GAIN = 24, 0.25, 15
_SETTLED = 0.05  # of the free variables: with no more entering, a round goes all the way
_AFTER_EDIT = 300  # more may seem to enter after an edit, before the factor is given up
_MOST_FREE, _CROWDED_REACH, _CROWDED_GAIN = 3200, 640, 50
_MOST_AT_HAND = 1250  # free variables that join a crowded round because they have rows
_MOST_SLICES = 40  # of one round
_FEW_TO_PICK_FROM = 256  # variables, among which each pair step may as well choose

# A factor of order m costs m² times: m·_FACTOR_WORK, an overhead, and more for each variable that
# then meets or leaves a bound. Pair steps first show their pace, for a share of that.
_FACTOR_WORK, _FACTOR_OVERHEAD, _CHANGE_WORK, _TRIAL = 0.07, 40, 30, 0.2
_SMALL_FACTOR = 100  # is left to `rounds.solve_block`
_SAFE_PIVOT = 1e-7  # of the kernel values


def is_small(state: State) -> bool:
    return state.points.size <= _FEW_COORDINATES and state.points.shape[1] <= _FEW_VARIABLES


def _takes_one_block(state: State) -> bool:
    return state.points.shape[1] <= _FEW_POINTS and not state.tally[0]["stiffness"]


def pays(state: State) -> bool:
    d, n = state.points.shape
    if d < MANY_FEATURES or not jit.is_compiled():
        return False
    if is_small(state):
        needs_few_rows = state.tally[0]["small_edit"] and not found_for(state)
        if d * n < _WORTH_A_GRAM or needs_few_rows or not _takes_one_block(state):
            return False
    is_wide = d >= _MANY_EXPLICIT and n <= _POINTS_PER_EXPLICIT * d
    return is_wide or not has_explicit_features(state.form)


def _is_free(block: Block) -> Mask:
    return (block.lo < block.beta) & (block.beta < block.hi)


def _gap_in(block: Block) -> float:
    top = block.g.max(where=block.beta < block.hi, initial=-np.inf)
    return float(top - block.g.min(where=block.beta > block.lo, initial=np.inf))


def _factored(block: Block, free: Indices) -> Matrix:
    """A basis of as many of the free variables as LAPACK finds safely independent."""
    from scipy.linalg.lapack import dpotrf

    if has_explicit_features(block.form):
        free = free[: len(block.points)]
    first, others = free[0], free[1:]
    A = np.empty((len(others), len(others)))
    copy_rows(block.rows, block.slot[others], others, A)
    shift = block.rows[block.slot[first], others] - block.diagonal[first] / 2
    A -= shift
    A -= shift[:, None]
    L, failed = dpotrf(A.T, lower=True, clean=False, overwrite_a=True)
    is_safe = L.diagonal() ** 2 > _SAFE_PIVOT * (block.size[others] + block.size[first])
    is_safe[failed - 1 if failed else len(others) :] = False
    order = len(others) if is_safe.all() else int(is_safe.argmin())
    stored = basis.storage(len(free) + len(free) // 4 + _SMALL_FACTOR)
    made = basis.basis_in(stored)
    made.R[:order, :order] = L.T[:order, :order]
    made.members[: order + 1], made.length[0] = free[: order + 1], order + 1
    return stored


class _Descent:
    def __init__(self, state: State, budget: int) -> None:
        self.state, self.budget = state, budget
        self.cache, self.columns = share = share_of(state)
        self.stored, self.blocks = kept_bases.take(state, 2 * _SMALL_FACTOR), Blocks(state, share)
        self.pair_work = self.rounds = 0
        self.spent_before = float(state.tally[0]["unfactored"])

    def _work(self, block: Block, tolerance: float, budget: int, is_plain: bool) -> int:
        tally = self.state.tally
        if (
            is_plain
            and tolerance >= rounds.COARSE
            and len(block.g) > _FEW_TO_PICK_FROM
            and not tally[0]["stalls"]
        ):
            return steps_among_few(block, tally, tolerance, budget)
        tally["plain"] = is_plain
        work = work_on(self.state, block, self.stored, tolerance, budget)
        tally["plain"] = False
        return work

    def _solve(self, block: Block, tolerance: float, is_whole: bool, aim: float) -> Iterator[None]:
        """Pair steps alone, until their pace shows that a factor would reach `aim` sooner."""
        tally, gap, pace = self.state.tally[0], float(self.state.tally[0]["gap"]), 0.0
        was_free = _is_free(block)
        for _ in range(_MOST_SLICES):
            held, budget, is_plain = basis.basis_in(self.stored), self.budget, not is_whole
            if (
                is_whole
                and not held.length[0]
                and len(free := np.flatnonzero(_is_free(block))) > _SMALL_FACTOR
            ):
                changes = np.count_nonzero(was_free != (was_free := _is_free(block)))
                each = _FACTOR_WORK * len(free) + _FACTOR_OVERHEAD
                fresh = each * len(free) ** 2
                cost = fresh + _CHANGE_WORK * changes * len(free) ** 2
                is_stalled = tally["stalls"] and tally["credit"] < 0
                is_slow = pace * math.log(max(gap / aim, 1.0)) > cost
                is_due = self.spent_before > fresh and len(free) < kept_bases.MOST_MEMBERS
                is_due |= bool(is_slow and self.pair_work >= _TRIAL * cost)
                is_plain = bool(is_stalled or not is_due)
                if is_plain:
                    budget = min(budget, int(_TRIAL * fresh) + budget // 16)
                else:
                    self.stored = _factored(block, free)
                    self.pair_work = self.spent_before = tally["unfactored"] = 0
                    held = basis.basis_in(self.stored)
            work = self._work(block, tolerance, budget, is_plain)
            if is_whole and is_plain:
                self.pair_work += work
                tally["unfactored"] += work
            if held.length[0] == len(held.members):
                self.stored = basis.grown(self.stored)
            elif work < budget:
                return
            before, gap = gap, _gap_in(block)
            pace = work / math.log(before / gap) if 0 < gap < before else math.inf
            yield

    def _round(self, free: int, aim: float) -> Iterator[None]:
        state, held = self.state, basis.basis_in(self.stored)
        gap, excess = float(state.tally[0]["gap"]), state.g - state.tally[0]["b"]
        entering = np.count_nonzero(
            (excess > 0) & (state.beta == state.lo) | (excess < 0) & (state.beta == state.hi)
        )
        self.rounds += 1
        if self.rounds == 2 and entering + free > _MOST_ROWS * len(excess):
            yield from self.cache.complete()
        follows_edit = bool(state.tally[0]["small_edit"] and held.length[0])
        if free > _SMALL_FACTOR and entering > _SETTLED * free + _AFTER_EDIT * follows_edit:
            held.length[0] = 0
        is_rough = not held.length[0] and entering > max(_REACH, _ROUGH_SHARE * free)
        is_whole = not is_rough and free <= min(_MOST_FREE, 1.5 * len(self.cache.values))
        if is_whole:
            room, reach = free, min(_LEAST_REACH + _ENTERING_SHARE * entering, _CROWDED_REACH)
            gain = _GAIN if entering > _SETTLED * free else math.inf
        elif is_rough:
            room, gain = 0, _ROUGH_GAIN if free <= _MOST_FREE else _CROWDED_GAIN
            reach = min(_REACH + _REACH_PER_FREE * free, _CROWDED_REACH)
        else:
            room, reach, gain = 0, _CROWDED_REACH, _CROWDED_GAIN
            held.length[0] = 0
        chosen = np.sort(working_set(state, self.stored, room, int(reach)))
        if not is_whole and free > min(_MOST_FREE, len(self.cache.values)):
            # The worst violators lie together, and alone they overshoot. These steady them.
            is_free = (state.lo < state.beta) & (state.beta < state.hi)
            at_hand = np.flatnonzero(is_free & self.cache.has_rows(self.columns))
            chosen = np.union1d(chosen, at_hand[:: 1 + len(at_hand) // _MOST_AT_HAND])
        block, chosen, places = yield from self.blocks.holding(chosen, bool(held.length[0]))
        members, place_of = held.members[: held.length[0]], np.empty(len(excess), np.int64)
        place_of[chosen] = places
        members[:] = place_of[members]
        yield from self._solve(block, max(aim, gap / gain), is_whole, aim)
        held = basis.basis_in(self.stored)
        if known := held.length[0]:
            variables = np.empty(len(block.g), np.int64)
            variables[places] = chosen
            held.members[:known] = variables[held.members[:known]]
        close(state, block._replace(beta=block.beta[places]), chosen)
        is_first = self.rounds == 1 and not state.tally[0]["warm"]
        if is_first and np.count_nonzero(block.beta) > _MOST_MOVED * len(block.g):
            yield from self.cache.complete()

    def _one_block(self, least_gap: float) -> Iterator[None]:
        state, cache, n = self.state, self.cache, len(self.columns)
        if not cache.is_gram_of(self.columns):
            yield from cache.block(self.columns, K := np.empty((n, n)))
        else:
            K = cache.values
        while (
            outcome := run_on_gram(state, K, self.stored, least_gap, self.budget)
        ) != rounds.FINISHED:
            if outcome == rounds.BASIS_FULL:
                self.stored = basis.grown(self.stored)
            else:
                yield

    def _noise(self) -> float:
        """In g, from the products. The tally is told how coarse they are."""
        tally = self.state.tally[0]
        tally["coarseness"] = coarseness = max(self.cache.factors.coarseness, tally["coarseness"])
        return float(EPS * coarseness * math.sqrt(tally["drift"] * self.state.size.max()))

    def run(self, least_gap: float) -> Generator[None, None, bool]:
        state, tally = self.state, self.state.tally
        if self.cache.factors.is_wide or self.cache.width / 2 < len(state.y) <= _FEW_POINTS:
            yield from self.cache.complete()
        if _takes_one_block(state):
            self._noise()  # for a solve that starts from this one if it is abandoned
            yield from self._one_block(least_gap)
            return not self._noise() > _MOST_NOISE
        while True:
            yield from self.cache.push(state, self.columns)
            noise = self._noise()
            outcome, free, tolerance = reviewed(state, self.stored, least_gap)
            if outcome == rounds.FORGOTTEN:
                continue
            is_done = outcome == rounds.FINISHED
            if noise > _MOST_NOISE and (is_done or tally[0]["gap"] < _NOISY_GAP * noise):
                return False
            if is_done:
                return True
            yield from self._round(free, tolerance)
            yield


def gap_for(state: State, least_gap: float) -> float:
    """The last digits of α matter only where the one of least norm is chosen."""
    return max(least_gap, rounds.COARSE if len(state.y) > LEAST_NORM_UP_TO else 0.0)


def descend(state: State, least_gap: float, budget: int) -> Generator[State, None, bool]:
    """Return whether that was all. If not, g is left to be made afresh without products.

    That is so where their rounding would show, and where g must come from an exact w.
    """
    through_w = has_explicit_features(state.form)
    descent = _Descent(state, budget)
    slices = descent.run(least_gap)
    try:
        for k in count():
            next(slices)
            if through_w and k % _SLICES_PER_W == 0:
                state.w[0] = state.points @ state.beta
            yield state
    except StopIteration as end:
        if end.value:
            kept_bases.keep(state, descent.stored)
        if end.value and not through_w:
            return True
    state.g[:], state.g_low[:], state.rows[PUSHED], state.w[:] = state.y, 0.0, 0.0, 0.0
    state.tally["drift"] = state.tally["coarseness"] = 0.0
    return False
