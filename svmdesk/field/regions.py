"""With several classes: which one is predicted where, and the borders between them."""

from collections.abc import Callable, Generator, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.document.model import Embedding
from svmdesk.field import grids
from svmdesk.field.grids import Field, Surface, Viewport
from svmdesk.field.level_curves import lines_at, thinned, tracer
from svmdesk.svm import classes
from svmdesk.svm.ensemble import Ensemble

DISPUTED = 8  # added to a class's place in `Field.tint`


SHADES = 12  # of a class's probability; the tint has a set of places for each, after those two
UNDEFINED = DISPUTED * (2 + SHADES)  # in `Field.tint`, where the map is
_COARSE = 3  # nodes that share one


def _shades(
    fs: list[Matrix],
    winner: NDArray[Any],
    probabilities: Callable[[Sequence[Vector]], Matrix],
    step: int,
) -> Generator[None, None, NDArray[np.uint8]]:
    """How probable the predicted class is."""
    shade = np.empty(winner.shape, np.uint8)
    columns = np.arange(winner.shape[1])
    for start in range(0, len(winner), 20 * step):
        rows, sampled = (
            winner[start : start + 20 * step],
            np.s_[start : start + 20 * step : step, ::step],
        )
        chances = probabilities([f[sampled].ravel() for f in fs]).reshape(
            *winner[sampled].shape, -1
        )
        own = chances[np.arange(len(rows))[:, None] // step, columns // step, rows]
        shade[start : start + 20 * step] = 2 + np.minimum(np.nan_to_num(own) * SHADES, SHADES - 1)
        yield
    return shade


def regions_of(
    ensemble: Ensemble,
    space: Embedding,
    viewport: Viewport,
    exact: bool,
    probabilities: Callable[[Sequence[Vector]], Matrix] | None = None,
) -> Generator[None, None, Field]:
    surfaces = [Surface(fit.function, space) for fit in ensemble.fits.values() if fit.function]
    cost = sum(surface.cost + 20 for surface in surfaces)
    step = 1 if exact else grids.draft_step(cost, viewport)
    x1, x2 = viewport.nodes(step)
    fs = []
    for surface in surfaces:
        with np.errstate(over="ignore", invalid="ignore"):
            fs.append((yield from grids.evaluate(surface, x1, x2)))
        yield
    undefined = np.isnan(fs).any(axis=0) if space.feature_map else np.False_
    known = [np.where(undefined, 0, f) for f in fs] if undefined.any() else fs
    winner, disputed = ensemble.vote(known)
    corners = np.array([winner[:-1, :-1], winner[1:, :-1], winner[:-1, 1:], winner[1:, 1:]])
    is_mixed, borders = (corners != corners[0]).any(axis=0), list[Matrix]()
    # A border is where one vote turns, or two scores cross, and that changes the winner.
    for k, (a, b) in enumerate(combinations(range(len(ensemble.labels)), 2)):
        yield
        has_a, has_b = (corners == a).any(axis=0), (corners == b).any(axis=0)
        counts = is_mixed & (has_a | has_b) if ensemble.is_by_vote else has_a & has_b
        if not counts.any():
            continue
        z = fs[k] if ensemble.is_by_vote else fs[a] - fs[b]
        for line in lines_at(tracer(x1, x2, z), 0):
            middles = (line[1:] + line[:-1]) / 2
            row, column = x2[1:-1].searchsorted(middles[:, 1]), x1[1:-1].searchsorted(middles[:, 0])
            edges = np.diff(counts[row, column], prepend=False, append=False)
            borders += [
                line[start : end + 1] for start, end in np.flatnonzero(edges).reshape(-1, 2)
            ]
    borders = thinned(borders, viewport.pixel, 5 if exact else 2)
    places = classes.places(np.array(ensemble.labels)).astype(np.uint8)
    shade = disputed.astype(np.uint8)
    if probabilities:
        shade = yield from _shades(known, winner, probabilities, _COARSE if exact else 1)
    tint = np.where(undefined, UNDEFINED, places[winner] + DISPUTED * shade)[::-1]
    return Field(viewport, tint, borders, [], [], exact, 0.0, is_by_class=True)
