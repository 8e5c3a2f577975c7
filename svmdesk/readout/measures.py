"""How a task's predictions are judged, and the losses that it can be compared with."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from svmdesk.base.arrays import Vector
from svmdesk.readout.columns import Column
from svmdesk.text import mark


class Measure(NamedTuple):
    name: str  # in JSON
    title: str  # of its cross-validated map
    caption: str  # of its value over {n} points
    is_error: bool  # the less the better; otherwise it is a share, and the more the better
    of: Callable[[Vector, Vector], float]  # the truth and the predictions


ACCURACY = Measure(
    "accuracy",
    mark("Cross-validated accuracy, %"),
    "",
    False,
    lambda truth, predicted: float(np.mean(1 - np.sign(predicted - truth) ** 2)),
)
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
