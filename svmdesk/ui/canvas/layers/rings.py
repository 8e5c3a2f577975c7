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
    widths = (1.0 + (heaviest - 0.8) * k / (_WEIGHTS - 1) for k in range(_WEIGHTS))
    stamps = [Stamp(marks.solid_ring, radius, width) for width in widths]
    stamps.append(Stamp(marks.dashed_ring, radius, max(0.9, 0.85 * heaviest)))
    weight = np.fmax(np.ceil(rows.alpha / largest * _WEIGHTS), 1).astype(int)
    is_free, is_bound = rows.role == int(Role.FREE), rows.role == int(Role.BOUND)
    stage.stamp_each(stamps, weight * is_free + len(stamps) * is_bound)
