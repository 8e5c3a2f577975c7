"""What a tool may ask of the canvas, and what the canvas tells a tool."""

import math
from typing import Protocol

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QWidget

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.ui.look import theme
from svmdesk.ui.painting.projection import Projection
from svmdesk.workspace.editor import Gesture
from svmdesk.workspace.workspace import Workspace


class ToolHost(Protocol):
    workspace: Workspace
    label: float
    snaps: bool

    @property
    def other_label(self) -> float: ...
    @property
    def projection(self) -> Projection: ...
    @property
    def snap_steps(self) -> Vector: ...
    def viewport(self) -> QWidget: ...
    def on_screen(self, position: QPointF) -> QPointF: ...
    def refresh(self) -> None: ...
    def pan(self, by: QPointF) -> None: ...
    def offer_menu(self, point: int, position: QPointF) -> None: ...


class Tool:
    """`press` is followed by any number of `drag`s and then one `release` or `cancel`."""

    def __init__(self, canvas: ToolHost) -> None:
        self.canvas, self.workspace = canvas, canvas.workspace
        self.gesture: Gesture | None = None

    def hover(self, position: QPointF | None) -> None:
        raise NotImplementedError

    def press(self, event: QMouseEvent) -> None:
        raise NotImplementedError

    def double_click(self, event: QMouseEvent) -> None:
        self.press(event)

    def drag(self, position: QPointF) -> None:
        raise NotImplementedError

    def release(self) -> None:
        if self.gesture:
            self.gesture.end()
        self.gesture = None

    def cancel(self) -> None:
        if self.gesture:
            self.gesture.abort()
        self.gesture = None

    def draw(self, painter: QPainter) -> None:
        """Draw over the canvas."""

    def label_for(self, event: QMouseEvent) -> float:
        """The chosen class, or the other one for the right button or Shift."""
        shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        other = event.button() == Qt.MouseButton.RightButton or shift
        if not self.workspace.scene.model.uses_labels:
            return 1.0
        return self.canvas.other_label if other else self.canvas.label

    def near(self, start: QPointF, end: QPointF, reach: float) -> Indices:
        """The rows within `reach` pixels of a segment, the nearest first."""
        pixels = self.canvas.projection.to_pixels(self.workspace.placing.places)
        x, y = pixels[:, 0] - start.x(), pixels[:, 1] - start.y()
        dx, dy = end.x() - start.x(), end.y() - start.y()
        if dx or dy:
            along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy), 0, 1)
            x, y = x - along * dx, y - along * dy
        squared = x * x + y * y
        rows = np.flatnonzero(squared <= reach**2)
        return rows[squared[rows].argsort(kind="stable")]

    def tidy(self, X: Matrix) -> Matrix:
        """Snap to the grid, or drop the digits that are finer than a pixel."""
        canvas, out = self.canvas, np.empty(X.shape)
        for axis, (step, pixel) in enumerate(
            zip(canvas.snap_steps, canvas.projection.pixel, strict=True)
        ):
            unit = step if canvas.snaps else 10.0 ** math.floor(math.log10(pixel))
            decimals = 1 - math.floor(math.log10(unit))
            out[:, axis] = (np.rint(X[:, axis] / unit) * unit).round(decimals) + 0.0
        return out


class RoundTool(Tool):
    """A tool that acts within a circle, which follows the pointer."""

    reach = 26.0
    position: QPointF | None = None

    def hover(self, position: QPointF | None) -> None:
        self.position = position
        self.canvas.viewport().setCursor(Qt.CursorShape.CrossCursor)
        self.canvas.refresh()

    def draw(self, painter: QPainter) -> None:
        if self.position is not None:
            painter.setPen(theme.pen(theme.current().accent, 1.5))
            painter.setBrush(theme.faded(theme.current().accent, 0.07))
            painter.drawEllipse(self.position, self.reach, self.reach)
