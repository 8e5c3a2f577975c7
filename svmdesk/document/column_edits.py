"""Edits that choose among a scene's columns, or name them. No column is ever lost."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from svmdesk.document.edits import set_model, set_outlook
from svmdesk.document.outlook import Plane
from svmdesk.document.scene import Scene
from svmdesk.svm.classes import LABELS
from svmdesk.text import tr


def _turned(scene: Scene, plane: Plane) -> Scene:
    """The frame and a student's line belong to the old axes."""
    if plane == scene.outlook.plane:
        return scene
    return set_outlook(replace(scene, line=None), plane=plane, extent=None, equal_axes=None)


def set_plane(scene: Scene, plane: Plane) -> Scene:
    """A model that was trained on just the axes follows them."""
    if scene.plane_shows_model:
        target = None if scene.model.target is None else plane.up
        scene = set_model(scene, features=plane[: len(scene.model.features)], target=target)
    return _turned(scene, plane)


def _with_axis(plane: Plane, axis: int, column: int) -> Plane:
    other = plane[1 - axis] if plane[1 - axis] != column else plane[axis]
    return Plane(other, column) if axis else Plane(column, other)


def set_axis(scene: Scene, axis: int, column: int) -> Scene:
    """Choosing the other axis's column swaps the two."""
    return set_plane(scene, _with_axis(scene.outlook.plane, axis, column))


def set_features(scene: Scene, columns: Iterable[int]) -> Scene:
    """A model that fits in the plane is put on the axes. With no feature left, nothing changes."""
    target, plane = scene.model.target, scene.outlook.plane
    features = tuple(sorted({*columns} - {target}))
    if not features:
        return scene
    if len(features) == 1:
        plane = _with_axis(plane, 0, features[0]) if target is None else Plane(features[0], target)
    elif len(features) == 2 and target is None:
        is_reversed = plane.across == features[1] or plane.up == features[0]
        plane = Plane(*(features[::-1] if is_reversed else features))
        features = tuple(plane)
    after = _turned(set_model(scene, features=features), plane)
    is_alike = (after.axes, after.plane_shows_model) == (scene.axes, scene.plane_shows_model)
    return after if is_alike else set_outlook(after, extent=None, equal_axes=None)


def set_target(scene: Scene, column: int) -> Scene:
    """The old target becomes a feature only if no other is left."""
    model, plane = scene.model, scene.outlook.plane
    if model.target in (None, column):
        return scene
    features = tuple(k for k in model.features if k != column) or model.columns[-1:]
    if plane.up == model.target:
        scene = _turned(scene, _with_axis(plane, 1, column))
    return set_features(set_model(scene, features=features, target=column), features)


def rename(scene: Scene, columns: Mapping[int, str], classes: Mapping[float, str]) -> Scene:
    """A ValueError says if two classes would share a name, which files could not tell apart."""
    count = max([len(scene.class_names), *(LABELS.index(t) + 1 for t in classes)])
    before = (*scene.class_names, *[""] * count)
    names = tuple(classes.get(t, old) for t, old in zip(LABELS[:count], before, strict=False))
    for name in filter(None, classes.values()):
        if names.count(name) > 1:
            raise ValueError(tr("Two classes cannot both be called {name!r}.", name=name))
    headings = tuple(columns.get(k, old) for k, old in enumerate(scene.column_names))
    return replace(scene, column_names=headings, class_names=names)
