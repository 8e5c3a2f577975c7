"""Between a plot's data and its pixels."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from svmdesk.base.arrays import Mask, Matrix, Vector
from svmdesk.document.outlook import Extent

_TICK_PIXELS = 48  # at least


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, … times a power of ten that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(m * power for m in (1, 2, 5, 10) if m * power >= least * (1 - 1e-9))


def multiples(step: float, low: float, high: float) -> Vector:
    return np.arange(math.ceil(low / step), math.floor(high / step) + 1, dtype=float) * step


def within(area: QRectF, pixels: Matrix) -> Mask:
    x, y = pixels.T
    inside: Mask = (
        (area.left() <= x) & (x <= area.right()) & (area.top() <= y) & (y <= area.bottom())
    )
    return inside


def clipped(line: QLineF, area: QRectF) -> QLineF | None:
    """The part of a segment that lies in `area`."""
    start, stop = 0.0, 1.0
    for origin, rate, low, high in (
        (line.x1(), line.dx(), area.left(), area.right()),
        (line.y1(), line.dy(), area.top(), area.bottom()),
    ):
        if low > high:
            return None
        enter, leave = sorted((edge - origin) / (rate or 1e-300) for edge in (low, high))
        start, stop = max(start, enter), min(stop, leave)
    return QLineF(line.pointAt(start), line.pointAt(stop)) if start < stop else None


class Projection(NamedTuple):
    rect: QRectF
    extent: Extent

    @property
    def pixel(self) -> Vector:
        """The size of a pixel along each axis, in data units."""
        (left, right), (bottom, top) = self.extent
        width, height = max(self.rect.width(), 1), max(self.rect.height(), 1)
        return np.array([(right - left) / width, (top - bottom) / height])

    @property
    def tick_steps(self) -> Vector:
        return np.array([round_step(size * _TICK_PIXELS) for size in self.pixel])

    def to_pixels(self, X: Matrix) -> Matrix:
        """(n, 2) → (n, 2). What is far outside stays within what a painter can take."""
        across, up = self.pixel
        out = np.empty(X.shape)
        out[:, 0] = (X[:, 0] - self.extent.x1[0]) / across + self.rect.left()
        out[:, 1] = (self.extent.x2[1] - X[:, 1]) / up + self.rect.top()
        return out.clip(-1e9, 1e9, out=out)

    def point(self, x1: float, x2: float) -> QPointF:
        return QPointF(*self.to_pixels(np.array([[x1, x2]]))[0])

    def to_data(self, position: QPointF) -> Vector:
        offset = [position.x() - self.rect.left(), self.rect.top() - position.y()]
        place: Vector = [self.extent.x1[0], self.extent.x2[1]] + self.pixel * offset
        return place

    def area(self, extent: Extent) -> QRectF:
        (left, right), (bottom, top) = extent
        return QRectF(self.point(left, top), self.point(right, bottom))
