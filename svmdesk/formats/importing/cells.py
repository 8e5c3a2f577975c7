"""Numbers as people and spreadsheets write them."""

import math
import re
from collections.abc import Iterable

from svmdesk.text.numbers import plain

MISSING = frozenset(("", "?", "na", "n/a", "nan", "null", "#n/a", "<na>"))
_MISSING_NUMBER = MISSING | {"-", "--", "—", ".", "none"}


def _pattern(point: str, group: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+)"
    return re.compile(rf"[-+]?(?:{whole}(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][-+]?\d+)?", re.ASCII)


_FORMS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_TO_PYTHON = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}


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
    return any(form.fullmatch(text) for form in _FORMS.values())


def proven_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that some cell cannot be read without."""
    return {mark for cell in cells if len(found := readings(cell)) == 1 for mark in found}
