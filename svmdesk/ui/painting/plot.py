"""The base of every plot: pyqtgraph keeps the range and the axes, and `draw` does the rest.

Drawing is in pixels with ordinary pens. That is fast, and exports as true vectors.
"""

import math
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFontMetrics,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import QFrame, QGraphicsView

from svmdesk.document.outlook import Extent
from svmdesk.text import numbers
from svmdesk.ui.look import theme
from svmdesk.ui.look.guard import Guarded
from svmdesk.ui.painting.projection import Projection, multiples
from svmdesk.workspace.workspace import Workspace

_TICK_FONT = 13


def tick_text(value: float, step: float) -> str:
    if value == 0 or (
        step < 1e6 and abs(value) < numbers.LONG and max(step, abs(value) / 100) >= 1e-5
    ):
        return numbers.fixed(value, max(0, -math.floor(math.log10(step) + 1e-9)) if value else 0)
    digits = math.floor(math.log10(abs(value)) + 1e-9) - math.floor(math.log10(step) + 1e-9)
    return numbers.scientific(value, max(digits, 0) + 1)


Ticks = list[tuple[float, str]]


class _Axis(pg.AxisItem):  # type: ignore[misc]
    def drawPicture(self, painter: QPainter, *specs: object) -> None:
        painter.setClipRect(self.boundingRect().adjusted(-1, -1, 1, 1))  # see `drawForeground`
        super().drawPicture(painter, *specs)


class Chart(pg.GraphicsLayout):  # type: ignore[misc]
    """A range with its two axes."""

    reframed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.box = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
        self.box.disableAutoRange()
        self.setSpacing(0)
        self.setContentsMargins(0, 10, 12, 0)
        self._given: list[Ticks | None] = [None, None]
        self._axes = self._axis("bottom"), self._axis("left")
        self.addItem(self._axes[1], 0, 0)
        self.addItem(self.box, 0, 1)
        self.addItem(self._axes[0], 1, 1)
        self._axes[0].setHeight(_TICK_FONT + 11)
        self._axes[1].setWidth(40)
        self.box.sigRangeChanged.connect(self._reframe)
        self.box.sigResized.connect(self._reframe)

    def _axis(self, side: str) -> Any:
        axis = _Axis(side, pen=theme.pen(theme.current().rule), maxTickLength=4)
        axis.setTextPen(theme.current().muted)
        axis.setStyle(tickFont=theme.font(_TICK_FONT), hideOverlappingLabels=False)
        axis.linkToView(self.box)
        return axis

    @property
    def projection(self) -> Projection:
        across, up = self.box.viewRange()
        rect = self.box.mapRectToScene(self.box.rect())
        return Projection(rect, Extent(tuple(across), tuple(up)))

    def show_extent(
        self, extent: Extent, across: Ticks | None = None, up: Ticks | None = None
    ) -> None:
        """An axis that is given no ticks gets round numbers."""
        changed, self._given = self._given != [across, up], [across, up]
        if self.box.state["aspectLocked"] and extent.widens_to(self.projection.extent):
            # For the next resize. To frame it now would only move the picture by rounding.
            self.box.state["targetRange"] = list(map(list, extent))
        elif extent != self.projection.extent:
            self.box.setRange(xRange=extent.x1, yRange=extent.x2, padding=0)
        if changed:
            self._reframe()

    def show_numbers(self, across: bool, up: bool) -> None:
        """An axis without them keeps its breadth, so that charts of one size have equal plots."""
        for axis, shows in zip(self._axes, (across, up), strict=True):
            axis.setStyle(showValues=shows)

    def ticks(self, axis: int) -> Ticks:
        if (given := self._given[axis]) is not None:
            return given
        projection = self.projection
        step = projection.tick_steps[axis]
        values = multiples(step, *projection.extent[axis]).tolist()
        return [(value, tick_text(value, step)) for value in values]

    def _reframe(self, *_: object) -> None:
        metrics = QFontMetrics(theme.font(_TICK_FONT))
        for index, axis in enumerate(self._axes):
            ticks = self.ticks(index)
            widest = max((metrics.horizontalAdvance(text) for _, text in ticks), default=0)
            if len(ticks) > 1 and (
                apart := (ticks[1][0] - ticks[0][0]) / self.projection.pixel[index]
            ):
                ticks = ticks[:: math.ceil((_TICK_FONT + 4 if index else widest + 10) / apart)]
            if index == 1 and not 0 <= axis.fixedWidth - max(widest + 14, 40) < 24:
                axis.setWidth(max(widest + 14, 40))
            axis.setTicks([ticks])
        self.reframed.emit()


class Plot(Guarded, pg.GraphicsView):  # type: ignore[misc]
    """A surface for any number of charts."""

    workspace: Workspace
    is_interactive = False  # it is in the window, and may offer things to click

    def __init__(self) -> None:
        super().__init__(background=theme.current().paper)
        self.is_vector = False  # while it is exported as SVG or PDF
        self.has_foreground = True  # unless a figure paints it apart, on another thread
        self.charts: list[Chart] = []
        self._insides: set[QRect] = set()  # asked for since the last frame
        self._only: set[QRect] | None = None  # the same, while nothing else is painted
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAcceptDrops(False)  # the window takes them

    @property
    def magnification(self) -> float:
        """All coordinates in a plot, those of its mouse events included, are before this."""
        return theme.scale() if self.is_interactive else 1.0

    @property
    def page(self) -> QRectF:
        return QRectF(QPointF(), QSizeF(self.size()) / self.magnification)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self.range = self.page
        self.setSceneRect(self.range)
        self.setTransform(QTransform.fromScale(self.magnification, self.magnification))
        if self.centralWidget is not None:
            self.centralWidget.setGeometry(self.range)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and self.magnification != 1:
            place, buttons = (
                event.position() / self.magnification,
                (event.button(), event.buttons()),
            )
            event = QMouseEvent(
                event.type(), place, event.globalPosition(), *buttons, event.modifiers()
            )
        return bool(super().viewportEvent(event))

    def on_screen(self, position: QPointF) -> QPointF:
        place: QPointF = self.viewport().mapToGlobal(position * self.magnification)
        return place

    def repaint_area(self, area: QRectF) -> None:
        self.viewport().update(self.transform().mapRect(area).toAlignedRect())

    def repaint_inside(self, area: QRectF) -> None:
        """An area that no axis reaches into, so that pyqtgraph's scene need not be painted."""
        self._insides.add(area.toRect())
        self.repaint_area(QRectF(area.toRect()))

    def repaint_plots(self) -> None:
        for chart in self.charts:
            if chart.isVisible():
                self.repaint_inside(chart.projection.rect)

    @property
    def paints_axes(self) -> bool:
        """If not, this frame is only of areas that were given to `repaint_inside`."""
        return self._only is None

    def is_exposed(self, area: QRectF) -> bool:
        return self._only is None or area.toRect() in self._only

    def paintEvent(self, event: QPaintEvent) -> None:
        insides, self._insides = self._insides, set()
        rest, transform = event.region(), self.transform()
        for area in insides:
            rest -= transform.mapRect(QRectF(area)).toAlignedRect()
        if not rest.isEmpty():
            super().paintEvent(event)
            return
        self._only = insides
        try:
            with QPainter(self.viewport()) as painter:
                painter.setTransform(transform)
                exposed = transform.inverted()[0].mapRect(QRectF(event.rect()))
                for area in insides:  # once magnified, it may share a pixel with an axis
                    painter.setClipRect(area)
                    painter.fillRect(exposed, theme.current().paper)
                self.drawForeground(painter, exposed)
        finally:
            self._only = None

    def add_chart(self, fills: bool = False) -> Chart:
        self.charts.append(chart := Chart())
        (self.setCentralItem if fills else self.scene().addItem)(chart)
        chart.reframed.connect(self.viewport().update)
        return chart

    def draw(self, painter: QPainter, exposed: QRectF) -> None:
        raise NotImplementedError

    def fail_soon(self, error: Exception) -> None:
        """Not while it is painting."""
        QTimer.singleShot(0, self, partial(self.workspace.fail, error))

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        if self.has_foreground:
            self.paint_foreground(painter, exposed)

    def paint_foreground(self, painter: QPainter, exposed: QRectF) -> None:
        painter.save()
        try:
            painter.setClipRect(exposed)  # an SVG keeps the last clip, even after a restore
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter, exposed)
        finally:
            painter.restore()

    def settle_layout(self) -> None:
        """Do now what the event loop would: the axes' widths and the range depend on each other."""
        for _ in range(3):
            for chart in self.charts:
                chart.layout.activate()
            self.scene().prepareForPaint()

    def render_to(self, painter: QPainter, target: QRectF) -> None:
        self.settle_layout()
        QGraphicsView.render(self, painter, target, self.viewport().rect())


@lru_cache(maxsize=16)
def _rules(
    frame: tuple[float, ...], extent: Extent, steps: tuple[float, ...]
) -> tuple[list[QRectF], list[QRectF]]:
    """The lines of a grid, and apart from them those through the origin."""
    (x, y, width, height), projection = frame, Projection(QRectF(*frame), extent)
    rules: tuple[list[QRectF], list[QRectF]] = [], []
    for axis in range(2):
        values = multiples(steps[axis], *extent[axis])
        places = projection.to_pixels(values.repeat(2).reshape(-1, 2))[:, axis].round()
        for value, at in zip(values.tolist(), places.tolist(), strict=True):
            rules[value == 0].append(QRectF(x, at, width, 1) if axis else QRectF(at, y, 1, height))
    return rules


def draw_grid(painter: QPainter, projection: Projection, steps: Iterable[float]) -> None:
    rules = _rules(projection.rect.getRect(), projection.extent, tuple(steps))
    colours = theme.current()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for lines, colour in zip(rules, (colours.grid, theme.faded(colours.ink, 0.2)), strict=True):
        for line in lines:
            painter.fillRect(line, colour)
    painter.restore()
