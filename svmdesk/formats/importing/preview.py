"""What the chooser shows for a set of choices. It is worked out off the GUI thread."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

from svmdesk.formats.document.schema import MOST_COLUMNS
from svmdesk.formats.files import FileError
from svmdesk.formats.importing import cells
from svmdesk.formats.importing.choices import ALL, Choices
from svmdesk.formats.importing.choosing import choose_roles, named, suits_only_regression
from svmdesk.formats.importing.grid import Grid
from svmdesk.formats.importing.guessing import (
    is_second_label,
    likeliest_label,
    name_rank,
    sure_label,
)
from svmdesk.formats.importing.labels import classify
from svmdesk.formats.importing.read_arrays import SeveralMatrices
from svmdesk.formats.importing.reading import read_grid, table_of
from svmdesk.formats.importing.scenes import Imported, scene_of
from svmdesk.formats.importing.table import FileColumn, FileTable
from svmdesk.svm.classes import LABELS

_MOST_CLASSES = 50


@dataclass
class Preview:
    choices: Choices  # with the gaps filled by guesses
    grid: Grid | None = None
    table: FileTable | None = None
    labels: list[str] = field(default_factory=list)
    imported: Imported | None = None
    error: str = ""


def _number(column: FileColumn | None) -> str | None:
    return str(column.number) if column else None


def _is_good_feature(column: FileColumn, label: FileColumn | None, table: FileTable) -> bool:
    is_gappy = 5 * sum(map(cells.is_missing, column.cells[:1000])) > len(column.cells[:1000])
    is_label = label is not None and is_second_label(column, label, table)
    return not (is_gappy or is_label or column.may_identify or column.number in table.untrained)


def _guess(table: FileTable, choices: Choices) -> Choices:
    """With a label or target, and features, wherever the user has not given them."""
    x, y, label = (named(table, n) if n else None for n in (choices.x, choices.y, choices.label))
    listed = [named(table, n) for n in choices.features or () if choices.features != ALL]
    pool = [c for c in table.usable if c not in (x, y, *listed)] or table.columns
    if choices.has_target:
        numeric = [c for c in pool if c.is_numeric] or pool
        y = y or max(numeric, key=lambda c: (c is table.declared, name_rank(c, table), c.number))
        label = None
    elif not choices.ignores_labels:
        label = label or likeliest_label(pool, table, choices)
    elif len(table.numeric) > 2 and not table.own_task:
        label = label or sure_label(pool, table, choices)
    taken = (label, y if choices.has_target else None)
    if choices.features is None and x and y:
        listed = [x, y]
    elif choices.features in (None, ALL):
        free = [c for c in table.numeric if c not in taken]
        good = [c for c in free if choices.features or _is_good_feature(c, label, table)]
        listed = (good or free)[: MOST_COLUMNS - 1]
    listed = [c for c in listed if c not in taken]
    return replace(
        choices,
        x=_number(x if x in listed else None),
        y=_number(y if y in listed or choices.has_target else None),
        label=_number(label),
        features=tuple(str(c.number) for c in listed),
    )


class Previewer:
    def __init__(self, read: Callable[[], bytes]) -> None:
        self._read = read
        self._source: object = None
        self._labels: object = None
        self._grid: Grid | None = None
        self._table: FileTable | None = None

    @cached_property
    def _content(self) -> bytes:
        return self._read()

    def preview(self, choices: Choices) -> Preview:
        preview = Preview(choices)
        try:
            if not self._grid or self._source != (choices.sheet, choices.encoding):
                self._grid = self._table = None
                self._source = choices.sheet, choices.encoding
                self._grid = read_grid(self._content, choices)
            if self._labels != choices.labels:
                self._labels, self._table = choices.labels, None
            preview.grid = self._grid
            preview.table = self._table = self._table or table_of(self._grid, choices)
            guess = "regression" if suits_only_regression(self._table) else "classification"
            guess = self._table.own_task or guess
            preview.choices = choices = replace(choices, task=choices.task or guess)
            preview.choices = choices = _guess(self._table, choices)
            roles = choose_roles(self._table, choices)
            x, y = map(_number, [*roles.axes, None][:2])
            known = choices.positive, choices.negative, *self._grid.classes
            names = classify(roles.label.cells, known).names if roles.label else []
            preview.choices = choices = replace(choices, x=x, y=y)
            preview.labels = names if len(names) <= _MOST_CLASSES else []
            if choices.positive is None and preview.labels and not 2 < len(names) <= len(LABELS):
                preview.choices = choices = replace(choices, positive=names[-1])
            preview.imported = scene_of(self._table, choices)
        except SeveralMatrices as error:
            return self.preview(replace(choices, sheet=error.names[0]))
        except FileError as error:
            preview.error = str(error)
        return preview
