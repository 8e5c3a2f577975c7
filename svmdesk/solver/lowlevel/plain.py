"""The solver's own source, run by the interpreter, with twins for its lowest functions.

A loop over `each` runs once, on a slice, so its body works on whole arrays at numpy's speed.
Scalars are numpy's, which give inf and NaN as compiled code does where Python's would raise.
"""

import math
import struct
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

import numpy as np

from svmdesk.base.arrays import Mask, Vector
from svmdesk.solver.lowlevel.linking import Function, linked

_FLOAT, _INTEGER = struct.Struct("d"), struct.Struct("q")


def fma(a: float, b: float, c: float) -> float:
    """Exact in integers, whose quotient is rounded once."""
    if not (math.isfinite(a) and math.isfinite(b)):
        return a * b + c
    if not math.isfinite(c):
        return c
    (p, q), (r, s), (u, v) = a.as_integer_ratio(), b.as_integer_ratio(), c.as_integer_ratio()
    numerator = p * r * v + u * q * s
    try:
        return np.float64(numerator / (q * s * v))
    except OverflowError:
        return np.float64(math.inf if numerator > 0 else -math.inf)


def _bits(x: Any) -> Any:
    return x.view(np.int64) if type(x) is np.ndarray else _INTEGER.unpack(_FLOAT.pack(x))[0]


def _add_scaled(target: Vector, scale: float, source: Vector, start: int, stop: int) -> None:
    target[start:stop] += scale * source[start:stop]


def _add_four(
    target: Vector, scales: tuple[float, ...], sources: tuple[Vector, ...], start: int, stop: int
) -> None:
    target[start:stop] += np.dot(scales, [source[start:stop] for source in sources])


def _twins(marked: dict[str, Function]) -> dict[str, object]:
    """By the name that they replace. `marked` has the copies of the functions of these names."""

    def keep_best(best: int, scores: Vector, _all: slice, allowed: Mask) -> int:
        keys = marked["key"](scores, np.arange(len(scores)))
        return int(np.maximum.reduce(keys[allowed], initial=best))

    def exp_negative(x: Any) -> Any:
        return np.where(x > marked["exp_negative"].__globals__["_UNDERFLOW"], np.exp(x), 0.0)[()]

    return {
        "math": SimpleNamespace(**vars(math) | {"sqrt": np.sqrt}),
        "each": lambda count: (slice(count),),
        "span": range,
        "larger": np.maximum,
        "fma": fma,
        "bits": _bits,
        "from_bits": lambda pattern: np.float64(_FLOAT.unpack(_INTEGER.pack(pattern))[0]),
        "keep_best": keep_best,
        "exp_negative": exp_negative,
        "tanh": np.tanh,
        "dot": lambda a, b, start, stop: a[start:stop].dot(b[start:stop]),
        "add_four": _add_four,
        "add_scaled": _add_scaled,
        "largest_magnitude": lambda values: np.abs(values).max(initial=0.0),
    }


def _native(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_native, value))
    return value.item() if isinstance(value, np.generic) else value


def interpreted(entry: Function, functions: Iterable[Function]) -> Function:
    """A copy of `entry` that takes and returns what its compiled copy does."""
    marked: dict[str, Function] = {}
    copies = linked(functions, lambda _, copy: copy, _twins(marked))
    marked.update({function.__name__: copy for function, copy in copies.items()})
    copy = copies[entry]

    def call(*arguments: Any) -> Any:
        with np.errstate(all="ignore"):
            return _native(copy(*(np.float64(x) if type(x) is float else x for x in arguments)))

    return call
