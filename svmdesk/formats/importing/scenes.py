"""From a data file to a scene. Whatever is left out, the user is told."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Mask, Vector
from svmdesk.document.points import LARGEST, WEIGHTS, Points
from svmdesk.document.scene import Scene
from svmdesk.formats.exporting.table import unguarded
from svmdesk.formats.files import FileError
from svmdesk.formats.importing import cells
from svmdesk.formats.importing.choosing import ChoiceNeeded, Choices, Roles, choose_roles
from svmdesk.formats.importing.grid import Grid
from svmdesk.formats.importing.labels import classify, signs
from svmdesk.formats.importing.read_binary import read_matlab, read_workbook
from svmdesk.formats.importing.read_text import read_text
from svmdesk.formats.importing.table import FileColumn, FileTable, find_table
from svmdesk.svm.classes import LABELS
from svmdesk.tasks.catalogue import TASKS
from svmdesk.text import mark, tr, trn

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


class Imported(NamedTuple):
    scene: Scene
    remarks: list[str]


def read_grid(content: bytes, choices: Choices) -> Grid:
    if not content.strip():
        raise FileError(tr("It is empty."))
    if content.startswith((b"PK\x03\x04", _OLD_OFFICE)):
        return read_workbook(content, choices.sheet)
    if choices.sheet is not None:
        raise FileError(
            tr("It is not a workbook, so it has no sheet {name!r}.", name=choices.sheet)
        )
    if content.startswith(b"MATLAB") and b"\0" in content[:200]:
        return read_matlab(content)
    return read_text(content, choices.encoding)


def _unreadable(table: FileTable, column: FileColumn, row: int, text: str) -> str:
    place = tr("Row {row}, column {column}", row=table.numbers[row], column=str(column))
    return f"{place}: {tr(text, cell=column.cells[row][:60])}"


def _decimal_mark(table: FileTable, column: FileColumn, roles: Roles) -> str | None:
    """The mark for cells like "1,234", or None if nothing in the file settles it."""
    if len(own := cells.proven_marks(column.distinct)) == 1:
        return own.pop()
    elsewhere = own | cells.proven_marks({*roles.x.sample, *roles.y.sample})
    dotted = not any("," in cell for cell in column.distinct)
    if dotted and "," not in elsewhere:
        return "."
    if not dotted and len(elsewhere) == 1:
        return elsewhere.pop()
    return None if elsewhere else table.grid.decimal or None


def _coordinates(table: FileTable, column: FileColumn, roles: Roles, decimal: str | None) -> Vector:
    """NaN where the value is missing."""
    sample = (*roles.x.sample, *roles.y.sample)
    if decimal != "," and not any("," in cell for cell in sample):
        try:  # nearly every file, and ten times as fast
            values = np.array(column.cells, float)
            if not (np.abs(values) > LARGEST).any() and "_" not in "".join(column.cells):
                return values
        except ValueError:
            pass
    separator, values = decimal or _decimal_mark(table, column, roles), np.empty(len(column.cells))
    for row, cell in enumerate(column.cells):
        value = cells.value(cell, separator) if separator else math.nan
        if math.isnan(value) and not decimal:
            found = set(cells.readings(cell).values())
            if len(found) > 1:
                text = mark("{cell!r} may be a decimal or a number in the thousands.")
                raise ChoiceNeeded(_unreadable(table, column, row, text), "--decimal point|comma")
            value = found.pop() if found else value
        if math.isnan(value) and not cells.is_missing(cell):
            raise FileError(_unreadable(table, column, row, mark("{cell!r} is not a number.")))
        if abs(value) > LARGEST:
            raise FileError(_unreadable(table, column, row, mark("{cell!r} is beyond ±1e100.")))
        values[row] = value
    return values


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
    is_coded = table.is_own_export and column.number == 3 and len(table.columns) > 3
    is_coded &= not (choices.positive or choices.negative)
    labels = table.columns[3].cells if is_coded else column.cells
    classes = classify(
        [label if kept else "" for label, kept in zip(labels, complete, strict=True)]
    )
    if not classes.names:
        return np.full(len(labels), np.nan), ()
    sign, names = signs(classes, choices)
    if is_coded:
        spelled = dict(zip(labels, map(unguarded, column.cells), strict=True))
        names = tuple(spelled.get(name, name) for name in names)
    return np.append(sign, np.nan)[classes.of_row], names


def scene_of(table: FileTable, choices: Choices) -> Imported:
    roles = choose_roles(table, choices)
    X = np.column_stack(
        [_coordinates(table, column, roles, choices.decimal) for column in roles[:2]]
    )
    names = [unguarded(column.name) if table.is_own_export else column.name for column in roles[:2]]
    complete, t, class_names = (
        ~np.isnan(X[:, 0]) & ~np.isnan(X[:, 1]),
        np.ones(len(X)),
        Scene().class_names,
    )
    if roles.label:
        t, class_names = _labelled(table, roles.label, complete, choices)
    complete &= ~np.isnan(t)
    if not complete.any():
        raise FileError(tr("Every row lacks a value in one of the chosen columns."))
    t = np.where(complete, t, 0)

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
    # The canvas writes x₁ and x₂ anyway.
    across, up = (
        "" if name.lower().replace("_", "") in (f"x{k}", "xy"[k - 1]) else name
        for k, name in enumerate(names, 1)
    )
    points, last = Points.of(X[t != 0], t[t != 0]), table.columns[-1]
    if table.is_own_export and last.name == "weight":
        weights = np.nan_to_num(_coordinates(table, last, roles, choices.decimal), nan=1.0)
        points = replace(points, weights=weights[t != 0].clip(*WEIGHTS))
    scene = Scene(points, class_names=class_names, column_names=(across, up))
    task = choices.task or ("classification" if roles.label else table.own_task or "regression")
    return Imported(TASKS[task].take_over(scene), remarks)


def table_of(grid: Grid) -> FileTable:
    """`find_table`, which for a workbook points to the other sheets when it fails."""
    try:
        return find_table(grid)
    except FileError as error:
        if len(grid.sheets) < 2:
            raise
        text = tr("Its sheets are: {names}.", names=", ".join(grid.sheets))
        raise ChoiceNeeded(f"{grid.sheet}: {error} {text}", "--sheet NAME") from error


def import_data(content: bytes, choices: Choices) -> Imported:
    return scene_of(table_of(read_grid(content, choices)), choices)
