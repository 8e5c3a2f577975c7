"""The main loop: choose a working set, solve it, push the change into g, and again."""

import math

import numpy as np

from svmdesk.base.arrays import Matrix
from svmdesk.solver.arithmetic import dot
from svmdesk.solver.basis import basis_in
from svmdesk.solver.exact import exact_step
from svmdesk.solver.gradient import forget, push
from svmdesk.solver.gram import row_cost
from svmdesk.solver.jit import allocating, entry, inner, lean_entry
from svmdesk.solver.optimality import energy, largest_magnitude, offset, survey_free
from svmdesk.solver.pair import pair_step
from svmdesk.solver.state import unpack
from svmdesk.solver.types import (
    DOT,
    EPS,
    FINE,
    GAUSSIAN,
    TOLERANCE,
    Basis,
    Block,
    Iterate,
    Problem,
    State,
    Tally,
)
from svmdesk.solver.working_set import gather, most_violating, neighbourhoods, restore_sum

FINISHED, UNFINISHED, BASIS_FULL = range(3)

MOST_FREE = 1000  # with more free variables than this, no block holds them all
_NEIGHBOURS = 128
_COARSE = 1e-7  # enough for the promised 1e-6, where every further digit costs a sweep
_MOST_DRIFT = 1e-10
_NEAR_ROUNDING = 1e3  # a gap within this many roundings may be beyond the reach of any step
_FIRST_DEBT = 1e5  # work that the pair steps do alone after a first stall
_MOST_NOISY_STALLS = 2  # fresh tries where rounding exceeds the tolerance
_MOST_DOUBLINGS = 40  # keeps the debt and the patience within an integer


@allocating
def _solve_block(
    block: Block, basis: Basis, tallies: Tally, tolerance: float, budget: int, crowded: bool
) -> int:
    """Alternate pair steps and exact steps, giving each kind about the same work.

    A crowded round's basis is not kept, so a factor that it leaves half made is work lost.
    """
    tally, q, work = tallies[0], len(block.g), 0
    is_member, near = np.empty(q, np.bool_), tally["b"]
    per_row, per_pair = q * row_cost(block.form, block.points), 8 * q + 400
    rank = len(block.points) + 1 if block.form.kind == DOT else q
    stale, lingering, burst = True, 0, 0
    while work + block.slot[q] * per_row < budget and lingering < 12:
        free, _, grain = survey_free(block.beta, block.g, block.lo, block.hi, block.size)
        order, known = min(free, rank), min(basis.length[0], free)
        price = (free - known) * (order + known) ** 2 // 8 + (order + 2) * (2 * order + q)
        fits = not crowded or order**3 - known**3 < 2 * budget
        if stale and free > 1 and fits and tally["credit"] >= price:
            spent = exact_step(block, basis, is_member, budget)
            work, stale = work + spent, False
            tally["exact_steps"] += 1
            if basis.length[0] == len(basis.members) or spent > budget:
                if crowded:
                    tally["credit"] = min(tally["credit"], 0.0) - spent
                break
            tally["credit"] = min(tally["credit"] - spent / 4, 0.0)
            continue
        burst = max(2, min(int((price - tally["credit"]) / per_pair) + 1, 8 + free // 4))
        burst = min(burst if fits else 8 + free // 4, (budget - work) // per_pair + 1)
        for _ in range(burst):
            i, j, gap = pair_step(block, near, tolerance + grain)
            if j < 0:
                return work + int(block.slot[q]) * per_row
            near = block.g[i]
            tally["pair_steps"] += 1
        # So near to rounding, steps may go round in circles. The caller judges by a truer g.
        lingering += gap < _NEAR_ROUNDING * grain or (
            not stale and tally["exact_steps"] % (q + 20) == 0
        )
        work, stale = work + burst * per_pair, True
        tally["credit"] += burst * per_pair
    return work + int(block.slot[q]) * per_row


@inner
def _is_stuck(problem: Problem, iterate: Iterate, free: int) -> bool:
    """Whether many rounds in a row have improved neither the objective nor the gap."""
    tally, beta, n = iterate.tally[0], iterate.beta, len(iterate.beta)
    objective = dot(beta, problem.y, 0, n) + dot(beta, iterate.g, 0, n)
    tally["idle_rounds"] += 1
    if tally["best_gap"] == 0 or tally["gap"] < 0.99 * tally["best_gap"]:
        if tally["best_gap"] == 0:
            tally["best_objective"] = objective
        tally["best_gap"], tally["idle_rounds"] = tally["gap"], 0
    if objective > tally["best_objective"] + 1e-13 * abs(objective):
        tally["best_objective"], tally["idle_rounds"] = objective, 0
    stuck: bool = tally["idle_rounds"] > (8 + free // 8) << tally["stalls"]
    return stuck


@inner
def _is_down_to_rounding(problem: Problem, iterate: Iterate, i: int, j: int, grain: float) -> bool:
    """Whether the gap between i and j is too small to matter, or may be rounding's doing."""
    size, tally = max(problem.size[i], problem.size[j]), iterate.tally[0]
    for k in range(len(iterate.beta)):
        size = max(size, problem.size[k] if iterate.beta[k] != 0 else 0.0)
    rounding = EPS * math.sqrt(energy(iterate.beta, problem.size)) * math.sqrt(size)
    rounding += grain + EPS * (abs(problem.y[i]) + abs(problem.y[j]))
    if rounding > TOLERANCE and tally["stalls"] >= _MOST_NOISY_STALLS:
        # Rounding alone rules out `optimal`, and steps that follow its noise keep the gap wide.
        return True
    return not tally["gap"] > max(_COARSE, _NEAR_ROUNDING * rounding)


@inner
def _break_stall(iterate: Iterate, basis: Basis) -> None:
    """Discard the factor and leave the work to pair steps, for twice as long at each stall.

    Above rounding every pair step gains, and they converge by themselves, so this ends.
    """
    tally = iterate.tally[0]
    tally["credit"] = min(tally["credit"], -_FIRST_DEBT * (1 << tally["stalls"]))
    tally["stalls"] = min(tally["stalls"] + 1, _MOST_DOUBLINGS)
    tally["idle_rounds"] = basis.length[0] = 0


@inner
def _has_drifted(problem: Problem, iterate: Iterate) -> bool:
    drift: float = iterate.tally[0]["drift"]
    rounding = EPS * math.sqrt(drift * largest_magnitude(problem.size))
    # The nearer rounding is to the promised 1e-6, the less of it may be avoidable.
    allowance = 1.01 if rounding > 5e-8 else 16.0
    return rounding > _MOST_DRIFT and drift > allowance * energy(iterate.beta, problem.size)


@allocating
def _round(
    problem: Problem,
    iterate: Iterate,
    basis: Basis,
    free: int,
    b: float,
    i: int,
    j: int,
    tolerance: float,
    budget: int,
) -> int:
    """Choose a working set and solve it, where i and j are the worst violators."""
    beta, g, tally, crowded = iterate.beta, iterate.g, iterate.tally[0], free > MOST_FREE
    guide, guide_b = (iterate.guide, 0.0) if tally["guided"] else (g, b)
    tally["b"], tally["guided"] = b, False
    if crowded:
        basis.length[0], tolerance = 0, max(tolerance / 2, tally["gap"] / 100)
    if crowded and problem.form.kind == GAUSSIAN:
        chosen = neighbourhoods(problem, iterate, i, j, _NEIGHBOURS)
    else:
        room = 0 if crowded else free
        chosen = most_violating(problem, beta, guide, guide_b, basis, room, tally["reach"])
        tally["reach"] = max(tally["reach"], min(2 * tally["reach"], 256))

    block = gather(problem, iterate, chosen, len(chosen))
    for k in range(basis.length[0]):
        basis.members[k] = k
    work = _solve_block(block, basis, iterate.tally, tolerance, budget, crowded)
    for k in range(basis.length[0]):
        basis.members[k] = chosen[basis.members[k]]
    for k in range(len(chosen)):
        beta[chosen[k]] = block.beta[k]
    restore_sum(problem, beta, g, b)
    return work


@lean_entry
def run(state: State, stored: Matrix, least_gap: float, budget: int) -> int:
    """Work for about `budget` units, or until the gap is `least_gap` or as small as need be."""
    (problem, iterate), basis = unpack(state), basis_in(stored)
    beta, g, lo, hi, size = iterate.beta, iterate.g, problem.lo, problem.hi, problem.size
    tally, n, work, has_stepped = iterate.tally[0], len(beta), 0, False
    while True:
        spent, finished = push(problem, iterate, budget - min(work, budget // 2))
        work += spent + 40 * n
        if not finished:
            if work < budget:
                continue
            return UNFINISHED
        free, _, grain = survey_free(beta, g, lo, hi, size)
        b, i, j = offset(beta, g, lo, hi, size)
        tally["gap"] = gap = g[i] - g[j] if i >= 0 and j >= 0 else 0.0
        tolerance = max(least_gap, _COARSE if free > MOST_FREE else FINE)
        done = not gap > tolerance + 2 * grain
        if not done and _is_stuck(problem, iterate, free):
            done = _is_down_to_rounding(problem, iterate, i, j, grain)
            if not done:
                _break_stall(iterate, basis)
        if done:
            tally["b"] = b
            if not _has_drifted(problem, iterate):
                return FINISHED
            forget(problem, iterate)
            continue
        if basis.length[0] == len(basis.members):
            return BASIS_FULL
        # With many features the look at g alone can use up the budget, so one round is assured.
        if work >= budget and has_stepped:
            return UNFINISHED
        has_stepped = True
        work += _round(problem, iterate, basis, free, b, i, j, tolerance, budget)


@entry
def single_pair_step(state: State) -> tuple[int, int]:
    """One plain SMO step over all variables. Return (i, j), with j = −1 at the optimum."""
    problem, iterate = unpack(state)
    push(problem, iterate, 2**62)
    beta, g, n = iterate.beta, iterate.g, len(iterate.g)
    everything = np.empty(n, np.int64)
    for k in range(n):
        everything[k] = k
    block = gather(problem, iterate, everything, min(n, 2))
    i, j, _ = pair_step(block, iterate.tally[0]["b"], _COARSE)
    if j >= 0:
        beta[i], beta[j] = block.beta[i], block.beta[j]
        push(problem, iterate, 2**62)
        iterate.tally[0]["pair_steps"] += 1
    iterate.tally[0]["b"] = offset(beta, g, problem.lo, problem.hi, problem.size)[0]
    return i, j
