"""The main tool: it places, moves, selects and flips points, and pans."""

from enum import Enum, auto

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication

from svmdesk.document import edits
from svmdesk.teaching.catalogue import OVERLAYS
from svmdesk.ui.canvas.layers import queries
from svmdesk.ui.canvas.tools.base import Tool
from svmdesk.ui.look import theme
from svmdesk.ui.painting.marks import radius_for, sizes_for
from svmdesk.ui.painting.projection import within

_STACKED = 2.5  # pixels


class _State(Enum):
    IDLE = auto()
    PRESSED = auto()  # a click, unless the pointer goes on to move
    MOVING = auto()
    PANNING = auto()
    BOXING = auto()


class Pointer(Tool):
    _state = _State.IDLE
    _target: int | None = None  # the id under the press
    _was_selected = _extends = _wants_menu = False
    _start = _now = QPointF()
    _label = 1.0

    def _stack_at(self, position: QPointF) -> list[int]:
        """The ids of the nearest point and of those that it hides."""
        points = self.workspace.scene.points
        rows = self.near(position, position, radius_for(len(points)) + 4)
        if points.weights is not None and not len(rows):  # a heavy point is larger
            reach = radius_for(len(points)) * sizes_for(points.weights) + 4
            pixels = self.canvas.projection.to_pixels(self.workspace.placing.places)
            rows = np.flatnonzero(np.hypot(*(pixels - [position.x(), position.y()]).T) <= reach)[:1]
        if len(rows) > 1:
            centre = self.canvas.projection.point(*self.workspace.placing.places[rows[0]])
            rows = np.sort(self.near(centre, centre, _STACKED))
        ids: list[int] = points.ids[rows].tolist()
        return ids

    def _point_at(self, position: QPointF) -> int | None:
        stack, selected = self._stack_at(position), self.workspace.selection
        return next((point for point in stack if point in selected), stack[0] if stack else None)

    def hover(self, position: QPointF | None) -> None:
        point = None if position is None else self._point_at(position)
        self.workspace.hover(point)
        shape = Qt.CursorShape.CrossCursor if point is None else Qt.CursorShape.OpenHandCursor
        self.canvas.viewport().setCursor(shape)

    def press(self, event: QMouseEvent) -> None:
        self._state, self._start = _State.PRESSED, event.position()
        self._now, self._target = self._start, self._point_at(self._start)
        self._extends = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        self._wants_menu = event.button() == Qt.MouseButton.RightButton
        self._label = self.label_for(event)
        self._was_selected = self._target is not None and self._target in self.workspace.selection
        if self._target is not None and not self._was_selected and not self._extends:
            self.workspace.select([self._target])

    def double_click(self, event: QMouseEvent) -> None:
        point = self._target
        if point is None or point not in self._stack_at(event.position()):
            return  # the first click has added a point, or the point has gone since
        if self._extends or event.button() != Qt.MouseButton.LeftButton:
            self.press(event)
            return
        self.workspace.select([point])
        self.workspace.edit(lambda scene: edits.flip(scene, [point]))

    def drag(self, position: QPointF) -> None:
        if self._state is _State.PRESSED:
            if (position - self._start).manhattanLength() < QApplication.startDragDistance():
                return
            self._begin_drag()
        last, self._now = self._now, position
        if self._state is _State.PANNING:
            self.canvas.pan(position - last)
        elif self._state is _State.BOXING:
            self.canvas.refresh()
        elif self._state is _State.MOVING and self.gesture:
            before, ids = self.gesture.before, self._moving
            held = before.places[before.points.rows(self._held)]
            goal = self.tidy(self.canvas.projection.to_data(position + self._grip)[None])
            moved = (before.places[before.points.rows(ids)] - held) + goal
            now = self.workspace.scene
            if not np.array_equal(moved, now.places[now.points.rows(ids)]):
                self.gesture.edit(lambda scene: edits.move(scene, ids, moved))

    def _begin_drag(self) -> None:
        if self._extends:
            self._state = _State.BOXING
            return
        self.canvas.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
        points = self.workspace.scene.points
        if self._target is None or self._target not in self.workspace.selection:
            self._state = _State.PANNING
            return
        if self.workspace.refuses_placing():
            self._state = _State.IDLE
            return
        self._state, self.gesture = _State.MOVING, self.workspace.begin_gesture()
        self._moving, self._held = self.workspace.selection, self._target
        held = self.workspace.placing.places[points.rows(self._target)[0]]
        self._grip = self.canvas.projection.point(*held) - self._start

    def release(self) -> None:
        state, self._state = self._state, _State.IDLE
        super().release()
        if state is _State.BOXING:
            self._select_box()
        elif state is _State.PRESSED:
            self._click()

    def cancel(self) -> None:
        self._state = _State.IDLE
        super().cancel()
        self.canvas.refresh()

    def _click(self) -> None:
        workspace, point = self.workspace, self._target
        if point is None:
            if not self._extends:
                self._click_beside_points()
        elif self._wants_menu:
            self.canvas.offer_menu(point, self._start)
        elif self._extends:
            workspace.select(np.setxor1d(workspace.selection, [point]))
        elif self._was_selected:
            # Clicking again goes through the points that lie on one another.
            stack = self._stack_at(self._start)
            if len(workspace.selection) == 1 and point in stack:
                point = stack[(stack.index(point) + 1) % len(stack)]
            workspace.select([point])

    def _click_beside_points(self) -> None:
        workspace, projection = self.workspace, self.canvas.projection
        X, start = self.tidy(projection.to_data(self._start)[None]), self._start
        offsets = projection.to_pixels(workspace.placing.query_places) - [start.x(), start.y()]
        markers = np.flatnonzero(np.hypot(*offsets.T) <= queries.RADIUS)
        only_deselects = workspace.scene.in_margin_plane and len(workspace.selection)
        workspace.select([])
        if len(markers):
            workspace.edit(lambda scene: edits.without_query(scene, markers[-1]))
        elif only_deselects or workspace.refuses_placing():
            return
        elif workspace.shows("probe") and not OVERLAYS["probe"].obstacle(workspace.scene):
            workspace.edit(lambda scene: edits.ask_at(scene, X))
        else:
            workspace.edit(lambda scene: edits.add(scene, X, self._label))

    def _select_box(self) -> None:
        points, box = self.workspace.scene.points, QRectF(self._start, self._now).normalized()
        inside = within(box, self.canvas.projection.to_pixels(self.workspace.placing.places))
        self.workspace.select(np.union1d(self.workspace.selection, points.ids[inside]))
        self.canvas.refresh()

    def draw(self, painter: QPainter) -> None:
        if self._state is _State.BOXING:
            painter.setPen(theme.pen(theme.current().accent, 1.5))
            painter.setBrush(theme.faded(theme.current().accent, 0.1))
            painter.drawRect(QRectF(self._start, self._now).normalized())
