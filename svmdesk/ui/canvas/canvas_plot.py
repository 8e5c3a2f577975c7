"""The canvas as a picture of the workspace. `Canvas` adds the mouse and the keys."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QResizeEvent

from svmdesk.document.outlook import Extent
from svmdesk.document.points import LARGEST, Patch
from svmdesk.field.grids import Viewport
from svmdesk.ui.canvas import axis_titles
from svmdesk.ui.canvas.layers import draw_layers
from svmdesk.ui.canvas.legend import Legend, entries
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.look.listening import listen
from svmdesk.ui.painting.plot import Plot
from svmdesk.ui.painting.projection import Projection
from svmdesk.ui.painting.repainter import Repainter
from svmdesk.workspace.workspace import Workspace

_REACH = 70  # pixels round a point within which its ring, halo and tags lie
_FINEST = 1e-9  # of the coordinates' size: nearer in, rounding would show


class CanvasPlot(Plot):
    pointer: QPointF | None = None
    stand_in: Plot | None = None  # a view in its place, with its own `projection` and `pictured`

    def __init__(
        self, workspace: Workspace, repainter: Repainter, shows_solution: bool = True
    ) -> None:
        self._shows_solution = shows_solution
        self._legend_key: object = None
        self._framing: object = None
        self._titles: list[str] = []
        self._is_built = False
        super().__init__()
        self.chart = self.add_chart(fills=True)
        self.chart.reframed.connect(self._report_viewport)
        self.workspace, self._repainter, self._is_built = workspace, repainter, True
        listen(self, workspace.changed, self._follow_view)
        listen(self, workspace.solved, self._follow_margin_plane)
        self._painted_points = workspace.scene.points
        repainter.redraw.connect(self.refresh)
        repainter.edited.connect(self._refresh_edited)
        repainter.redraw.connect(self._follow_titles)
        repainter.edited.connect(self._follow_titles)
        listen(self, workspace.pointed, self.refresh)
        self._follow_view()

    @property
    def magnification(self) -> float:
        """The user's text size, and as much more for presenting as there is room for."""
        room = min(self.width() / 480, self.height() / 250)
        return min(super().magnification, max(theme.least_scale(), room))

    @property
    def projection(self) -> Projection:
        shown: Projection = (self.stand_in or self.chart).projection
        return shown

    def pictured(self) -> Workspace:
        """Whose solution is under the hand."""
        seen: Workspace = self.stand_in.pictured() if self.stand_in else self.workspace
        return seen

    @property
    def is_provisional(self) -> bool:
        return self._repainter.is_provisional

    def on_screen(self, position: QPointF) -> QPointF:
        return Plot.on_screen(self.stand_in or self, position)

    def step_forward(self) -> None:
        """Take its place back from a stand-in."""
        self.stand_in = None
        self._report_viewport()

    def refresh(self) -> None:
        self._painted_points = self.workspace.scene.points
        (self.stand_in or self).repaint_plots()

    def _refresh_edited(self) -> None:
        """Repaint just round a dragged point, so that it keeps up with the hand in any scene."""
        if self.stand_in:  # it keeps its own time
            return
        removed, added = Patch.between(self._painted_points, self.workspace.scene.points)
        self._painted_points = self.workspace.scene.points
        outlook = self.workspace.scene.outlook
        is_projected = len(added) and self.workspace.scene.in_margin_plane
        reaches_far = outlook.view or outlook.overlays or is_projected or not len(added)
        if len(removed) != len(added) or len(added) > 8 or reaches_far:
            self.refresh()
            return
        for x, y in (
            self.projection.to_pixels(
                np.concatenate([*map(self.workspace.scene.places_of, (removed, added))])
            )
            .round()
            .astype(int)
            .tolist()
        ):
            self.repaint_area(QRectF(x - _REACH, y - _REACH, 2 * _REACH, 2 * _REACH))

    def _follow_view(self) -> None:
        scene = self.workspace.scene
        view = scene.outlook
        if view.extent is None or view.equal_axes is None:
            # Decided once, so that the view never moves by itself during an edit.
            self.workspace.set_outlook(extent=scene.extent, equal_axes=scene.has_equal_axes)
            return
        if scene.in_margin_plane:
            self._follow_margin_plane()
        else:
            self._frame(view.extent, scene.aspect)
        self._lay_out_legend()

    def _follow_titles(self) -> None:
        """They lie outside the area that a frame repaints."""
        if (titles := axis_titles.titles(self.workspace)) != self._titles:
            self._titles = titles
            self.viewport().update()

    def _follow_margin_plane(self) -> None:
        """It too is framed once, but by a solution."""
        space = self.workspace
        if not space.scene.in_margin_plane:
            return
        if not space.placing.extent and (space.is_current or space.placing.is_overview):
            self.fit_to_points()
        else:
            self._frame(space.placing.extent or space.placing.fitting_extent, None)

    def _frame(self, extent: Extent, aspect: float | None) -> None:
        if (extent, aspect) != self._framing:
            self._framing = extent, aspect
            self.chart.box.setAspectLocked(aspect is not None, aspect)
            self.chart.show_extent(extent)

    def _set_range(self, extent: Extent) -> None:
        self.workspace.set_outlook(**{self.workspace.placing.range_name: extent})

    def _lay_out_legend(self) -> None:
        key = (
            list(entries(self.workspace.scene, self.is_interactive, self._shows_solution)),
            self.page.width(),
        )
        if key != self._legend_key:
            self._legend_key, self.legend = key, Legend(*key)
            self.chart.setContentsMargins(
                axis_titles.BREADTH - 4, 10, 12, self.legend.height + axis_titles.BREADTH - 2
            )
            self.chart.layout.activate()
            self.viewport().update()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._is_built:
            self._lay_out_legend()

    def _report_viewport(self) -> None:
        rect, extent = self.projection
        if self._is_built and not self.stand_in and rect.width() > 20 and rect.height() > 20:
            size = (rect.size() * self.magnification).toSize()
            self.workspace.set_viewport(Viewport(extent, size.width(), size.height()))

    def fit_to_points(self) -> None:
        self._set_range(self.workspace.placing.fitting_extent)

    def pan(self, by: QPointF) -> None:
        projection = self.projection
        shift = projection.pixel * [-by.x(), by.y()]
        self._show_edges(np.array(projection.extent) + shift[:, None])

    def zoom(
        self, factor: float, about: QPointF | None = None, moved: QPointF | None = None
    ) -> None:
        projection = self.projection
        centre = projection.to_data(projection.rect.center() if about is None else about)[:, None]
        edges = centre + (np.array(projection.extent) - centre) / factor
        if moved:
            edges += (projection.pixel / factor * [-moved.x(), moved.y()])[:, None]
        size = np.maximum(np.abs(edges).max(axis=1), 1e-90)
        if factor < 1 or (np.ptp(edges, axis=1) > _FINEST * size).all():
            self._show_edges(edges)

    def _show_edges(self, edges: np.ndarray) -> None:
        if np.abs(edges).max() <= LARGEST:
            (left, right), (bottom, top) = edges.tolist()
            self._set_range(Extent((left, right), (bottom, top)))

    def draw(self, painter: QPainter, exposed: QRectF) -> None:
        workspace, projection = self.workspace, self.projection
        if exposed.bottom() > self.page.height() - self.legend.height:
            self.legend.draw(painter, self.page.height() - self.legend.height, self.is_vector)
        stage = Stage(
            painter,
            projection,
            exposed,
            self.is_vector,
            workspace,
            self._repainter.is_provisional,
            self.pointer,
            not self.is_interactive,
        )
        if not projection.rect.adjusted(-2, -2, 2, 2).contains(exposed):
            axis_titles.draw(painter, projection.rect, axis_titles.titles(workspace))
        painter.setClipRect(projection.rect.toRect(), Qt.ClipOperation.IntersectClip)
        draw_layers([stage], self.fail_soon)
