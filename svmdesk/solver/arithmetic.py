"""Scalar and short-vector arithmetic, written so that LLVM vectorizes the loops around it."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic

from svmdesk.base.arrays import Vector
from svmdesk.solver.jit import any_order, inline


def _fused(name: str) -> Callable[[float, float, float], float]:
    def typer(_context: Any, a: Any, b: Any, c: Any) -> Any:
        def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            kind = args[0].type
            signature = builder.module.declare_intrinsic("llvm.fma", [kind] * 3).function_type
            return builder.call(builder.module.declare_intrinsic(name, [kind], signature), args)

        return types.float64(types.float64, types.float64, types.float64), emit

    compiled: Callable[[float, float, float], float] = intrinsic(typer)
    return compiled


fma = _fused("llvm.fma")  # a·b + c with one rounding
muladd = _fused("llvm.fmuladd")  # a·b + c, fused where the processor can

_LN2_HIGH = 0.693147180369123816490  # its low bits are zero, so k·_LN2_HIGH is exact
_LN2_LOW = 1.90821492927058770002e-10
_ROUNDER = 1.5 * 2.0**52  # adding it leaves the nearest integer in the low bits
_TAYLOR = tuple((1 / math.factorial(k + 1), 1 / math.factorial(k)) for k in range(10, 0, -2))
_UNDERFLOW = -300.0  # products of two values stay clear of the slow subnormal numbers

INDEX_BITS = 2**24 - 1
NO_KEY = 1 - 2**63  # not the least integer: LLVM would turn a maximum with that into a branch


@inline
def bits(x: float) -> int:
    return np.float64(x).view(np.int64)  # type: ignore[return-value]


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
    square, odd, even = r * r, 1 / 6227020800, 1 / 479001600
    for odd_term, even_term in _TAYLOR:
        odd, even = muladd(odd, square, odd_term), muladd(even, square, even_term)
    scale: float = np.int64((bits(shifted) + 1023) << 52).view(np.float64)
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


@inline
def key(score: float, index: int) -> int:
    """An integer that sorts as `score` does, to 28 bits, and ends in `index`.

    The maximum of integers vectorizes, where an argmax of floats does not.
    """
    raw = bits(score)
    return ((raw ^ ((raw >> 63) & (2**63 - 1))) & ~INDEX_BITS) | (INDEX_BITS - index)


@inline
def index_of(key: int) -> int:
    return -1 if key == NO_KEY else INDEX_BITS - (key & INDEX_BITS)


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
def clip(value: float, lo: float, hi: float) -> float:
    return min(max(value, lo), hi)
