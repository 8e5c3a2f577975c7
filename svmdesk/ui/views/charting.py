"""Pieces that the views' charts share."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.document.points import Points
from svmdesk.text import numbers
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import RIGHT
from svmdesk.ui.painting import marks
from svmdesk.ui.painting.drawing import Stamp, polyline, stamp_at, write
from svmdesk.ui.painting.plot import Chart, Ticks
from svmdesk.ui.painting.projection import Projection, within
from svmdesk.ui.views.sheet import Sheet

CAPTION = 17  # pixels above a chart for its title, and below for its horizontal axis's name


def columns(area: QRectF, *shares: float, gap: float = 18) -> list[QRectF]:
    unit = (area.width() - gap * (len(shares) - 1)) / sum(shares)
    lefts = np.cumsum([0, *shares[:-1]]) * unit + gap * np.arange(len(shares))
    return [
        QRectF(round(area.left() + left), area.top(), round(share * unit), area.height())
        for left, share in zip(lefts, shares, strict=True)
    ]


def below(area: QRectF, y: float) -> QRectF:
    return area.adjusted(0, y - area.top(), 0, 0)


def place(chart: Chart, area: QRectF) -> None:
    inner = area.adjusted(0, CAPTION - 6, 0, -CAPTION + 3)
    if chart.geometry() != inner:
        chart.setGeometry(inner)


def decades(low: float, high: float) -> Ticks:
    """Ticks for an axis of logarithms."""
    return [
        (k, numbers.exact(10.0**k) if -4 < k < 5 else f"1e{k}".replace("-", "−"))
        for k in range(math.ceil(low), math.floor(high) + 1)
    ]


@contextmanager
def charted(
    painter: QPainter, chart: Chart, title: str, across: str, grid: bool = True
) -> Iterator[Projection]:
    """Name a chart, rule it, and clip to it."""
    projection, colours = chart.projection, theme.current()
    rect = projection.rect
    write(painter, QRectF(rect.left(), rect.top() - 22, rect.width(), 19), title, 14, bold=True)
    name = QRectF(rect.left(), rect.bottom() + 21, rect.width(), CAPTION)
    write(painter, name, across, 13, colours.muted, align=RIGHT)
    outer = painter.clipBoundingRect()
    painter.save()
    painter.setClipRect(rect.adjusted(-1, -5, 5, 5), Qt.ClipOperation.IntersectClip)
    for value, _ in chart.ticks(1) if grid else ():
        y = round(projection.point(0, value).y())
        painter.fillRect(QRectF(rect.left(), y, rect.width(), 1), colours.grid)
    try:
        yield projection
    finally:
        painter.restore()
        painter.setClipRect(outer)  # restoring does not widen an SVG's clip again


def curve(painter: QPainter, projection: Projection, pen: QPen, x: Vector, y: Vector) -> None:
    """Gaps are left where y is not finite."""
    pixels = projection.to_pixels(np.column_stack([x, y])).clip(-1e4, 1e4)
    edges = np.flatnonzero(np.diff(np.isfinite(y), prepend=False, append=False))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for start, stop in edges.reshape(-1, 2):
        polyline(painter, pen, pixels[start:stop])


def cursor(painter: QPainter, projection: Projection, x: float, pen: QPen | None = None) -> None:
    at, rect = projection.point(x, 0).x(), projection.rect
    painter.setPen(pen or theme.pen(theme.current().accent, 2))
    painter.drawLine(QLineF(at, rect.top(), at, rect.bottom()))


def key_entry(painter: QPainter, area: QRectF, pen: QPen, text: str, size: int = 14) -> float:
    """A sample of a curve and its name. Return the y of the lower edge."""
    painter.setPen(pen)
    painter.drawLine(QLineF(area.left(), area.top() + 9, area.left() + 24, area.top() + 9))
    return write(painter, area.adjusted(32, 0, 0, 0), text, size)


def nearest(pixels: Matrix, ids: Indices, position: QPointF | None) -> int | None:
    """The id of the mark under the pointer, if there is one."""
    if position is None or not len(ids):
        return None
    distance = np.nan_to_num(np.hypot(*(pixels - [position.x(), position.y()]).T), nan=np.inf)
    return int(ids[distance.argmin()]) if distance.min() < 10 else None


def dots(sheet: Sheet, painter: QPainter, pixels: Matrix, points: Points) -> None:
    """A mark for each point that has a place, with a halo on those that are pointed at."""
    seen, radius = within(sheet.area, pixels), min(6.0, marks.radius_for(len(pixels)))
    rows, t = np.flatnonzero(seen), sheet.workspace.scene.drawn_classes(points.t)
    # Thousands lie on one line, where one of each class to a pixel is the same picture.
    rows = rows[np.unique(16 * pixels[rows, 0].round() + t[rows], return_index=True)[1]]
    lit = seen & points.has(sheet.workspace.pointed_at)
    marks.stamp_points(painter, pixels[rows], t[rows], radius, sheet.is_vector)
    if np.count_nonzero(lit) <= 200:
        stamp_at(painter, Stamp(marks.halo, radius + 7, 1.0), pixels[lit], sheet.is_vector)
        marks.stamp_points(painter, pixels[lit], t[lit], radius + 1, sheet.is_vector)
