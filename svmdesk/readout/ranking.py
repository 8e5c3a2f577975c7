"""How well f ranks two classes: the ROC curve, and what follows from a threshold."""

import math
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Matrix, Vector

_ROUNDING = 1e-14  # of the greatest |f|


def _share(part: float, whole: float) -> float:
    return float(part / whole) if whole else math.nan


class Ranking(NamedTuple):
    levels: Vector  # the distinct values of f, falling
    counts: Matrix  # [k]: the −1 and the +1 points at the first k levels
    grain: float  # values of f that are no farther apart are tied

    @staticmethod
    def of(t: Vector, f: Vector, grain: float = 0.0) -> "Ranking":
        order, grain = np.argsort(-f), max(grain, _ROUNDING * np.abs(f).max(initial=0))
        ends = np.flatnonzero(-np.diff(f[order], append=-np.inf) > grain)
        counts = np.cumsum(np.c_[t[order] < 0, t[order] > 0], axis=0, dtype=float)
        return Ranking(f[order[ends]], np.vstack([[0, 0], counts[ends]]), grain)

    @property
    def rates(self) -> Matrix:
        """The curve's corners: false and true positive rates, NaN for a class with no points."""
        rates: Matrix = self.counts / np.where(self.counts[-1], self.counts[-1], np.nan)
        return rates

    @property
    def auc(self) -> float:
        """A tie between the classes counts half."""
        false, true = self.counts.T
        return _share(np.diff(false) @ (true[1:] + true[:-1]) / 2, false[-1] * true[-1])

    def corner(self, threshold: float) -> int:
        """Where the curve stands if f > threshold is called +1."""
        return int(np.count_nonzero(self.levels > threshold + self.grain))

    def precision(self, threshold: float) -> float:
        false, true = self.counts[self.corner(threshold)]
        return _share(true, false + true)

    def recall(self, threshold: float) -> float:
        return float(self.rates[self.corner(threshold), 1])

    def threshold_at(self, corner: int) -> float:
        """A short number that puts the curve there."""
        high, low = np.r_[self.levels[0] + 0.2, self.levels, self.levels[-1] - 0.2][corner:][:2]
        middle = float(high + low) / 2
        short = (round(middle, places) + 0.0 for places in range(1, 16))
        return next((each for each in short if low < each < high - self.grain), middle)
