"""From a column of labels to the classes."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Indices
from svmdesk.formats.files import FileError
from svmdesk.formats.importing import cells
from svmdesk.formats.importing.choices import ChoiceNeeded, Choices
from svmdesk.svm.classes import LABELS
from svmdesk.text import tr
from svmdesk.text.numbers import exact, plain

_REGIONS = {
    "eu",
    "as",
    "af",
    "sa",
    "oc",
    "an",
    "me",
    "ap",
    "la",
    "jp",
    "asia",
    "emea",
    "apac",
    "latam",
}


class Classes(NamedTuple):
    names: list[str]  # in rising order, so that of two the last is +1
    of_row: Indices  # −1 where the label is missing


def label_key(cell: str) -> tuple[float, str]:
    """Spellings of one label have one key, and keys sort numbers by value and then text."""
    text = " ".join(plain(unicodedata.normalize("NFKC", cell)).casefold().split())
    found = cells.readings(text + "1" if text in ("+", "-") else text)
    return (next(iter(found.values())), "") if found else (np.inf, text)


def _shown(cell: str) -> str:
    """1.0000000e+00 is shown as 1."""
    number = label_key(cell)[0]
    is_long = abs(number) < np.inf and re.search(r"[.eE]", cell) and "," not in cell
    return plain(exact(number)) if is_long else cell


def classify(labels: list[str], known: Iterable[str | None] = ()) -> Classes:
    """Those that are `known` to be classes never stand for a missing value."""
    spellings = Counter(labels)
    keys = {cell: label_key(cell) for cell in spellings}
    missing = {key for key in keys.values() if key[1] in cells.MISSING and key[0] == np.inf}
    real = set(keys.values()) - missing
    words = [word for _, word in real]
    if (len(words) == 1 and words[0]) or (words and _REGIONS.issuperset(words)):
        missing.discard((np.inf, "na"))  # beside just one other word, or regions, it is a name
    missing -= {label_key(name.strip()) for name in known if name}
    if len(real - {label_key("-")}) > 1 and not any(
        key[0] < np.inf for key in real - {label_key("-")}
    ):
        missing |= {keys[cell] for cell in spellings if plain(cell) == "-"}
    names: dict[tuple[float, str], str] = {}
    for cell in sorted(spellings, key=lambda cell: (-spellings[cell], cell)):
        if keys[cell] not in missing:
            names.setdefault(keys[cell], _shown(cell))
    place = {key: index for index, key in enumerate(sorted(names))}
    index = {cell: place.get(key, -1) for cell, key in keys.items()}
    return Classes([names[key] for key in place], np.fromiter(map(index.get, labels), int))


def _listing(names: list[str]) -> str:
    return ", ".join(name[:40] for name in names[:12]) + (", …" if len(names) > 12 else "")


def _find(classes: Classes, name: str | None) -> int | None:
    if name is None:
        return None
    keys = [label_key(known) for known in classes.names]
    if label_key(name) not in keys:
        listed = _listing(classes.names)
        raise FileError(tr("It has no label {name!r}, only: {names}.", name=name, names=listed))
    return keys.index(label_key(name))


def signs(classes: Classes, choices: Choices) -> tuple[Indices, tuple[str, ...]]:
    """Each class's label in the scene, or 0 if it is left out, and the scene's class names."""
    names, count = classes.names, len(classes.names)
    positive, negative = _find(classes, choices.positive), _find(classes, choices.negative)
    if positive is not None and positive == negative:
        raise FileError(tr("The two classes must have different labels."))
    if positive is None and negative is None:
        if count > len(LABELS):
            text = tr(
                "It has {n:,} labels, and at most eight classes are possible: {names}. If they "
                "are measurements, use regression. Otherwise choose the classes.",
                n=count,
                names=_listing(names),
            )
            raise ChoiceNeeded(
                text,
                "--task regression --x COLUMN --y COLUMN | --positive LABEL [--negative LABEL]",
            )
        if count > 2:
            return np.array(LABELS[:count], np.int64), tuple(names)
        if count == 1 and label_key(names[0])[0] <= 0:
            negative = 0
        else:
            positive = count - 1
    rest = 0 if positive is not None and negative is not None else -1 if negative is None else 1
    sign = np.full(count, rest)
    for index, value in ((positive, 1), (negative, -1)):
        if index is not None:
            sign[index] = value

    def name_of(value: int) -> str:
        members = [name for name, each in zip(names, sign, strict=True) if each == value]
        return tr("others") if len(members) > 1 else "".join(members)

    return sign, (name_of(1), name_of(-1))
