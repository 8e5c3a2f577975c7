"""Remarks on the numbers. They lie under the table, so that its rows stay where they are."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from svmdesk.ui.look import theme
from svmdesk.ui.look.listening import listen
from svmdesk.workspace.workspace import Workspace

_STYLE = "QLabel [[ background: {hovered}; color: {ink}; border-top: 1px solid {rule} ]]"


class Notes(QLabel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setMargin(8)
        self.setFont(theme.ui_font(13))
        self.setStyleSheet(theme.current().style(_STYLE))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setWordWrap(True)
        listen(self, workspace.solved, self._follow)
        self._follow()

    def _follow(self) -> None:
        outcome = self._workspace.outcome
        notices = outcome.notices if outcome else ()
        self.setText("\n\n".join(notice.text for notice in notices if not notice.urgent))
        self.setVisible(bool(self.text()))
