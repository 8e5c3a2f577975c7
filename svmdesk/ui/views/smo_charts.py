"""The step-through's two charts: the pair's box, and the objectives."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter

from svmdesk.base.arrays import Vector
from svmdesk.document.outlook import Extent
from svmdesk.studies.trace import PairStep, Trace
from svmdesk.tasks.task import Outcome
from svmdesk.text import numbers, tr
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import arrow_head, tag
from svmdesk.ui.painting.plot import Chart
from svmdesk.ui.views import charting


def draw_box(painter: QPainter, chart: Chart, move: PairStep) -> None:
    colours = theme.current()
    with charting.charted(painter, chart, "αⱼ", "αᵢ", grid=False) as projection:
        far = 4 * projection.extent.x1[1]

        def at(distance: float) -> QPointF:
            place: Vector = move.start + min(max(distance, -far), far) * move.direction
            return projection.point(*place)

        painter.setPen(theme.pen(colours.faint))
        painter.setBrush(colours.hovered)
        painter.drawRect(projection.area(Extent(*((0, min(C, far)) for C in move.bounds))))
        painter.setPen(theme.pen(colours.faint, 1, (4, 3)))
        painter.drawLine(at(-far), at(far))
        painter.setPen(theme.pen(colours.ink, 1.5))
        painter.drawLine(at(move.room[0]), at(move.room[1]))
        for name, end in zip("LH" if move.direction[1] > 0 else "HL", move.room, strict=True):
            aside = QPointF(-move.direction.prod() * 11, -11)
            tag(painter, name, at(end) + aside, size=13)
        taken = QLineF(at(0), projection.point(*move.end))
        painter.setPen(theme.pen(colours.accent, 3.5))
        painter.drawLine(taken)
        arrow_head(painter, taken.p2(), at(-far), colours.accent, 12)
        painter.setBrush(colours.paper)
        painter.setPen(theme.pen(colours.accent, 2))
        painter.drawEllipse(taken.p1(), 3.5, 3.5)
        painter.setPen(theme.pen(colours.rival, 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        edge = projection.rect.adjusted(6, 6, -6, -6)
        if edge.contains(best := at(move.best)):
            painter.drawEllipse(best, 6, 6)
            tag(
                painter,
                tr("best"),
                best + QPointF(8, 6),
                (1, 1),
                projection.rect,
                colours.rival,
                12,
            )


def draw_objectives(
    painter: QPainter, chart: Chart, trace: Trace, position: int, finished: Outcome | None
) -> None:
    colours, entries = theme.current(), trace.entries
    with charting.charted(painter, chart, tr("Primal and dual"), tr("steps")) as projection:
        # Finish leaves the recorded path, and goes straight to the optimum.
        last = position if finished else trace.steps
        steps = np.unique(np.r_[np.linspace(0, last, 150).round(), position]).astype(int)
        pens = {"primal": theme.pen(colours.rival, 2), "dual": theme.pen(colours.own, 2)}
        values = {name: entries[name][position] for name in pens}
        if finished:
            values = {name: getattr(finished.fit, name) or np.nan for name in pens}
        for name, pen in pens.items():
            x, y = (
                np.r_[steps, position, trace.steps],
                np.r_[entries[name][steps], values[name], values[name]],
            )
            charting.curve(
                painter,
                projection,
                pen,
                *(each[: None if finished else -2] for each in (x * 1.0, y)),
            )
        charting.cursor(painter, projection, position)
        primal = tr("Primal, scaled to be feasible") if trace.scene.model.hard else tr("Primal")
        for k, (caption, (name, value)) in enumerate(
            zip((primal, tr("Dual")), values.items(), strict=True)
        ):
            text = f"{caption}  {numbers.figure(value) if value == value else numbers.DASH}"
            tag(
                painter,
                text,
                projection.rect.topRight() + QPointF(0, 20 * k),
                (-1, 1),
                None,
                pens[name].color(),
                14,
            )
