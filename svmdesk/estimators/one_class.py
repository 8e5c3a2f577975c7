"""OneClassSVM."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import OutlierMixin

from svmdesk.base.arrays import Indices, Vector
from svmdesk.estimators.base import Estimator
from svmdesk.estimators.scenes import model_of, points_of, scene_of


class OneClassSVM(OutlierMixin, Estimator):  # type: ignore[misc]
    """scikit-learn's OneClassSVM, solved exactly. A point on the region's edge is no outlier."""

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
    ) -> None:
        self._remember(locals())

    def fit(self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None) -> Self:
        points = self._checked(X)
        table = points_of(points, None, None, self._weights(sample_weight, len(points)))
        (outcome,) = self._solve([scene_of(table, model_of(self, points))])
        self._keep_one(points, outcome.fit.alpha)
        self.offset_ = -self.intercept_
        return self

    def decision_function(self, X: ArrayLike) -> Vector:
        return self._decide(X).ravel()

    def score_samples(self, X: ArrayLike) -> Vector:
        return self.decision_function(X) + float(self.offset_[0])

    def predict(self, X: ArrayLike) -> Indices:
        return np.where(self.decision_function(X) < 0, -1, 1)
