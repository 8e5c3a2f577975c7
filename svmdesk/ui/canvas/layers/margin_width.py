"""Where the margins are straight, a double arrow from one to the other, with the width."""

from itertools import product

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF

from svmdesk.base.arrays import Vector
from svmdesk.tasks.task import Outcome
from svmdesk.text import tr
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import arrow_head
from svmdesk.ui.painting.projection import clipped, within

_PLACES = 0.96, 0.04, 0.85, 0.15, 0.7, 0.3  # along the boundary, the best first


def _normal(stage: Stage, solved: Outcome) -> tuple[Vector, Vector] | None:
    """w in this plane, and the way from the boundary to a margin in the axes' units."""
    if stage.placing.margin:
        return np.array([1.0, 0.0]), np.array([1.0, 0.0])
    if (w := solved.fit.w) is None or not w.any() or not solved.scene.plane_is_input_space:
        return None
    return w, w / (w @ w) * solved.scene.axes_scaling.scale


def draw(stage: Stage) -> None:
    solved, field = stage.binary, stage.field
    if not (solved and field and field.boundary and stage.draws("width")):
        return
    if not (normal := _normal(stage, solved)):
        return
    w, reach = normal
    painter, projection, rect = stage.painter, stage.projection, stage.projection.rect
    first, last = field.boundary[0][[0, -1]]
    if (last - first) @ [-w[1], w[0]] < 0:
        first, last = last, first
    boundary = QLineF(projection.point(*first), projection.point(*last))
    half = reach / projection.pixel * [1, -1]
    across, up = np.abs(half) + 14
    # Near one end of where the whole arrow fits: points are sparse there.
    room = clipped(boundary, rect.adjusted(across, up, -across, -up))
    text = tr("width {width}", width=solved.figures["width"].text)
    stage.dim_if_provisional()
    if room is None:
        if visible := clipped(boundary, rect):
            stage.strokes.append(visible)
            stage.label(text, visible.pointAt(0.88), 6, (1, 0))
        return
    side, ink = half / np.abs(half).max(), theme.current().ink

    def hidden_by(place: tuple[float, int]) -> int:
        card = QRectF(0, 0, 116, 42)
        card.moveCenter(room.pointAt(place[0]) + QPointF(*(half + side * [53, 16])) * place[1])
        is_cut = not rect.adjusted(-12, -12, 12, 12).contains(card)
        off = stage.pixels - (room.pointAt(place[0]).x(), room.pointAt(place[0]).y())
        off -= np.clip(off @ half / (half @ half), -1, 1)[:, None] * half
        is_under_arrow = (off * off).sum(axis=1) < 18**2
        return int(np.count_nonzero(within(card, stage.pixels) | is_under_arrow)) + is_cut

    along, end = min(
        product(_PLACES if len(stage.pixels) < 500 else _PLACES[:2], (1, -1)), key=hidden_by
    )
    middle, half, side = room.pointAt(along), end * half, end * side
    line = QLineF(middle - QPointF(*half), middle + QPointF(*half))
    if line.length() > 14:
        painter.setPen(theme.pen(ink, 1.4))
        painter.drawLine(line.pointAt(5 / line.length()), line.pointAt(1 - 5 / line.length()))
        arrow_head(painter, line.p1(), line.p2(), ink, min(10, line.length() / 2.5))
        arrow_head(painter, line.p2(), line.p1(), ink, min(10, line.length() / 2.5))
        # At the plot's edge the label would be pushed back over the head.
        stage.cards.append(QRectF(line.pointAt(1 - 4 / line.length()), QSizeF(1, 1)))
    stage.label(text, line.p2(), 5, (side[0], side[1]))
    stage.strokes.append(line)
