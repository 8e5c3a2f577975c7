"""The .svmdesk document. docs/files.md describes it."""

import operator
import re
from collections.abc import Sequence
from functools import partial
from itertools import compress
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import astuple

from svmdesk.document.points import LARGEST, Points
from svmdesk.document.presets import GENERATORS
from svmdesk.document.scene import Extent, Line, Model, Outlook, Presenting, Scaling, Scene
from svmdesk.formats import files
from svmdesk.formats.files import FileError
from svmdesk.svm.kernels import KERNELS, NO_HARD_MARGIN
from svmdesk.svm.options import PENALTY
from svmdesk.svm.regression import NO_HARD_TUBE, TUBE
from svmdesk.text import tr

SUFFIX, VERSION = ".svmdesk", 1

_Coordinate = Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]
_Edge = Annotated[float, Meta(ge=-10 * LARGEST, le=10 * LARGEST)]
_Scale = Annotated[float, Meta(ge=1 / LARGEST, le=10 * LARGEST)]


class _Strict(Struct, forbid_unknown_fields=True):
    """A field that is not understood would be lost on saving, so it is an error."""


class _Scaling(_Strict):
    mean: tuple[_Coordinate, _Coordinate]
    scale: tuple[_Scale, _Scale]


class _Model(_Strict):
    kernel: str = "linear"
    parameters: dict[str, float] = {}
    C: float = 1.0
    hard: bool = False
    standardize: _Scaling | None = None
    task: Literal["classification", "regression"] | UnsetType = UNSET
    epsilon: float | UnsetType = UNSET
    multiclass: Literal["ovo", "ovr"] | UnsetType = UNSET
    probability: bool | UnsetType = UNSET


class _Range(_Strict):
    x1: tuple[_Edge, _Edge]
    x2: tuple[_Edge, _Edge]


_Label = Literal[1, -1, 2, 3, 4, 5, 6, 7]
_Rows = list[tuple[_Coordinate, _Coordinate, _Label]]


class _Line(_Strict):
    start: tuple[_Edge, _Edge]
    end: tuple[_Edge, _Edge]
    reach: _Edge


class _Pinned(_Strict):
    model: _Model
    points: _Rows


class _Origin(_Strict):
    generator: str
    noise: Annotated[float, Meta(ge=0, le=LARGEST)]


class _View(_Strict):
    range: _Range | None = None
    equal_axes: bool | None = None
    shown: list[str] = []
    line: _Line | UnsetType = UNSET
    pinned: _Pinned | UnsetType = UNSET
    problem: tuple[float, float] | UnsetType = UNSET


class _Scene(_Strict, kw_only=True):
    title: str = ""
    notes: str = ""
    answer: str | UnsetType = UNSET
    classes: Annotated[tuple[str, ...], Meta(min_length=2, max_length=8)] = ("", "")
    axes: tuple[str, str] = ("", "")
    model: _Model = msgspec.field(default_factory=_Model)
    view: _View = msgspec.field(default_factory=_View)
    points: _Rows
    test_points: _Rows | UnsetType = UNSET
    origin: _Origin | UnsetType = UNSET


class _Header(Struct):
    format: Literal["svmdesk"]
    version: Annotated[int, Meta(ge=1)]


class _Document(_Header, forbid_unknown_fields=True):
    scenes: Annotated[list[_Scene], Meta(min_length=1)]


_VIEWS = "formulas worked loss line lift gram test tune path smo race probability".split()  # noqa: SIM905
_CONTROLS = "with_tools", "with_kernel", "with_tabs", "without_sliders", "without_table"


def _shown(scene: Scene) -> list[str]:
    outlook, changed = scene.outlook, map(operator.ne, scene.presenting, Presenting())
    names = {outlook.view, *outlook.overlays, *compress(_CONTROLS, changed)}
    names |= {outlook.derivation and f"derive_{outlook.derivation}"}
    return sorted((names | {"hide_answers" * outlook.hides_answers}) - {""})


def _stored_model(model: Model) -> _Model:
    scaling = _Scaling(*model.scaling) if model.scaling else None
    return _Model(
        model.kernel.name,
        model.kernel.values,
        model.C,
        model.hard,
        scaling,
        "regression" if model.is_regression else UNSET,
        model.epsilon if model.is_regression or model.epsilon != Model.epsilon else UNSET,
        "ovr" if model.multiclass == "ovr" else UNSET,
        model.probability or UNSET,
    )


def _stored_points(points: Points) -> _Rows:
    return list(zip(*points.X.T.tolist(), points.t.astype(int).tolist(), strict=True))


def _stored(scene: Scene) -> _Scene:
    view, pinned = scene.outlook, scene.ghost
    return _Scene(
        title=scene.title,
        notes=scene.notes,
        answer=scene.answer or UNSET,
        classes=scene.class_names,
        axes=scene.axis_names,
        model=_stored_model(scene.model),
        view=_View(
            _Range(*view.extent) if view.extent else None,
            view.equal_axes,
            _shown(scene),
            _Line(*scene.line) if scene.line else UNSET,
            _Pinned(_stored_model(pinned.model), _stored_points(pinned.points))
            if pinned
            else UNSET,
            view.problem or UNSET,
        ),
        points=_stored_points(scene.points),
        test_points=_stored_points(scene.test_points) or UNSET,
        origin=_Origin(*scene.origin) if scene.origin else UNSET,
    )


def _points(stored: _Rows) -> Points:
    rows = np.array(stored).reshape(-1, 3)
    return Points.of(rows[:, :2], rows[:, 2])


def _model(stored: _Model) -> Model:
    if not (kind := KERNELS.get(stored.kernel)):
        raise ValueError(tr("There is no kernel called {name!r}.", name=stored.kernel))
    if extra := sorted(stored.parameters.keys() - {each.name for each in kind.parameters}):
        raise ValueError(tr("This kernel has no parameter called {name!r}.", name=extra[0]))
    if stored.hard and not kind.is_mercer:
        raise ValueError(tr(NO_HARD_MARGIN))
    if stored.hard and stored.task == "regression":
        raise ValueError(tr(NO_HARD_TUBE))
    scaling = Scaling(*astuple(stored.standardize)) if stored.standardize else None
    return Model(
        kind(**stored.parameters),
        PENALTY.checked(stored.C),
        stored.hard,
        scaling,
        stored.task == "regression",
        Model.epsilon if stored.epsilon is UNSET else TUBE.checked(stored.epsilon),
        stored.multiclass or "ovo",
        bool(stored.probability),
    )


def _view(stored: _View) -> dict[str, Any]:
    extent = Extent(*astuple(stored.range)) if stored.range else None
    if extent and not all(low < high for low, high in extent):
        raise ValueError(tr("A view's range must run from low to high."))
    line, pinned = Line(*astuple(stored.line)) if stored.line else None, stored.pinned
    if line and (line.start == line.end or line.reach == 0):
        raise ValueError(tr("A line needs two different points and a margin."))
    ghost = Scene(_points(pinned.points), _model(pinned.model)) if pinned else None
    shown = set(stored.shown)
    unfolded = sorted(name for name in shown if name.startswith("derive_"))
    outlook = Outlook(
        extent,
        stored.equal_axes,
        next((name for name in _VIEWS if name in shown), ""),
        frozenset(shown - {*_VIEWS, *_CONTROLS, *unfolded, "hide_answers", "answer"}),
        "".join(unfolded[:1]).removeprefix("derive_"),
        "hide_answers" in shown,
        stored.problem or None,
    )
    controls = (on != (name in shown) for name, on in zip(_CONTROLS, Presenting(), strict=True))
    return {"outlook": outlook, "line": line, "ghost": ghost, "presenting": Presenting(*controls)}


def _scene(stored: _Scene) -> Scene:
    origin = astuple(stored.origin) if stored.origin else None
    if origin and origin[0] not in GENERATORS:
        raise ValueError(tr("There is no generator called {name!r}.", name=origin[0]))
    return Scene(
        _points(stored.points),
        _model(stored.model),
        stored.title,
        stored.notes,
        stored.classes,
        stored.axes,
        test_points=_points(stored.test_points or []),
        origin=origin,
        **_view(stored.view),
        answer=stored.answer or "",
    )


def encode(scenes: Sequence[Scene]) -> bytes:
    document = _Document("svmdesk", VERSION, [_stored(scene) for scene in scenes])
    text = msgspec.json.format(msgspec.json.encode(document), indent=2)
    # A point or a pair to a line. No string matches, because none holds a raw line break.
    text = re.sub(rb"\[\n +([-\d]\S*,)\n +(\S+,)\n +(\S+)\n +\]", rb"[\1 \2 \3]", text)
    return re.sub(rb"\[\n +([-\d]\S*,)\n +(\S+)\n +\]", rb"[\1 \2]", text) + b"\n"


def is_document(name: str, content: bytes) -> bool:
    marked = re.match(rb'\W*format"\s*:\s*"svmdesk"', content[:200])
    return name.lower().endswith(SUFFIX) or marked is not None


def read(path: Path) -> bytes:
    """The content of a document, or of a data file. Only a data file's size is limited."""
    return files.read(path, is_unlimited=partial(is_document, path.name))


def decode(content: bytes) -> list[Scene]:
    try:
        text = content.decode("utf-8-sig")
        version = msgspec.json.decode(text, type=_Header).version
        if version > VERSION:
            raise FileError(
                tr(
                    "It was saved by a newer svmdesk (format {theirs}; this one reads up to "
                    "{ours}). Update svmdesk to open it.",
                    theirs=version,
                    ours=VERSION,
                )
            )
        return [_scene(scene) for scene in msgspec.json.decode(text, type=_Document).scenes]
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise FileError(tr("The document is damaged: {cause}", cause=error)) from error
