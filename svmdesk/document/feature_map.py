"""A typed feature map. Its text is parsed and its tree is walked; it is never run as code."""

import ast
import math
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from svmdesk.base.arrays import Matrix
from svmdesk.document.points import LARGEST
from svmdesk.text import mark, numbers, printable, tr

MOST_CHARACTERS, MOST_COMPONENTS, _MOST_TOKENS = 400, 20, 200
FUNCTIONS = ("abs", "sqrt", "exp", "log", "sin", "cos", "tan", "tanh")  # as numpy calls them
CONSTANTS = {"pi": math.pi, "e": math.e}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
}
_SYNONYMS = {"^": "**", "÷": "/", "、": ",", "π": "pi", "ln": "log", "x": "x1", "√": "sqrt"}
_SYNONYMS |= dict.fromkeys("×·⋅・∗", "*") | {"ー": "-"}
_TOKEN = re.compile(
    r"(?P<number>([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?)|(?P<power>⁻?[⁰¹²³⁴-⁹]+)"
    r"|(?P<feature>x_?([1-9][0-9]*|[₁-₉][₀-₉]*))|[a-z]+|\*\*|\S",
    re.IGNORECASE,
)
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_UNEXPECTED = mark("“{part}” cannot stand at character {place} of the map.")


class MapError(ValueError):
    """Its text is for the user."""


class _Token(NamedTuple):
    source: str  # in Python's spelling
    typed: str
    place: int  # from 1

    @property
    def is_value(self) -> bool:
        return self.source[0] in "x0123456789" or self.source in CONSTANTS

    def error(self, sentence: str = _UNEXPECTED) -> MapError:
        names = ", ".join(FUNCTIONS)
        return MapError(tr(sentence, part=printable(self.typed), place=self.place, functions=names))


def _words(text: str) -> Iterator[_Token]:
    """Only what is allowed comes out."""
    for found in _TOKEN.finditer("".join(numbers.plain(each) or " " for each in text)):
        word = unicodedata.normalize("NFKC", found[0]) if found.lastgroup else found[0]
        word = _SYNONYMS.get(word.lower(), word.lower())
        token = _Token(word, found[0], found.start() + 1)
        if found["power"]:
            yield token._replace(source="**")
            yield from [token._replace(source="-")] * (word[0] == "−")
            word = word.lstrip("−")
        if found["number"] or found["power"]:
            if not float(word) <= LARGEST:
                raise token.error(mark("The number at character {place} of the map is too large."))
            yield token._replace(source=repr(float(word)).removesuffix(".0"))
        elif found["feature"] or word in (*FUNCTIONS, *CONSTANTS, *"+-*/(),", "**", "x1"):
            yield token._replace(source=word.replace("_", ""))
        else:
            raise token.error(
                mark(
                    "“{part}” at character {place} of the map is not known. Use x1, x2, …, "
                    "numbers, pi, + − * / ^, and {functions}."
                )
            )


def _tokens(text: str) -> Iterator[_Token]:
    """With the * of 2x1 and the brackets of √2 put in. Values and operators must alternate."""
    last, opened = _Token(",", "", 0), list[_Token]()
    for token in _words(text):
        word, follows_value = token.source, last.is_value or last.source == ")"
        if last.typed == "√" and token.is_value:
            yield from (token._replace(source=each) for each in ("(", word, ")"))
            last = token
            continue
        if last.source in FUNCTIONS and word != "(":
            raise last.error(mark("“{part}” at character {place} of the map needs ( ) after it."))
        if token.is_value or word in (*FUNCTIONS, "("):
            if follows_value and word[0].isdigit():
                raise token.error()
            yield from [token._replace(source="*")] * follows_value
        elif not (follows_value or word in "+-") or (word == ")" and not opened):
            raise token.error()
        if word == "(":
            opened.append(token)
        elif word == ")":
            opened.pop()
        yield (last := token)
    if opened:
        raise opened[-1].error(mark("The bracket at character {place} of the map is not closed."))
    if not (last.is_value or last.source in "),"):
        raise last.error(mark("Something must follow “{part}” at character {place} of the map."))


def _value(node: ast.expr, Z: Matrix) -> Any:
    """NaN wherever any step is undefined, also if a later one would hide that."""
    match node:
        case ast.Constant(value=int() | float() as number):
            return float(number)
        case ast.Name(id=name):
            return CONSTANTS.get(name) or Z[:, int(name[1:]) - 1]
        case ast.UnaryOp():
            step, parts = _OPERATORS[type(node.op)], [node.operand]
        case ast.BinOp():
            step, parts = _OPERATORS[type(node.op)], [node.left, node.right]
        case ast.Call(func=ast.Name(id=name)) if name in FUNCTIONS:
            step, parts = getattr(np, name), node.args
        case _:
            raise TypeError(node)
    values = [_value(part, Z) for part in parts]
    result = step(*values)
    return np.where(np.isfinite(result + 0 * sum(values)), result, np.nan)


@dataclass(frozen=True)
class FeatureMap:
    text: str  # as it was typed
    components: tuple[ast.expr, ...] = field(compare=False, repr=False)

    @staticmethod
    def parse(text: str) -> "FeatureMap":
        tokens = list(_tokens(text)) if len(text) <= MOST_CHARACTERS else None
        if tokens is None or len(tokens) > _MOST_TOKENS:
            raise MapError(tr("The map is too long."))
        if not tokens:
            raise MapError(tr("The map is empty. Type one such as x1, x1^2."))
        # One token to a line, so that a node's line is its token.
        tree = ast.parse("(" + "\n".join(each.source for each in tokens) + ")", mode="eval").body
        components = tuple(tree.elts) if isinstance(tree, ast.Tuple) else (tree,)
        for node in (node for each in components for node in ast.walk(each)):
            if isinstance(node, ast.Tuple) or (isinstance(node, ast.Call) and len(node.args) > 1):
                first = (node.elts if isinstance(node, ast.Tuple) else node.args)[0]
                raise next(t for t in tokens[first.end_lineno :] if t.source == ",").error()
        if len(components) > MOST_COMPONENTS:
            raise MapError(tr("A map has at most {n} components.", n=MOST_COMPONENTS))
        return FeatureMap(" ".join(text.split()), components)

    @cached_property
    def sources(self) -> list[str]:
        """Of the components, in Python with numpy's functions."""
        return [ast.unparse(each) for each in self.components]

    @cached_property
    def names(self) -> list[str]:
        """Of the components, as a textbook has them."""

        def written(source: str) -> str:
            source = re.sub(r"x\d+", lambda found: found[0].translate(_SUBSCRIPTS), source)
            source = re.sub(r" \*\* ([23])(?![\d.e]| \*\*)", lambda f: "²³"[f[1] == "3"], source)
            source = source.replace(" ** ", "^").replace(" * ", "·").replace(" / ", "/")
            return source.replace("-", "−").replace("pi", "π").replace("sqrt", "√")

        return [written(source) for source in self.sources]

    @property
    def formula(self) -> str:
        return f"φ(x) = ({', '.join(self.names)})"

    @cached_property
    def needs(self) -> int:
        """The number of the last feature that it uses."""
        return max(map(int, re.findall(r"x(\d+)", " ".join(self.sources))), default=0)

    @cached_property
    def can_break(self) -> bool:
        """Whether it may have a pole, a jump, or a region where it is undefined."""
        risky = r"/|\b(log|sqrt|tan)\b|\*\* (?!\d+(?![\d.e]| \*\*))"
        return any(re.search(risky, source) for source in self.sources)

    def of(self, Z: Matrix) -> Matrix:
        """(n, features) → (n, components), with NaN where it is undefined or overflows."""
        out = np.full((len(self.components), len(Z)), np.nan)
        with np.errstate(all="ignore"):
            for k, component in enumerate(self.components if self.needs <= Z.shape[1] else ()):
                out[k] = _value(component, Z)
        out[np.abs(out) > LARGEST] = np.nan
        return out.T


def ready_maps(features: int) -> tuple[str, ...]:
    if features == 1:
        return "x1, x1^2", "x1, x1^2, x1^3", "x1, abs(x1)", "cos(x1), sin(x1)"
    return (
        "x1, x2, x1^2 + x2^2",
        "x1, x2, x1*x2",
        "x1^2, x2^2",
        "x1^2, sqrt(2)*x1*x2, x2^2",
        "x1, x2, x1^2, x1*x2, x2^2",
    )
