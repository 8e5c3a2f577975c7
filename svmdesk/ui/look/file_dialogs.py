"""Where the system has no file dialog, Qt's own has black arrows and untranslated labels."""

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFileDialog, QHeaderView, QToolButton, QTreeView, QWidget

from svmdesk.text import tr
from svmdesk.ui.look import theme

_ARROWS = {"backButton": "←", "forwardButton": "→", "toParentButton": "↑"}


def dress_on_focus(_: QWidget | None, focused: QWidget | None) -> None:
    dialog = focused.window() if focused else None
    if not isinstance(dialog, QFileDialog) or dialog.property("is_dressed"):
        return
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
