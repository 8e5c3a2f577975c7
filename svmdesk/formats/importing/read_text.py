"""Text files: their encoding, their separator, and LIBSVM's format."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import chardet

from svmdesk.formats.files import FileError
from svmdesk.formats.importing import cells, read_declared
from svmdesk.formats.importing.choices import ChoiceNeeded
from svmdesk.formats.importing.grid import MOST_LINES, Grid, check_cells, too_many_rows
from svmdesk.text import tr
from svmdesk.text.language import language
from svmdesk.text.numbers import plain

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp932", "euc-jp", "gb18030", "cp1252")
_SEPARATORS = ("\t", ";", ",", "|", "，", "、", "；", " ")  # the earlier wins a tie
_IMPLIED_DECIMAL = {",": ".", ";": ","}
_SPARSE_ROW = re.compile(r"\s*[^\s:,;]+(\s+(qid|\d+):[^\s:]+)+\s*(#.*)?")
_WEIGHT = re.compile(r"# weight (\S+)")
# A few Japanese words pass for Windows-1252, so for those who read Japanese it is not tried.
_DETECTION: dict[str, dict[str, Any]] = {
    "ja": {"include_encodings": ENCODINGS[:-1], "no_match_encoding": "cp932"}
}


def _split(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    if separator == " ":
        lines = (" ".join(line.split()) for line in lines)
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for row in reader:
            # A quote that is never closed would swallow the rows after it.
            if reader.line_num > start and any(re.search(r"\n[-+.\d]+[,;\t]", c) for c in row):
                raise csv.Error(tr("a quotation mark is not closed"))
            yield start, row
            start = reader.line_num + 1
    except csv.Error as error:
        raise FileError(tr("Row {row} cannot be read: {cause}.", row=start, cause=error)) from error


def _merit(sample: list[str], separator: str) -> float:
    """How many columns of numbers this separator yields. Ragged ones count for less."""
    try:
        rows = [row for line in sample for _, row in _split([line], separator)]
    except FileError:
        return 0.0
    counts = Counter(k for row in rows for k, cell in enumerate(row[:50]) if cells.is_number(cell))
    regular = max(Counter(map(len, rows)).values(), default=0)
    merit = sum(count**2 for count in counts.values()) * (len(rows) + regular)
    return merit * (0.8 if separator == " " else 1)  # labels and names hold spaces too


def _sparse(lines: list[str]) -> Grid:
    pairs = Grid().filled(enumerate((line.partition("#")[0].split() for line in lines), 1))
    rows: list[dict[int, str]] = []
    for number, (_, *entries) in zip(pairs.numbers, pairs.rows, strict=True):
        rows.append({})
        for entry in entries:
            index, colon, text = entry.partition(":")
            if index == "qid":
                continue
            if not (colon and index.isdecimal() and len(index) < 10) or int(index) in rows[-1]:
                raise FileError(
                    tr("Row {row}: {cell!r} is not a new index:value pair.", row=number, cell=entry)
                )
            rows[-1][int(index)] = text
    used = {index for row in rows for index in row}
    features = range(min([1, *used]), max([1, *used]) + 1)
    check_cells(len(features) * len(rows))
    dense = [
        (*(row.get(index, "0") for index in features), label)
        for row, (label, *_) in zip(rows, pairs.rows, strict=True)
    ]
    grid = Grid(dense, pairs.numbers, [""] * len(features) + ["label"], len(features), ".")
    found = {number: _WEIGHT.search(lines[number - 1]) for number in pairs.numbers}
    if any(found.values()):
        grid.weights = {number: weight[1] if weight else "1" for number, weight in found.items()}
    grid.is_sparse = True
    return grid


def _fill_plainly(grid: Grid, lines: list[str], separator: str) -> None:
    """Lines without quotation marks need no parser, and few need stripping."""
    blank = f"{separator} \u00a0\u3000\f\v"
    grid.numbers = [number for number, line in enumerate(lines, 1) if line.strip(blank)]
    if len(grid.numbers) > MOST_LINES:
        raise too_many_rows()
    grid.rows = [
        tuple(line.split(separator))
        if line.isascii() and " " not in line
        else tuple(map(str.strip, line.split(separator)))
        for line in lines
        if line.strip(blank)
    ]


def _close_up(grid: Grid) -> None:
    """Where tabs only line the columns up, two in a row do not stand for a missing value."""
    if len(set(map(len, grid.rows))) == 1:
        return
    data = [row for row in grid.rows if len(row) > 1 and any(map(cells.is_number, row))]
    if len(set(map(len, data))) > 1 and len({len(row) - row.count("") for row in data}) == 1:
        grid.rows = [tuple(filter(None, row)) for row in grid.rows]


def grid_of_text(text: str) -> Grid:
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if grid := read_declared.arff(text):
        return grid
    lines = text.split("\n")
    sample = list(islice((line[:5000] for line in lines if line.strip()), 60))
    telling = [plain(line) for line in sample if not line.startswith("#") and len(line.split()) > 1]
    # The last pair of a long line may have been cut short.
    telling = [line.rpartition(" ")[0] if len(line) > 4900 else line for line in telling]
    if 2 * sum(_SPARSE_ROW.fullmatch(line) is not None for line in telling) > len(telling):
        return _sparse(lines)
    separator = "\t" if "\t" in lines[0] else ","
    head = [line.split(separator) for line in lines[:3]]
    if grid := read_declared.orange(head, _split(lines, separator)):
        return grid
    separator = max(_SEPARATORS, key=lambda separator: _merit(sample, separator))
    grid = Grid(decimal=_IMPLIED_DECIMAL.get(separator, ""), is_aligned=separator == " ")
    if separator == " " or '"' in text or (separator != "\t" and "\t" in text):
        grid.filled(_split(lines, separator))
    else:
        check_cells(text.count(separator))
        _fill_plainly(grid, lines, separator)
    if separator == "\t":
        _close_up(grid)
    return grid


def read_text(content: bytes, encoding: str | None) -> Grid:
    # Lines with digits are counted before decoding, so that a huge file is refused at once.
    if max(map(content.count, (b"\r", b"\n"))) > 2 * MOST_LINES and next(
        islice(re.finditer(rb"\d[^\r\n]*", content), 2 * MOST_LINES, None), None
    ):
        raise too_many_rows()
    how = _DETECTION.get(language(), {"include_encodings": ENCODINGS})
    taken = encoding or chardet.detect(content, max_bytes=len(content), **how)["encoding"]
    if taken is None and b"\0" in content:
        raise FileError(tr("It is not text, a workbook or a MATLAB file."))
    if taken is None:
        raise ChoiceNeeded(tr("Its encoding could not be told."), "--encoding NAME")
    try:
        text = content.decode(taken)
    except (UnicodeError, LookupError) as error:
        cause = tr("It cannot be read as {encoding}: {cause}.", encoding=taken, cause=error)
        raise ChoiceNeeded(cause, "--encoding NAME") from error
    grid = grid_of_text(text)
    grid.encoding = taken
    if not (encoding or text.isascii() or taken.lower().startswith("utf")):
        grid.remarks.append(
            tr(
                "It was read as {encoding}. If its words look wrong, choose another encoding in "
                "File > Import with Options, or with --encoding.",
                encoding=taken,
            )
        )
    return grid
