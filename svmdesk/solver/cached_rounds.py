"""The rounds of rounds.py where kernel values are dear, so that Python must fetch them.

The steps, the test of optimality and the handling of stalls are the same. A block is made whole
beforehand, and lasts for as many slices as it needs.
"""

import math
from collections.abc import Generator, Iterator

import numpy as np

from svmdesk.base.arrays import Indices, Matrix
from svmdesk.solver import basis, rounds
from svmdesk.solver.cached_loops import (
    add_penalty,
    close,
    copy_rows,
    reviewed,
    work_on,
    working_set,
)
from svmdesk.solver.formulas import has_explicit_features
from svmdesk.solver.lowlevel import jit
from svmdesk.solver.products import MANY_FEATURES
from svmdesk.solver.row_cache import share_of
from svmdesk.solver.types import BETA, EPS, HI, LEAST_NORM_UP_TO, LO, PUSHED, SIZE, Block, G, State

_FEW_COORDINATES = 4000
_MANY_EXPLICIT, _POINTS_PER_EXPLICIT = 80, 8  # otherwise w is quicker than rows
_MOST_NOISE, _NOISY_GAP = 1e-8, 100  # rounding that matters, and a gap within so many times it

_REACH, _ROUGH_GAIN, _ROUGH_GAP = 96, 4, 0.2
_MOST_FREE, _CROWDED_REACH, _CROWDED_GAIN = 3200, 768, 10
_LEAST_REACH, _GAIN = 24, 300
_MOST_SLICES = 40  # of one block
_SMALL_FACTOR = 100
_FACTOR_WORK = 0.06
_SAFE_PIVOT = 1e-7


def pays(state: State) -> bool:
    d, n = state.points.shape
    if d < MANY_FEATURES or d * n < _FEW_COORDINATES or not jit.is_compiled():
        return False
    is_wide = d >= _MANY_EXPLICIT and n <= _POINTS_PER_EXPLICIT * d
    return is_wide or not has_explicit_features(state.form)


def _block(state: State, chosen: Indices, K: Matrix) -> Block:
    own, q = state.rows.take(chosen, 1), len(chosen)
    if stiffness := float(state.tally[0]["stiffness"]):
        side = np.where(own[HI] > 0, 1.0, -1.0)
        for start in range(0, q, _REACH):
            K[start : start + _REACH] += np.outer(stiffness * side[start : start + _REACH], side)
        own[SIZE] += stiffness
    slot = np.arange(q + 1)
    slot[q] = 0  # no row is charged for
    vectors = own[BETA], own[G], own[LO], own[HI], own[SIZE], K.diagonal().copy(), np.zeros(q)
    block = Block(state.form, np.empty((len(state.points), 0)), *vectors, K, slot, stiffness)
    if stiffness:
        add_penalty(state, block)
    return block


def _free_in(block: Block) -> Indices:
    return np.flatnonzero((block.lo < block.beta) & (block.beta < block.hi))


def _factored(block: Block, free: Indices) -> Matrix:
    """A basis of as many of the free variables as LAPACK finds safely independent."""
    from scipy.linalg.lapack import dpotrf

    if has_explicit_features(block.form):
        free = free[: len(block.points)]
    first, others = free[0], free[1:]
    A = np.empty((len(others), len(others)))
    copy_rows(block.rows, others, others, A)
    shift = block.rows[first, others] - block.rows[first, first] / 2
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
        self.cache, self.columns = share_of(state)
        self.stored, self.space = basis.storage(2 * _SMALL_FACTOR), np.empty(0)
        self.pair_work = 0

    def _work(self, block: Block, tolerance: float, budget: int, is_plain: bool) -> int:
        tally = self.state.tally
        tally["plain"] = is_plain
        work = work_on(self.state, block, self.stored, tolerance, budget)
        tally["plain"] = False
        return work

    def _solve(self, block: Block, tolerance: float, is_whole: bool) -> Iterator[None]:
        """Pair steps alone, until they have cost as much as a factor would."""
        tally = self.state.tally
        for _ in range(_MOST_SLICES):
            held, budget, is_plain = basis.basis_in(self.stored), self.budget, not is_whole
            if is_whole and not held.length[0] and len(free := _free_in(block)) > _SMALL_FACTOR:
                owed = int(_FACTOR_WORK * len(free) ** 3) - self.pair_work
                if is_plain := owed > 0 or tally[0]["stalls"] and tally[0]["credit"] < 0:
                    budget = min(budget, max(owed, budget // 16))
                else:
                    self.stored, self.pair_work = _factored(block, free), 0
                    held = basis.basis_in(self.stored)
            work = self._work(block, tolerance, budget, bool(is_plain))
            self.pair_work += work if is_whole and is_plain else 0
            if held.length[0] == len(held.members):
                self.stored = basis.grown(self.stored)
            elif work < budget:
                return
            yield

    def _round(self, free: int, tolerance: float) -> Iterator[None]:
        state, held = self.state, basis.basis_in(self.stored)
        gap, b = float(state.tally[0]["gap"]), state.tally[0]["b"]
        excess = state.g - b
        entering = np.count_nonzero(
            (excess > 0) & (state.beta == state.lo) | (excess < 0) & (state.beta == state.hi)
        )
        is_rough = not held.length[0] and gap > _ROUGH_GAP and entering > max(_REACH, free // 4)
        is_whole = not is_rough and free <= _MOST_FREE
        if is_whole:
            room, reach, gain = free, min(_LEAST_REACH + entering, _CROWDED_REACH), _GAIN
            gain = gain if entering else math.inf
        elif is_rough:
            room, reach, gain = 0, _REACH, _ROUGH_GAIN
        else:
            room, reach, gain = 0, _CROWDED_REACH, _CROWDED_GAIN
            held.length[0] = 0
        chosen = np.sort(working_set(state, self.stored, room, int(reach)))
        q, members = len(chosen), held.members[: held.length[0]]
        members[:] = chosen.searchsorted(members)
        if len(self.space) < q * q:
            self.space = np.empty(q * q + q * q // 4)
        K = self.space[: q * q].reshape(q, q)
        yield from self.cache.block(self.columns[chosen], K)
        block = _block(state, chosen, K)
        yield from self._solve(block, max(tolerance, gap / gain), is_whole)
        held = basis.basis_in(self.stored)
        held.members[: held.length[0]] = chosen[held.members[: held.length[0]]]
        close(state, block, chosen)

    def run(self, least_gap: float) -> Generator[None, None, bool]:
        state, tally = self.state, self.state.tally
        yield from self.cache.prefill()
        while True:
            yield from self.cache.push(state, self.columns)
            coarseness = max(self.cache.factors.coarseness, tally[0]["coarseness"])
            tally["coarseness"] = coarseness
            outcome, free, tolerance = reviewed(state, self.stored, least_gap)
            if outcome == rounds.FORGOTTEN:
                continue
            is_done = outcome == rounds.FINISHED
            noise = EPS * coarseness * math.sqrt(tally[0]["drift"]) * math.sqrt(state.size.max())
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
    slices = _Descent(state, budget).run(least_gap)
    try:
        while True:
            next(slices)
            if through_w:
                state.w[0] = state.points @ state.beta
            yield state
    except StopIteration as end:
        if end.value and not through_w:
            return True
    state.g[:], state.g_low[:], state.rows[PUSHED], state.w[:] = state.y, 0.0, 0.0, 0.0
    state.tally["drift"] = state.tally["coarseness"] = 0.0
    return False
