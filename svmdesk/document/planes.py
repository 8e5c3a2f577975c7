"""Choosing how a model is seen when it has more features than the axes show."""

from dataclasses import replace

import numpy as np

from svmdesk.base.arrays import Vector
from svmdesk.document import edits
from svmdesk.document.outlook import Plane
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene

_FAINTEST = 0.16
_STEPS = 6  # of opacity, so that points are stamped in a few batches


def as_slice(scene: Scene) -> Scene:
    """A target goes on the vertical axis, where f is a curve."""
    model, (across, up) = scene.model, scene.outlook.plane
    if model.target is not None and up != model.target:
        plane = Plane(across if across in model.features else model.features[0], model.target)
        scene = edits.set_outlook(scene, plane=plane, extent=None, equal_axes=None)
    return edits.set_outlook(scene, seen_in="slice")


def reframed(before: Scene, after: Scene) -> Scene:
    """Without the margin plane's ranges, if its axes now measure something else or other points."""
    is_afresh = before.outlook.extent and not after.outlook.extent
    if before.margin_axes == after.margin_axes and not is_afresh:
        return after
    return replace(after, outlook=replace(after.outlook, margin_range=None, overview_range=None))


def with_new_f(scene: Scene) -> Scene:
    """After a leap to another model, whose f may have quite another range."""
    return replace(scene, outlook=replace(scene.outlook, margin_range=None))


def opacities(scene: Scene, points: Points) -> Vector:
    """1 on the slice, and less with the distance from it in the model's units."""
    held = scene.held_columns
    if not (scene.is_slice and held and len(scene.points)):
        return np.ones(len(points))
    scale = scene.model.scaling_of(held).scale
    squared = np.square((points.columns(held) - np.take(scene.held_values, held)) / scale).sum(1)
    spread = (scene.points.columns(held) / scale).var(axis=0).sum()
    with np.errstate(over="ignore"):
        nearness = np.rint(_STEPS * np.exp(-1.5 * (squared / (spread or 1.0)))) / _STEPS
    shares: Vector = _FAINTEST + (1 - _FAINTEST) * nearness
    return shares
