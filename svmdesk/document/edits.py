"""Edits. Each returns a new scene, and ignores ids that the scene does not have."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmdesk.document.points import Points
from svmdesk.document.scene import Scaling, Scene
from svmdesk.svm.kernels import Kernel


def add(scene: Scene, X: ArrayLike, t: ArrayLike) -> Scene:
    """Add points: `t` is a label for each, or one for all."""
    places = np.reshape(X, (-1, 2))
    new = Points.of(places, np.broadcast_to(t, len(places)), scene.points.next_id)
    return replace(scene, points=scene.points.merged(new))


def remove(scene: Scene, ids: ArrayLike) -> Scene:
    gone = scene.points.has(ids)
    return replace(scene, points=scene.points.only(~gone)) if gone.any() else scene


def move(scene: Scene, ids: ArrayLike, X: ArrayLike) -> Scene:
    rows, moved = scene.points.rows(ids), scene.points.X.copy()
    moved[rows[rows >= 0]] = np.reshape(X, (-1, 2))[rows >= 0]
    return replace(scene, points=replace(scene.points, X=moved))


def relabel(scene: Scene, ids: ArrayLike, t: ArrayLike) -> Scene:
    labels = np.where(scene.points.has(ids), t, scene.points.t)
    return replace(scene, points=replace(scene.points, t=labels))


def flip(scene: Scene, ids: ArrayLike) -> Scene:
    return relabel(scene, ids, -scene.points.t)


def swap_classes(scene: Scene) -> Scene:
    """Make the other class +1. Every point keeps its class's name."""
    names = scene.class_names[::-1] if scene.has_class_names else scene.class_names
    return replace(flip(scene, scene.points.ids), class_names=names)


def set_model(scene: Scene, **settings: Any) -> Scene:
    return replace(scene, model=replace(scene.model, **settings))


def set_kernel(scene: Scene, kernel: Kernel) -> Scene:
    return set_model(scene, kernel=kernel, hard=scene.model.hard and kernel.is_mercer)


def standardize(scene: Scene, on: bool = True) -> Scene:
    """Train on z-scores by the present means and scales, or stop doing so."""
    return set_model(scene, scaling=Scaling.fitted_to(scene.points.X) if on else None)


def set_view(scene: Scene, **settings: Any) -> Scene:
    return replace(scene, view=replace(scene.view, **settings))


def take_points(scene: Scene, other: Scene) -> Scene:
    """Replace the points and their names. The kernel and C stay."""
    model = replace(scene.model, scaling=other.model.scaling)
    return substitute(scene, replace(other, model=model, title=scene.title, notes=scene.notes))


def substitute(scene: Scene, other: Scene) -> Scene:
    """Put `other` in this scene's place. Its points are new ones, and the open views stay."""
    points = Points.of(other.points.X, other.points.t, scene.points.next_id)
    return set_view(replace(other, points=points), shown=scene.view.shown)
