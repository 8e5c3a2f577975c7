"""SVR and NuSVR."""

from typing import Self

from numpy.typing import ArrayLike
from sklearn.base import RegressorMixin

from svmdesk.base.arrays import Vector
from svmdesk.estimators.base import Estimator
from svmdesk.estimators.scenes import model_of, points_of, scene_of


class _Regressor(RegressorMixin, Estimator):  # type: ignore[misc]
    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        points, target = self._checked(X, y, y_numeric=True)
        table = points_of(
            points, None, target.astype(float), self._weights(sample_weight, len(points))
        )
        (outcome,) = self._solve([scene_of(table, model_of(self, points))])
        self._keep_one(points, (outcome.fit.alpha * outcome.fit.t).reshape(-1, 2).sum(axis=1))
        return self

    def predict(self, X: ArrayLike) -> Vector:
        return self._decide(X).ravel()


class SVR(_Regressor):
    """scikit-learn's SVR, solved exactly."""

    def __init__(
        self,
        *,
        C: float = 1.0,
        epsilon: float = 0.1,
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


class NuSVR(_Regressor):
    """scikit-learn's NuSVR, solved exactly."""

    def __init__(
        self,
        *,
        nu: float = 0.5,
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
    ) -> None:
        self._remember(locals())
