"""A field's tint as outlines, for vector files."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from svmdesk.base.arrays import Matrix
from svmdesk.field.grids import Field
from svmdesk.field.level_curves import thinned, tracer


def _rings(regions: Any) -> list[Matrix]:
    """The closed outlines in what contourpy's `filled` returns."""
    return [
        points[start:stop]
        for points, offsets in zip(*regions, strict=True)
        for start, stop in pairwise(offsets)
    ]


def tint_regions(field: Field) -> Iterator[tuple[int, list[Matrix]]]:
    """Values of the tint, each with its outlines, to be painted in this order.

    Where the tint is f, they run outwards from f = 0, and each region holds the later ones.
    Coordinates run from 0 to 1, from the top left.
    """
    most = 500 if field.is_by_class else 130
    across, down = (
        np.linspace(0, size - 1, min(size, most)).round() for size in field.tint.T.shape
    )
    tint = field.tint[np.ix_(down.astype(int), across.astype(int))]

    def outlines(z: Matrix, *levels: float) -> Iterator[list[Matrix]]:
        contours = tracer(across / across[-1], down / down[-1], z)
        for least in levels:
            yield thinned(_rings(contours.filled(least, np.inf)), np.full(2, 2 / most), 3)

    if field.is_by_class:
        for value in np.unique(tint).tolist():
            yield value, next(outlines((tint == value).astype(float), 0.4))
        return
    edges = np.linspace(0.15, 1, 17) ** 1.5 * 127
    for side in (1, -1):
        for high, rings in zip(
            edges[1:], outlines(side * (tint - 127.0), *edges[:-1]), strict=True
        ):
            yield 127 + side * round(high), rings


def band_outlines(field: Field) -> list[Matrix]:
    """Of the region |f| < 1, in the user's units."""
    if field.f is None:
        return []
    x1, x2 = (
        np.linspace(*ends, n)
        for ends, n in zip(field.viewport.extent, field.f.T.shape, strict=True)
    )
    return _rings(tracer(x1, x2, field.f).filled(-1, 1))
