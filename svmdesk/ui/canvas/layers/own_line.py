"""The student's own line, its margins, its handles, and the points that violate them."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF

from svmdesk.base.arrays import Matrix
from svmdesk.document.scene import Line, Scene
from svmdesk.teaching.own_line import score_line
from svmdesk.text import numbers
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.painting import marks
from svmdesk.ui.painting.drawing import Stamp
from svmdesk.ui.painting.projection import clipped


def handles(scene: Scene, line: Line) -> Matrix:
    """The two that turn the line, the one that slides it, and the one on the +1 margin."""
    ends, w = np.array([line.start, line.end]), score_line(scene, line).w
    middle = ends.mean(axis=0)
    return np.array([*ends, middle, middle + w / (w @ w) * scene.axes_scaling.scale])


def draw(stage: Stage) -> None:
    if not (line := stage.workspace.own_line):
        return
    painter, colour, rect = stage.painter, theme.current().own, stage.projection.rect
    start, end, middle, margin = (
        QPointF(*p) for p in stage.projection.to_pixels(handles(stage.scene, line))
    )
    far = (end - start) * (1e5 / max(QLineF(start, end).length(), 1e-9))
    for side in (1, -1, 0):
        through = middle + (margin - middle) * side
        if visible := clipped(QLineF(through - far, through + far), rect):
            painter.setPen(theme.pen(colour, 1.8, (8, 5)) if side else theme.pen(colour, 3))
            painter.drawLine(visible)
            if side:
                stage.label(numbers.label(side), visible.pointAt(0.06), 6, (0, 0), colour, 13)
    part = stage.scene.binary or stage.scene
    violators = stage.scene.points.has(part.points.ids[score_line(part, line).violates])
    stage.stamp(Stamp(marks.alert, stage.ring_radius + 3), violators)
    painter.setPen(theme.pen(colour, 1.2))
    painter.drawLine(middle, margin)
    painter.setPen(theme.pen(colour, 2.5))
    for place in (start, end, middle, margin):
        painter.setBrush(colour if place is middle else theme.current().paper)
        painter.drawPolygon([place + QPointF(*d) for d in ((9, 0), (0, 9), (-9, 0), (0, -9))])
