"""The course's kernels. Each class that is defined here is offered, in this order."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from svmdesk.base.arrays import Matrix
from svmdesk.solver.formulas import (
    DOT,
    GAUSSIAN,
    L1_DISTANCE,
    LAPLACE,
    POWER,
    SQUARED_DISTANCE,
    TANH,
    Form,
)
from svmdesk.svm.kernels.kernel import Kernel
from svmdesk.svm.options import Number
from svmdesk.text import mark, numbers, tr

_NEGLIGIBLE = 60.0  # exp(−60) times the largest multiplier is far below rounding


@dataclass(frozen=True)
class Linear(Kernel):
    name, title = "linear", mark("Linear")
    formula, latex = "K(x, x′) = xᵀx′", r"K(x,x') = x^\top x'"
    ignores_origin = is_linear = True

    @cached_property
    def form(self) -> Form:
        return self._form(DOT)

    def exactly(self, dots: Any) -> Any:
        return dots

    def expansion(self, d: int, most: int) -> list[tuple[Fraction, tuple[int, ...]]] | None:
        return [(Fraction(1), (k,)) for k in range(d)] if d <= most else None


@dataclass(frozen=True)
class Polynomial(Kernel):
    degree: int = 2
    gamma: float = 1.0
    coef0: float = 1.0

    name, title = "poly", mark("Polynomial")
    formula, latex = "K(x, x′) = (c + γ xᵀx′)^q", r"K(x,x') = (c + \gamma\, x^\top x')^q"
    parameters = (
        Number(
            "degree",
            "q",
            mark("The degree of the polynomial."),
            degree,
            span=(1, 10),
            whole=True,
            grid=(1, 2, 3, 4, 5),
        ),
        Number(
            "coef0",
            "c",
            mark("The weight of the lower degrees. With c = 0 only degree q is left."),
            coef0,
            span=(0, 5),
            least=0,
        ),
        Number("gamma", "γ", mark("The scale of xᵀx′."), gamma, span=(1e-2, 1e2), positive=True),
    )

    @cached_property
    def form(self) -> Form:
        return self._form(POWER, self.gamma, self.coef0, self.degree)

    def exactly(self, dots: Any) -> Any:
        return (numbers.as_typed(self.gamma) * dots + numbers.as_typed(self.coef0)) ** self.degree

    def expansion(self, d: int, most: int) -> list[tuple[Fraction, tuple[int, ...]]] | None:
        factors = [numbers.as_typed(self.gamma)] * d + [numbers.as_typed(self.coef0)]
        count, terms = d + bool(self.coef0), []
        if math.comb(count + self.degree - 1, self.degree) > most:
            return None
        for chosen in combinations_with_replacement(range(count), self.degree):
            repeats = math.prod(math.factorial(chosen.count(k)) for k in range(count))
            ways = Fraction(math.factorial(self.degree), repeats)
            axes = tuple(k for k in chosen if k < d)
            terms.append((math.prod((factors[k] for k in chosen), start=ways), axes))
        return sorted(terms, key=lambda term: -len(term[1]))

    def in_three_dimensions(self, X: Matrix) -> Matrix | None:
        if (self.degree, self.coef0) != (2, 0):
            return None
        return np.column_stack([X[:, 0] ** 2, math.sqrt(2) * X[:, 0] * X[:, 1], X[:, 1] ** 2])


@dataclass(frozen=True)
class RBF(Kernel):
    gamma: float = 0.5

    name, title = "rbf", mark("RBF")
    formula, latex = "K(x, x′) = exp(−γ‖x − x′‖²)", r"K(x,x') = \exp(-\gamma \|x - x'\|^2)"
    about_features = (
        (
            mark("Multiply out the RBF's square."),
            r"K = e^{-\gamma \|x\|^2}\, e^{2\gamma\, x^\top x'}\, e^{-\gamma \|x'\|^2}",
        ),
        (
            mark("The middle factor's series has every degree."),
            r"e^{2\gamma\, x^\top x'} = \sum_{k=0}^{\infty} (2\gamma)^k (x^\top x')^k / k!",
        ),
        (
            mark(
                "So the feature space has infinitely many dimensions. With one feature, k = 0, 1, "
                "2, … give these."
            ),
            r"e^{-\gamma x^2} \sqrt{(2\gamma)^k / k!}\; x^k",
        ),
    )
    measure = SQUARED_DISTANCE
    ignores_origin = is_local = separates_all = factorizes = True
    parameters = (
        Number(
            "gamma",
            "γ",
            mark("A large γ wraps single points; a small γ tends to a straight boundary."),
            gamma,
            span=(1e-3, 1e3),
            positive=True,
            grid=(0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0),
        ),
    )

    @property
    def sigma(self) -> float:
        return math.sqrt(0.5) / math.sqrt(self.gamma)

    @property
    def cutoff(self) -> float:
        return _NEGLIGIBLE / self.gamma

    @property
    def aside(self) -> tuple[str, str]:
        return f"σ = {numbers.figure(self.sigma)}", tr("The RBF's width: γ = 1/(2σ²).")

    @cached_property
    def form(self) -> Form:
        return self._form(GAUSSIAN, self.gamma)


@dataclass(frozen=True)
class Laplacian(Kernel):
    gamma: float = 0.5

    name, title = "laplacian", mark("Laplacian")
    formula, latex = "K(x, x′) = exp(−γ‖x − x′‖₁)", r"K(x,x') = \exp(-\gamma \|x - x'\|_1)"
    python = "pairwise.laplacian_kernel(A, B, gamma=gamma)"
    measure = L1_DISTANCE
    ignores_origin = is_local = separates_all = factorizes = True
    parameters = RBF.parameters

    @property
    def cutoff(self) -> float:
        return _NEGLIGIBLE / self.gamma

    @cached_property
    def form(self) -> Form:
        return self._form(LAPLACE, self.gamma)


@dataclass(frozen=True)
class Sigmoid(Kernel):
    gamma: float = 0.1
    coef0: float = 0.0

    name, title = "sigmoid", mark("Sigmoid")
    formula, latex = "K(x, x′) = tanh(a xᵀx′ + c)", r"K(x,x') = \tanh(a\, x^\top x' + c)"
    is_mercer = False
    parameters = (
        Number(
            "gamma",
            "a",
            mark("The scale of xᵀx′."),
            gamma,
            span=(1e-3, 1e1),
            positive=True,
            grid=(0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0),
        ),
        Number("coef0", "c", mark("The shift inside tanh."), coef0, span=(-5, 5)),
    )

    @cached_property
    def form(self) -> Form:
        return self._form(TANH, self.gamma, self.coef0)


KERNELS: dict[str, type[Kernel]] = {kind.name: kind for kind in Kernel.__subclasses__()}
