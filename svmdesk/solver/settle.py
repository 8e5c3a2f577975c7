"""From the β where the solver stopped to the β to show, and a verdict on it."""

import math

import numpy as np

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.solver.formulas import has_explicit_features
from svmdesk.solver.least_norm import invariants, project
from svmdesk.solver.lowlevel.arithmetic import add_scaled, clip, dot, exact_sum, largest_magnitude
from svmdesk.solver.lowlevel.bits import ZERO_SO_FAR, hash_of, keep_larger, value_of
from svmdesk.solver.lowlevel.jit import allocating, entry, inner
from svmdesk.solver.optimality import energy, is_free, offset, survey_free
from svmdesk.solver.types import (
    EPS,
    LEAST_NORM_UP_TO,
    TOLERANCE,
    Block,
    Iterate,
    Problem,
    State,
    unpack,
)
from svmdesk.solver.working_set import gather

Verdict = tuple[float, float, float, float, float, float]  # see `_judge`

_MOST_IMBALANCE = 1e-9  # of Σβ over Σ|β|: beyond it β is not feasible, however level g is
_NARROWEST_MARGIN, _WIDEST_MARGIN = 1e-9, 3e-7  # of |g − b|, within which g counts as b
_DIFFERENT = 1e-7  # of the largest β: two solutions that differ by less are the same
_UNEVENNESS = 0.01  # of the largest β, in the search for another solution
_SMALL_PIVOT = 1e-8  # of the kernel values: with a smaller one, rounding shows in β
# β is put on a bound that is within the first share of the largest β, if that changes g by no
# more than the second or is within the third share, which is mere rounding.
_SNAP_SHARE, _SNAP_CHANGE, _SNAP_ROUNDING = 1e-11, 1e-9, 1e-14


@allocating
def _on_margin(problem: Problem, iterate: Iterate) -> Indices:
    """The free variables, then the bound ones with g = b."""
    beta, g, lo, hi, tally = iterate.beta, iterate.g, problem.lo, problem.hi, iterate.tally[0]
    free, _, grain = survey_free(beta, g, lo, hi, problem.size)
    rounding = EPS * math.sqrt(energy(beta, problem.size) * largest_magnitude(problem.size))
    width = min(_NARROWEST_MARGIN + 2 * (max(tally["gap"], 0.0) + grain + rounding), _WIDEST_MARGIN)
    chosen, first, count, b = np.empty(len(g), np.int64), 0, free, tally["b"]
    for i in range(len(g)):
        if is_free(beta, lo, hi, i):
            chosen[first] = i
            first += 1
        elif abs(g[i] - b) <= width and lo[i] < hi[i]:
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
            if abs(other[i] - before[i]) > _DIFFERENT * scale:
                return True
        if attempt == 0:
            # Pull bound variables inwards and free ones unevenly: whatever can move, will.
            for i in range(m):
                inward = (before[i] == block.lo[i]) - 1.0 * (before[i] == block.hi[i])
                target[i] = before[i] + scale * (inward + _UNEVENNESS * math.sin(1.0 + i * i))
            project(Q, other, block.lo, block.hi, target)
    return False


@inner
def _snap(problem: Problem, beta: Vector, margin: Indices) -> None:
    """Put on its bound whatever only rounding keeps off it."""
    scale = largest_magnitude(beta)
    for i in margin:
        reach = min(
            _SNAP_SHARE * scale, max(_SNAP_CHANGE / problem.size[i], _SNAP_ROUNDING * scale)
        )
        for bound in (problem.lo[i], problem.hi[i]):
            if abs(beta[i] - bound) <= reach:
                beta[i] = bound


@allocating
def _share(problem: Problem, beta: Vector, margin: Indices) -> bool:
    """Give identical variables their mean. Return whether any of them could have differed."""
    points, m = problem.points, len(margin)
    table = np.zeros(2 * m + 1, np.int64)  # an open hash table of positions in `margin`, from 1
    leader, total, count = np.empty(m, np.int64), np.zeros(m), np.zeros(m)
    shared = False
    sketch = np.zeros(points.shape[1])  # equal for equal points
    for axis in range(len(points)):
        add_scaled(sketch, math.sin(1.0 + axis * axis), points[axis], 0, len(sketch))
    for k in range(m):
        i = margin[k]
        at = hash_of(sketch[i]) % len(table)
        while table[at]:
            j = margin[table[at] - 1]
            same = sketch[i] == sketch[j] and problem.y[i] == problem.y[j]
            same &= (problem.hi[i] > 0) == (problem.hi[j] > 0)
            for axis in range(len(points) if same else 0):
                same &= points[axis, i] == points[axis, j]
            if same and problem.lo[i] == problem.lo[j] and problem.hi[i] == problem.hi[j]:
                break
            # With different weights they keep what they have, but one could take from the other.
            shared |= same and beta[i] < problem.hi[i] and beta[j] > problem.lo[j]
            shared |= same and beta[j] < problem.hi[j] and beta[i] > problem.lo[i]
            at = (at + 1) % len(table)
        table[at] = table[at] or k + 1
        leader[k] = table[at] - 1
        total[leader[k]] += beta[i] - beta[margin[leader[k]]]
        count[leader[k]] += 1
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


@inner
def _may_be_flat(problem: Problem, least_norm: bool) -> bool:
    """Whether to look for directions along the margin in which the objective is flat."""
    is_chosen = least_norm and len(problem.y) <= LEAST_NORM_UP_TO
    return problem.form.is_mercer and (is_chosen or not problem.form.separates_all)


@entry
def examined(state: State) -> Indices:
    """The variables among which another solution is looked for."""
    problem, iterate = unpack(state)
    return _on_margin(problem, iterate)[: LEAST_NORM_UP_TO if _may_be_flat(problem, True) else 0]


@entry
def has_alternative(state: State, part: Indices) -> bool:
    """Whether these variables can change and leave the objective as it is."""
    problem, iterate = unpack(state)
    block = gather(problem, iterate, part, len(part))
    Q = invariants(block)
    return len(Q) < len(part) and _has_alternative(block, Q, False)


@allocating
def _choose(
    problem: Problem,
    iterate: Iterate,
    least_norm: bool,
    is_definite: bool,
    centre: Vector,
    beta: Vector,
) -> tuple[bool, bool, bool]:
    form, margin = problem.form, _on_margin(problem, iterate)
    unique, ill_determined, distinct = True, False, len(margin) < 2
    if is_definite:
        distinct = True
    elif 1 < len(margin) <= len(beta) <= LEAST_NORM_UP_TO and _may_be_flat(problem, least_norm):
        block = gather(problem, iterate, margin, len(margin))
        Q, last = invariants(block), margin[-1]
        pivot, distinct = largest_magnitude(Q[-1]) ** 2, len(Q) == len(margin)
        ill_determined = not is_free(beta, problem.lo, problem.hi, last) or not distinct
        ill_determined |= pivot < _SMALL_PIVOT * largest_magnitude(block.size)
        if not distinct:
            # A strictly definite K is singular only to rounding, unless points coincide.
            unique = not _has_alternative(block, Q, least_norm) or form.separates_all
        for k in range(len(margin)):
            beta[margin[k]] = block.beta[k]
    _snap(problem, beta, margin)
    unique &= distinct or not _share(problem, beta, margin)
    if largest_magnitude(centre) > 0:
        _cancel_sum(problem, beta, margin)
    changed = False
    for i in margin:
        changed |= beta[i] != iterate.beta[i]
    return changed, unique, ill_determined


@inner
def _judge(problem: Problem, iterate: Iterate, centre: Vector) -> Verdict:
    """Return b, the ends of its interval, the KKT violation, the same allowing for rounding,
    and the rounding in g. `centre` is what was subtracted from explicit features.
    """
    beta, g, lo, hi, size = iterate.beta, iterate.g, problem.lo, problem.hi, problem.size
    b, i, j = offset(beta, g, lo, hi, size)
    floor, ceiling = g[i] if i >= 0 else -np.inf, g[j] if j >= 0 else np.inf
    away = math.sqrt(dot(centre, centre, 0, len(centre)))
    excess, mass = abs(exact_sum(beta) - problem.sum), 0.0
    for k in range(len(g)):
        mass += abs(beta[k])
    # This takes rounding errors to be independent, so that they add in squares. Where it matters
    # whether they are, `recheck` measures them.
    if has_explicit_features(problem.form):
        w = iterate.w[0]
        unit = (3 + math.sqrt(len(w) / 2)) * EPS * math.sqrt(dot(w, w, 0, len(w)))
        unit += EPS * 2 * math.sqrt((problem.form.degree - 1) * energy(beta, size))
        if len(centre) and not problem.sum:
            # A remainder of Σβ makes w depend on the origin: the caller's, or one among the points.
            unit += excess * max(away, math.sqrt(largest_magnitude(size)))
    else:
        unit = 2 * EPS * math.sqrt(problem.form.degree * iterate.tally[0]["drift"])
        unit *= 1 + iterate.tally[0]["coarseness"]
    worst = rounding = ZERO_SO_FAR
    for k in range(len(g)):
        error = unit * (math.sqrt(size[k]) + away) + 2 * EPS * abs(problem.y[k])
        rising = g[k] - b if beta[k] < hi[k] else -np.inf
        falling = b - g[k] if beta[k] > lo[k] else -np.inf
        breach = max(rising, falling) + error
        worst = keep_larger(worst, np.inf if math.isnan(breach) else breach, True)
        rounding = keep_larger(rounding, error, beta[k] != 0)
    if not excess <= _MOST_IMBALANCE * mass:
        worst = keep_larger(worst, TOLERANCE + abs(excess / mass), True)
    violation = max(floor - b, b - ceiling, 0.0)
    return b, floor, ceiling, violation, value_of(worst), value_of(rounding)


@entry
def judge(state: State, centre: Vector) -> Verdict:
    problem, iterate = unpack(state)
    return _judge(problem, iterate, centre)


@entry
def choose(
    state: State, least_norm: bool, is_definite: bool, centre: Vector, beta: Vector
) -> tuple[bool, bool, bool, Verdict]:
    """Turn `beta`, a copy of the state's, into the one to show.

    `is_definite` tells that the margin is all free, and K far from singular on it.
    Return whether β changed, whether no other optimal one was found (a large problem is not
    searched), whether it is ill-determined (another start might show another), and the verdict if
    it did not change.
    """
    problem, iterate = unpack(state)
    changed, unique, ill_determined = _choose(
        problem, iterate, least_norm, is_definite, centre, beta
    )
    return changed, unique, ill_determined, _judge(problem, iterate, centre)
