"""What a user can set. From one declaration follow a control, a command-line option, a field in
documents, and its validation.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Generic, Literal, TypeVar

from svmdesk.text import mark, tr

Value = TypeVar("Value", bound=float | str)

MOST_DEGREE = 100


@dataclass(frozen=True, eq=False)
class Option(ABC, Generic[Value]):
    name: str  # in documents, and after -- on the command line
    title: str  # beside its control
    meaning: str
    default: Value
    # Of its control. The first row is always on the screen, and the second only when it is needed.
    place: Literal["first row", "second row", "menu", "own"] = "first row"

    @abstractmethod
    def checked(self, value: object) -> Value:
        """Return `value` in plain form, or raise a ValueError that says what is allowed."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Number(Option[float]):
    """Its title is its symbol. The slider covers `span`, and any valid value may be typed."""

    span: tuple[float, float]
    positive: bool = False
    whole: bool = False
    least: float = -math.inf
    most: float = math.inf
    step: float = 0.1  # of the slider, unless it is logarithmic
    is_even: bool = False  # the slider is not logarithmic, although its span is above 0
    smooths: bool = False  # a larger value gives a smoother model
    grid: tuple[float, ...] = ()  # the values that Tune tries, if it tunes this

    @property
    def is_logarithmic(self) -> bool:
        return self.span[0] > 0 and not (self.whole or self.is_even)

    def checked(self, value: object) -> float:
        number = (
            float(value) if isinstance(value, Real) and not isinstance(value, bool) else math.nan
        )
        if self.whole:
            if number.is_integer() and 1 <= number <= MOST_DEGREE:
                return int(number)
            rule = mark("{name} must be a whole number from 1 to {most}.")
        elif (
            math.isfinite(number)
            and self.least <= number <= self.most
            and (number > 0 or not self.positive)
        ):
            return number
        elif self.most < math.inf:
            rule = mark("{name} must be above 0, and at most {most}.")
        elif self.positive:
            rule = mark("{name} must be a number above 0.")
        elif self.least == 0:
            rule = mark("{name} must be a number, 0 or more.")
        else:
            rule = mark("{name} must be a number.")
        name = self.title if self.title == self.name else f"{self.title} ({self.name})"
        raise ValueError(tr(rule, name=name, most=MOST_DEGREE if self.whole else f"{self.most:g}"))


@dataclass(frozen=True, eq=False)
class Switch(Option[bool]):
    def checked(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise ValueError(
                tr("{name} must be one of: {names}.", name=self.name, names="true, false")
            )
        return value


@dataclass(frozen=True, eq=False, kw_only=True)
class Choice(Option[str]):
    titles: Mapping[str, str]  # of each value

    def checked(self, value: object) -> str:
        if value not in self.titles:
            raise ValueError(
                tr("{name} must be one of: {names}.", name=self.name, names=", ".join(self.titles))
            )
        return str(value)


PENALTY = Number(
    "C",
    "C",
    mark(
        "The price of slack. A large C narrows the margin to fit the points; a small C widens it."
    ),
    1.0,
    span=(1e-3, 1e4),
    positive=True,
    grid=(0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0),
)
HARD = Switch(
    "hard", mark("Hard margin"), mark("C = ∞: no point may lie inside the margin."), False
)
