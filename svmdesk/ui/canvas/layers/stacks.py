"""Points in the very same place: a second marker peeps out, and a count stands beside it."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF

from svmdesk.base.arrays import Indices
from svmdesk.document.points import Points
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.painting import marks
from svmdesk.ui.painting.projection import within

_MOST_COUNTS = 16


@lru_cache(maxsize=2)
def _stacks(points: Points, axes: tuple[int, ...]) -> tuple[Indices, Indices]:
    """The first row of each stack, and its height."""
    X = np.zeros((len(points), 2))
    X[:, : len(axes)] = points.columns(axes)
    ordered = np.sort(X[:, 0] + X[:, 1] * np.pi)  # a quick way to rule most points out
    repeated = ordered[1:][ordered[1:] == ordered[:-1]]
    if not len(repeated):
        return np.empty(0, int), np.empty(0, int)
    rows = np.flatnonzero(np.isin(X[:, 0] + X[:, 1] * np.pi, repeated))
    _, first, counts = np.unique(X[rows] @ [1, 1j], return_index=True, return_counts=True)
    return rows[first[counts > 1]], counts[counts > 1]


def _visible(stage: Stage) -> tuple[Indices, Indices]:
    rows, counts = _stacks(*stage.placing.flattened)
    in_play = (stage.scene.binary or stage.scene).points.rows(stage.scene.points.ids[rows]) >= 0
    seen = stage.in_view[rows] & in_play
    return rows[seen], counts[seen]


def _draw_counts(stage: Stage) -> None:
    rows, _ = _stacks(*stage.placing.flattened)
    if np.count_nonzero(within(stage.projection.rect, stage.pixels[rows])) > _MOST_COUNTS:
        return  # they would be a blur; zooming in brings them back
    reach = 0.8 * stage.ring_radius + 1
    stage.painter.setFont(theme.font(14 if stage.radius > 5 else 11, bold=True))
    stage.painter.setPen(theme.current().ink)
    for row, count in zip(*_visible(stage), strict=True):
        stage.painter.drawText(QPointF(*stage.pixels[row]) + QPointF(reach, -reach), f"×{count}")


def draw(stage: Stage) -> None:
    if not len(_stacks(*stage.placing.flattened)[0]):
        return
    _draw_counts(stage)
    for rows in stage.fading(_visible(stage)[0], stage.opacities):
        t = stage.scene.drawn_classes(stage.scene.points.t[rows])
        pixels = stage.pixels[rows] + [3, -3]
        marks.stamp_points(stage.painter, pixels, t, stage.radius, stage.vector)
