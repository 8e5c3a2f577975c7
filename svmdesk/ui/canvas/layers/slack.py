"""Slack, as the segment from a point to its own margin."""

import numpy as np
from PySide6.QtCore import QLineF

from svmdesk.text import tr
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import segments

_UNIT = 36  # pixels for ξ = 1, where slack is no length in the plane
_FEW, _MOST = 20, 1500  # labels keep off a few


def draw(stage: Stage) -> None:
    outcome, is_asked_for = stage.workspace.outcome, stage.shows("slack")
    margin = stage.placing.margin
    has_lengths = margin or stage.scene.plane_shows_model
    if not outcome or not (is_asked_for or (outcome.task.shows_slack and has_lengths)):
        return
    outcome = outcome.binary or outcome
    xi, note = outcome.rows["xi"], ""
    chosen = np.flatnonzero(xi > 0)
    if not len(chosen := chosen[:: len(chosen) // _MOST + 1]):
        return
    places, shifts = outcome.scene.places[chosen], outcome.slack_shifts()
    if stage.scene.in_margin_plane:
        ids = outcome.scene.points.ids
        chosen = chosen[stage.scene.points.rows(ids[chosen]) >= 0]
        places = stage.placing.places[stage.scene.points.rows(ids[chosen])]
        shifts = outcome.margin_shifts() if margin else None
    starts = stage.projection.to_pixels(places)
    if shifts is None:
        ends, note = starts - xi[chosen, None] * [0, _UNIT], tr("The bars' heights show ξ.")
    else:
        ends = stage.projection.to_pixels(places + shifts[chosen])
    stage.dim_if_provisional()
    width = 1.0 if stage.radius < 5 else 2.6 if is_asked_for else 1.6
    segments(stage.painter, theme.pen(theme.current().bad, width), starts, ends)
    if len(chosen) <= _FEW:
        stage.strokes.extend(QLineF(*each) for each in np.c_[starts, ends].tolist())
    if len(chosen) < np.count_nonzero(xi > 0):
        note += " " + tr("Slack is drawn for {n:,} of the points.", n=len(chosen))
    if note:
        stage.note(note.strip(), theme.current().bad)
