"""A point whose columns are pixels, as its picture."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from svmdesk.document.scene import Scene
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import image_of, shades


def draw_pictures(painter: QPainter, scene: Scene, frames: dict[int, QRectF]) -> None:
    """Each row's picture in its frame, which has its class's colour."""
    assert scene.picture
    colours, values, rows = theme.current(), scene.points.values, list(frames)
    ink = (values[rows] - values.min()) / (np.ptp(values) or 1)
    pixels = shades(ink, colours.paper, colours.paper, colours.ink).reshape(-1, *scene.picture)
    classes = scene.drawn_classes(scene.points.t[rows])
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for frame, picture, t in zip(frames.values(), pixels, classes, strict=True):
        # Enlarged here, or a viewer of the exported figure would blur it.
        zoom = max(1, 64 // max(scene.picture))
        painter.drawImage(frame, image_of(picture.repeat(zoom, 0).repeat(zoom, 1)))
        painter.setPen(theme.pen(colours.of_class(t), 2))
        painter.drawRect(frame)
    painter.restore()
