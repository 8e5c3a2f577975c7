"""Poles and jumps of f. A curve that was drawn across one would be false."""

from collections.abc import Callable

import numpy as np

from svmdesk.base.arrays import Mask, Matrix, Vector

_HALVINGS = 12


def is_broken(f: Callable[[Matrix], Vector], starts: Matrix, ends: Matrix) -> Mask:
    """Which segments have one. Halving shrinks the rise of f only where f is continuous."""
    first, last = f(starts), f(ends)
    rise = np.abs(last - first) + 1e-6 * (1 + np.abs(first))
    for _ in range(_HALVINGS):
        middles = (starts + ends) / 2
        middle = f(middles)
        early = np.abs(middle - first) > np.abs(last - middle)
        rise[np.isnan(middle)] = np.nan
        starts, first = np.where(early[:, None], starts, middles), np.where(early, first, middle)
        ends, last = np.where(early[:, None], middles, ends), np.where(early, middle, last)
    broken: Mask = ~(np.abs(last - first) < rise / 2)
    return broken


def blank_breaks(f: Callable[[Matrix], Vector], nodes: Matrix, values: Matrix) -> None:
    """Put NaN into a grid's values wherever f passes 0 or ±1 by a break."""
    band = np.floor(values.clip(-1.5, 1.5))
    for down, across in ((0, 1), (1, 0)):
        rows, columns = np.nonzero(np.abs(np.diff(band, axis=across)) > 0)
        broken = is_broken(f, nodes[rows, columns], nodes[rows + down, columns + across])
        values[rows[broken], columns[broken]] = np.nan
