"""A table of labelled points with stable ids."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from svmdesk.base.arrays import Indices, Mask, Matrix, Vector
from svmdesk.svm.classes import present
from svmdesk.svm.limits import check_count
from svmdesk.text import tr

LARGEST = 1e100  # of a coordinate, so that squares and view ranges stay finite


WEIGHTS = 1e-6, 1e6  # the least and the greatest, of a point or a class


def checked_weight(value: float) -> float:
    if not WEIGHTS[0] <= value <= WEIGHTS[1]:
        raise ValueError(tr("A weight must be a number from 1e−6 to 1e6."))
    return value


def checked_coordinate(value: float) -> float:
    if not abs(value) <= LARGEST:
        raise ValueError(tr("A coordinate must be a number between −1e100 and 1e100."))
    return value


@dataclass(frozen=True, eq=False)
class Points:
    ids: Indices  # rising, so that a row is found by bisection
    values: (
        Matrix  # (n, columns). The model says which columns are features, and the plane which show
    )
    t: Vector  # the labels
    next_id: int
    weights: Vector | None = None  # None where all are 1

    def __post_init__(self) -> None:
        check_count(len(self.ids))
        if self.weights is not None and (self.weights == 1).all():
            object.__setattr__(self, "weights", None)
        for array in (self.ids, self.values, self.t):
            array.flags.writeable = False

    @staticmethod
    def of(X: ArrayLike = (), t: ArrayLike = (), first_id: int = 0) -> "Points":
        labels = np.array(t, float).reshape(-1)
        end = first_id + len(labels)
        values = np.array(X, float)
        return Points(
            np.arange(first_id, end),
            values if values.ndim == 2 else values.reshape(-1, 2),
            labels,
            end,
        )

    def renumbered(self, first_id: int) -> "Points":
        return replace(
            self, ids=np.arange(first_id, first_id + len(self)), next_id=first_id + len(self)
        )

    @property
    def each_weight(self) -> Vector:
        return np.ones(len(self)) if self.weights is None else self.weights

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def labels(self) -> list[float]:
        """Those that occur, in the order of the classes."""
        return present(self.t)

    @cached_property
    def has_further_classes(self) -> bool:
        """Any but +1 and −1."""
        return bool(np.count_nonzero(self.t > 1))

    def at(self, X: Matrix) -> "Points":
        """The same points elsewhere. What follows from their labels is not worked out again."""
        moved = Points(self.ids, X, self.t, self.next_id, self.weights)
        vars(moved).update(vars(self), values=X)
        return moved

    def columns(self, chosen: tuple[int, ...]) -> Matrix:
        if not len(self):
            return np.empty((0, len(chosen)))
        is_whole = chosen == tuple(range(self.values.shape[1]))
        return self.values if is_whole else self.values.take(chosen, axis=1)

    def rows(self, ids: ArrayLike) -> Indices:
        """The row of each id, or −1 where there is no such point."""
        wanted = np.asarray(ids, np.int64).reshape(-1)
        if not len(self):
            return np.full(len(wanted), -1)
        found = np.minimum(self.ids.searchsorted(wanted), len(self) - 1)
        return np.where(self.ids[found] == wanted, found, -1)

    def row(self, point: int) -> int | None:
        row = int(self.ids.searchsorted(point))
        return row if row < len(self) and self.ids[row] == point else None

    def has(self, ids: ArrayLike) -> Mask:
        """Which rows have one of these ids."""
        mask = np.zeros(len(self) + 1, bool)
        mask[self.rows(ids)] = True
        return mask[:-1]

    def only(self, rows: Mask | Indices) -> "Points":
        weights = None if self.weights is None else self.weights[rows]
        return Points(self.ids[rows], self.values[rows], self.t[rows], self.next_id, weights)

    def sample(self, most: int) -> "Points":
        """At most so many, chosen by a hash of the id, so that an edit changes few of them."""
        if len(self) <= most:
            return self
        scattered = self.ids.astype(np.uint32) * np.uint32(2654435769)
        return self.only(np.sort(scattered.argpartition(most)[:most]))

    def merged(self, other: "Points") -> "Points":
        if not (len(self) and len(other)):  # an empty table may have other columns
            return replace(self if len(self) else other, next_id=max(self.next_id, other.next_id))
        ids = np.r_[self.ids, other.ids]
        order = ids.argsort(kind="stable")
        X, t = np.r_[self.values, other.values], np.r_[self.t, other.t]
        weights = np.r_[self.each_weight, other.each_weight][order]
        return Points(ids[order], X[order], t[order], max(self.next_id, other.next_id), weights)

    def missing_from(self, other: "Points") -> "Points":
        """The points that `other` lacks, or has elsewhere or with another label or weight."""
        if not len(other) or self.values.shape[1] != other.values.shape[1]:
            return self
        X, t, absent = other.values, other.t, np.zeros(len(self), bool)
        if other.ids is not self.ids:
            rows = other.rows(self.ids)
            X, t, absent = X.take(rows, axis=0), t[rows], rows < 0
        moved = np.logical_or.reduce([a != b for a, b in zip(X.T, self.values.T, strict=True)])
        if self.weights is not other.weights:
            moved |= self.each_weight != other.each_weight[other.rows(self.ids)]
        return self.only(np.flatnonzero(absent | (t != self.t) | moved))


class Patch(NamedTuple):
    """The difference between two sets of points: only the rows that changed."""

    removed: Points
    added: Points

    @staticmethod
    def between(before: Points, after: Points) -> "Patch":
        if before is after:
            return Patch(Points.of(), Points.of())
        return Patch(before.missing_from(after), after.missing_from(before))

    @property
    def is_empty(self) -> bool:
        return not len(self.removed) and not len(self.added)

    def inverse(self) -> "Patch":
        return Patch(self.added, self.removed)

    def applied_to(self, points: Points) -> Points:
        if self.is_empty:
            return points
        return points.only(~points.has(self.removed.ids)).merged(self.added)
