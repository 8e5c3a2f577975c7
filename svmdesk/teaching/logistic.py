"""Logistic regression, to set beside the SVM."""

import numpy as np

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.document.model import Scaling
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Surface
from svmdesk.solver.logistic import fit_logistic
from svmdesk.svm.decision import Decision
from svmdesk.svm.options import PENALTY
from svmdesk.tasks.catalogue import task_of


def logistic_regression(X: Matrix, t: Vector, C: float) -> tuple[Vector, float]:
    """w and b that minimize ½‖w‖² + C Σ log(1 + exp(−t·f))."""
    scaling, A, theta = Scaling.fitted_to(X), np.ones((3, len(X))), np.zeros(3)
    A[:2] = scaling.forward(X).T
    penalty = np.array([min(1 / C / scale / scale, 1e200) for scale in scaling.scale] + [0])
    fit_logistic(A, (t + 1) / 2, penalty, theta)
    w = theta[:2] / scaling.scale
    return w, float(theta[2] - w @ scaling.mean)


def logistic_applies(scene: Scene | None) -> bool:
    if (
        not scene
        or scene.model.hard
        or scene.weights is not None
        or PENALTY not in task_of(scene).options
    ):
        return False
    return (
        scene.model.kernel.is_linear and scene.plane_shows_model and len(scene.points.labels) == 2
    )


def logistic_surface(scene: Scene) -> Surface | None:
    """Logistic regression with the SVM's C."""
    if not logistic_applies(scene):
        return None
    X = scene.training_points
    w, b = logistic_regression(X, scene.points.t, scene.model.C)
    flat = np.abs(w) @ np.ptp(X, axis=0) < 1e-12
    return Surface(Decision.plane(0 * w if flat else w, b), scene.embedding)
