"""Documents of format version 1, and their migration."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, field

from svmdesk.formats.document.schema import (
    ClassNames,
    Coordinate,
    Heading,
    StoredGhost,
    StoredLine,
    StoredModel,
    StoredOrigin,
    StoredOutlook,
    StoredPresenting,
    StoredRange,
    StoredScaling,
    StoredScene,
    Strict,
)
from svmdesk.text.markup import escaped

_Rows = list[tuple[Coordinate, Coordinate, Literal[1, -1, 2, 3, 4, 5, 6, 7]]]
_VIEWS = (
    "formulas",
    "worked",
    "loss",
    "line",
    "lift",
    "gram",
    "test",
    "tune",
    "path",
    "smo",
    "race",
    "probability",
)
_CONTROLS = "with_tools", "with_kernel", "with_tabs", "without_sliders", "without_table"


class _Model(Strict):
    kernel: str = "linear"
    parameters: dict[str, float] = field(default_factory=dict)
    C: float = 1.0
    hard: bool = False
    standardize: StoredScaling | None = None
    task: Literal["classification", "regression"] = "classification"
    epsilon: float = 0.1
    multiclass: str = "ovo"
    probability: bool = False


class _Pinned(Strict):
    model: _Model
    points: _Rows


class _View(Strict):
    range: StoredRange | None = None
    equal_axes: bool | None = None
    shown: list[str] = field(default_factory=list)
    line: StoredLine | None = None
    pinned: _Pinned | None = None
    problem: tuple[float, float] | None = None


class _Scene(Strict, kw_only=True):
    title: str = ""
    notes: str = ""
    answer: str = ""
    classes: ClassNames = ("", "")
    axes: tuple[str, str] = ("", "")
    model: _Model = field(default_factory=_Model)
    view: _View = field(default_factory=_View)
    points: _Rows
    test_points: _Rows = field(default_factory=list)
    origin: StoredOrigin | None = None


class _Document(Heading, forbid_unknown_fields=True):
    scenes: Annotated[list[_Scene], Meta(min_length=1)]


def _model(old: _Model) -> StoredModel:
    options = {
        name: getattr(old, name) for name in ("C", "hard", "epsilon", "multiclass", "probability")
    }
    target = 1 if old.task == "regression" else None
    return StoredModel(old.task, old.kernel, old.parameters, options, None, target, old.standardize)


def _scene(old: _Scene) -> StoredScene:
    view, shown = old.view, set(old.view.shown)
    unfolded = sorted(name for name in shown if name.startswith("derive_"))
    tools, kernels, tabs, no_sliders, no_table = (name in shown for name in _CONTROLS)
    return StoredScene(
        title=old.title,
        notes=escaped(old.notes),
        answer=escaped(old.answer),
        classes=old.classes,
        columns=old.axes,
        model=_model(old.model),
        outlook=StoredOutlook(
            range=view.range,
            equal_axes=view.equal_axes,
            view=next((name for name in _VIEWS if name in shown), ""),
            # "answer" said that the written answer had been revealed, which is no longer kept.
            overlays=sorted(shown - {*_VIEWS, *_CONTROLS, *unfolded, "hide_answers", "answer"}),
            derivation="".join(unfolded[:1]).removeprefix("derive_"),
            hides_answers="hide_answers" in shown,
            problem=view.problem,
        ),
        presenting=StoredPresenting(tools, kernels, tabs, not no_sliders, not no_table),
        line=view.line,
        ghost=StoredGhost(_model(view.pinned.model), [*view.pinned.points])
        if view.pinned
        else None,
        points=[*old.points],
        test_points=[*old.test_points],
        origin=old.origin,
    )


def migrate(text: str) -> list[StoredScene]:
    return [_scene(scene) for scene in msgspec.json.decode(text, type=_Document).scenes]
