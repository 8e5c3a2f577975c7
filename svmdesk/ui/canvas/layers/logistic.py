"""Logistic regression's boundary, at the SVM's C."""

from svmdesk.teaching.logistic import logistic_applies
from svmdesk.text import tr
from svmdesk.ui.canvas.layers.other_boundaries import draw_named
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme


def draw(stage: Stage) -> None:
    if not stage.shows("logistic"):
        return
    colour = theme.current().rival
    draw_named(
        stage,
        stage.workspace.extra("logistic"),
        tr("logistic"),
        theme.pen(colour, 2.6, (10, 3)),
        0.22,
    )
    if not stage.scene.offers_planes and not logistic_applies(stage.scene.binary):
        text = tr(
            "Logistic regression needs two classes, the linear kernel, a finite C and no weights."
        )
        stage.note(text, colour)
