"""The one-class SVM as the same quadratic program: y = 0, 0 ≤ β ≤ weight, and Σβ = ν·Σweight."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from svmdesk.solver import driver
from svmdesk.svm.fit import Checkpoint, Fit
from svmdesk.svm.posing import Posed, check_nu
from svmdesk.svm.status import Status
from svmdesk.svm.training import Progress, checkpoint_of, optimize_from, repeatably, set_up


@dataclass(frozen=True, eq=False, repr=False)
class OneClassFit(Fit):
    """f is positive inside the region, and b is −ρ."""

    @cached_property
    def is_constant(self) -> bool:
        # w is a sum of the points, so it is 0 if it is orthogonal to them all.
        if not self._solution:
            return False
        sums = self._precision.sums[self._posed.each_weight > 0]
        return bool(np.abs(sums).max() <= max(self.resolution, self._solution.rounding))

    @cached_property
    def offset(self) -> float:
        assert self._solution
        return 0.0 if self.is_constant else self._solution.b

    @property
    def margin_width(self) -> None:
        return None

    @property
    def primal(self) -> float | None:
        value = super().primal
        return None if value is None else value + self.offset * float(self.alpha.sum())


def _optimize(
    nu: float, posed: Posed, start: Checkpoint | None
) -> Generator[Progress | None, None, Fit]:
    ready = set_up(posed, start, nu * float(posed.each_weight.sum()))
    if not ready:
        return Fit(Status.PRECISION_LIMIT, posed)
    return (yield from optimize_from(*ready))


def train_one_class(
    posed: Posed, nu: float, start: object = None
) -> Generator[Progress | None, None, Fit]:
    """Like `train`, but the labels and C are ignored."""
    check_nu(nu)
    n = len(posed.t)
    posed = posed._replace(C=1.0, t=np.ones(n), y=np.zeros(n))
    yield from driver.wait_if_large(posed.points)
    if not posed.each_weight.any():
        return OneClassFit(Status.NEEDS_TWO_CLASSES, posed)
    last = checkpoint_of(start)
    last = last if last and last.state.tally[0]["sum"] else None
    fit = yield from repeatably(partial(_optimize, nu), posed, last)
    return OneClassFit(fit.status, fit._posed, fit._checkpoint, fit._solution)
