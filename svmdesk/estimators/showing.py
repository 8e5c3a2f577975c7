"""`show`: the window on a notebook's data, in a process of its own."""

import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import check_array, check_consistent_length, column_or_1d

from svmdesk.base.arrays import Vector
from svmdesk.base.display import has_display
from svmdesk.document import edits
from svmdesk.document.class_weights import CLASS_WEIGHT, spelled
from svmdesk.document.model import Scaling
from svmdesk.document.scene import Scene
from svmdesk.estimators.classifiers import SVC, wants_probability
from svmdesk.estimators.scenes import model_of, points_of, scene_of, task_name
from svmdesk.formats.document.document_file import decode, encode
from svmdesk.svm.classes import LABELS
from svmdesk.tasks.catalogue import TASKS
from svmdesk.tasks.classification.two_classes import PROBABILITY
from svmdesk.text import tr


def _unwrapped(estimator: Any) -> tuple[Any, bool]:
    """The SVM in a fitted search or a pipeline, and whether it gets z-scores."""
    estimator = getattr(estimator, "best_estimator_", estimator)
    if not isinstance(estimator, Pipeline):
        return estimator, False
    *before, last = (step for _, step in estimator.steps if step not in (None, "passthrough"))
    for step in before:
        if not (isinstance(step, StandardScaler) and step.with_mean and step.with_std):
            raise ValueError(
                f"of a pipeline's steps only StandardScaler() can be shown, not {step!r}"
            )
    return last, bool(before)


def _labelled(y: ArrayLike) -> tuple[Vector, list[Any]]:
    """The scene's labels, and the classes in its order. Of two, the last is +1."""
    classes, places = np.unique(y, return_inverse=True)
    if len(classes) > len(LABELS):
        raise ValueError(
            f"the window shows at most {len(LABELS)} classes, but y has {len(classes)}"
        )
    if len(classes) == 2:
        classes, places = classes[::-1], 1 - places
    return np.array(LABELS)[places], classes.tolist()


def scene_for(X: ArrayLike, y: ArrayLike | None, estimator: object = None) -> Scene:
    machine, is_scaled = _unwrapped(SVC(kernel="linear") if estimator is None else estimator)
    task, values = TASKS[task_name(machine)], check_array(X, dtype=np.float64)
    names = [str(name) for name in getattr(X, "columns", [""] * values.shape[1])]
    t, target, scaling = None, None, Scaling.fitted_to(values)
    classes: list[Any] = []
    if task.uses_labels or task.has_target:
        check_consistent_length(values, truth := column_or_1d(y))
    if task.uses_labels:
        t, classes = _labelled(truth)
    elif task.has_target:
        target = check_array(truth, ensure_2d=False, dtype=np.float64)
        names.append(str(getattr(y, "name", None) or ""))
    model = model_of(machine, scaling.forward(values) if is_scaled else values)
    if len(names) == 1:  # the vertical axis is a column, which shows f
        values, names = np.c_[values, np.zeros(len(values))], [*names, ""]
    if is_scaled:  # a scaler leaves the target as it is
        rest = Scaling.identity(len(names) - len(scaling.mean))
        model = replace(
            model, scaling=Scaling(scaling.mean + rest.mean, scaling.scale + rest.scale)
        )
    scene = replace(scene_of(points_of(values, t, target, None), model), column_names=tuple(names))
    if not classes:
        return scene
    weights = machine.class_weight or ""
    if isinstance(weights, Mapping):
        weights = spelled([weights.get(each, 1) for each in classes])
    scene = edits.set_option(scene, CLASS_WEIGHT, CLASS_WEIGHT.checked(weights))
    scene = edits.set_option(scene, PROBABILITY, wants_probability(machine))
    return replace(scene, class_names=(*map(str, classes), *[""] * (2 - len(classes))))


def show(X: ArrayLike, y: ArrayLike | None = None, estimator: object = None) -> None:
    """Open the window on these points, and return at once.

    `estimator` gives the model's settings. It is one of our SVMs or scikit-learn's, which may be
    behind a StandardScaler or be the best of a search. By default it is a linear SVC.
    """
    decode(document := encode([scene_for(X, y, estimator)]))  # a refusal belongs in the notebook
    if not has_display():
        raise RuntimeError(tr("There is no display, so the window cannot open on this machine."))
    # A pipe would keep us waiting until the window's process had read it.
    with tempfile.TemporaryFile() as carrier:
        carrier.write(document)
        carrier.seek(0)
        # In its own session, so that interrupting the notebook leaves the window open.
        command = [sys.executable, "-P", "-m", "svmdesk", "-"]
        process = subprocess.Popen(command, stdin=carrier, start_new_session=True)
    threading.Thread(target=process.wait, daemon=True).start()
