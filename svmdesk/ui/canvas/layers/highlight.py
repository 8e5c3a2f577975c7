"""The selected points and the hovered one."""

from PySide6.QtCore import QPointF

from svmdesk.ui import marks
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.drawing import Stamp, tag


def draw_behind(stage: Stage) -> None:
    if len(stage.selection):
        selected = stage.scene.points.has(stage.selection)
        stage.stamp(Stamp(marks.halo, stage.ring_radius + 5, 1.0), selected)


def draw(stage: Stage) -> None:
    """Bring a lone selected point and the hovered one to the front, and name the latter."""
    points = stage.scene.points
    lone = stage.selection.tolist() if len(stage.selection) == 1 else []
    for point in dict.fromkeys([*lone, stage.hovered]):
        if point is None or (row := points.rows(point)[0]) < 0:
            continue
        here, reach = points.ids == point, stage.ring_radius + 5
        if point == stage.hovered:
            stage.stamp(Stamp(marks.halo, reach, 0.5), here)
        stage.stamp(Stamp(marks.marker, stage.radius, points.t[row]), here)
        if point == stage.hovered and stage.in_view[row]:
            below = QPointF(*stage.pixels[row]) + QPointF(0, reach + 2)
            tag(stage.painter, f"#{row + 1}", below, (0, 1), stage.projection.rect, size=13)
