"""Floats as integers: a maximum of integers vectorizes, and one of floats does not."""

import numpy as np

from svmdesk.base.arrays import Indices, Mask, Vector
from svmdesk.solver.lowlevel.jit import inline, inner, spliced

_INDEX_MASK = 2**24 - 1
_ALL_BUT_SIGN = 2**63 - 1
_HASH_MULTIPLIER = 0x2545F4914F6CDD1D  # odd, with well mixed bits

NO_KEY = 1 - 2**63  # not the least integer: LLVM would turn a maximum with that into a branch
ZERO_SO_FAR = 0  # where `keep_larger` starts


@inline
def bits(x: float) -> int:
    return np.float64(x).view(np.int64)  # type: ignore[return-value]


@inline
def from_bits(pattern: int) -> float:
    value: float = np.int64(pattern).view(np.float64)
    return value


@spliced
def as_integers(memory: Vector) -> Indices:
    """The same memory, used to hold integers."""
    return memory.view(np.int64)


@inline
def keep_larger(so_far: int, value: float, counts: bool) -> int:
    """A running maximum of 0 and the values that count. Read it with `value_of`."""
    return max(so_far, bits(value) if counts else ZERO_SO_FAR)


@inline
def value_of(so_far: int) -> float:
    return from_bits(so_far)


@inline
def key(score: float, index: int) -> int:
    """An integer that sorts as `score` does, to 28 bits. Among equals the first index wins."""
    raw = bits(score)
    return ((raw ^ ((raw >> 63) & _ALL_BUT_SIGN)) & ~_INDEX_MASK) | (_INDEX_MASK - index)


@inline
def keep_best(best: int, score: float, index: int, is_allowed: bool) -> int:
    """The argmax in a loop over `each`. Start at NO_KEY, and read it with `index_of`."""
    candidate = key(score, index)
    return max(best, candidate if is_allowed else NO_KEY)


@inline
def index_of(key: int) -> int:
    """The index in a key, or −1 for NO_KEY."""
    return -1 if key == NO_KEY else _INDEX_MASK - (key & _INDEX_MASK)


@inline
def hash_of(value: float) -> int:
    """Not negative, and equal for equal values."""
    code = bits(value + 0.0)  # adding 0 turns −0 into 0
    return (((code ^ (code >> 29)) * _HASH_MULTIPLIER) >> 24) & (2**39 - 1)  # the best mixed bits


@inline
def _replace_least(heap: Indices, value: int) -> None:
    at, size = 0, len(heap)
    while 2 * at + 1 < size:
        left = 2 * at + 1
        child = left + (heap[min(left + 1, size - 1)] < heap[left])
        if heap[child] >= value:
            break
        heap[at] = heap[child]
        at = child
    heap[at] = value


@inner
def take_best(keys: Indices, wanted: int, taken: Mask, chosen: Indices, count: int) -> int:
    """Append the variables with the greatest keys to `chosen`, and return the new count."""
    wanted = min(wanted, len(chosen) - count)
    heap = chosen[count : count + wanted]
    for k in range(wanted):
        heap[k] = NO_KEY
    least = NO_KEY
    for i in range(len(keys) if wanted else 0):
        if keys[i] > least and not taken[i]:
            _replace_least(heap, keys[i])
            least = heap[0]
    for k in range(wanted):
        if heap[k] != NO_KEY:
            chosen[count] = index_of(heap[k])
            taken[chosen[count]] = True
            count += 1
    return count
