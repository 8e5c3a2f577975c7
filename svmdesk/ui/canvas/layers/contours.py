"""The boundary, solid, and the margins, dashed in the colours of their classes."""

import numpy as np
from PySide6.QtGui import QColor, QPen

from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import polyline


def boundary_pen() -> QPen:
    return theme.pen(theme.current().ink, 2.6)


def even_pen() -> QPen:
    """For P = 0.5."""
    return theme.pen(theme.current().rival, 2.6, (3, 3))


def margin_pen(colour: QColor) -> QPen:
    return theme.pen(colour.darker(120), 1.8, (8, 5))


def draw_behind(stage: Stage) -> None:
    if not stage.is_crowded:
        _draw(stage)


def draw_in_front(stage: Stage) -> None:
    """A crowd of points would hide the curves."""
    if stage.is_crowded:
        _draw(stage)


def _draw(stage: Stage) -> None:
    field, colours = stage.field, theme.current()
    if not field:
        return
    area, rect = stage.projection.area(field.viewport.extent), stage.projection.rect
    if area.width() > 8 * rect.width() or area.height() > 8 * rect.height():
        return  # from before a zoom, and too coarse for this one
    stage.dim_if_provisional()
    positive, negative = map(colours.of_class, stage.scene.sided(np.array([1.0, -1.0])))
    for lines, pen in (
        (field.positive_margin, margin_pen(positive)),
        (field.negative_margin, margin_pen(negative)),
        (field.boundary, boundary_pen()),
        (field.even or [], even_pen()),
    ):
        for line in lines:
            polyline(stage.painter, pen, stage.projection.to_pixels(line), stage.vector)
