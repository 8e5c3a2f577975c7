"""With the linear kernel, a double arrow from margin to margin, labelled with its length."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF

from svmdesk.text import tr
from svmdesk.ui import theme
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.drawing import arrow_head, tag


def draw(stage: Stage) -> None:
    report, field, painter = stage.report, stage.field, stage.painter
    if not (report and field and field.boundary) or (w := report.fit.w) is None or not w.any():
        return
    # Near the end of the visible boundary that w points away from to its left: points are sparse
    # there, and the place changes smoothly as the line turns.
    first, last = field.boundary[0][[0, -1]]
    if (last - first) @ [-w[1], w[0]] < 0:
        first, last = last, first
    middle, half = first + 0.86 * (last - first), w / (w @ w) * report.scene.model.space.scale
    ends = stage.projection.to_pixels(np.array([middle - half, middle + half]))
    line, ink = QLineF(*ends.ravel()), theme.current().ink
    stage.dim_if_provisional()
    if line.length() > 14:
        painter.setPen(theme.pen(ink, 1.4))
        painter.drawLine(line.pointAt(5 / line.length()), line.pointAt(1 - 5 / line.length()))
        arrow_head(painter, line.p1(), line.p2(), ink, min(10, line.length() / 2.5))
        arrow_head(painter, line.p2(), line.p1(), ink, min(10, line.length() / 2.5))
    text = tr("width {width}", width=report.figures["width"].text)
    if not stage.projection.rect.contains(line.center()):
        return
    # Beyond the arrow's +1 end, or beside its middle when that end is out of sight.
    rect, along = stage.projection.rect, line.unitVector()
    anchor, side = line.p2(), (along.dx(), along.dy())
    if not rect.adjusted(90, 24, -90, -24).contains(anchor):
        anchor, side = line.center(), (along.dy(), -along.dx())
    reach = max(abs(side[0]), abs(side[1]), 1e-9)
    tag(painter, text, anchor + QPointF(*side) * 5, (side[0] / reach, side[1] / reach), rect)
