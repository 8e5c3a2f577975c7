"""The pale colour of the predicted class, and the grid over it."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from svmdesk.document.outlook import Pair
from svmdesk.field.grids import Field
from svmdesk.field.outlines import tint_regions
from svmdesk.field.regions import DISPUTED, SHADES
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import image_of, polygon, shades
from svmdesk.ui.painting.plot import draw_grid

_LEVELS = (np.arange(255) - 127) / 127


@cache
def _by_class(colours: theme.Theme) -> NDArray[np.uint32]:
    tints = colours.tints[:DISPUTED]
    plain = [
        shades(np.array([share]), c, c, colours.disputed) for share in (0, 0.62) for c in tints
    ]
    undefined = np.array([colours.paper.rgba()], np.uint32)
    depths = 0.36 * ((np.arange(SHADES) + 0.5) / SHADES) ** 2
    by_chance = [shades(depths, c, colours.paper, c) for c in colours.classes[:DISPUTED]]
    return np.concatenate([*plain, *np.transpose(by_chance), undefined])


@cache
def _by_side(colours: theme.Theme, sides: Pair, is_probability: bool) -> NDArray[np.uint32]:
    positive, negative = map(colours.of_class if is_probability else colours.tint_of, sides)
    # A probability is shaded in proportion, and deeply enough to be read.
    strength = 0.36 * _LEVELS if is_probability else _LEVELS
    return shades(strength, negative, colours.paper, positive)


@cache
def kernel_palette(colours: theme.Theme, depth: float) -> NDArray[np.uint32]:
    return shades(depth * _LEVELS, colours.rival, colours.paper, colours.own)


def _palette(stage: Stage, field: Field) -> NDArray[np.uint32]:
    """An RGB value for each level of `Field.tint`."""
    colours = theme.current()
    if field is stage.kernel_row:
        return kernel_palette(colours, 0.38)
    if field.is_by_class:
        return _by_class(colours)
    return _by_side(colours, stage.scene.sides, field.is_probability)


@lru_cache(maxsize=6)
def _image(field: Field, palette: bytes) -> QImage:
    return image_of(np.frombuffer(palette, np.uint32).take(field.tint))


def _spread(stage: Stage, field: Field, image: QImage) -> None:
    """Draw an image that has a pixel for each node of a field's tint."""
    # A node is the middle of its pixel, so the image overhangs by half a pixel.
    area = stage.projection.area(field.viewport.extent)
    dx, dy = area.width() / (image.width() - 1) / 2, area.height() / (image.height() - 1) / 2
    stage.painter.save()
    stage.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    stage.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    stage.painter.drawImage(area.adjusted(-dx, -dy, dx, dy), image, QRectF(image.rect()))
    stage.painter.restore()


def _draw_bands(stage: Stage, field: Field) -> None:
    """For vector files: nested regions, each painted over the paler one, so that no seam shows."""
    painter, palette = stage.painter, _palette(stage, field)
    area = stage.projection.area(field.viewport.extent)
    painter.setPen(Qt.PenStyle.NoPen)
    for level, outlines in tint_regions(field):
        path = QPainterPath()
        for outline in outlines:
            path.addPolygon(polygon(outline * [area.width(), area.height()] + [area.x(), area.y()]))
        painter.setBrush(QColor.fromRgb(int(palette[level])))
        painter.drawPath(path)


def draw(stage: Stage) -> None:
    field = stage.kernel_row or (stage.field if stage.draws("tint") else None)
    if field and stage.vector:
        _draw_bands(stage, field)
    elif field:
        _spread(stage, field, _image(field, _palette(stage, field).tobytes()))
    if stage.draws("grid"):
        draw_grid(stage.painter, stage.projection, stage.projection.tick_steps)
