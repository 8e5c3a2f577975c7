"""Text formats that describe their own columns: ARFF and Orange's."""

import re
from collections.abc import Iterable

from svmdesk.formats.files import FileError
from svmdesk.formats.importing.grid import Grid
from svmdesk.text import tr

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"^\s*@attribute\s+({_QUOTED}|[^\s{{]+)[ \t]*(.*)", re.I | re.M)
_BEFORE_COMMENT = re.compile(rf"(?:{_QUOTED}|[^%])*")
_CELL = re.compile(rf"(?:^|,)\s*({_QUOTED}|[^,]*)")
_WORD = re.compile(rf"{_QUOTED}|\S+")
_ORANGE_TYPES = {"c", "d", "s", "t", "continuous", "discrete", "string", "text", "time"}
_ORANGE_FLAGS = {"class", "meta", "ignore", "weight", "c", "m", "i", "w"}
_ORANGE_NAME = re.compile(r"(?:([cmi]?[CDST]?)#)?(.*)", re.S)


def _unquoted(cell: str) -> str:
    if cell[:1] not in ("'", '"') or cell[-1] != cell[0]:
        return cell
    return re.sub(r"\\(.)", lambda found: " " if found[1] in "ntr" else found[1], cell[1:-1])


def _arff_cells(line: str) -> list[str]:
    if not ("%" in line or "'" in line or '"' in line):
        return line.split("," if "," in line else None)
    line = _BEFORE_COMMENT.findall(line)[0].strip()
    pattern = _CELL if "," in re.sub(_QUOTED, "", line) else _WORD
    return [_unquoted(cell) for cell in pattern.findall(line)]


def arff(text: str) -> Grid | None:
    if not re.search(r"^[ \t]*@attribute\s", text[:100_000], re.I | re.M) or not (
        data := re.search(r"^[ \t]*@data[ \t]*(%.*)?$", text, re.I | re.M)
    ):
        return None
    above, body = text.count("\n", 0, data.end()), text[data.end() :]
    if re.search(r"^[ \t]*\{", body, re.M):
        raise FileError(tr("Sparse ARFF data cannot be read. Save it as ordinary ARFF or CSV."))
    attributes = _ATTRIBUTE.findall(text, 0, data.start())
    names = [_unquoted(name) for name, _ in attributes]
    grid = Grid(names=names, decimal=".")
    nominal = [k for k, (_, kind) in enumerate(attributes) if kind.startswith("{")]
    called = [k for k, name in enumerate(names) if name.lower() == "class"]
    if called or len(nominal) == 1 or len(names) - 1 in nominal:
        grid.label = (called or nominal)[-1]
        grid.classes = _arff_cells(attributes[grid.label][1][1:].rpartition("}")[0])
    return grid.filled(enumerate(map(_arff_cells, body.split("\n")), above + 1))


def orange(head: list[list[str]], rows: Iterable[tuple[int, list[str]]]) -> Grid | None:
    """`head` is the first three of the rows."""
    names, types, roles = ([cell.strip() for cell in row] for row in [*head, [], [], []][:3])
    flags = [{word for word in cell.split() if "=" not in word} for cell in roles]
    is_typed = all(not kind or kind in _ORANGE_TYPES or " " in kind for kind in types)
    if is_typed and _ORANGE_TYPES & {*types} and all(each <= _ORANGE_FLAGS for each in flags):
        letters, start = ["".join(word[0] for word in each) for each in flags], 3
    else:
        parts = [_ORANGE_NAME.findall(name)[0] for name in names]
        letters, names, start = [flag for flag, _ in parts], [name for _, name in parts], 1
        if not any("c" in flag for flag in letters):
            return None
    labels = [k for k, flag in enumerate(letters) if "c" in flag]
    grid = Grid(names=names, decimal=".", label=labels[0] if len(labels) == 1 else None)
    grid.ignored = {k for k, flag in enumerate(letters) if {*flag} & {*"miw"}}
    return grid.filled((number, row) for number, row in rows if number > start)
