"""Files of named arrays: MATLAB's, Octave's and numpy's."""

import io
import math
import re
import zipfile
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmdesk.formats.files import FileError, check_size
from svmdesk.formats.importing.choices import ChoiceNeeded
from svmdesk.formats.importing.grid import MOST_LINES, Grid, check_cells, too_many_rows
from svmdesk.text import tr

Variables = Iterator[tuple[str, Any]]
Arrays = dict[str, NDArray[Any]]
_LABELS = re.compile(r"^[yt](?![a-z])|^y(?=tr|te|val)|_y$|labels?|targets?|class(es)?", re.I)


def _leaves(name: str, value: Any) -> Variables:
    """The real or textual vectors and matrices in a variable, which may be a struct."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _leaves(f"{name}.{key}", each)
        return
    if hasattr(value, "toarray"):
        check_cells(math.prod(value.shape))
        value = value.toarray()
    array: Any = np.squeeze(value if isinstance(value, np.ndarray) else np.empty(0))
    if array.dtype.names:
        yield from ((field, array[field]) for field in array.dtype.names if array[field].ndim == 1)
    elif array.size > 1 and array.ndim <= 2:
        if array.dtype.kind in "biuf":
            yield name, array.astype(int) if array.dtype.kind == "b" else array
        elif all(isinstance(cell, str | bytes) for cell in array.flat):
            yield name, array.astype(str)


def matlab(content: bytes) -> Variables:
    from scipy.io import loadmat, whosmat

    check_size(sum(math.prod(shape) for _, shape, _ in whosmat(io.BytesIO(content))))
    yield from loadmat(io.BytesIO(content), simplify_cells=True).items()


def matlab_hdf5(content: bytes) -> Variables:
    import h5py

    def read(item: Any) -> Any:
        if item.external or item.is_virtual:  # they would load other files
            return None
        check_cells(item.size)
        values = item[()].T
        if item.attrs.get("MATLAB_class") == b"char":
            return "".join(map(chr, values.flat))
        return values

    with h5py.File(io.BytesIO(content)) as file:
        found: dict[str, Any] = {}
        file.visititems(found.__setitem__)
        found = {n: v for n, v in found.items() if isinstance(v, h5py.Dataset) and n[0] != "#"}
        check_size(sum(item.size for item in found.values()))
        for name, item in found.items():
            values = read(item)
            if item.attrs.get("MATLAB_class") == b"cell" and item.size <= MOST_LINES:
                values = np.array([read(file[link]) for link in values.flat], object)
            yield name.replace("/", "."), values


def octave(content: bytes) -> Variables:
    words: dict[str, list[str]] = {}
    owner = ""
    for block in re.split(r"^# name: ", content.decode(errors="replace"), flags=re.M)[1:]:
        name, *lines = map(str.strip, block.splitlines())
        facts = dict(re.findall(r"^# (\w+): ([^\r\n]*)", block, re.M))
        body = " ".join(line for line in lines if not line.startswith("#"))
        kind = facts.get("type", "")
        if name == "<cell-element>":
            words.setdefault(owner, []).append(body.strip())
            continue
        owner = name
        if kind.endswith("matrix") and not re.search("complex|sparse|diagonal|permutation", kind):
            values = np.array(body.replace("NA", "nan").split(), float)
            if rank := int(facts.get("ndims", 0)):
                yield name, values[rank:].reshape(values[:rank].astype(int), order="F")
            else:
                yield name, values.reshape(int(facts["rows"]), int(facts["columns"]))
    yield from ((name, np.array(each)) for name, each in words.items())


def numpy_file(content: bytes) -> Variables:
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            check_size(sum(entry.file_size for entry in archive.infolist()))
    loaded = np.load(io.BytesIO(content), allow_pickle=False)
    yield from [("X", loaded)] if isinstance(loaded, np.ndarray) else loaded.items()


def _short(name: str) -> str:
    return name.rpartition(".")[2]


def _narrowed(names: list[str], *tests: Callable[[str], object]) -> list[str]:
    for test in tests:
        names = list(filter(test, names)) or names
    return names


def _matrix_name(matrices: list[str], vectors: Arrays, arrays: Arrays, sheet: str | None) -> str:
    sizes = {len(vector) for vector in vectors.values()}
    likely = _narrowed(
        matrices,
        lambda name: sizes & {*arrays[name].shape},
        lambda name: _short(name) in ("X", "x"),
        lambda name: re.search("train|tr$", name, re.I),
    )
    if sheet in matrices or (sheet is None and len(likely) == 1):
        return sheet or likely[0]
    text = tr("Choose among its matrices: {names}.", names=", ".join(matrices))
    raise SeveralMatrices(text, matrices)


class SeveralMatrices(ChoiceNeeded):
    def __init__(self, text: str, names: list[str]) -> None:
        super().__init__(text, "--sheet NAME")
        self.names = names


def _lies_on_its_side(matrix: NDArray[Any]) -> bool:
    """Whether a matrix that stands alone has a point in each column."""

    def ends_in_labels(table: NDArray[Any]) -> bool:
        return any(1 < len(set(table[:, k].tolist())) <= min(10, len(table) / 2) for k in (0, -1))

    height, width = matrix.shape
    has_labels_below = ends_in_labels(matrix.T) and not ends_in_labels(matrix)
    return bool(width > height and (has_labels_below or (height <= 5 and width > 2 * height)))


def _table(arrays: Arrays, sheet: str | None) -> Grid:
    vectors = {name: array for name, array in arrays.items() if array.ndim == 1}
    matrices = [name for name in arrays if name not in vectors]
    grid, names, columns = Grid(decimal=".", sheets=matrices), [], []
    if matrices:
        name = grid.sheet = _matrix_name(matrices, vectors, arrays, sheet)
        X, tail = arrays[name], re.sub(r"^x_?|_x$", "", _short(name).lower())
        beside = _narrowed(
            [each for each, vector in vectors.items() if len(vector) in X.shape],
            lambda each: _LABELS.search(_short(each)) and "names" not in each,
            lambda each: each.rpartition(".")[0] == name.rpartition(".")[0],
            lambda each: _LABELS.sub("", _short(each)).strip("_").lower() == tail,
            lambda each: len(vectors[each]) == len(X),
        )
        if not beside and (stray := [each for each in vectors if _LABELS.match(_short(each))]):
            text = tr("{X} must have a row for each element of {y}.", X=name, y=stray[0])
            raise FileError(text)
        if len(vectors[beside[0]]) != len(X) if beside else _lies_on_its_side(X):
            X = X.T
            if not beside:
                grid.remarks.append(tr("Each column of the matrix was read as a point."))
        beside = [each for each in beside if len(vectors[each]) == len(X)]
        names, columns = [""] * X.shape[1], list(X.T)
        grid.label = len(names) if len(beside) == 1 else None
    else:
        longest = max(map(len, vectors.values()))
        beside = [name for name, vector in vectors.items() if len(vector) == longest]
    if unused := [name for name in arrays if name not in (grid.sheet, *beside)]:
        grid.remarks.append(tr("These variables were not used: {names}.", names=", ".join(unused)))
    grid.names, columns = names + beside, columns + [vectors[name] for name in beside]
    if len(columns[0]) > MOST_LINES:
        raise too_many_rows()
    check_cells(len(columns) * len(columns[0]))
    texts = ([str(cell).removesuffix(".0") for cell in column.tolist()] for column in columns)
    return grid.filled(enumerate(zip(*texts, strict=True), 1))


def read_arrays(variables: Variables, sheet: str | None) -> Grid:
    try:
        arrays = dict(leaf for name, value in variables for leaf in _leaves(name, value))
    except FileError:
        raise
    except Exception as error:  # the libraries report damage in many ways
        text = tr("It cannot be read as a MATLAB, Octave or numpy file: {cause}.", cause=error)
        raise FileError(text) from error
    if not arrays:
        raise FileError(tr("It has no rows of numbers."))
    return _table(arrays, sheet)
