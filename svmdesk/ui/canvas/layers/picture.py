"""The hovered point's picture, where its columns are pixels."""

from PySide6.QtCore import QRectF

from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.painting.pictures import draw_pictures

_SIDE, _GAP = 96, 16


def draw(stage: Stage) -> None:
    scene, point = stage.scene, stage.workspace.transient.hovered
    if not scene.picture or point is None:
        return
    if (row := scene.points.row(point)) is None or not stage.in_view[row]:
        return
    (x, y), rect = stage.pixels[row], stage.projection.rect
    height, width = (_SIDE * each / max(scene.picture) for each in scene.picture)
    left = x + _GAP if x + _GAP + width < rect.right() else x - _GAP - width
    top = y - _GAP - height if y - _GAP - height > rect.top() else y + 2 * _GAP
    draw_pictures(stage.painter, scene, {row: QRectF(left, top, width, height)})
