"""A caller's input: checked, copied, and arranged for the solver."""

import math
from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.solver.formulas import SQUARED_DISTANCE
from svmdesk.solver.gram import TILE
from svmdesk.solver.starts import has_both_signs
from svmdesk.svm.kernels import KERNELS, NO_HARD_MARGIN, Kernel
from svmdesk.svm.limits import MOST_POINTS, check_count
from svmdesk.text import tr

_COUNTING = np.arange(2 * MOST_POINTS)  # regression has two variables for each point
# Sorting points into strips helps only with more of them, in a scene more kernel radii wide.
_FEW_POINTS, _WIDE_SCENE = 1000, math.sqrt(15)


class Posed(NamedTuple):
    """The arrays are contiguous and of exactly these types: compiled code takes no others."""

    kernel: Kernel
    C: float
    points: Matrix  # (d, n)
    t: Vector  # ±1, or the class codes from which a task makes its own problems
    ids: Indices | None  # None for the row numbers
    order: Indices | None  # the caller's row for each variable, if they were rearranged
    y: Vector  # what f is compared with: for two classes, t
    weights: Vector | None = None  # each α is at most C times its weight; None for ones

    @property
    def each_weight(self) -> Vector:
        return np.ones(len(self.t)) if self.weights is None else self.weights

    def weights_at(self, rows: Indices) -> Vector | None:
        return None if self.weights is None else self.weights[rows]

    @property
    def shares(self) -> Vector:
        """Each bound over C. Under a hard margin all that counts is whether a weight is 0."""
        return np.sign(self.each_weight) if math.isinf(self.C) else self.each_weight

    @property
    def has_two_classes(self) -> bool:
        """Among the points that have a say."""
        return has_both_signs(self.t if self.weights is None else self.t[self.weights > 0])


def as_columns(X: ArrayLike) -> Matrix:
    """A checked (d, n) copy of (n, d) points."""
    rows = np.asarray(X)
    if rows.dtype.kind not in "fiubO":
        raise ValueError(f"X must hold real numbers, not {rows.dtype}")
    if rows.shape == (0,):
        rows = rows.reshape(0, 1)
    if rows.ndim != 2 or rows.shape[1] == 0:
        raise ValueError(f"X must have shape (n, d), not {rows.shape}")
    points = np.array(rows.T, dtype=float, order="C")
    if np.count_nonzero(np.isfinite(points)) != points.size:
        row = np.flatnonzero(~np.isfinite(points).all(axis=0))[0]
        raise ValueError(f"X must be finite, but row {row} is {points[:, row]}")
    return points


def _labels(t: ArrayLike, n: int) -> Vector:
    given = np.asarray(t)
    if given.shape != (n,):
        raise ValueError(f"t must have shape ({n},), one label per row of X, not {given.shape}")
    if given.dtype.kind not in "fiuO" or np.count_nonzero(np.abs(given) == 1) != n:
        wrong = next(label for label in given.tolist() if label not in (1, -1) or label is True)
        raise ValueError(f"labels must be +1 or -1, not {wrong!r}")
    return given.astype(float)


def _identities(ids: ArrayLike, n: int) -> Indices:
    given = np.asarray(ids)
    if given.shape != (n,) or (n and given.dtype.kind not in "iu"):
        raise ValueError(f"ids must be {n} integers, one per row of X")
    if np.count_nonzero(given[1:] <= given[:-1]) and not np.diff(np.sort(given)).all():
        raise ValueError("ids must be distinct")
    return given.astype(np.int64)


def checked_weights(weights: ArrayLike, n: int) -> Vector:
    given = np.asarray(weights)
    if given.shape != (n,) or given.dtype.kind not in "fiub":
        raise ValueError(f"weights must be {n} numbers, one per row of X")
    if len(wrong := np.flatnonzero(~(np.isfinite(given) & (given >= 0)))):
        row = wrong[0]
        raise ValueError(f"weights must be finite and at least 0, but row {row} has {given[row]}")
    return given.astype(float)


def pose(
    X: ArrayLike,
    t: ArrayLike,
    kernel: Kernel,
    C: float,
    ids: ArrayLike | None,
    weights: ArrayLike | None = None,
) -> Posed:
    if not isinstance(kernel, Kernel):
        *others, last = (f"{kind.__name__}()" for kind in KERNELS.values())
        raise ValueError(f"kernel must be {', '.join(others)} or {last}: {kernel!r}")
    if not (isinstance(C, float | Real) and C > 0):
        raise ValueError(f"C must be above 0, or math.inf for a hard margin, not {C!r}")
    if math.isinf(C) and not kernel.is_mercer:
        raise ValueError(tr(NO_HARD_MARGIN))
    points = as_columns(X)
    n = points.shape[1]
    check_count(n)
    labels, names = _labels(t, n), None if ids is None else _identities(ids, n)
    checked = None if weights is None else checked_weights(weights, n)
    return Posed(kernel, float(C), points, labels, names, None, labels, checked)


def check_nu(nu: float) -> None:
    if not 0 < nu <= 1:
        raise ValueError(f"nu must be above 0 and at most 1, not {nu!r}")


def sources_of(old: Posed, new: Posed) -> Indices:
    """For each new variable, the old one with the same id, or −1."""
    n, was = len(new.t), len(old.t)
    if n == was and new.ids is old.ids:
        return _COUNTING[:n]
    old_ids = np.arange(was) if old.ids is None else old.ids
    new_ids = np.arange(n) if new.ids is None else new.ids
    if n == was and not np.count_nonzero(old_ids != new_ids):
        return _COUNTING[:n]
    rising = old_ids.argsort(kind="stable")
    found = rising.take(old_ids[rising].searchsorted(new_ids), mode="clip")
    return np.where(old_ids[found] == new_ids, found, -1)


def _reordered(posed: Posed, order: Indices) -> Posed:
    ids = order if posed.ids is None else posed.ids[order]
    return Posed(
        posed.kernel,
        posed.C,
        posed.points.take(order, axis=1),
        posed.t[order],
        ids,
        order,
        posed.y[order],
        posed.weights_at(order),
    )


def in_fixed_order(posed: Posed) -> Posed:
    """The same for any order of the same points."""
    return _reordered(posed, np.lexsort((posed.each_weight, posed.y, posed.t, *posed.points)))


def with_neighbours_together(posed: Posed) -> Posed:
    """For a narrow kernel, strip by strip, which lets kernel sums skip what is far away."""
    form, points, n = posed.kernel.form, posed.points, len(posed.t)
    radius = math.sqrt(form.cutoff) if form.measure == SQUARED_DISTANCE else form.cutoff
    if n <= _FEW_POINTS or math.isinf(radius) or np.ptp(points[0]) < _WIDE_SCENE * radius:
        return posed
    strip = np.empty(n, np.int16)
    strip[np.argsort(points[0])] = np.arange(n) // (TILE * round(math.sqrt(n / TILE)))
    upwards = np.argsort(points[-1])
    return _reordered(posed, upwards[np.argsort(strip[upwards], kind="stable")])
