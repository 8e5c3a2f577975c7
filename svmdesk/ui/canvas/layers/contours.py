"""The boundary, solid, and the margins, dashed in the colours of their classes."""

from functools import lru_cache

import numpy as np
from PySide6.QtGui import QColor, QPen

from svmdesk.document.outlook import Pair
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme


def boundary_pen() -> QPen:
    return theme.pen(theme.current().ink, 3.0)


def even_pen() -> QPen:
    """For P = 0.5."""
    return theme.pen(theme.current().rival, 2.6, (3, 3))


def margin_pen(colour: QColor) -> QPen:
    return theme.pen(colour.darker(120), 1.8, (8, 5))


@lru_cache(maxsize=16)
def _pens(colours: theme.Theme, classes: Pair | None, weight: float) -> tuple[QPen, ...]:
    """For the two margins, the boundary and P = 0.5."""
    sides = map(colours.of_class, classes) if classes else [colours.muted] * 2
    pens = *map(margin_pen, sides), boundary_pen(), even_pen()
    for pen in pens:
        pen.setWidthF(weight * pen.widthF())
    return pens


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
    classes = tuple(stage.scene.sided(np.array([1.0, -1.0])).tolist())
    # In a crowd, a class's colour would be lost among its points.
    positive, negative, *others = _pens(
        colours, None if stage.is_crowded else classes, stage.weight
    )
    curves = []
    if margins and stage.draws("margins"):
        curves += [(field.positive_margin, positive), (field.negative_margin, negative)]
    if boundary:
        curves += zip((field.boundary, field.even or []), others, strict=True)
    for lines, pen in curves:
        stage.curves(lines, pen, field.is_exact)
