"""The space that the solver sees: explicit features where a kernel has few, else the points."""

import math
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.solver.formulas import Form, has_explicit_features, has_monomial_features, monomials
from svmdesk.solver.lowlevel.arithmetic import recentre

_MOST_FEATURES = 70  # degree 10 in two dimensions has 66
_NO_CENTRE = np.empty(0)


class Monomials(NamedTuple):
    """φ with φ(x)ᵀφ(x′) = (c + γ xᵀx′)^q, as the arguments of `formulas.monomials`."""

    parent: Indices
    axis: Indices
    weight: Vector
    powers: Matrix  # (features, d)


@lru_cache(maxsize=16)
def monomials_of(form: Form, d: int) -> Monomials:
    q = form.degree
    terms = [c for k in range(q + 1) for c in combinations_with_replacement(range(d), k)]
    position = {term: m for m, term in enumerate(terms)}
    powers = [[term.count(k) for k in range(d)] for term in terms]
    order = np.array([len(term) for term in terms])
    ways = [
        math.factorial(q) / math.prod(map(math.factorial, [*row, q - sum(row)])) for row in powers
    ]
    with np.errstate(all="ignore"):  # an overflow is reported by the fit
        weight = np.sqrt(np.array(ways) * form.gamma**order * form.coef0 ** (q - order))
    return Monomials(
        np.array([position[term[:-1]] for term in terms]),
        np.array([term[-1] if term else 0 for term in terms]),
        weight,
        np.array(powers, float),
    )


class Space(NamedTuple):
    form: Form  # for the solver
    centre: Vector  # subtracted from the points, for the linear kernel
    monomials: Monomials | None

    def embed(self, points: Matrix) -> Matrix:
        """(d, n) → (features, n)."""
        if self.monomials:
            return monomials(points, *self.monomials[:3])
        return points - self.centre[:, None] if len(self.centre) else points


def choose_space(form: Form, points: Matrix, may_shift: bool = True) -> tuple[Space, Matrix]:
    """The space for a kernel and (d, n) points, and the points in it."""
    d = len(points)
    if has_explicit_features(form) and not may_shift:
        return Space(form, np.zeros(d), None), points
    if has_explicit_features(form):
        centre, centred = np.empty(d), np.empty(points.shape)
        recentre(points, centre, centred)
        return Space(form, centre, None), centred
    if has_monomial_features(form) and math.comb(d + form.degree, d) <= _MOST_FEATURES:
        space = Space(form.over_features(), _NO_CENTRE, monomials_of(form, d))
        return space, space.embed(points)
    return Space(form, _NO_CENTRE, None), points
