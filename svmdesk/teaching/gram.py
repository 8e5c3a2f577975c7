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
from svmdesk.text import numbers

MOST_POINTS, MOST_PRINTED = 200, 12


class Gram(NamedTuple):
    points: Points  # those in the matrix, in their own order
    order: Indices  # the row of `points` on each line: class by class, unless it is printed
    K: Matrix
    eigenvalues: Vector  # falling; exactly 0 where they are 0 to within rounding
    rounding: float

    @property
    def is_printed(self) -> bool:
        return len(self.K) <= MOST_PRINTED

    @property
    def H(self) -> Matrix:
        """For two classes. It has the eigenvalues of K."""
        t = self.points.t[self.order]
        return t[:, None] * t * self.K + 0.0

    @property
    def is_semidefinite(self) -> bool:
        return bool(self.eigenvalues[-1] >= 0)


def gram_of(scene: Scene) -> Gram | None:
    """None if there are no points, or the kernel overflows."""
    points = scene.points.sample(MOST_POINTS)
    inputs = scene.model.inputs(points)
    order = np.lexsort((inputs[:, 0], places(points.t) * scene.model.uses_labels))
    order = np.arange(len(points)) if len(points) <= MOST_PRINTED else order
    K = scene.model.kernel.between(inputs[order], inputs[order])
    if not (K.size and np.abs(K).max() < 1e150):
        return None
    values = np.linalg.eigvalsh(K)[::-1]
    # Each entry is off by a few roundings per factor, and n of them can add up in an eigenvalue.
    rounding = 16 * EPS * (len(K) + scene.model.kernel.form.degree) * float(np.abs(values).max())
    return Gram(points, order, K, np.where(np.abs(values) > rounding, values, 0.0), rounding)


def kernel_surface(scene: Scene, point: int) -> Surface | None:
    """K(x, ·) for the point with this id."""
    row, model = scene.points.row(point), scene.model
    is_spanned = model.features == scene.axes or (scene.is_slice and model.target is None)
    if row is None or scene.in_margin_plane or not is_spanned:
        return None
    function = Decision.kernel_at(model.kernel.form, scene.training_points[row])
    return Surface(function, scene.embedding, is_decision=False)


def entry_text(value: float) -> str:
    """As short as it can be."""
    if abs(value) < 1e4 and abs(value - round(value, 2)) <= 1e-12:
        return numbers.exact(round(value, 2))
    if abs(value) < 0.005:
        return "≈0"
    return numbers.fixed(value, 2 if abs(value) < 10 else 1 if abs(value) < 100 else 0)
