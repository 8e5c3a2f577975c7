"""Test points, drawn hollow, with a cross behind those that the fit gets wrong."""

from svmdesk.teaching.held_out import HeldOut
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.painting import marks
from svmdesk.ui.painting.drawing import stamp_at
from svmdesk.ui.painting.projection import within


def draw(stage: Stage) -> None:
    points, painter = stage.scene.test_points, stage.painter
    if not len(points):
        return
    pixels = stage.projection.to_pixels(stage.scene.places_of(points))
    seen = within(stage.projection.rect.adjusted(-9, -9, 9, 9), pixels)
    radius = min(stage.radius, marks.radius_for(len(points)) + 0.5)
    outcome: HeldOut | None = stage.workspace.extra("test")
    if outcome and stage.scene.model.uses_labels:
        wrong = points.has(outcome.test.points.ids[outcome.test.is_wrong])
        stamp_at(painter, marks.error_stamp(radius), pixels[seen & wrong], stage.vector)
    marks.stamp_points(
        painter,
        pixels[seen],
        stage.scene.drawn_classes(points.t[seen]),
        radius,
        stage.vector,
        marks.hollow_marker,
    )
