"""From an estimator's parameters and data to the scene that poses its problem."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.document.model import Model
from svmdesk.document.outlook import Outlook, Plane
from svmdesk.document.points import Points, checked_coordinate
from svmdesk.document.scene import Scene
from svmdesk.svm.kernels import KERNELS, Kernel
from svmdesk.svm.options import PENALTY, Number
from svmdesk.tasks.catalogue import TASKS

# By scikit-learn's name for the estimator.
TASK_NAMES = {
    "SVC": "classification",
    "NuSVC": "nu-svc",
    "SVR": "regression",
    "NuSVR": "nu-svr",
    "OneClassSVM": "one-class",
}


def task_name(estimator: object) -> str:
    """Of one of our estimators, or of scikit-learn's of the same name."""
    for kind in type(estimator).__mro__:
        if kind.__name__ in TASK_NAMES:
            return TASK_NAMES[kind.__name__]
    raise TypeError(f"the estimator must be one of {', '.join(TASK_NAMES)}, not {estimator!r}")


def _gamma(setting: object, X: Matrix) -> object:
    if setting == "scale":
        spread = float(X.var()) * X.shape[1]
        return 1 / spread if spread else 1.0
    return 1 / X.shape[1] if setting == "auto" else setting


def _kernel(settings: Mapping[str, Any], X: Matrix) -> Kernel:
    if not (isinstance(name := settings["kernel"], str) and name in KERNELS):
        raise ValueError(f"kernel={name!r} is not supported, only: {', '.join(KERNELS)}")
    given = {each.name: settings[each.name] for each in KERNELS[name].parameters}
    if "gamma" in given:
        given["gamma"] = _gamma(given["gamma"], X)
    return KERNELS[name](**given)


def model_of(estimator: Any, X: Matrix) -> Model:
    """The features are the columns of X, and a target comes after them."""
    task, settings, d = TASKS[task_name(estimator)], estimator.get_params(deep=False), X.shape[1]
    checked_coordinate(float(max(X.max(), -X.min())))
    is_hard = PENALTY in task.options and settings["C"] == math.inf
    model = Model(
        _kernel(settings, X),
        hard=bool(is_hard),
        task=task.name,
        features=tuple(range(d)),
        target=d if task.has_target else None,
        uses_labels=task.uses_labels,
    )
    for option in task.options:
        if isinstance(option, Number) and not (option is PENALTY and is_hard):
            model = model.with_option(option, option.checked(settings[option.name]))
    task.check(model)
    return model


def points_of(X: Matrix, t: Vector | None, target: Vector | None, weights: Vector | None) -> Points:
    values = X if target is None else np.c_[X, target]
    ids, labels = np.arange(len(X)), np.ones(len(X)) if t is None else t
    # A view, because a table is made read-only, and the caller's array must not be.
    return Points(ids, values.view(), labels, len(X), weights)


def scene_of(points: Points, model: Model) -> Scene:
    up = 1 if model.target is None else model.target
    names = ("",) * points.values.shape[1]
    return Scene(points, model, column_names=names, outlook=Outlook(plane=Plane(0, up)))
