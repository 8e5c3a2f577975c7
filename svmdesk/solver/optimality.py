"""How far β is from the optimum, and how near rounding lets it come."""

import math

from svmdesk.base.arrays import Vector
from svmdesk.solver.lowlevel.arithmetic import each
from svmdesk.solver.lowlevel.bits import (
    NO_KEY,
    ZERO_SO_FAR,
    index_of,
    keep_best,
    keep_larger,
    value_of,
)
from svmdesk.solver.lowlevel.jit import any_order, inline, inner
from svmdesk.solver.types import EPS


@inline
def is_free(beta: Vector, lo: Vector, hi: Vector, i: int) -> bool:
    free: bool = (lo[i] < beta[i]) & (beta[i] < hi[i])
    return free


@inner
def extremes(beta: Vector, g: Vector, lo: Vector, hi: Vector, near: float) -> tuple[int, int]:
    """The variable of greatest g that can rise and that of least g that can fall, or −1.

    Values of g are told apart to eight digits of their distance from `near`.
    """
    top = bottom = NO_KEY
    for i in each(len(g)):
        top = keep_best(top, g[i] - near, i, beta[i] < hi[i])
        bottom = keep_best(bottom, near - g[i], i, beta[i] > lo[i])
    return index_of(top), index_of(bottom)


@any_order
def survey_free(
    beta: Vector, g: Vector, lo: Vector, hi: Vector, size: Vector
) -> tuple[int, float, float]:
    """The count of free variables, their mean g, and the least gap that their last bits allow."""
    count, largest = 0, ZERO_SO_FAR
    total = weight = 0.0
    for i in range(len(g)):
        free, value, scale, multiplier = is_free(beta, lo, hi, i), g[i], size[i], beta[i]
        count += free
        total += value if free else 0.0
        weight += multiplier * scale * multiplier if free else 0.0
        largest = keep_larger(largest, scale, free)
    mean = total / max(count, 1)
    grain = math.sqrt(weight) * math.sqrt(value_of(largest))
    return count, mean, 4 * EPS * (grain + abs(mean))


@inner
def offset(beta: Vector, g: Vector, lo: Vector, hi: Vector, size: Vector) -> tuple[float, int, int]:
    """b, and the `extremes` about it.

    b is the mean g of the free variables or, with none, the middle of the interval left for it.
    """
    count, b, _ = survey_free(beta, g, lo, hi, size)
    i, j = extremes(beta, g, lo, hi, b)
    if count == 0 and i >= 0 and j >= 0:
        i, j = extremes(beta, g, lo, hi, (g[i] + g[j]) / 2)
        b = (g[i] + g[j]) / 2
    elif count == 0 and j >= 0:  # one class with ν = 1, where the interval has one end
        b = g[extremes(beta, g, lo, hi, g[j])[1]]
    return b, i, j


@any_order
def energy(beta: Vector, size: Vector) -> float:
    """Σ β²·size: the rounding of Kβ at a point of size s is about EPS·√(energy·s)."""
    total = 0.0
    for i in range(len(beta)):
        total += beta[i] * size[i] * beta[i]
    return total
