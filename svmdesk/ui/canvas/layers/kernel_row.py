"""What the tint means while it shows K(x, ·) for the selected point."""

from PySide6.QtCore import QPointF

from svmdesk.text import numbers, tr
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.painting.drawing import tag


def draw(stage: Stage) -> None:
    if field := stage.kernel_row:
        text = tr(
            "K(x, ·) of the selected point: deepest at |K| = {peak}",
            peak=numbers.figure(field.peak),
        )
        tag(
            stage.painter,
            text,
            stage.projection.rect.bottomLeft() + QPointF(4, -4),
            (1, -1),
            size=13,
        )
