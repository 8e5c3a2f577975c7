"""With several classes: which one is predicted where, and the borders between them."""

from collections.abc import Generator
from itertools import combinations

import numpy as np

from svmdesk.base.arrays import Matrix
from svmdesk.document.model import Scaling
from svmdesk.field import grids
from svmdesk.field.grids import Field, Surface, Viewport
from svmdesk.svm import classes
from svmdesk.svm.ensemble import Ensemble

DISPUTED = 8  # added to a class's place in `Field.tint`


def regions_of(
    ensemble: Ensemble, space: Scaling, viewport: Viewport, exact: bool
) -> Generator[None, None, Field]:
    from contourpy import contour_generator

    surfaces = [Surface(fit.function, space) for fit in ensemble.fits.values() if fit.function]
    cost = sum(surface.function.grid_cost() + 20 for surface in surfaces)
    step = 1 if exact else grids.draft_step(cost, viewport)
    x1, x2 = viewport.nodes(step)
    fs = []
    for surface in surfaces:
        with np.errstate(over="ignore", invalid="ignore"):
            fs.append(
                np.nan_to_num(
                    (yield from grids.evaluate(surface, x1, x2)),
                    copy=False,
                    posinf=1e300,
                    neginf=-1e300,
                )
            )
        yield
    winner, disputed = ensemble.vote(fs)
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
        if (
            line := contour_generator(x1, x2, z, line_type="ChunkCombinedNan").lines(0)[0][0]
        ) is None:
            continue
        line = np.asarray(line)
        middles = (line[1:] + line[:-1]) / 2
        row, column = x2[1:-1].searchsorted(middles[:, 1]), x1[1:-1].searchsorted(middles[:, 0])
        edges = np.diff(
            counts[row, column] & np.isfinite(middles[:, 0]), prepend=False, append=False
        )
        for start, stop in np.flatnonzero(edges).reshape(-1, 2):
            borders.append(grids.thinned(line[start : stop + 1], viewport.pixel, 5 if exact else 2))
    places = classes.places(np.array(ensemble.labels)).astype(np.uint8)
    tint = (places[winner] + DISPUTED * disputed.astype(np.uint8))[::-1]
    return Field(viewport, tint, borders, [], [], exact, 0.0, is_by_class=True)
