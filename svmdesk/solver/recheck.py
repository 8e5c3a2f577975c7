"""Kβ in twice the precision, for the few variables whose verdict rounding could overturn.

Rounding errors usually cancel, but those of repeated points are equal and add up, and a high
degree or many features magnify them. Here they are measured instead of estimated.
"""

import math
from collections.abc import Generator

import numpy as np

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.solver.formulas import INNER_PRODUCT, SQUARED_DISTANCE, Form, wide_formula
from svmdesk.solver.lowlevel import jit
from svmdesk.solver.lowlevel.arithmetic import two_sum
from svmdesk.solver.lowlevel.jit import entry, inner
from svmdesk.solver.lowlevel.wide import Wide, wide_add, wide_times
from svmdesk.solver.types import EPS, State, unpack

_VALUES_PER_SLICE = 20_000
_PLAIN_VALUES = 10_000  # more wait for compiled code; fewer go a row at a time


@inner
def _kernel(form: Form, points: Matrix, i: int, j: int) -> Wide:
    total = (0.0, 0.0)
    for k in range(len(points)):
        if form.measure == INNER_PRODUCT:
            term = wide_times((points[k, i], 0.0), (points[k, j], 0.0))
        else:
            apart = two_sum(points[k, i], -points[k, j])
            sign = (math.copysign(1.0, apart[0]), 0.0)
            term = wide_times(apart, apart if form.measure == SQUARED_DISTANCE else sign)
        total = wide_add(total, term)
    return wide_formula(form, total)


@entry
def _sums_at(form: Form, points: Matrix, beta: Vector, rows: Indices) -> Vector:
    out = np.empty(len(rows))
    for m in range(len(rows)):
        total = (0.0, 0.0)
        for j in range(len(beta)):
            if beta[j] != 0:
                total = wide_add(
                    total, wide_times(_kernel(form, points, rows[m], j), (beta[j], 0.0))
                )
        out[m] = total[0]
    return out


def sums(form: Form, points: Matrix, beta: Vector, rows: Indices) -> Generator[None, None, Vector]:
    """Kβ at the given variables."""
    out = np.empty(len(rows))
    terms = 1 + int(np.count_nonzero(beta))
    if not jit.is_compiled() and terms * len(rows) > _PLAIN_VALUES:
        yield from jit.waiting()
    stride = 1 + _VALUES_PER_SLICE // terms if jit.is_compiled() else 1
    for start in range(0, len(rows), stride):
        if start:
            yield
        out[start : start + stride] = _sums_at(form, points, beta, rows[start : start + stride])
    return out


@entry
def moments(points: Matrix, parent: Indices, axis: Indices, beta: Vector) -> Vector:
    """Σ β·monomial, for the unweighted rows of `formulas.monomials`."""
    term, high, low = np.empty((len(parent), 2)), np.zeros(len(parent)), np.zeros(len(parent))
    for i in range(len(beta)):
        for m in range(len(parent) if beta[i] != 0 else 0):
            value = (beta[i], 0.0)
            if m:
                value = wide_times(
                    (term[parent[m], 0], term[parent[m], 1]), (points[axis[m], i], 0.0)
                )
            term[m, 0], term[m, 1] = value
            high[m], low[m] = wide_add((high[m], low[m]), value)
    return high


@entry
def suspects(
    form: Form, points: Matrix, state: State, b: float, limit: float, found: Indices
) -> int:
    """Put into `found`, and count, what would violate by over `limit` if no rounding cancelled.

    `form` and `points` are the kernel's own, even if the state has explicit features.
    """
    problem, iterate = unpack(state)
    beta, size, (d, n) = iterate.beta, problem.size, points.shape
    mass = farthest = 0.0
    for i in range(n):
        mass += abs(beta[i]) * math.sqrt(size[i])
    # A sum of d terms is rounded d times and scaled, and a power multiplies its error.
    unit = EPS * (form.degree * (d + 3) + 4) * mass * (1 + iterate.tally[0]["coarseness"])
    if not form.is_mercer and form.measure == INNER_PRODUCT and size[0] > 0:
        # The error is that of the argument, which a bounded formula such as tanh does not bound.
        for i in range(n):
            squared = 0.0
            for k in range(d):
                squared += points[k, i] * points[k, i]
            farthest = max(farthest, squared)
        unit *= (form.gamma * farthest + abs(form.coef0)) / size[0]
    count = 0
    for i in range(n):
        violation, room = iterate.g[i] - b, limit - unit * math.sqrt(size[i])
        rising, falling = beta[i] < problem.hi[i], beta[i] > problem.lo[i]
        found[count] = i
        count += (rising & (violation > room)) | (falling & (-violation > room))
    return count
