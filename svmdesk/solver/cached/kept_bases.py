"""The factor that a solve ends with, which after a small edit needs only a few changes."""

from svmdesk.base.arrays import Indices, Mask, Matrix
from svmdesk.solver import basis
from svmdesk.solver.cached.keeping import Keeping
from svmdesk.solver.types import State

MOST_BYTES = 64_000_000  # of all the factors that are kept
MOST_MEMBERS = 2200
_LEAST_MEMBERS = 48  # a smaller factor is made as quickly as it is copied
_MOST_BOX_RATIO = 1.3  # beyond it, so many members leave that a new factor is cheaper

_bases: Keeping[Matrix] = Keeping()  # by a state's rows


def keep(state: State, stored: Matrix) -> None:
    """A factor with the stiffness of total.py in it would serve no other solve."""
    if (
        _LEAST_MEMBERS <= basis.length_of(stored) <= MOST_MEMBERS
        and not state.tally[0]["stiffness"]
    ):
        stored = stored if stored.nbytes <= MOST_BYTES else basis.copied(stored)
        _bases.put(state.rows, stored, stored)
        _bases.trim(MOST_BYTES)


def of(state: State) -> Matrix | None:
    return _bases.of(state.rows)


def take(state: State, capacity: int) -> Matrix:
    """A basis to work on: the one that came with the start, or an empty one of this capacity."""
    if (stored := of(state)) is not None:
        _bases.drop(state.rows)
    return basis.storage(capacity) if stored is None or state.tally[0]["stiffness"] else stored


def inherit(old: State, state: State, source: Indices, kept: Mask, ratio: float) -> None:
    """Give `state` the factor of `old`, where its `kept` variables were those at `source`."""
    if (
        (stored := of(old)) is not None
        and old.form == state.form
        and state.tally[0]["small_edit"]
        and 1 / _MOST_BOX_RATIO < ratio < _MOST_BOX_RATIO
    ):
        own = basis.copied(stored)
        basis.renumber(own, source, kept, len(old.y))
        _bases.put(state.rows, own, own)
