"""A scene's problem and its optimum in fractions, proved by the KKT conditions, or in floats."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from svmdesk.document.model import Model
from svmdesk.tasks.task import Outcome
from svmdesk.teaching.exam import features
from svmdesk.teaching.exam.notation import Pieces, chain, dot, latex_of, total
from svmdesk.text import numbers

Table = list[list[Any]]
_FINEST = 10**9  # a coordinate with a greater denominator was not typed


@dataclass(frozen=True)
class Solved:
    model: Model
    labels: list[int]  # the points' numbers in the table
    X: Table
    inputs: Table  # after any typed map
    t: list[int]
    K: Table
    bounds: list[Any] | None  # of each α; None with a hard margin
    is_weighted: bool
    is_unique: bool
    alpha: list[Any]
    b: Any

    @property
    def is_exact(self) -> bool:
        return isinstance(self.b, Fraction)

    @property
    def equals(self) -> str:
        return "=" if self.is_exact else r"\approx"

    @property
    def rows(self) -> range:
        return range(len(self.t))

    @cached_property
    def H(self) -> Table:
        return [[self.t[m] * self.t[n] * self.K[m][n] for n in self.rows] for m in self.rows]

    @cached_property
    def support(self) -> list[int]:
        return [n for n in self.rows if self.alpha[n] > 0]

    @cached_property
    def bound(self) -> list[int]:
        return [n for n in self.support if self.bounds and self.alpha[n] == self.bounds[n]]

    @cached_property
    def free(self) -> list[int]:
        return [n for n in self.support if n not in self.bound]

    @cached_property
    def signed(self) -> list[Any]:
        return [alpha * t for alpha, t in zip(self.alpha, self.t, strict=True)]

    @cached_property
    def sums(self) -> list[Any]:
        """f − b at each point."""
        return [total(self.signed[m] * row[m] for m in self.support) for row in self.K]

    @cached_property
    def margins(self) -> list[Any]:
        """t·f."""
        values = [self.t[n] * total([self.sums[n], self.b]) for n in self.rows]
        return values if self.is_exact else [1.0 if abs(v - 1) < 1e-7 else v for v in values]

    @cached_property
    def xi(self) -> list[Any]:
        nothing = 0 * abs(self.b)
        return [
            max(nothing, 1 - self.margins[n]) if n in self.bound else nothing for n in self.rows
        ]

    @cached_property
    def limits(self) -> tuple[int, int]:
        """The points whose conditions hold b up, and hold it down."""
        below = [n for n in self.rows if n in self.free or (n in self.bound) == (self.t[n] < 0)]
        above = [n for n in self.rows if n in self.free or n not in below]
        return max(below, key=self.b_from), min(above, key=self.b_from)

    def b_from(self, n: int) -> Any:
        """The b that puts a point on its margin."""
        return total([self.t[n], -self.sums[n]])

    @cached_property
    def phi(self) -> list[Any] | None:
        return features.lifted(self.model, features.mapped(self.model))

    @cached_property
    def images(self) -> Table:
        """φ of each point, if there is a `phi`."""
        return [features.lifted(self.model, row) or [] for row in self.inputs]

    @cached_property
    def w(self) -> list[Any] | None:
        if self.phi is None:
            return None
        return [features.plain(dot(self.signed, axis)) for axis in zip(*self.images, strict=True)]

    @property
    def is_plain(self) -> bool:
        """Whether φ(x) = x."""
        return self.model.kernel.is_linear and not self.model.feature_map

    def name(self, symbol: str, n: int) -> str:
        return f"{symbol}_{{{self.labels[n]}}}"

    def a(self, n: int) -> str:
        return self.name(r"\alpha", n)

    def C(self, n: int) -> str:
        return self.name("C", n) if self.is_weighted else "C"

    def point(self, n: int) -> str:
        """A subscript of x is an axis, so a point has a superscript."""
        return f"x^{{({self.labels[n]})}}"

    def image(self, point: str) -> str:
        return point if self.is_plain else rf"\phi({point})"

    def states(self, name: str, value: Any) -> Pieces:
        return chain(name, "=" if value == round(value, 2) < 1000 else self.equals, latex_of(value))

    def listed(self, rows: Sequence[int]) -> str:
        return ", ".join(str(self.labels[n]) for n in rows)

    def margin_system(self) -> Table:
        """t·f = 1 at the free points, and Σ α t = 0: columns for their α, b and the right side."""
        left = [[*(self.H[n][m] for m in self.free), self.t[n]] for n in self.free]
        right = [
            total([1, *(-self.H[n][m] * self.alpha[m] for m in self.bound)]) for n in self.free
        ]
        balance = [*(self.t[m] for m in self.free), 0, total(-self.signed[m] for m in self.bound)]
        return [*([*row, side] for row, side in zip(left, right, strict=True)), balance]


def eliminated(system: Table) -> Table:
    """Row echelon form with leading ones, of equations in fractions. 0 = 0 is dropped."""
    rest, done = [list(map(Fraction, row)) for row in system], []
    for k in range(len(system[0])):
        if pivot := next((row for row in rest if row[k]), None):
            rest.remove(pivot)
            done.append([value / pivot[k] for value in pivot])
            rest = [[v - row[k] * p for v, p in zip(row, done[-1], strict=True)] for row in rest]
    return done


def in_decimals(outcome: Outcome) -> Solved:
    fit, scene, inputs = outcome.fit, outcome.scene, outcome.scene.training_points
    b = fit.b or 0.0
    return Solved(
        scene.model,
        scene.row_numbers.tolist(),
        replace(scene.model, feature_map=None).inputs(scene.points).tolist(),
        inputs.tolist(),
        fit.t.astype(int).tolist(),
        fit.kernel.between(inputs, inputs).tolist(),
        None if scene.model.hard else fit.bounds.tolist(),
        scene.weights is not None,
        fit.alpha_is_unique,
        fit.alpha.tolist(),
        float(b) if abs(b) > fit.resolution else 0.0,
    )


def _posed_exactly(rounded: Solved, weights: list[float]) -> Solved | None:
    model, X = rounded.model, [list(map(numbers.as_typed, row)) for row in rounded.X]
    if max(value.denominator for row in X for value in row) > _FINEST:
        return None
    components, inputs = features.mapped(model), []
    for row in X:
        if (values := features.surds_at(components, row)) is None:
            return None
        inputs.append(values)
    dots = [[features.plain(dot(first, second)) for second in inputs] for first in inputs]
    if not all(isinstance(value, Fraction) for row in dots for value in row):
        return None
    if model.kernel.values.get("degree", 1) > 10:  # its fractions would have thousands of digits
        return None
    if (K := model.kernel.exactly(np.array(dots, object))) is None:
        return None
    C = numbers.as_typed(model.C)
    bounds = rounded.bounds and [C * Fraction(each).limit_denominator(_FINEST) for each in weights]
    alpha = [bounds[n] if bounds and n in rounded.bound else Fraction(0) for n in rounded.rows]
    for n in rounded.free:  # a guess, which stands only where the equations leave a choice
        near = (Fraction(rounded.alpha[n]).limit_denominator(10**k) for k in range(1, 13))
        value = rounded.alpha[n]
        alpha[n] = next((v for v in near if abs(v - value) < 1e-9 * value), Fraction(value))
    return replace(rounded, X=X, inputs=inputs, K=K.tolist(), bounds=bounds, alpha=alpha)


def in_fractions(rounded: Solved, weights: list[float]) -> Solved | None:
    """The solver only suggests which α are 0 and which are at their bound."""
    if (posed := _posed_exactly(rounded, weights)) is None:
        return None
    alpha = list(posed.alpha)
    unknowns = [*(alpha[n] for n in posed.free), Fraction(0)]
    for *row, side in reversed(eliminated(posed.margin_system())):
        if not any(row):
            return None
        k = row.index(1)
        unknowns[k] = side - dot(row[k + 1 :], unknowns[k + 1 :])
    for n, value in zip(posed.free, unknowns, strict=False):
        alpha[n] = value
    if min(alpha) < 0 or any(a > C for a, C in zip(alpha, posed.bounds or (), strict=False)):
        return None
    found = replace(posed, alpha=alpha)
    floor, ceiling = map(found.b_from, found.limits)
    return replace(found, b=(floor + ceiling) / 2) if floor <= ceiling else None
