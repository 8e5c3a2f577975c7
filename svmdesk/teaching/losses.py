"""The three losses, logistic regression, and the score of a line drawn by hand."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Mask, Matrix, Vector
from svmdesk.document.scene import Extent, Line, Scaling, Scene
from svmdesk.field.grids import Surface
from svmdesk.svm.kernels import Linear

Loss = Callable[[Vector], Vector]
LOSSES: dict[str, Loss] = {
    "hinge": lambda score: np.maximum(0, 1 - score),
    "logistic": lambda score: np.logaddexp(0, -score),
    "zero_one": lambda score: 1.0 * (score <= 0),  # an undecided point is an error
}


def regression_losses(epsilon: float) -> dict[str, Loss]:
    return {
        "insensitive": lambda r: np.maximum(0, np.abs(r) - epsilon),
        "squared": np.square,
        "absolute": np.abs,
    }


def logistic_regression(X: Matrix, t: Vector, C: float) -> tuple[Vector, float]:
    """w and b that minimize ½‖w‖² + C Σ log(1 + exp(−t·f))."""
    from svmdesk.solver.logistic import fit_logistic

    scaling, A, theta = Scaling.fitted_to(X), np.ones((3, len(X))), np.zeros(3)
    A[:2] = scaling.forward(X).T
    penalty = np.array([min(1 / C / scale / scale, 1e200) for scale in scaling.scale] + [0])
    fit_logistic(A, (t + 1) / 2, penalty, theta)
    w = theta[:2] / scaling.scale
    return w, float(theta[2] - w @ scaling.mean)


def logistic_applies(scene: Scene | None) -> bool:
    if not scene or scene.model.hard:
        return False
    return isinstance(scene.model.kernel, Linear) and len(scene.points.labels) == 2


def logistic_surface(scene: Scene) -> Surface | None:
    """Logistic regression with the SVM's C."""
    from svmdesk.svm.decision import Decision

    if not logistic_applies(scene):
        return None
    X = scene.training_points
    w, b = logistic_regression(X, scene.points.t, scene.model.C)
    flat = np.abs(w) @ np.ptp(X, axis=0) < 1e-12
    return Surface(Decision.plane(0 * w if flat else w, b), scene.model.space)


class LineScore(NamedTuple):
    """A line of one's own, in the space that the model trains in."""

    w: Vector
    b: float
    width: float
    violates: Mask
    errors: int
    primal: float | None  # None if it breaks a hard margin


def score_line(scene: Scene, line: Line) -> LineScore:
    start, end = scene.model.space.forward(np.array([line.start, line.end]))
    along = (end - start) / np.hypot(*(end - start))
    w = np.array([-along[1], along[0]]) / line.reach
    score = scene.points.t * ((scene.training_points - start) @ w)
    slack, primal = LOSSES["hinge"](score), float(w @ w / 2)
    violates, errors = slack > 1e-12, int(np.count_nonzero(score <= 0))
    if not scene.model.hard:
        primal += scene.model.C * float(slack.sum())
    infeasible = scene.model.hard and violates.any()
    return LineScore(
        w, float(-w @ start), 2 * abs(line.reach), violates, errors, None if infeasible else primal
    )


def natural_reach(scene: Scene) -> float:
    """A margin that looks natural in the present view."""
    extent = scene.outlook.extent or Extent.around(scene.points.X)
    return float((np.ptp(extent, axis=1) / scene.model.space.scale).min()) / 14


def first_line(scene: Scene) -> Line:
    (left, right), (bottom, top) = scene.outlook.extent or Extent.around(scene.points.X)
    start, end = (
        (left + across * (right - left), bottom + up * (top - bottom))
        for across, up in ((0.38, 0.75), (0.62, 0.25))
    )
    return Line(start, end, natural_reach(scene))
