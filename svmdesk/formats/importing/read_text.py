"""Text files: delimited, aligned by spaces, LIBSVM's format and ARFF."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

import chardet

from svmdesk.formats.files import FileError
from svmdesk.formats.importing import cells
from svmdesk.formats.importing.grid import MOST_LINES, Grid, check_cells, too_many_rows
from svmdesk.text import tr
from svmdesk.text.numbers import plain

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp932", "euc-jp", "gb18030", "cp1252")
_SEPARATORS = ("\t", ";", ",", "|", "，", "、", "；", " ")  # the earlier wins a tie
_IMPLIED_DECIMAL = {",": ".", ";": ","}
_SPARSE_ROW = re.compile(r"\s*[^\s:,;]+(\s+(qid|\d+):[^\s:]+)+\s*(#.*)?")
_ATTRIBUTE = re.compile(r"""^\s*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""", re.I | re.M)


def _split(
    lines: Iterable[str], separator: str, quote: str = '"'
) -> Iterator[tuple[int, list[str]]]:
    if separator == " ":
        lines = (" ".join(line.split()) for line in lines)
    reader = csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True)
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


def _sparse(lines: Iterable[str]) -> Grid:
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
    features = range(min(1, *used), max(2, *used) + 1) if used else range(1, 3)
    if features.start == 0 and max(used) < 2:
        features = range(2)
    check_cells(len(features) * len(rows))
    dense = [
        [*(row.get(index, "0") for index in features), label]
        for row, (label, *_) in zip(rows, pairs.rows, strict=True)
    ]
    return Grid(dense, pairs.numbers, [""] * len(features) + ["label"], len(features), ".")


def _arff(text: str, data: re.Match[str]) -> Grid:
    names = ["".join(groups) for groups in _ATTRIBUTE.findall(text, 0, data.start())]
    above, body = text.count("\n", 0, data.end()), text[data.end() :]
    if re.search(r"^\s*\{", body, re.M):
        raise FileError(tr("Sparse ARFF data cannot be read. Save it as ordinary ARFF or CSV."))
    lines = ["" if line.lstrip().startswith("%") else line for line in body.split("\n")]
    rows = _split(lines, "," if "," in "".join(lines[:50]) else " ", "'" if "'" in body else '"')
    return Grid(names=names, decimal=".").filled((above + number, row) for number, row in rows)


def grid_of_text(text: str) -> Grid:
    text = io.StringIO(text.lstrip("\ufeff").rstrip("\x1a"), newline=None).read()
    if re.search(r"^\s*@attribute\s", text[:100_000], re.I | re.M) and (
        data := re.search(r"^[ \t]*@data[ \t]*$", text, re.I | re.M)
    ):
        return _arff(text, data)
    sample = list(islice((line[:5000] for line in io.StringIO(text) if line.strip()), 60))
    telling = [plain(line) for line in sample if not line.startswith("#") and len(line.split()) > 1]
    if 2 * sum(_SPARSE_ROW.fullmatch(line) is not None for line in telling) > len(telling):
        return _sparse(io.StringIO(text))
    separator = max(_SEPARATORS, key=lambda separator: _merit(sample, separator))
    grid = Grid(decimal=_IMPLIED_DECIMAL.get(separator, ""), is_aligned=separator == " ")
    return grid.filled(_split(io.StringIO(text), separator))


def read_text(content: bytes, encoding: str | None) -> Grid:
    # Lines with digits are counted before decoding, so that a huge file is refused at once.
    if next(islice(re.finditer(rb"\d[^\r\n]*", content), 2 * MOST_LINES, None), None):
        raise too_many_rows()
    encoding = (
        encoding
        or chardet.detect(content, include_encodings=ENCODINGS, max_bytes=len(content))["encoding"]
    )
    if encoding is None:
        raise FileError(tr("It is not text, a workbook or a MATLAB file."))
    try:
        grid = grid_of_text(content.decode(encoding))
    except (UnicodeError, LookupError) as error:
        raise FileError(
            tr("It cannot be read as {encoding}: {cause}.", encoding=encoding, cause=error)
        ) from error
    grid.encoding = encoding
    return grid
