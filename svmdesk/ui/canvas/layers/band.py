"""The margin band |f| < 1, lit while ‖w‖ is hovered in a formula."""

from PySide6.QtGui import QPainterPath

from svmdesk.field.outlines import band_outlines
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import polygon


def draw(stage: Stage) -> None:
    if (field := stage.field) and stage.binary and field.boundary and stage.shows("band"):
        path = QPainterPath()
        for outline in band_outlines(field):
            path.addPolygon(polygon(stage.projection.to_pixels(outline)))
        stage.painter.setRenderHint(stage.painter.RenderHint.Antialiasing, False)
        stage.painter.fillPath(path, theme.faded(theme.current().halo, 0.6))
