"""Slack, as the segment from a point to its own margin."""

import numpy as np
from PySide6.QtCore import QPointF

from svmdesk.text import tr
from svmdesk.ui import theme
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.drawing import segments, tag

_UNIT = 36  # pixels for ξ = 1, where slack is no length in the plane
_MOST = 1500


def draw(stage: Stage) -> None:
    report = stage.report
    if not (report and stage.shows("slack")):
        return
    rows, w = stage.rows, report.fit.w
    chosen = np.flatnonzero(rows.xi > 0)
    chosen = chosen[:: len(chosen) // _MOST + 1]
    starts, xi, note = stage.pixels[chosen], rows.xi[chosen, None], ""
    if w is not None and w.any():
        towards = w / (w @ w) * report.scene.model.space.scale
        ends = stage.projection.to_pixels(
            rows.points.X[chosen] + xi * rows.points.t[chosen, None] * towards
        )
    else:
        ends, note = starts - xi * [0, _UNIT], tr("The bars' heights show ξ.")
    stage.dim_if_provisional()
    width = 2.6 if stage.radius > 4 else 1.0
    segments(stage.painter, theme.pen(theme.current().bad, width), starts, ends)
    if len(chosen) < np.count_nonzero(rows.xi > 0):
        note += " " + tr("Slack is drawn for {n:,} of the points.", n=len(chosen))
    if note and len(chosen):
        corner = stage.projection.rect.bottomLeft() + QPointF(4, -4)
        tag(stage.painter, note.strip(), corner, (1, -1), colour=theme.current().bad, size=13)
