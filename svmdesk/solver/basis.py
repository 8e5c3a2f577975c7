"""The Cholesky factor of the free variables, updated one variable at a time."""

import math

import numpy as np

from svmdesk.base.arrays import Indices, Mask, Matrix, Vector
from svmdesk.solver.gram import slot_of
from svmdesk.solver.lowlevel.arithmetic import (
    add_four,
    add_scaled,
    dot,
    each,
    exact_sum,
    muladd,
    span,
)
from svmdesk.solver.lowlevel.bits import as_integers
from svmdesk.solver.lowlevel.jit import entry, inline, inner, spliced
from svmdesk.solver.types import Basis, Block

_SPARE, _SPARE_SHARE = 32, 8  # room in a copy: so many members, and one for every so many
_INVERSE_ITERATIONS = 4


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
    larger = storage(3 * (len(stored) - 4))
    _copy(stored, larger)
    return larger


def length_of(stored: Matrix) -> int:
    return int(stored.view(np.int64)[-1, 0])


def copied(stored: Matrix) -> Matrix:
    """With some room to spare."""
    length = length_of(stored)
    own = storage(length + length // _SPARE_SHARE + _SPARE)
    _copy(stored, own)
    return own


@entry
def _copy(stored: Matrix, own: Matrix) -> None:
    old, new = basis_in(stored), basis_in(own)
    length = new.length[0] = old.length[0]
    for k in range(length):
        new.members[k] = old.members[k]
        row, source = new.R[k, k : length - 1], old.R[k, k : length - 1]
        for c in each(len(row)):
            row[c] = source[c]


@entry
def renumber(stored: Matrix, source: Indices, kept: Mask, count: int) -> None:
    """Of `count` variables, that at source[i] is now i if kept[i]. The others are dropped."""
    basis, place = basis_in(stored), np.zeros(count, np.int64)  # counted from 1
    for i in range(len(source)):
        if kept[i]:
            place[source[i]] = i + 1
    for k in range(basis.length[0] - 1, -1, -1):
        basis.members[k] = place[basis.members[k]] - 1
        if basis.members[k] < 0:
            drop(basis, k)


@inner
def solve_lower(R: Matrix, x: Vector, order: int) -> None:
    """x ← R⁻ᵀx. Four rows at a time, which spares most of the reading and writing of x."""
    whole = order - order % 4
    for k in range(0, whole, 4):
        a, b, c, d = R[k], R[k + 1], R[k + 2], R[k + 3]
        xa = x[k] / a[k]
        xb = (x[k + 1] - xa * a[k + 1]) / b[k + 1]
        xc = (x[k + 2] - xa * a[k + 2] - xb * b[k + 2]) / c[k + 2]
        xd = (x[k + 3] - xa * a[k + 3] - xb * b[k + 3] - xc * c[k + 3]) / d[k + 3]
        x[k], x[k + 1], x[k + 2], x[k + 3] = xa, xb, xc, xd
        add_four(x, (-xa, -xb, -xc, -xd), (a, b, c, d), k + 4, order)
    for k in range(whole, order):
        x[k] /= R[k, k]
        add_scaled(x, -x[k], R[k], k + 1, order)


@inner
def solve_upper(R: Matrix, x: Vector, order: int) -> None:
    """x ← R⁻¹x."""
    for k in range(order - 1, -1, -1):
        x[k] = (x[k] - dot(R[k], x, k + 1, order)) / R[k, k]


@entry
def least_curvature(stored: Matrix) -> float:
    """About the least βᵀKβ over the members, for ‖β‖ = 1 and Σβ = 0. It may be a few times less.

    It is found by inverse iteration, as a condition number usually is.
    """
    basis = basis_in(stored)
    order, growth = basis.length[0] - 1, 1.0
    others, first = np.empty(order), 0.0
    for k in range(order):
        others[k] = math.sin(1.0 + k * k)
    for _ in range(_INVERSE_ITERATIONS):
        for k in each(order):
            others[k] = (others[k] - first) / growth
        solve_lower(basis.R, others, order)
        solve_upper(basis.R, others, order)
        first = -exact_sum(others)
        growth = math.sqrt(first * first + dot(others, others, 0, order))
    return 1 / growth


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
