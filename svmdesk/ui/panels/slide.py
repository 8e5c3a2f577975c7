"""A scene that is text alone. It takes the place of the canvas, the views and their controls."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from svmdesk.text import printable
from svmdesk.ui.look import theme
from svmdesk.ui.look.listening import listen
from svmdesk.ui.look.widgets import label
from svmdesk.ui.panels.caption import Caption
from svmdesk.workspace.workspace import Workspace


class Slide(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setStyleSheet(theme.current().style("Slide [[ background: {paper} ]]"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.title, self.caption = label(wrap=True), Caption(22)
        self.title.setFont(theme.ui_font(32, bold=True))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(*map(theme.scaled, (70, 40, 60, 20)))
        layout.setSpacing(theme.scaled(22))
        layout.addWidget(self.title)
        layout.addWidget(self.caption, 1)
        listen(self, workspace.changed, self._follow)

    def _follow(self) -> None:
        if (scene := self._workspace.scene).is_text:
            self.title.setText(printable(scene.title))
            self.caption.set(scene.notes, scene.answer, self._workspace.transient.reveals_answer)
