"""The workspace as one panel of a comparison sees it, for the canvas's layers to draw from."""

from dataclasses import replace

from svmdesk.document import edits
from svmdesk.teaching.compare.panels import Panel
from svmdesk.workspace.results import Phase, Result
from svmdesk.workspace.workspace import Workspace


class Mirror(Workspace):
    """The source's points and outlook, with the panel's model and solution. It is only read."""

    def __init__(self, source: Workspace, panel: Panel) -> None:
        scene = edits.set_outlook(replace(source.scene, model=panel.variant.model), view="")
        self.scenes, self.index = [scene], 0
        self.transient = replace(source.transient, margin_plane=None, rival=None)
        self.viewport, self.complaint = source.viewport, ""
        self._outcome, self._placed = panel.outcome, None
        self._rows = panel.rows and panel.rows.joined_to(scene)
        # What else the worker adds belongs to the scene's own model.
        ghosts = source.extra("ghosts") or {}  # none while answers are hidden: one may be a panel's
        extras = {"test": panel.test, "test_f": panel.test_f, "ghosts": ghosts}
        self.result = source.result and Result(
            source.result.job, Phase.DRAFT, panel.outcome, panel.field, extras=extras
        )
