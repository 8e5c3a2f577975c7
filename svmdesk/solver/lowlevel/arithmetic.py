"""Scalar and short-vector arithmetic, written so that LLVM vectorizes the loops around it."""

import math

import numpy as np

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.solver.lowlevel.bits import ZERO_SO_FAR, bits, from_bits, keep_larger, value_of
from svmdesk.solver.lowlevel.jit import any_order, entry, inline, instruction

_LN2_HIGH = 0.693147180369123816490  # its low bits are zero, so k·_LN2_HIGH is exact
_LN2_LOW = 1.90821492927058770002e-10
_ROUNDER = 1.5 * 2.0**52  # adding it leaves the nearest integer in the low bits
_TAYLOR = tuple((1 / math.factorial(k + 1), 1 / math.factorial(k)) for k in range(10, 0, -2))
_LAST_ODD, _LAST_EVEN = 1 / math.factorial(13), 1 / math.factorial(12)
_EXPONENT_BIAS, _FRACTION_BITS = 1023, 52
_UNDERFLOW = -300.0  # products of two values stay clear of the slow subnormal numbers

# A loop over `each` has passes that are independent and do not branch, so that uncompiled it can be
# one pass over whole arrays. `larger` is the `max` that works there.
each, larger = range, max


@instruction
def fma(a: float, b: float, c: float) -> float:
    """a·b + c with one rounding."""
    raise NotImplementedError("the compiler and `plain` each supply their own")


@instruction
def muladd(a: float, b: float, c: float) -> float:
    """a·b + c, with one rounding where the processor can."""
    return a * b + c


@inline
def span(start: int, stop: int) -> range:
    """A range that is known not to be negative, which spares a test at every index."""
    return range(np.uint64(start), np.uint64(stop))


@inline
def _exp_parts(x: float) -> tuple[float, float]:
    """Return (s, p) with exp(x) = s·(1 + p), for x ≤ 0."""
    x = max(x, _UNDERFLOW)
    shifted = muladd(x, 1 / math.log(2), _ROUNDER)
    k = shifted - _ROUNDER
    r = muladd(k, -_LN2_LOW, muladd(k, -_LN2_HIGH, x))
    # Two short chains of multiply-adds run side by side, where Horner's one would wait on itself.
    square, odd, even = r * r, _LAST_ODD, _LAST_EVEN
    for odd_term, even_term in _TAYLOR:
        odd, even = muladd(odd, square, odd_term), muladd(even, square, even_term)
    scale = from_bits((bits(shifted) + _EXPONENT_BIAS) << _FRACTION_BITS)  # 2^k
    return scale, muladd(muladd(odd, r, even), square, r)


@inline
def exp_negative(x: float) -> float:
    scale, p = _exp_parts(x)
    return muladd(scale, p, scale) if x > _UNDERFLOW else 0.0


@inline
def tanh(x: float) -> float:
    scale, p = _exp_parts(-2 * abs(x))
    expm1 = muladd(scale, p, scale - 1)
    return math.copysign(expm1 / (2 + expm1), x)


@inline
def two_sum(a: float, b: float) -> tuple[float, float]:
    """Return a + b and its rounding error."""
    total = a + b
    b_seen = total - a
    return total, (a - (total - b_seen)) + (b - b_seen)


@inline
def exact_sum(values: Vector) -> float:
    high = low = 0.0
    for i in range(len(values)):
        high, error = two_sum(high, values[i])
        low += error
    return high + low


@any_order
def dot(a: Vector, b: Vector, start: int, stop: int) -> float:
    total = 0.0
    for i in span(start, stop):
        total += a[i] * b[i]
    return total


@inline
def add_scaled(target: Vector, scale: float, source: Vector, start: int, stop: int) -> None:
    for i in span(start, stop):
        target[i] = muladd(scale, source[i], target[i])


@inline
def add_four(
    target: Vector, scales: tuple[float, ...], sources: tuple[Vector, ...], start: int, stop: int
) -> None:
    """`add_scaled` of four sources, which reads and writes the target only once."""
    (p, q, r, s), (a, b, c, d) = scales, sources
    for i in span(start, stop):
        target[i] += muladd(p, a[i], q * b[i]) + muladd(r, c[i], s * d[i])


@inline
def clip(value: float, lo: float, hi: float) -> float:
    return min(max(value, lo), hi)


@inline
def largest_magnitude(values: Vector) -> float:
    largest = ZERO_SO_FAR
    for i in range(len(values)):
        largest = keep_larger(largest, abs(values[i]), True)
    return value_of(largest)


@entry
def recentre(points: Matrix, centre: Vector, out: Matrix) -> None:
    """Choose a centre near points that are far from the origin, and subtract it exactly."""
    for k in range(len(points)):
        least, most = np.inf, -np.inf
        for i in range(points.shape[1]):
            least, most = min(least, points[k, i]), max(most, points[k, i])
        near, far = (least, most) if least > 0 else (most, least)
        centre[k] = 0.0
        if least > 0 or most < 0:
            # x − c is exact if |x − c| ≤ |x| and c has no bits below those of x.
            middle = near * min(0.5 + 0.5 * far / near, 1.9)  # safely under 2·near
            centre[k] = (middle + far) - far
        shift = centre[k]
        for i in range(points.shape[1]):
            out[k, i] = points[k, i] - shift
