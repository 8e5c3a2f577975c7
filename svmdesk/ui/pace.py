"""When to repaint, and when to call what is shown provisional."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from svmdesk.workspace.workspace import Workspace

_PATIENCE = 9  # ms that a frame waits for its solution, so that both are painted together
_TRAILING = 120  # ms without an up-to-date result, after which the eye would notice


class Pace(QObject):
    redraw = Signal()

    def __init__(self, workspace: Workspace, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._workspace, self._scene = workspace, workspace.scene
        self.is_provisional = False
        self._edited_at: float | None = None
        self._is_prompt = True  # the last solution came within the patience
        self._waiting = QTimer(self, singleShot=True, interval=_PATIENCE)
        self._waiting.setTimerType(Qt.TimerType.PreciseTimer)
        self._waiting.timeout.connect(self.redraw)
        self._trailing = QTimer(self, singleShot=True, interval=_TRAILING)
        self._trailing.timeout.connect(self._trail)
        workspace.changed.connect(self._on_change)
        workspace.solved.connect(self._on_result)

    def _on_change(self) -> None:
        if self._workspace.is_current:
            self.redraw.emit()
            return
        self._edited_at = self._edited_at or time.perf_counter()
        if not self._is_prompt:
            self.redraw.emit()
        elif not self._waiting.isActive():
            self._waiting.start()
        if not self._trailing.isActive() and not self.is_provisional:
            self._trailing.start()

    def _on_result(self) -> None:
        workspace = self._workspace
        if self._edited_at:
            self._is_prompt = time.perf_counter() - self._edited_at < 2e-3 * _PATIENCE
        self._edited_at = None
        if workspace.is_current:
            self._trailing.stop()
            self.is_provisional = False
        elif workspace.result and not workspace.result.report:
            self.is_provisional = True
        self._waiting.stop()
        self.redraw.emit()

    def _trail(self) -> None:
        self.is_provisional = not self._workspace.is_current
        self.redraw.emit()
