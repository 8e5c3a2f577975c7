"""A second equality, Σ|β| = total, which the ν models have. Nothing else comes here.

With s = ±1 for the side of zero on which a variable lies, it is sᵀβ = total. Its multiplier, the
level, adds level·s to y: it is the margin ρ of ν-SVC, and −ε in ν-SVR.

It is found by the method of multipliers. A block also pays ½·stiffness·(total − sᵀβ)², which is
just the kernel K + stiffness·ssᵀ, so pair steps and exact steps stay as they are. What the
penalty still pulls with afterwards goes into the level, until nothing is missing.
"""

import math

import numpy as np

from svmdesk.base.arrays import Vector
from svmdesk.solver.formulas import has_explicit_features
from svmdesk.solver.lowlevel.arithmetic import largest_magnitude, two_sum
from svmdesk.solver.lowlevel.jit import ReadOnlyVector, entry, inline, inner
from svmdesk.solver.optimality import energy, extremes, is_free
from svmdesk.solver.types import EPS, Block, Iterate, Problem, State, unpack

_CRUMB_SHARE, _CRUMB_CHANGE = 1e-10, 1e-9  # of the largest β, and in g
_LAST_REACH = 16  # once a block of all variables is solved, few of them have yet to move


@inner
def missing(iterate: Iterate) -> float:
    """total − Σ|β|."""
    high: float = iterate.tally[0]["total"]
    low = 0.0
    for i in range(len(iterate.beta)):
        high, error = two_sum(high, -abs(iterate.beta[i]))
        low += error
    return high + low


@inline
def _set_y(problem: Problem, iterate: Iterate, i: int, y: float) -> None:
    iterate.g[i], error = two_sum(iterate.g[i], y - problem.y[i])
    iterate.g_low[i] += error
    problem.y[i] = y


@inner
def _raise_level(problem: Problem, iterate: Iterate, by: float) -> None:
    for i in range(len(problem.y)):
        _set_y(problem, iterate, i, problem.y[i] + (by if problem.hi[i] > 0 else -by))
    iterate.tally[0]["level"] += by


@inner
def _leeway(problem: Problem, iterate: Iterate) -> tuple[float, float]:
    """The changes of the level between which no pair from opposite sides wants to move."""
    beta, g = iterate.beta, iterate.g
    floor_up = floor_down = -np.inf
    ceiling_up = ceiling_down = np.inf
    for i in range(len(g)):
        rising = g[i] if beta[i] < problem.hi[i] else -np.inf
        falling = g[i] if beta[i] > problem.lo[i] else np.inf
        if problem.hi[i] > 0:
            floor_up, ceiling_up = max(floor_up, rising), min(ceiling_up, falling)
        else:
            floor_down, ceiling_down = max(floor_down, rising), min(ceiling_down, falling)
    return (floor_down - ceiling_up) / 2, (ceiling_down - floor_up) / 2


@inner
def steer(problem: Problem, iterate: Iterate, tolerance: float) -> tuple[float, float]:
    """Move the level where that needs no step. Return the pull that is left, and its grain."""
    tally, squares = iterate.tally[0], 0.0
    for i in range(len(iterate.beta)):
        squares += iterate.beta[i] ** 2 if is_free(iterate.beta, problem.lo, problem.hi, i) else 0.0
    grain = 4 * EPS * tally["stiffness"] * math.sqrt(squares)
    short, (least, most) = missing(iterate), _leeway(problem, iterate)
    pull = tally["stiffness"] * abs(short)
    if pull <= tolerance + 2 * grain or abs(short) <= 8 * EPS * tally["total"]:
        # Like b, the level takes the middle of what is left for it.
        pull = 0.0
        by = least if most == np.inf else most if least == -np.inf else (least + most) / 2
    else:
        by = max(most, 0.0) if short > 0 else min(least, 0.0)
    if 0 < abs(by) < np.inf:
        _raise_level(problem, iterate, by)
    return pull, grain


@inner
def penalize(block: Block, iterate: Iterate) -> None:
    """Add the penalty's slope to the block's g."""
    pull = block.stiffness * missing(iterate)
    for k in range(len(block.g)):
        block.g[k] += pull if block.hi[k] > 0 else -pull


@inner
def absorb(problem: Problem, iterate: Iterate, block: Block) -> None:
    """Pass the penalty's pull to the level, if the block is solved well enough to trust it."""
    pull = block.stiffness * missing(iterate)
    i, j = extremes(block.beta, block.g, block.lo, block.hi, iterate.tally[0]["b"])
    if i < 0 or j < 0 or block.g[i] - block.g[j] < abs(pull):
        _raise_level(problem, iterate, pull)
        if len(block.g) == len(problem.y):
            iterate.tally[0]["reach"] = _LAST_REACH


@entry
def sweep(state: State) -> bool:
    """Put on its bound what the last of the pull keeps off it. Return whether there was any."""
    problem, iterate = unpack(state)
    beta, swept = iterate.beta, False
    crumb = min(
        _CRUMB_SHARE * largest_magnitude(beta), _CRUMB_CHANGE / iterate.tally[0]["stiffness"]
    )
    for i in range(len(beta)):
        for bound in (problem.lo[i], problem.hi[i]):
            if 0 < abs(beta[i] - bound) <= crumb:
                beta[i], swept = bound, True
    return swept


@entry
def replace_y(state: State, y: Vector) -> None:
    problem, iterate = unpack(state)
    for i in range(len(y)):
        _set_y(problem, iterate, i, y[i])


@entry
def rescale(state: State, y: ReadOnlyVector, shares: ReadOnlyVector, box: float, by: float) -> None:
    """Multiply a solved problem by `by`, which makes its y and its box the given ones."""
    problem, iterate = unpack(state)
    beta, tally, through_w = iterate.beta, iterate.tally[0], has_explicit_features(problem.form)
    for i in range(len(y)):
        is_up, bound = problem.hi[i] > 0, box * shares[i]
        is_bound = abs(beta[i]) == problem.hi[i] - problem.lo[i]
        alpha = bound if is_bound else min(by * abs(beta[i]), bound)
        problem.lo[i], problem.hi[i] = (0.0, bound) if is_up else (0.0 - bound, 0.0)
        beta[i] = alpha if is_up else 0.0 - alpha
        iterate.pushed[i] = 0.0 if through_w else beta[i]
        iterate.g[i] = by * iterate.g[i] + (y[i] - by * problem.y[i])
        problem.y[i], iterate.g_low[i] = y[i], by * iterate.g_low[i]
    for k in range(len(problem.points)):
        iterate.w[0, k] = iterate.w[1, k] = 0.0
    if not through_w:
        tally["drift"] = by * by * tally["drift"] + 4 * energy(beta, problem.size)
    tally["total"] *= by
    tally["b"] *= by
    tally["level"] = tally["best_gap"] = 0.0
    tally["idle_rounds"] = tally["stalls"] = 0
