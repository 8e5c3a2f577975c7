"""Proposing a shared point, in floating point."""

from collections.abc import Generator

import numpy as np
from numpy.typing import NDArray

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.svm.separability.proof import most_exact_columns

_TOUCHING = 1e-12  # hulls this near, relative to their size, are worth the attempt at a proof
_MOST_STEPS_PER_ROW = 30


def nonnegative_solution(A: Matrix, target: Vector) -> Generator[None, None, Vector | None]:
    """u ≥ 0 with Au = target, if there is one, by Lawson and Hanson's method."""
    # With fewer points than features only the exact proof could follow, and it takes few.
    most = len(A) if len(A) <= A.shape[1] else most_exact_columns(len(A))
    u: NDArray[np.floating] = np.empty(0)
    active, residual = np.empty(0, int), target
    for _ in range(_MOST_STEPS_PER_ROW * len(A)):
        gain = residual @ A
        gain[active] = 0
        if gain.max() <= 0 or len(active) > most:
            return None
        active, u = np.append(active, gain.argmax()), np.append(u, 0.0)
        while ((best := np.linalg.lstsq(A[:, active], target)[0]) <= 0).any():
            steps = np.where(best <= 0, u / np.maximum(u - best, 1e-300), np.inf)
            u += steps.min() * (best - u)
            active, u = np.delete(active, steps.argmin()), np.delete(u, steps.argmin())
        u, before, residual = best, np.linalg.norm(residual), target - A[:, active] @ best
        if np.linalg.norm(residual) <= _TOUCHING:
            solution = np.zeros(A.shape[1])
            solution[active] = u
            return solution
        if np.linalg.norm(residual) >= before:
            return None
        # Small residuals are mostly rounding along the active columns, which misleads the choice.
        residual -= A[:, active] @ np.linalg.lstsq(A[:, active], residual)[0]
        yield
    return None
