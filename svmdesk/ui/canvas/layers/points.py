"""The points, each class in its own colour and shape."""

import numpy as np

from svmdesk.ui import marks
from svmdesk.ui.canvas.stage import Stage


def draw(stage: Stage) -> None:
    t, rows = stage.scene.points.t, np.flatnonzero(stage.in_view)
    if stage.is_crowded:
        # In a fixed shuffle, so that no class covers another.
        rows = rows[(stage.scene.points.ids[rows] * 40503).astype(np.uint8).argsort(kind="stable")]
    else:
        # Discs last: other shapes' corners show from under a disc in the same place.
        rows = rows[(t[rows] == 1).argsort(kind="stable")]
    pixels = stage.pixels.take(rows, axis=0)
    marks.stamp_points(stage.painter, pixels, t[rows], stage.radius, stage.vector)
