"""Whether a hard margin exists, decided apart from the solver.

The solver sees a narrow gap and no gap alike as multipliers that grow without end. The classes
are inseparable exactly when their convex hulls in feature space share a point, and weights that
name such a point can be proved to exist. A search in floating point only proposes them.
"""

import math
from collections.abc import Generator
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.solver.features import monomials
from svmdesk.solver.types import EPS, GAUSSIAN, POWER, Form
from svmdesk.svm.space import monomials_of

_MOST_ENTRIES = 20_000_000
_TOUCHING = 1e-12  # hulls this near, relative to their size, are worth the attempt at a proof
_MOST_WORK = 500_000_000  # of one exact proof, in products of two machine words: about a second
_WORD_BITS, _ENTRY_WORK = 30, 50  # of Python's integers, and the least that one of them costs
_EXTRA_POINTS = 100  # offered to the exact proof where the proposed ones are not enough
_UNDERFLOW = 1e-290  # more than a feature can lose by underflow


def _coincidence(points: Matrix, t: Vector) -> Vector | None:
    order = np.lexsort((t, *points))
    ordered = points[:, order]
    same = (ordered[:, 1:] == ordered[:, :-1]).all(axis=0) & (np.diff(t[order]) != 0)
    if not same.any():
        return None
    weights = np.zeros(len(t))
    weights[order[same.argmax() :][:2]] = 1.0
    return weights


def _powers(form: Form, d: int) -> Indices:
    """The exponents of monomials that span the kernel's features and the constant."""
    if form.kind != POWER:
        return np.eye(d + 1, d, -1, np.int64)
    powers = monomials_of(Form(POWER, 1.0, 1.0, form.degree), d).powers.astype(np.int64)
    return powers if form.coef0 > 0 else powers[powers.sum(axis=1) % form.degree == 0]


def _features(form: Form, points: Matrix) -> tuple[Matrix, Vector]:
    """The monomials of `_powers`, well scaled, and each point's reach.

    A point's features are divided by its reach to the power of the degree. That leaves
    separability as it is, and a far point cannot squeeze the others together.
    """
    if form.kind != POWER or form.coef0 > 0:
        points = points - np.median(points, axis=1, keepdims=True)
    typical = [np.median(row[row > 0]) if row.any() else 1.0 for row in np.abs(points)]
    points = points / np.array(typical)[:, None]
    reach = np.maximum(np.abs(points).max(axis=0), 1.0)
    if form.kind != POWER:
        return np.vstack([1 / reach, points / reach]), reach
    basis = monomials_of(Form(POWER, 1.0, 1.0, form.degree), len(points))
    features = monomials(points / reach, basis.parent, basis.axis, np.ones(len(basis.axis)))
    order = basis.powers.sum(axis=1)
    for k in range(form.degree):
        features[order == k] *= reach ** (k - form.degree)
    return features if form.coef0 > 0 else features[order % form.degree == 0], reach


def _most_exact_columns(rows: int) -> int:
    return math.isqrt(_MOST_WORK // (rows * _ENTRY_WORK))


def _nonnegative_solution(A: Matrix, target: Vector) -> Generator[None, None, Vector | None]:
    """u ≥ 0 with Au = target, if there is one, by Lawson and Hanson's method."""
    # With fewer points than features only the exact proof could follow, and it takes few.
    most = len(A) if len(A) <= A.shape[1] else _most_exact_columns(len(A))
    u: NDArray[np.floating] = np.empty(0)
    active, residual = np.empty(0, int), target
    for _ in range(30 * len(A)):
        gain = residual @ A
        gain[active] = 0
        if gain.max() <= 0 or len(active) > most:
            return None
        active, u = np.append(active, gain.argmax()), np.append(u, 0.0)
        while ((best := np.linalg.lstsq(A[:, active], target)[0]) <= 0).any():
            steps = np.where(best <= 0, u / np.maximum(u - best, 1e-300), np.inf)
            u += steps.min() * (best - u)
            active, u = np.delete(active, steps.argmin()), np.delete(u, steps.argmin())
        u, before, residual = best, np.linalg.norm(residual), target - A[:, active] @ best
        if np.linalg.norm(residual) <= _TOUCHING:
            solution = np.zeros(A.shape[1])
            solution[active] = u
            return solution
        if np.linalg.norm(residual) >= before:
            return None
        # Small residuals are mostly rounding along the active columns, which misleads the choice.
        residual -= A[:, active] @ np.linalg.lstsq(A[:, active], residual)[0]
        yield
    return None


def _is_surely_positive(A: Matrix, u: Vector, target: Vector, degree: int) -> bool:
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


def _exact_weights(
    powers: Indices, points: Matrix, t: Vector
) -> Generator[None, None, Vector | None]:
    """A shared point by the simplex method in integers. None if there is none, or it is costly."""
    m, n = len(powers) + 1, len(t)
    if n > _most_exact_columns(m):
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
        if column is None or work > _MOST_WORK:
            return None
        rising = (i for i in range(m) if table[i, column] > 0)
        _, _, row = min((Fraction(table[i, n], table[i, column]), basic[i], i) for i in rising)
        pivot, kept = table[row, column], table[row].copy()
        table = (table * pivot - np.outer(table[:, column], kept)) // divisor
        table[row], basic[row], divisor = kept, column, pivot
        work += table.size * (_ENTRY_WORK + (pivot.bit_length() // _WORD_BITS) ** 2)
        yield
    weights = np.zeros(n)
    for row, column in enumerate(basic):
        if column >= 0:
            weights[column] = table[row, n] / divisor
    return weights


def shared_point(form: Form, points: Matrix, t: Vector) -> Generator[None, None, Vector | None]:
    """Weights, summing to 1 in each class, whose two means coincide in feature space.

    None unless it is certain that there are such weights.
    """
    weights, (d, n) = _coincidence(points, t), points.shape
    if weights is not None or form.kind == GAUSSIAN:
        return weights
    if form.kind == POWER and math.comb(d + form.degree, d) * max(n, 1000) > _MOST_ENTRIES:
        return None
    with np.errstate(all="ignore"):
        features, reach = _features(form, points)
    if not np.isfinite(features).all():
        return None
    powers = _powers(form, d)
    # A coordinate that never varies gives rows of zeros, which would only make A singular.
    is_blank = (points == (points[:, :1] if form.kind != POWER or form.coef0 else 0)).all(axis=1)
    matters = ~powers[:, is_blank].any(axis=1)
    powers, A = powers[matters], np.vstack([features[matters] * t, np.ones(n)])
    target = np.r_[np.zeros(len(powers)), 1.0]
    u = yield from _nonnegative_solution(A, target)
    if u is None:
        return None
    rows, weights = np.flatnonzero(u), np.zeros(n)
    if _is_surely_positive(A[:, rows], u[rows], target, form.degree):
        for side in (rows[t[rows] > 0], rows[t[rows] < 0]):
            shares = u[side] * (reach[side].min() / reach[side]) ** form.degree
            weights[side] = shares / shares.sum()
        return weights
    # Points in line, or nearly so, leave no room for rounding.
    others = np.setdiff1d(np.linspace(0, n - 1, _EXTRA_POINTS).round().astype(int), rows)
    for chosen in (rows, np.r_[rows, others]):
        exact = yield from _exact_weights(powers, points[:, chosen], t[chosen])
        if exact is not None:
            weights[chosen] = exact
            return weights
    return None
