"""Kernel rows that are kept from round to round, and from a solve to those that start from it.

No row goes stale, because a column stands for one point for good: a point that moves gets a new
one. Only eviction overwrites, so slots are looked up and read under one lock.
"""

import threading
import weakref
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Indices, Mask, Matrix, Vector
from svmdesk.solver.cached.cached_loops import copy_rows, mirror, push_rows
from svmdesk.solver.cached.keeping import Keeping
from svmdesk.solver.cached.products import MOST_COARSENESS, Factors, coarseness_of
from svmdesk.solver.formulas import Form
from svmdesk.solver.gram import kernel_matrix
from svmdesk.solver.types import PUSHED, State

MOST_BYTES = 200_000_000  # of all the rows that are kept
# With room for so small a share of the rows few are used twice, and blocks are large.
_SCANT, _LEFT_FOR_BLOCKS = 0.15, 0.4
_SPARE_COLUMNS, _SPARE_SHARE = 48, 64  # for edits: so many, and one for every so many points
# A slice makes rows for about so many multiply-adds, a value costing some besides its features.
_PRODUCT_WORK, _WORK_PER_VALUE, _LEAST_BATCH = 200_000_000, 40, 48
_VALUES_PER_SLICE = 6_000_000  # that are only read
_STRIPS, _LEAST_STRIP, _MOST_STRIP = 10, 96, 256  # of the lower half, and their rows
_MOST_UNUSED = 1.1  # memory that is taken over may be so many times what is needed
_LITTLE_USED = 0.4  # of the rows: making the others costs more than making half of all


class RowCache:
    def __init__(self, form: Form, points: Matrix) -> None:
        self.width: int = points.shape[1]  # columns in use
        self.factors = Factors(form, points, _SPARE_COLUMNS + self.width // _SPARE_SHARE)
        room = len(self.factors.norms)
        fitting = MOST_BYTES // (8 * room)
        self.is_scant = fitting < _SCANT * room
        height = int(fitting * (1 - _LEFT_FOR_BLOCKS * self.is_scant))
        self.values = _room_for(self, max(1, min(room, height)), room)
        self._slot = np.full(room, -1)  # of each column's row
        self._owner = np.full(len(self.values), -1)  # the column whose row each slot holds
        self._used = np.zeros(len(self.values), np.int64)  # when, by the clock
        self._clock = self._filled = 0
        self._lock, self.is_lent = threading.Lock(), False

    def _batch(self, width: int) -> int:
        per_row = width * (len(self.factors.points) + _WORK_PER_VALUE)
        return max(_LEAST_BATCH, _PRODUCT_WORK // per_row)

    def _slots(self, columns: Indices) -> Indices:
        """Where these columns' rows are, after making those that are missing."""
        self._clock += 1
        slots = self._slot[columns]
        self._used[slots[slots >= 0]] = self._clock
        if len(missing := np.unique(columns[slots < 0])):
            if self._filled + len(missing) <= len(self.values):
                places = np.arange(self._filled, self._filled + len(missing))
            else:
                places = self._used.argpartition(len(missing) - 1)[: len(missing)]
                evicted = self._owner[places]
                self._slot[evicted[evicted >= 0]], self._owner[places] = -1, -1
            self._filled += len(missing)
            self.factors.fill(missing, slice(self.width), self.values, places)
            self._owner[places], self._used[places] = missing, self._clock
            self._slot[missing] = places
        return self._slot[columns]

    def complete(self) -> Iterator[None]:
        """If there is room and it is little used, make all of K from its lower half."""
        n, clock = self.width, self._clock
        if n > len(self.values) or self._filled > _LITTLE_USED * n or self.is_lent:
            return
        stride = min(max(n // _STRIPS, _LEAST_STRIP, len(self.factors.points)), _MOST_STRIP)
        for start in range(0, n, stride):
            if start % self._batch(n) < stride <= start:
                yield
            stop = min(n, start + stride)
            with self._lock:
                if (self._clock, self.width, self.is_lent) != (clock, n, False):
                    return  # another solve has used it meanwhile
                self._slot[:], self._owner[:], self._used[:], self._filled = -1, -1, 0, 0
                clock = self._clock = clock + 1
                self.factors.fill(
                    slice(start, stop), slice(stop), self.values, np.arange(start, stop)
                )
                mirror(self.values, start, stop)
                if stop == n:
                    self._slot[:n] = self._owner[:n] = np.arange(n)
                    self._filled, self._used[:n] = n, clock

    def has_rows(self, columns: Indices) -> Mask:
        return self._slot[columns] >= 0

    def lend(self, columns: Indices) -> Indices | None:
        """Every column's slot, if these have rows, or nearly all do, and none is ever evicted.

        From then on rows stay where they are, and may be read without the lock.
        """
        with self._lock:
            missing = np.count_nonzero(self._slot[columns] < 0)
            if len(self.values) < len(self._slot) or missing > _LEAST_BATCH:
                return None
            self._slots(columns)
            self.is_lent = True
            return self._slot[: self.width].copy()

    def is_gram_of(self, columns: Indices) -> bool:
        """Whether `values` begins with K among these columns. If so it is lent."""
        in_order = np.arange(len(columns)).tobytes()
        with self._lock:
            is_gram = columns.tobytes() == in_order == self._slot[: len(columns)].tobytes()
            is_gram &= len(self.values) == len(self._slot)
            self.is_lent |= is_gram
            return is_gram

    def add(self, points: Matrix) -> int | None:
        """Give (d, m) points columns, and return the first. None if they do not fit."""
        factors = self.factors
        with self._lock:
            first, stop = self.width, self.width + points.shape[1]
            if stop > len(factors.norms) or stop - first > len(self.values):
                return None
            factors.put(points, first)
            if not factors.is_direct:
                coarseness = coarseness_of(factors.form, factors.norms[:stop])
                if not coarseness <= MOST_COARSENESS:
                    return None
                factors.coarseness = coarseness
            self.width = stop
            new = self.values[self._slots(np.arange(first, stop))]
            held = np.flatnonzero(self._owner >= 0)
            self.values[held, first:stop] = new[:, self._owner[held]].T
            return first

    def block(self, columns: Indices, out: Matrix, known: int = 0) -> Iterator[None]:
        """Begin `out` with K among these columns, of which it has that among the first `known`.

        That needs no whole rows, so it makes none.
        """
        q = len(columns)
        with self._lock:
            slots = self._slot[columns[known:]]
            copy_rows(self.values, slots, columns, out[known:])
        missing, stride = known + np.flatnonzero(slots < 0), self._batch(q)
        for start in range(0, len(missing), stride):
            if start:
                yield
            places = missing[start : start + stride]
            self.factors.fill(
                columns if len(places) == q else columns[places], columns, out, places
            )
        mirror(out, known, q)

    def push(self, state: State, columns: Indices) -> Iterator[None]:
        """Bring g up to date with β. Rows that are here go first, before any is evicted."""
        changed = np.flatnonzero(state.beta != state.rows[PUSHED])
        is_here, batches = self.has_rows(columns[changed]), []
        for part, most in (
            (changed[is_here], _VALUES_PER_SLICE // self.width + 1),
            (changed[~is_here], self._batch(self.width)),
        ):
            count = -(-len(part) // min(most, len(self.values)))
            batches += [
                part[k * len(part) // count : (k + 1) * len(part) // count] for k in range(count)
            ]
        for k, batch in enumerate(batches):
            if k:
                yield
            with self._lock:
                slots = self._slots(columns[batch])
                push_rows(state, batch, self.values, slots, columns, self.width)


class Share(NamedTuple):
    """A problem's part in a cache."""

    cache: RowCache
    columns: Indices  # of each variable


_shares: Keeping[Share] = Keeping()  # by a problem's points
_spare: deque[Vector] = deque(maxlen=1)


def _room_for(cache: RowCache, height: int, width: int) -> Matrix:
    """The memory of the last cache to go, if it fits: fresh pages can cost as much as the rows."""
    size, memory = height * width, np.empty(0)
    _shares.trim(MOST_BYTES - memory.itemsize * size)
    with suppress(IndexError):
        memory = _spare.pop()
    if not size <= len(memory) <= _MOST_UNUSED * size:
        memory = np.empty(size)
    weakref.finalize(cache, _spare.append, memory)
    return memory[:size].reshape(height, width)


def found_for(state: State) -> Share | None:
    share = _shares.of(state.points)
    return share if share and share.cache.factors.form == state.form else None


def _distinct(points: Matrix) -> tuple[Matrix, Indices]:
    """Without repeats of the point before, as regression has; and each point's place in that."""
    is_new = np.ones(points.shape[1], bool)
    if (points[:, :1] == points[:, 1:2]).all():
        is_new[1:] = (points[:, 1:] != points[:, :-1]).any(axis=0)
    return points if is_new.all() else points.compress(is_new, 1), is_new.cumsum() - 1


def share_of(state: State) -> Share:
    if not (share := found_for(state)):
        points, columns = _distinct(state.points)
        share = Share(RowCache(state.form, points), columns)
        _shares.put(state.points, share, share.cache.values)
    return share


def gram_among(state: State, chosen: Indices) -> Generator[None, None, Matrix]:
    """K among some variables, from the cache if the problem has one."""
    if not (share := found_for(state)):
        points = state.points.take(chosen, 1)
        return kernel_matrix(state.form, points, points)
    K = np.empty((len(chosen), len(chosen)))
    yield from share.cache.block(share.columns[chosen], K)
    return K


def inherit(old: State, state: State, source: Indices, kept: Mask, may_add: bool) -> None:
    """Let `state` use the rows of `old`, where its `kept` variables were those at `source`."""
    if old.form != state.form or not (share := found_for(old)) or found_for(state):
        return
    columns, moved = share.columns[source], np.flatnonzero(~kept)
    if len(moved):
        points, places = _distinct(state.points.take(moved, 1))
        if not may_add or (first := share.cache.add(points)) is None:
            return
        columns[moved] = first + places
    _shares.put(state.points, Share(share.cache, columns), share.cache.values)
