"""Explicit features, for kernels that have few: sums over support vectors then go through w."""

import numpy as np

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.solver.jit import entry, lean_entry


@entry
def monomials(points: Matrix, parent: Indices, axis: Indices, weight: Vector) -> Matrix:
    """Row m > 0 is row parent[m] times points[axis[m]], row 0 is 1; then each is weighted."""
    n = points.shape[1]
    out = np.empty((len(parent), n))
    for i in range(n):
        out[0, i] = 1.0
    for m in range(1, len(parent)):
        row, lower, factor = out[m], out[parent[m]], points[axis[m]]
        for i in range(n):
            row[i] = lower[i] * factor[i]
    for m in range(len(parent)):
        scale = weight[m]
        for i in range(n):
            out[m, i] *= scale
    return out


@lean_entry
def recentre(points: Matrix, centre: Vector, out: Matrix) -> None:
    """Choose a centre near points that are far from the origin, and subtract it exactly."""
    for k in range(len(points)):
        least, most = np.inf, -np.inf
        for i in range(points.shape[1]):
            least, most = min(least, points[k, i]), max(most, points[k, i])
        near, far = (least, most) if least > 0 else (most, least)
        centre[k] = 0.0
        if least > 0 or most < 0:
            # x − c is exact if |x − c| ≤ |x| and c has no bits below those of x.
            middle = near * min(0.5 + 0.5 * far / near, 1.9)
            centre[k] = (middle + far) - far
        shift = centre[k]
        for i in range(points.shape[1]):
            out[k, i] = points[k, i] - shift
