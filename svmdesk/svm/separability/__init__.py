"""Whether a hard margin exists, decided apart from the solver.

The solver sees a narrow gap and no gap alike as multipliers that grow without end. The classes
are inseparable exactly when their convex hulls in feature space share a point, and weights that
name such a point can be proved to exist. A search in floating point only proposes them.
"""

import math
from collections.abc import Generator

import numpy as np

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.solver.formulas import Form, has_explicit_features, has_monomial_features
from svmdesk.svm.separability.features import is_shiftable, powers_of, scaled_features
from svmdesk.svm.separability.proof import exact_weights, is_surely_positive
from svmdesk.svm.separability.search import nonnegative_solution

_MOST_ENTRIES = 20_000_000
_EXTRA_POINTS = 100  # offered to the exact proof where the proposed ones are not enough


def _coincidence(points: Matrix, t: Vector) -> Vector | None:
    order = np.lexsort((t, *points))
    ordered = points[:, order]
    same = (ordered[:, 1:] == ordered[:, :-1]).all(axis=0) & (np.diff(t[order]) != 0)
    if not same.any():
        return None
    weights = np.zeros(len(t))
    weights[order[same.argmax() :][:2]] = 1.0
    return weights


def shared_point(form: Form, points: Matrix, t: Vector) -> Generator[None, None, Vector | None]:
    """Weights, summing to 1 in each class, whose two means coincide in feature space.

    None unless it is certain that there are such weights.
    """
    weights, (d, n) = _coincidence(points, t), points.shape
    if weights is not None or form.separates_all:
        return weights
    if not (has_explicit_features(form) or has_monomial_features(form)):
        return None  # the proofs need features
    if has_monomial_features(form) and math.comb(d + form.degree, d) * max(n, 1000) > _MOST_ENTRIES:
        return None
    with np.errstate(all="ignore"):
        features, reach = scaled_features(form, points)
    if not np.isfinite(features).all():
        return None
    powers = powers_of(form, d)
    # A coordinate that never varies gives rows of zeros, which would only make A singular.
    is_blank = (points == (points[:, :1] if is_shiftable(form) else 0)).all(axis=1)
    matters = ~powers[:, is_blank].any(axis=1)
    powers, A = powers[matters], np.vstack([features[matters] * t, np.ones(n)])
    target = np.r_[np.zeros(len(powers)), 1.0]
    u = yield from nonnegative_solution(A, target)
    if u is None:
        return None
    rows, weights = np.flatnonzero(u), np.zeros(n)
    if is_surely_positive(A[:, rows], u[rows], target, form.degree):
        for side in (rows[t[rows] > 0], rows[t[rows] < 0]):
            shares = u[side] * (reach[side].min() / reach[side]) ** form.degree
            weights[side] = shares / shares.sum()
        return weights
    # Points in line, or nearly so, leave no room for rounding.
    others = np.setdiff1d(np.linspace(0, n - 1, _EXTRA_POINTS).round().astype(int), rows)
    for chosen in (rows, np.r_[rows, others]):
        exact = yield from exact_weights(powers, points[:, chosen], t[chosen])
        if exact is not None:
            weights[chosen] = exact
            return weights
    return None
