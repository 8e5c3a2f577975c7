"""The bounds on β, for variables that each lie on one side of zero."""

from svmdesk.solver.jit import lean_entry
from svmdesk.solver.types import Vector


@lean_entry
def has_both_signs(t: Vector) -> bool:
    """If not, Σβ = 0 leaves nothing to choose."""
    positives = 0
    for i in range(len(t)):
        positives += t[i] > 0
    return 0 < positives < len(t)


@lean_entry
def fill_box(t: Vector, box: float, lo: Vector, hi: Vector) -> None:
    for i in range(len(t)):
        hi[i] = box if t[i] > 0 else 0.0
        lo[i] = hi[i] - box
