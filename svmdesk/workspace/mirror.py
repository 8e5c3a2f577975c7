"""The workspace as one panel of a comparison sees it, for the canvas's layers to draw from."""

from dataclasses import replace

from svmdesk.document import edits
from svmdesk.teaching.compare.panels import Panel
from svmdesk.workspace.results import Phase, Result
from svmdesk.workspace.workspace import Workspace


class Mirror(Workspace):
    """The source's points and outlook, with the panel's model and solution. It is only read."""

    def __init__(self, source: Workspace, panel: Panel) -> None:
        # Ghosts and what else the worker adds belong to the scene's own model.
        scene = replace(source.scene, model=panel.variant.model, ghosts=())
        self.scenes, self.index = [edits.set_outlook(scene, view="")], 0
        self.transient = replace(source.transient, margin_plane=None, rival=None)
        self.viewport, self.complaint = source.viewport, ""
        self._outcome, self._placed = panel.outcome, None
        self._rows = panel.rows and panel.rows.joined_to(scene)
        extras = {"test": panel.test, "test_f": panel.test_f}
        self.result = source.result and Result(
            source.result.job, Phase.DRAFT, panel.outcome, panel.field, extras=extras
        )
