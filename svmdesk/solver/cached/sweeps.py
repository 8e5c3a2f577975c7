"""Pair steps for a large block, where choosing each pair among all would cost more than the step.

One pass picks the worst violators of each stretch of the block. Pair steps among those few give
a direction, and only then is the block's g updated. While no bound is met, each direction is made
conjugate to the one before.
"""

import numpy as np

from svmdesk.base.arrays import Indices, Vector
from svmdesk.solver.lowlevel.arithmetic import add_four, each, muladd
from svmdesk.solver.lowlevel.jit import allocating, entry, inner
from svmdesk.solver.optimality import extremes, is_free
from svmdesk.solver.pair import pair_step
from svmdesk.solver.types import Block, Tally

_WORK_PER_ROW_VALUE, _WORK_PER_PASS_VALUE, _WORK_PER_PICKED_VALUE = 2, 12, 30
_PICKED, _GAP_LEFT = 32, 0.25  # variables, and the share of the gap that their steps leave
_LEAST_CURVATURE = 1e-3  # of a conjugate direction, over that of the plain one


@inner
def _pick(block: Block, b: float, picked: Indices) -> tuple[int, float, float]:
    """Fill `picked`. Return how many it has, and the greatest and least g that count."""
    q, stretches = len(block.g), len(picked) // 2
    count, top, bottom = 0, -np.inf, np.inf
    for k in range(stretches):
        start, stop = k * q // stretches, (k + 1) * q // stretches
        beta, g = block.beta[start:stop], block.g[start:stop]
        i, j = extremes(beta, g, block.lo[start:stop], block.hi[start:stop], b)
        if i >= 0:
            picked[count], top = start + i, max(top, g[i])
            count += 1
        if j >= 0:
            picked[count], bottom = start + j, min(bottom, g[j])
            count += j != i
    return count, top, bottom


@allocating
def _part(block: Block, picked: Indices) -> Block:
    m = len(picked)
    own, rows, slot = np.empty((6, m)), np.empty((m, m)), np.empty(m + 1, np.int64)
    for k in range(m):
        i, row = picked[k], block.rows[block.slot[picked[k]]]
        own[0, k], own[1, k], own[2, k] = block.beta[i], block.g[i], block.lo[i]
        own[3, k], own[4, k], own[5, k], slot[k] = block.hi[i], block.size[i], block.diagonal[i], k
        for c in range(k + 1):
            rows[k, c] = rows[c, k] = row[picked[c]]
    beta, g, lo, hi, size, diagonal = own[0], own[1], own[2], own[3], own[4], own[5]
    return Block(
        block.form, block.points, beta, g, lo, hi, size, diagonal, block.pending, rows, slot, 0.0
    )


@inner
def _times_kernel(block: Block, moved: Indices, changes: Vector, out: Vector) -> None:
    """`changes` ends in three zeros, so that four rows can be read at a time."""
    for i in each(len(out)):
        out[i] = 0.0
    rows, slot, last = block.rows, block.slot, len(moved) - 1
    for k in range(0, len(moved), 4):
        a, b = rows[slot[moved[k]]], rows[slot[moved[min(k + 1, last)]]]
        c, d = rows[slot[moved[min(k + 2, last)]]], rows[slot[moved[min(k + 3, last)]]]
        scales = changes[k], changes[k + 1], changes[k + 2], changes[k + 3]
        add_four(out, scales, (a, b, c, d), 0, len(out))


@inner
def _conjugate_step(
    block: Block,
    moved: Indices,
    d: Vector,
    b: float,
    Kd: Vector,
    p: Vector,
    Kp: Vector,
    last: float,
) -> float:
    """Make p the mix of d and p that is conjugate to p, and go to the minimum along it.

    `last` is pᵀKp, or 0 to start anew. Return the new pᵀKp, or 0 if the step cannot be taken.
    """
    beta, g, q = block.beta, block.g, len(block.g)
    own = across = slope = 0.0
    for k in range(len(moved)):
        own += d[k] * Kd[moved[k]]
        across += d[k] * Kp[moved[k]]
        slope += d[k] * (g[moved[k]] - b)
    mix = -across / last if last > 0 else 0.0
    curvature = own + mix * across
    if not (own > 0 and curvature > _LEAST_CURVATURE * own):
        return 0.0
    step, outside = slope / curvature, 0
    for i in each(q):
        p[i] *= mix
    for k in range(len(moved)):
        p[moved[k]] += d[k]
    for i in range(q):
        value = muladd(step, p[i], beta[i])
        outside += (value < block.lo[i]) | (value > block.hi[i])
    if outside:
        return 0.0
    for i in each(q):
        Kp[i] = muladd(mix, Kp[i], Kd[i])
    for i in each(q):
        g[i] = muladd(-step, Kp[i], g[i])
    for i in each(q):
        beta[i] = muladd(step, p[i], beta[i])
    return curvature


@entry
def steps_among_few(block: Block, tallies: Tally, tolerance: float, budget: int) -> int:
    """Work until the gap is within the tolerance or the budget is spent. Return the work."""
    tally, beta, g, q, work = tallies[0], block.beta, block.g, len(block.g), 0
    picked, targets, changes = np.empty(_PICKED, np.int64), np.empty(_PICKED), np.empty(_PICKED + 3)
    Kd, p, Kp, curvature, b = np.empty(q), np.zeros(q), np.zeros(q), 0.0, tally["b"]
    while work < budget:
        count, top, bottom = _pick(block, b, picked)
        if not top - bottom > tolerance:
            break
        b, part = (top + bottom) / 2, _part(block, picked[:count])
        for _ in range(2 * count):
            if pair_step(part, b, _GAP_LEFT * (top - bottom))[1] < 0:
                break
            tally["pair_steps"] += 1
        m, inside = 0, True
        for k in range(count):
            i = picked[k]
            if part.beta[k] != beta[i]:
                picked[m], changes[m], targets[m] = i, part.beta[k] - beta[i], part.beta[k]
                inside &= is_free(part.beta, part.lo, part.hi, k)
                m += 1
        if not m:
            break
        changes[m] = changes[m + 1] = changes[m + 2] = 0.0
        _times_kernel(block, picked[:m], changes, Kd)
        work += q * (_WORK_PER_ROW_VALUE * m + _WORK_PER_PASS_VALUE)
        work += _WORK_PER_PICKED_VALUE * count**2
        curvature = (
            _conjugate_step(block, picked[:m], changes, b, Kd, p, Kp, curvature) if inside else 0.0
        )
        if not curvature:
            for k in range(m):
                beta[picked[k]] = targets[k]
            for i in each(q):
                g[i] -= Kd[i]
    return work
