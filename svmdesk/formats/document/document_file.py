"""Between scenes and the .svmdesk document."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import astuple

from svmdesk.document.annotations import Annotation
from svmdesk.document.feature_map import FeatureMap
from svmdesk.document.model import Model, Scaling
from svmdesk.document.outlook import LEAVE_ONE_OUT, Extent, Outlook, Plane, Presenting, Search
from svmdesk.document.points import Points, checked_weight
from svmdesk.document.presets import GENERATORS
from svmdesk.document.scene import Comparison, Line, Origin, Scene
from svmdesk.formats import files
from svmdesk.formats.document import version1
from svmdesk.formats.document.schema import (
    VERSION,
    Heading,
    StoredAnnotation,
    StoredComparison,
    StoredDocument,
    StoredGhost,
    StoredLine,
    StoredModel,
    StoredOrigin,
    StoredOutlook,
    StoredPoints,
    StoredPresenting,
    StoredRange,
    StoredScaling,
    StoredScene,
    StoredSearch,
)
from svmdesk.formats.files import FileError
from svmdesk.svm.classes import LABELS
from svmdesk.svm.kernels import KERNELS
from svmdesk.svm.options import HARD, PENALTY, Option
from svmdesk.tasks.catalogue import OPTIONS, TASKS
from svmdesk.teaching.compare.variants import check_form
from svmdesk.text import tr

SUFFIX = ".svmdesk"


def _stored_model(model: Model) -> StoredModel:
    always: list[Option[Any]] = [PENALTY, HARD, *TASKS[model.task].options]
    options = {option.name: model[option] for option in always}
    return StoredModel(
        model.task,
        model.kernel.name,
        model.kernel.values,
        options | dict(sorted(model.options)),
        model.features,
        model.target,
        StoredScaling(*model.scaling) if model.scaling else None,
        map=model.feature_map.text if model.feature_map else msgspec.UNSET,
    )


def _stored_points(points: Points) -> StoredPoints:
    weights = [] if points.weights is None else [points.weights.tolist()]
    return list(
        zip(*points.values.T.tolist(), points.t.astype(int).tolist(), *weights, strict=True)
    )


def _stored_range(extent: Extent | None) -> StoredRange | None:
    return StoredRange(*extent) if extent else None


def _stored(scene: Scene) -> StoredScene:
    outlook = scene.outlook
    return StoredScene(
        title=scene.title,
        notes=scene.notes,
        answer=scene.answer,
        cues=scene.cues,
        text_alone=scene.is_text,
        annotations=[StoredAnnotation(*each) for each in scene.annotations],
        classes=scene.class_names,
        columns=scene.column_names,
        model=_stored_model(scene.model),
        outlook=StoredOutlook(
            outlook.plane,
            _stored_range(outlook.extent),
            outlook.equal_axes,
            outlook.view,
            sorted(outlook.overlays),
            outlook.derivation,
            outlook.hides_answers,
            outlook.problem,
            omitted=sorted(outlook.omitted),
            topic=outlook.topic,
            shows_H=outlook.shows_H,
            threshold=outlook.threshold,
            search=_stored_search(outlook.search),
            seen_in=outlook.seen_in,
            held=None if scene.holds_means else outlook.held,
            margin_range=_stored_range(outlook.margin_range),
            overview_range=_stored_range(outlook.overview_range),
            view_fills=outlook.view_fills,
        ),
        presenting=StoredPresenting(*scene.presenting),
        line=StoredLine(*scene.line) if scene.line else None,
        ghosts=[
            StoredGhost(_stored_model(g.model), _stored_points(g.points)) for g in scene.ghosts
        ],
        compare=StoredComparison(*scene.comparison) if scene.comparison else None,
        points=_stored_points(scene.points),
        test_points=_stored_points(scene.test_points),
        held_out=scene.held_out,
        origin=StoredOrigin(*scene.origin) if scene.origin else None,
        queries=list(scene.queries),
        picture=scene.picture,
    )


def _points(stored: StoredPoints, width: int) -> Points:
    for number, row in enumerate(stored, 1):
        if len(row) - width not in (1, 2) or row[width] not in LABELS:
            raise ValueError(
                tr(
                    "Point {number} needs {width} numbers, and then a class's label.",
                    number=number,
                    width=width,
                )
            )
    if all(len(row) == width + 1 for row in stored):
        rows, weights = np.array(stored).reshape(-1, width + 1), None
    else:
        rows = np.array([row[: width + 1] for row in stored])
        weights = np.array([checked_weight((*row, 1.0)[width + 1]) for row in stored])
    return replace(Points.of(rows[:, :-1], rows[:, -1]), weights=weights)


def _check_columns(columns: Sequence[int], width: int) -> None:
    if not columns or max(columns) >= width or len(set(columns)) < len(columns):
        raise ValueError(
            tr(
                "{columns} must be different columns from 0 to {last}.",
                columns=list(columns),
                last=width - 1,
            )
        )


def _model(stored: StoredModel, width: int) -> Model:
    if not (task := TASKS.get(stored.task)):
        raise ValueError(tr("There is no task called {name!r}.", name=stored.task))
    if not (kind := KERNELS.get(stored.kernel)):
        raise ValueError(tr("There is no kernel called {name!r}.", name=stored.kernel))
    if extra := sorted(stored.parameters.keys() - {each.name for each in kind.parameters}):
        raise ValueError(tr("This kernel has no parameter called {name!r}.", name=extra[0]))
    if extra := sorted(stored.options.keys() - OPTIONS.keys()):
        raise ValueError(tr("There is no option called {name!r}.", name=extra[0]))
    target = (width - 1 if stored.target is None else stored.target) if task.has_target else None
    others = tuple(k for k in range(width) if k != target)
    model = Model(
        kind(**stored.parameters),
        scaling=Scaling(*astuple(stored.standardize)) if stored.standardize else None,
        task=task.name,
        features=others if stored.features is None else stored.features,
        target=target,
        uses_labels=task.uses_labels,
        feature_map=FeatureMap.parse(stored.map) if stored.map else None,
    )
    for name, value in stored.options.items():
        model = model.with_option(OPTIONS[name], OPTIONS[name].checked(value))
    for columns in (model.features, model.columns):
        _check_columns(columns, width)
    if model.scaling and {*map(len, model.scaling)} != {width}:
        raise ValueError(tr("Standardizing needs a mean and a scale for every column."))
    task.check(model)
    return model


def _stored_search(search: Search) -> StoredSearch | None:
    if search == Search():
        return None
    ranges = {name: (low, high) for name, low, high in search.ranges}
    return StoredSearch(search.score, search.folds or "loo", ranges, search.along_kernel)


def _search(stored: StoredSearch) -> Search:
    folds = LEAVE_ONE_OUT if stored.folds == "loo" else stored.folds
    ranges = tuple((name, *ends) for name, ends in sorted(stored.ranges.items()))
    return Search(stored.score, folds, ranges, stored.along_kernel)


def _extent(stored: StoredRange | None) -> Extent | None:
    extent = Extent(*astuple(stored)) if stored else None
    if extent and not all(low < high for low, high in extent):
        raise ValueError(tr("A view's range must run from low to high."))
    return extent


def _outlook(stored: StoredOutlook, width: int) -> Outlook:
    _check_columns(stored.plane, width)
    if stored.held is not None and len(stored.held) != width:
        raise ValueError(tr("A slice needs {n} numbers, one for each column.", n=width))
    return Outlook(
        Plane(*stored.plane),
        _extent(stored.range),
        stored.equal_axes,
        stored.view,
        frozenset(stored.overlays),
        frozenset(stored.omitted),
        stored.derivation,
        stored.hides_answers,
        stored.problem,
        topic=stored.topic,
        shows_H=stored.shows_H,
        threshold=stored.threshold,
        search=_search(stored.search or StoredSearch()),
        seen_in=stored.seen_in,
        held=stored.held,
        margin_range=_extent(stored.margin_range),
        overview_range=_extent(stored.overview_range),
        view_fills=stored.view_fills,
    )


def _comparison(stored: StoredComparison) -> Comparison:
    values = (v if isinstance(v, str) else repr(v).removesuffix(".0") for v in stored.values)
    check_form(comparison := Comparison(stored.setting, tuple(values)))
    return comparison


def _scene(stored: StoredScene) -> Scene:
    width = len(stored.columns)
    origin = Origin(*astuple(stored.origin)) if stored.origin else None
    if origin and (origin[0] not in GENERATORS or width != 2):
        raise ValueError(tr("There is no generator called {name!r}.", name=origin[0]))
    line = Line(*astuple(stored.line)) if stored.line else None
    if line and (line.start == line.end or line.reach == 0):
        raise ValueError(tr("A line needs two different points and a margin."))
    if any(len(query) != width for query in stored.queries):
        raise ValueError(tr("A point to ask about needs {n} numbers.", n=width))
    if stored.picture and stored.picture[0] * stored.picture[1] != width:
        raise ValueError(tr("A picture needs one pixel for each column."))
    return Scene(
        _points(stored.points, width),
        _model(stored.model, width),
        stored.title,
        stored.notes,
        stored.classes,
        stored.columns,
        _outlook(stored.outlook, width),
        _points(stored.test_points, width),
        origin,
        stored.answer,
        min(stored.held_out, len(stored.test_points)),
        line,
        tuple(
            Scene(
                _points(each.points, width), _model(each.model, width), column_names=("",) * width
            )
            for each in (stored.ghost, *stored.ghosts)
            if each
        ),
        Presenting(*astuple(stored.presenting)),
        queries=tuple(stored.queries),
        picture=stored.picture,
        cues=stored.cues,
        is_text=stored.text_alone,
        annotations=tuple(Annotation(*astuple(each)) for each in stored.annotations),
        comparison=_comparison(stored.compare) if stored.compare else None,
    )


def encode(scenes: Sequence[Scene]) -> bytes:
    document = StoredDocument("svmdesk", VERSION, [_stored(scene) for scene in scenes])
    text = msgspec.json.format(msgspec.json.encode(document), indent=2)
    # A list of numbers to a line. No string matches, because none holds a raw line break.
    return (
        re.sub(rb"\[\n +([-\d][^\]]*)\]", lambda found: b"[%b]" % b" ".join(found[1].split()), text)
        + b"\n"
    )


def is_document(name: str, content: bytes) -> bool:
    marked = re.match(rb'\W*format"\s*:\s*"svmdesk"', content[:200])
    return name.lower().endswith(SUFFIX) or marked is not None


def read(path: Path) -> bytes:
    """The content of a document, or of a data file. Only a data file's size is limited."""
    return files.read(path, is_unlimited=partial(is_document, path.name))


def decode(content: bytes) -> list[Scene]:
    try:
        text = content.decode("utf-8-sig")
        version = msgspec.json.decode(text, type=Heading).version
        if version > VERSION:
            raise FileError(
                tr(
                    "It was saved by a newer svmdesk (format {theirs}; this one reads up to "
                    "{ours}). Update svmdesk to open it.",
                    theirs=version,
                    ours=VERSION,
                )
            )
        if version == 1:
            return [_scene(scene) for scene in version1.migrate(text)]
        return [_scene(scene) for scene in msgspec.json.decode(text, type=StoredDocument).scenes]
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise FileError(tr("The document is damaged: {cause}", cause=error)) from error
