"""From the bytes of a data file, of whatever format, to its table."""

import re
from dataclasses import replace

from svmdesk.formats import files
from svmdesk.formats.files import FileError
from svmdesk.formats.importing import read_arrays
from svmdesk.formats.importing.choices import ChoiceNeeded, Choices
from svmdesk.formats.importing.grid import Grid
from svmdesk.formats.importing.read_binary import read_workbook
from svmdesk.formats.importing.read_text import read_text
from svmdesk.formats.importing.table import FileColumn, FileTable, find_table
from svmdesk.text import tr

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_HDF5 = b"\x89HDF\r\n"


def _variables(content: bytes) -> read_arrays.Variables | None:
    if content.startswith(b"\x93NUMPY") or re.match(rb"PK\x03\x04.{26}[^\0]+?\.npy", content, re.S):
        return read_arrays.numpy_file(content)
    if content.startswith(_HDF5, 512):
        return read_arrays.matlab_hdf5(content)
    if content.startswith(b"MATLAB") and b"\0" in content[:200]:
        return read_arrays.matlab(content)
    if re.search(rb"^# name: .*\n# type: ", content[:1000], re.M):
        return read_arrays.octave(content)
    return None


def read_grid(content: bytes, choices: Choices) -> Grid:
    if not content or content.isspace():
        raise FileError(tr("It is empty."))
    if variables := _variables(content):
        return read_arrays.read_arrays(variables, choices.sheet)
    if content.startswith((b"PK\x03\x04", _OLD_OFFICE)):
        return read_workbook(content, choices.sheet)
    if choices.sheet is not None:
        raise FileError(
            tr("It is not a workbook, so it has no sheet {name!r}.", name=choices.sheet)
        )
    return read_text(content, choices.encoding)


def _labels_for(table: FileTable, grid: Grid) -> tuple[str, list[str]]:
    """The heading and the cells of a file of labels."""
    count, rows = len(table.numbers), grid.rows
    rows = [(cell,) for cell in rows[0]] if len(rows) == 1 else rows
    labels, heading = [row[-1] for row in rows], (grid.names or [""])[-1]
    if len(rows) == count + 1 and labels[0] not in labels[1:]:
        heading, rows = labels.pop(0), rows[1:]
    if len(rows) != count:
        raise FileError(tr("It has {labels:,} labels for {n:,} rows.", labels=len(rows), n=count))
    keys = [" ".join(row[:-1]) for row in rows]
    orders = ([str(first + k) for k in range(count)] for first in (0, 1))
    has_ids = table.columns[0] not in table.usable
    if any(keys) and keys != table.columns[0].cells and (has_ids or keys not in orders):
        raise FileError(tr("It must hold one label for each row, in the order of the rows."))
    return heading, labels


def table_of(grid: Grid, choices: Choices) -> FileTable:
    """With any labels from a second file. For a workbook, a failure points to the other sheets."""
    try:
        table = find_table(grid)
    except FileError as error:
        if len(grid.sheets) < 2:
            raise
        text = tr("Its sheets are: {names}.", names=", ".join(grid.sheets))
        raise ChoiceNeeded(f"{grid.sheet}: {error} {text}", "--sheet NAME") from error
    if not (path := choices.labels):
        return table
    try:
        other = read_grid(files.read(path), Choices(encoding=choices.encoding))
        heading, labels = _labels_for(table, other)
    except FileError as error:
        raise FileError(f"{path.name}: {error}") from error
    column = FileColumn(len(table.rows[0]) + 1, heading or path.name, labels, True)
    remarks = table.remarks + [f"{path.name}: {remark}" for remark in other.remarks]
    return replace(table, columns=[*table.columns, column], declared=column, remarks=remarks)
