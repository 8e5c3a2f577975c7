"""Choosing the variables to work on, and copying them into a dense block."""

import numpy as np

from svmdesk.base.arrays import Indices, Mask, Vector
from svmdesk.solver.arithmetic import NO_KEY, clip, exact_sum, index_of, key
from svmdesk.solver.gram import fill_diagonal
from svmdesk.solver.jit import allocating, inline, inner
from svmdesk.solver.optimality import is_free, largest_magnitude
from svmdesk.solver.types import Basis, Block, Iterate, Problem

_MOST_EXCESS = 1e-14  # of Σβ over the largest β: what some dozens of roundings leave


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
def _take_best(keys: Indices, wanted: int, taken: Mask, chosen: Indices, count: int) -> int:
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


@inner
def _rank(problem: Problem, beta: Vector, g: Vector, b: float, side: float, keys: Indices) -> None:
    """Key the variables that can move towards `side` by how much they want to."""
    bound = problem.hi if side > 0 else problem.lo
    for i in range(len(g)):
        urge = key(side * (g[i] - b), i)
        keys[i] = urge if beta[i] != bound[i] else NO_KEY


@allocating
def most_violating(
    problem: Problem, beta: Vector, g: Vector, b: float, basis: Basis, free: int, reach: int
) -> Indices:
    """The basis, up to `free` free variables in all, and `reach` others on each side.

    The others are the worst violators and, after them, those that are nearest to violating.
    """
    n, count = len(g), basis.length[0]
    chosen = np.empty(min(n, count + free + 2 * reach), np.int64)
    taken, keys = np.zeros(n, np.bool_), np.empty(n, np.int64)
    for k in range(count):
        chosen[k] = basis.members[k]
        taken[chosen[k]] = True
    everything = len(chosen) == n
    for i in range(n):
        if everything | is_free(beta, problem.lo, problem.hi, i) and not taken[i]:
            if count == len(chosen) - 2 * reach and not everything:
                break
            chosen[count], taken[i] = i, True
            count += 1
    for side in (1.0, -1.0):
        _rank(problem, beta, g, b, side, keys)
        count = _take_best(keys, reach, taken, chosen, count)
    return chosen[:count]


@allocating
def neighbourhoods(problem: Problem, iterate: Iterate, i: int, j: int, reach: int) -> Indices:
    """The free or violating variables nearest to i and to j.

    Under a narrow kernel only neighbours interact, so they are what must be solved together.
    """
    points, beta, g, b = problem.points, iterate.beta, iterate.g, iterate.tally[0]["b"]
    n, count = len(g), 0
    chosen, taken = np.empty(min(n, 2 * reach), np.int64), np.zeros(n, np.bool_)
    keys, squared = np.empty(n, np.int64), np.empty(n)
    slack = iterate.tally[0]["gap"]
    for centre in (i, j):
        for m in range(n):
            squared[m] = 0.0
        for k in range(len(points)):
            x = points[k, centre]
            for m in range(n):
                squared[m] += (points[k, m] - x) ** 2
        for m in range(n):
            rises = (beta[m] < problem.hi[m]) & (g[m] >= b - slack)
            falls = (beta[m] > problem.lo[m]) & (g[m] <= b + slack)
            nearness = key(-squared[m], m)
            keys[m] = nearness if rises | falls else NO_KEY
        keys[centre] = key(1.0, centre)  # ahead of its duplicates
        count = _take_best(keys, reach, taken, chosen, count)
    return chosen[:count]


@allocating
def gather(problem: Problem, iterate: Iterate, chosen: Indices, rows: int) -> Block:
    d, q = len(problem.points), len(chosen)
    own = np.empty((7 + d + rows, q))
    beta, g, lo, hi, size, diagonal, owed = own[0], own[1], own[2], own[3], own[4], own[5], own[6]
    points, slot = own[7 : 7 + d], np.empty(q + 1, np.int64)
    for m in range(q):
        i = chosen[m]
        for k in range(d):
            points[k, m] = problem.points[k, i]
        beta[m], g[m], size[m], owed[m] = iterate.beta[i], iterate.g[i], problem.size[i], 0.0
        lo[m], hi[m], slot[m] = problem.lo[i], problem.hi[i], -1
    slot[q] = 0
    fill_diagonal(problem.form, points, diagonal)
    return Block(problem.form, points, beta, g, lo, hi, size, diagonal, owed, own[7 + d :], slot)


@allocating
def restore_sum(problem: Problem, beta: Vector, g: Vector, b: float) -> None:
    """Bring Σβ back to zero, at the expense of the variables that mind it least by g."""
    batch = 4
    while True:
        excess = exact_sum(beta)
        if not abs(excess) > _MOST_EXCESS * largest_magnitude(beta):
            return
        keys, taken = np.empty(len(g), np.int64), np.zeros(len(g), np.bool_)
        chosen = np.empty(batch, np.int64)
        _rank(problem, beta, g, b, -1.0 if excess > 0 else 1.0, keys)
        count = _take_best(keys, batch, taken, chosen, 0)
        while count and excess != 0:
            best = 0
            for k in range(count):
                best = k if keys[chosen[k]] > keys[chosen[best]] else best
            i, count = chosen[best], count - 1
            chosen[best] = chosen[count]
            moved = clip(beta[i] - excess, problem.lo[i], problem.hi[i])
            excess = 0.0 if moved == beta[i] - excess else excess + (moved - beta[i])
            beta[i] = moved
        batch = min(4 * batch, 512)
