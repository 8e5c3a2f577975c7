"""The classes' convex hulls, and the shortest segment between them."""

from PySide6.QtCore import QLineF

from svmdesk.field.hulls import Hulls
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import polygon


def draw(stage: Stage) -> None:
    # They are shown unasked when they explain why no hard margin exists.
    hulls: Hulls | None = stage.workspace.extra("hulls") if stage.shows("hulls") else None
    if not (hulls := hulls or (stage.binary.conflict_hulls if stage.binary else None)):
        return
    painter, colours = stage.painter, theme.current()
    stage.dim_if_provisional()
    for hull, colour in zip(hulls[:2], map(colours.of_class, stage.scene.sides), strict=True):
        painter.setPen(theme.pen(colour, 2))
        painter.setBrush(theme.faded(colour, 0.16))
        if len(hull):
            painter.drawPolygon(polygon(stage.projection.to_pixels(hull)))
    if hulls.gap is not None:
        gap = QLineF(*stage.projection.to_pixels(hulls.gap).ravel())
        painter.setPen(theme.pen(colours.accent, 3))
        painter.setBrush(colours.accent)
        painter.drawLine(gap)
        for place in (gap.p1(), gap.center(), gap.p2()):
            painter.drawEllipse(place, 2.5, 2.5)
