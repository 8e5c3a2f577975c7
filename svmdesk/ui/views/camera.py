"""Looking at the cube [−1, 1]³ from any side, without OpenGL."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import CENTRE
from svmdesk.ui.painting.drawing import polygon, put, segments
from svmdesk.ui.painting.plot import tick_text
from svmdesk.ui.painting.projection import multiples, round_step

_SQUASH = np.array([1, 1, 0.8])


@lru_cache(maxsize=6)
def _scale(low: float, high: float) -> list[tuple[float, str]]:
    """Ticks, as places from −1 to 1 with their texts."""
    step = round_step((high - low) / 5)
    return [
        (2 * (value - low) / (high - low) - 1, tick_text(value, step))
        for value in multiples(step, low, high).tolist()
    ]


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
        colours, far = theme.current(), np.where(self.eye > 0, -1.0, 1.0).tolist()
        scales = [_scale(low, high) for low, high in box.T.tolist()]
        walls, lines = [], []
        for axis in range(3):
            # Points are written as (this axis, the next, the one after), and turned into place.
            wall = [[far[axis], u, v] for u, v in ((-1, -1), (-1, 1), (1, 1), (1, -1))]
            grid = [[far[axis], at, end] for at, _ in scales[axis - 2] for end in (-1, 1)]
            grid += [[far[axis], end, at] for at, _ in scales[axis - 1] for end in (-1, 1)]
            walls += [point[-axis:] + point[:-axis] for point in wall]
            lines += [point[-axis:] + point[:-axis] for point in grid]
        painter.setPen(theme.pen(colours.faint))
        for axis, corners in enumerate(self.project(np.array(walls))[0].reshape(3, 4, 2)):
            painter.setBrush(colours.panel if axis == 2 else colours.stripe)
            painter.drawPolygon(polygon(corners))
        ends = self.project(np.array(lines))[0]
        segments(painter, theme.pen(colours.rule), ends[::2], ends[1::2])
        for axis, name in enumerate(names or ()):
            # The floor's two near edges, and the upright edge that is furthest to the left.
            edge = (
                np.array([-far[0], -far[1], far[2]])
                if axis < 2
                else -np.sign(self._axes[:, 0] + 1e-9)
            )
            self._label(painter, edge, axis, [(0.0, name), *scales[axis]])

    def _label(
        self, painter: QPainter, edge: Vector, axis: int, texts: list[tuple[float, str]]
    ) -> None:
        """The first text is the axis's name."""
        colours, along = theme.current(), np.tile(edge, (len(texts), 1))
        along[:, axis] = [at for at, _ in texts]
        outwards = (along[0] * [1, 1, 0]) @ self._axes[:, :2]
        dx, dy = (outwards / max(float(np.hypot(*outwards)), 1e-9)).tolist()
        for k, ((x, y), (_, text)) in enumerate(
            zip(self.project(along)[0].tolist(), texts, strict=True)
        ):
            away = 16 if k else 40 + 4.5 * len(text) * abs(dx)
            painter.setFont(theme.font(11) if k else theme.font(15, bold=True))
            painter.setPen(colours.muted if k else colours.ink)
            put(
                painter,
                QRectF(max(x + away * dx, 5 * len(text)) - 60, y + away * dy - 12, 120, 24),
                CENTRE,
                text,
            )
