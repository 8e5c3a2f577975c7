"""Translation. English is the key; another language is `resources/locale/CODE.json`."""

import json
import locale
import os
import re
import unicodedata
from functools import cache

from svmdesk.text.resources import RESOURCES

LANGUAGES = {"en": "English", "ja": "日本語"}
_LABEL = re.compile(r"(?<![A-Za-z'’\\{&-])t(?![A-Za-z}])")
_chosen = {"language": "en", "symbol": "t"}


@cache
def _catalogue(code: str) -> dict[str, str]:
    return {} if code == "en" else json.loads((RESOURCES / f"locale/{code}.json").read_bytes())


def language() -> str:
    return _chosen["language"]


def set_language(name: str) -> None:
    """Any spelling of a locale will do. One that has no catalogue gets English."""
    _chosen["language"] = name[:2].lower() if name[:2].lower() in LANGUAGES else "en"


def terminals_language() -> str:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return next(filter(None, names), None) or locale.getlocale()[0] or "en"


def set_label_symbol(symbol: str) -> None:
    _chosen["symbol"] = symbol


def spell(text: str) -> str:
    """Our own text or mathematics, with the label's symbol that the user prefers."""
    return text if _chosen["symbol"] == "t" else _LABEL.sub(_chosen["symbol"], text)


def mark(text: str) -> str:
    """Flag a string for the catalogue where it is declared. `tr` translates it where it is used."""
    return text


def tr(text: str, /, **fields: object) -> str:
    translated = spell(_catalogue(_chosen["language"]).get(text, text))
    return translated.format(**fields) if fields else translated


def translations(text: str) -> set[str]:
    """Into every language."""
    return {_catalogue(code).get(text, text) for code in LANGUAGES}


def trn(one: str, many: str, n: int, /, **fields: object) -> str:
    """Like `tr`, for a sentence that counts {n} things."""
    return tr(one if n == 1 else many, n=f"{n:,}", **fields)


def printable(text: str) -> str:
    """A user's text on one line, with no control characters to upset a terminal or an SVG."""
    return "".join(c if c.isprintable() else " " for c in text)


def columns_of(text: str) -> int:
    """Its width in a terminal."""
    wide = 0 if text.isascii() else sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return len(text) + wide
