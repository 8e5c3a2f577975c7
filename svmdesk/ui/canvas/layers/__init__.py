"""The canvas's layers. Each is a function of a `Stage`."""

from svmdesk.ui.canvas.layers import (
    axis_names,
    conflict,
    contours,
    highlight,
    margin_width,
    points,
    rings,
    stacks,
    tint,
)

# From back to front.
LAYERS = (
    tint.draw,
    axis_names.draw,
    conflict.draw_behind,
    contours.draw,
    highlight.draw_behind,
    rings.draw_behind,
    stacks.draw,
    points.draw,
    rings.draw,
    conflict.draw,
    highlight.draw,
    margin_width.draw,
)
