"""Kernel values by matrix products, which with many features are many times quicker."""

import math

import numpy as np

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.solver.cached.cached_loops import from_products
from svmdesk.solver.formulas import INNER_PRODUCT, SQUARED_DISTANCE, Form
from svmdesk.solver.gram import expand, kernel_matrix
from svmdesk.solver.types import EPS

MANY_FEATURES = 8
MOST_COARSENESS = 1e5  # beyond it, distances are taken coordinate by coordinate
_TILE = 384  # sources and targets whose kernel values stay in the processor's cache
_ROWS_PER_FEATURE, _POINTS_PER_FEATURE = 2, 4
_FEW_TARGETS = 16  # do not repay centring the sources
_MOST_NOISE_IN_SUMS = 1e-10


def squared_norms(rows: Matrix) -> Vector:
    with np.errstate(over="ignore"):
        return np.asarray(np.einsum("ij,ij->i", rows, rows))


def coarseness_of(form: Form, norms: Vector) -> float:
    """How many more roundings a kernel value has as a product, among points of these norms.

    ‖x‖² + ‖x′‖² − 2xᵀx′ cancels, and keeps the rounding of its terms.
    """
    if form.measure == INNER_PRODUCT:
        return 1.0
    if form.measure == SQUARED_DISTANCE:
        return 1 + 4 * form.gamma * float(norms.max())
    return math.inf


class Factors:
    """Points as the rows of a matrix, centred where the kernel ignores the origin."""

    def __init__(self, form: Form, points: Matrix, spare: int = 0) -> None:
        d, n = points.shape
        self.form, self.centre = form, np.zeros(d)
        self.is_wide = n <= _POINTS_PER_FEATURE * d  # so that most points will be support vectors
        # Rows that are seldom picked out one by one do not repay transposing.
        self.rows = np.empty((n + spare, d), order="F" if self.is_wide else "C")
        self.norms = np.empty(n + spare)
        with np.errstate(all="ignore"):
            if form.measure == SQUARED_DISTANCE:
                self.centre = points.mean(axis=1)
            np.subtract(points.T, self.centre, out=self.rows[:n])
        self.norms[:n] = squared_norms(self.rows[:n])
        self.coarseness = coarseness_of(form, self.norms[:n])
        self.is_direct = not self.coarseness <= MOST_COARSENESS
        if self.is_direct:
            self.centre, self.rows[:n], self.coarseness = np.zeros(d), points.T, 1.0

    def fill(
        self, down: Indices | slice, across: Indices | slice, out: Matrix, places: Indices
    ) -> None:
        """Put K(down[k], across) at the start of out[places[k]]."""
        left = self.rows[down]
        right = left if across is down else self.rows[across]  # numpy then makes only one half
        if self.is_direct:
            out[places, : len(right)] = kernel_matrix(self.form, left.T.copy(), right.T.copy())
            return
        own, norms = self.norms[down], self.norms[across]
        # With few features the time goes on memory, so the products should stay near at hand.
        stride = max(_ROWS_PER_FEATURE * len(self.centre), _TILE**2 // max(len(right), 1))
        for part in (slice(i, i + stride) for i in range(0, len(left), stride)):
            from_products(self.form, left[part] @ right.T, own[part], norms, out, places[part])


def kernel_sums(form: Form, sources: Matrix, weights: Vector, targets: Matrix) -> Vector:
    """`gram.expand`, by products where that is quicker and loses nothing that could show.

    Several rows of weights give a row of sums each, from one set of kernel values.
    """

    def directly() -> Vector:
        if weights.ndim == 1:
            return expand(form, sources, weights, targets)
        return np.array(
            [expand(form, sources.compress(w != 0, 1), w[w != 0], targets) for w in weights]
        )

    if len(sources) < MANY_FEATURES or targets.shape[1] <= _FEW_TARGETS or not weights.size:
        return directly()
    own = Factors(form, sources)
    with np.errstate(all="ignore"):
        others = targets - own.centre[:, None] if own.centre.any() else targets
        norms = squared_norms(others.T)
        scale = kernel_matrix(form, *[own.rows[own.norms.argmax(), :, None].copy()] * 2)[0, 0]
        noise = EPS * own.coarseness * abs(scale) * np.linalg.norm(weights, axis=-1).max()
        if own.is_direct or not (noise < _MOST_NOISE_IN_SUMS and np.isfinite(norms).all()):
            return directly()
        sums, places = np.zeros((*weights.shape[:-1], len(norms))), np.arange(_TILE)
        for across in (slice(i, i + _TILE) for i in range(0, len(norms), _TILE)):
            for down in (slice(i, i + _TILE) for i in range(0, len(own.norms), _TILE)):
                K = own.rows[down] @ others[:, across]
                from_products(form, K, own.norms[down], norms[across], K, places[: len(K)])
                sums[..., across] += weights[..., down] @ K
    return sums
