"""w at its true length, standing on the boundary."""

import numpy as np
from PySide6.QtCore import QLineF

from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import arrow_head


def draw(stage: Stage) -> None:
    solved, field = stage.binary, stage.field
    if not (stage.shows("w_arrow") and solved and field and field.boundary):
        return
    if (w := solved.fit.w) is None or not solved.scene.plane_is_input_space:
        return
    ends = field.boundary[0][[0, -1]]
    ends = ends if (ends[1] - ends[0]) @ [-w[1], w[0]] > 0 else ends[::-1]
    # Towards the end that the margin's width does not use.
    foot, colour = np.array([0.6, 0.4]) @ ends, theme.current().accent
    tip = foot + w * solved.scene.axes_scaling.scale
    arrow = QLineF(stage.projection.point(*foot), stage.projection.point(*tip))
    length = max(arrow.length(), 1e-9)
    stage.dim_if_provisional()
    stage.painter.setPen(theme.pen(colour, 3))
    stage.painter.drawLine(arrow.p1(), arrow.pointAt(max(0, 1 - 10 / length)))
    arrow_head(stage.painter, arrow.p2(), arrow.p1(), colour, min(15, length))
    stage.label("w", arrow.pointAt(1 + 13 / length), 4, (0, 0), colour, 17)
