"""With more than two classes: the further classes, the scheme, and the sub-problem in view."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QWidget

from svmdesk.document import edits
from svmdesk.svm.classes import LABELS, SCHEMES
from svmdesk.text import tr
from svmdesk.ui.look.widgets import label
from svmdesk.ui.panels.controls.tool_bar import button_style, tool_button
from svmdesk.workspace.workspace import Workspace


class ClassBar(QWidget):
    def __init__(
        self, workspace: Workspace, actions: Mapping[str, QAction], presenting: bool
    ) -> None:
        super().__init__()
        self._workspace, self._shown = workspace, object()
        self._classes = [actions[f"class_{k + 1}"] for k in range(2, len(LABELS))]
        self.setStyleSheet(button_style())
        layout = QHBoxLayout(self)
        layout.setContentsMargins(10, 2, 10, 5)
        layout.setSpacing(3)
        self.setMinimumWidth(1)
        for action in self._classes:
            if not presenting:
                layout.addWidget(tool_button(action))
            action.toggled.connect(self._follow)
        self.scheme, self.problem = QComboBox(), QComboBox()
        for name, title in SCHEMES.items():
            self.scheme.addItem(tr(title), name)
        self.scheme.setAccessibleName(tr("Scheme"))
        self.scheme.activated.connect(
            lambda: workspace.edit(partial(edits.set_model, multiclass=self.scheme.currentData()))
        )
        self.problem.setAccessibleName(tr("Sub-problem"))
        self.problem.setMinimumContentsLength(30)
        self.problem.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.problem.activated.connect(
            lambda k: workspace.set_outlook(problem=[None, *workspace.scene.problems][k])
        )
        for widget in (self.scheme, label(tr("Sub-problem")), self.problem):
            layout.addSpacing(10)
            layout.addWidget(widget)
        layout.addStretch()
        workspace.changed.connect(self._follow)

    def _follow(self) -> None:
        scene = self._workspace.scene
        is_placing = not scene.model.is_regression and any(
            action.isChecked() for action in self._classes
        )
        state = is_placing, scene.problems, scene.problem, scene.class_names, scene.model.multiclass
        if state != self._shown:
            self._shown = state
            self.setVisible(scene.has_several_classes or is_placing)
            self.scheme.setCurrentIndex(self.scheme.findData(scene.model.multiclass))
            self.problem.clear()
            self.problem.addItems([tr("All classes"), *map(scene.problem_text, scene.problems)])
            self.problem.setCurrentIndex([None, *scene.problems].index(scene.problem))
