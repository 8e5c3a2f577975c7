"""From the probabilities of pairs of classes to those of the classes."""

from itertools import combinations

import numpy as np

from svmdesk.base.arrays import Matrix

_SURE = 1e-7  # pairwise probabilities stay this far from 0 and 1, which keeps the system regular


def coupled(pairwise: Matrix, count: int) -> Matrix:
    """(pairs, n) → (n, classes), by the second method of Wu, Lin and Weng (2004).

    `pairwise` has P(i | i or j) for each i < j in turn. The result minimizes
    Σ (r_ji p_i − r_ij p_j)² subject to Σp = 1, which is one linear system for each point.
    """
    system = np.zeros((pairwise.shape[1], count + 1, count + 1))
    system[:, count, :count] = system[:, :count, count] = 1
    for (i, j), r in zip(
        combinations(range(count), 2), pairwise.clip(_SURE, 1 - _SURE), strict=True
    ):
        system[:, i, i] += (1 - r) ** 2
        system[:, j, j] += r**2
        system[:, i, j] = system[:, j, i] = -r * (1 - r)
    solution: Matrix = np.linalg.solve(system, np.eye(count + 1)[count])[:, :count].clip(0, 1)
    return solution
