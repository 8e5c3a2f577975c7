"""Points as a textbook prints them, or as one types them in a hurry: `(3,3) +1`, `3 3 1`."""

import re
from collections.abc import Iterator

import numpy as np

from svmdesk.document.points import Points, checked_coordinate
from svmdesk.text import numbers, printable, tr

_NAME = re.compile(r"[xty]_?\{?[0-9₀-₉]*\}?\s*=|\^?[Tᵀ⊤]", re.IGNORECASE)  # x₁ = (3, 3)ᵀ, t₁ = 1
_TOKEN = re.compile(r"[(\[][^()\[\]]*[)\]]|[^\s,、:()\[\]]+|[()\[\]]")
_LABELS = {"+": 1.0, "-": -1.0}


def _number(word: str) -> float:
    if np.isnan(value := numbers.typed(word)):
        raise ValueError(tr("{text!r} is not a number", text=printable(word[:40])))
    return checked_coordinate(value)


def _label(word: str) -> float:
    if (label := _LABELS.get(word) or numbers.typed(word)) not in (1, -1, 0):
        raise ValueError(tr("{text!r} is no label: give +1 or −1.", text=printable(word[:40])))
    return label or -1.0


def _rows(line: str, width: int, has_labels: bool) -> Iterator[list[float]]:
    words = _TOKEN.findall(re.sub(r"\s*/\s*", "/", _NAME.sub(" ", line)))
    is_group = has_labels and re.match(r"\s*[-+]?[01]?\s*:", line) and words
    shared, flat = [words.pop(0)] if is_group else [], list[str]()
    size = width + (has_labels and not shared)
    for word in words:
        inside = _TOKEN.findall(word[1:-1]) if len(word) > 1 and word[0] in "([" else [word]
        # A bracket that is too short or too long must not borrow from its neighbours.
        if inside != [word] and (len(flat) % size or len(inside) not in (width, size)):
            flat = [""] * (size + 1)
            break
        flat += inside
    is_bare = not re.search(r"[(\[]", line)
    if len(flat) % size or "" in flat or (is_bare and len(flat) > size):
        example = "(3, 1/2)" if width == 2 else "1/2"
        raise ValueError(
            tr("Write each point like {example}.", example=example + " +1" * has_labels)
        )
    for start in range(0, len(flat), size):
        row = flat[start : start + size] + shared
        yield [*map(_number, row[:width]), _label(row[width]) if has_labels else 1.0]


def typed_points(text: str, width: int = 2, has_labels: bool = True) -> Points:
    """A table of two columns. A ValueError names the line of a mistake."""
    rows: list[list[float]] = []
    for number, line in enumerate(numbers.plain(f"|{text}")[1:].splitlines(), 1):
        try:
            rows += (row for part in line.split(";") for row in _rows(part, width, has_labels))
        except ValueError as error:
            raise ValueError(tr("Line {number}: {fault}", number=number, fault=error)) from error
    table = np.reshape(rows, (-1, width + 1))
    return Points.of(np.c_[table[:, :width], np.zeros((len(table), 2 - width))], table[:, width])


def as_typed_text(points: Points, width: int, has_labels: bool) -> str:
    return "".join(
        f"({', '.join(map(numbers.exact, x[:width]))}){f' {numbers.label(t)}' * has_labels}\n"
        for x, t in zip(points.values.tolist(), points.t.tolist(), strict=True)
    )
