"""SVC and NuSVC, for any labels and any number of classes."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn import svm
from sklearn.base import ClassifierMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.document.scene import Scene
from svmdesk.estimators.base import Estimator
from svmdesk.estimators.scenes import model_of, points_of, scene_of
from svmdesk.svm.coupling import coupled
from svmdesk.svm.platt import sigmoid
from svmdesk.tasks.classification.two_classes import PROBABILITY
from svmdesk.text import tr

_NO_PROBABILITY = svm.SVC().get_params().get("probability", False)  # it varies with the version


def wants_probability(estimator: Any) -> bool:
    return getattr(estimator, "probability", False) not in (False, _NO_PROBABILITY)


class _Classifier(ClassifierMixin, Estimator):  # type: ignore[misc]
    """One machine for each pair of classes. Its f is positive for the first of the two or, where
    there are just two classes, for the second: those are scikit-learn's signs.
    """

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        if self.decision_function_shape not in ("ovo", "ovr"):
            raise ValueError("decision_function_shape must be 'ovo' or 'ovr'")
        points, labels = self._checked(X, y)
        check_classification_targets(labels)
        classes, places = np.unique(labels, return_inverse=True)
        if len(classes) < 2:
            raise ValueError("A boundary needs points of two classes, but y has one class.")
        by_class = compute_class_weight(self.class_weight, classes=classes, y=labels)
        weights = self._weights(sample_weight, len(points))
        if self.class_weight is not None:
            weights = self._weights(
                by_class[places] * (1 if weights is None else weights), len(points)
            )
        # Row j of a point's column is for its machine against the j-th other class.
        coefficients, sigmoids = np.zeros((len(classes) - 1, len(points))), []
        scenes = self._scenes(points, classes, places, weights)
        for outcome, (i, j) in zip(self._solve(scenes), _pairs(len(classes)), strict=True):
            rows = outcome.scene.points.ids
            coefficients[np.where(places[rows] == i, j - 1, i), rows] = (
                outcome.fit.alpha * outcome.fit.t
            )
            sigmoids += [(outcome.platt.slope, outcome.platt.shift)] if outcome.platt else []
        support = np.flatnonzero(coefficients.any(axis=0))
        support = support[places[support].argsort(kind="stable")]
        self._keep_support(points, support, np.bincount(places[support], minlength=len(classes)))
        self.classes_, self.class_weight_ = classes, by_class
        self.dual_coef_, self._sigmoids = coefficients[:, support], sigmoids
        return self

    def _scenes(
        self, X: Matrix, classes: NDArray[Any], places: Indices, weights: Vector | None
    ) -> Iterator[Scene]:
        model = model_of(self, X).with_option(PROBABILITY, wants_probability(self))
        whole, names = points_of(X, None, None, weights), list(map(repr, classes.tolist()))
        for k in np.flatnonzero(np.bincount(places, weights) == 0):
            raise ValueError(f"every point of class {names[k]} has a weight of zero")
        for i, j in _pairs(len(classes)):
            rows = np.flatnonzero((places == i) | (places == j))
            part, positive = (whole, j) if len(classes) == 2 else (whole.only(rows), i)
            scene = scene_of(replace(part, t=np.where(places[rows] == positive, 1.0, -1.0)), model)
            title = tr("{first} against {second}", first=names[i], second=names[j])
            yield scene if len(classes) == 2 else replace(scene, title=title)

    def _tally(self, fs: Matrix) -> tuple[Matrix, Matrix]:
        """(n, classes) each: the votes, and the sums of f."""
        first, second = np.eye(len(self.classes_))[np.transpose(_pairs(len(self.classes_)))]
        return (fs.T > 0) @ first + (fs.T <= 0) @ second, fs.T @ (first - second)

    def decision_function(self, X: ArrayLike) -> Any:
        fs = self._decide(X)
        if len(fs) == 1 or self.decision_function_shape == "ovo":
            return fs.ravel() if len(fs) == 1 else fs.T
        votes, sums = self._tally(fs)
        return votes + sums / (3 * (np.abs(sums) + 1))  # under 1/3, so it only breaks ties

    def predict(self, X: ArrayLike) -> Any:
        if self.break_ties and self.decision_function_shape == "ovo":
            raise ValueError("break_ties needs decision_function_shape='ovr'")
        fs = self._decide(X)
        if len(fs) == 1:
            return self.classes_[(fs[0] > 0).astype(int)]
        scores = self.decision_function(X) if self.break_ties else self._tally(fs)[0]
        return self.classes_[scores.argmax(axis=1)]

    @available_if(wants_probability)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: ArrayLike) -> Matrix:
        """By Platt's sigmoids and pairwise coupling. Unlike LIBSVM's, the folds are not random."""
        fs = self._decide(X)
        if not self._sigmoids:
            raise NotFittedError("predict_proba needs a fit with probability=True")
        slopes, shifts = np.transpose(self._sigmoids)[:, :, None]
        each = sigmoid(slopes * fs + shifts)
        return (
            np.column_stack([1 - each[0], each[0]])
            if len(fs) == 1
            else coupled(each, len(self.classes_))
        )

    @available_if(wants_probability)  # type: ignore[untyped-decorator]
    def predict_log_proba(self, X: ArrayLike) -> Any:
        return np.log(self.predict_proba(X))


def _pairs(count: int) -> list[tuple[int, int]]:
    return list(combinations(range(count), 2))


class SVC(_Classifier):
    """scikit-learn's SVC, solved exactly. `C=math.inf` is the hard margin."""

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: str = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        shrinking: bool = True,
        tol: float = 1e-3,
        cache_size: float = 200,
        verbose: bool = False,
        max_iter: int = -1,
        warm_start: bool = False,
        probability: bool | str = _NO_PROBABILITY,
        class_weight: Mapping[Any, float] | str | None = None,
        decision_function_shape: str = "ovr",
        break_ties: bool = False,
        random_state: object = None,
    ) -> None:
        self._remember(locals())


class NuSVC(_Classifier):
    """scikit-learn's NuSVC, solved exactly."""

    def __init__(
        self,
        *,
        nu: float = 0.5,
        kernel: str = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        shrinking: bool = True,
        tol: float = 1e-3,
        cache_size: float = 200,
        verbose: bool = False,
        max_iter: int = -1,
        warm_start: bool = False,
        probability: bool | str = _NO_PROBABILITY,
        class_weight: Mapping[Any, float] | str | None = None,
        decision_function_shape: str = "ovr",
        break_ties: bool = False,
        random_state: object = None,
    ) -> None:
        self._remember(locals())
