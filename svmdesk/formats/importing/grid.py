"""Any data file, reduced to rows of text."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from svmdesk.formats.files import FileError
from svmdesk.svm.limits import MOST_POINTS
from svmdesk.text import tr

Row = tuple[str, ...]  # the garbage collector would go through lists again and again
MOST_LINES = MOST_POINTS + 100  # titles and headers are not points
MOST_CELLS = 20_000_000


def too_many_rows() -> FileError:
    return FileError(tr("It has over {limit:,} rows, the limit.", limit=MOST_POINTS))


def check_cells(count: int) -> None:
    if count > MOST_CELLS:
        raise FileError(tr("It spans over {limit:,} cells, the limit.", limit=MOST_CELLS))


@dataclass
class Grid:
    rows: list[Row] = field(default_factory=list)  # stripped, and none blank
    numbers: list[int] = field(default_factory=list)  # each row's number in the file
    names: list[str] | None = None  # of the columns, if the format gives them
    label: int | None = None  # the label's column, if the format gives it
    decimal: str = ""  # the decimal mark, if the format or its separator implies one
    is_aligned: bool = False  # by spaces, so a missing cell shifts the others
    encoding: str = ""
    sheets: list[str] = field(default_factory=list)
    sheet: str = ""
    classes: list[str] = field(default_factory=list)  # if the format lists them
    ignored: set[int] = field(default_factory=set)  # columns that the format says are no features
    weights: dict[int, str] | None = None  # by the row's number
    is_sparse: bool = False
    remarks: list[str] = field(default_factory=list)

    def filled(self, numbered_rows: Iterable[tuple[int, Iterable[str]]]) -> "Grid":
        cells = 0
        for number, raw in numbered_rows:
            row = tuple(map(str.strip, raw))
            if any(row):
                self.rows.append(row)
                self.numbers.append(number)
                check_cells(cells := cells + len(row))
                if len(self.rows) > MOST_LINES:
                    raise too_many_rows()
        return self
