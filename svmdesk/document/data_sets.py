"""Tables that come with scikit-learn, which is imported only when one is asked for."""

from dataclasses import replace
from typing import Any

import numpy as np

from svmdesk.base.arrays import Indices, Matrix
from svmdesk.document.model import Model, Scaling
from svmdesk.document.outlook import Outlook, Plane
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.svm.classes import LABELS
from svmdesk.text import tr


def _load(name: str) -> Any:
    from sklearn import datasets

    return getattr(datasets, f"load_{name}")()


def _scene(
    X: Matrix, classes: Indices, names: list[str], columns: list[str], plane: Plane
) -> Scene:
    return Scene(
        Points.of(X, np.array(LABELS)[classes]),
        Model(features=tuple(range(len(columns)))),
        class_names=tuple(names),
        column_names=tuple(columns),
        outlook=Outlook(plane),
    )


def _iris(first: int, plane: Plane) -> Scene:
    iris = _load("iris")
    columns = [
        tr("sepal length, cm"),
        tr("sepal width, cm"),
        tr("petal length, cm"),
        tr("petal width, cm"),
    ]
    names = iris.target_names.tolist()
    return _scene(iris.data[:, first:], iris.target, names, columns[first:], plane)


def _breast_cancer() -> Scene:
    cancer = _load("breast_cancer")
    measures = (
        *(tr("radius"), tr("texture"), tr("perimeter"), tr("area"), tr("smoothness")),
        *(tr("compactness"), tr("concavity"), tr("concave points"), tr("symmetry")),
        tr("fractal dimension"),
    )
    columns = [
        *(tr("mean {measure}", measure=each) for each in measures),
        *(tr("{measure} error", measure=each) for each in measures),
        *(tr("worst {measure}", measure=each) for each in measures),
    ]
    names = [tr("malignant"), tr("benign")]
    scene = _scene(cancer.data, cancer.target, names, columns, Plane(20, 27))
    return replace(scene, model=replace(scene.model, scaling=Scaling.fitted_to(cancer.data)))


def _digits() -> Scene:
    digits = _load("digits")
    kept, (height, width) = np.isin(digits.target, (3, 8)), digits.images.shape[1:]
    columns = [
        tr("row {row}, column {column}", row=i + 1, column=j + 1)
        for i, j in np.ndindex(height, width)
    ]
    ink = digits.data[kept] / 16  # from 0 to 1, which keeps C and γ within their sliders
    scene = _scene(ink, digits.target[kept] // 8, ["3", "8"], columns, Plane(42, 18))
    return replace(scene, picture=(height, width))


DATA_SETS = {
    "iris_petals": lambda: _iris(2, Plane()),
    "iris": lambda: _iris(0, Plane(2, 3)),
    "breast_cancer": _breast_cancer,
    "digits": _digits,
}
