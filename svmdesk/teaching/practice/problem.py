"""What an exercise is, and how its numbers are written."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from svmdesk.document.scene import Scene
from svmdesk.teaching.exam.notation import Step, latex_of, say
from svmdesk.text import numbers, tr
from svmdesk.text.language import spell

LEVELS = (1, 2, 3)
GREATEST_DENOMINATOR = 50
Rational = Fraction | int
_BELOW, _ABOVE = (str.maketrans("0123456789", to) for to in ("₀₁₂₃₄₅₆₇₈₉", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


class Surd(NamedTuple):
    """factor · √root"""

    factor: Rational
    root: int = 1

    def __float__(self) -> float:
        return float(self.factor) * math.sqrt(self.root)

    def __str__(self) -> str:
        if self.root == 1 or not self.factor:
            return str(self.factor)
        above, below = self.factor.as_integer_ratio()
        front = {1: "", -1: "-"}.get(above, str(above))
        return f"{front}√{self.root}" + f"/{below}" * (below > 1)


def written(value: Rational | Surd) -> str:
    return str(value).replace("-", "−")


def listed(values: Iterable[Rational | Surd]) -> str:
    return "(" + ",\u00a0".join(map(written, values)) + ")"


def typeset(value: Rational | Surd, bracket: bool = False) -> str:
    """As LaTeX. `bracket` is for a factor, which may be negative."""
    factor, root = value if isinstance(value, Surd) else Surd(value)
    text = latex_of(abs(factor))
    if root > 1 and factor:
        text = rf"{'' if text == '1' else text}\sqrt{{{root}}}"
    return text if factor >= 0 else rf"\left(-{text}\right)" if bracket else f"-{text}"


def products(left: Iterable[Rational | Surd], right: Iterable[Rational | Surd]) -> str:
    """A scalar product written out, as LaTeX."""
    pairs = zip(left, right, strict=True)
    return " + ".join(rf"{typeset(a, True)} \cdot {typeset(b, True)}" for a, b in pairs)


def indexed(symbol: str, row: int) -> str:
    return symbol + str(row + 1).translate(_BELOW)


def point_name(number: int) -> str:
    return f"x⁽{str(number).translate(_ABOVE)}⁾"


def is_simple(values: Iterable[Rational]) -> bool:
    return all(value.denominator <= GREATEST_DENOMINATOR for value in values)


def step(title: str, words: str, *latex: str) -> Step:
    """Each formula has its own line, which may break before an equals sign."""
    lines = [re.split(" (?== )", each) for each in latex] or [[]]
    return Step("practice", title, [say("" if k else words, line) for k, line in enumerate(lines)])


class Slip(NamedTuple):
    """A wrong value that has a name."""

    value: float
    name: str


class Blank(NamedTuple):
    """One thing that is asked for: a number, one of some choices, or a set of rows."""

    key: str
    caption: str
    answer: Rational | Surd | frozenset[int]  # of a choice, its place among them
    choices: tuple[str, ...] = ()
    slips: tuple[Slip, ...] = ()

    @property
    def text(self) -> str:
        if isinstance(self.answer, frozenset):
            return ", ".join(str(row + 1) for row in sorted(self.answer))
        if self.choices and isinstance(self.answer, int):
            return self.choices[self.answer]
        return written(self.answer)

    @property
    def is_number(self) -> bool:
        return not (self.choices or isinstance(self.answer, frozenset))

    @property
    def value(self) -> float:
        return math.nan if isinstance(self.answer, frozenset) else float(self.answer)


@dataclass(frozen=True)
class Exercise:
    """Its words are in the language of the moment at which it was set."""

    scene: Scene
    question: str
    blanks: tuple[Blank, ...]
    solution: Callable[[], Sequence[Step]]  # worked out when it is wanted; each step is a hint
    marked: tuple[int, ...] = ()  # the rows that the question is about
    film: tuple[Scene, ...] = ()  # from the scene to what becomes of it
    title: str = ""
    is_long: bool = False  # its working takes a page
    shows_optimum: bool = True  # in the picture of its solution

    def prepared(self) -> "Exercise":
        """With its solution worked out now, on the calling thread."""
        steps = self.solution()
        return replace(self, solution=lambda: steps)

    @property
    def answer(self) -> str:
        return ";  ".join(
            f"{blank.caption}{' =' if blank.is_number else ':'} {blank.text}"
            for blank in self.blanks
        )


def coordinates(scene: Scene) -> list[str]:
    """A line for each point."""
    lines, model = [], scene.model
    places = scene.points.columns(model.features).tolist()
    for row, (place, truth) in enumerate(zip(places, model.truth(scene.points), strict=True)):
        line = f"{point_name(row + 1)} = ({', '.join(map(numbers.exact, place))})"
        if model.uses_labels or model.target is not None:
            value = scene.symbol(truth) if model.uses_labels else numbers.exact(truth)
            line += f",  {indexed(spell('t'), row)} = {value}"
        if scene.weights is not None:
            line += ",  " + tr("weight {value}", value=numbers.exact(scene.weights[row]))
        lines.append(line)
    return lines
