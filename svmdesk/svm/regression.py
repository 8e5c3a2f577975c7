"""ε-SVR and ν-SVR as the same quadratic program, with two variables for each point.

One is α, between 0 and C, with y = target − ε. The other is −α*, with y = target + ε.
"""

from collections.abc import Generator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from numpy.typing import ArrayLike

from svmdesk.base.arrays import Mask, Vector
from svmdesk.solver import driver
from svmdesk.solver.total import replace_y
from svmdesk.svm.fit import Checkpoint, Fit
from svmdesk.svm.nu import held_to_nu
from svmdesk.svm.posing import Posed, check_nu
from svmdesk.svm.status import Status
from svmdesk.svm.training import Progress, concluded, optimize_from, repeatably, set_up, train

_SIDES = np.array([1.0, -1.0])
_NO_TUBE = 1e-9  # a smaller ε is rounding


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
        bound: Mask = self.doubled.is_bound[::2] | self.doubled.is_bound[1::2]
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


def _optimize_with_nu(
    nu: float, epsilon: float, posed: Posed, start: Checkpoint | None
) -> Generator[Progress | None, None, Fit]:
    """`posed` has a first guess at ε, and the fit has the ε that makes Σα = ν·C·Σweight."""
    if not (ready := set_up(posed, start)):
        return Fit(Status.PRECISION_LIMIT, posed)
    (_, space, box, state), weight = ready[0], float(posed.shares.sum()) / 2
    for reached in driver.minimize_with_total(state, ready[1], nu * box * weight, box):
        yield Progress(ready[0]._replace(state=reached))
    found = epsilon - float(state.tally[0]["level"])
    has_tube = found > _NO_TUBE
    posed = posed._replace(y=posed.y + (epsilon - found * has_tube) * posed.t)
    replace_y(state, posed.y)
    checkpoint = Checkpoint(posed, space, box, state)
    if has_tube:
        return held_to_nu((yield from concluded(checkpoint)), nu, weight)
    # With no tube Σα may fall short, and the equality was met only by α and α* that cancel.
    state.tally["level"], state.tally["stiffness"] = epsilon, 0.0
    pairs = np.argsort(posed.order) if posed.order is not None else np.arange(len(posed.t))
    beta = state.beta[pairs].reshape(-1, 2).sum(axis=1)
    state.beta[pairs] = np.c_[np.maximum(beta, 0), np.minimum(beta, 0)].ravel()
    return (yield from optimize_from(checkpoint, True))


def train_nu_regression(
    inputs: Posed, target: Vector, nu: float, start: object = None
) -> Generator[Progress | None, None, Regression]:
    """ν-SVR, as the ε-SVR with the ε that it finds."""
    check_nu(nu)
    last = start if isinstance(start, Regression) else None
    guess = last.epsilon if last else 0.0
    posed = _doubled(inputs, target, guess)
    yield from driver.wait_if_large(posed.points)
    if not posed.has_two_classes:
        return Regression(Fit(Status.NEEDS_TWO_CLASSES, posed), target, 0.0)
    optimize = partial(_optimize_with_nu, nu, guess)
    fit = yield from repeatably(optimize, posed, last.doubled._checkpoint if last else None)
    level = float(fit._checkpoint.state.tally[0]["level"]) if fit._checkpoint else guess
    return Regression(fit, target, guess - level)
