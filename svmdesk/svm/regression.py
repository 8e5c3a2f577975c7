"""ε-SVR as the same quadratic program, with two variables for each point.

One is α, between 0 and C, with y = target − ε. The other is −α*, with y = target + ε.
"""

from collections.abc import Generator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from svmdesk.base.arrays import Mask, Vector
from svmdesk.svm.fit import Fit
from svmdesk.svm.posing import Posed
from svmdesk.svm.status import Status
from svmdesk.svm.training import Progress, train

_SIDES = np.array([1.0, -1.0])


@dataclass(frozen=True, eq=False)
class Regression:
    """The arrays need a solution."""

    doubled: Fit  # over the variables: those of point n are 2n and 2n + 1
    target: Vector
    epsilon: float

    @property
    def status(self) -> Status:
        return self.doubled.status

    @property
    def has_solution(self) -> bool:
        return self.doubled.has_solution

    @property
    def steps(self) -> int:
        return self.doubled.steps

    @property
    def was_warm(self) -> bool:
        return self.doubled.was_warm

    @cached_property
    def beta(self) -> Vector:
        """α − α*."""
        return self.doubled.alpha[::2] - self.doubled.alpha[1::2]

    @property
    def is_bound(self) -> Mask:
        bound: Mask = self.doubled.is_bound.reshape(-1, 2).any(axis=1)
        bound &= self.doubled.alpha.reshape(-1, 2).min(axis=1) == 0
        return bound

    @cached_property
    def f(self) -> Vector:
        assert self.doubled.f is not None
        return self.doubled.f[::2]

    @cached_property
    def residual(self) -> Vector:
        residual = self.target - self.f
        return np.where(np.abs(residual) > self.doubled.resolution, residual, 0.0)

    @property
    def slacks(self) -> tuple[Vector, Vector]:
        """ξ above the tube, and ξ* below it."""
        assert self.doubled.xi is not None
        return self.doubled.xi[::2], self.doubled.xi[1::2]

    @property
    def loss(self) -> Vector:
        assert self.doubled.hinge is not None
        return self.doubled.hinge[::2] + self.doubled.hinge[1::2]

    def predict(self, X: ArrayLike) -> Vector:
        return self.doubled.decision(X)


def _doubled(inputs: Posed, target: Vector, epsilon: float) -> Posed:
    t = np.empty((len(target), 2))
    t[:] = _SIDES
    names = None if inputs.ids is None else (2 * inputs.ids[:, None] + np.arange(2)).ravel()
    y = (target[:, None] - epsilon * t).ravel()
    weights = None if inputs.weights is None else inputs.weights.repeat(2)
    points = inputs.points.repeat(2, axis=1)
    return Posed(inputs.kernel, inputs.C, points, t.ravel(), names, None, y, weights)


def train_regression(
    inputs: Posed, target: Vector, epsilon: float, start: object
) -> Generator[Progress | None, None, Regression]:
    posed = _doubled(inputs, target, epsilon)
    last = start.doubled if isinstance(start, Regression) else start
    return Regression((yield from train(posed, last)), target, epsilon)
