"""What in a solution is more than rounding: the resolution of f, and whether w and b are 0."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmdesk.base.arrays import Vector
from svmdesk.solver.driver import Solution
from svmdesk.solver.formulas import has_explicit_features
from svmdesk.solver.types import EPS, FINE, TOLERANCE
from svmdesk.svm.posing import Posed
from svmdesk.svm.status import Status

_CLEAR_OF_NOISE = 4  # resolutions: an optimal f that varies by more needs no further proof
_MOST_NOISE_IN_B = 1e-7  # a greater b is never shown as 0


@dataclass(frozen=True, eq=False)
class Precision:
    status: Status
    posed: Posed
    solution: Solution
    centre: Vector  # subtracted from explicit features, or empty
    box: float  # C, or what stood in for it

    @cached_property
    def resolution(self) -> float:
        """Values of f that differ by less than this cannot be told apart."""
        size, beta = self.solution.state.size, self.solution.state.beta
        terms = np.abs(beta) * np.sqrt(size) * math.sqrt(size[beta != 0].max(initial=0))
        grain = 16 * EPS * math.hypot(terms.max(), 1) * math.sqrt(np.count_nonzero(beta) + 1)
        noise = grain + 4 * (self.solution.rounding + self.solution.violation + FINE)
        return min(noise, TOLERANCE)

    @cached_property
    def sums(self) -> Vector:
        """Kβ, which is f − b, at the training points, in the solver's order."""
        return self.posed.y - self.solution.state.g - self.solution.state.g_low

    @cached_property
    def is_constant(self) -> bool:
        """Whether w cannot be told from 0, so that f is shown as constant, with no boundary."""
        solution = self.solution
        if self.status is Status.UNFINISHED or not self.posed.kernel.is_mercer:
            return bool(abs(self.sums).max() <= max(self.resolution, solution.rounding))
        if self.status is Status.OPTIMAL:
            alpha = np.abs(solution.state.beta)
            if not (total := alpha.sum()):
                return True
            share = alpha / total
            variation = share @ np.abs(self.sums - share @ self.sums)
            if variation > _CLEAR_OF_NOISE * self.resolution:
                return False
            if solution.ceiling - solution.floor > self.resolution:
                # Every multiplier is firmly on a bound, so w is exact however small.
                return self.raw_norm <= self.last_bits_of_w
        return not self._beats_every_constant()

    @cached_property
    def raw_norm(self) -> float:
        """‖w‖ as computed, noise or not."""
        state = self.solution.state
        if has_explicit_features(state.form):
            return math.hypot(*state.w[0])
        return math.sqrt(max(float(state.beta @ self.sums), 0.0))

    @property
    def last_bits_of_w(self) -> float:
        """The ‖w‖ that rounding can leave of terms that cancel."""
        state = self.solution.state
        away = math.hypot(*self.centre)
        terms = np.abs(state.beta) * (np.sqrt(state.size) + away)
        if has_explicit_features(state.form):
            return 4 * EPS * state.form.degree * float(terms.sum())
        # Without explicit features it is ‖w‖² that is summed.
        return math.sqrt(4 * EPS * state.form.degree * float(terms @ terms))

    @cached_property
    def _best_constants(self) -> tuple[float, float]:
        """The range of b that is best if w = 0."""
        shares = self.posed.shares
        rising = np.flatnonzero(shares)[self.posed.y[shares > 0].argsort()]
        y, below = self.posed.y[rising], shares[rising].cumsum()
        positive = shares[self.posed.t > 0].sum()
        k = min(int(below.searchsorted(positive * (1 - FINE))), len(y) - 1)
        is_tie = k + 1 < len(y) and below[k] <= positive * (1 + FINE)
        return float(y[k]), float(y[k + is_tie])

    def _beats_every_constant(self) -> bool:
        """Whether f has a lower primal objective than w = 0, which proves that w is not 0."""
        t, y, solution = self.posed.t, self.posed.y, self.solution
        shares = self.posed.shares
        slack = np.maximum(t * (y - solution.b - self.sums), 0)
        saved = float((np.maximum(t * (y - self._best_constants[0]), 0) - slack) @ shares)
        doubt = (solution.rounding + 4 * EPS * abs(solution.b)) * shares[
            solution.state.beta != 0
        ].sum()
        return bool(saved - doubt > self.raw_norm * (self.raw_norm / self.box) / 2)

    @cached_property
    def offset(self) -> float:
        """b, for points as the solver sees them."""
        b, room = self.solution.b, TOLERANCE - self.solution.worst_violation
        if (
            self.status is Status.PRECISION_LIMIT
            and self.posed.kernel.is_mercer
            and self.is_constant
        ):
            # The solver's b makes up for the noise in w, which is not shown.
            b = min(max(b, self._best_constants[0]), self._best_constants[1])
        # Far from all points an RBF's f is b, so noise in a b of zero would draw a boundary.
        is_noise = abs(b) <= min(self.resolution, _MOST_NOISE_IN_B)
        return 0.0 if is_noise and not 0 <= room < abs(b) else b
