"""The lift into a space of two components, where the hyperplane is a line."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from svmdesk.base.arrays import Matrix
from svmdesk.document.outlook import Extent, Pair
from svmdesk.teaching.lift import LEVELS, Lift, slice_of_cube
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import polyline, tag
from svmdesk.ui.painting.plot import draw_grid, tick_text
from svmdesk.ui.painting.projection import Projection, multiples


def draw_flat(
    painter: QPainter, area: QRectF, lift: Lift, risen: float, sides: Pair, vector: bool
) -> Matrix:
    """All but the points. Return their pixels."""
    rect, colours = area.adjusted(48, 8, -12, -26), theme.current()
    (left, bottom), (right, top) = lift.box.tolist()
    projection = Projection(rect, Extent((left, right), (bottom, top)))
    steps, (low, high) = projection.tick_steps, lift.box
    painter.setPen(theme.pen(colours.faint))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(rect)
    draw_grid(painter, projection, steps)
    painter.setOpacity(max(0.0, 4 * risen - 3))
    for axis, side in enumerate(((0, 1.2), (-1.1, 0))):
        for value in multiples(steps[axis], low[axis], high[axis]).tolist():
            place = projection.point(*((left, value) if axis else (value, bottom)))
            tag(painter, tick_text(value, steps[axis]), place, side, None, colours.muted, 12)
    tag(painter, lift.names[0], rect.bottomRight(), (-1, -1), rect)
    tag(painter, lift.names[1], rect.topLeft(), (1, 1), rect)
    painter.save()
    painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
    for line in lift.trail:
        pixels = projection.to_pixels(line).clip(-1e5, 1e5)
        polyline(painter, theme.pen(colours.muted, 1.5), pixels, vector)
    painter.restore()
    middle, half = (low + high) / 2, (high - low) / 2
    for level in LEVELS:
        offset = lift.offset + float(lift.normal @ middle) - level
        corners = slice_of_cube(np.r_[lift.normal * half, 0], offset)[:, :2]
        if len(corners):
            ends = projection.to_pixels(np.unique(corners, axis=0)[[0, -1]] * half + middle)
            colour = colours.of_class(sides[level < 0]) if level else colours.ink
            painter.setPen(theme.pen(colour, 1.8, (8, 5)) if level else theme.pen(colour, 2.6))
            painter.drawLine(QLineF(*ends.ravel()))
            if not level:
                tag(painter, "f = 0", QPointF(*ends[1]), (-1, 0), rect, size=13)
    painter.setOpacity(1)
    flat = low + lift.floor * [1, not lift.trail] * (high - low)
    return projection.to_pixels(flat + risen * (lift.lifted - flat))
