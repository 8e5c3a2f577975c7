"""While stepping through SMO, the points that still break the KKT conditions."""

from svmdesk.text import tr
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.painting import marks
from svmdesk.ui.painting.drawing import Stamp


def draw(stage: Stage) -> None:
    if (solved := stage.binary) and solved.fit.status == "unfinished":
        ids = solved.scene.points.ids[solved.fit.violates]
        stage.stamp(Stamp(marks.alert, stage.ring_radius + 3), stage.scene.points.has(ids))
        if stage.is_figure and len(ids):
            text = tr("Not yet the optimum: the circled points break the KKT conditions")
            stage.note(text, theme.current().bad)
