"""The pale colour of the predicted class, and the grid over it."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from svmdesk.analysis.field import Field, tint_regions
from svmdesk.ui import theme
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.drawing import image_of, polygon, shades
from svmdesk.ui.plot import draw_grid


@cache
def _palette(colours: theme.Theme) -> NDArray[np.uint32]:
    """An RGB value for each level of `Field.tint`."""
    level = (np.arange(255) - 127) / 127
    strength = np.sign(level) * np.abs(level) ** 0.7
    return shades(strength, colours.negative_tint, colours.paper, colours.positive_tint)


@lru_cache(maxsize=1)
def _image(field: Field, colours: theme.Theme) -> QImage:
    return image_of(_palette(colours).take(field.tint))


def spread(stage: Stage, field: Field, image: QImage) -> None:
    """Draw an image that has a pixel for each node of a field's tint."""
    # A node is the middle of its pixel, so the image overhangs by half a pixel.
    area = stage.projection.area(field.viewport.window)
    dx, dy = area.width() / (image.width() - 1) / 2, area.height() / (image.height() - 1) / 2
    stage.painter.save()
    stage.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    stage.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    stage.painter.drawImage(area.adjusted(-dx, -dy, dx, dy), image, QRectF(image.rect()))
    stage.painter.restore()


def _draw_bands(stage: Stage, field: Field) -> None:
    """For vector files: nested regions, each painted over the paler one, so that no seam shows."""
    painter, palette = stage.painter, _palette(theme.current())
    area = stage.projection.area(field.viewport.window)
    painter.setPen(Qt.PenStyle.NoPen)
    for level, outlines in tint_regions(field):
        path = QPainterPath()
        for outline in outlines:
            path.addPolygon(polygon(outline * [area.width(), area.height()] + [area.x(), area.y()]))
        painter.setBrush(QColor.fromRgb(int(palette[level])))
        painter.drawPath(path)


def draw(stage: Stage) -> None:
    if stage.field and stage.vector:
        _draw_bands(stage, stage.field)
    elif stage.field:
        spread(stage, stage.field, _image(stage.field, theme.current()))
    draw_grid(stage.painter, stage.projection, stage.projection.tick_steps)
