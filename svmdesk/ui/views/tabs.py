"""The row of tabs. The open tab's views are listed after them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QToolButton, QWidget

from svmdesk.document.scene import Scene
from svmdesk.teaching.catalogue import TABS, VIEWS, View
from svmdesk.text import tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.fitting import WrappingRow

_STYLE = """
QToolButton [[ border: none; border-top: 3px solid transparent; padding: 2px 9px 4px 9px;
    color: {ink} ]]
QToolButton:hover, QToolButton:focus [[ background: {selected} ]]
QToolButton:checked [[ background: {paper}; border-top-color: {accent}; color: {accent} ]]
QToolButton#view [[ background: {paper}; border: 3px solid {paper}; border-radius: 0;
    padding: 0 7px 1px 7px ]]
QToolButton#view:hover, QToolButton#view:focus [[ background: {hovered} ]]
QToolButton#view:checked [[ background: {selected}; color: {ink} ]]
"""


class Tabs(QWidget):
    toggled = Signal(str)  # a view's name

    def __init__(self) -> None:
        super().__init__()
        self.setStyleSheet(theme.current().style(_STYLE))
        self.setMinimumWidth(1)  # in a narrow window the tabs wrap, and the window need not grow
        self._layout = WrappingRow(self)
        self._layout.setContentsMargins(6, 0, 6, 0)
        self._layout.setSpacing(0)
        self._last_used: dict[str, str] = {}
        self.tabs = {
            tab: self._button(title, partial(self._toggle_tab, tab)) for tab, title in TABS.items()
        }
        self._layout.addSpacing(24)
        self.views: dict[str, QToolButton] = {}
        for name, view in VIEWS.items():
            self.views[name] = self._button(view.title, partial(self.toggled.emit, name))
            self.views[name].setObjectName("view")
            self._last_used.setdefault(view.tab, name)
        self._layout.addStretch()
        self._shown: object = None

    def _button(self, title: str, action: Callable[[], object]) -> QToolButton:
        made = QToolButton()
        made.setCheckable(True)
        made.setText(tr(title))
        made.clicked.connect(lambda: action())
        self._layout.addWidget(made)
        return made

    def add_last(self, button: QToolButton) -> None:
        self._layout.addWidget(button)

    def _toggle_tab(self, tab: str) -> None:
        self.toggled.emit(self._last_used[tab])

    def show_open(self, view: View | None, scene: Scene) -> None:
        offered = [each for each in VIEWS.values() if each is view or each.is_offered(scene)]
        if (view, offered) == self._shown:
            return
        self._shown = view, offered
        if view:
            self._last_used[view.tab] = view.name
        for tab, made in self.tabs.items():
            names = [each.name for each in offered if each.tab == tab]
            if names and self._last_used[tab] not in names:
                self._last_used[tab] = names[0]
            made.setVisible(bool(names))
            made.setChecked(view is not None and view.tab == tab)
        beside = [each.name for each in offered if view and each.tab == view.tab]
        for name, made in self.views.items():
            made.setVisible(name in beside and len(beside) > 1)
            made.setChecked(VIEWS[name] is view)
