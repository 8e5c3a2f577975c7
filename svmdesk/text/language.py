"""Translation. English is the key; another language is `resources/locale/CODE.json`."""

import json

from svmdesk.text.resources import RESOURCES

_catalogue: dict[str, str] = {}


def set_language(code: str) -> None:
    words = {} if code == "en" else json.loads((RESOURCES / f"locale/{code}.json").read_bytes())
    _catalogue.clear()
    _catalogue.update(words)


def mark(text: str) -> str:
    """Flag a string for the catalogue where it is declared. `tr` translates it where it is used."""
    return text


def tr(text: str, /, **fields: object) -> str:
    translated = _catalogue.get(text, text)
    return translated.format(**fields) if fields else translated


def trn(one: str, many: str, n: int, /, **fields: object) -> str:
    """Like `tr`, for a sentence that counts {n} things."""
    return tr(one if n == 1 else many, n=f"{n:,}", **fields)


def printable(text: str) -> str:
    """A user's text on one line, with no control characters to upset a terminal or an SVG."""
    return "".join(c if c.isprintable() else " " for c in text)
