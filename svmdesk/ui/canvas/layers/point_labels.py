"""Each point's number, α or ξ, written beside it."""

import numpy as np
from PySide6.QtCore import QPointF

from svmdesk.readout.columns import NUMBER, Column, Style
from svmdesk.text import tr
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme

_FEW, _MOST = 20, 250  # few get cards, each in a free place


def draw(stage: Stage) -> None:
    key = next((key for key in ("number", "alpha", "xi") if stage.shows(f"label_{key}")), None)
    if key is None:
        return
    column = {"number": NUMBER, "alpha": Column(key, "", "", Style.MULTIPLIER)}.get(
        key, Column(key, "", "")
    )
    rows, painter = np.flatnonzero(stage.in_view & (stage.rows.values(column) > 0)), stage.painter
    if len(rows) > _MOST:
        stage.note(tr("Zoom in to see the points' labels."), at_top=True)
        return
    size, gap = 14 if stage.radius > 5 else 11, 0.8 * stage.ring_radius + 2
    painter.setFont(theme.font(size))
    painter.setPen(theme.current().ink)
    for row, text in zip(rows, stage.rows.texts(column, rows), strict=True):
        if len(rows) <= _FEW:
            stage.label(text, QPointF(*stage.pixels[row]), gap, (1, 1), size=size)
        else:
            painter.drawText(QPointF(*stage.pixels[row]) + QPointF(gap, gap + 8), text)
