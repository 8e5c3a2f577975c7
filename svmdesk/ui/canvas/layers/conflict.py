"""Why no hard margin exists: the points that conflict and, in the plane, the hulls that meet."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from svmdesk.solver.types import Matrix
from svmdesk.text import tr
from svmdesk.ui import marks, theme
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.drawing import Stamp, polygon, tag


def conflict_mark(painter: QPainter, radius: float, _: float) -> None:
    painter.setPen(theme.pen(theme.current().bad, 2.5))
    painter.setBrush(theme.faded(theme.current().bad, 0.12))
    painter.drawEllipse(marks.ORIGIN, radius, radius)


def draw_hulls(stage: Stage, hulls: tuple[Matrix, Matrix]) -> None:
    for hull, t in zip(hulls, (1, -1), strict=True):
        colour = theme.current().of_class(t)
        stage.painter.setPen(theme.pen(colour, 2))
        stage.painter.setBrush(theme.faded(colour, 0.16))
        stage.painter.drawPolygon(polygon(stage.projection.to_pixels(hull)))


def draw_behind(stage: Stage) -> None:
    if stage.report and stage.report.hulls:
        stage.dim_if_provisional()
        draw_hulls(stage, stage.report.hulls)


def draw(stage: Stage) -> None:
    report, painter = stage.report, stage.painter
    if not report or (weights := report.fit.conflict) is None:
        return
    stage.dim_if_provisional()
    points = report.scene.points
    conflicting = stage.scene.points.has(points.ids[weights > 0])
    stage.stamp(Stamp(conflict_mark, stage.ring_radius + 1), conflicting)
    if report.hulls:
        shared = stage.projection.point(*(weights @ points.X / 2))
        painter.setPen(theme.pen(theme.current().paper, 1.5))
        painter.setBrush(theme.current().bad)
        painter.drawPolygon([shared + QPointF(*d) for d in ((7, 0), (0, 7), (-7, 0), (0, -7))])
        above = shared - QPointF(0, stage.ring_radius + 5)
        tag(painter, tr("in both hulls"), above, (0, -1), colour=theme.current().bad)
