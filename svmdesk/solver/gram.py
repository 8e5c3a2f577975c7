"""Kernel values, and sums of them. Every kernel formula is in `_finish`."""

import numpy as np

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.solver.arithmetic import add_scaled, exp_negative, muladd, span, tanh, two_sum
from svmdesk.solver.jit import allocating, entry, inline, inner
from svmdesk.solver.types import GAUSSIAN, POWER, TANH, Block, Form

_TILE = 256
_NEGLIGIBLE = 60.0  # exp(−60) times the largest multiplier is far below rounding


@inner
def _finish(form: Form, out: Vector, count: int) -> None:
    """Turn dot products, or squared distances for the Gaussian, into kernel values."""
    if form.kind == GAUSSIAN:
        for i in range(count):
            out[i] = exp_negative(-form.gamma * out[i])
    elif form.kind == TANH:
        for i in range(count):
            out[i] = tanh(muladd(form.gamma, out[i], form.coef0))
    elif form.kind == POWER:
        for i in range(count):
            base = out[i] = muladd(form.gamma, out[i], form.coef0)
            for _ in range(form.degree - 1):
                out[i] *= base


@inner
def kernel_row(
    form: Form, sources: Matrix, j: int, targets: Matrix, start: int, stop: int, out: Vector
) -> None:
    """out[i] = K(sources[:, j], targets[:, start + i])."""
    count, done = stop - start, 0
    if len(targets) >= 2:  # the plane in one pass
        x1, x2, done = sources[0, j], sources[1, j], 2
        u1, u2 = targets[0, start:stop], targets[1, start:stop]
        if form.kind == GAUSSIAN:
            for i in range(count):
                out[i] = muladd(u2[i] - x2, u2[i] - x2, (u1[i] - x1) ** 2)
        else:
            for i in range(count):
                out[i] = muladd(x2, u2[i], x1 * u1[i])
    else:
        for i in range(count):
            out[i] = 0.0
    for k in range(done, len(targets)):
        x, along = sources[k, j], targets[k, start:stop]
        if form.kind == GAUSSIAN:
            for i in range(count):
                out[i] = muladd(along[i] - x, along[i] - x, out[i])
        else:
            add_scaled(out, x, along, 0, count)
    _finish(form, out, count)


@inner
def fill_diagonal(form: Form, points: Matrix, out: Vector) -> None:
    for i in range(len(out)):
        out[i] = 0.0
    if form.kind != GAUSSIAN:
        for k in range(len(points)):
            for i in range(len(out)):
                out[i] = muladd(points[k, i], points[k, i], out[i])
    _finish(form, out, len(out))


@inner
def fill_sizes(form: Form, points: Matrix, out: Vector) -> float:
    """Fill `Problem.size` and return its maximum, which is infinite if the kernel overflows."""
    # A sigmoid can be zero on the diagonal and large off it.
    fill_diagonal(Form(form.kind, form.gamma, abs(form.coef0), form.degree), points, out)
    largest = 0.0
    for i in range(len(out)):
        largest = max(largest, out[i] if out[i] < np.inf else np.inf)
    if form.kind == TANH:
        for i in range(len(out)):
            out[i] = largest
    return largest


@entry
def kernel_matrix(form: Form, sources: Matrix, targets: Matrix) -> Matrix:
    """K between every source (a row of the result) and every target."""
    out = np.empty((sources.shape[1], targets.shape[1]))
    for j in range(len(out)):
        kernel_row(form, sources, j, targets, 0, targets.shape[1], out[j])
    return out


@inline
def row_cost(form: Form, points: Matrix) -> int:
    """The work of one kernel value. A unit of work is about one vectorized multiply-add."""
    return len(points) + (4 if form.kind >= GAUSSIAN else form.degree if form.kind == POWER else 0)


@inline
def slot_of(block: Block, j: int) -> int:
    """Where in `block.rows` variable j's kernel row is, after computing it if need be."""
    if block.slot[j] < 0:
        q = len(block.beta)
        block.slot[j] = block.slot[q]
        block.slot[q] += 1
        kernel_row(block.form, block.points, j, block.points, 0, q, block.rows[block.slot[j]])
    slot: int = block.slot[j]
    return slot


@inline
def _out_of_reach(gamma: float, sources: Matrix, j: int, box: Matrix) -> bool:
    squared = 0.0
    for k in range(len(sources)):
        squared += max(box[0, k] - sources[k, j], sources[k, j] - box[1, k], 0.0) ** 2
    return gamma * squared > _NEGLIGIBLE


@allocating
def accumulate(
    form: Form,
    sources: Matrix,
    chosen: Indices,
    weights: Vector,
    targets: Matrix,
    high: Vector,
    low: Vector,
) -> int:
    """Add Σ weights·K(sources[:, chosen], target) to high + low, and return the work done.

    The sum is compensated: its terms are as large as C and cancel to about 1. A narrow
    Gaussian skips the tiles that it cannot reach, which pays when neighbours are adjacent.
    """
    d, n = targets.shape
    row, box, values = np.empty(_TILE), np.empty((2, d)), 0
    skips = form.kind == GAUSSIAN and len(chosen) > 16
    for start in range(0, n, _TILE):
        stop = min(start + _TILE, n)
        for k in range(d if skips else 0):
            least, most = np.inf, -np.inf
            for i in span(start, stop):
                least, most = min(least, targets[k, i]), max(most, targets[k, i])
            box[0, k], box[1, k] = least, most
        values += _add_tile(
            form, sources, chosen, weights, targets, start, stop, high, low, row, box, skips
        )
    return int(values * (row_cost(form, targets) + 1) + 20 * n)


@inner
def _add_tile(
    form: Form,
    sources: Matrix,
    chosen: Indices,
    weights: Vector,
    targets: Matrix,
    start: int,
    stop: int,
    high: Vector,
    low: Vector,
    row: Vector,
    box: Matrix,
    skips: bool,
) -> int:
    high, low, values = high[start:stop], low[start:stop], 0
    for s in range(len(chosen)):
        if skips and _out_of_reach(form.gamma, sources, chosen[s], box):
            values += 4
            continue
        kernel_row(form, sources, chosen[s], targets, start, stop, row)
        weight = weights[s]
        for i in range(len(high)):
            total = muladd(weight, row[i], high[i])
            low[i] += muladd(weight, row[i], high[i] - total)
            high[i] = total
        values += len(high)
    for i in range(len(high)):
        high[i], low[i] = two_sum(high[i], low[i])
    return values


@entry
def expand(form: Form, sources: Matrix, weights: Vector, targets: Matrix) -> Vector:
    """Σ weights·K(source, target) for every target."""
    chosen, count = np.empty(len(weights), np.int64), 0
    nonzero = np.empty(len(weights))
    for j in range(len(weights)):
        chosen[count], nonzero[count] = j, weights[j]
        count += weights[j] != 0
    high, low = np.zeros(targets.shape[1]), np.zeros(targets.shape[1])
    accumulate(form, sources, chosen[:count], nonzero[:count], targets, high, low)
    return high
