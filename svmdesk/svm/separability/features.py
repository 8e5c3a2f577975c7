"""Features in which to look for a point that both hulls share."""

import numpy as np

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.solver.formulas import Form, has_monomial_features, monomials
from svmdesk.svm.space import Monomials, monomials_of


def is_shiftable(form: Form) -> bool:
    """Whether moving the origin leaves the span of the features as it is."""
    return not has_monomial_features(form) or form.coef0 > 0


def _all_monomials(form: Form, d: int) -> Monomials:
    return monomials_of(form._replace(gamma=1.0, coef0=1.0), d)


def powers_of(form: Form, d: int) -> Indices:
    """The exponents of monomials that span the kernel's features and the constant."""
    if not has_monomial_features(form):
        return np.eye(d + 1, d, -1, np.int64)
    powers = _all_monomials(form, d).powers.astype(np.int64)
    return powers if form.coef0 > 0 else powers[powers.sum(axis=1) % form.degree == 0]


def scaled_features(form: Form, points: Matrix) -> tuple[Matrix, Vector]:
    """The monomials of `powers_of`, well scaled, and each point's reach.

    A point's features are divided by its reach to the power of the degree. That leaves
    separability as it is, and a far point cannot squeeze the others together.
    """
    if is_shiftable(form):
        points = points - np.median(points, axis=1, keepdims=True)
    typical = [np.median(row[row > 0]) if row.any() else 1.0 for row in np.abs(points)]
    points = points / np.array(typical)[:, None]
    reach = np.maximum(np.abs(points).max(axis=0), 1.0)
    if not has_monomial_features(form):
        return np.vstack([1 / reach, points / reach]), reach
    basis = _all_monomials(form, len(points))
    features = monomials(points / reach, basis.parent, basis.axis, np.ones(len(basis.axis)))
    order = basis.powers.sum(axis=1)
    for k in range(form.degree):
        features[order == k] *= reach ** (k - form.degree)
    return features if form.coef0 > 0 else features[order % form.degree == 0], reach
