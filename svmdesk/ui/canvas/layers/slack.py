"""Slack, as the segment from a point to its own margin."""

import numpy as np
from PySide6.QtCore import QPointF

from svmdesk.text import tr
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import segments, tag

_UNIT = 36  # pixels for ξ = 1, where slack is no length in the plane
_MOST = 1500


def draw(stage: Stage) -> None:
    report, rows, scale = stage.report, stage.rows, stage.scene.model.space.scale
    if not ((report and stage.shows("slack")) or "residual" in rows.more):
        return
    w = report.fit.w if report else None
    chosen = np.flatnonzero(rows.xi > 0)
    chosen = chosen[:: len(chosen) // _MOST + 1]
    starts, xi, note = stage.pixels[chosen], rows.xi[chosen, None], ""
    if "residual" in rows.more:
        sides = np.sign(rows.more["residual"][chosen, None])
        ends = stage.projection.to_pixels(rows.points.X[chosen] - xi * sides * [0, scale[1]])
    elif w is not None and w.any():
        towards = rows.values("t")[chosen, None] * w / (w @ w) * scale
        ends = stage.projection.to_pixels(rows.points.X[chosen] + xi * towards)
    else:
        ends, note = starts - xi * [0, _UNIT], tr("The bars' heights show ξ.")
    stage.dim_if_provisional()
    width = 1.0 if stage.radius < 5 else 2.6 if stage.shows("slack") else 1.6
    segments(stage.painter, theme.pen(theme.current().bad, width), starts, ends)
    if len(chosen) < np.count_nonzero(rows.xi > 0):
        note += " " + tr("Slack is drawn for {n:,} of the points.", n=len(chosen))
    if note and len(chosen):
        corner = stage.projection.rect.bottomLeft() + QPointF(4, -4)
        tag(stage.painter, note.strip(), corner, (1, -1), colour=theme.current().bad, size=13)
