"""Boundaries to compare with: the pinned one, logistic regression's, and another method's."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF

from svmdesk.field.grids import Field
from svmdesk.teaching.losses import logistic_applies
from svmdesk.text import tr
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import polyline, tag


def _is_hidden(stage: Stage, name: str) -> bool:
    """A ghost is no answer, unless it is of the very problem in view."""
    scene, ghost = stage.scene.binary or stage.scene, stage.scene.ghost
    if not stage.workspace.hides_answers or name != "pinned" or not ghost:
        return stage.workspace.hides_answers
    same_points = np.array_equal(ghost.points.X, scene.points.X) and np.array_equal(
        ghost.points.t, scene.points.t
    )
    return same_points and ghost.model == replace(scene.model, probability=False)


def draw(stage: Stage) -> None:
    colours, result, rect = theme.current(), stage.workspace.result, stage.projection.rect
    for name, caption, pen, along in (
        ("pinned", tr("pinned"), theme.pen(colours.ghost, 4), 0.1),
        ("logistic", tr("logistic"), theme.pen(colours.rival, 2.6, (10, 3)), 0.22),
        (
            "rival",
            rival.name if (rival := stage.workspace.transient.rival) else "",
            theme.pen(colours.rival, 3),
            0.35,
        ),
    ):
        field: Field | None = result.extras.get(name) if result else None
        if not (field and field.boundary) or _is_hidden(stage, name):
            continue
        lines = [stage.projection.to_pixels(line) for line in field.boundary]
        for line in lines:
            polyline(stage.painter, pen, line, stage.vector)
        longest = max(lines, key=len)
        longest = longest if longest[0, 1] > longest[-1, 1] else longest[::-1]
        index, share = divmod(along * (len(longest) - 1), 1)
        here, there = longest[int(index) : int(index) + 2]
        tag(
            stage.painter,
            caption,
            QPointF(*(here + share * (there - here))) + QPointF(6, 0),
            (1, 0),
            rect,
            pen.color(),
            13,
        )
    if stage.shows("logistic") and not logistic_applies(stage.scene.binary):
        text = tr("Logistic regression needs two classes, the linear kernel and a finite C.")
        tag(
            stage.painter,
            text,
            rect.bottomLeft() + QPointF(4, -26),
            (1, -1),
            rect,
            colours.rival,
            13,
        )
