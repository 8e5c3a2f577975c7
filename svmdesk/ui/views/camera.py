"""Looking at the cube [−1, 1]³ from any side, without OpenGL."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from svmdesk.solver.types import Matrix, Vector
from svmdesk.ui import theme
from svmdesk.ui.drawing import polygon, segments, write
from svmdesk.ui.plot import tick_text
from svmdesk.ui.projection import multiples, round_step
from svmdesk.ui.widgets import CENTRE

_SQUASH = np.array([1, 1, 0.8])


class Camera:
    def __init__(self, area: QRectF, turn: float, tilt: float) -> None:
        across = np.array([math.cos(turn), -math.sin(turn), 0])
        ahead = np.array([math.sin(turn), math.cos(turn), 0])
        up = math.sin(tilt) * ahead + [0, 0, math.cos(tilt)]
        eye = -math.cos(tilt) * ahead + [0, 0, math.sin(tilt)]
        self.eye: Vector = eye / _SQUASH  # the direction towards the viewer
        self._axes = np.array([across, -up, eye]).T * _SQUASH[:, None]
        self._scale = min(area.width() / 3.5, area.height() / 2.9)
        self._centre = np.array([area.center().x(), area.center().y() - 8])

    def project(self, cube: Matrix) -> tuple[Matrix, Vector]:
        """Pixels, and depths that rise towards the viewer."""
        seen = cube @ self._axes
        return self._centre + self._scale * seen[:, :2], seen[:, 2]

    def draw_box(self, painter: QPainter, box: Matrix, names: Sequence[str] | None) -> None:
        """The three far walls with their grids and, if there are names, the axes' scales."""
        colours, far = theme.current(), np.where(self.eye > 0, -1.0, 1.0)
        steps = [round_step((high - low) / 5) for low, high in box.T]
        values = [multiples(step, *ends) for step, ends in zip(steps, box.T, strict=True)]
        places = [np.interp(each, ends, [-1, 1]) for each, ends in zip(values, box.T, strict=True)]
        for axis in range(3):
            wall = np.roll(
                [[far[axis], u, v] for u, v in ((-1, -1), (-1, 1), (1, 1), (1, -1))], axis, 1
            )
            painter.setPen(theme.pen(colours.faint))
            painter.setBrush(colours.panel if axis == 2 else colours.stripe)
            painter.drawPolygon(polygon(self.project(wall)[0]))
            for along, other in ((axis - 1, axis - 2), (axis - 2, axis - 1)):
                starts = np.full((len(places[along]), 3), far[axis])
                starts[:, along], starts[:, other] = places[along], -1
                ends = starts + 2 * np.eye(3)[other]
                segments(
                    painter, theme.pen(colours.rule), self.project(starts)[0], self.project(ends)[0]
                )
        for axis, name in enumerate(names or ()):
            # The floor's two near edges, and the upright edge that is furthest to the left.
            edge = np.array([-far[0], -far[1], far[2]])
            if axis == 2:
                edge = -np.sign(self._axes[:, 0] + 1e-9)
            edge[axis] = 0
            outwards = self.project(edge[None] * [1, 1, 0])[0][0] - self._centre
            outwards /= max(float(np.hypot(*outwards)), 1e-9)
            texts = [
                (at, tick_text(value, steps[axis]), 16, False)
                for at, value in zip(places[axis], values[axis], strict=True)
            ]
            for at, text, away, bold in (
                *texts,
                (0, name, 40 + 4.5 * len(name) * abs(outwards[0]), True),
            ):
                edge[axis] = at
                place = QPointF(*(self.project(edge[None])[0][0] + away * outwards))
                cell = QRectF(place - QPointF(45, 12), place + QPointF(45, 12))
                cell.moveLeft(max(cell.left(), 5 * len(text) - 45))
                write(
                    painter,
                    cell,
                    text,
                    15 if bold else 11,
                    colours.ink if bold else colours.muted,
                    bold,
                    CENTRE,
                )
