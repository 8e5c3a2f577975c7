"""The feature map's row. It is on the screen only while the model has a map."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QMenu, QPushButton, QVBoxLayout, QWidget

from svmdesk.document import edits
from svmdesk.document.feature_map import FeatureMap, MapError, ready_maps
from svmdesk.text import tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.listening import listen
from svmdesk.ui.look.widgets import button, label, tooltip
from svmdesk.workspace.workspace import Workspace


class MapBar(QWidget):
    typing_finished = Signal()

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._shown: object = None
        self.field = QLineEdit()
        self.field.setAccessibleName(tr("Feature map"))
        hint = tr("Expressions of x1, x2, …, parted by commas. Press Enter to train on them.")
        self.field.setToolTip(tooltip(hint))
        self.field.editingFinished.connect(self._commit)
        self.refusal = label(wrap=True)
        self.refusal.setStyleSheet(theme.current().style("color: {bad}"))
        self.ready, ready = QMenu(self), QPushButton(tr("Ready maps"))
        ready.setMenu(self.ready)
        row, layout = QHBoxLayout(), QVBoxLayout(self)
        row.addWidget(label(f"{tr('Feature map')}  φ(x) ="))
        row.addWidget(self.field, 1)
        row.addWidget(ready)
        row.addWidget(button(tr("Remove the map"), partial(self._use, "")))
        layout.setContentsMargins(10, 0, 10, 5)
        layout.addLayout(row)
        layout.addWidget(self.refusal)
        listen(self, workspace.changed, self._follow)
        self._follow()

    def open(self) -> None:
        """It starts as the features themselves, which leaves the solution as it is."""
        model = self._workspace.scene.model
        if not model.feature_map and len(model.features) <= 20:
            self._use(", ".join(f"x{k + 1}" for k in range(len(model.features))))
        self.show()  # empty, if there are more features than a map can list
        self.field.setFocus()

    def _commit(self) -> None:
        if self.field.isModified():
            self._use(self.field.text())

    def _use(self, text: str) -> None:
        try:
            typed = FeatureMap.parse(text) if text.strip() else None
        except MapError as error:
            self.refusal.setText(str(error))
            self.refusal.show()
            return
        self._shown = None
        self._workspace.edit(partial(edits.set_model, feature_map=typed))
        self.typing_finished.emit()

    def _follow(self) -> None:
        scene = self._workspace.scene
        typed, count = scene.model.feature_map, len(scene.model.features)
        if (state := (typed, count, scene.identity)) == self._shown:
            return
        self._shown = state
        self.field.setText(typed.text if typed else "")
        self.refusal.hide()
        self.setVisible(typed is not None)
        self.ready.clear()
        for text in ready_maps(count):
            title = ", ".join(FeatureMap.parse(text).names)
            self.ready.addAction(title, partial(self._use, text)).setMenuRole(
                QAction.MenuRole.NoRole
            )
