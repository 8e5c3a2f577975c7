"""Kβ in twice the precision, for the few variables whose verdict rounding could overturn.

Rounding errors usually cancel, but those of repeated points are equal and add up, and a high
degree or many features magnify them. Here they are measured instead of estimated.
"""

import math
from collections.abc import Generator

import numpy as np

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.solver.arithmetic import fma, two_sum
from svmdesk.solver.jit import entry, inline, inner, lean_entry
from svmdesk.solver.state import unpack
from svmdesk.solver.types import EPS, GAUSSIAN, TANH, Form, State

Wide = tuple[float, float]  # a number, and what rounding cut off it

# exp(x) is a Taylor series at x / 2^_HALVINGS, squared as often: good to about 24 digits.
_HALVINGS, _TERMS = 10, 13
_VANISHING = -80.0  # exp of less is below those digits
_NEARLY_LINEAR = 1e-6  # below it, tanh x is x − x³/3 to as many
_VALUES_PER_SLICE = 20_000


@inline
def _add(a: Wide, b: Wide) -> Wide:
    high, error = two_sum(a[0], b[0])
    return two_sum(high, error + (a[1] + b[1]))


@inline
def _times(a: Wide, b: Wide) -> Wide:
    high = a[0] * b[0]
    return two_sum(high, fma(a[0], b[0], -high) + (a[0] * b[1] + a[1] * b[0]))


@inner
def _over(a: Wide, b: Wide) -> Wide:
    first = a[0] / b[0]
    return two_sum(first, _add(a, _times(b, (-first, 0.0)))[0] / b[0])


@inner
def _exp_negative(x: Wide) -> Wide:
    if x[0] < _VANISHING:
        return 0.0, 0.0
    small, series, factorial = _times(x, (0.5**_HALVINGS, 0.0)), (1.0, 0.0), 1.0
    for k in range(_TERMS, 0, -1):
        factorial *= k
        series = _add(_times(series, small), (factorial, 0.0))
    value = _over(series, (factorial, 0.0))
    for _ in range(_HALVINGS):
        value = _times(value, value)
    return value


@inner
def _tanh(x: Wide) -> Wide:
    if abs(x[0]) < _NEARLY_LINEAR:
        return _add(x, (-x[0] * x[0] * x[0] / 3, 0.0))
    sign = math.copysign(1.0, x[0])
    e = _exp_negative((-2 * sign * x[0], -2 * sign * x[1]))
    return _over(_add((sign, 0.0), (-sign * e[0], -sign * e[1])), _add((1.0, 0.0), e))


@inner
def _kernel(form: Form, points: Matrix, i: int, j: int) -> Wide:
    total = (0.0, 0.0)
    for k in range(len(points)):
        a, b = (points[k, i], 0.0), (points[k, j], 0.0)
        if form.kind == GAUSSIAN:
            a = b = two_sum(points[k, i], -points[k, j])
        total = _add(total, _times(a, b))
    if form.kind == GAUSSIAN:
        return _exp_negative(_times(total, (-form.gamma, 0.0)))
    base = value = _add(_times(total, (form.gamma, 0.0)), (form.coef0, 0.0))
    if form.kind == TANH:
        return _tanh(base)
    for _ in range(form.degree - 1):
        value = _times(value, base)
    return value


@entry
def _sums_at(form: Form, points: Matrix, beta: Vector, rows: Indices) -> Vector:
    out = np.empty(len(rows))
    for m in range(len(rows)):
        total = (0.0, 0.0)
        for j in range(len(beta)):
            if beta[j] != 0:
                total = _add(total, _times(_kernel(form, points, rows[m], j), (beta[j], 0.0)))
        out[m] = total[0]
    return out


def sums(form: Form, points: Matrix, beta: Vector, rows: Indices) -> Generator[None, None, Vector]:
    """Kβ at the given variables."""
    out = np.empty(len(rows))
    stride = 1 + _VALUES_PER_SLICE // (1 + int(np.count_nonzero(beta)))
    for start in range(0, len(rows), stride):
        if start:
            yield
        out[start : start + stride] = _sums_at(form, points, beta, rows[start : start + stride])
    return out


@entry
def moments(points: Matrix, parent: Indices, axis: Indices, beta: Vector) -> Vector:
    """Σ β·monomial, for the unweighted rows of `features.monomials`."""
    term, high, low = np.empty((len(parent), 2)), np.zeros(len(parent)), np.zeros(len(parent))
    for i in range(len(beta)):
        for m in range(len(parent) if beta[i] != 0 else 0):
            value = (beta[i], 0.0)
            if m:
                value = _times((term[parent[m], 0], term[parent[m], 1]), (points[axis[m], i], 0.0))
            term[m, 0], term[m, 1] = value
            high[m], low[m] = _add((high[m], low[m]), value)
    return high


@lean_entry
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
    unit = EPS * (form.degree * (d + 3) + 4) * mass
    if form.kind == TANH and size[0] > 0:
        # The error is that of the argument, which tanh does not bound.
        for i in range(n):
            squared = 0.0
            for k in range(d):
                squared += points[k, i] * points[k, i]
            farthest = max(farthest, squared)
        unit *= (form.gamma * farthest + abs(form.coef0)) / size[0]
    count = 0
    for i in range(n):
        urge, room = iterate.g[i] - b, limit - unit * math.sqrt(size[i])
        rising, falling = beta[i] < problem.hi[i], beta[i] > problem.lo[i]
        found[count] = i
        count += (rising & (urge > room)) | (falling & (-urge > room))
    return count
