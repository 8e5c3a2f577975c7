"""The margin band |f| < 1, lit while ‖w‖ is hovered in a formula."""

import numpy as np

from svmdesk.ui import theme
from svmdesk.ui.canvas.layers.tint import spread
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.drawing import image_of


def draw(stage: Stage) -> None:
    if (field := stage.field) and stage.report and field.boundary and stage.shows("band"):
        inside = (field.tint > field.band[0]) & (field.tint < field.band[1])
        colour = theme.faded(theme.current().halo, 0.6).rgba()
        spread(
            stage,
            field,
            image_of(np.where(inside, colour, colour & 0xFFFFFF).astype(np.uint32), False),
        )
