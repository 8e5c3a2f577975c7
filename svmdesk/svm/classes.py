"""Up to eight classes. The first two have the labels +1 and −1, and the others 2 to 7."""

from itertools import combinations

import numpy as np

from svmdesk.base.arrays import Indices, Vector
from svmdesk.text import mark

LABELS = (1.0, -1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0)
REST = 0.0  # in a sub-problem, the label of all other classes together
SCHEMES = {"ovo": mark("One-vs-one"), "ovr": mark("One-vs-rest")}
_SIGNS = np.array([-1.0, 1.0])
_PLACES = np.array([8, 0, 2, 3, 4, 5, 6, 7, 1])


def places(t: Vector) -> Indices:
    """Each label's place in LABELS, and 8 for REST."""
    return _PLACES.take(t.astype(np.int64))


def present(t: Vector) -> list[float]:
    return [LABELS[k] for k in np.bincount(places(t)).nonzero()[0].tolist()]


def sub_problems(labels: list[float], scheme: str) -> list[tuple[float, float]]:
    """For each, the class that is its +1 and the one that is its −1."""
    if scheme == "ovr" and len(labels) > 2:
        return [(label, REST) for label in labels]
    return list(combinations(labels, 2))


def part_for(t: Vector, problem: tuple[float, float]) -> tuple[Indices, Vector]:
    """The rows that take part in a sub-problem, and their labels in it."""
    first, second = problem
    is_first = t == first
    rows = np.arange(len(t)) if second == REST else (is_first | (t == second)).nonzero()[0]
    return rows, _SIGNS.take(is_first[rows])
