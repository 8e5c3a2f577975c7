"""From the β where the solver stopped to the β to show, and a verdict on it."""

import math

import numpy as np

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.solver.arithmetic import bits, clip, dot, exact_sum
from svmdesk.solver.jit import allocating, inner, lean_entry
from svmdesk.solver.least_norm import invariants, project
from svmdesk.solver.optimality import energy, is_free, largest_magnitude, offset, survey_free
from svmdesk.solver.state import unpack
from svmdesk.solver.types import (
    DOT,
    EPS,
    GAUSSIAN,
    LEAST_NORM_UP_TO,
    TANH,
    TOLERANCE,
    Block,
    Iterate,
    Problem,
    State,
)
from svmdesk.solver.working_set import gather

Verdict = tuple[float, float, float, float, float, float]  # see `_judge`

_MOST_IMBALANCE = 1e-9  # of Σβ over Σ|β|: beyond it β is not feasible, however level g is


@allocating
def _on_margin(problem: Problem, iterate: Iterate) -> Indices:
    """The free variables, then the bound ones with g = b."""
    beta, g, lo, hi, tally = iterate.beta, iterate.g, problem.lo, problem.hi, iterate.tally[0]
    free, _, grain = survey_free(beta, g, lo, hi, problem.size)
    rounding = EPS * math.sqrt(energy(beta, problem.size) * largest_magnitude(problem.size))
    width = min(1e-9 + 2 * (max(tally["gap"], 0.0) + grain + rounding), 3e-7)
    chosen, first, count, b = np.empty(len(g), np.int64), 0, free, tally["b"]
    for i in range(len(g)):
        if is_free(beta, lo, hi, i):
            chosen[first] = i
            first += 1
        elif abs(g[i] - b) <= width:
            chosen[count] = i
            count += 1
    return chosen[:count]


@allocating
def _has_alternative(block: Block, Q: Matrix, least_norm: bool) -> bool:
    """Whether another β on the block is as good. If asked, move to the one of least norm."""
    beta, m = block.beta, len(block.beta)
    scale, before, target = largest_magnitude(beta), beta.copy(), np.zeros(m)
    project(Q, beta, block.lo, block.hi, target)
    other = beta.copy()
    if not least_norm:
        for i in range(m):
            beta[i] = before[i]
    for attempt in range(2):
        for i in range(m):
            if abs(other[i] - before[i]) > 1e-7 * scale:
                return True
        if attempt == 0:
            # Pull bound variables inwards and free ones unevenly: whatever can move, will.
            for i in range(m):
                inward = (before[i] == block.lo[i]) - 1.0 * (before[i] == block.hi[i])
                target[i] = before[i] + scale * (inward + 0.01 * math.sin(1.0 + i * i))
            project(Q, other, block.lo, block.hi, target)
    return False


@inner
def _snap(problem: Problem, beta: Vector, margin: Indices) -> None:
    """Put on its bound whatever only rounding keeps off it."""
    scale = largest_magnitude(beta)
    for i in margin:
        reach = min(1e-11 * scale, max(1e-9 / problem.size[i], 1e-14 * scale))
        for bound in (problem.lo[i], problem.hi[i]):
            if abs(beta[i] - bound) <= reach:
                beta[i] = bound


@allocating
def _share(problem: Problem, beta: Vector, margin: Indices) -> bool:
    """Give identical variables their mean. Return whether any of them could have differed."""
    points, m = problem.points, len(margin)
    table = np.zeros(2 * m + 1, np.int64)  # an open hash table of positions in `margin`, from 1
    leader, total, count = np.empty(m, np.int64), np.zeros(m), np.zeros(m)
    for k in range(m):
        i, code = margin[k], 0
        for x in points[:, i]:
            code = (code ^ bits(x + 0.0) ^ (code >> 29)) * 0x2545F4914F6CDD1D
        at = ((code >> 24) & (2**39 - 1)) % len(table)
        while table[at]:
            j = margin[table[at] - 1]
            same = problem.y[i] == problem.y[j] and problem.lo[i] == problem.lo[j]
            for axis in range(len(points)):
                same &= points[axis, i] == points[axis, j]
            if same:
                break
            at = (at + 1) % len(table)
        table[at] = table[at] or k + 1
        leader[k] = table[at] - 1
        total[leader[k]] += beta[i] - beta[margin[leader[k]]]
        count[leader[k]] += 1
    shared = False
    for k in range(m):
        i = margin[k]
        mean = beta[i] + total[k] / count[k] if leader[k] == k else beta[margin[leader[k]]]
        beta[i] = clip(mean, problem.lo[i], problem.hi[i])
        shared |= leader[k] != k and is_free(beta, problem.lo, problem.hi, i)
    return shared


@inner
def _cancel_sum(problem: Problem, beta: Vector, margin: Indices) -> None:
    """Make Σβ exactly zero: far from the origin, what is left of it is multiplied by ‖x‖².

    The smallest free variable has the finest last bit to do it with.
    """
    finest = -1
    for i in margin:
        if is_free(beta, problem.lo, problem.hi, i) and (
            finest < 0 or abs(beta[i]) < abs(beta[finest])
        ):
            finest = i
    if finest >= 0:
        beta[finest] = clip(beta[finest] - exact_sum(beta), problem.lo[finest], problem.hi[finest])


@allocating
def _choose(
    problem: Problem, iterate: Iterate, least_norm: bool, centre: Vector, beta: Vector
) -> tuple[bool, bool, bool]:
    kind, margin = problem.form.kind, _on_margin(problem, iterate)
    least_norm &= len(beta) <= LEAST_NORM_UP_TO
    unique, delicate, distinct = True, False, len(margin) < 2
    if len(margin) > 1 and kind != TANH and (least_norm or kind != GAUSSIAN):
        part = margin[:LEAST_NORM_UP_TO]
        block = gather(problem, iterate, part, len(part))
        Q, last = invariants(block), margin[-1]
        pivot, distinct = largest_magnitude(Q[-1]) ** 2, len(Q) == len(margin)
        delicate = not is_free(beta, problem.lo, problem.hi, last) or len(Q) < len(part)
        delicate |= pivot < 1e-8 * largest_magnitude(block.size)
        if len(Q) < len(part):
            # A Gaussian kernel is singular only to rounding, unless points coincide.
            unique = not _has_alternative(block, Q, least_norm) or kind == GAUSSIAN
        for k in range(len(part)):
            beta[part[k]] = block.beta[k]
    _snap(problem, beta, margin)
    unique &= distinct or not _share(problem, beta, margin)
    if largest_magnitude(centre) > 0:
        _cancel_sum(problem, beta, margin)
    changed = False
    for i in margin:
        changed |= beta[i] != iterate.beta[i]
    return changed, unique, delicate


@inner
def _judge(problem: Problem, iterate: Iterate, centre: Vector) -> Verdict:
    """Return b, the ends of its interval, the KKT violation, the same allowing for rounding,
    and the rounding in g. `centre` is what was subtracted from explicit features.
    """
    beta, g, lo, hi, size = iterate.beta, iterate.g, problem.lo, problem.hi, problem.size
    b, i, j = offset(beta, g, lo, hi, size)
    floor, ceiling = g[i] if i >= 0 else -np.inf, g[j] if j >= 0 else np.inf
    away = math.sqrt(dot(centre, centre, 0, len(centre)))
    excess, mass = abs(exact_sum(beta)), 0.0
    for k in range(len(g)):
        mass += abs(beta[k])
    # This takes rounding errors to be independent, so that they add in squares. Where it matters
    # whether they are, `recheck` measures them.
    if problem.form.kind == DOT:
        w = iterate.w[0]
        unit = (3 + math.sqrt(len(w) / 2)) * EPS * math.sqrt(dot(w, w, 0, len(w)))
        unit += EPS * 2 * math.sqrt((problem.form.degree - 1) * energy(beta, size))
        if len(centre):
            # A remainder of Σβ makes w depend on the origin: the caller's, or one among the points.
            unit += excess * max(away, math.sqrt(largest_magnitude(size)))
    else:
        unit = 2 * EPS * math.sqrt(problem.form.degree * iterate.tally[0]["drift"])
    worst = rounding = 0
    for k in range(len(g)):
        error = unit * (math.sqrt(size[k]) + away) + 2 * EPS * abs(problem.y[k])
        rising = g[k] - b if beta[k] < hi[k] else -np.inf
        falling = b - g[k] if beta[k] > lo[k] else -np.inf
        breach = max(rising, falling) + error
        worst = max(worst, bits(np.inf if math.isnan(breach) else breach))
        rounding = max(rounding, bits(error) if beta[k] != 0 else 0)
    if not excess <= _MOST_IMBALANCE * mass:
        worst = max(worst, bits(TOLERANCE + abs(excess / mass)))
    violation = max(floor - b, b - ceiling, 0.0)
    bound, noise = np.int64(worst).view(np.float64), np.int64(rounding).view(np.float64)
    return b, floor, ceiling, violation, bound, noise


@lean_entry
def judge(state: State, centre: Vector) -> Verdict:
    problem, iterate = unpack(state)
    return _judge(problem, iterate, centre)


@lean_entry
def choose(
    state: State, least_norm: bool, centre: Vector, beta: Vector
) -> tuple[bool, bool, bool, Verdict]:
    """Turn `beta`, a copy of the state's, into the one to show.

    Return whether it changed, whether it is the only optimal one, whether it is delicate (so
    ill-determined that another start might show another), and the verdict if it did not change.
    """
    problem, iterate = unpack(state)
    changed, unique, delicate = _choose(problem, iterate, least_norm, centre, beta)
    return changed, unique, delicate, _judge(problem, iterate, centre)
