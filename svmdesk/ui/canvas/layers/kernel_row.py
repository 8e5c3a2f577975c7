"""What the tint means while it shows K(x, ·) for the selected point."""

from svmdesk.text import numbers, tr
from svmdesk.ui.canvas.stage import Stage


def draw(stage: Stage) -> None:
    if field := stage.kernel_row:
        text = tr(
            "K(x, ·) of the selected point: deepest at |K| = {peak}",
            peak=numbers.figure(field.peak),
        )
        stage.note(text)
