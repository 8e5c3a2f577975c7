"""When to repaint, and when to call what is shown provisional."""

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from svmdesk.ui.look.listening import listen
from svmdesk.workspace.workspace import Workspace

_PATIENCE = 7  # ms that a frame waits for its solution, so that both are painted together
_TRAILING = 120  # ms without an up-to-date result, after which the eye would notice


class Repainter(QObject):
    redraw = Signal()
    edited = Signal()  # the scene has changed, and its solution is not ready in time

    def __init__(self, workspace: Workspace, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.is_provisional = False
        self._waiting = QTimer(self, singleShot=True, interval=_PATIENCE)
        self._waiting.setTimerType(Qt.TimerType.PreciseTimer)
        self._waiting.timeout.connect(self.edited)
        self._trailing = QTimer(self, singleShot=True, interval=_TRAILING)
        self._trailing.timeout.connect(self._trail)
        listen(self, workspace.changed, self._on_change)
        listen(self, workspace.solved, self._on_result)

    def _on_change(self) -> None:
        if self._workspace.is_current:
            self.redraw.emit()
            return
        last = self._workspace.result
        if not last or last.job.is_large or 1e3 * last.seconds > _PATIENCE:
            self.edited.emit()
        elif not self._waiting.isActive():
            self._waiting.start()
        if not self._trailing.isActive() and not self.is_provisional:
            self._trailing.start()

    def _on_result(self) -> None:
        workspace = self._workspace
        if workspace.is_current:
            self._trailing.stop()
            self.is_provisional = False
        elif workspace.result and not workspace.result.outcome:
            self.is_provisional = True
        self._waiting.stop()
        self.redraw.emit()

    def _trail(self) -> None:
        self.is_provisional = not self._workspace.is_current
        self.redraw.emit()
