"""Qt's own drop-down lists and file dialog, put right as they take the focus."""

from PySide6.QtGui import QIcon, QPalette
from PySide6.QtWidgets import QComboBox, QFileDialog, QHeaderView, QToolButton, QTreeView, QWidget

from svmdesk.text import tr
from svmdesk.ui.look import theme

_ARROWS = {"backButton": "←", "forwardButton": "→", "toParentButton": "↑"}


def dress_on_focus(_: QWidget | None, focused: QWidget | None) -> None:
    window = focused.window() if focused else None
    if window and isinstance(box := window.parent(), QComboBox):
        # It would be filled with the grey that outlines a menu's check boxes.
        palette = box.view().palette()
        palette.setColor(QPalette.ColorRole.Window, theme.current().paper)
        box.view().setPalette(palette)
    elif isinstance(window, QFileDialog) and not window.property("is_dressed"):
        _dress(window)


def _dress(dialog: QFileDialog) -> None:
    """It has black arrows, and two labels that Qt does not translate."""
    dialog.setProperty("is_dressed", True)
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("Folder:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("File type:"))
    for button in dialog.findChildren(QToolButton):
        if arrow := _ARROWS.get(button.objectName()):
            button.setIcon(QIcon())
            button.setText(arrow)
    for listing in dialog.findChildren(QTreeView):
        listing.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    room, frame = dialog.screen().availableGeometry(), dialog.geometry()
    frame.setWidth(min(theme.scaled(760), room.width() - 40))
    frame.setHeight(min(theme.scaled(460), room.height() - 80))
    frame.moveCenter(room.center())
    dialog.setGeometry(frame)
