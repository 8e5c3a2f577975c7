"""Test points, drawn hollow, with a cross behind those that the fit gets wrong."""

import numpy as np

from svmdesk.base.arrays import Mask
from svmdesk.document.planes import opacities
from svmdesk.teaching.held_out import HeldOut
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.painting import marks
from svmdesk.ui.painting.drawing import stamp_at
from svmdesk.ui.painting.projection import within


def draw(stage: Stage) -> None:
    if len(stage.test_pixels):
        _draw(stage, within(stage.projection.rect.adjusted(-9, -9, 9, 9), stage.test_pixels))


def draw_over_cards(stage: Stage) -> None:
    if stage.cards:
        _draw(stage, stage.under(stage.cards, stage.test_pixels))


def _draw(stage: Stage, seen: Mask) -> None:
    if not seen.any():
        return
    points, painter, pixels = stage.scene.test_points, stage.painter, stage.test_pixels
    radius = min(stage.radius, marks.radius_for(len(points)) + 0.5)
    outcome: HeldOut | None = stage.workspace.extra("test")
    if outcome and stage.scene.model.uses_labels and stage.draws("crosses"):
        wrong = points.has(outcome.test.points.ids[outcome.test.is_wrong])
        stamp_at(painter, marks.error_stamp(radius), pixels[seen & wrong], stage.vector)
    for rows in stage.fading(np.flatnonzero(seen), opacities(stage.scene, points)):
        t = stage.scene.drawn_classes(points.t[rows])
        marks.stamp_points(painter, pixels[rows], t, radius, stage.vector, marks.hollow_marker)
