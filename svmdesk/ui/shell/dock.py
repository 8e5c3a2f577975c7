"""The tabs, and the one view that is open. A view is made when it is first opened."""

from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSlider, QStackedWidget, QToolButton, QWidget

from svmdesk.text import tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import column
from svmdesk.ui.painting.repainter import Repainter
from svmdesk.ui.panels.side_panel import SidePanel
from svmdesk.ui.shell.files.documents import Documents
from svmdesk.ui.views.catalogue import SHEETS
from svmdesk.ui.views.sheet import Sheet
from svmdesk.workspace.studies import News, Studies
from svmdesk.workspace.workspace import Workspace

_TABS = """
QToolButton [[ border: none; border-top: 3px solid transparent; padding: 2px 6px 4px 6px;
    color: {ink} ]]
QToolButton:hover, QToolButton:focus [[ background: {selected} ]]
QToolButton:checked [[ background: {paper}; border-top-color: {accent}; color: {accent} ]]
"""
_CALM = 120  # ms after an edit before a study begins again


def _row(controls: list[QWidget]) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setContentsMargins(12, 3, 12, 3)
    row.setSpacing(6)
    for control in controls:
        row.addSpacing(8 if isinstance(control, QLabel) and row.count() else 0)
        row.addWidget(control, 100 * isinstance(control, QSlider))
    row.addStretch(1)
    return row


class Dock(QObject):
    _arrived = Signal(object)

    def __init__(
        self, workspace: Workspace, repainter: Repainter, documents: Documents, side: SidePanel
    ) -> None:
        super().__init__(side)
        self._workspace, self._documents, self._side = workspace, documents, side
        self.sheet: Sheet | None = None
        self._made: dict[str, tuple[Sheet, QWidget]] = {}
        self._studies = Studies(self._arrived.emit)
        self._ticket: object = None  # of the study that is wanted
        self._key: Any = None
        self._arrived.connect(self._accept, Qt.ConnectionType.QueuedConnection)
        self._calm = QTimer(self, singleShot=True, interval=_CALM)
        self._calm.timeout.connect(self._run)
        self.below, self.beside, self.tabs = QStackedWidget(), QStackedWidget(), QWidget()
        self.below.setMinimumHeight(190)
        side.host(self.beside)
        self.tabs.setStyleSheet(theme.current().style(_TABS))
        layout = QHBoxLayout(self.tabs)
        layout.setContentsMargins(6, 0, 6, 0)
        layout.setSpacing(2)
        self.buttons: dict[str, QToolButton] = {}
        for name, kind in SHEETS.items():
            tab = self.buttons[name] = QToolButton()
            tab.setCheckable(True)
            tab.setText(tr(kind.title))
            tab.clicked.connect(partial(self.choose, name))
            layout.addWidget(tab)
        layout.addStretch()
        self.tabs.setMinimumWidth(
            1
        )  # in a narrow window the tabs shrink, and the window need not grow
        self.below.hide()
        self.beside.hide()
        workspace.turned.connect(self._forget_studies)
        workspace.changed.connect(self._open_as_shown)
        workspace.pointed.connect(self._follow)
        workspace.recorded.connect(self._follow)
        repainter.redraw.connect(self._follow)
        self._open_as_shown()

    @property
    def is_busy(self) -> bool:
        return self._calm.isActive() or (self.sheet is not None and self.sheet.is_running)

    def choose(self, name: str, _checked: bool = False) -> None:
        self._workspace.toggle_view(name)
        if self.sheet:
            self.sheet.opened_by_user()

    def _page(self, name: str) -> tuple[Sheet, QWidget]:
        if name not in self._made:
            sheet, page = SHEETS[name](self._workspace), QWidget()
            sheet.run_wanted.connect(lambda on: self._run() if on else self._stop())
            controls = sheet.controls(self._documents)
            most = 4 if sheet.is_tall else 12
            rows = [_row(controls[k : k + most]) for k in range(0, len(controls), most)]
            page.setMinimumWidth(1)
            column(bar := QWidget(), *rows)
            column(page, bar, sheet).setStretch(1, 1)
            sheet.followed.connect(lambda: bar.setEnabled(not sheet.wrong_task()))
            (self.beside if sheet.is_tall else self.below).addWidget(page)
            self._made[name] = sheet, page
        return self._made[name]

    def _forget_studies(self) -> None:
        """What was found out about one scene says nothing of the next."""
        self._studies.stop()
        self._key = self._ticket = None
        for sheet, _ in self._made.values():
            sheet.outcome, sheet.outcome_key, sheet.is_running = None, None, False
            sheet.start_over()

    def _open_as_shown(self) -> None:
        name = next((name for name in SHEETS if self._workspace.shows(name)), None)
        if name == (self.sheet.name if self.sheet else None):
            return
        self._stop()
        if self.sheet:
            self._made[self.sheet.name][1].hide()  # or the focus would pass into the new page
        old, (self.sheet, page) = self.sheet, self._page(name) if name else (None, None)
        is_tall = self.sheet is not None and self.sheet.is_tall
        self._side.make_room(is_tall)
        self.beside.setVisible(is_tall)
        self.below.setVisible(page is not None and not is_tall)
        if page:
            (self.beside if is_tall else self.below).setCurrentWidget(page)
            page.show()
        for each, tab in self.buttons.items():
            tab.setChecked(each == name)
        if old:
            old.leave()
        if self.sheet:
            self.sheet.start_over()
        self._key = None
        self._follow()

    def _follow(self) -> None:
        if not (sheet := self.sheet):
            return
        key = sheet.study_key()
        if key != self._key:
            is_first, self._key = self._key is None, key
            self._stop()
            if (sheet.is_stale or sheet.was_cut_short) and (sheet.restarts or is_first):
                self._calm.start(0 if is_first else _CALM)
        sheet.follow()

    def _run(self) -> None:
        if (sheet := self.sheet) and (key := sheet.study_key()) is not None:
            self._key, sheet.is_running = key, True
            self._ticket = self._studies.start(sheet.study())
            sheet.follow()

    def _stop(self) -> None:
        self._calm.stop()
        self._studies.stop()
        self._ticket = None
        if self.sheet and self.sheet.is_running:
            self.sheet.is_running, self.sheet.was_cut_short = False, True
            self.sheet.follow()

    def _accept(self, news: News) -> None:
        if not (sheet := self.sheet) or news.ticket is not self._ticket:
            return
        if news.error:
            self._workspace.fail(news.error)
        if news.value is not None:
            sheet.outcome, sheet.outcome_key = news.value, self._key
        sheet.is_running, sheet.was_cut_short = not news.is_last, False
        sheet.follow()

    def close(self) -> None:
        self._stop()
        if self.sheet:
            self.sheet.leave()
        self._studies.close()
