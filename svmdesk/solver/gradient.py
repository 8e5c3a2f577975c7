"""Bringing g up to date with β."""

import numpy as np

from svmdesk.base.arrays import Matrix
from svmdesk.solver.formulas import has_explicit_features
from svmdesk.solver.gram import accumulate, row_cost
from svmdesk.solver.lowlevel.arithmetic import add_scaled, each, fma, two_sum
from svmdesk.solver.lowlevel.jit import allocating, entry, inline, inner
from svmdesk.solver.types import Iterate, Problem, State, unpack

_WORK_PER_VARIABLE = 10  # of a push through w, besides two passes over the features
_LEAST_ROWS = 32  # pushed at once, however small the budget


@inline
def _add_product(w: Matrix, k: int, a: float, b: float) -> None:
    product = a * b
    w[0, k], error = two_sum(w[0, k], product)
    w[1, k] += error + fma(a, b, -product)


@inner
def _push_through_w(problem: Problem, iterate: Iterate) -> None:
    """w is kept in twice the precision, so g never drifts."""
    points, w, g = problem.points, iterate.w, iterate.g
    for i in range(len(g)):
        new, old = iterate.beta[i], iterate.pushed[i]
        if new != old:
            iterate.pushed[i] = new
            for k in range(len(points)):
                _add_product(w, k, new, points[k, i])
                if old != 0:
                    _add_product(w, k, -old, points[k, i])
    for i in each(len(g)):
        g[i] = problem.y[i]
    for k in range(len(points)):
        w[0, k], w[1, k] = two_sum(w[0, k], w[1, k])
        add_scaled(g, -w[0, k], points[k], 0, len(g))


@allocating
def push(problem: Problem, iterate: Iterate, budget: int) -> tuple[int, bool]:
    """Give g the changes of β that it lacks. Return the work done, and whether that was all."""
    d, n = problem.points.shape
    if has_explicit_features(problem.form):
        _push_through_w(problem, iterate)
        return n * (2 * d + _WORK_PER_VARIABLE), True
    room = min(n, budget // (n * (row_cost(problem.form, problem.points) + 1)) + _LEAST_ROWS)
    chosen, weights = np.empty(room, np.int64), np.empty(room)
    count, finished, tally = 0, True, iterate.tally[0]
    for i in range(n):
        if iterate.beta[i] != iterate.pushed[i]:
            if count == room:
                finished = False
                break
            chosen[count], weights[count] = i, iterate.pushed[i] - iterate.beta[i]
            tally["drift"] += weights[count] ** 2 * problem.size[i]
            iterate.pushed[i] = iterate.beta[i]
            count += 1
    if not count:
        return n, True
    points, g, low = problem.points, iterate.g, iterate.g_low
    work = accumulate(problem.form, points, chosen[:count], weights[:count], points, g, low)
    return work, finished


@entry
def caught_up(state: State, budget: int) -> bool:
    """`push`, for Python callers."""
    return push(*unpack(state), budget)[1]


@inner
def forget(problem: Problem, iterate: Iterate) -> None:
    """Discard g and the rounding that it has gathered. `push` then computes it afresh."""
    for i in range(len(iterate.g)):
        iterate.g[i], iterate.g_low[i], iterate.pushed[i] = problem.y[i], 0.0, 0.0
    iterate.tally[0]["drift"] = 0.0
