"""The Cholesky factor of the free variables, updated one variable at a time."""

import math

import numpy as np

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.solver.gram import slot_of
from svmdesk.solver.lowlevel.arithmetic import add_scaled, dot, muladd, span
from svmdesk.solver.lowlevel.bits import as_integers
from svmdesk.solver.lowlevel.jit import inline, inner, spliced
from svmdesk.solver.types import Basis, Block


def storage(capacity: int) -> Matrix:
    """An empty `Basis` as Python holds it: in one array, like a `State`.

    The rows are those of R, then direction, scratch, members and length; the last two as integers.
    """
    stored = np.empty((capacity + 4, capacity + 1))
    stored[-1, 0] = 0.0
    return stored


@spliced
def basis_in(stored: Matrix) -> Basis:
    members, length = as_integers(stored[-2, :-1]), as_integers(stored[-1, :1])
    return Basis(stored[:-4], members, length, stored[-4], stored[-3])


def grown(stored: Matrix) -> Matrix:
    old = len(stored) - 4
    larger = storage(3 * old)
    larger[:old, :old], larger[-2:, :old] = stored[:old, :old], stored[-2:, :old]
    return larger


@inner
def solve_lower(R: Matrix, x: Vector, order: int) -> None:
    """x ← R⁻ᵀx."""
    for k in range(order):
        x[k] /= R[k, k]
        add_scaled(x, -x[k], R[k], k + 1, order)


@inner
def solve_upper(R: Matrix, x: Vector, order: int) -> None:
    """x ← R⁻¹x."""
    for k in range(order - 1, -1, -1):
        x[k] = (x[k] - dot(R[k], x, k + 1, order)) / R[k, k]


@inline
def new_column(block: Block, basis: Basis, j: int) -> float:
    """Put into `basis.scratch` the column that j would add to R, and return its squared pivot."""
    first, order, column = basis.members[0], basis.length[0] - 1, basis.scratch
    row, first_row = block.rows[slot_of(block, j)], block.rows[slot_of(block, first)]
    shared = first_row[first] - row[first]
    for k in range(order):
        member = basis.members[k + 1]
        column[k] = (row[member] - first_row[member]) + shared
    solve_lower(basis.R, column, order)
    pivot: float = (row[j] - row[first]) + shared - dot(column, column, 0, order)
    return pivot


@inline
def append(basis: Basis, j: int, pivot: float) -> None:
    """Make j a member, given the results of `new_column`."""
    order = basis.length[0] - 1
    for k in range(order):
        basis.R[k, order] = basis.scratch[k]
    if order >= 0:
        basis.R[order, order] = math.sqrt(pivot)
    basis.members[order + 1] = j
    basis.length[0] += 1


@inner
def drop(basis: Basis, position: int) -> None:
    R, order = basis.R, basis.length[0] - 1
    basis.length[0] = order
    for k in range(position, order):
        basis.members[k] = basis.members[k + 1]
    if position == 0:
        # The second member becomes the origin. It lies on the first axis.
        for c in range(1, order):
            R[0, c] -= R[0, 0]
    gone = max(position - 1, 0)
    for k in range(order):
        start = max(gone, k - 1)
        row = R[k, start:order]
        for c in range(len(row) - 1):
            row[c] = row[c + 1]
    # Givens rotations clear the subdiagonal that the missing column leaves.
    for k in range(gone, order - 1):
        upper, lower = R[k], R[k + 1]
        length = math.sqrt(upper[k] ** 2 + lower[k] ** 2)
        cos, sin = upper[k] / length, lower[k] / length
        for c in span(k, order - 1):
            a, b = upper[c], lower[c]
            upper[c], lower[c] = muladd(cos, a, sin * b), muladd(cos, b, -sin * a)
