"""Many edits that are undone as one."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from svmdesk.document.scene import Scene

if TYPE_CHECKING:
    from svmdesk.workspace.workspace import Workspace

Edit = Callable[[Scene], Scene]


class Gesture:
    """A drag or a slider move. Any other edit ends it."""

    def __init__(self, workspace: "Workspace") -> None:
        self._workspace, self.before = workspace, workspace.scene

    @property
    def is_active(self) -> bool:
        return self._workspace.gesture is self

    def edit(self, edit: Edit) -> None:
        if self.is_active:
            self._workspace._show(self._workspace._attempt(edit))

    def end(self) -> None:
        if self.is_active:
            workspace, workspace.gesture = self._workspace, None
            before = replace(self.before, outlook=workspace.scene.outlook)
            workspace.history.record(workspace.index, before, workspace.scene)
            workspace.recorded.emit()

    def abort(self) -> None:
        self.edit(lambda scene: replace(self.before, outlook=scene.outlook))
        self.end()
