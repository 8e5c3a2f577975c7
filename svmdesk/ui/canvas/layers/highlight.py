"""The selected points and the hovered one."""

import numpy as np
from PySide6.QtCore import QPointF

from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.painting import marks
from svmdesk.ui.painting.drawing import Stamp


def draw_behind(stage: Stage) -> None:
    if len(stage.workspace.selection):
        selected = stage.scene.points.has(stage.workspace.selection)
        stage.stamp(Stamp(marks.halo, stage.ring_radius + 5, 1.0), selected)
    if marked := stage.workspace.transient.spotlight.points:
        stage.stamp(Stamp(marks.halo, stage.ring_radius + 7, 1.0), stage.scene.points.has(marked))
    if stage.shows("rings"):
        stage.stamp(Stamp(marks.halo, stage.ring_radius + 4, 0.8), stage.rows.is_support)


def draw(stage: Stage) -> None:
    """Bring a lone selected point and the hovered one to the front, and name the latter."""
    points, spotlight = stage.scene.points, stage.workspace.transient.spotlight
    for row, name in zip(points.rows(spotlight.points), spotlight.names, strict=False):
        if row >= 0 and stage.in_view[row]:
            stage.label(
                name,
                QPointF(*stage.pixels[row]),
                stage.ring_radius + 9,
                colour=theme.current().accent,
            )
    lone = stage.workspace.selection.tolist() if len(stage.workspace.selection) == 1 else []
    for point in dict.fromkeys([*lone, stage.workspace.transient.hovered]):
        if point is None or (row := points.rows(point)[0]) < 0:
            continue
        here, reach = points.ids == point, stage.ring_radius + 5
        if point == stage.workspace.transient.hovered:
            stage.stamp(Stamp(marks.halo, reach, 0.5), here)
        (size, _), t = (
            next(stage.by_size(np.array([row]))),
            stage.scene.drawn_classes(points.t[[row]]),
        )
        marks.stamp_points(stage.painter, stage.pixels[[row]], t, size * stage.radius, stage.vector)
        if point == stage.workspace.transient.hovered and stage.in_view[row]:
            stage.label(f"#{row + 1}", QPointF(*stage.pixels[row]), reach + 2, (0, 1), size=13)
