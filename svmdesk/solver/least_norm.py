"""Choosing among many optimal β.

They differ only on the margin (g = b), along directions that change neither Kβ nor Σβ. So they
form a polytope, {β: Qβ = Qβ*, lo ≤ β ≤ hi}, and the one of least norm is a projection onto it.
"""

import math

import numpy as np

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.solver.gram import slot_of
from svmdesk.solver.lowlevel.arithmetic import add_scaled, clip, dot, each, largest_magnitude
from svmdesk.solver.lowlevel.jit import allocating, inner
from svmdesk.solver.types import Block

_LEAST_PIVOT = 1e-200  # below it, the squares that normalize a row may underflow
_FLAT = 1e-8  # a direction is flat when the whole of β along it moves g by less
_LEAST_FLAT, _MOST_FLAT = 1e-14, 1e-8  # limits to that, as shares of the kernel values
_TINY = 1e-300  # stands in for a divisor of zero
_LEAST_RESCALE, _MOST_RESCALE = 0.03, 30  # beyond these a rank-one change loses too many digits
_NEGLIGIBLE_MOVE = 1e-12  # of the largest β
_RELEASE_FACTOR = 100  # leaving a bound takes this many negligible moves, which prevents cycles
_FULL_LEVERAGE = 1 - 1e-13  # 1, to within rounding
_MOST_STEPS_PER_VARIABLE = 20


@allocating
def invariants(block: Block) -> Matrix:
    """Rows spanning what must not change: ones, then a pivoted Cholesky factor of K."""
    m = len(block.beta)
    Q, left = np.empty((m, m)), np.empty(m)
    origin = block.rows[slot_of(block, 0)]
    flat = _FLAT / max(largest_magnitude(block.beta), _TINY)
    for i in range(m):
        scale = block.size[i] + block.size[0]
        Q[0, i] = 1.0
        left[i] = block.diagonal[i] - 2 * origin[i] + origin[0]
        left[i] -= max(clip(flat, _LEAST_FLAT * scale, _MOST_FLAT * scale), _LEAST_PIVOT)
    for rank in range(1, m):
        pivot = 0
        for i in range(m):
            pivot = i if left[i] > left[pivot] else pivot
        if left[pivot] <= 0:
            return Q[:rank]
        row, kernel = Q[rank], block.rows[slot_of(block, pivot)]
        for i in each(m):
            row[i] = (kernel[i] - origin[i]) + (origin[0] - kernel[0])
        for k in range(1, rank):
            add_scaled(row, -Q[k, pivot], Q[k], 0, m)
        if row[pivot] <= 0:
            return Q[:rank]
        scale = 1 / math.sqrt(row[pivot])
        for i in each(m):
            row[i] *= scale
            left[i] -= row[i] ** 2
        left[pivot] = -np.inf
    return Q


@inner
def _orthonormalize(Q: Matrix, loose: Vector, scratch: Vector) -> None:
    """Combine rows so that they are orthonormal over the columns where `loose` is 1."""
    m = len(loose)
    for k in range(len(Q)):
        for sweep in range(3):
            for i in each(m):
                scratch[i] = Q[k, i] * loose[i]
            for earlier in range(k if sweep < 2 else 0):
                add_scaled(Q[k], -dot(Q[earlier], scratch, 0, m), Q[earlier], 0, m)
        scale = 1 / math.sqrt(dot(scratch, scratch, 0, m))
        for i in each(m):
            Q[k, i] *= scale


@inner
def _leverage(Q: Matrix, j: int) -> float:
    total = 0.0
    for k in range(len(Q)):
        total += Q[k, j] ** 2
    return total


@inner
def _toggle(Q: Matrix, loose: Vector, j: int, scratch: Vector) -> None:
    """Pin or release column j, and keep the rows orthonormal by a rank-one change."""
    m, sign = len(loose), 1 - 2 * loose[j]
    loose[j] = 1 - loose[j]
    root = math.sqrt(1 + sign * _leverage(Q, j))
    if not _LEAST_RESCALE < root < _MOST_RESCALE:
        _orthonormalize(Q, loose, scratch)
        return
    for i in each(m):
        scratch[i] = 0.0
    for k in range(len(Q)):
        add_scaled(scratch, Q[k, j], Q[k], 0, m)
    for k in range(len(Q)):
        add_scaled(Q[k], -sign * Q[k, j] / (root * (1 + root)), scratch, 0, m)


@allocating
def project(Q: Matrix, beta: Vector, lo: Vector, hi: Vector, target: Vector) -> None:
    """Move β within the polytope to the point nearest `target`, by an active-set method."""
    m = len(beta)
    loose, pull, scratch = np.empty(m), np.empty(m), np.empty(m)
    for i in range(m):
        loose[i] = 1.0
    _orthonormalize(Q, loose, scratch)
    small = _NEGLIGIBLE_MOVE * largest_magnitude(beta)
    for _ in range(_MOST_STEPS_PER_VARIABLE * m):
        for i in each(m):
            pull[i] = target[i] - beta[i]
            scratch[i] = pull[i] * loose[i]
        for k in range(len(Q)):
            add_scaled(pull, -dot(Q[k], scratch, 0, m), Q[k], 0, m)
        step, turning, hardest = 1.0, -1, 0.0
        for i in range(m):
            room = max((hi[i] - beta[i]) / pull[i], (lo[i] - beta[i]) / pull[i])
            first = (room < step) | ((room == step) & (abs(pull[i]) > hardest))
            # At a leverage of 1 the others determine this variable, and it moves by rounding alone.
            if (
                first & (loose[i] == 1) & (abs(pull[i]) > small)
                and _leverage(Q, i) < _FULL_LEVERAGE
            ):
                step, turning, hardest = room, i, abs(pull[i])
        for i in range(m):
            beta[i] = clip(beta[i] + step * pull[i] * loose[i], lo[i], hi[i])
        if turning >= 0:
            beta[turning] = hi[turning] if pull[turning] > 0 else lo[turning]
        else:
            hardest = _RELEASE_FACTOR * small
            for i in range(m):
                inward = (1 - loose[i]) * (pull[i] if beta[i] == lo[i] else -pull[i])
                if inward > hardest:
                    turning, hardest = i, inward
            if turning < 0:
                return
        _toggle(Q, loose, turning, scratch)
