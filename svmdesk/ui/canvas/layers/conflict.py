"""Why no hard margin exists: the points that conflict and, in the plane, one in both hulls."""

from PySide6.QtCore import QPointF

from svmdesk.text import tr
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.painting import marks
from svmdesk.ui.painting.drawing import Stamp


def draw(stage: Stage) -> None:
    solved = stage.binary
    if not solved or (weights := solved.fit.conflict) is None:
        return
    stage.dim_if_provisional()
    painter, points = stage.painter, solved.scene.points
    conflicting = stage.scene.points.has(points.ids[weights > 0])
    stage.stamp(Stamp(marks.alert, stage.ring_radius + 1), conflicting)
    if solved.conflict_hulls:
        shared = stage.projection.point(*(weights @ solved.scene.places / 2))
        painter.setPen(theme.pen(theme.current().paper, 1.5))
        painter.setBrush(theme.current().bad)
        painter.drawPolygon([shared + QPointF(*d) for d in ((7, 0), (0, 7), (-7, 0), (0, -7))])
        stage.label(tr("in both hulls"), shared, stage.ring_radius + 5, colour=theme.current().bad)
