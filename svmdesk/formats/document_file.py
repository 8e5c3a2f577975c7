"""The .svmdesk document. docs/files.md describes it."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import astuple

from svmdesk.document.points import LARGEST, Points
from svmdesk.document.scene import Model, Scaling, Scene, View, Window
from svmdesk.formats.files import FileError
from svmdesk.svm.kernels import KERNELS, NO_HARD_MARGIN, PENALTY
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


class _Range(_Strict):
    x1: tuple[_Edge, _Edge]
    x2: tuple[_Edge, _Edge]


class _View(_Strict):
    range: _Range | None = None
    equal_axes: bool | None = None
    shown: list[str] = []


class _Scene(_Strict, kw_only=True):
    title: str = ""
    notes: str = ""
    classes: tuple[str, str] = ("", "")
    axes: tuple[str, str] = ("", "")
    model: _Model = msgspec.field(default_factory=_Model)
    view: _View = msgspec.field(default_factory=_View)
    points: list[tuple[_Coordinate, _Coordinate, Literal[1, -1]]]


class _Header(Struct):
    format: Literal["svmdesk"]
    version: Annotated[int, Meta(ge=1)]


class _Document(_Header, forbid_unknown_fields=True):
    scenes: Annotated[list[_Scene], Meta(min_length=1)]


def _stored(scene: Scene) -> _Scene:
    model, view, points = scene.model, scene.view, scene.points
    scaling = _Scaling(*model.scaling) if model.scaling else None
    return _Scene(
        title=scene.title,
        notes=scene.notes,
        classes=scene.class_names,
        axes=scene.axis_names,
        model=_Model(model.kernel.name, model.kernel.values, model.C, model.hard, scaling),
        view=_View(
            _Range(*view.window) if view.window else None, view.equal_axes, sorted(view.shown)
        ),
        points=list(zip(*points.X.T.tolist(), points.t.astype(int).tolist(), strict=True)),
    )


def _model(stored: _Model) -> Model:
    if not (kind := KERNELS.get(stored.kernel)):
        raise ValueError(tr("There is no kernel called {name!r}.", name=stored.kernel))
    if extra := sorted(stored.parameters.keys() - {each.name for each in kind.parameters}):
        raise ValueError(tr("This kernel has no parameter called {name!r}.", name=extra[0]))
    if stored.hard and not kind.is_mercer:
        raise ValueError(tr(NO_HARD_MARGIN))
    scaling = Scaling(*astuple(stored.standardize)) if stored.standardize else None
    return Model(kind(**stored.parameters), PENALTY.checked(stored.C), stored.hard, scaling)


def _scene(stored: _Scene) -> Scene:
    edges, rows = stored.view.range, np.array(stored.points).reshape(-1, 3)
    window = Window(edges.x1, edges.x2) if edges else None
    if window and not all(low < high for low, high in window):
        raise ValueError(tr("A view's range must run from low to high."))
    view = View(window, stored.view.equal_axes, frozenset(stored.view.shown))
    points, model = Points.of(rows[:, :2], rows[:, 2]), _model(stored.model)
    return Scene(points, model, stored.title, stored.notes, stored.classes, stored.axes, view)


def encode(scenes: Sequence[Scene]) -> bytes:
    document = _Document("svmdesk", VERSION, [_stored(scene) for scene in scenes])
    text = msgspec.json.format(msgspec.json.encode(document), indent=2)
    # A point or a pair to a line. No string matches, because none holds a raw line break.
    text = re.sub(rb"\[\n +([-\d]\S*,)\n +(\S+,)\n +(\S+)\n +\]", rb"[\1 \2 \3]", text)
    return re.sub(rb"\[\n +([-\d]\S*,)\n +(\S+)\n +\]", rb"[\1 \2]", text) + b"\n"


def is_document(name: str, content: bytes) -> bool:
    marked = re.match(rb'\W*format"\s*:\s*"svmdesk"', content[:200])
    return name.lower().endswith(SUFFIX) or marked is not None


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
