"""Renaming the axes and the classes, as one undo step."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from svmdesk.document.column_edits import rename
from svmdesk.svm.classes import LABELS
from svmdesk.text import tr
from svmdesk.ui.look.widgets import label
from svmdesk.workspace.workspace import Workspace


class NamesDialog(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace, self._scene = workspace, workspace.scene
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Rename axes and classes"))
        scene, layout = self._scene, QFormLayout(self)
        labels = sorted({1.0, -1.0, *scene.points.labels}, key=LABELS.index)
        self.columns = {k: QLineEdit(scene.column_names[k]) for k in scene.axes}
        self.classes = {t: QLineEdit(scene.name_of(t)) for t in labels if scene.model.uses_labels}
        for caption, field in zip((tr("Across"), tr("Up")), self.columns.values(), strict=False):
            layout.addRow(caption, field)
        for t, field in self.classes.items():
            layout.addRow(tr("Class {symbol}", symbol=scene.symbol(t)), field)
        self.fault = label(wrap=True)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
        buttons.accepted.connect(self._apply)
        buttons.rejected.connect(self.reject)
        layout.addRow(self.fault)
        layout.addRow(buttons)
        self.setMinimumWidth(22 * self.fontMetrics().height())

    def _apply(self) -> None:
        columns = {k: field.text().strip() for k, field in self.columns.items()}
        classes = {t: field.text().strip() for t, field in self.classes.items()}
        try:
            self._workspace.edit_scene(self._scene, lambda scene: rename(scene, columns, classes))
        except ValueError as error:
            self.fault.setText(str(error))
        else:
            self.accept()
