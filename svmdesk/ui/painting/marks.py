"""How a point, a ring and an error look, in every view."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QIcon, QPainter

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.svm.classes import LABELS, REST, places
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import Stamp, sprites, stamp_each

ORIGIN = QPointF(0, 0)


def radius_for(count: int) -> float:
    """Markers shrink as a scene fills."""
    steps = ((60, 7.0), (300, 4.6), (1000, 3.4), (3000, 2.6))
    return next((radius for most, radius in steps if count <= most), 2.0)


def sizes_for(weights: Vector) -> Vector:
    """A marker's area follows its weight, in steps and within limits."""
    sizes: Vector = 2 ** (np.rint(2 * np.log2(weights)).clip(-4, 6) / 4)
    return sizes


def marker(painter: QPainter, radius: float, t: float) -> None:
    colour = theme.current().of_class(t)
    painter.setBrush(colour)
    painter.setPen(theme.pen(colour.darker(150), min(1.0, radius / 5)))
    _shape(painter, radius, t)


def hollow_marker(painter: QPainter, radius: float, t: float) -> None:
    painter.setBrush(theme.current().paper)
    painter.setPen(theme.pen(theme.current().of_class(t), max(1.0, radius / 3.2)))
    _shape(painter, 0.85 * radius, t)


def stamp_points(
    painter: QPainter,
    pixels: Matrix,
    t: Vector,
    radius: float,
    vector: bool,
    paint: Callable[[QPainter, float, float], None] = marker,
) -> None:
    which = places(t)
    stamps = [Stamp(paint, radius, label) for label in (*LABELS, REST)[: which.max(initial=1) + 1]]
    stamp_each(painter, stamps, which, pixels, vector)


def _star(corners: int, outer: float, inner: float, turn: float = 0) -> list[tuple[float, float]]:
    angles = [math.pi * (k + turn) / corners for k in range(2 * corners)]
    return [
        ((inner if k % 2 else outer) * math.sin(a), -(inner if k % 2 else outer) * math.cos(a))
        for k, a in enumerate(angles)
    ]


# Of about equal area. +1 is a disc.
_SHAPES = {
    -1.0: [(-0.88, -0.88), (0.88, -0.88), (0.88, 0.88), (-0.88, 0.88)],
    2.0: _star(3, 1.3, 0.65),
    3.0: _star(2, 1.25, 1.15),
    4.0: _star(3, 1.3, 0.65, 1),
    5.0: _star(5, 1.35, 0.65),
    6.0: _star(3, 1.1, 1.1),
    7.0: _star(4, 1.35, 0.6, 1),
}


def _shape(painter: QPainter, radius: float, t: float) -> None:
    if t in _SHAPES:
        painter.drawPolygon([QPointF(x * radius, y * radius) for x, y in _SHAPES[t]])
    else:
        painter.drawEllipse(ORIGIN, radius, radius)


def solid_ring(painter: QPainter, radius: float, width: float) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(theme.pen(theme.faded(theme.current().ink, min(1.0, radius / 8.5)), width))
    painter.drawEllipse(ORIGIN, radius, radius)


def dashed_ring(painter: QPainter, radius: float, width: float) -> None:
    period = 2 * math.pi * radius / (8 if radius > 8 else 6)
    colour = theme.faded(theme.current().ink, min(0.85, radius / 12))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(theme.pen(colour, width, (0.58 * period, 0.42 * period)))
    painter.drawEllipse(ORIGIN, radius, radius)


def cross(painter: QPainter, radius: float, _: float) -> None:
    arms = [QLineF(-radius, -radius, radius, radius), QLineF(-radius, radius, radius, -radius)]
    painter.setPen(
        theme.pen(theme.faded(theme.current().bad, min(1.0, radius / 6.5)), 0.22 * radius)
    )
    painter.drawLines(arms)


def error_stamp(marker_radius: float) -> Stamp:
    """It goes behind the marker, whose class must stay plain to see."""
    return Stamp(cross, 1.65 * marker_radius)


def alert(painter: QPainter, radius: float, _: float) -> None:
    painter.setPen(theme.pen(theme.current().bad, min(2.5, radius / 5)))
    painter.setBrush(theme.faded(theme.current().bad, 0.12))
    painter.drawEllipse(ORIGIN, radius, radius)


def halo(painter: QPainter, radius: float, opacity: float) -> None:
    painter.setPen(theme.pen(theme.faded(theme.current().accent, opacity), 1.5))
    painter.setBrush(theme.faded(theme.current().halo, 0.55 * opacity))
    painter.drawEllipse(ORIGIN, radius, radius)


def class_icon(t: float) -> QIcon:
    return QIcon(sprites((Stamp(marker, 6.0, t),), 2.0, theme.current()))
