"""Edits. Each returns a new scene, and ignores ids that the scene does not have."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.document.class_weights import BALANCED, CLASS_WEIGHT, class_weights, spelled
from svmdesk.document.model import Scaling
from svmdesk.document.points import LARGEST, WEIGHTS, Points
from svmdesk.document.presets import is_example_title
from svmdesk.document.scene import Line, Scene
from svmdesk.svm.classes import LABELS, places
from svmdesk.svm.kernels import Kernel
from svmdesk.svm.options import Option, Value


def _within_limits(X: ArrayLike) -> Matrix:
    """A document with a coordinate beyond them would not open."""
    return np.reshape(X, (-1, 2)).clip(-LARGEST, LARGEST)


def add(scene: Scene, places: ArrayLike, t: ArrayLike) -> Scene:
    """Add points in the plane: `t` is a label for each, or one for all."""
    return _add_points(scene, scene.points_at(_within_limits(places), t))


def _add_points(scene: Scene, points: Points) -> Scene:
    new = points.renumbered(scene.points.next_id)
    return replace(scene, points=scene.points.merged(new)) if len(new) else scene


def remove(scene: Scene, ids: ArrayLike) -> Scene:
    gone = scene.points.has(ids)
    return replace(scene, points=scene.points.only(~gone)) if gone.any() else scene


def move(scene: Scene, ids: ArrayLike, places: ArrayLike) -> Scene:
    rows, moved = scene.points.rows(ids), scene.points.values.copy()
    if not len(moved):
        return scene
    moved[rows[rows >= 0, None], scene.axes] = _within_limits(places)[rows >= 0, : len(scene.axes)]
    return replace(scene, points=scene.points.at(moved))


def relabel(scene: Scene, ids: ArrayLike, t: ArrayLike) -> Scene:
    labels = np.where(scene.points.has(ids), t, scene.points.t)
    return replace(scene, points=replace(scene.points, t=labels))


def set_weights(scene: Scene, ids: ArrayLike, weights: ArrayLike) -> Scene:
    """`weights` is one for all, or one for each point of the scene."""
    points = scene.points
    new = np.where(points.has(ids), np.clip(weights, *WEIGHTS), points.each_weight)
    return replace(scene, points=replace(points, weights=new))


def flip(scene: Scene, ids: ArrayLike) -> Scene:
    """Among several classes, go on to the next."""
    t, labels = scene.points.t, scene.points.labels
    if not scene.model.uses_labels:
        return scene
    if not scene.has_several_classes:
        return relabel(scene, ids, -t)
    cycle = np.array([1.0, -1.0, *(label for label in labels if label > 1), 1.0])
    return relabel(scene, ids, cycle[places(cycle[:-1]).searchsorted(places(t)) + 1])


def swap_classes(scene: Scene) -> Scene:
    """Make the other class +1. Every point keeps its class's name."""
    names, t = scene.class_names, scene.test_points.t
    names = (names[1], names[0], *names[2:]) if scene.has_class_names else names
    if (setting := scene.model[CLASS_WEIGHT]) not in ("", BALANCED):
        first, second, *others = class_weights(setting, t).tolist()
        scene = set_option(scene, CLASS_WEIGHT, spelled([second, first, *others]))
    test = replace(scene.test_points, t=np.where(t > 1, t, -t))
    return replace(flip(scene, scene.points.ids), class_names=names, test_points=test, origin=None)


def set_model(scene: Scene, **settings: Any) -> Scene:
    return replace(scene, model=replace(scene.model, **settings))


def set_option(scene: Scene, option: Option[Value], value: Value) -> Scene:
    return replace(scene, model=scene.model.with_option(option, value))


def set_kernel(scene: Scene, kernel: Kernel) -> Scene:
    return set_model(scene, kernel=kernel, hard=scene.model.hard and kernel.is_mercer)


def standardize(scene: Scene, on: bool = True) -> Scene:
    """Train on z-scores by the present means and scales, or stop doing so."""
    scaling = (
        Scaling.fitted_to(scene.points.columns(tuple(range(len(scene.column_names)))))
        if on
        else None
    )
    if scaling == scene.model.scaling:
        return scene
    scene = set_model(scene, scaling=scaling)
    # The axes are equal in the model's units, and in the new ones that may leave a mere line.
    collapses = scene.outlook.equal_axes and not scene.suits_equal_axes()
    return set_outlook(scene, equal_axes=False) if collapses else scene


def set_outlook(scene: Scene, **settings: Any) -> Scene:
    return replace(scene, outlook=replace(scene.outlook, **settings))


def toggle_one_feature(scene: Scene) -> Scene:
    """Train on the horizontal axis alone, or on both axes again. No column is lost."""
    scene = set_model(scene, features=scene.outlook.plane[: 2 if scene.is_on_a_line else 1])
    return set_outlook(scene, extent=None, equal_axes=None)


def ask_at(scene: Scene, place: ArrayLike) -> Scene:
    """Leave a “?” marker at a place in the plane."""
    query = tuple(scene.points_at(_within_limits(place)).values[0].tolist())
    return replace(scene, queries=(*scene.queries, query))


def ask_about(scene: Scene, features: ArrayLike) -> Scene:
    """Leave a “?” marker where the features have these values. Other columns have their mean."""
    values = scene.points.columns(tuple(range(len(scene.column_names))))
    query = values.sum(axis=0) / max(len(values), 1)
    query[list(scene.model.features)] = features
    return replace(scene, queries=(*scene.queries, tuple(query.tolist())))


def without_query(scene: Scene, index: int) -> Scene:
    return replace(scene, queries=scene.queries[:index] + scene.queries[index + 1 :])


def set_line(scene: Scene, line: Line) -> Scene:
    is_sound = line.start != line.end and line.reach != 0
    fits = np.abs([*line.start, *line.end, line.reach]).max() <= 10 * LARGEST
    return replace(scene, line=line) if is_sound and fits else scene


def has_same_points(scene: Scene, other: Scene) -> bool:
    ours, theirs = scene.points, other.points
    return np.array_equal(ours.values, theirs.values) and np.array_equal(ours.t, theirs.t)


def own_ghost(scene: Scene) -> Scene | None:
    """The ghost of the present boundary, if that is pinned."""
    part = scene.binary or scene
    alike = (each for each in scene.ghosts if each.model == scene.model)
    same = (each for each in alike if has_same_points(each, part))
    weights = part.points.each_weight
    return next((each for each in same if np.array_equal(each.points.each_weight, weights)), None)


def toggle_ghost(scene: Scene) -> Scene:
    """Pin the present boundary, or unpin it. Other ghosts stay."""
    if own := own_ghost(scene):
        return replace(scene, ghosts=tuple(each for each in scene.ghosts if each is not own))
    names = ("",) * len(scene.column_names)
    ghost = Scene((scene.binary or scene).points, scene.model, column_names=names)
    return replace(scene, ghosts=(*scene.ghosts, ghost))


def without_ghosts(scene: Scene) -> Scene:
    return replace(scene, ghosts=())


def clear(scene: Scene) -> Scene:
    return replace(without_test_points(remove(scene, scene.points.ids)), origin=None)


def without_test_points(scene: Scene) -> Scene:
    return with_test_points(scene, Scene().test_points)


def with_test_points(scene: Scene, points: Points) -> Scene:
    return replace(scene, test_points=points, held_out=0)


def hold_out(scene: Scene, share: float, seed: int) -> Scene:
    """Make a seeded share of each class test points, in place of any that were held out before."""
    test, kept = scene.test_points, len(scene.test_points) - scene.held_out
    scene, test = (
        _add_points(scene, test.only(np.arange(kept, len(test)))),
        test.only(np.arange(kept)),
    )
    points, random = scene.points, np.random.default_rng(seed)
    held = np.zeros(len(points), bool)
    order = np.lexsort(points.values.T)  # so that a seed gives the same points, whatever their rows
    for label in np.unique(points.t):
        rows = random.permutation(order[points.t[order] == label])
        held[rows[: min(round(share * len(rows)), len(rows) - 1)]] = True
    test = test.merged(points.only(held).renumbered(test.next_id))
    scene = replace(remove(scene, points.ids[held]), test_points=test, held_out=len(test) - kept)
    return standardize(scene, scene.model.scaling is not None)  # or it would have seen them


def train_on_test_points(scene: Scene) -> Scene:
    return without_test_points(_add_points(scene, scene.test_points))


def labels_in(scene: Scene, other: Scene) -> Vector | None:
    """The labels of `other`'s points, where `scene` has classes of the same names."""
    if not (scene.has_class_names or scene.has_several_classes) or not scene.model.uses_labels:
        return other.points.t
    known = {scene.label_text(t).casefold(): t for t in LABELS}
    used, index = np.unique(other.points.t, return_inverse=True)
    labels = np.array([known.get(other.label_text(t).casefold(), np.nan) for t in used])
    if np.isnan(labels).any() and not (other.has_class_names or scene.has_several_classes):
        return other.points.t
    return None if np.isnan(labels).any() else labels[index]


def take_points(scene: Scene, other: Scene) -> Scene:
    """Replace the points and their names. The kernel and C stay."""
    own = scene.model
    is_same_kind = (own.uses_labels, own.target is None) == (
        other.model.uses_labels,
        other.model.target is None,
    )
    task = own.task if is_same_kind else other.model.task
    model = replace(
        other.model,
        task=task,
        kernel=own.kernel,
        C=own.C,
        hard=own.hard and is_same_kind,
        options=own.options,
    )
    model = replace(model, feature_map=own.feature_map if own.columns == model.columns else None)
    return substitute(scene, replace(other, model=model, title=scene.title))


def substitute(scene: Scene, other: Scene) -> Scene:
    """Put `other` in this scene's place. Its points are new ones, and words and views stay."""
    is_own = scene.notes or scene.answer or (scene.title and not is_example_title(scene.title))
    other = replace(
        other,
        points=other.points.renumbered(scene.points.next_id),
        title=scene.title if is_own else other.title,
        notes=scene.notes,
        answer=scene.answer,
        cues=scene.cues,
        presenting=scene.presenting,
        identity=scene.identity,
    )
    return replace(other, outlook=scene.outlook.framed_as(other.outlook))


def for_students(scene: Scene) -> Scene:
    return replace(scene, answer="", cues="")
