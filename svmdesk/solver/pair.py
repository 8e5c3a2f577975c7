"""The SMO step, with the second-order choice of pair of Fan, Chen and Lin (2005).

Raising β_i and lowering β_j by the same s keeps Σβ = 0, and lowers the objective by
(g_i − g_j)·s − ½ η s², where η = K_ii + K_jj − 2 K_ij. The best s is (g_i − g_j) / η.
"""

from svmdesk.base.arrays import Vector
from svmdesk.solver.gram import slot_of
from svmdesk.solver.lowlevel.arithmetic import each, larger, muladd
from svmdesk.solver.lowlevel.bits import NO_KEY, index_of, keep_best
from svmdesk.solver.lowlevel.jit import inline
from svmdesk.solver.optimality import extremes
from svmdesk.solver.types import Block

# The least η, as a share of K_ii and for a K_ii of zero. Where the objective is flat or concave
# along the pair, so small an η sends the step to a bound.
_LEAST_ETA_SHARE, _LEAST_ETA = 1e-16, 1e-300


@inline
def pair_step(block: Block, b: float, tolerance: float) -> tuple[int, int, float]:
    """Raise β_i and lower β_j by the best amount. Return i, j and the gap before the step.

    If the gap is within the tolerance nothing moves, and j is −1. A rough b will do.
    """
    beta, g, lo, hi = block.beta, block.g, block.lo, block.hi

    # Choose i: of the variables that can rise, the one with the greatest g.
    i, lowest = extremes(beta, g, lo, hi, b)
    gap = g[i] - g[lowest] if i >= 0 and lowest >= 0 else 0.0
    if not gap > tolerance:
        return i, -1, gap
    K_i = block.rows[slot_of(block, i)]

    # Choose j: of those that can fall, the one that gains most together with i.
    j = _best_partner(block, i, K_i, tolerance)
    K_j = block.rows[slot_of(block, j)]

    # The best step, if there were no box.
    eta = _eta(block, i, j, K_i)
    step = (g[i] - g[j]) / eta
    new_i, new_j = moved_pair(beta[i], beta[j], step, hi[i], lo[j])

    # Update β, and g = y − Kβ.
    change_i, change_j = new_i - beta[i], new_j - beta[j]
    beta[i], beta[j] = new_i, new_j
    for k in each(len(g)):
        g[k] -= muladd(change_i, K_i[k], change_j * K_j[k])
    return i, j, gap


@inline
def moved_pair(
    beta_i: float, beta_j: float, step: float, hi_i: float, lo_j: float
) -> tuple[float, float]:
    """Clip the step to the box. A variable that reaches its bound is put exactly on it."""
    room_i, room_j = hi_i - beta_i, beta_j - lo_j
    step = min(step, room_i, room_j)
    new_i = hi_i if step == room_i else min(beta_i + step, hi_i)
    new_j = lo_j if step == room_j else max(beta_j - step, lo_j)
    return new_i, new_j


@inline
def _eta(block: Block, i: int, j: int, K_i: Vector) -> float:
    """The objective's curvature along the pair."""
    least = _LEAST_ETA_SHARE * block.size[i] + _LEAST_ETA
    eta: float = larger(block.diagonal[i] + block.diagonal[j] - 2 * K_i[j], least)
    return eta


@inline
def _best_partner(block: Block, i: int, K_i: Vector, tolerance: float) -> int:
    """The j with the greatest (g_i − g_j)² / η, which is twice the gain of an unclipped step."""
    beta, g, lo, best = block.beta, block.g, block.lo, NO_KEY
    for j in each(len(g)):
        slope, can_fall = g[i] - g[j], beta[j] > lo[j]
        gain = slope * slope / _eta(block, i, j, K_i)
        best = keep_best(best, gain, j, can_fall & (slope > tolerance / 2))
    return index_of(best)
