"""The pale colour of the predicted class, and the grid over it."""

from collections.abc import Hashable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from svmdesk.analysis.field import Field
from svmdesk.analysis.outlines import tint_regions
from svmdesk.analysis.regions import DISPUTED
from svmdesk.document.scene import Pair
from svmdesk.ui import theme
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.drawing import image_of, polygon, shades
from svmdesk.ui.plot import draw_grid


@cache
def _palette(colours: theme.Theme, sides: Pair | None, is_deep: bool) -> NDArray[np.uint32]:
    """An RGB value for each level of `Field.tint`. With no sides, the tint is by class."""
    if sides is None:
        tints = colours.tints[:DISPUTED]
        return np.concatenate(
            [
                shades(np.array([share]), c, c, colours.disputed)
                for share in (0, 0.62)
                for c in tints
            ]
        )
    level = (np.arange(255) - 127) / 127
    positive, negative = map(colours.of_class if is_deep else colours.tint_of, sides)
    # A probability is shaded in proportion, and deeply enough to be read.
    strength = 0.36 * level if is_deep else np.sign(level) * np.abs(level) ** 0.7
    return shades(strength, negative, colours.paper, positive)


def _style(stage: Stage, field: Field) -> tuple[theme.Theme, Pair | None, bool]:
    outcome = stage.workspace.outcome
    return (
        theme.current(),
        None if field.is_by_class else stage.scene.sides,
        bool(outcome and outcome.platt),
    )


@lru_cache(maxsize=1)
def _image(field: Field, *style: Hashable) -> QImage:
    return image_of(_palette(*style).take(field.tint))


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
    painter, palette = stage.painter, _palette(*_style(stage, field))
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
        spread(stage, stage.field, _image(stage.field, *_style(stage, stage.field)))
    draw_grid(stage.painter, stage.projection, stage.projection.tick_steps)
