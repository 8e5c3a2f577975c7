"""The compiled parts of a round that takes its kernel values from matrix products."""

import numpy as np

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.solver.basis import basis_in
from svmdesk.solver.formulas import SQUARED_DISTANCE, Form, formula_into
from svmdesk.solver.lowlevel.arithmetic import each, larger, muladd, span, two_sum
from svmdesk.solver.lowlevel.jit import allocating, entry
from svmdesk.solver.rounds import BASIS_FULL, FINISHED, FORGOTTEN, close_round, review, solve_block
from svmdesk.solver.total import penalize
from svmdesk.solver.types import Block, State, unpack
from svmdesk.solver.working_set import most_violating

_LINE = 8  # numbers in a line of the processor's cache


@entry
def centre_into(points: Matrix, centre: Vector, out: Matrix, norms: Vector, first: int) -> None:
    """Put (d, n) points less the centre into `out` from column `first`, and their squared norms."""
    squares = norms[first : first + points.shape[1]]
    for i in each(len(squares)):
        squares[i] = 0.0
    for k in range(len(points)):
        given, shifted, shift = points[k], out[k, first : first + len(squares)], centre[k]
        for i in each(len(squares)):
            shifted[i] = given[i] - shift
            squares[i] = muladd(shifted[i], shifted[i], squares[i])


@entry
def from_products(
    form: Form, products: Matrix, down: Vector, across: Vector, out: Matrix, places: Indices
) -> None:
    """Turn row k of inner products into kernel values, at the start of out[places[k]].

    `down` and `across` are the squared norms of the two sets of points. `products` is spoilt.
    """
    count = len(across)
    for k in range(len(places)):
        row, dots, own = out[places[k]], products[k], down[k]
        if form.measure == SQUARED_DISTANCE:
            for i in each(count):
                dots[i] = larger(muladd(-2.0, dots[i], own + across[i]), 0.0)
        formula_into(form, dots, row, count)


@entry
def copy_rows(values: Matrix, slots: Indices, columns: Indices, out: Matrix) -> None:
    """out[k] = values[slots[k], columns], unless the slot is −1."""
    for k in range(len(slots)):
        if slots[k] >= 0:
            row, source = out[k], values[slots[k]]
            for i in range(len(columns)):
                row[i] = source[np.uint64(columns[i])]


@entry
def mirror(values: Matrix, start: int, stop: int) -> None:
    """Copy rows start to stop, left of the diagonal, into the same columns."""
    for first in range(0, start, _LINE):
        for j in span(start, stop):
            for i in span(first, min(first + _LINE, start)):
                values[i, j] = values[j, i]


@allocating
def _push_rows(
    state: State, chosen: Indices, values: Matrix, slots: Indices, columns: Indices, width: int
) -> None:
    problem, iterate = unpack(state)
    high, low, count = np.zeros(width), np.zeros(width), len(chosen)
    weights = np.zeros(count + 3)
    for k in range(count):
        j = chosen[k]
        weights[k], iterate.pushed[j] = iterate.pushed[j] - iterate.beta[j], iterate.beta[j]
        iterate.tally[0]["drift"] += weights[k] ** 2 * problem.size[j]
    # Four rows at a time keep the memory busy, for a rounding or two that `coarseness` counts.
    for k in range(0, count, 4):
        a, b = values[slots[k]], values[slots[min(k + 1, count - 1)]]
        c, d = values[slots[min(k + 2, count - 1)]], values[slots[min(k + 3, count - 1)]]
        wa, wb, wc, wd = weights[k], weights[k + 1], weights[k + 2], weights[k + 3]
        for i in each(width):
            term = muladd(wa, a[i], wb * b[i]) + muladd(wc, c[i], wd * d[i])
            high[i], error = two_sum(high[i], term)
            low[i] += error
    g, g_low = iterate.g, iterate.g_low
    for i in range(len(g)):
        total, error = two_sum(g[i], high[columns[i]])
        g[i], g_low[i] = two_sum(total, g_low[i] + error + low[columns[i]])


@entry
def push_rows(
    state: State, chosen: Indices, values: Matrix, slots: Indices, columns: Indices, width: int
) -> None:
    """`gradient.push` for the chosen variables, whose kernel rows are values[slots]."""
    _push_rows(state, chosen, values, slots, columns, width)


@entry
def run_on_gram(state: State, K: Matrix, stored: Matrix, least_gap: float, budget: int) -> int:
    """`rounds.run` for a problem so small that K is at hand, and one block holds all of it."""
    (problem, iterate), basis = unpack(state), basis_in(stored)
    n, work = len(problem.y), 0
    everything, changed = np.zeros(n + 1, np.int64), np.empty(n, np.int64)
    beta, g, diagonal, pending = np.empty(n), np.empty(n), np.empty(n), np.zeros(n)
    for i in range(n):
        everything[i], diagonal[i] = i, K[i, i]
    form, points, _, lo, hi, size, _ = problem
    block = Block(form, points, beta, g, lo, hi, size, diagonal, pending, K, everything, 0.0)
    while True:
        count = 0
        for i in range(n):
            changed[count] = i
            count += iterate.beta[i] != iterate.pushed[i]
        _push_rows(state, changed[:count], K, changed[:count], everything, n)
        outcome, _, b, _, _, tolerance = review(problem, iterate, basis, least_gap)
        if outcome == FORGOTTEN:
            continue
        if outcome == FINISHED or work >= budget:
            return outcome
        if basis.length[0] == len(basis.members):
            return BASIS_FULL
        iterate.tally[0]["b"] = b
        for i in range(n):
            beta[i], g[i] = iterate.beta[i], iterate.g[i]
        work += n * (count + 1) + solve_block(block, basis, state.tally, tolerance, budget, False)
        close_round(problem, iterate, block, everything[:n], b)


@entry
def reviewed(state: State, stored: Matrix, least_gap: float) -> tuple[int, int, float]:
    """`rounds.review`: its outcome, the count of free variables, and the gap to aim at."""
    problem, iterate = unpack(state)
    outcome, free, b, _, _, tolerance = review(problem, iterate, basis_in(stored), least_gap)
    iterate.tally[0]["b"] = b
    return outcome, free, tolerance


@entry
def working_set(state: State, stored: Matrix, free: int, reach: int) -> Indices:
    problem, iterate = unpack(state)
    b = iterate.tally[0]["b"]
    return most_violating(problem, iterate.beta, iterate.g, b, basis_in(stored), free, reach)


@entry
def add_penalty(state: State, block: Block) -> None:
    penalize(block, unpack(state)[1])


@entry
def work_on(state: State, block: Block, stored: Matrix, tolerance: float, budget: int) -> int:
    return solve_block(block, basis_in(stored), state.tally, tolerance, budget, False)


@entry
def close(state: State, block: Block, chosen: Indices) -> None:
    problem, iterate = unpack(state)
    close_round(problem, iterate, block, chosen, iterate.tally[0]["b"])
