"""A control for each option that belongs in one row. Only those of the present task are shown."""

from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from svmdesk.document import edits
from svmdesk.svm.options import PENALTY, Choice, Number, Option
from svmdesk.tasks.catalogue import OPTIONS, task_of
from svmdesk.text import tr
from svmdesk.ui.look.widgets import tooltip
from svmdesk.ui.panels.controls.parameter_control import ParameterControl
from svmdesk.workspace.workspace import Workspace


class OptionControls(dict[str, QWidget]):
    def __init__(self, workspace: Workspace, place: str) -> None:
        self._workspace = workspace
        own = (option for option in OPTIONS.values() if option.place == place)
        super().__init__({option.name: self._control(option) for option in own})

    def _set(self, option: Option[Any], value: object) -> None:
        self._workspace.edit(lambda scene: edits.set_option(scene, option, value))

    def _control(self, option: Option[Any]) -> QWidget:
        if isinstance(option, Number):
            return ParameterControl(
                self._workspace, option, lambda scene, value: edits.set_option(scene, option, value)
            )
        control: QWidget
        if isinstance(option, Choice):
            control = box = QComboBox()
            for value, title in option.titles.items():
                box.addItem(tr(title), value)
            box.activated.connect(lambda: self._set(option, box.currentData()))
        else:
            control = switch = QCheckBox(tr(option.title))
            switch.clicked.connect(lambda is_on: self._set(option, is_on))
        control.setAccessibleName(tr(option.title))
        control.setToolTip(tooltip(tr(option.meaning)))
        return control

    def follow(self) -> bool:
        """Return whether any is shown."""
        scene = self._workspace.scene
        applying = {option.name for option in task_of(scene).options}
        for name, control in self.items():
            value = scene.model.penalty if name == PENALTY.name else scene.model[OPTIONS[name]]
            if isinstance(control, ParameterControl):
                control.show_value(value)
            elif isinstance(control, QComboBox):
                control.setCurrentIndex(control.findData(value))
            elif isinstance(control, QCheckBox):
                control.setChecked(bool(value))
            control.setVisible(name in applying)
        return not applying.isdisjoint(self)
