"""Which columns say most, each on its own, about what is to be predicted."""

from functools import lru_cache

import numpy as np

from svmdesk.document.model import Scaling
from svmdesk.document.points import Points


@lru_cache(maxsize=2)
def most_telling(points: Points, target: int | None) -> list[int]:
    """By the share of a column's variance that the classes, or a line in the target, explain."""
    Z = Scaling.fitted_to(points.values).forward(points.values)
    if target is None:
        classes = (points.t == t for t in points.labels)
        share = sum(rows.mean() * Z[rows].mean(axis=0) ** 2 for rows in classes)
    else:
        share = (Z[:, target] @ Z / len(Z)) ** 2
        share[target] = np.inf
    order: list[int] = np.argsort(-np.round(share, 12), kind="stable").tolist()
    return order
