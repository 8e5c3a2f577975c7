"""Choosing the variables to work on, and copying them into a dense block."""

import numpy as np

from svmdesk.base.arrays import Indices, Vector
from svmdesk.solver.gram import fill_diagonal
from svmdesk.solver.lowlevel.arithmetic import clip, exact_sum, largest_magnitude
from svmdesk.solver.lowlevel.bits import NO_KEY, key, take_best
from svmdesk.solver.lowlevel.jit import allocating, inner
from svmdesk.solver.optimality import is_free
from svmdesk.solver.types import EPS, Basis, Block, Iterate, Problem

_MOST_EXCESS = 1e-14  # of Σβ over the largest β: what some dozens of roundings leave
_FIRST_BATCH, _BATCH_GROWTH, _LARGEST_BATCH = 4, 4, 512  # variables that restore Σβ: mostly few
_VECTORS = 7  # of a `Block`, which share one array with its points and rows


@inner
def _rank(problem: Problem, beta: Vector, g: Vector, b: float, side: float, keys: Indices) -> None:
    """Key the variables that can move towards `side` by their violation on that side."""
    bound = problem.hi if side > 0 else problem.lo
    for i in range(len(g)):
        violation = key(side * (g[i] - b), i)
        keys[i] = violation if beta[i] != bound[i] else NO_KEY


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
        count = take_best(keys, reach, taken, chosen, count)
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
        count = take_best(keys, reach, taken, chosen, count)
    return chosen[:count]


@allocating
def gather(problem: Problem, iterate: Iterate, chosen: Indices, rows: int) -> Block:
    d, q = len(problem.points), len(chosen)
    own = np.empty((_VECTORS + d + rows, q))
    beta, g, lo, hi, size, diagonal, pending = (
        own[0],
        own[1],
        own[2],
        own[3],
        own[4],
        own[5],
        own[6],
    )
    points, slot = own[_VECTORS : _VECTORS + d], np.empty(q + 1, np.int64)
    for m in range(q):
        i = chosen[m]
        for k in range(d):
            points[k, m] = problem.points[k, i]
        beta[m], g[m], size[m], pending[m] = iterate.beta[i], iterate.g[i], problem.size[i], 0.0
        lo[m], hi[m], slot[m] = problem.lo[i], problem.hi[i], -1
    slot[q] = 0
    fill_diagonal(problem.form, points, diagonal)
    stiffness = iterate.tally[0]["stiffness"]
    for m in range(q if stiffness else 0):
        diagonal[m], size[m] = diagonal[m] + stiffness, size[m] + stiffness
    return Block(
        problem.form,
        points,
        beta,
        g,
        lo,
        hi,
        size,
        diagonal,
        pending,
        own[_VECTORS + d :],
        slot,
        stiffness,
    )


@allocating
def restore_sum(problem: Problem, beta: Vector, g: Vector, b: float) -> None:
    """Bring Σβ back to what it must be, moving the variables that raise the objective least."""
    batch = _FIRST_BATCH
    while True:
        excess = exact_sum(beta) - problem.sum
        if not abs(excess) > _MOST_EXCESS * largest_magnitude(beta) + 4 * EPS * problem.sum:
            return
        keys, taken = np.empty(len(g), np.int64), np.zeros(len(g), np.bool_)
        chosen = np.empty(batch, np.int64)
        _rank(problem, beta, g, b, -1.0 if excess > 0 else 1.0, keys)
        count = take_best(keys, batch, taken, chosen, 0)
        if not count:
            return
        while count and excess != 0:
            best = 0
            for k in range(count):
                best = k if keys[chosen[k]] > keys[chosen[best]] else best
            i, count = chosen[best], count - 1
            chosen[best] = chosen[count]
            moved = clip(beta[i] - excess, problem.lo[i], problem.hi[i])
            excess = 0.0 if moved == beta[i] - excess else excess + (moved - beta[i])
            beta[i] = moved
        batch = min(_BATCH_GROWTH * batch, _LARGEST_BATCH)
