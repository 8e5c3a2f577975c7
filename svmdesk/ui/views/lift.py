"""The lift: the points in three dimensions, where a flat plane parts them."""

import math
from functools import lru_cache
from typing import Self

import numpy as np
from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QBrush, QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from svmdesk.base.arrays import Indices, Matrix
from svmdesk.document import edits
from svmdesk.teaching.lift import (
    LEVELS,
    QUADRATIC,
    Lift,
    slice_of_cube,
)
from svmdesk.text import numbers, tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import button
from svmdesk.ui.painting import marks
from svmdesk.ui.painting.drawing import (
    Stamp,
    polygon,
    polyline,
    shades,
    stamp_at,
    stamp_each,
    tag,
    write,
)
from svmdesk.ui.views.camera import Camera
from svmdesk.ui.views.charting import below, nearest
from svmdesk.ui.views.flat_lift import draw_flat
from svmdesk.ui.views.sheet import Sheet

_FOOT = 62
_SIZES = (0.75, 0.9, 1.05, 1.2)  # of markers, from far to near
_TURNS = {
    Qt.Key.Key_Left: (-12, 0),
    Qt.Key.Key_Right: (12, 0),
    Qt.Key.Key_Up: (0, -12),
    Qt.Key.Key_Down: (0, 12),
}


@lru_cache(maxsize=1024)
def _brush(rgba: int) -> QBrush:
    return QBrush(QColor.fromRgba(rgba))


class LiftView(Sheet):
    name = "lift"

    def build(self) -> None:
        self.turn, self.tilt, self.risen = 0.5, 0.36, 1.0
        self._last = QPointF()
        self.pixels = np.empty((0, 2))  # of the points, as last painted
        self.rising = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=1600)
        self.rising.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.rising.valueChanged.connect(self._rise_to)

    def _rise_to(self, share: float) -> None:
        self.risen = share
        self.viewport().update()

    def controls(self) -> list[QWidget]:
        def use_quadratic() -> None:
            self.workspace.edit(
                lambda scene: edits.set_model(scene, kernel=QUADRATIC, feature_map=None)
            )
            self.rising.start()

        self.quadratic = button(tr("Use the kernel (xᵀx′)²"), use_quadratic)
        self.followed.connect(lambda: self.quadratic.setHidden(self.workspace.scene.is_on_a_line))
        self.followed.connect(
            lambda: self.quadratic.setEnabled(self.workspace.scene.model.kernel != QUADRATIC)
        )
        return [button(tr("Lift again"), self.rising.start), self.quadratic]

    def obstacle(self) -> str:
        return super().obstacle() or (
            "" if self.workspace.extra(self.name) else tr("Not solved yet.")
        )

    def opened_by_user(self) -> None:
        self.rising.start()

    def imitate(self, other: Self) -> None:
        self.turn, self.tilt = other.turn, other.tilt

    def paint(self, painter: QPainter, area: QRectF) -> None:
        lift: Lift = self.workspace.extra(self.name)
        room, sides = area.adjusted(0, 0, 0, -_FOOT), self.workspace.scene.sides
        if len(lift.names) == 2:
            self.pixels = draw_flat(painter, room, lift, self.risen, sides, self.is_vector)
            count = len(self.pixels)
            self._draw_points(painter, lift, np.arange(count), np.full(count, 0.4))
        else:
            self._draw_space(painter, Camera(room, self.turn, self.tilt), lift)
        lit = lift.points.has(self.workspace.pointed_at)
        stamp_at(painter, Stamp(marks.halo, 12.0, 1.0), self.pixels[lit], self.is_vector)
        write(painter, below(area, area.bottom() - _FOOT + 4), self.caption(lift), 14)

    def _draw_space(self, painter: QPainter, camera: Camera, lift: Lift) -> None:
        middle, half = lift.box.mean(axis=0), np.ptp(lift.box, axis=0) / 2

        def cubed(z: Matrix) -> Matrix:
            cube: Matrix = (z - middle) / half
            return cube

        names = [name if len(name) < 15 else f"{name[:13]}…" for name in lift.names]
        camera.draw_box(
            painter, lift.box, names if self.risen > 0.5 or lift.mesh is not None else None
        )
        ground = -1.0 if lift.mesh is None else -middle[2] / half[2]
        flat = np.c_[2 * lift.floor - 1, np.full(len(lift.floor), ground)]
        self.pixels, depth = camera.project(flat + self.risen * (cubed(lift.lifted) - flat))
        normal, offset = lift.normal * half, lift.offset + float(lift.normal @ middle)
        # The planes are parallel, so what lies between two of them is painted between them.
        layer = np.searchsorted(LEVELS, lift.lifted @ lift.normal + lift.offset)
        towards = 1 if normal @ camera.eye >= 0 else -1
        cells = None if lift.mesh is None else self._cells(lift.mesh, cubed(lift.mesh), ground)
        for k in range(4)[::towards]:
            if cells:
                self._draw_cells(painter, camera, *(part[cells[2] == k] for part in cells[:2]))
            if 0 <= (plane := k if towards > 0 else k - 1) < 3:
                self._draw_points(painter, lift, np.flatnonzero(layer == k), depth)
                painter.setOpacity(max(0.0, 4 * self.risen - 3))
                self._draw_plane(
                    painter, camera, slice_of_cube(normal, offset - LEVELS[plane]), LEVELS[plane]
                )
                painter.setOpacity(1)
            else:
                self._draw_points(painter, lift, np.flatnonzero(layer == k), depth)
        # Last, for the surface's cells straddle its cuts and would cover parts of them.
        painter.setOpacity(max(0.0, 4 * self.risen - 3))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for level, lines in zip(LEVELS, lift.cuts, strict=False):
            pen = theme.pen(
                theme.faded(theme.current().ink, 0.6 if level else 1), 1.0 if level else 2.2
            )
            for line in lines:
                polyline(painter, pen, camera.project(cubed(line))[0], self.is_vector)
        painter.setOpacity(1)

    def _cells(self, mesh: Matrix, cube: Matrix, ground: float) -> tuple[Matrix, Matrix, Indices]:
        """The surface's quadrilaterals within the box, f on each, and the layer that it is in."""

        def corners(grid: Matrix) -> Matrix:
            quads = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=2)
            return quads.reshape(-1, 4, 3)

        quads, f = corners(cube), corners(mesh)[:, :, 2].mean(axis=1)
        inside = (np.abs(quads[:, :, 2]) <= 1.02).all(axis=1)
        quads[:, :, 2] = ground + self.risen * (quads[:, :, 2] - ground)
        return quads[inside], f[inside], np.searchsorted(LEVELS, f[inside])

    def _draw_cells(self, painter: QPainter, camera: Camera, quads: Matrix, f: Matrix) -> None:
        pixels, depth = camera.project(quads.reshape(-1, 3))
        positive, negative = map(theme.current().of_class, self.workspace.scene.sides)
        colours, outline = theme.current(), polygon(pixels)
        fills = shades(np.tanh(f) * 0.5, negative, colours.paper, positive) & 0xB8FFFFFF
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not self.is_interactive)
        painter.setPen(theme.pen(theme.faded(colours.ink, 0.16)))
        order = depth[::4].argsort()
        for k, fill in zip(order.tolist(), fills[order].tolist(), strict=True):
            painter.setBrush(_brush(fill))
            painter.drawConvexPolygon(outline.mid(4 * k, 4))
        painter.restore()

    def _draw_plane(self, painter: QPainter, camera: Camera, corners: Matrix, level: float) -> None:
        if not len(corners):
            return
        colours, pixels = theme.current(), camera.project(corners)[0]
        colour = colours.of_class(self.workspace.scene.sides[level < 0]) if level else colours.ink
        painter.setPen(theme.pen(colour, 1.0, (6, 4) if level else None))
        painter.setBrush(theme.faded(colour, 0.05 if level else 0.17))
        painter.drawPolygon(polygon(pixels))
        if not level:
            tag(
                painter,
                "f = 0",
                QPointF(*pixels[pixels[:, 0].argmax()]),
                (0.6, -1),
                self.area,
                size=13,
            )

    def _draw_points(self, painter: QPainter, lift: Lift, rows: Indices, depth: Matrix) -> None:
        rows, radius = rows[depth[rows].argsort()], min(6.0, marks.radius_for(len(depth)))
        stamps = [
            Stamp(marks.marker, radius * size, t)
            for size in _SIZES
            for t in self.workspace.scene.sides[::-1]
        ]
        size = np.searchsorted([-0.5, 0, 0.5], depth[rows])
        stamp_each(
            painter, stamps, 2 * size + (lift.points.t[rows] > 0), self.pixels[rows], self.is_vector
        )
        ringed = self.pixels[rows[lift.is_support[rows]]]
        stamp_at(
            painter, Stamp(marks.solid_ring, 1.5 * radius + 1.5, radius / 5), ringed, self.is_vector
        )

    def caption(self, lift: Lift) -> str:
        scene, chosen = self.workspace.scene, self.workspace.selection
        if lift.mesh is not None:
            text = tr(
                "This is not the feature space: it is the surface z = f(x), cut by the planes 0 "
                "and ±1."
            )
        elif lift.formula:
            text = tr("The space of the map {formula}, where f = 0 is flat.", formula=lift.formula)
        elif len(chosen) == 2:
            pair = scene.training_points[scene.points.rows(chosen)]
            ends, dot = QUADRATIC.in_three_dimensions(pair), float(pair[0] @ pair[1])
            assert ends is not None
            first, second = (f"({', '.join(map(numbers.figure, end))})" for end in ends)
            return (
                f"φ(x)ᵀφ(x′) = {first}·{second} = {numbers.figure(ends[0] @ ends[1])}\n"
                f"(xᵀx′)² = ({numbers.figure(dot)})² = {numbers.figure(dot**2)}"
            )
        else:
            text = tr(
                "The feature space φ(x) = (x₁², √2 x₁x₂, x₂²), where the solution is this flat "
                "plane."
            )
            if self.is_interactive:
                text += " " + tr("Select two points to check the kernel trick.")
        if len(lift.points) < len(scene.points):
            text += " " + tr("A sample of {n:,} points.", n=len(lift.points))
        turns = self.is_interactive and len(lift.names) == 3
        return f"{text} {tr('Drag to turn it.')}" if turns else text

    def _point_near(self, position: QPointF | None) -> int | None:
        lift = self.workspace.extra(self.name)
        fresh = lift and len(lift.points) == len(self.pixels)
        return nearest(self.pixels, lift.points.ids, position) if fresh else None

    def point_at(self, position: QPointF | None) -> None:
        self.workspace.hover(self._point_near(position))

    def press_at(self, position: QPointF) -> None:
        self._last = position
        if (point := self._point_near(position)) is not None:
            self.workspace.select([*self.workspace.selection[-1:], point])

    def drag_to(self, position: QPointF) -> None:
        moved, self._last = position - self._last, position
        self._rotate(moved.x(), moved.y())

    def _rotate(self, across: float, down: float) -> None:
        self.turn += across / 110
        self.tilt = min(max(self.tilt + down / 110, -math.pi / 2), math.pi / 2)
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._rotate(*_TURNS.get(Qt.Key(event.key()), (0, 0)))
