"""Boundaries to compare with: the ROC's threshold, and another method's."""

import numpy as np
from PySide6.QtGui import QColor, QPen

from svmdesk.field.grids import Field
from svmdesk.text import numbers
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme

_SHIFTS = np.array([0, 1, -1, 2, -2, 3, -3, 4, -4]) / 9


def draw_name(stage: Stage, field: Field, name: str, colour: QColor, along: float) -> None:
    """So far `along` the longest curve, or as near to that as it covers no point."""
    if not field.boundary:
        return
    longest = stage.projection.to_pixels(max(field.boundary, key=len))
    longest = longest if longest[0, 1] > longest[-1, 1] else longest[::-1]
    lengths = np.r_[0, np.hypot(*np.diff(longest, axis=0).T).cumsum()]
    wanted = (along + _SHIFTS) % 1 * lengths[-1]
    anchors = np.column_stack([np.interp(wanted, lengths, each) for each in longest.T])
    stage.label_along(name, anchors, colour)


def draw_named(stage: Stage, field: Field | None, name: str, pen: QPen, along: float) -> None:
    if field:
        stage.curves(field.boundary, pen, field.is_exact)
        draw_name(stage, field, name, pen.color(), along)


def threshold_pen() -> QPen:
    return theme.pen(theme.current().rival, 2.6)


def threshold_text(threshold: float) -> str:
    return f"f = {numbers.exact(float(f'{threshold:.6g}'))}"


def draw(stage: Stage) -> None:
    space, colours = stage.workspace, theme.current()
    if stage.shows("roc") and stage.field and (roc := space.extra("roc")):
        draw_named(stage, roc.level, threshold_text(roc.threshold), threshold_pen(), 0.7)
    if rival := space.transient.rival:
        draw_named(stage, space.extra("rival"), rival.name, theme.pen(colours.rival, 3), 0.35)
