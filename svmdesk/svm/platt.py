"""Platt's probabilities: P(+1 | x) = σ(slope·f(x) + shift), where the slope is never negative."""

import math
from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from svmdesk.base.arrays import Indices, Vector
from svmdesk.solver.logistic import fit_logistic
from svmdesk.svm.family import Family, Key, Trainer, train_family
from svmdesk.svm.fit import Fit
from svmdesk.svm.posing import Posed
from svmdesk.svm.training import train

FOLDS, ENOUGH = 5, 10  # points in each class
_WHOLE = (0.0, 0.0)


def sigmoid(z: Vector) -> Vector:
    return np.exp(-np.logaddexp(0, -z))


@dataclass(frozen=True, eq=False)
class Platt:
    family: Family
    values: Vector  # the f of each point that the sigmoid was fitted to
    slope: float = 0.0
    shift: float = 0.0

    @property
    def fit(self) -> Fit:
        return self.family.members[_WHOLE].fit

    @property
    def is_cross_validated(self) -> bool:
        return len(self.family.members) > 1

    def probability(self, f: Vector) -> Vector:
        return sigmoid(self.slope * f + self.shift)


def _folds(t: Vector) -> dict[Key, tuple[Indices, Vector]]:
    """Each class is dealt out in turn, so that placing a point changes no other's fold."""
    parts, positive = {_WHOLE: (np.arange(len(t)), t)}, t > 0
    if ENOUGH <= np.count_nonzero(positive) <= len(t) - ENOUGH:
        fold = np.where(positive, positive.cumsum(), (~positive).cumsum()) % FOLDS
        for k in range(FOLDS):
            rows = np.flatnonzero(fold != k)
            parts[1, k] = rows, t[rows]
    return parts


def _sigmoid_for(values: Vector, t: Vector) -> tuple[float, float]:
    """Platt's targets stop short of 0 and 1, which keeps the slope finite."""
    positives = int(np.count_nonzero(t > 0))
    target = np.where(t > 0, (positives + 1) / (positives + 2), 1 / (len(t) - positives + 2))
    A, theta, middle = np.ones((2, len(t))), np.zeros(2), float(values.sum()) / len(t)
    A[0] = values - middle
    if np.abs(A[0]).max() > 1e-9:
        fit_logistic(A, target, np.zeros(2), theta)
    slope, shift = theta.tolist()
    if slope > 0:
        return slope, shift - slope * middle
    share = float(target.mean())
    return 0.0, math.log(share / (1 - share))


def train_platt(
    posed: Posed, start: object, trainer: Trainer = train
) -> Generator[None, None, Platt]:
    last = start.family if isinstance(start, Platt) else None
    family = yield from train_family(posed, _folds, last, trainer)
    whole, *folds = family.members.values()
    if whole.fit.f is None:
        return Platt(family, np.empty(0))
    values = whole.fit.f.copy()
    for rows, _, fit, _ in folds:
        held = np.ones(len(values), bool)
        held[rows] = False
        if fit.function:
            values[held] = fit.function.at(posed.points.compress(held, axis=1))
        yield
    counts = posed.each_weight > 0  # as in LIBSVM, weights shape f and not the sigmoid
    return Platt(family, values, *_sigmoid_for(values[counts], posed.t[counts]))
