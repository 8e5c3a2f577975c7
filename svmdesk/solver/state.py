"""A `State` inside compiled code, and the filling of an empty one."""

from svmdesk.base.arrays import Vector
from svmdesk.solver.gram import fill_sizes
from svmdesk.solver.jit import lean_entry, spliced
from svmdesk.solver.types import (
    BETA,
    G_LOW,
    GUIDE,
    HI,
    LO,
    PUSHED,
    SIZE,
    G,
    Iterate,
    Problem,
    State,
    Y,
)


@spliced
def unpack(state: State) -> tuple[Problem, Iterate]:
    form, points, rows, w, tally = state
    return (
        Problem(form, points, rows[Y], rows[LO], rows[HI], rows[SIZE]),
        Iterate(rows[BETA], rows[PUSHED], rows[G], rows[G_LOW], rows[GUIDE], w, tally),
    )


@lean_entry
def has_both_signs(t: Vector) -> bool:
    """If not, Σβ = 0 leaves nothing to choose."""
    positives = 0
    for i in range(len(t)):
        positives += t[i] > 0
    return 0 < positives < len(t)


@lean_entry
def fill(state: State, t: Vector, y: Vector, box: float) -> float:
    """Let each β lie between 0 and t·box, and start at 0. Return the largest `size`."""
    problem, iterate = unpack(state)
    for row in range(BETA, GUIDE + 1):
        for i in range(len(t)):
            state.rows[row, i] = 0.0
    for k in range(len(state.points)):
        iterate.w[0, k] = iterate.w[1, k] = 0.0
    for i in range(len(t)):
        problem.y[i] = iterate.g[i] = y[i]
        problem.hi[i] = box if t[i] > 0 else 0.0
        problem.lo[i] = 0.0 if t[i] > 0 else -box
    return fill_sizes(state.form, state.points, problem.size)
