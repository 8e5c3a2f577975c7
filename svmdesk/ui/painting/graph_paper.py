"""An exercise's picture, on the screen or in print: graph paper, points, and the solution."""

import math
from collections.abc import Collection, Sequence
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from svmdesk.base.slices import finish
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Field, Viewport
from svmdesk.readout.rows import Role, Rows
from svmdesk.tasks.catalogue import solve_scene
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import CENTRE, RIGHT
from svmdesk.ui.painting import marks
from svmdesk.ui.painting.drawing import Stamp, polyline, put, stamp_at
from svmdesk.ui.painting.plot import tick_text
from svmdesk.ui.painting.projection import Projection, clipped, multiples, round_step

MOST_NUMBERED = 40  # points
_SAMPLES, _MOST_SQUARES = 300, 14  # along a side


@lru_cache(maxsize=32)
def _solved(scene: Scene) -> tuple[Rows, Field | None]:
    outcome = solve_scene(scene)
    return outcome.rows, finish(outcome.field(Viewport(scene.extent, _SAMPLES, _SAMPLES), True))


class GraphPaper:
    """A square that shows the scene's extent."""

    def __init__(self, scene: Scene, area: QRectF) -> None:
        inner = area.adjusted(38, 20, -24, -22)
        side = max(1.0, min(inner.width(), inner.height()))
        square = QRectF(0, 0, side, side)
        square.moveCenter(inner.center())
        self.scene, self.projection = scene, Projection(square, scene.extent)
        self.pixels = self.projection.to_pixels(scene.places)
        self._radius = marks.radius_for(len(self.pixels)) * (1.2 if side > 400 else 0.8)
        self._text = 16 if side > 400 else 11

    def rule(self, painter: QPainter) -> None:
        rect, colours = self.projection.rect, theme.current()
        painter.setFont(theme.font(self._text - 1))
        for axis, (low, high) in enumerate(self.projection.extent):
            step = round_step((high - low) / _MOST_SQUARES)
            step = max(step, 1.0) if high - low >= 4 else step
            for value in multiples(step, low, high).tolist():
                at = self.projection.point(value, value)
                line = QLineF(at.x(), rect.top(), at.x(), rect.bottom())
                box, side = QRectF(at.x() - 30, rect.bottom() + 3, 60, 17), CENTRE
                if axis:
                    line = QLineF(rect.left(), at.y(), rect.right(), at.y())
                    box, side = QRectF(rect.left() - 66, at.y() - 9, 60, 18), RIGHT
                painter.setPen(theme.pen(theme.faded(colours.ink, 0.15 if value else 0.55), 1))
                painter.drawLine(line)
                painter.setPen(colours.muted)
                put(painter, box, side, tick_text(value, step))
        if self.scene.outlook.plane == self.scene.model.features[:2]:
            put(painter, QRectF(rect.right() + 4, rect.bottom() - 16, 20, 18), CENTRE, "x₁")
            put(painter, QRectF(rect.left(), rect.top() - 20, 20, 18), CENTRE, "x₂")

    def curves(self, painter: QPainter, scene: Scene, pen: QPen, margins: bool = True) -> None:
        """The boundary of this scene or of another with the same extent."""
        if not (field := _solved(scene)[1]):
            return
        edges = [*field.positive_margin, *field.negative_margin] * margins
        for lines, each in ((field.boundary, pen), (edges, theme.pen(pen.color(), 1.1, (5, 4)))):
            for line in lines:
                polyline(painter, each, self.projection.to_pixels(line), vector=True)

    def solution(self, painter: QPainter, scene: Scene) -> None:
        self.curves(painter, scene, theme.pen(theme.current().ink, 2.2))
        roles, pixels = _solved(scene)[0].role, self.projection.to_pixels(scene.places)
        for role, ring in ((Role.FREE, marks.solid_ring), (Role.BOUND, marks.dashed_ring)):
            stamp_at(painter, Stamp(ring, 1.7 * self._radius, 1.4), pixels[roles == role], True)

    def line(self, painter: QPainter, pen: QPen, w1: float, w2: float, b: float) -> bool:
        """Draw wᵀx + b = 0. Return whether any of it is on the paper."""
        if not (norm := math.hypot(w1, w2)) or abs(b) > 1e3 * norm:
            return False
        normal, along = np.array([w1, w2]) / norm, 100 * np.array([-w2, w1]) / norm
        ends = (self.projection.point(*(sign * along - normal * b / norm)) for sign in (1, -1))
        if seen := clipped(QLineF(next(ends), next(ends)), self.projection.rect):
            painter.setPen(pen)
            painter.drawLine(seen)
        return seen is not None

    def points(
        self, painter: QPainter, lit: Collection[int] = (), hollow: Sequence[int] = ()
    ) -> None:
        scene, radius = self.scene, self._radius
        t, is_hollow = scene.drawn_classes(scene.points.t), np.isin(range(len(self.pixels)), hollow)
        stamp_at(painter, Stamp(marks.halo, 2.2 * radius, 1.0), self.pixels[sorted(lit)], True)
        for rows, paint in ((~is_hollow, marks.marker), (is_hollow, marks.hollow_marker)):
            marks.stamp_points(painter, self.pixels[rows], t[rows], radius, True, paint)
        painter.setFont(theme.font(self._text, bold=True))
        painter.setPen(theme.current().ink)
        for row, (x, y) in enumerate(self.pixels if len(t) <= MOST_NUMBERED else ()):
            box = QRectF(x + 2.1 * radius - 10, y - 2.1 * radius - 10, 20, 20)
            put(painter, box, CENTRE, str(row + 1))
        for x, y in self.projection.to_pixels(scene.query_places):
            painter.setPen(theme.pen(theme.current().ink, 1.2))
            painter.setBrush(theme.current().paper)
            painter.drawEllipse(QPointF(x, y), 1.4 * radius, 1.4 * radius)
            put(painter, QRectF(x - 10, y - 10, 20, 20), CENTRE, "?")
        painter.setBrush(Qt.BrushStyle.NoBrush)
