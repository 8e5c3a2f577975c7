"""Kernel values, and sums of them."""

import numpy as np

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.solver.formulas import (
    INNER_PRODUCT,
    L1_DISTANCE,
    SQUARED_DISTANCE,
    Form,
    apply_formula,
    formula_cost,
    with_positive_coef0,
)
from svmdesk.solver.lowlevel.arithmetic import add_scaled, each, muladd, span, two_sum
from svmdesk.solver.lowlevel.jit import allocating, entry, inline, inner
from svmdesk.solver.types import Block

TILE = 256  # targets that are summed together, few enough to stay in the fastest cache
_FEW_SOURCES = 16  # with no more, a tile's bounding box costs more than skipping saves
_WORK_PER_SKIP, _WORK_PER_TARGET = 4, 20  # the first in kernel values


@inner
def kernel_row(
    form: Form, sources: Matrix, j: int, targets: Matrix, start: int, stop: int, out: Vector
) -> None:
    """out[i] = K(sources[:, j], targets[:, start + i])."""
    count, done = stop - start, 0
    if len(targets) >= 2 and form.measure != L1_DISTANCE:  # the plane in one pass
        x1, x2, done = sources[0, j], sources[1, j], 2
        u1, u2 = targets[0, start:stop], targets[1, start:stop]
        if form.measure == SQUARED_DISTANCE:
            for i in each(count):
                out[i] = muladd(u2[i] - x2, u2[i] - x2, (u1[i] - x1) ** 2)
        else:
            for i in each(count):
                out[i] = muladd(x2, u2[i], x1 * u1[i])
    else:
        for i in each(count):
            out[i] = 0.0
    for k in range(done, len(targets)):
        x, along = sources[k, j], targets[k, start:stop]
        if form.measure == SQUARED_DISTANCE:
            for i in each(count):
                out[i] = muladd(along[i] - x, along[i] - x, out[i])
        elif form.measure == L1_DISTANCE:
            for i in each(count):
                out[i] += abs(along[i] - x)
        else:
            add_scaled(out, x, along, 0, count)
    apply_formula(form, out, count)


@inner
def fill_diagonal(form: Form, points: Matrix, out: Vector) -> None:
    for i in each(len(out)):
        out[i] = 0.0
    if form.measure == INNER_PRODUCT:
        for k in range(len(points)):
            for i in each(len(out)):
                out[i] = muladd(points[k, i], points[k, i], out[i])
    apply_formula(form, out, len(out))


@inner
def fill_sizes(form: Form, points: Matrix, out: Vector) -> float:
    """Fill `Problem.size` and return its maximum, which is infinite if the kernel overflows."""
    # An indefinite kernel can be zero on the diagonal and large off it.
    fill_diagonal(with_positive_coef0(form), points, out)
    largest = 0.0
    for i in range(len(out)):
        largest = max(largest, out[i] if out[i] < np.inf else np.inf)
    if not form.is_mercer:
        for i in each(len(out)):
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
    return len(points) + formula_cost(form)


@inline
def rows_made(block: Block) -> int:
    return int(block.slot[len(block.beta)])


@inner
def _stiffen(block: Block, j: int) -> None:
    """Add the curvature of total.py's penalty to j's row."""
    row, extra = block.rows[block.slot[j]], block.stiffness if block.hi[j] > 0 else -block.stiffness
    for k in each(len(row)):
        row[k] += extra * (2.0 * (block.hi[k] > 0) - 1.0)


@inline
def slot_of(block: Block, j: int) -> int:
    """Where in `block.rows` variable j's kernel row is, after computing it if need be."""
    if block.slot[j] < 0:
        q = len(block.beta)
        block.slot[j] = block.slot[q]
        block.slot[q] += 1
        kernel_row(block.form, block.points, j, block.points, 0, q, block.rows[block.slot[j]])
        if block.stiffness:
            _stiffen(block, j)
    slot: int = block.slot[j]
    return slot


@inline
def _out_of_reach(form: Form, sources: Matrix, j: int, box: Matrix) -> bool:
    """Whether K is negligible between source j and every point of the box."""
    measured = 0.0
    for k in range(len(sources)):
        apart = max(box[0, k] - sources[k, j], sources[k, j] - box[1, k], 0.0)
        measured += apart * apart if form.measure == SQUARED_DISTANCE else apart
    return measured > form.cutoff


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
    kernel skips the tiles that it cannot reach, which helps when neighbours are adjacent.
    """
    d, n = targets.shape
    row, box, values = np.empty(TILE), np.empty((2, d)), 0
    skips = form.cutoff < np.inf and len(chosen) > _FEW_SOURCES
    for start in range(0, n, TILE):
        stop = min(start + TILE, n)
        for k in range(d if skips else 0):
            least, most = np.inf, -np.inf
            for i in span(start, stop):
                least, most = min(least, targets[k, i]), max(most, targets[k, i])
            box[0, k], box[1, k] = least, most
        values += _add_tile(
            form, sources, chosen, weights, targets, start, stop, high, low, row, box, skips
        )
    return int(values * (row_cost(form, targets) + 1) + _WORK_PER_TARGET * n)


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
        if skips and _out_of_reach(form, sources, chosen[s], box):
            values += _WORK_PER_SKIP
            continue
        kernel_row(form, sources, chosen[s], targets, start, stop, row)
        weight = weights[s]
        for i in each(len(high)):
            total = muladd(weight, row[i], high[i])
            low[i] += muladd(weight, row[i], high[i] - total)
            high[i] = total
        values += len(high)
    for i in each(len(high)):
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
