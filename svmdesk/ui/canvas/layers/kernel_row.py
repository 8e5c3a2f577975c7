"""K(x, ·) for the selected point, in the tint's place."""

from PySide6.QtCore import QPointF

from svmdesk.analysis.field import Field
from svmdesk.text import numbers, tr
from svmdesk.ui import theme
from svmdesk.ui.canvas.layers.tint import spread
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.drawing import image_of, shades, tag


def draw(stage: Stage) -> None:
    field: Field | None = stage.workspace.extra("kernel_row")
    if not (field and stage.shows("gram") and len(stage.workspace.selection)):
        return
    colours = theme.current()
    strength = (field.tint - 127.0) / 127 * 0.6
    spread(stage, field, image_of(shades(strength, colours.rival, colours.paper, colours.own)))
    text = tr(
        "K(x, ·) of the selected point: deepest at |K| = {peak}", peak=numbers.figure(field.peak)
    )
    tag(stage.painter, text, stage.projection.rect.bottomLeft() + QPointF(4, -4), (1, -1), size=13)
