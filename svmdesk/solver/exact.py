"""The exact step: minimize over all free variables at once.

Two-dimensional points give K a low or nearly low rank, and pair steps then crawl along flat
valleys. This step goes straight down each valley to a bound, and solves for the rest.
"""

import numpy as np

from svmdesk.base.arrays import Indices, Mask
from svmdesk.solver.basis import append, drop, new_column, solve_lower, solve_upper
from svmdesk.solver.gram import slot_of
from svmdesk.solver.lowlevel.arithmetic import add_four, add_scaled, clip
from svmdesk.solver.lowlevel.jit import inline, inner
from svmdesk.solver.optimality import is_free
from svmdesk.solver.types import EPS, Basis, Block

_SAFE_PIVOT = 1e-5  # of the kernel values: a greater pivot is surely not rounding
_PIVOT_ROUNDINGS = 8  # in each term of a pivot
# The work that each member costs besides its arithmetic: in a change of the factor, in a move
# along a flat direction, and in a Newton step.
_FACTOR_OVERHEAD, _MOVE_OVERHEAD, _NEWTON_OVERHEAD = 100, 200, 300
_BLOCK_PASSES = 8  # the work of finding the free variables, in passes over the block


@inline
def _direction_from_scratch(basis: Basis, sign: float, outsider: float) -> None:
    """Move the other members by sign·R⁻¹scratch, and let the first keep Σβ at zero."""
    order, direction = basis.length[0] - 1, basis.direction
    for k in range(order):
        direction[k + 1] = sign * basis.scratch[k]
    solve_upper(basis.R, direction[1:], order)
    direction[0], direction[order + 1] = -outsider, outsider
    for k in range(order):
        direction[0] -= direction[k + 1]


@inline
def _advance(block: Block, basis: Basis, count: int, step: float) -> tuple[float, int]:
    """Move `count` members along the direction, by `step` or to the first bound.

    Return the step taken and the position of the member that stopped it, or −1.
    """
    blocker = -1
    for k in range(count):
        i, rate = basis.members[k], basis.direction[k]
        room = (block.hi[i] if rate > 0 else block.lo[i]) - block.beta[i]
        if rate != 0 and room / rate <= step:
            step, blocker = room / rate, k
    for k in range(count):
        i, rate = basis.members[k], basis.direction[k]
        moved = clip(block.beta[i] + step * rate, block.lo[i], block.hi[i])
        if k == blocker:
            moved = block.hi[i] if rate > 0 else block.lo[i]
        block.pending[i] += moved - block.beta[i]
        block.beta[i] = moved
    return step, blocker


@inner
def _update_g(block: Block, moved: Indices) -> None:
    rows, pending, whole = block.rows, block.pending, len(moved) - len(moved) % 4
    for first in range(0, whole, 4):
        i, j, k, m = moved[first], moved[first + 1], moved[first + 2], moved[first + 3]
        a, b = rows[slot_of(block, i)], rows[slot_of(block, j)]
        c, d = rows[slot_of(block, k)], rows[slot_of(block, m)]
        scales = -pending[i], -pending[j], -pending[k], -pending[m]
        add_four(block.g, scales, (a, b, c, d), 0, len(block.g))
    for i in moved[whole:]:
        add_scaled(block.g, -pending[i], rows[slot_of(block, i)], 0, len(block.g))
    for i in moved:
        pending[i] = 0.0


@inline
def _admit(block: Block, basis: Basis, j: int) -> int:
    """Make j a member or, if the curvature is not positive with it, descend to a bound."""
    work = 0
    while is_free(block.beta, block.lo, block.hi, j):
        count = basis.length[0]
        pivot = new_column(block, basis, j) if count else np.inf
        work += count * (count + _FACTOR_OVERHEAD)
        if pivot > _SAFE_PIVOT * (block.size[j] + block.size[basis.members[0] if count else j]):
            append(basis, j, pivot)
            break
        _direction_from_scratch(basis, -1.0, 1.0)
        basis.members[count] = j
        slope = noise = 0.0
        for k in range(count + 1):
            slope += basis.direction[k] * (block.g[basis.members[k]] - block.g[j])
            noise += _PIVOT_ROUNDINGS * EPS * basis.direction[k] ** 2 * block.size[basis.members[k]]
        if pivot > noise:
            append(basis, j, pivot)
            break
        for k in range(count + 1 if slope < 0 else 0):
            basis.direction[k] *= -1
        _, blocker = _advance(block, basis, count + 1, abs(slope) / pivot if pivot > 0 else np.inf)
        _update_g(block, basis.members[: count + 1])
        work += (count + 1) * (len(block.g) + count + _MOVE_OVERHEAD)
        if blocker < 0 or blocker == count:
            break
        drop(basis, blocker)
    return work


@inline
def _newton(block: Block, basis: Basis, budget: int) -> int:
    """Level g over the members, dropping each one that meets a bound on the way."""
    moving = basis.length[0]
    left, work = 1.0, 0  # a partial step scales all differences of g alike, so g can wait
    while basis.length[0] > 1 and work < budget:
        count = basis.length[0]
        for k in range(count - 1):
            basis.scratch[k] = block.g[basis.members[k + 1]] - block.g[basis.members[0]]
        solve_lower(basis.R, basis.scratch, count - 1)
        _direction_from_scratch(basis, left, 0.0)
        step, blocker = _advance(block, basis, count, 1.0)
        work += count * (3 * count + _NEWTON_OVERHEAD)
        if blocker < 0:
            break
        left *= 1 - step
        dropped = basis.members[blocker]
        drop(basis, blocker)
        basis.members[count - 1] = dropped
    _update_g(block, basis.members[:moving])
    return work + int(moving + _BLOCK_PASSES) * len(block.g)


@inner
def exact_step(block: Block, basis: Basis, is_member: Mask, budget: int) -> int:
    """Return the work done. It stops early, with β feasible, at the budget or a full basis."""
    beta, lo, hi, work = block.beta, block.lo, block.hi, 0
    for j in range(len(beta)):
        is_member[j] = False
    for k in range(basis.length[0] - 1, -1, -1):
        if is_free(beta, lo, hi, basis.members[k]):
            is_member[basis.members[k]] = True
        else:
            work += basis.length[0] * (basis.length[0] + _FACTOR_OVERHEAD)
            drop(basis, k)
    for j in range(len(beta)):
        if is_free(beta, lo, hi, j) & ~is_member[j]:
            if work > budget or basis.length[0] == len(basis.members):
                return work
            work += _admit(block, basis, j)
    return work + _newton(block, basis, budget)
