"""With one feature: the line that the points lie on, and the graph of f."""

from PySide6.QtCore import QLineF

from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import polyline


def draw(stage: Stage) -> None:
    if not stage.scene.is_on_a_line:
        return
    painter, rect, colours = stage.painter, stage.projection.rect, theme.current()
    y = stage.projection.point(0, 0).y()
    painter.setPen(theme.pen(colours.muted, 2))
    painter.drawLine(QLineF(rect.left(), y, rect.right(), y))
    stage.dim_if_provisional()
    for line in stage.field.graph if stage.field else ():
        pixels = stage.projection.to_pixels(line).clip(-1e5, 1e5)
        polyline(painter, theme.pen(colours.accent, 2.6), pixels, stage.vector)
