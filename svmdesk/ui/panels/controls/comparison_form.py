"""What the panels differ in, and the values."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QWidget

from svmdesk.document.scene import Comparison
from svmdesk.teaching.compare.variants import (
    SETTINGS,
    compared,
    comparison_of,
    typed_comparison,
    usual,
)
from svmdesk.text import tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import label
from svmdesk.workspace.workspace import Workspace


class ComparisonForm(QWidget):
    finished = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._shown: Comparison | None = None
        self.setting, self.values = QComboBox(), QLineEdit()
        for name, each in SETTINGS.items():
            self.setting.addItem(tr(each.title), name)
        self.setting.setAccessibleName(tr("What differs"))
        self.values.setAccessibleName(tr("The panels' values"))
        self.values.setMinimumWidth(theme.scaled(380))
        self.setting.activated.connect(self._choose)
        self.values.editingFinished.connect(self._type)
        hint = label(tr("Click a title to adopt its SVM."))
        hint.setStyleSheet(theme.current().style("color: {muted}"))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for part in (label(tr("What differs")), self.setting, self.values, hint):
            row.addWidget(part)

    def follow(self) -> None:
        if (comparison := comparison_of(self._workspace.scene)) != self._shown:
            self._shown = comparison
            self.setting.setCurrentIndex(self.setting.findData(comparison.setting))
            self.values.setText(", ".join(comparison.values))
            self.values.setCursorPosition(0)

    def _choose(self) -> None:
        scene, setting = self._workspace.scene, self.setting.currentData()
        if setting != comparison_of(scene).setting and not self._set(usual(scene, setting)):
            self._shown = None
            self.follow()

    def _type(self) -> None:
        typed = typed_comparison(self.setting.currentData(), self.values.text())
        if self.values.isModified() and self._set(typed):
            self.values.setModified(False)
            self.finished.emit()

    def _set(self, comparison: Comparison) -> bool:
        try:
            scene = compared(self._workspace.scene, comparison)
        except ValueError as error:
            self._workspace.complain(str(error))
            return False
        self._workspace.edit(lambda _: scene)
        return True
