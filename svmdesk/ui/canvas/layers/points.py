"""The points, each class in its own colour and shape."""

from svmdesk.ui import marks
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.drawing import Stamp


def draw(stage: Stage) -> None:
    # Squares first: their corners show from under a disc in the same place.
    for t in (-1.0, 1.0):
        stage.stamp(Stamp(marks.marker, stage.radius, t), stage.scene.points.t == t)
