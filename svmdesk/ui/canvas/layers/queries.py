"""The “?” markers. The newest has its sum written out."""

from itertools import product

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF

from svmdesk.teaching.queries import answer_to, written_sum
from svmdesk.text import tr
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import CENTRE, LEFT, RIGHT
from svmdesk.ui.painting.drawing import put
from svmdesk.ui.painting.projection import within

RADIUS = 10
_MOST_ANSWERS = 20
_MOST_COVERED = 12  # points that can show through a card and leave it legible
_MOST_SHOWN = 5  # coordinates


def _freest_place(stage: Stage, marker: QPointF, size: QSizeF) -> QRectF:
    """Along the edges, where a card hides the fewest points, and not its own marker."""
    room = stage.projection.rect.adjusted(6, 6, -6 - size.width(), -6 - size.height())
    cards = [
        QRectF(room.topLeft() + QPointF(x * room.width(), y * room.height()), size)
        for x, y in product((0, 0.25, 0.5, 0.75, 1), repeat=2)
        if {x, y} & {0, 1}
    ]

    def cost(card: QRectF) -> tuple[bool, int, float]:
        wider = card.adjusted(-RADIUS, -RADIUS, RADIUS, RADIUS)
        return wider.contains(marker), stage.cost(card), QLineF(marker, card.center()).length()

    return min(cards, key=cost)


def _draw_card(stage: Stage, marker: QPointF, lines: list[tuple[str, str]]) -> bool:
    """Say whether there was room."""
    painter, colours = stage.painter, theme.current()
    metrics = QFontMetricsF(theme.font(14, bold=True))
    step, width = metrics.height(), max(metrics.horizontalAdvance("    ".join(e)) for e in lines)
    card = _freest_place(stage, marker, QSizeF(width + 16, step * len(lines) + 10))
    if stage.under([card], stage.pixels).sum() > _MOST_COVERED:
        stage.note(tr("Zoom out to make room for the sum."))
        return False
    stage.cards.append(card)
    x = min(max(marker.x(), card.left()), card.right())
    leader = QLineF(marker, QPointF(x, min(max(marker.y(), card.top()), card.bottom())))
    painter.setPen(theme.pen(colours.accent, 1))
    painter.drawLine(leader.pointAt(RADIUS / max(leader.length(), RADIUS)), leader.p2())
    painter.setBrush(theme.faded(colours.paper, 0.94))
    painter.drawRoundedRect(card, 5, 5)
    for k, (term, value) in enumerate(lines):
        line = QRectF(card.left() + 8, card.top() + 5 + k * step, width, step)
        painter.setFont(theme.font(14, bold=k in (0, len(lines) - 1)))
        painter.setPen(colours.muted if k == 1 else colours.ink)
        put(painter, line, LEFT, term)
        put(painter, line, RIGHT, value)
    painter.setPen(theme.pen(colours.muted, 1))
    painter.drawLine(line.topLeft(), line.topRight())
    return True


def draw(stage: Stage) -> None:
    scene = stage.scene
    if not scene.queries:
        return
    outcome, painter = stage.workspace.outcome, stage.painter
    pixels, colours = stage.projection.to_pixels(stage.placing.query_places), theme.current()
    seen = np.flatnonzero(within(stage.projection.rect, pixels))
    for k in seen:
        marker = QPointF(*pixels[k])
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colours.accent)
        painter.drawEllipse(marker, RADIUS, RADIUS)
        painter.setFont(theme.font(15, bold=True))
        painter.setPen(colours.on_accent)
        put(painter, QRectF(marker.x() - 15, marker.y() - 15, 30, 30), CENTRE, "?")
    # The outcome may trail the scene, and be of another table.
    if not outcome or outcome.scene.model.columns != scene.model.columns:
        return
    stage.dim_if_provisional()
    for k in seen[-_MOST_ANSWERS:]:
        marker, answer = QPointF(*pixels[k]), answer_to(outcome, scene.queries[k])
        has_curve = scene.places_are_inputs and scene.model.target == scene.outlook.plane.up
        if has_curve and isinstance(answer.f, float):
            on_curve = stage.projection.point(scene.query_places[k, 0], answer.f)
            painter.setPen(theme.pen(colours.accent, 1.5, (2, 3)))
            painter.setBrush(colours.accent)
            painter.drawLine(marker, on_curve)
            painter.drawEllipse(on_curve, 3.5, 3.5)
        heading = f"{answer.place}  {answer.text}" if len(answer.x) <= _MOST_SHOWN else answer.text
        is_unfolded = k == seen[-1] and answer.f is not None
        lines = written_sum(outcome, scene.queries[k]) if is_unfolded else None
        if not (lines and _draw_card(stage, marker, [(heading, ""), *lines])):
            stage.label(heading, marker, RADIUS + 2)
