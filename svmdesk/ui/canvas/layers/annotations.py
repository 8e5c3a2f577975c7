"""A lecturer's strokes, arrows and words."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF

from svmdesk.text import printable
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import arrow_head, polyline, tag

TEXT_SIZE = 18
_FAR = 1e5  # pixels; Qt draws nothing reliable much further out


def draw(stage: Stage) -> None:
    for each in stage.placing.annotations:
        painter, colour = stage.painter, theme.current().rival
        pixels = stage.projection.to_pixels(np.array(each.places))
        if np.abs(pixels).max() > _FAR:
            continue
        first, last = QPointF(*pixels[0]), QPointF(*pixels[-1])
        if each.kind == "text":
            tag(painter, printable(each.text), first, (1, 0), colour=colour, size=TEXT_SIZE)
        elif each.kind == "pen":
            polyline(painter, theme.pen(colour, 3), pixels, stage.vector)
        elif length := (shaft := QLineF(first, last)).length():
            painter.setPen(theme.pen(colour, 3))
            painter.drawLine(first, shaft.pointAt(max(0, 1 - 10 / length)))
            arrow_head(painter, last, first, colour, 16)
