"""Kernel values by matrix products, which with many features are many times quicker."""

import math

import numpy as np

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.solver.cached.cached_loops import centre_into, from_products
from svmdesk.solver.formulas import INNER_PRODUCT, SQUARED_DISTANCE, Form
from svmdesk.solver.gram import expand, kernel_matrix
from svmdesk.solver.types import EPS

MANY_FEATURES = 8
MOST_COARSENESS = 1e5  # beyond it, distances are taken coordinate by coordinate
_VALUES_AT_HAND = 150_000  # products that stay in the processor's cache
_TILE = 384  # sources and targets that are summed together
_ROWS_PER_FEATURE, _POINTS_PER_FEATURE = 2, 4
_FEW_TARGETS = 16  # do not repay centring the sources
_MOST_NOISE_IN_SUMS = 1e-10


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
    """Points and their squared norms, centred where the kernel ignores the origin."""

    def __init__(self, form: Form, points: Matrix, spare: int = 0) -> None:
        d, n = points.shape
        self.form, self.centre = form, np.zeros(d)
        self.is_wide = n <= _POINTS_PER_FEATURE * d  # so that most points will be support vectors
        self.points, self.norms = np.empty((d, n + spare)), np.empty(n + spare)
        if form.measure == SQUARED_DISTANCE:
            with np.errstate(all="ignore"):
                self.centre = points @ np.full(n, 1 / n)
        self.put(points, 0)
        self.coarseness = coarseness_of(form, self.norms[:n])
        self.is_direct = not self.coarseness <= MOST_COARSENESS
        if self.is_direct:
            self.centre, self.points[:, :n], self.coarseness = np.zeros(d), points, 1.0

    def put(self, points: Matrix, first: int) -> None:
        centre_into(points, self.centre, self.points, self.norms, first)

    def _at(self, columns: Indices | slice) -> Matrix:
        if isinstance(columns, slice):
            return self.points[:, columns]
        return self.points.take(columns, 1)

    def fill(
        self, down: Indices | slice, across: Indices | slice, out: Matrix, places: Indices
    ) -> None:
        """Put K(down[k], across) at the start of out[places[k]]."""
        left = self._at(down)
        right = left if across is down else self._at(across)  # numpy then makes only one half
        own, norms = self.norms[down], self.norms[across]
        if self.is_direct:
            out[places, : len(norms)] = kernel_matrix(self.form, left.copy(), right.copy())
            return
        # With few features the time goes on memory, so the products should stay near at hand.
        stride = max(_ROWS_PER_FEATURE * len(left), _VALUES_AT_HAND // max(len(norms), 1))
        for part in (slice(i, i + stride) for i in range(0, len(own), stride)):
            from_products(self.form, left[:, part].T @ right, own[part], norms, out, places[part])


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
    own, count = Factors(form, sources), targets.shape[1]
    others, norms = targets, np.zeros(count)
    if form.measure == SQUARED_DISTANCE:
        centre_into(targets, own.centre, others := np.empty(targets.shape), norms, 0)
    with np.errstate(all="ignore"):
        scale = kernel_matrix(form, *[own.points[:, own.norms.argmax(), None].copy()] * 2)[0, 0]
        noise = EPS * own.coarseness * abs(scale) * np.linalg.norm(weights, axis=-1).max()
        if own.is_direct or not (noise < _MOST_NOISE_IN_SUMS and np.isfinite(norms).all()):
            return directly()
        sums, places = np.zeros((*weights.shape[:-1], count)), np.arange(_TILE)
        K = np.empty((_TILE, _TILE))
        for across in (slice(i, i + _TILE) for i in range(0, count, _TILE)):
            for down in (slice(i, i + _TILE) for i in range(0, len(own.norms), _TILE)):
                products = own.points[:, down].T @ others[:, across]
                height, width = products.shape
                from_products(form, products, own.norms[down], norms[across], K, places[:height])
                sums[..., across] += weights[..., down] @ K[:height, :width]
    return sums
