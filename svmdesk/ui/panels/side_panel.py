"""The panel beside the canvas: figures, table and remarks."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QToolButton, QWidget

from svmdesk.text import tr, trn
from svmdesk.ui.look import theme
from svmdesk.ui.look.fitting import Scroller
from svmdesk.ui.look.guard import Guarded
from svmdesk.ui.look.listening import listen
from svmdesk.ui.look.widgets import LiveText, column, tooltip
from svmdesk.ui.painting.repainter import Repainter
from svmdesk.ui.panels.notes import Notes
from svmdesk.ui.panels.summary import Summary, height_within
from svmdesk.ui.panels.table import LEAST_ROWS, Table
from svmdesk.workspace.workspace import Workspace

_VIEW_HEIGHT = 400  # with its controls


class SidePanel(Guarded, QWidget):
    def __init__(self, workspace: Workspace, repainter: Repainter, is_presenting: bool) -> None:
        super().__init__()
        self._workspace, self.is_presenting = workspace, is_presenting
        self.is_hosting, self.lists_points = False, True
        self.summary, self.table = Summary(workspace, repainter), Table(workspace, repainter)
        self.notes, self._count = Notes(workspace), LiveText()
        self.only_support = QCheckBox(tr("Support vectors only"))
        self.only_support.toggled.connect(self.table.set_only_support)
        self.copy_button = QToolButton()
        self.copy_button.setText(tr("Copy"))
        self.copy_button.setToolTip(tooltip(tr("Copy the selected rows, or all that are listed.")))
        self._heading = QWidget()
        self._heading.setMinimumWidth(1)
        heading = QHBoxLayout(self._heading)
        heading.setContentsMargins(12, 4, 8, 2)
        heading.setSpacing(10)
        heading.addWidget(self._count, 1)
        heading.addWidget(self.only_support)
        heading.addWidget(self.copy_button)
        self._listing, notes = QWidget(), Scroller(self.notes, theme.scaled(34))
        column(self._listing, self._heading, self.table, notes).setStretch(1, 1)
        self._figures = Scroller(self.summary, height_within(0))
        self._layout = column(self, self._figures, self._listing)
        self._layout.setStretch(1, 1)
        self._figures.setStyleSheet(theme.current().style("Scroller [[ background: {paper} ]]"))
        self._heading.setVisible(not is_presenting)
        listen(self, workspace.changed, self._follow)
        listen(self, workspace.pointed, self._follow)
        self._follow()

    def host(self, view: QWidget) -> None:
        """Take in a view that needs height. It replaces the table while it is open."""
        self._layout.addWidget(view, 1)

    @property
    def is_empty(self) -> bool:
        return not (self.is_hosting or self.lists_points or self.summary.shown)

    def arrange(self) -> None:
        """Show what the scene asks for."""
        space, needs = self._workspace, self._workspace.scene.presenting
        was_hosting, self.is_hosting = self.is_hosting, bool(space.view and space.view.is_tall)
        self.lists_points = not (self.is_hosting or space.view_fills) and (
            needs.table or not self.is_presenting
        )
        chosen = needs.chosen_figures if self.is_presenting else None
        self.summary.choose(() if space.hides_answers or space.view_fills else chosen)
        if self._listing.isHidden() == self.lists_points or was_hosting != self.is_hosting:
            self._listing.setVisible(self.lists_points)
            self._limit_figures()
        self.setMinimumWidth(430 if self.is_hosting or self.lists_points else 200)
        is_short = space.view is not None or self.is_presenting
        self.table.put_support_first(is_short and len(space.scene.points) > LEAST_ROWS)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._limit_figures()

    def _limit_figures(self) -> None:
        """The table's least rows or the view come first, and the figures get whole rows."""
        least = self._listing.minimumSizeHint().height() if self.lists_points else 0
        least = round(_VIEW_HEIGHT * theme.least_scale()) if self.is_hosting else least
        self._figures.setMaximumHeight(height_within(self.height() - least))

    def _follow(self) -> None:
        count, selected = len(self._workspace.scene.points), len(self._workspace.selection)
        text = trn("{n} point", "{n} points", count)
        if selected:
            text = tr("{points}, {selected:,} selected", points=text, selected=selected)
        self._count.set(text, theme.current().muted)
