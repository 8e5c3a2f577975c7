"""From a data file to a scene. Whatever is left out, the user is told."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Mask, Vector
from svmdesk.document import edits
from svmdesk.document.outlook import Plane
from svmdesk.document.points import WEIGHTS, Points
from svmdesk.document.scene import Scene
from svmdesk.formats.document.schema import MOST_COLUMNS
from svmdesk.formats.exporting.table import unguarded
from svmdesk.formats.files import FileError
from svmdesk.formats.importing.choices import ChoiceNeeded, Choices
from svmdesk.formats.importing.choosing import Roles, choose_roles
from svmdesk.formats.importing.labels import classify, signs
from svmdesk.formats.importing.reading import read_grid, table_of
from svmdesk.formats.importing.table import FileColumn, FileTable, listing
from svmdesk.formats.importing.values import needed_values, values_of
from svmdesk.svm.classes import LABELS
from svmdesk.tasks.catalogue import TASKS
from svmdesk.text import mark, tr, trn


class Imported(NamedTuple):
    scene: Scene
    remarks: list[str]
    columns: list[FileColumn]  # behind the scene's, without their cells
    label: FileColumn | None  # or the target
    is_sparse: bool

    @property
    def summary(self) -> str:
        features = [self.columns[k] for k in self.scene.model.features]
        names = listing(features, 6, by_title=True)
        text = tr("Features ({n}): {names}.", n=len(features), names=names)
        return f"{text} {tr('To predict: {name}.', name=self.label.title)}" if self.label else text


def _row_list(numbers: list[int]) -> str:
    """Such as "4, 7–9"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    listed = [str(low) if low == high else f"{low}–{high}" for low, high in runs]
    return ", ".join(listed[:30]) + (", …" if len(listed) > 30 else "")


def _labelled(
    table: FileTable, column: FileColumn, complete: Mask, choices: Choices
) -> tuple[Vector, tuple[str, ...]]:
    """Each row's label, with NaN for none and 0 for a class that is left out, and their names."""
    # Our own files say which class was which, and guard their text from spreadsheets.
    codes = table.codes if column is table.declared else None
    codes = None if choices.positive or choices.negative or choices.labels else codes
    labels = (codes or column).cells
    classes = classify(
        labels if complete.all() else np.where(complete, np.array(labels, object), "").tolist(),
        (choices.positive, choices.negative, *table.grid.classes),
    )
    if not classes.names:
        return np.full(len(labels), np.nan), ()
    sign, names = signs(classes, choices)
    if codes:
        spelled = dict(zip(labels, map(unguarded, column.cells), strict=True))
        names = tuple(spelled.get(name, name) for name in names)
    return np.append(sign, np.nan)[classes.of_row], names


def _spare_columns(
    table: FileTable, roles: Roles, rows: Mask, decimal: str | None
) -> tuple[dict[FileColumn, Vector], list[str]]:
    """The numeric columns that are kept without being used, and what to say of those left out."""
    taken = {*roles.needed, roles.label, roles.ignored}
    others = [column for column in table.usable if column not in taken]
    numeric, room = [c for c in others if c.is_numeric], MOST_COLUMNS - len(roles.needed)
    kept = {}
    for column in numeric[:room]:
        with suppress(FileError):  # a column that is not used must not cost a row, or the file
            if not np.isnan((values := values_of(table, column, roles, decimal))[rows]).any():
                kept[column] = values
    left_out = {
        mark("Columns of text were left out: {names}."): [c for c in others if not c.is_numeric],
        mark("Columns with gaps or unreadable cells were left out: {names}."): [
            c for c in numeric[:room] if c not in kept
        ],
        mark("Columns beyond the first 1,000 were left out: {names}."): numeric[room:],
        mark("Cells such as 1/2 were read as fractions, not as dates, in: {names}."): [
            c for c in (*roles.needed, *kept) if c.may_hold_dates
        ],
    }
    return kept, [
        tr(text, names=listing(columns, 12, by_title=True))
        for text, columns in left_out.items()
        if columns
    ]


def _names(columns: list[FileColumn]) -> tuple[str, ...]:
    """The canvas writes x₁ and x₂ anyway. Unnamed columns that have moved say where they were."""
    has_moved = len(columns) > 2 and columns != sorted(columns, key=lambda c: c.number)
    names = (column.title if has_moved else column.name for column in columns)
    return tuple(
        "" if name.lower().replace("_", "") in (f"x{k}", "xy"[k - 1 : k]) else name
        for k, name in enumerate(names, 1)
    )


def _arranged(scene: Scene, columns: list[FileColumn], roles: Roles, task: str) -> Scene:
    place = {column: k for k, column in enumerate(columns)}
    across, *up = (place[column] for column in roles.axes)
    scene = edits.set_outlook(scene, plane=Plane(across, up[0] if up else int(across == 0)))
    features = tuple(place[column] for column in roles.features)
    return edits.set_model(TASKS[task].take_over(scene), features=features)


def scene_of(table: FileTable, choices: Choices) -> Imported:
    choices = replace(choices, task=choices.task or table.own_task)
    roles = choose_roles(table, choices)
    if len(roles.needed) > MOST_COLUMNS:
        text = tr("It has {n:,} columns, and at most 1,000 can be used.", n=len(roles.needed))
        raise ChoiceNeeded(text, "--features A,B,…")
    values = needed_values(table, roles, choices.decimal)
    complete: Mask = np.logical_and.reduce([~np.isnan(each) for each in values.values()])
    t, class_names = np.ones(len(complete)), Scene().class_names
    if roles.label:
        t, class_names = _labelled(table, roles.label, complete, choices)
    complete &= ~np.isnan(t)
    if not complete.any():
        raise FileError(tr("Every row lacks a value in one of the chosen columns."))
    t = np.where(complete, t, 0)

    spare, about_columns = _spare_columns(table, roles, t != 0, choices.decimal)
    remarks = list(table.remarks)
    for label, name in zip(LABELS, class_names if len(class_names) > 2 else (), strict=False):
        if len(rows := np.flatnonzero(t == label)) == 1:  # it may be a slip of the pen
            remarks.append(
                tr(
                    "The class {name!r} has just one point, in row {row}.",
                    name=name[:40],
                    row=table.numbers[rows[0]],
                )
            )
    if missing := [table.numbers[row] for row in np.flatnonzero(~complete)]:
        remarks.append(
            trn(
                "{n} row was left out for a missing value: row {rows}.",
                "{n} rows were left out for missing values: rows {rows}.",
                len(missing),
                rows=_row_list(missing),
            )
        )
    if others := int(np.count_nonzero(complete & (t == 0))):
        remarks.append(
            trn(
                "{n} row of another class was left out.",
                "{n} rows of other classes were left out.",
                others,
            )
        )
    values |= spare
    # The features come first, so that they are x₁, x₂, … Our own files keep their order.
    columns = sorted(values, key=lambda c: c.number) if table.is_own_export else list(values)
    X, names = np.column_stack([values[column] for column in columns])[t != 0], _names(columns)
    if len(columns) == 1:  # a scene always has a plane
        X, names = np.c_[X, np.zeros(len(X))], (*names, "")
    points = Points.of(X, t[t != 0])
    if table.weights:
        weights = np.nan_to_num(values_of(table, table.weights, roles, choices.decimal), nan=1.0)
        points = replace(points, weights=weights[t != 0].clip(*WEIGHTS))
    scene = Scene(points, class_names=class_names, column_names=names)
    truth = roles.label or roles.target
    return Imported(
        _arranged(scene, columns, roles, choices.task or "classification"),
        remarks + about_columns,
        [replace(column, cells=[]) for column in columns],
        truth and replace(truth, cells=[]),
        table.grid.is_sparse,
    )


def import_data(content: bytes, choices: Choices) -> Imported:
    grid = read_grid(content, choices)
    try:
        return scene_of(table_of(grid, choices), choices)
    except FileError as error:  # a wrong guess at the encoding may be the cause
        error.args = (" ".join([str(error), *grid.remarks]),)
        raise
