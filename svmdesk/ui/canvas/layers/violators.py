"""While stepping through SMO, the points that still break the KKT conditions."""

from svmdesk.ui import marks
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.drawing import Stamp


def draw(stage: Stage) -> None:
    if (report := stage.report) and report.fit.status == "unfinished":
        ids = report.scene.points.ids[report.fit.violates]
        stage.stamp(Stamp(marks.alert, stage.ring_radius + 3), stage.scene.points.has(ids))
