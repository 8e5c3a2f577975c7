"""Weights for whole classes: none, "balanced", or a number for each class in order."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from svmdesk.base.arrays import Vector
from svmdesk.document.points import Points, checked_weight
from svmdesk.svm.classes import LABELS, places
from svmdesk.svm.options import Option
from svmdesk.text import mark, numbers

BALANCED = "balanced"


def spelled(weights: Sequence[float]) -> str:
    return ",".join(repr(float(weight)).removesuffix(".0") for weight in weights)


@dataclass(frozen=True, eq=False)
class ClassWeights(Option[str]):
    def checked(self, value: object) -> str:
        if value in ("", BALANCED):
            return str(value)
        return spelled(
            [checked_weight(numbers.typed(each)) for each in str(value).split(",")][: len(LABELS)]
        )


CLASS_WEIGHT = ClassWeights(
    "class_weight",
    mark("&Weigh the Classes"),
    mark("balanced, or LABEL=WEIGHT,… Each class's C is multiplied by its weight."),
    "",
    "own",
)


def class_weights(setting: str, t: Vector) -> Vector:
    """For each of LABELS. Balanced, the classes that occur weigh the same in all."""
    weights = np.ones(len(LABELS))
    if setting == BALANCED:
        counts = np.bincount(places(t), minlength=len(LABELS))
        weights[counts > 0] = len(t) / (np.count_nonzero(counts) * counts[counts > 0])
    elif setting:
        given = setting.split(",")
        weights[: len(given)] = list(map(float, given))
    return weights


def weights_of(points: Points, setting: str) -> Vector | None:
    """Each point's own weight times its class's, or None if nothing is weighted."""
    if not setting:
        return points.weights
    return points.each_weight * class_weights(setting, points.t)[places(points.t)]
