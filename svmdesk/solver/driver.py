"""The solver as its callers see it: generators that work in slices of a few milliseconds.

To cancel, stop iterating. Slices are measured in work and not in time, so results are repeatable.
"""

from collections.abc import Generator, Iterator
from typing import NamedTuple

import numpy as np

from svmdesk.solver import rounds, settle, starts
from svmdesk.solver.gradient import push
from svmdesk.solver.gram import expand
from svmdesk.solver.types import DOT, Basis, Indices, Iterate, Problem, Vector

TOLERANCE = 1e-6
SLICE = 40_000_000
# Larger problems are first solved on a third of their variables. That pays sooner with explicit
# features, which make the sample's g cheap to extend.
_DIRECT_UP_TO, _DIRECT_UP_TO_WITH_FEATURES = 2250, 400
_SAMPLE_GAP = 1e-2  # a sample's own noise is greater


class State(NamedTuple):
    """Where a solve has got to. While it works on a sample, `problem` is that sample."""

    problem: Problem
    iterate: Iterate


class Solution(NamedTuple):
    iterate: Iterate
    b: float
    floor: float  # b may be anything from floor to ceiling, if they differ
    ceiling: float
    violation: float
    worst_violation: float  # allowing for rounding
    rounding: float
    unique: bool
    delicate: bool  # see `settle.choose`


def warm_start(old: State, problem: Problem, source: Indices, ratio: float) -> Iterate | None:
    """An iterate near `old`, or None where a cold start is better. See `starts.carry`."""
    was = old.problem
    if was.form.kind != problem.form.kind or len(was.points) != len(problem.points):
        return None
    iterate, kept = Iterate.zero(problem), np.empty(len(source), bool)
    carried = starts.carry(was, old.iterate, problem, iterate, source, kept, ratio)
    return iterate if carried else None


def starts_directly(problem: Problem) -> bool:
    """Whether a cold start does without a sample."""
    most = _DIRECT_UP_TO_WITH_FEATURES if problem.form.kind == DOT else _DIRECT_UP_TO
    return len(problem.y) <= most


def plain_start(problem: Problem) -> Iterate:
    """β = 0, with so great a debt that no exact step is ever taken."""
    iterate, n = Iterate.zero(problem), len(problem.y)
    iterate.tally["credit"], iterate.tally["reach"] = -1e18, n if n <= _DIRECT_UP_TO else 256
    return iterate


def _cold_start(problem: Problem) -> Generator[State, None, Iterate]:
    iterate, n = Iterate.zero(problem), len(problem.y)
    if starts_directly(problem):
        iterate.tally["reach"] = n
        return iterate
    # Multiples of the golden ratio spread evenly over rows in any order, sorted or periodic.
    sample = np.flatnonzero(np.arange(n, dtype=np.uint32) * np.uint32(2654435769) < 2**32 // 3)
    scale = n / len(sample)
    part = Problem(
        problem.form,
        problem.points.take(sample, axis=1),
        problem.y[sample],
        problem.lo[sample] * scale,
        problem.hi[sample] * scale,
        problem.size[sample],
    )
    solved = yield from minimize(part, None, _SAMPLE_GAP)
    guide = iterate.guide
    guide[:] = problem.y - solved.tally["b"]
    if problem.form.kind == DOT:
        guide -= solved.w[0] @ problem.points
    else:
        stride = max(256, SLICE // (8 * int(np.count_nonzero(solved.beta)) + 1))
        for start in range(0, n, stride):
            if start:
                yield State(part, solved)
            targets = np.ascontiguousarray(problem.points[:, start : start + stride])
            guide[start : start + stride] -= expand(problem.form, part.points, solved.beta, targets)
    starts.seed(problem, iterate, sample, part, solved)
    return iterate


def minimize(
    problem: Problem, iterate: Iterate | None, least_gap: float = 0.0, budget: int = SLICE
) -> Generator[State, None, Iterate]:
    """Improve `iterate` in place, or start cold. A yielded state is valid until the next."""
    if iterate is None:
        iterate = yield from _cold_start(problem)
    basis = Basis.empty(72)
    while (outcome := rounds.run(problem, iterate, basis, least_gap, budget)) != rounds.FINISHED:
        if outcome == rounds.BASIS_FULL:
            basis = basis.grown(3 * len(basis.members))
        else:
            yield State(problem, iterate)
    return iterate


def solve(
    problem: Problem, iterate: Iterate | None, centre: Vector
) -> Generator[State, None, tuple[State, Solution]]:
    """Return the state to start the next solve from, and the solution to show.

    `centre` is what was subtracted from explicit features, or empty.
    """
    iterate = yield from minimize(problem, iterate)
    state = State(problem, iterate)
    for least_norm in (True, False):
        shown, beta = iterate, iterate.beta.copy()
        changed, unique, delicate = settle.choose(problem, iterate, least_norm, centre, beta)
        if changed:
            shown = iterate.copy()._replace(beta=beta)
            yield from (state for _ in catch_up(State(problem, shown)))
        solution = Solution(shown, *settle.judge(problem, shown, centre), unique, delicate)
        if solution.worst_violation <= TOLERANCE or not changed:
            break
    return state, solution


def catch_up(state: State) -> Iterator[None]:
    """Bring g up to date with β."""
    while not push(*state, SLICE)[1]:
        yield


def as_it_stands(state: State, centre: Vector) -> Solution:
    return Solution(state.iterate, *settle.judge(*state, centre), unique=True, delicate=False)


def pair_step(state: State) -> tuple[int, int] | None:
    """Take one plain SMO step in place. Return the variables raised and lowered, if any."""
    i, j = rounds.single_pair_step(*state)
    return (i, j) if j >= 0 else None
