"""The three losses, logistic regression, and the score of a line drawn by hand."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from svmdesk.analysis.field import Surface
from svmdesk.document.scene import Line, Scene
from svmdesk.solver.types import Mask, Matrix, Vector
from svmdesk.svm.kernels import Linear

LOSSES: dict[str, Callable[[Vector], Vector]] = {
    "zero_one": lambda score: 1.0 * (score <= 0),  # an undecided point is an error
    "hinge": lambda score: np.maximum(0, 1 - score),
    "logistic": lambda score: np.logaddexp(0, -score),
}


def logistic_regression(
    X: Matrix, target: Vector, C: float, ridge: float = 1
) -> tuple[Vector, float]:
    """w and b that minimize ½·ridge·‖w‖² + C Σ cross-entropy, by damped Newton steps.

    `target` is each point's probability of +1.
    """
    centre, scale = X.mean(axis=0), X.std(axis=0) + (np.ptp(X, axis=0) == 0)
    A = np.r_[((X - centre) / scale).T, np.ones((1, len(X)))]
    penalty, theta = np.r_[ridge / C / scale**2, 0], np.zeros(len(A))

    def objective(theta: Vector) -> float:
        f = theta @ A
        loss = np.log1p(np.exp(-np.abs(f))) + f * ((f > 0) - target)
        return float(penalty @ theta**2 / 2 + loss.sum())

    value = objective(theta)
    for _ in range(100):
        f = theta @ A
        tail = 1 / (1 + np.exp(np.minimum(np.abs(f), 700)))  # the lesser of p and 1 − p
        gradient = penalty * theta + A @ np.where(f > 0, (1 - target) - tail, tail - target)
        hessian = np.diag(penalty) + (A * (tail * (1 - tail))) @ A.T
        unit = np.sqrt(hessian.diagonal()) + 1e-150
        step = np.linalg.lstsq(hessian / np.outer(unit, unit), gradient / unit)[0] / unit
        if gradient @ step <= 1e-14 * value:
            theta -= step
            break
        while (tried := objective(theta - step)) > value and np.abs(step).max() > 1e-12:
            step /= 2
        theta, value = theta - step, tried
    w = theta[:-1] / scale
    return w, float(theta[-1] - w @ centre)


def logistic_applies(scene: Scene) -> bool:
    model, t = scene.model, scene.points.t
    return isinstance(model.kernel, Linear) and not model.hard and len(np.unique(t)) == 2


def logistic_surface(scene: Scene) -> Surface | None:
    """Logistic regression with the SVM's C."""
    from svmdesk.svm.decision import Decision

    if not logistic_applies(scene):
        return None
    X = scene.training_points
    w, b = logistic_regression(X, (scene.points.t + 1) / 2, scene.model.C)
    flat = np.abs(w) @ np.ptp(X, axis=0) < 1e-12
    return Surface(Decision.plane(0 * w if flat else w, b), scene.model.space)


class Attempt(NamedTuple):
    """A line of one's own, in the space that the model trains in."""

    w: Vector
    b: float
    width: float
    violates: Mask
    errors: int
    primal: float | None  # None if it breaks a hard margin


def attempt(scene: Scene, line: Line) -> Attempt:
    start, end = scene.model.space.forward(np.array([line.start, line.end]))
    along = (end - start) / np.hypot(*(end - start))
    w = np.array([-along[1], along[0]]) / line.reach
    score = scene.points.t * ((scene.training_points - start) @ w)
    slack, primal = LOSSES["hinge"](score), float(w @ w / 2)
    violates, errors = slack > 1e-12, int(np.count_nonzero(score <= 0))
    if not scene.model.hard:
        primal += scene.model.C * float(slack.sum())
    infeasible = scene.model.hard and violates.any()
    return Attempt(
        w, float(-w @ start), 2 * abs(line.reach), violates, errors, None if infeasible else primal
    )
