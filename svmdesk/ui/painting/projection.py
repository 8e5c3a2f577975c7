"""Between a plot's data and its pixels."""

import math
from typing import NamedTuple, TypeVar

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from svmdesk.base.arrays import Mask, Matrix, Vector
from svmdesk.document.outlook import Extent

_TICK_PIXELS = 48  # at least
_FAR = 1e9  # pixels: what lies further out is brought within what a painter can take

Along = TypeVar("Along", float, Vector)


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
    def _pixel(self) -> tuple[float, float]:
        (left, right), (bottom, top) = self.extent
        return (right - left) / max(self.rect.width(), 1), (top - bottom) / max(
            self.rect.height(), 1
        )

    @property
    def pixel(self) -> Vector:
        """The size of a pixel along each axis, in data units."""
        return np.array(self._pixel)

    @property
    def tick_steps(self) -> Vector:
        return np.array([round_step(size * _TICK_PIXELS) for size in self._pixel])

    def _mapped(self, x1: Along, x2: Along) -> tuple[Along, Along]:
        (rect, ((left, _), (_, top))), (across, up) = self, self._pixel
        return (x1 - left) / across + rect.left(), (top - x2) / up + rect.top()

    def to_pixels(self, X: Matrix) -> Matrix:
        """(n, 2) → (n, 2)."""
        out = np.empty(X.shape)
        out[:, 0], out[:, 1] = self._mapped(X[:, 0], X[:, 1])
        return np.minimum(np.maximum(out, -_FAR, out=out), _FAR, out=out)

    def point(self, x1: float, x2: float) -> QPointF:
        x, y = self._mapped(float(x1), float(x2))
        return QPointF(min(max(x, -_FAR), _FAR), min(max(y, -_FAR), _FAR))

    def to_data(self, position: QPointF) -> Vector:
        offset = [position.x() - self.rect.left(), self.rect.top() - position.y()]
        place: Vector = [self.extent.x1[0], self.extent.x2[1]] + self.pixel * offset
        return place

    def area(self, extent: Extent) -> QRectF:
        (left, right), (bottom, top) = extent
        return QRectF(self.point(left, top), self.point(right, bottom))
