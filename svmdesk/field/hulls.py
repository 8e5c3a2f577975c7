"""Convex hulls in the plane."""

from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.document.scene import Scene


def _left_of(X: Matrix, a: Vector, b: Vector) -> Vector:
    side: Vector = (b[0] - a[0]) * (X[:, 1] - a[1]) - (b[1] - a[1]) * (X[:, 0] - a[0])
    return side


def _candidates(X: Matrix) -> Matrix:
    """Drop what lies inside the polygon of the extreme points in eight directions."""
    angle = np.arange(8) * np.pi / 4
    unit = (X - X.mean(axis=0)) / (np.ptp(X, axis=0) + 1e-300)
    corners = X[(np.column_stack([np.cos(angle), np.sin(angle)]) @ unit.T).argmax(axis=1)]
    outside = np.zeros(len(X), bool)
    for a, b in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        outside |= _left_of(X, a, b) < 0
    return np.concatenate([corners, X[outside]])


def convex_hull(X: Matrix) -> Matrix:
    """The corners, anticlockwise, by Andrew's monotone chain."""
    ordered = sorted(set(map(tuple, (_candidates(X) if len(X) > 100 else X).tolist())))
    corners: list[tuple[float, ...]] = []
    for points in (ordered, ordered[::-1]):
        chain: list[tuple[float, ...]] = []
        for x, y in points:
            while len(chain) > 1:
                (ax, ay), (bx, by) = chain[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                chain.pop()
            chain.append((x, y))
        corners += chain[:-1]
    return np.array(corners or ordered).reshape(-1, 2)


class Hulls(NamedTuple):
    positive: Matrix
    negative: Matrix
    gap: Matrix | None  # the ends of the shortest segment between them, if they are apart


def class_hulls(scene: Scene) -> Hulls:
    places, t = scene.places, scene.points.t
    return Hulls(convex_hull(places[t > 0]), convex_hull(places[t < 0]), None)
