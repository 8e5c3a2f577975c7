"""The support vectors as pictures, above as many of the points that the model is surest of."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from svmdesk.text import tr
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import write
from svmdesk.ui.painting.pictures import draw_pictures
from svmdesk.ui.views.sheet import Sheet

_TITLE, _GAP = 22, 6


class Pictures(Sheet):
    name = "pictures"

    def strips(self) -> list[tuple[str, QRectF, dict[int, QRectF]]]:
        """Each one's title and area, and the frames of its pictures by the points' rows."""
        rows, area, picture = self.workspace.rows, self.area, self.workspace.scene.picture
        assert picture
        support = np.flatnonzero(rows.is_support)
        support = support[np.argsort(-rows.alpha[support].round(12), kind="stable")]
        groups = [(tr("Support vectors, largest α first"), support)]
        if "score" in rows.solved:
            others = np.flatnonzero(~rows.is_support & np.isfinite(rows["score"]))
            surest = others[np.argsort(-rows["score"][others], kind="stable")]
            groups.append((tr("Farthest from the boundary"), surest))
        band, aspect = area.height() / len(groups), picture[1] / picture[0]
        fitting = area.width() / max(len(support), 1) - _GAP
        height = max(8.0, min(band - _TITLE - _GAP, max(32.0, fitting / aspect)))
        step = height * aspect + _GAP
        room, strips = int(area.width() / step + 1e-6), []
        for k, (title, chosen) in enumerate(groups):
            place = area.adjusted(0, k * band, 0, 0)
            frames = {
                row: QRectF(area.left() + i * step, place.top() + _TITLE, step - _GAP, height)
                for i, row in enumerate(chosen[:room].tolist())
            }
            count = tr("{errors:,} of {n:,}", errors=len(frames), n=len(chosen))
            strips.append((f"{title} ({count})", place, frames))
        return strips

    def paint(self, painter: QPainter, area: QRectF) -> None:
        scene = self.workspace.scene
        is_lit = scene.points.has(self.workspace.pointed_at)
        for title, place, frames in self.strips():
            write(painter, place, title, 14, bold=True)
            draw_pictures(painter, scene, frames)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(theme.pen(theme.current().ink, 2))
            for row in filter(is_lit.__getitem__, frames):
                painter.drawRect(frames[row].adjusted(-2, -2, 2, 2))

    def _point_under(self, position: QPointF) -> list[int]:
        ids = self.workspace.scene.points.ids
        frames = (each for *_, frames in self.strips() for each in frames.items())
        return [int(ids[row]) for row, frame in frames if frame.contains(position)]

    def point_at(self, position: QPointF | None) -> None:
        found = [] if position is None else self._point_under(position)
        self.workspace.hover(found[0] if found else None)

    def press_at(self, position: QPointF) -> None:
        self.workspace.select(self._point_under(position))
