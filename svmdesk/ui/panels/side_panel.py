"""The panel beside the canvas: figures, table and remarks."""

from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QToolButton, QWidget

from svmdesk.text import tr, trn
from svmdesk.ui.look import theme
from svmdesk.ui.look.listening import listen
from svmdesk.ui.look.widgets import LiveText, column, tooltip
from svmdesk.ui.painting.repainter import Repainter
from svmdesk.ui.panels.notes import Notes
from svmdesk.ui.panels.summary import Summary
from svmdesk.ui.panels.table import Table
from svmdesk.workspace.workspace import Workspace


class SidePanel(QWidget):
    def __init__(self, workspace: Workspace, repainter: Repainter) -> None:
        super().__init__()
        self._workspace, self._is_hosting, self._offers_table = workspace, False, True
        self.summary, self.table = Summary(workspace, repainter), Table(workspace, repainter)
        self.notes, self._count = Notes(workspace), LiveText()
        self.only_support = QCheckBox(tr("Support vectors only"))
        self.only_support.toggled.connect(self.table.set_only_support)
        self.copy_button = QToolButton()
        self.copy_button.setText(tr("Copy"))
        self.copy_button.setToolTip(tooltip(tr("Copy the selected rows, or all that are listed.")))
        heading = QHBoxLayout()
        heading.setContentsMargins(12, 4, 8, 2)
        heading.setSpacing(10)
        heading.addWidget(self._count, 1)
        heading.addWidget(self.only_support)
        heading.addWidget(self.copy_button)
        self._listing = QWidget()
        column(self._listing, heading, self.table, self.notes).setStretch(1, 1)
        self._layout = column(self, self.summary, self._listing)
        self._layout.setStretch(1, 1)
        self.setMinimumWidth(430)
        listen(self, workspace.changed, self._follow)
        listen(self, workspace.pointed, self._follow)
        self._follow()

    def host(self, view: QWidget) -> None:
        """Take in a view that needs height. It replaces the table while it is open."""
        self._layout.addWidget(view, 1)

    def make_room(self, on: bool) -> None:
        self._is_hosting = on
        self._arrange()

    def offer_table(self, on: bool) -> None:
        self._offers_table = on
        self._arrange()

    def _arrange(self) -> None:
        self._listing.setVisible(self._offers_table and not self._is_hosting)
        if self.parent():  # or it would open as a window
            self.setVisible(self._offers_table or self._is_hosting)

    def _follow(self) -> None:
        count, selected = len(self._workspace.scene.points), len(self._workspace.selection)
        text = trn("{n} point", "{n} points", count)
        if selected:
            text = tr("{points}, {selected:,} selected", points=text, selected=selected)
        self._count.set(text, theme.current().muted)
