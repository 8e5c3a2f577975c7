"""Numbers, sums and equations in LaTeX, as pieces between which a line may break."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from svmdesk.text.language import spell

Pieces = list[str]
Terms = Iterable[tuple[Any, str]]  # each coefficient, and what it multiplies


class Remark(NamedTuple):
    words: str  # a translated sentence, or none
    latex: tuple[str, ...]  # one formula, or none


class Step(NamedTuple):
    key: str
    title: str
    remarks: list[Remark]


def latex_of(value: Any) -> str:
    """A fraction or a surd exactly, and a float to five digits."""
    if isinstance(value, float):
        digits, _, power = f"{value + 0.0:.5g}".partition("e")
        return rf"{digits} \times 10^{{{int(power)}}}" if power else digits
    if isinstance(value, int | Fraction):
        above, below = value.as_integer_ratio()
        return str(above) if below == 1 else rf"{'-' * (above < 0)}\frac{{{abs(above)}}}{{{below}}}"
    import sympy

    return str(sympy.latex(value))


def total(values: Iterable[Any]) -> Any:
    """Their sum, which is 0 if only rounding is left of it."""
    listed = list(values)
    result = sum(listed, Fraction(0))
    is_noise = isinstance(result, float) and abs(result) <= 1e-10 * max(map(abs, listed))
    return 0.0 if is_noise else result


def dot(first: Iterable[Any], second: Iterable[Any]) -> Any:
    return total(a * b for a, b in zip(first, second, strict=True))


def factor(value: Any) -> str:
    """As it stands after a sign of multiplication."""
    text = latex_of(value)
    return rf"\left({text}\right)" if value < 0 else text


def signed(value: Any, text: str) -> str:
    """A term within a sum, without a factor of 1 before a symbol."""
    size = latex_of(abs(value))
    size = "" if size == "1" and text and not text.startswith(r"\cdot") else size
    if size and text.startswith((r"\frac", *"0123456789")):  # or it would read as one number
        size += r" \cdot"
    return " ".join(filter(None, ["-" if value < 0 else "+", size, text]))


def added(terms: Terms) -> Pieces:
    """Without the terms that are 0."""
    first, *rest = [signed(value, text) for value, text in terms if value != 0] or ["+ 0"]
    return [first[0].strip("+") + first[2:], *rest]


def products(first: Iterable[Any], second: Iterable[Any], rest: Any = 0) -> Pieces:
    """An inner product with its numbers put in."""
    pairs = zip(first, second, strict=True)
    return added([*((a, rf"\cdot {factor(b)}") for a, b in pairs), (rest, "")])


def within(start: str, pieces: Sequence[str], end: str = ")") -> Pieces:
    opened = [start + pieces[0], *pieces[1:]]
    return [*opened[:-1], opened[-1] + end]


def tuple_of(texts: Sequence[str]) -> Pieces:
    if len(texts) <= 3:
        return [r"\left(" + r",\, ".join(texts) + r"\right)"]
    return within("(", [*(rf"{text},\," for text in texts[:-1]), texts[-1]])


def vector(values: Iterable[Any]) -> Pieces:
    return tuple_of([latex_of(value) for value in values])


def chain(first: str | Pieces, *rest: str | Pieces) -> Pieces:
    """A side, and then relations and sides in turn. A side that says nothing new is left out."""
    last = [first] if isinstance(first, str) else first
    pieces = list(last)
    for relation, side in zip(rest[::2], rest[1::2], strict=True):
        side = [side] if isinstance(side, str) else side
        if side != last or side is rest[1] or len(rest) == 2:
            is_name = len(pieces) == 1 and len(pieces[0]) < 24
            pieces += [f"{pieces.pop() if is_name else ''} {relation} {side[0]}".strip(), *side[1:]]
        last = side
    return pieces


def say(words: str, *statements: str | Pieces) -> Remark:
    """A sentence, and statements with commas between them."""
    pieces: Pieces = []
    for statement in statements:
        pieces[-1:] = [f"{piece}," for piece in pieces[-1:]]
        pieces += [statement] if isinstance(statement, str) else statement
    return Remark(words, tuple(map(spell, pieces)))
