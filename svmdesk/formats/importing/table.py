"""Finding the table in a grid: its header, its columns, and what each column holds."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice

from svmdesk.formats.exporting.table import CLASSIFIED, TARGET, UNLABELLED, UNUSED, unguarded
from svmdesk.formats.files import FileError
from svmdesk.formats.importing import cells
from svmdesk.formats.importing.grid import Grid, Row, too_many_rows
from svmdesk.svm.limits import MOST_POINTS
from svmdesk.text import tr
from svmdesk.text.numbers import plain

_SAMPLE = 200
LABEL_NAMES = frozenset(("label", "class", "target", "t", "ラベル", "クラス"))
_ROW_NUMBER_NAMES = frozenset(
    ("#", "id", "no", "no.", "nr", "index", "row", "rownames", "unnamed: 0", "番号", "编号", "№")
)
_ID_NAME = re.compile(r"(?i:[\s_.-](id|no\.?)|^id[\s_].*|code number)$|[a-z](Id|ID)$|番号$")
_DATE_NAME = re.compile(r"\b(date|day|datum)\b|日付|月日|日$")


@dataclass(frozen=True, eq=False)
class FileColumn:
    number: int  # from 1
    name: str
    cells: list[str]
    has_header: bool

    def __str__(self) -> str:
        return f"{self.number} ({self.name})" if self.name else str(self.number)

    @property
    def title(self) -> str:
        return self.name or tr("column {number}", number=self.number)

    @cached_property
    def folded_name(self) -> str:
        return plain(self.name).casefold()

    @cached_property
    def sample(self) -> list[str]:
        """Cells that are not missing, from all along the column."""
        spaced = self.cells[:: len(self.cells) // _SAMPLE + 1]
        if not all(spaced):
            present = list(filter(None, self.cells))
            spaced = present[:: len(present) // _SAMPLE + 1]
        return [cell for cell in spaced if not cells.is_missing(cell)]

    @cached_property
    def is_whole(self) -> bool:
        return all(cells.value(cell, ".").is_integer() for cell in self.sample)

    @cached_property
    def may_hold_dates(self) -> bool:
        return bool(self.sample) and all(map(cells.day_and_month, self.sample))

    @cached_property
    def holds_dates(self) -> bool:
        """Such as 4/1 and 4/2, which nobody writes for 4 and 2."""
        if not self.may_hold_dates:
            return False
        days = filter(None, map(cells.day_and_month, self.sample))
        is_unreduced = any(b == 1 or math.gcd(a, b) > 1 for a, b in days)
        return is_unreduced or bool(_DATE_NAME.search(self.folded_name))

    @property
    def _hardly_repeats(self) -> bool:
        return len(self.distinct) > 0.9 * (len(self.cells) - self.cells.count(""))

    @cached_property
    def may_identify(self) -> bool:
        """A first column without a name, of long whole numbers that hardly repeat."""
        if self.number > 1 or self.name or len(self.cells) < 20:
            return False
        is_long = 2 * sum(len(cell) > 5 for cell in self.sample) > len(self.sample)
        is_digits = all(map(str.isdecimal, self.sample))
        return is_long and is_digits and self._hardly_repeats

    @cached_property
    def distinct(self) -> set[str]:
        return {cell for cell in set(self.cells) if cell.lower() not in cells.MISSING}

    @cached_property
    def is_numeric(self) -> bool:
        """Mostly numbers: a slip of the pen is then an error in its cell, and changes no guess."""
        is_mostly = 2 * sum(map(cells.is_number, self.sample)) > len(self.sample)
        return is_mostly and not self.holds_dates

    @cached_property
    def counts_rows(self) -> bool:
        if not all(plain(cell).isdecimal() and len(cell) < 19 for cell in self.sample):
            return False
        first = int(self.sample[0]) if self.sample else -1
        return first in (0, 1) and [plain(cell) for cell in self.cells] == [
            str(first + k) for k in range(len(self.cells))
        ]

    @cached_property
    def is_named_as_row_number(self) -> bool:
        unnamed = self.has_header and not self.name and self.number == 1
        named = unnamed or self.folded_name in _ROW_NUMBER_NAMES or _ID_NAME.search(self.name)
        return bool(named) and self.is_whole and self._hardly_repeats


def listing(columns: list[FileColumn], most: int = 40, by_title: bool = False) -> str:
    """Of more than `most`, the first few and the last."""
    shown = columns if len(columns) <= most else [*columns[: most - 1], None, columns[-1]]
    return ", ".join((each.title if by_title else str(each)) if each else "…" for each in shown)


@dataclass(frozen=True, eq=False)
class FileTable:
    grid: Grid
    columns: list[FileColumn]
    rows: list[Row]  # the same cells
    numbers: list[int]  # each row's number in the file
    remarks: list[str]
    declared: FileColumn | None = None  # the label or target, if the format says which it is
    weights: FileColumn | None = None
    # The rest is about our own files.
    is_own_export: bool = False
    own_task: str | None = None  # if it has no labels
    codes: FileColumn | None = None  # which class each label was
    untrained: set[int] = field(default_factory=set)  # columns, by number

    @cached_property
    def usable(self) -> list[FileColumn]:
        """All but those that identify rows, and those that the format sets aside."""
        if self.is_own_export:
            return self.columns
        columns = [
            c
            for c in self.columns
            if c is self.declared
            or not (c.is_named_as_row_number or c.number - 1 in self.grid.ignored)
        ]
        if self.grid.label is None and len(columns) > 3:
            counter = next((c for c in columns if c.counts_rows), None)
            if counter and sum(column.is_numeric for column in columns) > 2:
                columns.remove(counter)
        return columns

    @cached_property
    def numeric(self) -> list[FileColumn]:
        return [column for column in self.usable if column.is_numeric]


def _own_width(header: Row) -> tuple[int, str | None]:
    """In one of our own files, how many columns the scene had, and its task if it has no labels."""
    for k in range(2, len(header)):
        for own in (*CLASSIFIED, *UNLABELLED):
            if header[k : k + len(own)] == own:
                return k, UNLABELLED.get(own)
    return 0, None


def _as_own_export(table: FileTable, every: list[FileColumn]) -> FileTable:
    width, task = _own_width(table.grid.rows[0])
    own = [
        replace(c, name=unguarded(c.name.removesuffix(UNUSED).removesuffix(TARGET)))
        for c in every[:width]
    ]
    untrained = {c.number for c in every[:width] if c.name.endswith(UNUSED)}
    weights = every[-1] if every[-1].name == "weight" else None
    table = replace(table, is_own_export=True, own_task=task, untrained=untrained, weights=weights)
    if task is None:
        label, codes = every[width : width + 2]
        return replace(table, columns=[*own, label], declared=label, codes=codes)
    marked = next((c for c in own if every[c.number - 1].name.endswith(TARGET)), own[-1])
    return replace(table, columns=own, declared=marked)


def _width(row: Row) -> int:
    return next((len(row) - k for k, cell in enumerate(reversed(row)) if cell), 0)


def _is_comment(row: Row) -> bool:
    """Unlike a label such as #1, or a spreadsheet's #N/A."""
    return row[0][:2] in ("#", "%", "# ", "% ") or (row[0][:1] == "#" and _width(row) == 1)


def _counts_columns(row: Row) -> bool:
    """pandas numbers the columns when they have no names."""
    filled = [cell for cell in row if cell]
    return filled == [str(k) for k in range(max(len(filled), 3))]


def _header_and_start(grid: Grid) -> tuple[Row, int]:
    """The header, which may be empty, and the index of the first row of data."""
    rows = grid.rows[:_SAMPLE]
    if grid.is_aligned:  # numpy writes a header as a comment
        rows = [row[1:] if row[0] in ("#", "%") and row[1:] else row for row in rows]
    numeric = [{k for k, cell in enumerate(row[:100]) if cells.is_number(cell)} for row in rows]
    if not (counts := Counter(k for found in numeric for k in found)):
        raise FileError(tr("It has no rows of numbers."))
    places = {k for k, count in counts.items() if 2 * count > max(counts.values())}
    numbers = [len(found & places) for found in numeric]
    clean = numbers.index(max(numbers))  # surely data; what is above it may not be
    width = _width(rows[clean])

    is_odd = not any(row[-1] == rows[0][-1] for row in islice(grid.rows, 1, None))
    if is_odd and _counts_columns(rows[0]):
        return ("",) * len(rows[0]), 1
    if is_odd and numbers[0] >= 2 and plain(rows[0][-1]).lower() in LABEL_NAMES - {"t"}:
        return rows[0], 1  # such as 2019,2020,class
    labels = (
        {
            (k, cell.casefold())
            for row in grid.rows[clean:]
            for k, cell in enumerate(row[:100])
            if k not in places and cell
        }
        if clean
        else set()
    )

    def is_spoilt_data(index: int) -> bool:
        """It has one of the data's labels. It must not vanish as a header or a line of units."""
        row = rows[index]
        has_label = any((k, cell.casefold()) in labels for k, cell in enumerate(row))
        return has_label and bool(
            index or not all(row[k][:1].isalpha() for k in places if k < len(row))
        )

    headings = [
        index
        for index, row in enumerate(rows[:clean])
        if not numbers[index]
        and not is_spoilt_data(index)
        and _width(row) >= max(2, width - 1)
        and any(k < len(row) and not cells.is_missing(row[k]) for k in places)
    ]
    if headings:  # a title may come before the header, and a line of units after it
        lines = (rows[k] for k in reversed(headings))
        header = max(lines, key=lambda row: len({c for c in row[:width] if c[:1] not in "([（"}))
        return header, headings[-1] + 1
    # A row with a gap or a slip in it is data too, unless a blank line sets it off as a title.
    start = clean
    while start and grid.numbers[start - 1] == grid.numbers[start] - 1:
        row = rows[start - 1]
        if _width(row) < min(width, 3) and not (numbers[start - 1] > 1 or 0 in numeric[start - 1]):
            break
        start -= 1
    return (), start


def _evened(row: Row, width: int, number: int, grid: Grid) -> Row:
    if len(row) != width and (grid.is_aligned or any(row[width:])):
        text = tr(
            "Row {row} has {count} cells, where the others have {width}.",
            row=number,
            count=len(row),
            width=width,
        )
        raise FileError(text)
    return row[:width] + ("",) * (width - len(row))


def find_table(grid: Grid) -> FileTable:
    if not grid.rows:
        raise FileError(tr("It has no rows of numbers."))
    header, start = tuple(grid.names or ()), 0
    is_own_export = _own_width(grid.rows[0])[0] > 0
    if is_own_export:
        header, start = grid.rows[0], 1
    elif grid.names is None:
        header, start = _header_and_start(grid)
    rows, numbers = grid.rows[start:], grid.numbers[start:]
    marked = (k for k, row in enumerate(rows) if row[0].startswith(("#", "%")))
    if comments := {k for k in marked if _is_comment(rows[k])}:
        rows = [row for k, row in enumerate(rows) if k not in comments]
        numbers = [number for k, number in enumerate(numbers) if k not in comments]
    if not rows:
        raise FileError(tr("It has no rows of numbers."))
    if len(rows) > MOST_POINTS:
        raise too_many_rows()
    lengths = Counter(map(len, rows))
    width = max(lengths, key=lambda length: (lengths[length], length), default=0)
    if grid.names is not None and not is_own_export:
        width = len(header)
    elif len(header) == width - 1 and any(row[-1] for row in rows):
        header = ("", *header)  # R leaves its row names without a heading
    elif grid.is_aligned and len(header) != width:
        header = ()  # a title, or names with spaces in them
    width = max(width, _width(header))
    if {*lengths} != {width}:
        rows = [
            _evened(row, width, number, grid) for number, row in zip(numbers, rows, strict=True)
        ]
    names = [name.lstrip("# ") or name for name in header] + [""] * width
    every, has_header = list(chain.from_iterable(rows)), bool(header) and grid.names is None
    columns = [FileColumn(k + 1, names[k], every[k::width], has_header) for k in range(width)]
    remarks = list(grid.remarks)
    if start == 0 and grid.names is None and _counts_columns(grid.rows[0]):
        remarks.append(
            tr(
                "Row {row} was read as a point. If it only numbers the columns, delete point 1.",
                row=numbers[0],
            )
        )
    table = FileTable(
        grid,
        [column for column in columns if any(column.cells)],
        rows,
        numbers,
        remarks,
        None if grid.label is None else columns[grid.label],
        FileColumn(0, "weight", [grid.weights[number] for number in numbers], True)
        if grid.weights
        else None,
    )
    return _as_own_export(table, columns) if is_own_export else table
