"""In regression, the ε-tube round the curve."""

import numpy as np
from PySide6.QtCore import Qt

from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import polygon


def draw(stage: Stage) -> None:
    if not ((field := stage.field) and field.is_tube and stage.draws("tint")):
        return
    for upper, lower in zip(field.positive_margin, field.negative_margin, strict=True):
        outline = np.r_[upper, lower[::-1]]
        stage.painter.setRenderHint(stage.painter.RenderHint.Antialiasing, False)
        stage.painter.setPen(Qt.PenStyle.NoPen)
        stage.painter.setBrush(theme.faded(theme.current().of_class(1), 0.14))
        stage.painter.drawPolygon(polygon(stage.projection.to_pixels(outline).clip(-1e6, 1e6)))
