"""From columns of cells to numbers."""

import math
from contextlib import suppress
from itertools import chain
from operator import itemgetter

import numpy as np

from svmdesk.base.arrays import Vector
from svmdesk.document.points import LARGEST
from svmdesk.formats.files import FileError
from svmdesk.formats.importing import cells
from svmdesk.formats.importing.choices import ChoiceNeeded
from svmdesk.formats.importing.choosing import Roles
from svmdesk.formats.importing.table import FileColumn, FileTable
from svmdesk.text import mark, tr

_GAPS = dict.fromkeys(("", "?", "NA"), "nan")


def _unreadable(table: FileTable, column: FileColumn, row: int, text: str) -> str:
    place = tr("Row {row}, column {column}", row=table.numbers[row], column=str(column))
    return f"{place}: {tr(text, cell=column.cells[row][:60])}"


def _decimal_mark(table: FileTable, column: FileColumn, roles: Roles) -> str | None:
    """The mark for cells like "1,234", or None if nothing in the file settles it."""
    if len(own := cells.proven_marks(column.distinct)) == 1:
        return own.pop()
    elsewhere = own | cells.proven_marks(
        {cell for each in roles.needed[:8] for cell in each.sample}
    )
    dotted = not any("," in cell for cell in column.distinct)
    if dotted and "," not in elsewhere:
        return "."
    if not dotted and len(elsewhere) == 1:
        return elsewhere.pop()
    return None if elsewhere else table.grid.decimal or None


def _plainly(texts: list[str]) -> Vector | None:
    """Nearly every file has numbers as Python writes them, which are read ten times as fast."""
    for each in (texts, map(_GAPS.get, texts, texts)):
        with suppress(ValueError):
            values = np.fromiter(map(float, each), float, len(texts))
            return None if (np.abs(values) > LARGEST).any() or "_" in "".join(texts) else values
    return None


def values_of(table: FileTable, column: FileColumn, roles: Roles, decimal: str | None) -> Vector:
    """NaN where the value is missing."""
    sample = (cell for each in (column, *roles.needed[:8]) for cell in each.sample)
    if (
        decimal != ","
        and not any("," in cell for cell in sample)
        and (quick := _plainly(column.cells)) is not None
    ):
        return quick
    separator, values = decimal or _decimal_mark(table, column, roles), np.empty(len(column.cells))
    for row, cell in enumerate(column.cells):
        value = cells.value(cell, separator) if separator else math.nan
        if math.isnan(value) and not decimal:
            found = set(cells.readings(cell).values())
            if len(found) > 1:
                text = mark("{cell!r} may be a decimal or a number in the thousands.")
                raise ChoiceNeeded(_unreadable(table, column, row, text), "--decimal point|comma")
            value = found.pop() if found else value
        value = cells.fraction(cell) if math.isnan(value) else value
        if math.isnan(value) and not cells.is_missing(cell):
            raise FileError(_unreadable(table, column, row, mark("{cell!r} is not a number.")))
        if abs(value) > LARGEST:
            raise FileError(_unreadable(table, column, row, mark("{cell!r} is beyond ±1e100.")))
        values[row] = value
    return values


def needed_values(table: FileTable, roles: Roles, decimal: str | None) -> dict[FileColumn, Vector]:
    """Along the rows if possible: that is how the cells lie in memory, so it is twice as fast."""
    columns, count = roles.needed, len(table.rows)
    if decimal != "," and len(columns) > 2 and max(c.number for c in columns) <= len(table.rows[0]):
        picked = map(itemgetter(*(column.number - 1 for column in columns)), table.rows)
        if (values := _plainly(list(chain.from_iterable(picked)))) is not None:
            return dict(zip(columns, values.reshape(count, -1).T, strict=True))
    return {column: values_of(table, column, roles, decimal) for column in columns}
