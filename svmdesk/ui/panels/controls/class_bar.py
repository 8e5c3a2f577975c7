"""The second row, when it is needed: further classes, a task's options, and the sub-problem."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QWidget

from svmdesk.svm.classes import LABELS
from svmdesk.tasks.catalogue import task_of
from svmdesk.text import tr
from svmdesk.ui.look.fitting import WrappingRow
from svmdesk.ui.look.listening import listen
from svmdesk.ui.look.widgets import label
from svmdesk.ui.panels.controls.option_controls import OptionControls
from svmdesk.ui.panels.controls.tool_bar import button_style, tool_button
from svmdesk.workspace.workspace import Workspace


class ClassBar(QWidget):
    def __init__(
        self, workspace: Workspace, actions: Mapping[str, QAction], presenting: bool
    ) -> None:
        super().__init__()
        self._workspace, self._shown = workspace, object()
        self._classes = [actions[f"class_{k + 1}"] for k in range(2, len(LABELS))]
        self._buttons: list[QWidget] = []
        self.setStyleSheet(button_style())
        layout = WrappingRow(self)
        layout.setContentsMargins(10, 2, 10, 5)
        layout.setSpacing(3)
        self.setMinimumWidth(1)
        for action in self._classes:
            if not presenting:
                layout.addWidget(button := tool_button(action))
                self._buttons.append(button)
            action.toggled.connect(self._follow)
        self.options, self.problem = OptionControls(workspace, "second row"), QComboBox()
        self.problem.setAccessibleName(tr("Sub-problem"))
        self.problem.setMinimumContentsLength(30)
        self.problem.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.problem.activated.connect(
            lambda k: workspace.set_outlook(problem=[None, *workspace.scene.problems][k])
        )
        self._for_classes = [label(tr("Sub-problem")), self.problem]
        for widget in (*self.options.values(), *self._for_classes):
            layout.addSpacing(10)
            layout.addWidget(widget)
        layout.addStretch()
        listen(self, workspace.changed, self._follow)

    def _follow(self) -> None:
        scene = self._workspace.scene
        is_placing = scene.model.uses_labels and any(action.isChecked() for action in self._classes)
        state = (
            is_placing,
            scene.problems,
            scene.problem,
            scene.class_names,
            scene.model.options,
            task_of(scene),
        )
        if state != self._shown:
            self._shown = state
            self.setVisible(self.options.follow() or is_placing)
            for widget in (*self._buttons, *self._for_classes):
                widget.setVisible(scene.has_several_classes or is_placing)
            self.problem.clear()
            self.problem.addItems([tr("All classes"), *map(scene.problem_text, scene.problems)])
            self.problem.setCurrentIndex([None, *scene.problems].index(scene.problem))
