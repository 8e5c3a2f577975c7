"""Panels of the same points under different models. They take the canvas's place and its tools."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QWidget

from svmdesk.document.scene import Scene
from svmdesk.field.grids import Viewport
from svmdesk.teaching.compare.panels import Panel, margin_extent
from svmdesk.teaching.compare.variants import Variant, adopt, comparison_of, variants_of
from svmdesk.ui.canvas import axis_titles
from svmdesk.ui.canvas.canvas import Canvas
from svmdesk.ui.canvas.layers import draw_layers
from svmdesk.ui.canvas.legend import Legend, entries
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.look.listening import listen
from svmdesk.ui.look.widgets import CENTRE
from svmdesk.ui.painting.drawing import write
from svmdesk.ui.painting.projection import Projection
from svmdesk.ui.panels.controls.comparison_form import ComparisonForm
from svmdesk.ui.views import panel_grid
from svmdesk.ui.views.sheet import Sheet
from svmdesk.workspace.mirror import Mirror
from svmdesk.workspace.workspace import Workspace

_REACH, _TOP = 12, 4
_LEAST_CELL = QSize(290, 215)
_PATIENCE = 30  # ms that a frame waits for the solutions: painting twice would halve the rate


class CompareSheet(Sheet):
    name = "compare"
    has_setting_up = True

    def build(self) -> None:
        self._canvas: Canvas | None = None
        self.panels: list[Panel] = []
        self.cells: list[panel_grid.Cell] = []
        self._mirrors: list[Mirror] = []
        self._variants: list[Variant] = []
        self._fault, self._active = "", 0
        self._hovered_title: int | None = None
        self._keys: dict[object, object] = {}
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._waiting = QTimer(self, singleShot=True, interval=_PATIENCE)
        self._waiting.timeout.connect(self._follow_if_open)
        listen(self, self.workspace.changed, self._wait)

    def _wait(self) -> None:
        if not self._waiting.isActive():
            self._waiting.start()

    def _follow_if_open(self) -> None:
        if self._canvas and self._canvas.stand_in is self:
            self.follow()

    def controls(self) -> list[QWidget]:
        self.form = ComparisonForm(self.workspace)
        self.form.finished.connect(self.setFocus)
        self.followed.connect(self.form.follow)
        return [self.form]

    def stand_in_for(self, canvas: QWidget) -> None:
        assert isinstance(canvas, Canvas)
        self._canvas, canvas.stand_in = canvas, self
        self.setFocus()

    def leave(self) -> None:
        if self._canvas:
            self._canvas.step_forward()

    @property
    def projection(self) -> Projection:
        """Of the panel under the hand."""
        return self.charts[self._active].projection

    def pictured(self) -> Workspace:
        return self._mirrors[self._active] if self.panels else self.workspace

    @classmethod
    def page_for(cls, scene: Scene, room: QSize) -> QSize:
        rest = QSize(0, _TOP + Legend(list(entries(scene, False, True)), room.width()).height)
        return panel_grid.page_for(scene, len(comparison_of(scene).values), room - rest) + rest

    @property
    def natural_room(self) -> tuple[int, int]:
        return 1000, 520

    @property
    def least_size(self) -> QSize:
        across = min(3, max(1, self.page.width() // _LEAST_CELL.width()))
        rows = math.ceil(len(self._variants) / across)
        return QSize(2 * _LEAST_CELL.width(), rows * _LEAST_CELL.height()) * theme.least_scale()

    def _is_new(self, name: object, key: object) -> bool:
        is_new, self._keys[name] = self._keys.get(name) != key, key
        return is_new

    def obstacle(self) -> str:
        return self.wrong_task() or self._fault

    def follow(self) -> None:
        scene = self.workspace.scene
        self._waiting.stop()
        # A dragged point changes no panel's model.
        is_same = not self._is_new(
            "models", (scene.model, scene.comparison, self.workspace.gesture)
        )
        try:
            if not (is_same and self.workspace.gesture):
                self._variants, self._fault = variants_of(scene), ""
        except ValueError as error:
            self._variants, self._fault = [], str(error)
        while len(self.charts) < max(1, len(self._variants)):
            self.add_chart()
        if self.obstacle():
            self.panels, self.cells = [], []
        else:
            self.arrange(self.page)
        for index, chart in enumerate(self.charts):
            chart.setVisible(index < len(self.panels))
        self._repaint_what_changed()
        self.followed.emit()

    def _repaint_what_changed(self) -> None:
        """In a drag that is the plots, and some of their scores."""
        surroundings = (
            self.cells,
            [
                (panel.variant.title, self._is_own(panel), axis_titles.titles(mirror))
                for panel, mirror in zip(self.panels, self._mirrors, strict=False)
            ],
        )
        if self._is_new("surroundings", surroundings) or not self.panels:
            self.viewport().update()
        self.repaint_plots()
        for index, (panel, cell) in enumerate(zip(self.panels, self.cells, strict=True)):
            if self._is_new(("scores", index), panel.lines):
                self.repaint_inside(cell.scores)

    def _is_own(self, panel: Panel) -> bool:
        return not panel.variant.rival and panel.variant.model == self.workspace.scene.model

    def arrange(self, area: QRectF) -> None:
        space, scene = self.workspace, self.workspace.scene
        # While a slider moves they trail the scene, each with the title that is true of it.
        solved: list[Panel] = space.extra("compare") or []
        asked = space.result and space.result.job.scene
        if not (solved and asked and asked.comparison == scene.comparison) or (
            asked.model.columns,
            asked.problem,
        ) != (scene.model.columns, scene.problem):
            solved = [Panel(each, ()) for each in self._variants]
        self.panels, self._mirrors = solved, [Mirror(space, each) for each in solved]
        self._active = min(self._active, len(solved) - 1)
        listed = list(entries(scene, False, True))
        key = area, len(solved), listed, panel_grid.shape_of(scene), scene.in_margin_plane
        if self._is_new("layout", key) or not self.cells:
            self._legend = Legend(listed, area.width())
            if self.is_interactive:
                QTimer.singleShot(0, self, lambda: self.setMinimumSize(self.least_size))
            self._lay_out(area.adjusted(0, _TOP, 0, -self._legend.height))
        self._frame()

    def _lay_out(self, area: QRectF) -> None:
        self.cells = panel_grid.cells_for(self.workspace.scene, len(self.panels), area)
        for chart, cell in zip(self.charts, self.cells, strict=False):
            chart.setVisible(True)
            chart.show_numbers(cell.has_bottom_axis, cell.has_left_axis)
            chart.setContentsMargins(*panel_grid.MARGINS)
            chart.setGeometry(cell.chart)
        self.settle_layout()
        self.viewport().update()

    def _frame(self) -> None:
        scene, aspect = self.workspace.scene, self.workspace.scene.aspect
        extent = margin_extent(self.panels) if scene.in_margin_plane else scene.extent
        for chart, mirror in zip(self.charts, self._mirrors, strict=False):
            own = extent if extent and not mirror.placing.is_overview else None
            own = own or mirror.placing.fitting_extent
            if self._is_new(chart, (own, aspect, self.cells[0])):
                chart.box.setAspectLocked(aspect is not None, aspect)
                chart.show_extent(own)
                chart.layout.activate()
        rect, shown = self.charts[0].projection
        if min(rect.width(), rect.height()) > 20:
            size = (rect.size() * self.magnification).toSize()
            shown = scene.extent if scene.in_margin_plane else shown  # there the worker frames it
            self.workspace.set_viewport(Viewport(shown, size.width(), size.height()))

    def paint(self, painter: QPainter, area: QRectF) -> None:
        stages = [self._stage(painter, index) for index in range(len(self.panels))]
        for index, stage in enumerate(stages):
            self._paint_words(painter, index, stage.projection.rect)
        draw_layers(stages, self.fail_soon)
        if self._canvas and stages:
            self._canvas.tool.draw(stages[self._active].painter)
            stages[self._active].end_layer()
        painter.setClipRect(self.page)  # an SVG keeps the last clip, even after a restore

    def draw(self, painter: QPainter, exposed: QRectF) -> None:
        super().draw(painter, exposed)
        if self.panels and exposed.bottom() > (top := self.page.height() - self._legend.height) + 4:
            self._legend.draw(painter, top, self.is_vector)

    def _paint_words(self, painter: QPainter, index: int, plot: QRectF) -> None:
        panel, cell, colours = self.panels[index], self.cells[index], theme.current()
        if self.is_exposed(cell.scores):
            text = (" · " if cell.has_one_line else "\n").join(panel.lines)
            write(painter, cell.scores, text, 14, align=CENTRE, wrap=len(panel.lines) == 1)
        if not self.paints_axes:
            return
        if self.is_interactive and (self._is_own(panel) or index == self._hovered_title):
            painter.fillRect(
                cell.title, colours.selected if self._is_own(panel) else colours.hovered
            )
        write(painter, cell.title, panel.variant.title, 17, bold=True, align=CENTRE, wrap=False)
        across, up = axis_titles.titles(self._mirrors[index])
        shown = [across * cell.has_bottom_axis, up * cell.has_left_axis]
        axis_titles.draw(painter, plot, shown, cell.chart.left())

    def _stage(self, painter: QPainter, index: int) -> Stage:
        projection = self.charts[index].projection
        return Stage(
            painter,
            projection,
            projection.rect,
            self.is_vector,
            self._mirrors[index],
            self.panels[index].is_stale or bool(self._canvas and self._canvas.is_provisional),
            None,
            not self.is_interactive,
            is_quiet=index != self._active,
        )

    # The pointer goes to the canvas, whose tools work in the panel that is under it.

    def _aim(self, position: QPointF) -> None:
        for index, chart in enumerate(self.charts[: len(self.panels)]):
            if chart.projection.rect.contains(position) and index != self._active:
                self._active = index
                self.repaint_plots()

    def _title_at(self, position: QPointF) -> int | None:
        found = (k for k, cell in enumerate(self.cells) if cell.title.contains(position))
        return next((k for k in found if not self.panels[k].variant.rival), None)

    def _point_near(self, position: QPointF) -> int | None:
        """In the margin plane, where each panel has places of its own."""
        pixels = self.projection.to_pixels(self._mirrors[self._active].placing.places)
        distances = np.hypot(*(pixels - [position.x(), position.y()]).T)
        is_near = distances.min(initial=math.inf) <= _REACH
        return int(self.workspace.scene.points.ids[distances.argmin()]) if is_near else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not (self._canvas and self.panels):
            return
        if event.buttons() == event.button():  # a second button must not move a drag elsewhere
            self._aim(event.position())
        if (index := self._title_at(event.position())) is not None:
            self.workspace.edit(lambda scene: adopt(scene, index))
        elif not self.workspace.scene.in_margin_plane:
            is_double = event.type() == QEvent.Type.MouseButtonDblClick
            canvas = self._canvas
            (canvas.mouseDoubleClickEvent if is_double else canvas.mousePressEvent)(event)
        elif (point := self._point_near(event.position())) is not None:
            self.workspace.select([point])
        elif len(self.workspace.selection):
            self.workspace.select([])
        elif self.projection.rect.contains(event.position()):
            self.workspace.refuses_placing()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (self._canvas and self.panels):
            return
        position, title = event.position(), None
        if not event.buttons():
            self._aim(position)
            title = self._title_at(position)
        if self.workspace.scene.in_margin_plane:
            self.workspace.hover(self._point_near(position))
        else:
            self._canvas.mouseMoveEvent(event)
        hand = Qt.CursorShape.PointingHandCursor
        self.viewport().setCursor(self._canvas.viewport().cursor() if title is None else hand)
        self._hover_title(title)

    def _hover_title(self, index: int | None) -> None:
        if index != self._hovered_title:
            self._hovered_title = index
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._canvas:
            self._canvas.mouseReleaseEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover_title(None)
        if self._canvas:
            self._canvas.leaveEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._canvas and not self.workspace.scene.in_margin_plane:
            self._canvas.wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._canvas:
            self._canvas.keyPressEvent(event)
