"""Test points, drawn hollow, with a cross behind those that the fit gets wrong."""

import numpy as np

from svmdesk.document.planes import opacities
from svmdesk.teaching.held_out import HeldOut
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.painting import marks
from svmdesk.ui.painting.drawing import stamp_at
from svmdesk.ui.painting.projection import within


def draw(stage: Stage) -> None:
    points, painter = stage.scene.test_points, stage.painter
    if not len(points):
        return
    if margin := stage.placing.margin:
        placed, f = stage.workspace.extra("test_f") or (None, None)
        if placed is not points:
            return  # their f is on its way
        pixels = stage.projection.to_pixels(margin.places_of(points, f))
    else:
        pixels = stage.projection.to_pixels(stage.placing.places_of(points))
    seen = within(stage.projection.rect.adjusted(-9, -9, 9, 9), pixels)
    radius = min(stage.radius, marks.radius_for(len(points)) + 0.5)
    outcome: HeldOut | None = stage.workspace.extra("test")
    if outcome and stage.scene.model.uses_labels:
        wrong = points.has(outcome.test.points.ids[outcome.test.is_wrong])
        stamp_at(painter, marks.error_stamp(radius), pixels[seen & wrong], stage.vector)
    for rows in stage.fading(np.flatnonzero(seen), opacities(stage.scene, points)):
        t = stage.scene.drawn_classes(points.t[rows])
        marks.stamp_points(painter, pixels[rows], t, radius, stage.vector, marks.hollow_marker)
