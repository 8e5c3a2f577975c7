"""K(x, ·) for the selected point, in the tint's place."""

from PySide6.QtCore import QPointF

from svmdesk.analysis.field import Field
from svmdesk.text import numbers, tr
from svmdesk.ui import theme
from svmdesk.ui.canvas.layers.tint import spread
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.drawing import image_of, shades, tag


def _field(stage: Stage) -> Field | None:
    applies = stage.shows("gram") and len(stage.workspace.selection)
    return stage.workspace.extra("kernel_row") if applies else None


def draw(stage: Stage) -> None:
    if not (field := _field(stage)):
        return
    colours = theme.current()
    strength = (field.tint - 127.0) / 127 * 0.38
    spread(stage, field, image_of(shades(strength, colours.rival, colours.paper, colours.own)))


def draw_caption(stage: Stage) -> None:
    if not (field := _field(stage)):
        return
    text = tr(
        "K(x, ·) of the selected point: deepest at |K| = {peak}", peak=numbers.figure(field.peak)
    )
    tag(stage.painter, text, stage.projection.rect.bottomLeft() + QPointF(4, -4), (1, -1), size=13)
