"""Every α/C, the margin's width and the count of support vectors, against log C."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from svmdesk.document import edits
from svmdesk.document.outlook import Extent
from svmdesk.studies.path import LOG_C, Path, path_of
from svmdesk.tasks.catalogue import task_of
from svmdesk.text import tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import button, label
from svmdesk.ui.painting.drawing import segments, tag
from svmdesk.ui.painting.plot import Chart
from svmdesk.ui.painting.projection import Projection
from svmdesk.ui.views import charting
from svmdesk.ui.views.sheet import Sheet
from svmdesk.workspace.editor import Gesture

_SPAN = float(LOG_C[0]), float(LOG_C[-1])
_MOST_SEGMENTS = 5000


def _draw_shares(
    painter: QPainter, projection: Projection, path: Path, sides: tuple[float, float]
) -> None:
    """In a large scene most of each curve lies flat on 0 or on 1, which needs drawing once."""
    share, colours = path.share, theme.current()
    moves, count = np.abs(np.diff(share, axis=0)) > 1e-3, len(path.points)
    stride = np.count_nonzero(moves) // _MOST_SEGMENTS + 1
    if count <= 60:
        moves = np.isfinite(share[1:] + share[:-1])
    steps, rows = np.nonzero(moves[:, ::stride])
    for t in (-1.0, 1.0):
        own = path.points.t[rows * stride] == t
        k, n = steps[own], rows[own] * stride
        ends = (projection.to_pixels(np.c_[LOG_C[at], share[at, n]]) for at in (k, k + 1))
        pen = theme.pen(
            theme.faded(colours.of_class(sides[t < 0]), 1 if count <= 60 else 0.45),
            1.6 if count <= 60 else 1,
        )
        segments(painter, pen, *ends)
    if stride > 1:
        text = tr("A sample of {n:,} points.", n=len(range(0, count, stride)))
        tag(
            painter, text, projection.rect.bottomLeft(), (1, -1), projection.rect, colours.muted, 12
        )


class PathView(Sheet):
    name = "path"

    def build(self) -> None:
        self.shares, self.widths, self.counts = (self.add_chart() for _ in range(3))
        self._gesture: Gesture | None = None
        self._held: Chart | None = None  # the chart that the drag began in
        self._kept: tuple[object, object, QPixmap] = None, None, QPixmap()
        self._sweep = _SPAN[0]
        self.timer = QTimer(self, interval=33)
        self.timer.timeout.connect(self._advance)

    def controls(self) -> list[QWidget]:
        self.play = button(tr("Play"), self._toggle_play)
        return [self.play, label(tr("Drag across a chart to set C."))]

    def _toggle_play(self) -> None:
        if self.timer.isActive():
            self._pause()
        else:
            self._gesture, self._sweep = self.workspace.begin_gesture(), _SPAN[0]
            self.play.setText(tr("Stop"))
            self.timer.start()

    def _pause(self) -> None:
        self._held = None
        if self.timer.isActive() and self._gesture:
            self._gesture.end()
            self.timer.stop()
            self.play.setText(tr("Play"))

    def _advance(self) -> None:
        if not (self._gesture and self._gesture.is_active) or self._sweep > _SPAN[1] + 0.01:
            self._pause()
        elif self.workspace.is_current:  # every value is seen, however slow the scene
            self._set(self._sweep)
            self._sweep += 0.035

    def _set(self, log_C: float) -> None:
        C = float(f"{10 ** min(max(log_C, _SPAN[0]), _SPAN[1]):.2g}")
        if self._gesture:
            self._gesture.edit(lambda scene: edits.set_model(scene, C=C, hard=False))

    def leave(self) -> None:
        self._pause()

    def obstacle(self) -> str:
        solved = self.workspace.binary
        return "" if solved and solved.fit.status == "not_separable" else super().obstacle()

    def study_key(self) -> Hashable:
        scene = self.workspace.scene.binary
        return scene and (scene.points, replace(task_of(scene).bare(scene.model), C=1, hard=False))

    def work(self) -> Iterator[object]:
        assert self.workspace.scene.binary
        return path_of(self.workspace.scene.binary)

    def arrange(self, area: QRectF) -> None:
        path: Path | None = self.study.findings
        for chart, cell in zip(self.charts, charting.columns(area, 1.4, 1, 1), strict=True):
            charting.place(chart, cell)
        widths = np.log10(path.width[np.isfinite(path.width)]) if path else np.empty(0)
        low, high = (
            (math.floor(widths.min()), math.ceil(widths.max() + 0.01)) if len(widths) else (0, 1)
        )
        across = charting.decades(*_SPAN)
        self.shares.show_extent(
            Extent(_SPAN, (-0.03, 1.03)), across, [(0, "0"), (0.5, "0.5"), (1, "1")]
        )
        self.widths.show_extent(Extent(_SPAN, (low, high)), across, charting.decades(low, high))
        most = np.fmax.reduce(path.free + path.bound, initial=4) if path else 4
        self.counts.show_extent(Extent(_SPAN, (0, 1.08 * most)), across)

    def _shares(self, painter: QPainter, projection: Projection, path: Path) -> None:
        if not self.is_interactive:
            _draw_shares(painter, projection, path, self.workspace.scene.sides)
            return
        if self._kept[0] is not path or self._kept[1] != projection:  # only the cursor moves often
            pixmap = QPixmap(self.size() * self.devicePixelRatioF())
            pixmap.setDevicePixelRatio(self.devicePixelRatioF() * self.magnification)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as own:
                own.setRenderHint(QPainter.RenderHint.Antialiasing)
                _draw_shares(own, projection, path, self.workspace.scene.sides)
            self._kept = path, projection, pixmap
        painter.drawPixmap(0, 0, self._kept[2])

    def paint(self, painter: QPainter, area: QRectF) -> None:
        path: Path | None = self.study.findings
        colours, model = theme.current(), self.workspace.scene.model
        titles = tr("α/C of each point"), tr("Margin width"), tr("Support vectors")
        for chart, title in zip(self.charts, titles, strict=True):
            with charting.charted(painter, chart, title, "C") as projection:
                charting.cursor(
                    painter, projection, min(math.log10(model.penalty), _SPAN[1] + 0.02)
                )
                if not path:
                    continue
                x, ink = LOG_C[: len(path.width)], theme.pen(colours.ink, 2.2)
                painter.setOpacity(0.35 if self.is_stale else 1)
                if chart is self.shares:
                    self._shares(painter, projection, path)
                    for row in np.flatnonzero(path.points.has(self.workspace.pointed_at[-8:])):
                        charting.curve(
                            painter,
                            projection,
                            theme.pen(colours.accent, 3),
                            x,
                            path.share[:, row].astype(float),
                        )
                elif chart is self.widths:
                    charting.curve(painter, projection, ink, x, np.log10(path.width))
                else:
                    key = projection.rect.adjusted(projection.rect.width() - 110, 0, 0, 0)
                    for counts, pen, text in (
                        (path.bound, theme.pen(colours.muted, 2, (5, 3)), tr("bound")),
                        (path.free + path.bound, ink, tr("all")),
                    ):
                        charting.curve(painter, projection, pen, x, counts)
                        key.setTop(charting.key_entry(painter, key, pen, text, 13))

    def press_at(self, position: QPointF) -> None:
        self._pause()
        self._held = min(
            self.charts,
            key=lambda chart: (
                abs(chart.geometry().center().x() - position.x()) - chart.geometry().width() / 2
            ),
        )
        self._gesture = self.workspace.begin_gesture()
        self.drag_to(position)

    def drag_to(self, position: QPointF) -> None:
        if self._held and not self.timer.isActive():
            self._set(self._held.projection.to_data(position)[0])
