"""How a task's predictions are judged, and the losses that it can be compared with."""

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from svmdesk.base.arrays import Vector
from svmdesk.document.outlook import ScoreName
from svmdesk.readout.columns import Column
from svmdesk.readout.ranking import Ranking
from svmdesk.text import mark


class Measure(NamedTuple):
    name: str  # in JSON
    title: str  # of its cross-validated map
    caption: str  # of its value over {n} points
    is_error: bool  # the less the better; otherwise it is a share, and the more the better
    of: Callable[[Vector, Vector], float]  # the truth and the predictions
    label: str = ""  # where it is chosen
    error_title: str = mark("Mean squared error")  # of the error curves
    ranks: bool = False  # it is given f, and not the predictions

    def error(self, score: float) -> float:
        return score if self.is_error else 100 * (1 - score)


def _accuracy(truth: Vector, predicted: Vector) -> float:
    """NaN if there are no predictions."""
    return float(np.mean(1 - np.sign(predicted - truth) ** 2))


def _balanced_accuracy(truth: Vector, predicted: Vector) -> float:
    return float(np.mean([_accuracy(t, predicted[truth == t]) for t in np.unique(truth)]))


def _auc(truth: Vector, f: Vector) -> float:
    return Ranking.of(truth, f).auc if np.isfinite(f).all() else math.nan


ACCURACY = Measure(
    "accuracy",
    mark("Cross-validated accuracy, %"),
    "",
    False,
    _accuracy,
    mark("Accuracy"),
    mark("Error rate, %"),
)
SCORES: dict[ScoreName, Measure] = {
    "accuracy": ACCURACY,
    "balanced": Measure(
        "balanced_accuracy",
        mark("Cross-validated balanced accuracy, %"),
        "",
        False,
        _balanced_accuracy,
        mark("Balanced accuracy"),
        mark("Balanced error rate, %"),
    ),
    "auc": Measure(
        "auc", mark("Cross-validated AUC, %"), "", False, _auc, "AUC", mark("1 − AUC, %"), True
    ),
}
SQUARED_ERROR = Measure(
    "mean_squared_error",
    mark("Cross-validated mean squared error"),
    mark("Mean squared error over {n:,} points"),
    True,
    lambda truth, predicted: float(np.mean((predicted - truth) ** 2)),
)


class Loss(NamedTuple):
    title: str
    of: Callable[[Vector], Any]
    counts: bool = False  # its sum is a whole number


class LossChart(NamedTuple):
    column: Column  # what the losses are functions of
    losses: tuple[Loss, ...]  # the first is the one in use
    kinks: Mapping[float, str]  # two places to name
    remark: str
    least_reach: float
    is_symmetric: bool = False


def hinge(score: Vector) -> Vector:
    return np.maximum(0, 1 - score)
