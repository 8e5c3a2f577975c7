"""Workbooks."""

import io
import re
import zipfile
import zlib

from svmdesk.formats.files import FileError, check_size
from svmdesk.formats.importing.grid import MOST_LINES, Grid, check_cells, too_many_rows
from svmdesk.text import tr

_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d+)"[^>/]*>')


def _text(cell: object) -> str:
    cell = getattr(cell, "value", cell)  # an error such as #DIV/0!
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _check_archive(content: bytes) -> None:
    """A sheet is read as a dense rectangle, so one far-off cell would fill the memory."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_size(sum(entry.file_size for entry in archive.infolist()))
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                sheet = archive.read(name)
                if sheet.count(b"</row>") > MOST_LINES and sheet.count(b"</v>") > MOST_LINES:
                    raise too_many_rows()
                if last := _FILLED_CELL.findall(sheet):
                    letters = max({column for column, _ in last}, key=lambda c: (len(c), c))
                    width = sum((c - 64) * 26**k for k, c in enumerate(reversed(letters)))
                    check_cells(width * max(int(row) for _, row in last))


def read_workbook(content: bytes, sheet: str | None) -> Grid:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if content.startswith(b"PK"):
            _check_archive(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = book.sheet_names
        choices = {str(k): name for k, name in enumerate(names, 1)} | {name: name for name in names}
        shown = (s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible)
        if (name := choices.get(sheet or next(shown, "1"))) is None:
            listed = ", ".join(names)
            raise FileError(
                tr("It has no sheet {name!r}, only: {names}.", name=sheet, names=listed)
            )
        rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(
            preserve_errors=True, skip_empty_area=False
        )
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise FileError(tr("It cannot be read as a workbook: {cause}.", cause=error)) from error
    grid = Grid(decimal=".", sheets=names, sheet=name)
    return grid.filled(enumerate((map(_text, row) for row in rows), 1))
