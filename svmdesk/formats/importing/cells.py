"""Numbers as people and spreadsheets write them."""

import math
import re
import unicodedata
from collections.abc import Iterable

from svmdesk.text.numbers import plain, typed

MISSING = frozenset(("", "?", "na", "n/a", "nan", "null", "#n/a", "<na>"))
_MISSING_NUMBER = MISSING | {"-", "--", "—", ".", "none"}


def _pattern(point: str, group: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+)"
    return re.compile(rf"[-+]?(?:{whole}(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][-+]?\d+)?", re.ASCII)


_FORMS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_TO_PYTHON = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}
# Not 01/02, 2024/3 or 3/2024, which are dates.
_TERM = r"(?!0\d|(?:19|20)\d\d\b(?<!2000))\d+(?:\.\d+)?"
_FRACTION = re.compile(rf"[-+]?{_TERM} ?/ ?-?{_TERM}", re.ASCII)
_DAY = re.compile(r"(\d\d?)/(\d\d?)", re.ASCII)


def fraction(cell: str) -> float:
    """The value of 1/2 or ½, or NaN."""
    text = plain(cell)
    if re.fullmatch("[-+]?[¼-¾⅐-⅞]", text):
        text = unicodedata.normalize("NFKC", text)
    text = text.replace("\N{FRACTION SLASH}", "/")
    return typed(text) if _FRACTION.fullmatch(text) else math.nan


def day_and_month(cell: str) -> tuple[int, int] | None:
    """In either order, if the cell could be those."""
    if not (found := _DAY.fullmatch(plain(cell))):
        return None
    a, b = int(found[1]), int(found[2])
    return (a, b) if 1 <= min(a, b) <= 12 and max(a, b) <= 31 else None


def is_missing(cell: str) -> bool:
    return plain(cell).lower() in _MISSING_NUMBER


def value(cell: str, decimal: str) -> float:
    """The number with that decimal mark, or NaN."""
    text = plain(cell)
    return (
        float(text.translate(_TO_PYTHON[decimal])) if _FORMS[decimal].fullmatch(text) else math.nan
    )


def readings(cell: str) -> dict[str, float]:
    """The number by each decimal mark that gives one. "1,234" has two."""
    return {mark: number for mark in _FORMS if not math.isnan(number := value(cell, mark))}


def is_number(cell: str) -> bool:
    text = plain(cell)
    is_decimal = _FORMS["."].fullmatch(text) or _FORMS[","].fullmatch(text)
    return bool(is_decimal) or not math.isnan(fraction(text))


def proven_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that some cell cannot be read without."""
    return {mark for cell in cells if len(found := readings(cell)) == 1 for mark in found}
