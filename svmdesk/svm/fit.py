"""A trained two-class machine, and the figures that the course reads from it."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmdesk.base.arrays import Indices, Mask, Vector
from svmdesk.solver.driver import Solution, is_unique
from svmdesk.solver.formulas import has_explicit_features
from svmdesk.solver.gram import kernel_matrix
from svmdesk.solver.types import TOLERANCE, State
from svmdesk.svm.decision import Decision
from svmdesk.svm.kernels import Kernel
from svmdesk.svm.posing import Posed, as_columns
from svmdesk.svm.precision import Precision
from svmdesk.svm.space import Space
from svmdesk.svm.status import Status

Scalar = TypeVar("Scalar", bound=np.generic)


class Checkpoint(NamedTuple):
    """All that a warm start needs. The solve that it comes from need not have finished."""

    posed: Posed
    space: Space
    box: float  # C, or less where C is beyond what double precision can use
    state: State


def _sealed(array: NDArray[Scalar]) -> NDArray[Scalar]:
    array.flags.writeable = False
    return array


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """Immutable. A figure that has no meaning for this fit is None."""

    status: Status
    _posed: Posed
    _checkpoint: Checkpoint | None = None
    _solution: Solution | None = None
    _conflict: Vector | None = None
    nu_range: tuple[float, float] | None = None  # if ν is unusable: low < ν ≤ high would do

    def __repr__(self) -> str:
        support = np.count_nonzero(self.alpha)
        return f"<Fit {self.status}: {self.kernel}, C={self.C:g}, {support} support vectors>"

    def _by_row(self, values: NDArray[Scalar]) -> NDArray[Scalar]:
        if self._posed.order is not None:
            rearranged, values = values, np.empty_like(values)
            values[self._posed.order] = rearranged
        return _sealed(values)

    @property
    def kernel(self) -> Kernel:
        return self._posed.kernel

    @property
    def C(self) -> float:
        return self._posed.C

    @property
    def has_solution(self) -> bool:
        return self._solution is not None

    @property
    def steps(self) -> int:
        """Pair steps and exact steps since the start that this fit was given."""
        return self._checkpoint.state.steps if self._checkpoint else 0

    @property
    def exact_steps(self) -> int:
        return int(self._checkpoint.state.tally[0]["exact_steps"]) if self._checkpoint else 0

    @property
    def was_warm(self) -> bool:
        """Whether the start was near enough to be used."""
        return bool(self._checkpoint and self._checkpoint.state.tally[0]["warm"])

    @property
    def kkt_violation(self) -> float | None:
        """The worst breach of the KKT conditions, in units of t·f."""
        if not self._solution:
            return None
        limited = self.status is Status.PRECISION_LIMIT
        return self._solution.worst_violation if limited else self._solution.violation

    @cached_property
    def alpha_is_unique(self) -> bool:
        """False if other multipliers are known to be just as good."""
        return not self._solution or is_unique(self._solution)

    @cached_property
    def conflict(self) -> Vector | None:
        """If not separable: weights, summing to 1 per class, of a point in both convex hulls."""
        return None if self._conflict is None else self._by_row(self._conflict.copy())

    @cached_property
    def t(self) -> Vector:
        return self._by_row(self._posed.t.copy())

    @cached_property
    def alpha(self) -> Vector:
        beta = self._solution.state.beta if self._solution else np.zeros(len(self.t))
        return self._by_row(np.abs(beta))

    @cached_property
    def weights(self) -> Vector:
        return self._by_row(self._posed.each_weight.copy())

    def _bounds_for(self, box: float) -> Vector:
        shares = self._posed.shares
        return self._by_row(np.where(shares > 0, box, 0.0) * shares)

    @cached_property
    def bounds(self) -> Vector:
        """The most that each α may be: C times its weight."""
        return self._bounds_for(self.C)

    @cached_property
    def is_bound(self) -> Mask:
        """Which multipliers are at their bound, with any `cap` for C. A weight of 0 never is."""
        return _sealed((self.alpha == self._bounds_for(self.cap or self.C)) & (self.alpha > 0))

    @cached_property
    def cap(self) -> float | None:
        """At the precision limit, the value short of C at which multipliers were stopped."""
        box = self._checkpoint.box if self._checkpoint else self.C
        is_met = box < self.C and self.alpha[self.alpha == self._bounds_for(box)].any()
        return box if is_met else None

    @cached_property
    def _precision(self) -> Precision:
        assert self._solution and self._checkpoint
        _, space, box, _ = self._checkpoint
        return Precision(self.status, self._posed, self._solution, space.centre, box)

    @cached_property
    def resolution(self) -> float:
        """Values of f that differ by less than this cannot be told apart."""
        return self._precision.resolution if self._solution else 0.0

    @cached_property
    def is_constant(self) -> bool:
        """Whether w cannot be told from 0, so that f is shown as constant, with no boundary."""
        return self.has_solution and self._precision.is_constant

    @cached_property
    def offset(self) -> float:
        """b, for points as the solver sees them."""
        return self._precision.offset

    @cached_property
    def function(self) -> Decision | None:
        if not (self._solution and self._checkpoint):
            return None
        function = Decision.of(self._checkpoint.space, self._solution.state, self.offset)
        return function.constant() if self.is_constant else function

    def decision(self, X: ArrayLike) -> Vector:
        """f at (m, d) points."""
        if not self.function:
            raise ValueError(f"a fit that ended in {self.status} has no decision function")
        points, d = as_columns(X), len(self._posed.points)
        if len(points) != d and points.size:
            raise ValueError(f"X must have {d} columns, as in training, not {len(points)}")
        return self.function.at(points)

    def predict(self, X: ArrayLike) -> Vector:
        """+1, −1, or 0 where f is 0 to within rounding."""
        f = self.decision(X)
        return np.sign(np.where(np.abs(f) <= self.resolution, 0.0, f))

    def terms(self, x: Vector) -> tuple[Indices, Vector]:
        """The support vectors' rows, and each one's term α t K(xₙ, x) in f(x)."""
        posed, support = self._posed, np.flatnonzero(self.alpha)
        places = support if posed.order is None else posed.order.argsort()[support]
        K = kernel_matrix(self.kernel.form, x[:, None].copy(), posed.points.take(places, axis=1))
        return support, (self.alpha * self.t)[support] * K[0]

    @cached_property
    def f(self) -> Vector | None:
        """f at the training points: exactly 0 where it is 0 to within rounding."""
        if not self._solution:
            return None
        f = self.offset + (np.zeros(len(self.t)) if self.is_constant else self._precision.sums)
        return self._by_row(np.where(np.abs(f) <= self.resolution, 0.0, f))

    @cached_property
    def hinge(self) -> Vector | None:
        if self.f is None:
            return None
        shortfall = self.t * (self._by_row(self._posed.y.view()) - self.f)
        return _sealed(np.where(shortfall > self.resolution, shortfall, 0.0))

    @property
    def _cannot_rise(self) -> Mask:
        stopped: Mask = self.is_bound | (self.weights == 0)
        return stopped

    @cached_property
    def xi(self) -> Vector | None:
        """The slack variables. By complementarity only a multiplier at its bound has any."""
        if self.hinge is None or self.status not in (Status.OPTIMAL, Status.STATIONARY):
            return self.hinge
        return _sealed(np.where(self._cannot_rise, self.hinge, 0.0))

    @cached_property
    def violates(self) -> Mask:
        """Which points break the KKT conditions."""
        assert self.f is not None
        excess = self.t * (self.f - self._by_row(self._posed.y.view()))
        return _sealed(
            (self.alpha > 0) & (excess > TOLERANCE) | ~self._cannot_rise & (excess < -TOLERANCE)
        )

    @cached_property
    def w(self) -> Vector | None:
        if not (self.function and self.kernel.is_linear):
            return None
        return _sealed(self.function.weights + 0.0)

    @cached_property
    def b(self) -> float | None:
        if not self.function:
            return None
        shift = 0.0 if self.w is None else float(self.w @ self.function.space.centre)
        return self.offset - shift

    @cached_property
    def b_interval(self) -> tuple[float, float] | None:
        """With no free support vector, the range of equally good b. `b` is its middle."""
        if not self._solution or self.b is None:
            return None
        half = (self._solution.ceiling - self._solution.floor) / 2
        return (self.b - half, self.b + half) if self.resolution < half < math.inf else None

    @cached_property
    def norm_squared(self) -> float:
        """αᵀHα, which is ‖w‖² wherever there is a feature space."""
        assert self._solution
        assert self.function
        if self.function.has_explicit_features or self.is_constant:
            return float(self.function.weights @ self.function.weights)
        return float(self._solution.state.beta @ self._precision.sums)

    @property
    def margin_width(self) -> float | None:
        if not (self._solution and self.kernel.is_mercer and self.norm_squared > 0):
            return None
        is_rough = self.status is Status.PRECISION_LIMIT and not has_explicit_features(
            self._solution.state.form
        )
        if is_rough and self._precision.raw_norm <= self._precision.last_bits_of_w:
            return None
        return 2 / math.sqrt(self.norm_squared)

    @property
    def primal(self) -> float | None:
        if self.xi is None or not self.kernel.is_mercer:
            return None
        slack = float(self.xi @ self.weights)
        value = self.norm_squared / 2 + (self.C * slack if slack else 0.0)
        return value if math.isfinite(value) else None

    @property
    def dual(self) -> float | None:
        if not self._solution:
            return None
        return float(self._solution.state.beta @ self._posed.y) - self.norm_squared / 2
