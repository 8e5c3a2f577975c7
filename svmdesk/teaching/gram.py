"""The Gram matrix of a scene's points, its eigenvalues, and one of its rows over the plane."""

from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Surface
from svmdesk.solver.types import EPS
from svmdesk.svm.classes import places
from svmdesk.svm.decision import Decision

MOST_POINTS = 200


class Gram(NamedTuple):
    points: Points  # those in the matrix, in their own order
    order: Indices  # the row of `points` on each line: class by class
    K: Matrix
    eigenvalues: Vector  # falling; exactly 0 where they are 0 to within rounding
    rounding: float

    @property
    def is_semidefinite(self) -> bool:
        return bool(self.eigenvalues[-1] >= 0)


def gram_of(scene: Scene) -> Gram | None:
    """None if there are no points, or the kernel overflows."""
    points = scene.points.sample(MOST_POINTS)
    inputs = scene.model.inputs(points)
    order = np.lexsort((inputs[:, 0], places(points.t) * scene.model.uses_labels))
    K = scene.model.kernel.between(inputs[order], inputs[order])
    if not (K.size and np.abs(K).max() < 1e150):
        return None
    values = np.linalg.eigvalsh(K)[::-1]
    # Each entry is off by a few roundings per factor, and n of them can add up in an eigenvalue.
    rounding = 16 * EPS * (len(K) + scene.model.kernel.form.degree) * float(np.abs(values).max())
    return Gram(points, order, K, np.where(np.abs(values) > rounding, values, 0.0), rounding)


def kernel_surface(scene: Scene, point: int) -> Surface | None:
    """K(x, ·) for the point with this id."""
    row, model = scene.points.rows(point)[0], scene.model
    if row < 0 or model.features != scene.axes:
        return None
    function = Decision.kernel_at(model.kernel.form, scene.training_points[row])
    return Surface(function, scene.embedding, is_decision=False)
