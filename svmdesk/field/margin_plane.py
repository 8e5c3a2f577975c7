"""Where points go when the axes are not columns: f against what it leaves, or two components."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.document.model import Embedding, Scaling
from svmdesk.document.outlook import Extent
from svmdesk.document.points import LARGEST, Points
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Surface
from svmdesk.svm.decision import Decision


@dataclass(frozen=True, eq=False)
class _Cloud:
    """Points' features in the model's units, about their mean."""

    features: tuple[int, ...]
    scaling: Scaling
    centre: Vector
    centred: Matrix
    scatter: Matrix
    leading: Matrix  # (d, 2): the first two principal directions

    def centre_of(self, points: Points) -> Matrix:
        return self.scaling.forward(points.columns(self.features)) - self.centre


@lru_cache(maxsize=3)
def _remembered_cloud(points: Points, features: tuple[int, ...], scaling: Scaling) -> _Cloud:
    Z = scaling.forward(points.columns(features))
    centre = Z.sum(axis=0) / max(len(Z), 1)
    centred = Z - centre
    scatter = centred.T @ centred
    leading = np.pad(np.linalg.eigh(scatter)[1][:, ::-1], ((0, 0), (0, 1)))[:, :2]
    leading *= np.sign(leading[np.abs(leading).argmax(axis=0), [0, 1]])
    return _Cloud(features, scaling, centre, centred, scatter, leading)


def _cloud(scene: Scene) -> _Cloud:
    features = scene.model.features
    return _remembered_cloud(scene.points, features, scene.model.scaling_of(features))


@dataclass(frozen=True, eq=False)
class MarginPlane:
    """Across is f, in the user's units if it predicts a target; up is the target or a component."""

    scene: Scene
    f: Vector  # at the scene's points
    function: Callable[[Matrix], Vector]  # f, of the model's inputs
    direction: Vector  # of the component, among the features; empty if the target is up
    level: tuple[float, float] = (0.0, 0.0)  # the part of it that f explains: slope and offset

    @staticmethod
    def of(scene: Scene, f: Vector, function: Callable[[Matrix], Vector]) -> "MarginPlane":
        if scene.model.target is not None:
            return MarginPlane(scene, f, function, np.empty(0))
        part = scene.binary or scene
        cloud, own = _cloud(part), f[scene.points.rows(part.points.ids)]
        size = np.ptp(own) or 1.0
        varying = (own - own.mean()) / size
        slopes = varying @ cloud.centred / (varying @ varying or 1.0)
        left = cloud.scatter - np.outer(slopes, varying @ cloud.centred)
        direction = np.linalg.eigh(left)[1][:, -1]
        # It lies near one of the two leading directions, and takes that one's sign.
        direction *= np.copysign(1, direction @ cloud.leading.sum(axis=1))
        slope = float(slopes @ direction / size)
        return MarginPlane(scene, f, function, direction, (slope, -slope * float(own.mean())))

    def facing(self, other: "MarginPlane | None") -> "MarginPlane":
        """The same way up as the one before, since a component has no sign of its own."""
        is_kin = other and other.scene.margin_axes == self.scene.margin_axes
        if not (other and is_kin and other.direction @ self.direction < 0):
            return self
        return replace(self, direction=-self.direction, level=(-self.level[0], -self.level[1]))

    def places_of(self, points: Points, f: Vector | None = None) -> Matrix:
        scene = self.scene
        with np.errstate(over="ignore", invalid="ignore"):
            f = self.function(scene.model.inputs(points)) if f is None and len(points) else f
            f = np.empty(0) if f is None else f
            if scene.model.target is None:
                whole = _cloud(scene.binary or scene).centre_of(points) @ self.direction
                up = whole - self.level[0] * f - self.level[1]
            else:
                up = scene.model.truth(points)
        # Where f is undefined a point is out of every range.
        places: Matrix = np.nan_to_num(np.c_[f, up], nan=10 * LARGEST)
        return places.clip(-10 * LARGEST, 10 * LARGEST)

    @cached_property
    def places(self) -> Matrix:
        return self.places_of(self.scene.points, self.f)

    def joined_to(self, points: Points) -> Matrix:
        """The places of the scene's points, or of newer ones."""
        if points is self.scene.points:
            return self.places
        rows = self.scene.points.rows(points.ids)
        places = self.places_of(points, self.f[rows])
        places[rows < 0] = self.places_of(points.only(rows < 0))
        return places

    def frame(self, places: Matrix) -> Extent:
        """Round the places and the margins, whichever way up they are."""
        if self.scene.model.target is not None:
            return frame_round(np.r_[places, places[:, ::-1]])
        return frame_round(np.r_[places, places * [1, -1], [[-1, 0], [1, 0]]])


def frame_round(places: Matrix) -> Extent:
    return Extent.around(places.clip(-LARGEST / 2, LARGEST / 2))


def components_of(scene: Scene, points: Points) -> Matrix:
    """Along the first two principal components of the scene's features. f has no part in it."""
    cloud = _cloud(scene)
    return cloud.centre_of(points) @ cloud.leading


def margin_surface(scene: Scene) -> Surface:
    """f over the margin plane, where it is the horizontal coordinate."""
    if (target := scene.model.target) is None:
        return Surface(Decision.plane(np.array([1.0, 0.0]), 0.0), Embedding(Scaling.identity(2)))
    space = Embedding(scene.model.scaling_of((target, target)), 1)
    return Surface(Decision.plane(np.ones(1), 0.0), space)
