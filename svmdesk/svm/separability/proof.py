"""Proving that the hulls share a point: by an error bound, or exactly in integers."""

import math
from collections.abc import Generator
from fractions import Fraction
from typing import Any

import numpy as np

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.solver.types import EPS

_MOST_WORK = 500_000_000  # of one exact proof, in products of two machine words: about a second
_WORD_BITS, _ENTRY_WORK = 30, 50  # of Python's integers, and the least that one of them costs
_WORK_PER_SLICE = 2_000_000
_UNDERFLOW = 1e-290  # more than a feature can lose by underflow


def most_exact_columns(rows: int) -> int:
    return math.isqrt(_MOST_WORK // (rows * _ENTRY_WORK))


def is_surely_positive(A: Matrix, u: Vector, target: Vector, degree: int) -> bool:
    """Whether Au = target has a positive solution near u, whatever rounding did to a square A."""
    if A.shape[0] != A.shape[1]:
        return False
    try:
        inverse = np.linalg.inv(A)
    except np.linalg.LinAlgError:
        return False
    # Each factor of an entry was shifted, scaled twice and multiplied; a row's sum adds the rest.
    doubt = EPS * (4 * degree + 4 + len(A)) * np.abs(A) + _UNDERFLOW
    leak = (np.abs(np.eye(len(A)) - inverse @ A) + np.abs(inverse) @ doubt).sum(axis=1)
    error = np.abs(inverse) @ (np.abs(target - A @ u) + doubt @ u)
    return bool(leak.max() < 0.5 and (u > error + 2 * leak * error.max()).all())


def _whole_numbers(values: Vector) -> list[int]:
    """The values, all times one power of two."""
    ratios = [value.as_integer_ratio() for value in values.tolist()]
    common = max(below for _, below in ratios)
    return [above * (common // below) for above, below in ratios]


def _words(entries: Any) -> int:
    return int(sum(entry.bit_length() for entry in entries)) // _WORD_BITS


def exact_weights(
    powers: Indices, points: Matrix, t: Vector
) -> Generator[None, None, Vector | None]:
    """A shared point by the simplex method in integers. None if there is none, or it is costly."""
    m, n = len(powers) + 1, len(t)
    if n > most_exact_columns(m):
        return None
    whole = np.array([_whole_numbers(row) for row in points], object)
    # A row for each feature, one for the sum of the weights, and the sum of the rows still unmet.
    table: Any = np.zeros((m + 1, n + 1), object)
    for row, exponents in enumerate(powers):
        table[row, :n] = t.astype(int).astype(object)
        for k in np.flatnonzero(exponents):
            table[row, :n] *= whole[k] ** int(exponents[k])
    table[m - 1, :n], table[m - 1, n] = 1, 2
    table[m] = table[:m].sum(axis=0)
    basic, divisor, work = list(range(-m, 0)), 1, 0
    while table[m, n]:
        # Bland's rule, the first candidate each time, cannot go round in circles.
        column = next((j for j in range(n) if table[m, j] > 0), None)
        if column is None:
            return None
        rising = (i for i in range(m) if table[i, column] > 0)
        _, _, row = min((Fraction(table[i, n], table[i, column]), basic[i], i) for i in rising)
        pivot, kept = table[row, column], table[row].copy()
        # At a high degree entries differ so much in length that the pivot's says little.
        cost = (m + 1) * (n + 1) * _ENTRY_WORK + _words(table[:, column]) * _words(kept)
        if (work := work + cost) > _MOST_WORK:
            return None
        for number, part in enumerate(np.array_split(table, min(m, 1 + cost // _WORK_PER_SLICE))):
            if number:
                yield
            part[:] = (part * pivot - np.outer(part[:, column], kept)) // divisor
        table[row], basic[row], divisor = kept, column, pivot
        yield
    weights = np.zeros(n)
    for row, column in enumerate(basic):
        if column >= 0:
            weights[column] = table[row, n] / divisor
    return weights
