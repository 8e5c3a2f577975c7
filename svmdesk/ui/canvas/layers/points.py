"""The points, each class in its own colour and shape."""

import numpy as np

from svmdesk.base.arrays import Indices
from svmdesk.svm.classes import REST
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.painting import marks


def draw(stage: Stage) -> None:
    _draw(stage, np.flatnonzero(stage.in_view))


def draw_over_cards(stage: Stage) -> None:
    """Where a label found no free place, the points show through it."""
    if stage.cards:
        covered = stage.under(stage.cards, stage.pixels)
        _draw(stage, np.flatnonzero(covered & stage.in_view))


def _draw(stage: Stage, rows: Indices) -> None:
    t = stage.scene.drawn_classes(stage.scene.points.t)
    if not stage.is_sparse:
        # In a fixed shuffle, so that no class covers another.
        rows = rows[(stage.scene.points.ids[rows] * 40503).astype(np.uint8).argsort(kind="stable")]
    else:
        # Discs last: other shapes' corners show from under a disc in the same place.
        rows = rows[(t[rows] == 1).argsort(kind="stable")]
    groups = [(rows, 1.0)]
    if (problem := stage.scene.problem) and REST not in problem:
        takes_part = np.isin(t[rows], problem)
        groups = [(rows[~takes_part], 0.22), (rows[takes_part], 1.0)]
    for group, opacity in groups:
        stage.painter.setOpacity(opacity)
        for batch in stage.fading(group, stage.opacities):
            for size, chosen in stage.by_size(batch):
                pixels, radius = stage.pixels.take(chosen, axis=0), size * stage.radius
                marks.stamp_points(stage.painter, pixels, t[chosen], radius, stage.vector)
