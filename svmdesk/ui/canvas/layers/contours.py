"""The boundary, solid, and the margins, dashed in the colours of their classes."""

import numpy as np
from PySide6.QtGui import QColor, QPen

from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import draft_lines, polyline


def boundary_pen() -> QPen:
    return theme.pen(theme.current().ink, 3.0)


def even_pen() -> QPen:
    """For P = 0.5."""
    return theme.pen(theme.current().rival, 2.6, (3, 3))


def margin_pen(colour: QColor) -> QPen:
    return theme.pen(colour.darker(120), 1.8, (8, 5))


def draw_behind(stage: Stage) -> None:
    _draw(stage, margins=not stage.is_crowded, boundary=stage.is_sparse)


def draw_in_front(stage: Stage) -> None:
    """Many points would break up the boundary, and a crowd would hide the margins too."""
    _draw(stage, margins=stage.is_crowded, boundary=not stage.is_sparse)


def _draw(stage: Stage, margins: bool, boundary: bool) -> None:
    field, colours = stage.field, theme.current()
    if not (field and (margins or boundary)):
        return
    area, rect = stage.projection.area(field.viewport.extent), stage.projection.rect
    if area.width() > 8 * rect.width() or area.height() > 8 * rect.height():
        return  # from before a zoom, and too coarse for this one
    stage.dim_if_provisional()
    positive, negative = map(colours.of_class, stage.scene.sided(np.array([1.0, -1.0])))
    if stage.is_crowded:  # where a class's colour would be lost among its points
        positive = negative = colours.muted
    curves = []
    if margins and stage.draws("margins"):
        curves += [(field.positive_margin, margin_pen(positive))]
        curves += [(field.negative_margin, margin_pen(negative))]
    if boundary:
        curves += [(field.boundary, boundary_pen()), (field.even or [], even_pen())]
    for lines, pen in curves:
        pen.setWidthF(stage.weight * pen.widthF())
        placed = [stage.projection.to_pixels(line) for line in lines]
        if field.is_exact or stage.provisional or stage.is_figure:
            for line in placed:
                polyline(stage.painter, pen, line, stage.vector)
        elif placed:
            draft_lines(stage.painter, pen, placed)
