"""The tabs, and the one view that is open. A view is made when it is first opened."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSlider, QStackedWidget, QWidget

from svmdesk.ui.look import theme
from svmdesk.ui.look.fitting import Scroller, WrappingRow
from svmdesk.ui.look.listening import listen
from svmdesk.ui.look.widgets import column
from svmdesk.ui.painting.repainter import Repainter
from svmdesk.ui.panels.controls.tool_bar import tool_button
from svmdesk.ui.panels.side_panel import SidePanel
from svmdesk.ui.views.catalogue import sheet_for
from svmdesk.ui.views.sheet import Sheet
from svmdesk.ui.views.tabs import Tabs
from svmdesk.workspace.studies import News, Scheduler, Study
from svmdesk.workspace.workspace import Workspace


def _row(controls: list[QWidget]) -> QHBoxLayout:
    row = WrappingRow()
    row.setContentsMargins(12, 3, 12, 3)
    row.setSpacing(6)
    for control in controls:
        row.addSpacing(8 if isinstance(control, QLabel) and row.count() else 0)
        row.addWidget(control, 100 * isinstance(control, QSlider))
    row.addStretch(1)
    return row


class Dock(QObject):
    command_wanted = Signal(str)
    covered = Signal(bool)  # whether a view fills the window
    replaced = Signal(bool)  # whether a view has the canvas's room
    opened = Signal()  # a view, by the user
    _arrived = Signal(object)

    def __init__(
        self, workspace: Workspace, repainter: Repainter, side: SidePanel, canvas: QWidget
    ) -> None:
        super().__init__(side)
        self._workspace, self._side, self._canvas = workspace, side, canvas
        self.sheet: Sheet | None = None
        self._made: dict[str, tuple[Sheet, QWidget]] = {}
        self._studies = Scheduler(self._arrived.emit)
        self._arrived.connect(self._accept, Qt.ConnectionType.QueuedConnection)
        self.below, self.beside, self.tabs = QStackedWidget(), QStackedWidget(), Tabs()
        self.whole = QStackedWidget(side)
        self.below.setMinimumHeight(120)
        side.host(self.beside)
        self.tabs.toggled.connect(self.choose)
        self.below.hide()
        self.beside.hide()
        self.whole.hide()
        listen(self, workspace.turned, self._forget_studies)
        listen(self, workspace.changed, self._open_as_shown)
        listen(self, workspace.pointed, self._follow)
        listen(self, workspace.recorded, self._follow)
        repainter.redraw.connect(self._follow)
        self._open_as_shown()

    @property
    def is_busy(self) -> bool:
        return self.sheet is not None and self.sheet.study.is_running

    @property
    def replaces_canvas(self) -> bool:
        return self.sheet is not None and self.sheet.declared.replaces_canvas

    def offer_filling(self, action: QAction) -> None:
        """With a button beside the tabs, while a view is open."""
        button = tool_button(action)
        self.tabs.add_last(button)
        button.setVisible(action.isEnabled())
        action.enabledChanged.connect(button.setVisible)

    def choose(self, name: str) -> None:
        self._workspace.toggle_view(name)
        if self.sheet:
            self.sheet.opened_by_user()
            self.opened.emit()

    def _page(self, name: str) -> tuple[Sheet, QWidget]:
        if name not in self._made:
            sheet, page = sheet_for(name, self._workspace), QWidget()
            sheet.run_wanted.connect(self._run)
            sheet.command_wanted.connect(self.command_wanted)
            controls = sheet.controls()
            most = 4 if sheet.declared.is_tall else 12
            page.setMinimumWidth(1)
            sheet.setMinimumSize(sheet.least_size)
            scroller = Scroller(sheet, 60)
            if sheet.declared.fills_window:
                halves = QHBoxLayout()
                halves.addWidget(scroller, 4 if theme.least_scale() < 1.5 else 3)
                halves.addWidget(controls[0], 3)
                column(page, halves)
            else:
                rows = [_row(controls[k : k + most]) for k in range(0, len(controls), most)]
                column(bar := QWidget(), *rows)
                column(page, bar, scroller).setStretch(1, 1)
                sheet.followed.connect(lambda: self._offer_controls(sheet, bar))
            self._place_of(sheet).addWidget(page)
            self._made[name] = sheet, page
        return self._made[name]

    def _offer_controls(self, sheet: Sheet, bar: QWidget) -> None:
        has_tools = self._workspace.scene.presenting.has_tools(self._side.is_presenting)
        bar.setEnabled(not sheet.wrong_task())
        bar.setVisible(has_tools or not sheet.has_setting_up)

    def _place_of(self, sheet: Sheet) -> QStackedWidget:
        view = sheet.declared
        return self.whole if view.fills_window else self.beside if view.is_tall else self.below

    def _forget_studies(self) -> None:
        """What was found out about one scene says nothing of the next."""
        self._studies.start_over()
        for sheet, _ in self._made.values():
            sheet.study = Study()
            sheet.start_over()

    def _open_as_shown(self) -> None:
        name = view.name if (view := self._workspace.view) else None
        self.tabs.show_open(view, self._workspace.scene)
        if name == (self.sheet.name if self.sheet else None):
            return
        self._studies.start_over()
        if self.sheet:
            self._made[self.sheet.name][1].hide()  # or the focus would pass into the new page
        old, (self.sheet, page) = self.sheet, self._page(name) if name else (None, None)
        place = self._place_of(self.sheet) if self.sheet else None
        self.covered.emit(place is self.whole)
        for each in (self.beside, self.below, self.whole):
            each.setVisible(each is place)
        if page and place:
            place.setCurrentWidget(page)
            page.show()
        if old:
            old.leave()
        if self.sheet and self.replaces_canvas:
            self.sheet.stand_in_for(self._canvas)
        self.replaced.emit(self.replaces_canvas)
        if self.sheet:
            self.sheet.start_over()
        self._follow()

    def _follow(self) -> None:
        if sheet := self.sheet:
            self._studies.follow(sheet.study, sheet.wanted_study, sheet.work, sheet.restarts)
            sheet.follow()

    def _run(self, on: bool) -> None:
        if sheet := self.sheet:
            self._studies.run(sheet.study, sheet.wanted_study if on else None, sheet.work)
            sheet.follow()

    def _accept(self, news: News) -> None:
        if self._studies.accept(news) and self.sheet:
            if news.error:
                self._workspace.fail(news.error)
            self.sheet.follow()

    def close(self) -> None:
        if self.sheet:
            self.sheet.leave()
        self._studies.close()
