"""The row of buttons for the class, the tool, undo and the presets."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from svmdesk.text import tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.fitting import WrappingRow

_GROUPS = (
    ("class_1", "class_2"),
    ("point", "brush", "erase"),
    ("snap", "fit"),
    ("undo", "redo", "clear"),
)
_STYLE = """
QToolButton [[ background: {paper}; color: {ink}; border: 1px solid {rule}; border-radius: 5px;
    padding: 4px 7px; min-height: 20px ]]
QToolButton:hover [[ background: {hovered} ]]
QToolButton:checked [[ background: {selected}; border: 2px solid {accent}; padding: 3px 6px ]]
QToolButton:focus [[ border-color: {ink} ]]
QToolButton:disabled [[ color: {faint}; background: {panel} ]]
QToolButton::menu-indicator [[ image: none ]]
"""


def button_style() -> str:
    return theme.current().style(_STYLE)


def tool_button(action: QAction) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    if not action.icon().isNull():
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return button


class ToolBar(QWidget):
    def __init__(self, actions: Mapping[str, QAction], presets: QMenu, *guests: QWidget) -> None:
        super().__init__()
        self.setStyleSheet(button_style())
        layout = WrappingRow(self)
        layout.setContentsMargins(10, 5, 10, 2)
        self.setMinimumWidth(1)
        layout.setSpacing(3)
        self.buttons = {name: tool_button(actions[name]) for group in _GROUPS for name in group}
        for group in _GROUPS:
            for name in group:
                layout.addWidget(self.buttons[name])
            layout.addSpacing(16)
        layout.addStretch()
        for guest in guests:
            layout.addWidget(guest)
        layout.addSpacing(10)
        chooser = QToolButton()
        chooser.setText(tr("Examples") + " ▾")
        chooser.setMenu(presets)
        chooser.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        layout.addWidget(chooser)
