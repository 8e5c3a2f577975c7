"""The SMO step, with the second-order choice of pair of Fan, Chen and Lin (2005)."""

from svmdesk.base.arrays import Vector
from svmdesk.solver.arithmetic import NO_KEY, index_of, key, muladd
from svmdesk.solver.gram import slot_of
from svmdesk.solver.jit import inline
from svmdesk.solver.optimality import extremes
from svmdesk.solver.types import Block


@inline
def _curvature(block: Block, i: int, j: int, row: Vector) -> float:
    """Along β_i + s, β_j − s. Where it is zero or negative, the floor sends the step to a bound."""
    floor = 1e-16 * block.size[i] + 1e-300
    curvature: float = max(block.diagonal[i] + block.diagonal[j] - 2 * row[j], floor)
    return curvature


@inline
def pair_step(block: Block, near: float, tolerance: float) -> tuple[int, int, float]:
    """Raise β_i and lower β_j by the best amount. Return i, j and the gap before the step.

    If the gap is within the tolerance nothing moves, and j is −1.
    """
    beta, g, lo, hi = block.beta, block.g, block.lo, block.hi
    i, lowest = extremes(beta, g, lo, hi, near)
    gap = g[i] - g[lowest] if i >= 0 and lowest >= 0 else 0.0
    if not gap > tolerance:
        return i, -1, gap

    row_i, top, best = block.rows[slot_of(block, i)], g[i], NO_KEY
    for j in range(len(g)):
        slope = top - g[j]
        gain = key(slope * slope / _curvature(block, i, j, row_i), j)
        best = max(best, gain if (beta[j] > lo[j]) & (slope > tolerance / 2) else NO_KEY)
    j = index_of(best)
    row_j = block.rows[slot_of(block, j)]

    room_i, room_j = hi[i] - beta[i], beta[j] - lo[j]
    step = min((top - g[j]) / _curvature(block, i, j, row_i), room_i, room_j)
    new_i = hi[i] if step == room_i else min(beta[i] + step, hi[i])
    new_j = lo[j] if step == room_j else max(beta[j] - step, lo[j])
    fall_i, fall_j = beta[i] - new_i, beta[j] - new_j
    beta[i], beta[j] = new_i, new_j
    for k in range(len(g)):
        g[k] += muladd(fall_i, row_i[k], fall_j * row_j[k])
    return i, j, gap
