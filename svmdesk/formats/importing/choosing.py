"""Which columns are the coordinates, and which is the label."""

from dataclasses import dataclass
from typing import NamedTuple

from svmdesk.formats.files import FileError
from svmdesk.formats.importing import cells
from svmdesk.formats.importing.table import LABEL_NAMES, FileColumn, FileTable
from svmdesk.tasks.catalogue import TASKS
from svmdesk.text import tr
from svmdesk.text.numbers import plain


@dataclass(frozen=True)
class Choices:
    """What the user has said about a data file. Columns go by name, or by number from 1."""

    x: str | None = None
    y: str | None = None
    label: str | None = None
    positive: str | None = None
    negative: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    decimal: str | None = None
    task: str | None = None

    @property
    def ignores_labels(self) -> bool:
        return self.task is not None and not TASKS[self.task].uses_labels


class ChoiceNeeded(FileError):
    """The file can be read in more than one way."""

    def __init__(self, text: str, options: str) -> None:
        super().__init__(text)
        self.options = options  # what to give on the command line


class Roles(NamedTuple):
    x: FileColumn
    y: FileColumn
    label: FileColumn | None  # None in regression


def _listing(table: FileTable) -> str:
    return ", ".join(map(str, table.columns[:40])) + (", …" if len(table.columns) > 40 else "")


def _named(table: FileTable, name: str) -> FileColumn:
    columns, folded = table.columns, plain(name).casefold()
    by_number = [c for c in columns if str(c.number) == name]
    exact = [c for c in columns if c.name == name]
    similar = [c for c in columns if plain(c.name).casefold() == folded]
    if len(found := by_number or exact or similar) == 1:
        return found[0]
    if found:
        raise FileError(tr("Several columns are called {name!r}. Give a number.", name=name))
    raise FileError(
        tr("It has no column {name!r}, only: {names}.", name=name, names=_listing(table))
    )


def _label_likeness(column: FileColumn) -> int:
    """0 for a measurement, and more the more surely it is a label."""
    if len(column.distinct) > 30:
        return 0
    values = {max(cells.readings(cell).values(), default=0.5) for cell in column.distinct}
    named = plain(column.name).lower() in LABEL_NAMES
    if len(values) <= 2:
        return 1 + 2 * named + (values == {1, -1})
    few = len(values) <= min(8, len(column.cells) // 4) and all(v.is_integer() for v in values)
    return int(few) * (1 + 2 * named)


def _label_among(columns: list[FileColumn]) -> FileColumn:
    likeness = [_label_likeness(column) for column in columns]
    best = max(likeness)
    last_looks_like_one = likeness[-1] > 0 and len(columns[-1].distinct) <= 2 and best < 3
    if likeness.count(best) == 1 and not last_looks_like_one:
        return columns[likeness.index(best)]
    return columns[-1]


def candidates(table: FileTable) -> tuple[list[FileColumn], list[FileColumn]]:
    """The columns that may be coordinates, and those of words that may be the label."""
    columns = [column for column in table.columns if not column.is_named_as_row_number]
    counter = next((c for c in columns if c.counts_rows), None)
    if counter and sum(column.is_numeric for column in columns) > 2 and len(columns) > 3:
        columns.remove(counter)
    words = [column for column in columns if not column.is_numeric]
    if len(columns) > 3:  # a name for each row is not a class
        words = [c for c in words if len(c.distinct) < len(c.cells) or len(c.cells) < 3]
    return [column for column in columns if column.is_numeric], words


def _without_labels(
    table: FileTable, x: FileColumn | None, y: FileColumn | None, label: FileColumn | None
) -> Roles:
    if table.is_own_export:
        numeric = table.columns[:2]
    else:
        numeric = table.columns if table.grid.label is not None else candidates(table)[0]
    numeric, wanted = [c for c in numeric if c not in (x, y, label)], (x is None) + (y is None)
    if len(numeric) == wanted + 1 and not label:
        # The labels of a two-class file are passed over.
        likeliest = _label_among(numeric)
        numeric = [c for c in numeric if c is not likeliest or not _label_likeness(c)]
    if wanted in (0, len(numeric)):
        x = x or numeric.pop(0)
        return Roles(x, y or numeric.pop(0), None)
    text = tr("Choose two columns for the axes among: {names}.", names=_listing(table))
    raise ChoiceNeeded(text, "--x COLUMN --y COLUMN")


def suits_only_regression(table: FileTable) -> bool:
    numeric, words = candidates(table)
    return bool(table.own_task) or (
        len(numeric) == 2 and not words and not any(map(_label_likeness, numeric))
    )


def choose_roles(table: FileTable, choices: Choices) -> Roles:
    x, y, label = (
        (name and _named(table, name)) or None for name in (choices.x, choices.y, choices.label)
    )
    if len({id(c) for c in (x, y, label) if c}) < sum(c is not None for c in (x, y, label)):
        raise FileError(tr("The two coordinates and the label must be three different columns."))
    if choices.ignores_labels or (choices.task is None and table.own_task):
        return _without_labels(table, x, y, label)
    if table.is_own_export and not (x or y or label):
        return Roles(*table.columns[:3])
    numeric, words = ([c for c in group if c not in (x, y, label)] for group in candidates(table))
    if table.grid.label is not None:
        numeric = [column for column in table.columns if column not in (x, y, label)]
        label = label or table.columns[-1]
    wanted = (x is None) + (y is None)
    if not label and wanted in (0, len(numeric)) and len(words) == 1:
        label = words[0]
    elif not label and len(numeric) == wanted + 1 and not words:
        label = _label_among(numeric)
    numeric = [column for column in numeric if column is not label]
    if label and (wanted == 0 or len(numeric) == wanted):
        x = x or numeric.pop(0)
        return Roles(x, y or numeric.pop(0), label)
    if suits_only_regression(table):
        text = tr(
            "It has no label, only: {names}. They can be an input and a target.",
            names=_listing(table),
        )
        raise ChoiceNeeded(text, "--task regression")
    if len(table.columns) < 3:
        text = tr(
            "It needs two coordinates and a label, but its only columns are: {names}.",
            names=_listing(table),
        )
        raise FileError(text)
    text = tr(
        "Choose two coordinates and a label among its columns: {names}.", names=_listing(table)
    )
    raise ChoiceNeeded(text, "--x COLUMN --y COLUMN --label COLUMN")
