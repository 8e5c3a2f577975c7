"""What the chooser shows for a set of choices. It is worked out off the GUI thread."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

from svmdesk.formats.files import FileError
from svmdesk.formats.importing.choosing import (
    ChoiceNeeded,
    Choices,
    Roles,
    candidates,
    choose_roles,
    suits_only_regression,
)
from svmdesk.formats.importing.grid import Grid
from svmdesk.formats.importing.labels import classify
from svmdesk.formats.importing.scenes import Imported, read_grid, scene_of
from svmdesk.formats.importing.table import FileTable, find_table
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


def _guess(table: FileTable, choices: Choices) -> Roles:
    try:
        return choose_roles(table, choices)
    except ChoiceNeeded:
        numeric, words = candidates(table)
        if choices.ignores_labels:
            x, y = (str(column.number) for column in [*numeric, *table.columns][:2])
            return choose_roles(table, Choices(choices.x or x, choices.y or y, task=choices.task))
        # A label has few values, and words are likelier to be classes than numbers are.
        ranked = sorted(
            [*words, *reversed(numeric)] or table.columns,
            key=lambda column: not 1 < len(column.distinct) <= 8,
        )
        label = table.columns[-1] if table.grid.label is not None else ranked[0]
        rest = [c for c in dict.fromkeys([*numeric, *table.columns]) if c is not label]
        if len(rest) < 2:
            raise
        x, y = (str(column.number) for column in rest[:2])
        guessed = Choices(choices.x or x, choices.y or y, choices.label or str(label.number))
        return choose_roles(table, guessed)


class Previewer:
    def __init__(self, read: Callable[[], bytes]) -> None:
        self._read = read
        self._source: object = None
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
            preview.grid = self._grid
            preview.table = self._table = self._table or find_table(self._grid)
            guess = "regression" if suits_only_regression(self._table) else "classification"
            guess = self._table.own_task or guess
            preview.choices = choices = replace(choices, task=choices.task or guess)
            roles = _guess(self._table, choices)
            x, y, label = (str(column.number) if column else None for column in roles)
            names = classify(roles.label.cells).names if roles.label else []
            preview.choices = choices = replace(choices, x=x, y=y, label=label)
            preview.labels = names if len(names) <= _MOST_CLASSES else []
            if choices.positive is None and preview.labels and not 2 < len(names) <= len(LABELS):
                preview.choices = choices = replace(choices, positive=names[-1])
            preview.imported = scene_of(self._table, choices)
        except FileError as error:
            preview.error = str(error)
        return preview
