"""A small matrix of scatter plots. A click puts that pair on the axes."""

from itertools import permutations
from typing import Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSlider, QWidget

from svmdesk.document.column_edits import set_plane
from svmdesk.document.outlook import Plane
from svmdesk.teaching.telling_columns import most_telling
from svmdesk.text import tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import CENTRE, label, set_quietly
from svmdesk.ui.painting import marks
from svmdesk.ui.painting.drawing import write
from svmdesk.ui.views.charting import below
from svmdesk.ui.views.sheet import Sheet

_SIDE, _MOST_POINTS, _FOOT = 4, 300, 42


class Pairs(Sheet):
    name = "pairs"

    def build(self) -> None:
        self._skipped = 0

    def start_over(self) -> None:
        self._skipped = 0

    def imitate(self, other: Self) -> None:
        self._skipped = other._skipped

    def controls(self) -> list[QWidget]:
        def skip(count: int) -> None:
            self._skipped = count
            self.follow()

        def follow() -> None:
            self.slider.setMaximum(self._spare)
            set_quietly(self.slider, self._skipped)
            for control in (caption, self.slider):
                control.setVisible(self._spare > 0)

        caption, self.slider = label(tr("Other columns")), QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName(caption.text())
        self.slider.setPageStep(_SIDE - 1)
        self.slider.valueChanged.connect(skip)
        self.followed.connect(follow)
        return [caption, self.slider]

    def obstacle(self) -> str:
        scene = self.workspace.scene
        return self.declared.obstacle(scene) or ("" if len(scene.points) else tr("No points yet."))

    @property
    def _spare(self) -> int:
        return max(0, len(self.workspace.scene.column_names) - _SIDE)

    @property
    def _is_ranked(self) -> bool:
        model = self.workspace.scene.model
        return self._spare > 0 and (model.uses_labels or model.target is not None)

    @property
    def shown(self) -> list[int]:
        """The first stays, so that every other column can be seen against it."""
        scene, start = self.workspace.scene, 1 + min(self._skipped, self._spare)
        order = (
            most_telling(scene.points, scene.model.target)
            if self._is_ranked
            else list(range(len(scene.column_names)))
        )
        return [order[0], *order[start : start + _SIDE - 1]]

    def cell(self, i: int, j: int) -> QRectF:
        grid = self.area.adjusted(0, 0, 0, -_FOOT)
        count = min(_SIDE, len(self.workspace.scene.column_names))
        width, height = grid.width() / count, grid.height() / count
        return QRectF(grid.left() + j * width, grid.top() + i * height, width - 4, height - 4)

    def paint(self, painter: QPainter, area: QRectF) -> None:
        scene, shown, colours = self.workspace.scene, self.shown, theme.current()
        points = scene.points.sample(_MOST_POINTS)
        X, t = points.columns(tuple(shown)), scene.drawn_classes(points.t)
        span = np.ptp(X, axis=0)
        shares = 0.5 + 0.88 * (X - X.min(axis=0) - span / 2) / np.where(span > 0, span, 1)
        for i, column in enumerate(shown):
            painter.fillRect(self.cell(i, i), colours.stripe)
            name = scene.column_title(column)[:60]
            write(painter, self.cell(i, i).adjusted(3, 0, -3, 0), name, 14, align=CENTRE)
        for i, j in permutations(range(len(shown)), 2):
            cell, is_chosen = self.cell(i, j), (shown[j], shown[i]) == scene.outlook.plane
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(
                theme.pen(colours.accent, 3) if is_chosen else theme.pen(colours.faint, 1)
            )
            painter.drawRect(cell)
            x, y = shares[:, j] * cell.width(), shares[:, i] * cell.height()
            pixels = np.c_[cell.left() + x, cell.bottom() - y]
            marks.stamp_points(painter, pixels, t, 2.2, self.is_vector)
        write(painter, below(area, area.bottom() - _FOOT), self._caption(), 14, colours.muted)

    def _caption(self) -> str:
        count = len(self.workspace.scene.points)
        parts = [tr("Click a plot to put its pair on the axes.")] * self.is_interactive
        parts += [tr("The columns that tell most on their own come first.")] * self._is_ranked
        if count > _MOST_POINTS:
            parts.append(tr("{shown:,} of {n:,} points are drawn.", shown=_MOST_POINTS, n=count))
        return " ".join(parts)

    def press_at(self, position: QPointF) -> None:
        shown = self.shown
        for i, j in permutations(range(len(shown)), 2):
            if self.cell(i, j).contains(position):
                plane = Plane(shown[j], shown[i])
                self.workspace.edit(lambda scene: set_plane(scene, plane))  # noqa: B023
