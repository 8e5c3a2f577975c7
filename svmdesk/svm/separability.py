"""Whether a hard margin exists, decided apart from the solver.

The solver sees a narrow gap and no gap alike as multipliers that grow without end. The classes
are inseparable exactly when their convex hulls in feature space share a point, and weights that
name such a point can be checked to far more digits.
"""

import math
from collections.abc import Generator

import numpy as np
from numpy.typing import NDArray

from svmdesk.solver.features import monomials
from svmdesk.solver.types import GAUSSIAN, POWER, Form, Matrix, Vector
from svmdesk.svm.space import monomials_of

_MOST_ENTRIES = 20_000_000
_TOUCHING = 1e-12  # hulls this near, relative to their size, differ by rounding of the input


def _coincidence(points: Matrix, t: Vector) -> Vector | None:
    order = np.lexsort((t, *points))
    ordered = points[:, order]
    same = (ordered[:, 1:] == ordered[:, :-1]).all(axis=0) & (np.diff(t[order]) != 0)
    if not same.any():
        return None
    weights = np.zeros(len(t))
    weights[order[same.argmax() :][:2]] = 1.0
    return weights


def _unit_box(points: Matrix, shift: bool) -> Matrix:
    if shift:
        points = (
            points - (points.min(axis=1, keepdims=True) + points.max(axis=1, keepdims=True)) / 2
        )
    extent = np.abs(points).max(axis=1, keepdims=True)
    scaled: Matrix = points / np.where(extent > 0, extent, 1)
    return scaled


def _features(form: Form, points: Matrix) -> Matrix | None:
    """Well-scaled features with the same span as the kernel's: separability is the same."""
    if form.kind != POWER:
        return _unit_box(points, shift=True)
    d, n = points.shape
    if math.comb(d + form.degree, d) * max(n, 1000) > _MOST_ENTRIES:
        return None
    lower_degrees = form.coef0 > 0
    basis = monomials_of(form._replace(gamma=1.0, coef0=float(lower_degrees)), d)
    features = monomials(_unit_box(points, shift=lower_degrees), *basis[:3])
    return _unit_box(features[basis.weight > 0], shift=True)


def _nonnegative_solution(A: Matrix, target: Vector) -> Generator[None, None, Vector | None]:
    """u ≥ 0 with Au = target, if there is one, by Lawson and Hanson's method."""
    u: NDArray[np.floating] = np.empty(0)
    active, residual = np.empty(0, int), target
    for _ in range(30 * len(A)):
        gain = residual @ A
        gain[active] = 0
        if gain.max() <= 0:
            return None
        active, u = np.append(active, gain.argmax()), np.append(u, 0.0)
        while ((best := np.linalg.lstsq(A[:, active], target)[0]) <= 0).any():
            steps = np.where(best <= 0, u / np.maximum(u - best, 1e-300), np.inf)
            u += steps.min() * (best - u)
            active, u = np.delete(active, steps.argmin()), np.delete(u, steps.argmin())
        u, before, residual = best, np.linalg.norm(residual), target - A[:, active] @ best
        if np.linalg.norm(residual) <= _TOUCHING:
            solution = np.zeros(A.shape[1])
            solution[active] = np.where(u > _TOUCHING, u, 0)
            return solution
        if np.linalg.norm(residual) >= before:
            return None
        # Small residuals are mostly rounding along the active columns, which misleads the choice.
        residual -= A[:, active] @ np.linalg.lstsq(A[:, active], residual)[0]
        yield
    return None


def shared_point(form: Form, points: Matrix, t: Vector) -> Generator[None, None, Vector | None]:
    """Weights, summing to 1 in each class, whose two means coincide in feature space; or None."""
    weights = _coincidence(points, t)
    if weights is not None or form.kind == GAUSSIAN:
        return weights
    features = _features(form, points)
    if features is None:
        return None
    A = np.vstack([features * t, t > 0, t < 0])
    return (yield from _nonnegative_solution(A, np.r_[np.zeros(len(features)), 1.0, 1.0]))
