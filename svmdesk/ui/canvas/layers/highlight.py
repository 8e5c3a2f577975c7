"""The selected points and the hovered one."""

from PySide6.QtCore import QPointF

from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.painting import marks
from svmdesk.ui.painting.drawing import Stamp


def draw_behind(stage: Stage) -> None:
    selection, halo = stage.workspace.selection, Stamp(marks.halo, stage.ring_radius + 5, 1.0)
    if len(selection) > 1:
        stage.stamp(halo, stage.scene.points.has(selection))
    elif len(selection) and (row := stage.scene.points.row(selection[0])) is not None:
        stage.stamp_one(stage.grown(halo, stage.size_of(row)), row)
    if marked := stage.workspace.transient.spotlight.points:
        stage.stamp(Stamp(marks.halo, stage.ring_radius + 7, 1.0), stage.scene.points.has(marked))
    if stage.shows("rings"):
        stage.stamp(Stamp(marks.halo, stage.ring_radius + 4, 0.8), stage.rows.is_support)


def draw(stage: Stage) -> None:
    """Bring a lone selected point and the hovered one to the front, and name the latter."""
    points, spotlight = stage.scene.points, stage.workspace.transient.spotlight
    for point, name in zip(spotlight.points, spotlight.names, strict=False):
        if (row := points.row(point)) is not None and stage.in_view[row]:
            stage.label(
                name,
                QPointF(*stage.pixels[row]),
                stage.ring_radius + 9,
                colour=theme.current().accent,
            )
    lone = stage.workspace.selection.tolist() if len(stage.workspace.selection) == 1 else []
    hovered, reach = stage.workspace.transient.hovered, stage.ring_radius + 5
    for each in dict.fromkeys([*lone, hovered]):
        if each is None or (row := points.row(each)) is None:
            continue
        size, (t,) = stage.size_of(row), stage.scene.drawn_classes(points.t[row : row + 1]).tolist()
        if each == hovered:
            stage.stamp_one(stage.grown(Stamp(marks.halo, reach, 0.5), size), row)
        stage.stamp_one(Stamp(marks.marker, size * stage.radius, t), row)
        if each == hovered and stage.in_view[row] and not stage.is_quiet:
            stage.label(f"#{row + 1}", QPointF(*stage.pixels[row]), reach + 2, (0, 1), size=13)
