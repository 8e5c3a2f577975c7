"""Which column is the label: by the format, then by the names, then by the values."""

import re
from collections import Counter

from svmdesk.formats.importing import cells
from svmdesk.formats.importing.choices import Choices
from svmdesk.formats.importing.labels import label_key
from svmdesk.formats.importing.table import LABEL_NAMES, FileColumn, FileTable

_HINTS = frozenset(
    {"y", "labels", "classes", "outcome", "result", "diagnosis", "species", "response"}
    | {"合否", "判定", "結果", "正解", "目的変数"}
)
_NOTES = re.compile("(remark|note|comment)s?|memo|備考|メモ")
_FEW, _ZERO_ONE, _SIGNS, _WORDS = 1, 2, 3, 4


def _is_at_an_end(column: FileColumn, table: FileTable) -> bool:
    last = next((c for c in reversed(table.usable) if not _NOTES.fullmatch(c.folded_name)), None)
    return column in (*table.usable[:1], last)


def likeness(column: FileColumn, table: FileTable) -> int:
    """0 for a measurement, and more the more its values are like a label's."""
    if 2 * column.cells[:200].count("") > len(column.cells[:200]) or _NOTES.fullmatch(
        column.folded_name
    ):
        return 0
    if not column.is_numeric:  # a name for each row is not a class
        is_repeated = 1 < len(set(column.cells)) < len(column.cells) and not column.holds_dates
        return _WORDS * (is_repeated or len(table.columns) <= 3)
    if len(set(column.sample)) > 30:
        return 0
    values = {label_key(cell)[0] for cell in column.distinct if not cells.is_missing(cell)}
    if values in ({0, 1}, {-1, 1}) and (len(column.cells) > 2 or column is table.columns[-1]):
        return _SIGNS if -1 in values else _ZERO_ONE
    if column is table.columns[-1] and len(values) <= min(2, len(column.cells) - 1):
        return _FEW
    is_few = 1 < len(values) <= min(8, len(column.cells) // 4)
    is_few |= _is_at_an_end(column, table) and 1 < len(values) <= len(column.cells) // 10
    return _FEW * (is_few and (len(values) == 2 or column.is_whole))


def name_rank(column: FileColumn, table: FileTable) -> int:
    """How surely its name says that it is the label. Beside x, y is a coordinate."""
    name = column.folded_name
    if name == "y" and len(table.columns) > 2 and any(c.folded_name == "x" for c in table.columns):
        return 0
    if name == "t":  # often the time
        return int(likeness(column, table) > 0)
    return 2 if name in LABEL_NAMES else int(name in _HINTS)


def _holding(pool: list[FileColumn], choices: Choices) -> list[FileColumn]:
    """Those with the classes that the user named, or else all."""
    if not (named := {label_key(name) for name in (choices.positive, choices.negative) if name}):
        return pool
    few = (c for c in pool if not c.is_numeric or len(set(c.sample)) <= 50)
    return [c for c in few if named <= set(map(label_key, set(c.cells)))] or pool


def _by_values(pool: list[FileColumn], table: FileTable) -> FileColumn | None:
    likely = {c: rank for c in pool if (rank := likeness(c, table))}
    if not likely:
        whole = [c for c in pool if c.is_whole and len(table.columns) > 2]
        is_plain = len(table.columns) == 3 or len(whole) == 1
        return whole[-1] if is_plain and table.columns[-1] in whole else None
    best = max(likely, key=likely.__getitem__)
    rival = max((rank for c, rank in likely.items() if c is not best), default=0)
    if not rival:  # in the midst of measurements, it may be just another feature
        is_placed = _is_at_an_end(best, table) or len(table.usable) <= 3 or len(pool) == 1
        return best if is_placed else None
    is_last = best is table.columns[-1]
    if likely[best] == _WORDS > rival:
        is_truth_table = is_last and all(likeness(c, table) > _FEW for c in table.columns)
        is_sure = is_truth_table or (rival == _FEW and (is_last or len(table.columns) == 3))
        return best if is_sure else None
    return best if is_last and likely[best] > rival else None


def sure_label(pool: list[FileColumn], table: FileTable, choices: Choices) -> FileColumn | None:
    """None when in doubt."""
    if table.declared in pool:
        return table.declared
    if len(holding := _holding(pool, choices)) == 1 < len(pool):
        return holding[0]
    pool = [
        c for c in holding if not re.fullmatch(r"(x|feature)[_ ]?\d+", c.folded_name)
    ] or holding
    ranks = {c: name_rank(c, table) for c in pool}
    best = max(ranks.values(), default=0)
    if not (named := [c for c in pool if ranks[c] == best > 0]):
        return _by_values(pool, table)
    if len(named) == 1 and (best == 2 or likeness(named[0], table)):
        return named[0]
    by_values = _by_values(pool, table)
    return by_values if by_values and (by_values in named or not by_values.is_numeric) else None


def likeliest_label(pool: list[FileColumn], table: FileTable, choices: Choices) -> FileColumn:
    """For the chooser to start on, where the user sees it."""

    def merit(column: FileColumn) -> tuple[int, ...]:
        rank, is_last = likeness(column, table), column is table.columns[-1]
        is_few = rank > 0 and len(column.distinct) <= 30
        place = _is_at_an_end(column, table) + (is_last and rank > _FEW)
        commonest = max(Counter(column.sample).values(), default=0)
        return is_few, name_rank(column, table), place, rank, -commonest, column.number

    return sure_label(pool, table, choices) or max(_holding(pool, choices), key=merit)


def is_second_label(column: FileColumn, label: FileColumn, table: FileTable) -> bool:
    """Named as a label, or the same classes in another spelling."""
    if not likeness(column, table):
        return False
    pairs = set(zip(column.cells, label.cells, strict=True))
    is_copy = len(pairs) == len(set(column.cells)) == len(set(label.cells))
    return is_copy or name_rank(column, table) > 0
