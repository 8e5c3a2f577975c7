"""The main loop: choose a working set, solve it, push the change into g, and again."""

import math

import numpy as np

from svmdesk.base.arrays import Indices, Matrix
from svmdesk.solver.basis import basis_in
from svmdesk.solver.exact import exact_step
from svmdesk.solver.formulas import has_explicit_features
from svmdesk.solver.gradient import forget, push
from svmdesk.solver.gram import row_cost, rows_made
from svmdesk.solver.lowlevel.arithmetic import dot, largest_magnitude
from svmdesk.solver.lowlevel.jit import allocating, entry, inline, inner
from svmdesk.solver.optimality import energy, offset, survey_free
from svmdesk.solver.pair import pair_step
from svmdesk.solver.total import absorb, penalize, steer
from svmdesk.solver.types import (
    EPS,
    FINE,
    TOLERANCE,
    Basis,
    Block,
    Iterate,
    Problem,
    State,
    Tally,
    unpack,
)
from svmdesk.solver.working_set import gather, most_violating, neighbourhoods, restore_sum

FINISHED, UNFINISHED, BASIS_FULL, FORGOTTEN = range(4)  # the last: g must be made afresh

MOST_FREE = 1000  # with more free variables than this, no block holds them all
_NEIGHBOURS = 128  # of each of the two worst violators, in a crowded round
_CROWDED_GAIN = 100  # a crowded round ends once it has narrowed the gap this many times
COARSE = 1e-7  # enough for the promised 1e-6, where every further digit costs a sweep
_NEAR_ROUNDING = 1e3  # a gap within this many roundings may be beyond the reach of any step
USUAL_REACH = 256  # bound variables per side that working sets grow to

# Work is counted in vectorized multiply-adds.
_PAIR_WORK_PER_VARIABLE, _PAIR_OVERHEAD = 8, 400
_SURVEY_WORK_PER_VARIABLE = 40  # of finding b, the gap and a working set
_UNLIMITED = 2**62

# Sharing a block's work between the two kinds of step.
_FACTOR_SPEEDUP = 8  # adding a variable to a factor of order m takes about (2m)² over this
_EXACT_DISCOUNT = 4  # an exact step is charged its work over this
# After a small edit few variables enter, and pair steps beside a large factor need only find them.
_LARGE_FACTOR, _EDIT_DISCOUNT = 100, 16
_SHORTEST_BURST = 2  # pair steps
_BURST_BASE, _FREE_PER_EXTRA_STEP = 8, 4  # the longest burst grows with the free variables
_MOST_DOUBTFUL_BURSTS = 12  # those that may have gone round in circles
_SPARE_EXACT_STEPS = 20  # a block should need no more than this and one for each variable

# Noticing a stall, and getting out of it.
_NARROWER_GAP, _LEAST_GAIN = 0.99, 1e-13  # progress, as shares of the gap and of the objective
_IDLE_ROUNDS, _FREE_PER_EXTRA_ROUND = 8, 8  # allowed before the first stall
_WORK_AFTER_STALL = 1e5  # that the pair steps do alone after the first
_MOST_NOISY_STALLS = 2  # fresh tries where rounding exceeds the tolerance
_MOST_STALLS_WITH_TOTAL = 6  # the level need not converge, as for an indefinite K
_MOST_DOUBLINGS = 40  # keeps what doubles at each stall within an integer

# g is computed afresh if its rounding matters and its drift is some times that of a fresh g.
# The nearer rounding is to the promised 1e-6, the less of it may be avoidable.
_MOST_DRIFT, _DRIFT_ALLOWANCE = 1e-10, 16.0
_SERIOUS_DRIFT, _SERIOUS_DRIFT_ALLOWANCE = 5e-8, 1.01


@inline
def _exact_step_work(order: int, new: int, known: int, q: int) -> int:
    """An estimate: extend a factor from `known` to `order` by trying `new` variables, solve
    with it twice, and update the g of all q variables.
    """
    return new * (order + known) ** 2 // _FACTOR_SPEEDUP + (order + 2) * (2 * order + q)


@allocating
def solve_block(
    block: Block, basis: Basis, tallies: Tally, tolerance: float, budget: int, crowded: bool
) -> int:
    """Alternate bursts of pair steps with exact steps, and return the work done.

    Pair steps add their work to the tally's credit, and an exact step waits until that covers
    its own. So neither kind takes much longer than the other.
    """
    tally, q, work = tallies[0], len(block.g), 0
    is_member, b = np.empty(q, np.bool_), tally["b"]
    per_row = q * row_cost(block.form, block.points)
    per_pair = _PAIR_WORK_PER_VARIABLE * q + _PAIR_OVERHEAD
    rank = len(block.points) + 1 if has_explicit_features(block.form) else q
    last_was_exact, doubtful_bursts = False, 0
    while work + rows_made(block) * per_row < budget and doubtful_bursts < _MOST_DOUBTFUL_BURSTS:
        free, _, grain = survey_free(block.beta, block.g, block.lo, block.hi, block.size)
        order, known = min(free, rank), min(basis.length[0], free)
        follows_edit = tally["small_edit"] and known > _LARGE_FACTOR and not crowded
        discount = _EDIT_DISCOUNT if follows_edit else 1
        needed = _exact_step_work(order, free - known, known, q) // discount
        # A crowded round's factor is not kept, so one that cannot be finished is work lost.
        can_finish = not crowded or (order**3 - known**3) // 2 < budget
        may_be_exact = can_finish and not tally["plain"]

        if may_be_exact and not last_was_exact and free > 1 and tally["credit"] >= needed:
            spent = exact_step(block, basis, is_member, budget)
            work, last_was_exact = work + spent, True
            tally["exact_steps"] += 1
            if basis.length[0] == len(basis.members) or spent > budget:
                if crowded:
                    tally["credit"] = min(tally["credit"], 0.0) - spent
                break
            tally["credit"] = min(tally["credit"] - spent / (_EXACT_DISCOUNT * discount), 0.0)
            continue

        burst = _BURST_BASE + free // _FREE_PER_EXTRA_STEP
        if may_be_exact:
            until_exact = int((needed - tally["credit"]) / per_pair) + 1
            burst = max(_SHORTEST_BURST, min(until_exact, burst))
        burst = min(burst, (budget - work) // per_pair + 1)
        for _ in range(burst):
            i, j, gap = pair_step(block, b, tolerance + grain)
            if j < 0:
                return work + rows_made(block) * per_row
            b = block.g[i]
            tally["pair_steps"] += 1
        # Steps may go round in circles on the block's rounded g. The caller has a truer one.
        many_exact = last_was_exact and tally["exact_steps"] % (q + _SPARE_EXACT_STEPS) == 0
        doubtful_bursts += gap < _NEAR_ROUNDING * grain or many_exact
        work, last_was_exact = work + burst * per_pair, False
        tally["credit"] += burst * per_pair
    return work + rows_made(block) * per_row


@inner
def _is_stuck(problem: Problem, iterate: Iterate, free: int) -> bool:
    """Whether many rounds in a row have improved neither the objective nor the gap."""
    tally, beta, n = iterate.tally[0], iterate.beta, len(iterate.beta)
    objective = dot(beta, problem.y, 0, n) + dot(beta, iterate.g, 0, n)
    objective -= 2 * tally["level"] * tally["total"]
    tally["idle_rounds"] += 1
    if tally["best_gap"] == 0 or tally["gap"] < _NARROWER_GAP * tally["best_gap"]:
        if tally["best_gap"] == 0:
            tally["best_objective"] = objective
        tally["best_gap"], tally["idle_rounds"] = tally["gap"], 0
    if objective > tally["best_objective"] + _LEAST_GAIN * abs(objective):
        tally["best_objective"], tally["idle_rounds"] = objective, 0
    allowed = (_IDLE_ROUNDS + free // _FREE_PER_EXTRA_ROUND) * 2 ** tally["stalls"]
    stuck: bool = tally["idle_rounds"] > allowed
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
    if tally["stiffness"] and tally["stalls"] >= _MOST_STALLS_WITH_TOTAL:
        return True
    return not tally["gap"] > max(COARSE, _NEAR_ROUNDING * rounding)


@inner
def _break_stall(iterate: Iterate, basis: Basis) -> None:
    """Discard the factor and leave the work to pair steps, for twice as long at each stall.

    Above rounding every pair step gains, and they converge by themselves, so this ends.
    """
    tally = iterate.tally[0]
    tally["credit"] = min(tally["credit"], -_WORK_AFTER_STALL * 2 ** tally["stalls"])
    tally["stalls"] = min(tally["stalls"] + 1, _MOST_DOUBLINGS)
    tally["idle_rounds"] = basis.length[0] = 0


@inner
def _has_drifted(problem: Problem, iterate: Iterate) -> bool:
    drift: float = iterate.tally[0]["drift"]
    rounding = EPS * math.sqrt(drift * largest_magnitude(problem.size))
    allowance = _SERIOUS_DRIFT_ALLOWANCE if rounding > _SERIOUS_DRIFT else _DRIFT_ALLOWANCE
    return rounding > _MOST_DRIFT and drift > allowance * energy(iterate.beta, problem.size)


@allocating
def close_round(
    problem: Problem, iterate: Iterate, block: Block, chosen: Indices, b: float
) -> None:
    for k in range(len(chosen)):
        iterate.beta[chosen[k]] = block.beta[k]
    if block.stiffness:
        absorb(problem, iterate, block)
    restore_sum(problem, iterate.beta, iterate.g, b)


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
        basis.length[0], tolerance = 0, max(tolerance / 2, tally["gap"] / _CROWDED_GAIN)
        tally["credit"] = min(tally["credit"], 0.0)  # each block must earn its own factor
    if crowded and problem.form.is_local:
        chosen = neighbourhoods(problem, iterate, i, j, _NEIGHBOURS)
    else:
        room = 0 if crowded else free
        chosen = most_violating(problem, beta, guide, guide_b, basis, room, tally["reach"])
        tally["reach"] = max(tally["reach"], min(2 * tally["reach"], USUAL_REACH))

    block = gather(problem, iterate, chosen, len(chosen))
    for k in range(basis.length[0]):
        basis.members[k] = k
    if block.stiffness:
        penalize(block, iterate)
    work = solve_block(block, basis, iterate.tally, tolerance, budget, crowded)
    for k in range(basis.length[0]):
        basis.members[k] = chosen[basis.members[k]]
    close_round(problem, iterate, block, chosen, b)
    return work


@inner
def review(
    problem: Problem, iterate: Iterate, basis: Basis, least_gap: float
) -> tuple[int, int, float, int, int, float]:
    """Judge an iterate whose g is up to date.

    Return the outcome, the count of free variables, b, the worst violators and the gap to aim at.
    """
    beta, g, lo, hi, size = iterate.beta, iterate.g, problem.lo, problem.hi, problem.size
    tally, outcome = iterate.tally[0], UNFINISHED
    free, _, grain = survey_free(beta, g, lo, hi, size)
    tolerance, pull = max(least_gap, COARSE if free > MOST_FREE else FINE), -np.inf
    if tally["stiffness"]:
        pull, coarser = steer(problem, iterate, tolerance)
        grain += coarser
    b, i, j = offset(beta, g, lo, hi, size)
    tally["gap"] = gap = max(g[i] - g[j] if i >= 0 and j >= 0 else 0.0, pull)
    done = not gap > tolerance + 2 * grain
    if not done and _is_stuck(problem, iterate, free):
        done = _is_down_to_rounding(problem, iterate, i, j, grain)
        if not done:
            _break_stall(iterate, basis)
    if done:
        tally["b"], outcome = b, FINISHED
        if _has_drifted(problem, iterate):
            forget(problem, iterate)
            outcome = FORGOTTEN
    return outcome, free, b, i, j, tolerance


@entry
def run(state: State, stored: Matrix, least_gap: float, budget: int) -> int:
    """Work for about `budget` units, or until the gap is `least_gap` or as small as need be."""
    (problem, iterate), basis = unpack(state), basis_in(stored)
    n, work, has_stepped = len(iterate.beta), 0, False
    while True:
        spent, finished = push(problem, iterate, budget - min(work, budget // 2))
        work += spent + _SURVEY_WORK_PER_VARIABLE * n
        if not finished:
            if work < budget:
                continue
            return UNFINISHED
        outcome, free, b, i, j, tolerance = review(problem, iterate, basis, least_gap)
        if outcome == FINISHED:
            return FINISHED
        if outcome == FORGOTTEN:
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
    push(problem, iterate, _UNLIMITED)
    beta, g, n = iterate.beta, iterate.g, len(iterate.g)
    everything = np.empty(n, np.int64)
    for k in range(n):
        everything[k] = k
    block = gather(problem, iterate, everything, min(n, 2))
    i, j, _ = pair_step(block, iterate.tally[0]["b"], COARSE)
    if j >= 0:
        beta[i], beta[j] = block.beta[i], block.beta[j]
        push(problem, iterate, _UNLIMITED)
        iterate.tally[0]["pair_steps"] += 1
    iterate.tally[0]["b"] = offset(beta, g, problem.lo, problem.hi, problem.size)[0]
    return i, j
