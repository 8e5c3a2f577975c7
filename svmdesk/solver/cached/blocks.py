"""A round's working set as a `Block` with all its kernel values, which the cache supplies."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.solver.cached.cached_loops import add_penalty
from svmdesk.solver.cached.row_cache import Share
from svmdesk.solver.types import BETA, HI, LO, SIZE, Block, G, State

# Of the cache's columns: a larger block is not copied out of it. With a factor it is read less.
_IN_PLACE, _IN_PLACE_WITH_FACTOR = 0.7, 0.25
_SLACK = 1.2  # a block may be so much larger than the working set, if that spares copying it
_MOST_SPARE = 3200**2  # values that are set aside for blocks to come
_STRIP = 64  # rows that are stiffened at once


class Placed(NamedTuple):
    block: Block
    variables: Indices  # that can move in it
    places: Indices  # where in the block each is


class Blocks:
    def __init__(self, state: State, share: Share) -> None:
        self.state, (self.cache, self.columns) = state, share
        self._space, self._K = np.empty(0), np.empty((0, 0))
        self._last = np.empty(0, np.int64)  # the variables that `_K` begins with

    def _of(self, own: Matrix, diagonal: Vector, K: Matrix, slots: Indices) -> Block:
        """`own` is laid out like `State.rows`. It has no points, and no row is left to make."""
        state = self.state
        vectors = own[BETA], own[G], own[LO], own[HI], own[SIZE], diagonal, np.zeros(len(slots))
        no_points, stiffness = np.empty((len(state.points), 0)), float(state.tally[0]["stiffness"])
        return Block(state.form, no_points, *vectors, K, np.append(slots, 0), stiffness)

    def _in_place(self, chosen: Indices) -> Placed | None:
        columns, values = self.columns[chosen], self.cache.values
        if np.bincount(columns).max() > 1 or (slots := self.cache.lend(columns)) is None:
            return None
        spread = np.zeros((len(self.state.rows) + 1, len(slots)))  # the others have no room to move
        spread[:-1, columns] = self.state.rows.take(chosen, 1)
        spread[-1, columns] = values[slots[columns], columns]
        return Placed(self._of(spread, spread[-1], values, slots), chosen, columns)

    def _copy(self, chosen: Indices) -> Generator[None, None, Indices]:
        """Return the variables that `_K` then has: the last block's and some more, if that does."""
        most, known = int((1 if self.cache.is_scant else _SLACK) * len(chosen)), len(self._last)
        is_new = np.ones(len(self.columns), bool)
        is_new[self._last] = False
        variables = np.concatenate([self._last, chosen[is_new[chosen]]])
        if len(variables) > min(most, len(self._K)):
            if len(self._space) < most**2:
                self._space = np.empty(max(most**2, min(2 * most**2, _MOST_SPARE)))
            self._K, variables, known = self._space[: most**2].reshape(most, most), chosen, 0
        yield from self.cache.block(self.columns[variables], self._K, known)
        return variables

    def holding(self, chosen: Indices, has_factor: bool) -> Generator[None, None, Placed]:
        state, stiffness = self.state, self.state.tally[0]["stiffness"]
        least = (_IN_PLACE_WITH_FACTOR if has_factor else _IN_PLACE) * self.cache.width
        if len(chosen) > least and not stiffness and (placed := self._in_place(chosen)):
            return placed
        variables = yield from self._copy(chosen)
        own, q = state.rows.take(variables, 1), len(variables)
        K, places = self._K[:q], np.arange(q)
        if stiffness:
            side = np.where(own[HI] > 0, 1.0, -1.0)
            for strip in (slice(i, i + _STRIP) for i in range(0, q, _STRIP)):
                K[strip, :q] += np.outer(stiffness * side[strip], side)
            own[SIZE] += stiffness
        else:
            self._last = variables
        block = self._of(own, K.diagonal().copy(), K, places)
        if stiffness:
            add_penalty(state, block)
        return Placed(block, variables, places)
