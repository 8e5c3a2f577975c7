"""The kernels. Each describes its parameters; controls, options and files follow from that."""

import math
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import ClassVar

from svmdesk.solver.types import DOT, GAUSSIAN, POWER, TANH, Form
from svmdesk.text import mark, tr

MOST_DEGREE = 100


@dataclass(frozen=True)
class Parameter:
    """A number that the user sets. The slider covers `span`; any valid value may be typed."""

    name: str
    symbol: str
    meaning: str
    span: tuple[float, float]
    positive: bool = False
    whole: bool = False
    least: float = -math.inf

    @property
    def is_logarithmic(self) -> bool:
        return self.span[0] > 0 and not self.whole

    def checked(self, value: object) -> float:
        """Return `value` as a plain number, or raise a ValueError that says what is allowed."""
        number = float(value) if isinstance(value, Real) else math.nan
        if self.whole:
            if number.is_integer() and 1 <= number <= MOST_DEGREE:
                return int(number)
            rule = mark("{name} must be a whole number from 1 to {most}.")
        elif math.isfinite(number) and number >= self.least and (number > 0 or not self.positive):
            return number
        elif self.positive:
            rule = mark("{name} must be a number above 0.")
        elif self.least == 0:
            rule = mark("{name} must be a number, 0 or more.")
        else:
            rule = mark("{name} must be a number.")
        name = self.symbol if self.symbol == self.name else f"{self.symbol} ({self.name})"
        raise ValueError(tr(rule, name=name, most=MOST_DEGREE))


PENALTY = Parameter(
    "C",
    "C",
    mark(
        "The price of slack. A large C narrows the margin to fit the points; a small C widens it."
    ),
    (1e-3, 1e4),
    positive=True,
)

TUBE = Parameter(
    "epsilon",
    "ε",
    mark("Half the tube's height. Errors within it cost nothing."),
    (1e-3, 1e2),
    least=0,
)


@dataclass(frozen=True)
class Kernel:
    name: ClassVar[str]
    title: ClassVar[str]
    formula: ClassVar[str]
    parameters: ClassVar[tuple[Parameter, ...]] = ()
    # Whether every Gram matrix is positive semi-definite, so that a feature space exists.
    is_mercer: ClassVar[bool] = True
    # Whether shifting all points just shifts the solution.
    ignores_origin: ClassVar[bool] = False

    def __post_init__(self) -> None:
        for parameter in self.parameters:
            value = parameter.checked(getattr(self, parameter.name))
            object.__setattr__(self, parameter.name, value)

    @cached_property
    def form(self) -> Form:
        raise NotImplementedError

    @property
    def values(self) -> dict[str, float]:
        return {parameter.name: getattr(self, parameter.name) for parameter in self.parameters}


@dataclass(frozen=True)
class Linear(Kernel):
    name = "linear"
    title = mark("Linear")
    formula = "K(x, x′) = xᵀx′"
    ignores_origin = True

    @cached_property
    def form(self) -> Form:
        return Form(DOT)


@dataclass(frozen=True)
class Polynomial(Kernel):
    degree: int = 2
    gamma: float = 1.0
    coef0: float = 1.0

    name = "poly"
    title = mark("Polynomial")
    formula = "K(x, x′) = (c + γ xᵀx′)^q"
    parameters = (
        Parameter("degree", "q", mark("The degree of the polynomial."), (1, 10), whole=True),
        Parameter(
            "coef0",
            "c",
            mark("The weight of the lower degrees. With c = 0 only degree q is left."),
            (0, 5),
            least=0,
        ),
        Parameter("gamma", "γ", mark("The scale of xᵀx′."), (1e-2, 1e2), positive=True),
    )

    @cached_property
    def form(self) -> Form:
        return Form(POWER, self.gamma, self.coef0, self.degree)


@dataclass(frozen=True)
class RBF(Kernel):
    gamma: float = 0.5

    name = "rbf"
    title = mark("RBF")
    formula = "K(x, x′) = exp(−γ‖x − x′‖²)"
    ignores_origin = True
    parameters = (
        Parameter(
            "gamma",
            "γ",
            mark("A large γ wraps single points; a small γ tends to a straight boundary."),
            (1e-3, 1e3),
            positive=True,
        ),
    )

    @property
    def sigma(self) -> float:
        return math.sqrt(0.5) / math.sqrt(self.gamma)

    @cached_property
    def form(self) -> Form:
        return Form(GAUSSIAN, self.gamma)


@dataclass(frozen=True)
class Sigmoid(Kernel):
    gamma: float = 0.1
    coef0: float = 0.0

    name = "sigmoid"
    title = mark("Sigmoid")
    formula = "K(x, x′) = tanh(a xᵀx′ + c)"
    parameters = (
        Parameter("gamma", "a", mark("The scale of xᵀx′."), (1e-3, 1e1), positive=True),
        Parameter("coef0", "c", mark("The shift inside tanh."), (-5, 5)),
    )
    is_mercer = False

    @cached_property
    def form(self) -> Form:
        return Form(TANH, self.gamma, self.coef0)


KERNELS: dict[str, type[Kernel]] = {kind.name: kind for kind in (Linear, Polynomial, RBF, Sigmoid)}

NO_HARD_MARGIN = mark(
    "The sigmoid kernel has no hard margin: it can break Mercer's condition, "
    "and then nothing but C keeps α finite."
)
NO_HARD_TUBE = mark("Regression has no hard margin here: give a finite C.")
