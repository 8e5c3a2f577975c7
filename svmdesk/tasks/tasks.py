"""Training and predicting for whichever task a scene poses."""

from collections.abc import Generator
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.document.scene import Scene
from svmdesk.tasks.report import posed_of, training

if TYPE_CHECKING:
    from svmdesk.svm.ensemble import Ensemble
    from svmdesk.svm.fit import Checkpoint, Fit
    from svmdesk.svm.platt import Platt
    from svmdesk.svm.regression import Regression
    from svmdesk.svm.training import Progress

Machine: TypeAlias = "Fit | Ensemble | Regression"
Start: TypeAlias = "Machine | Platt | Checkpoint | None"


def fitting(
    scene: Scene, start: Start = None
) -> "Generator[Progress | None, None, Machine | Platt]":
    """In slices. A start from another task is passed over."""
    model = scene.model
    if model.is_regression:
        from svmdesk.svm.regression import train_regression

        posed = posed_of(scene)
        return train_regression(
            posed._replace(points=posed.points[:1]), posed.points[1], model.epsilon, start
        )
    if scene.has_several_classes:
        from svmdesk.svm.ensemble import train_ensemble

        return train_ensemble(posed_of(scene), model.multiclass, start)
    if model.probability:
        from svmdesk.svm.platt import train_platt

        return train_platt(posed_of(scene), start)
    return training(scene, start)


def truth(scene: Scene, X: Matrix, t: Vector) -> Vector:
    """What ought to be predicted for these points."""
    return X[:, 1] if scene.model.is_regression else t


def predict(scene: Scene, machine: Machine, X: Matrix) -> Vector:
    """Labels, with 0 for undecided, or targets. Both X and the targets are in the user's units."""
    space = scene.model.space
    if not machine.has_solution:
        return np.full(len(X), np.nan)
    if scene.model.is_regression:
        return machine.predict(space.forward(X)[:, :1]) * space.scale[1] + space.mean[1]
    return machine.predict(space.forward(X))


def predicting(scene: Scene, machine: Machine, X: Matrix) -> Generator[None, None, Vector]:
    """`predict`, in slices."""
    answers, stride = np.empty(len(X)), max(64, 10_000_000 // (len(scene.points) + 1))
    for start in range(0, len(X), stride):
        answers[start : start + stride] = predict(scene, machine, X[start : start + stride])
        yield
    return answers
