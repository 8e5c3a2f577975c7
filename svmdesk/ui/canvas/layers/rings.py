"""Rings on the support vectors, heavier for a larger α, and crosses on the errors."""

import numpy as np

from svmdesk.readout.rows import Role
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.painting import marks
from svmdesk.ui.painting.drawing import Stamp

_WEIGHTS = 6


def draw_crosses(stage: Stage) -> None:
    if stage.draws("crosses"):
        stage.dim_if_provisional()
        stage.stamp(marks.error_stamp(stage.radius), stage.rows.is_error)


def draw(stage: Stage) -> None:
    rows, radius = stage.rows, stage.ring_radius
    largest = np.fmax.reduce(rows.alpha, initial=0)
    if largest == 0 or not stage.draws("rings"):
        return
    stage.dim_if_provisional()
    heaviest = max(0.9, 0.45 * stage.radius - 1.05)  # well under the boundary's weight
    stage.stamp(
        Stamp(marks.dashed_ring, radius, max(0.9, 0.85 * heaviest)), rows.role == int(Role.BOUND)
    )
    free = rows.role == int(Role.FREE)
    weight = np.ceil(rows.alpha * (_WEIGHTS / largest)).clip(1, _WEIGHTS)
    for level in np.unique(weight[free]).tolist():
        width = 1.0 + (heaviest - 0.8) * (level - 1) / (_WEIGHTS - 1)
        stage.stamp(Stamp(marks.solid_ring, radius, width), free & (weight == level))
