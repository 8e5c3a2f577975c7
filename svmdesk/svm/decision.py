"""The decision function f(x) = Σ α t K(xₙ, x) + b, at any points or on a grid."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.solver.cached.products import kernel_sums
from svmdesk.solver.formulas import DOT, INNER_PRODUCT, Form, has_explicit_features
from svmdesk.solver.gram import kernel_matrix
from svmdesk.solver.types import State
from svmdesk.svm.space import Space

_BATCH = 32_768


@dataclass(frozen=True, eq=False)
class Decision:
    space: Space
    sources: Matrix  # (d, support vectors); unused with explicit features
    weights: Vector  # α·t per source, or w over explicit features
    offset: float  # b, for points as `space` embeds them

    @staticmethod
    def of(space: Space, state: State, offset: float) -> "Decision":
        if has_explicit_features(space.form):
            return Decision(space, state.points[:, :0], state.w[0].copy(), offset)
        support = np.flatnonzero(state.beta)
        return Decision(space, state.points.take(support, axis=1), state.beta[support], offset)

    @staticmethod
    def plane(w: Vector, b: float) -> "Decision":
        return Decision(Space(Form(DOT), np.zeros(len(w)), None), np.empty((len(w), 0)), w, b)

    @staticmethod
    def kernel_at(form: Form, x: Vector) -> "Decision":
        """K(x, ·)."""
        if has_explicit_features(form):
            return Decision.plane(x, 0.0)
        return Decision(Space(form, np.empty(0), None), x[:, None].copy(), np.ones(1), 0.0)

    @property
    def has_explicit_features(self) -> bool:
        """Whether f is computed from w, and not as a sum over support vectors."""
        return has_explicit_features(self.space.form)

    @property
    def is_planar(self) -> bool:
        """Whether f is affine in x."""
        return self.has_explicit_features and self.space.form.degree == 1

    @property
    def has_positive_terms(self) -> bool:
        """Whether K > 0 everywhere."""
        return self.space.form.is_local

    @property
    def can_overflow(self) -> bool:
        """Whether K grows without bound, as a Mercer kernel of the inner product does."""
        return self.space.form.measure == INNER_PRODUCT and self.space.form.is_mercer

    def constant(self) -> "Decision":
        return replace(self, weights=np.zeros_like(self.weights))

    def sliced(self, held: Vector, free: list[int]) -> "Decision":
        """f of the `free` features alone. The kernel factorizes, so the rest weigh each term."""
        others, values = np.delete(self.sources, free, axis=0), np.delete(held, free)[:, None]
        shares = kernel_matrix(self.space.form, np.ascontiguousarray(others), values)[:, 0]
        return replace(self, sources=self.sources[free], weights=self.weights * shares)

    def at(self, points: Matrix) -> Vector:
        """f at (d, n) points."""
        f = np.empty(points.shape[1])
        for start in range(0, len(f), _BATCH):
            batch = self.space.embed(
                np.require(points[:, start : start + _BATCH], float, ("C", "W"))
            )
            if self.has_explicit_features:
                f[start : start + _BATCH] = self.weights @ batch
            else:
                f[start : start + _BATCH] = kernel_sums(
                    self.space.form, self.sources, self.weights, batch
                )
        return f + self.offset

    def grid_cost(self) -> float:
        """Roughly the nanoseconds that `on_grid` takes per node."""
        is_product = self.has_explicit_features or self.space.form.factorizes
        return 1 + len(self.weights) * (0.04 if is_product else 1.0)

    def on_grid(self, x1: Vector, x2: Vector, out: Matrix) -> Iterator[None]:
        """Fill out[row, column] with f(x1[column], x2[row]), pausing every few milliseconds."""
        form, monomials = self.space.form, self.space.monomials
        if monomials:
            exponents = np.arange(form.degree + 1)
            coefficients = np.zeros((form.degree + 1, form.degree + 1))
            across, up = monomials.powers.astype(int).T
            coefficients[up, across] = self.weights * monomials.weight
            coefficients[0, 0] += self.offset
            np.matmul(x2[:, None] ** exponents @ coefficients, x1 ** exponents[:, None], out=out)
        elif has_explicit_features(form):
            (w1, w2), (c1, c2) = self.weights, self.space.centre
            np.add(w1 * (x1 - c1) + self.offset, w2 * (x2[:, None] - c2), out=out)
        elif form.factorizes:
            # The kernel is a product over the axes, so the grid is a matrix product.
            out[:] = self.offset
            stride = int(np.clip(1.5e8 // out.size, 16, 512))
            for start in range(0, len(self.weights), stride):
                if start:
                    yield
                part = self.sources[:, start : start + stride]
                across = kernel_matrix(form, part[:1].copy(), x1[None].copy())
                up = kernel_matrix(form, part[1:].copy(), x2[None].copy())
                up *= self.weights[start : start + stride, None]
                out += up.T @ across
        else:
            stride = max(1, int(5e6 / (self.grid_cost() * len(x1))))
            for start in range(0, len(x2), stride):
                if start:
                    yield
                nodes = np.reshape(np.meshgrid(x1, x2[start : start + stride]), (2, -1))
                out[start : start + stride] = self.at(nodes).reshape(-1, len(x1))
