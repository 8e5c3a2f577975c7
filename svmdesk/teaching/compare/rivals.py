"""scikit-learn's classifiers, to stand beside the SVM. They get the same inputs as its kernel."""

from collections.abc import Callable, Generator
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Matrix
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Field, Viewport, tint_of
from svmdesk.field.level_curves import lines_at, thinned, tracer
from svmdesk.text import mark

Scorer = Callable[[Matrix], Matrix]  # inputs → (runs, n), positive for +1
_BATCH = 1500  # places in a slice of work


def _perceptron(scene: Scene, runs: int) -> Scorer:
    """The runs differ in the order in which they meet the points."""
    from sklearn.linear_model import Perceptron

    X, t = scene.training_points, scene.points.t
    epochs = int(np.clip(100_000 // len(t), 5, 1000))
    fitted = [
        Perceptron(max_iter=epochs, tol=None, random_state=seed).fit(
            X, t, sample_weight=scene.weights
        )
        for seed in range(runs)
    ]
    w, b = np.vstack([each.coef_ for each in fitted]), np.array([e.intercept_ for e in fitted])
    return lambda inputs: w @ inputs.T + b


def _logistic(scene: Scene, _: int) -> Scorer:
    from sklearn.linear_model import LogisticRegression

    fitted = LogisticRegression(C=scene.model.C, solver="newton-cholesky", tol=1e-8)
    fitted.fit(scene.training_points, scene.points.t, sample_weight=scene.weights)
    return lambda inputs: np.tanh(fitted.decision_function(inputs)[None] / 2)


def _neighbours(scene: Scene, k: int) -> Scorer:
    from sklearn.neighbors import KNeighborsClassifier

    fitted = KNeighborsClassifier(k).fit(scene.training_points, scene.points.t)
    # A tie goes to −1, as in `predict`.
    return lambda inputs: 2 * fitted.predict_proba(inputs)[None, :, 1] - 1 - 1e-9


class Classifier(NamedTuple):
    title: str
    train: Callable[[Scene, int], Scorer]
    usual: int = 0  # count of runs or neighbours, unless another is given
    most: int = 0
    is_linear: bool = True

    def least_points(self, count: int) -> int:
        return 2 if self.is_linear else count


CLASSIFIERS = {
    "perceptron": Classifier(mark("Perceptron, runs: {count}"), _perceptron, 5, 20),
    "logistic": Classifier(mark("Logistic regression, C = {C}"), _logistic),
    "knn": Classifier(mark("Nearest neighbours, k = {count}"), _neighbours, 5, 999, False),
}


def scores_at(scorer: Scorer, inputs: Matrix) -> Generator[None, None, Matrix]:
    """NaN where the map is undefined."""
    parts = []
    for start in range(0, len(inputs), _BATCH):
        parts.append(scorer(np.nan_to_num(inputs[start : start + _BATCH])))
        yield
    return np.where(np.isnan(inputs).any(axis=1), np.nan, np.hstack(parts))


def rival_field(
    scorer: Scorer, scene: Scene, viewport: Viewport, step: float, exact: bool
) -> Generator[None, None, Field]:
    """Every run's boundary. With several, the tint is their vote."""
    x1, x2 = viewport.nodes(step)
    places = np.dstack(np.meshgrid(x1, x2)).reshape(-1, 2)
    fs = (yield from scores_at(scorer, scene.embedding.inputs(places))).reshape(
        -1, len(x2), len(x1)
    )
    lines = [line for f in fs for line in lines_at(tracer(x1, x2, f), 0)]
    tint = tint_of(np.sign(fs).mean(axis=0) if len(fs) > 1 else fs[0].clip(-1, 1))
    return Field(viewport, tint, thinned(lines, viewport.pixel, 3), [], [], exact, 1.0)
