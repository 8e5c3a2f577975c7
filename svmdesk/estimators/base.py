"""What the five estimators share. Each solves scenes, as the window does."""

import copy
import warnings
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import issparse
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_array
from sklearn.utils.validation import check_is_fitted, validate_data

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.document.scene import Scene
from svmdesk.svm.decision import Decision
from svmdesk.svm.posing import checked_weights
from svmdesk.svm.status import Status
from svmdesk.tasks.catalogue import solve_scene
from svmdesk.tasks.task import Outcome


class Machine(NamedTuple):
    """All that prediction needs of a fit."""

    function: Decision
    resolution: float

    def at(self, X: Matrix) -> Vector:
        """Exactly 0 on the boundary, so that rounding decides nothing."""
        f = self.function.at(X.T)
        return np.where(np.abs(f) <= self.resolution, 0.0, f)


def _sentence(outcome: Outcome) -> str:
    text = " ".join(notice.text for notice in outcome.explain() if notice.urgent)
    return f"{outcome.scene.title}: {text}" if outcome.scene.title else text


class Estimator(BaseEstimator):  # type: ignore[misc]
    """`tol`, `shrinking`, `cache_size`, `verbose` and `random_state` cannot change an exact answer,
    and are ignored.
    """

    max_iter: int
    warm_start: bool

    def _remember(self, arguments: dict[str, object]) -> None:
        for name in arguments.keys() - {"self"}:
            setattr(self, name, arguments[name])

    def _checked(self, X: ArrayLike, *y: ArrayLike | None, **how: bool) -> Any:
        if issparse(X):
            raise TypeError("sparse input is not supported: pass X.toarray()")
        return validate_data(self, X, *y, dtype=np.float64, **how)

    def _weights(self, sample_weight: ArrayLike | None, n: int) -> Vector | None:
        if sample_weight is None:
            return None
        given = np.full(n, sample_weight) if np.isscalar(sample_weight) else sample_weight
        weights = checked_weights(
            check_array(given, ensure_2d=False, input_name="sample_weight"), n
        )
        if not weights.any():
            raise ValueError("sample_weight must not be all zero")
        return weights

    def _solve(self, scenes: Iterable[Scene]) -> Iterable[Outcome]:
        """Each in turn, so that only a warm start has to keep them all."""
        starts, kept, machines = (
            iter(vars(self).get("_starts", ()) if self.warm_start else ()),
            [],
            [],
        )
        statuses, steps, intercepts, planes = [], [], [], []
        for scene in scenes:
            outcome = solve_scene(scene, next(starts, None))
            if not (fit := outcome.fit).function:
                raise ValueError(_sentence(outcome))
            if 0 <= self.max_iter < fit.steps:
                raise ValueError(f"stopping at max_iter={self.max_iter} is not supported: use -1")
            if fit.status is Status.PRECISION_LIMIT:
                warnings.warn(_sentence(outcome), ConvergenceWarning, stacklevel=3)
            kept += [outcome] * self.warm_start
            machines.append(Machine(fit.function, fit.resolution))
            statuses.append(fit.status)
            steps.append(fit.steps)
            intercepts.append(fit.b)
            planes.append(fit.w)
            yield outcome
        self._starts, self._machines, self._planes = kept, machines, planes
        self.status_ = Status.PRECISION_LIMIT if Status.PRECISION_LIMIT in statuses else statuses[0]
        self.fit_status_ = int(self.status_ is Status.PRECISION_LIMIT)
        self.n_iter_: Any = np.maximum(steps, 1, dtype=np.int32)
        self.intercept_ = np.array(intercepts)

    def _keep_support(self, X: Matrix, support: Indices, counts: ArrayLike) -> None:
        self.support_, self.support_vectors_ = support.astype(np.int32), X[support]
        self.n_support_, self.shape_fit_ = np.array(counts, np.int32), X.shape

    def _keep_one(self, X: Matrix, coefficients: Vector) -> None:
        """The attributes of an estimator that has no classes."""
        support = np.flatnonzero(coefficients)
        self._keep_support(X, support, [len(support)])
        self.dual_coef_, self.n_iter_ = coefficients[None, support], int(self.n_iter_[0])

    def _decide(self, X: ArrayLike) -> Matrix:
        """(machines, n)."""
        check_is_fitted(self, "status_")
        points = self._checked(X, reset=False)
        return np.array([machine.at(points) for machine in self._machines])

    @property
    def coef_(self) -> Matrix:
        check_is_fitted(self, "status_")
        if self._planes[0] is None:
            raise AttributeError("coef_ is only available with the linear kernel")
        return np.array(self._planes)

    def __getstate__(self) -> dict[str, object]:
        """A warm start holds all the points and their kernel rows, and affects only the time."""
        return {name: value for name, value in super().__getstate__().items() if name != "_starts"}

    def __setstate__(self, state: dict[str, object]) -> None:
        """A copy, because joblib may load arrays as read-only, which compiled code refuses."""
        super().__setstate__(copy.deepcopy(state))
