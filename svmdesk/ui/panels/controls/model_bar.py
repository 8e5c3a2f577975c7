"""The model's controls: kernel, C, hard margin, the kernel's parameters and standardization."""

from dataclasses import replace
from functools import partial
from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QPushButton, QWidget

from svmdesk.document import edits
from svmdesk.document.model import Model
from svmdesk.document.scene import Scene
from svmdesk.svm.kernels import KERNELS, NO_HARD_MARGIN, Kernel
from svmdesk.svm.options import HARD
from svmdesk.tasks.catalogue import TASKS, task_of
from svmdesk.text import numbers, tr
from svmdesk.ui.look.fitting import WrappingRow
from svmdesk.ui.look.listening import listen
from svmdesk.ui.look.widgets import label, tooltip
from svmdesk.ui.panels.controls.option_controls import OptionControls
from svmdesk.ui.panels.controls.parameter_control import ParameterControl
from svmdesk.workspace.workspace import Workspace


def _set_parameter(name: str, scene: Scene, value: float) -> Scene:
    if name not in scene.model.kernel.values:  # a field that was left as the kernel changed
        return scene
    return edits.set_kernel(scene, replace(scene.model.kernel, **{name: value}))


def _scale_key(model: Model) -> object:
    """With many features, a γ carries over only while they and their scale stay."""
    return (model.features, model.scaling is None) if len(model.features) > 2 else None


class ModelBar(QWidget):
    typing_finished = Signal()
    map_wanted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._shown: object = None
        self._last_used: dict[object, Kernel] = {}

        self.kernel = QComboBox()
        self.kernel.setAccessibleName(tr("Kernel"))
        for name, kind in KERNELS.items():
            self.kernel.addItem(tr(kind.title), name)
        self.kernel.addItem(tr("Feature Map…"))
        self.kernel.activated.connect(self._choose_kernel)
        self.options = OptionControls(workspace, "first row")
        self.C, self.hard = (
            cast(ParameterControl, self.options["C"]),
            cast(QCheckBox, self.options["hard"]),
        )
        self.parameters = {
            (name, parameter.name): ParameterControl(
                workspace, parameter, partial(_set_parameter, parameter.name)
            )
            for name, kind in KERNELS.items()
            for parameter in kind.parameters
        }
        self.standardize = QCheckBox(tr("Standardize"), self)
        self.standardize.setToolTip(
            tooltip(tr("Train on z-scores. The canvas and the table keep your units."))
        )
        self.standardize.clicked.connect(
            lambda on: workspace.edit(partial(edits.standardize, on=on))
        )
        self.refit = QPushButton(tr("Refit"), self)
        self.refit.clicked.connect(lambda: workspace.edit(edits.standardize))

        self.aside = label()
        # A label of fixed size disturbs no layout when its text changes.
        self.aside.setFixedSize(self.fontMetrics().size(0, "σ = 0.00000"))

        layout = WrappingRow(self)
        layout.setContentsMargins(10, 4, 10, 5)
        self.setMinimumWidth(1)  # large text must not push the window off the screen
        layout.setSpacing(14)
        self.task = QComboBox()
        self.task.setAccessibleName(tr("Model"))
        for name, task in TASKS.items():
            self.task.addItem(tr(task.short_title), name)
        self.task.activated.connect(
            lambda: workspace.edit(TASKS[self.task.currentData()].take_over)
        )
        layout.addWidget(self.task)
        self._kernel_caption = label(tr("Kernel"))
        layout.addWidget(self._kernel_caption)
        layout.addWidget(self.kernel)
        for control in (*self.options.values(), *self.parameters.values()):
            layout.addWidget(control)
            if isinstance(control, ParameterControl):
                layout.setStretchFactor(control, 30 if control is self.C else 20)
                control.field.finished.connect(self.typing_finished)
        layout.addWidget(self.aside)
        layout.addStretch(1)
        listen(self, workspace.changed, self._follow)
        self._follow()

    def offer_kernels(self, on: bool) -> None:
        self.kernel.setVisible(on)
        self._kernel_caption.setVisible(on)

    def _choose_kernel(self) -> None:
        if not self.kernel.currentData():  # the map goes with any kernel, so the kernel stays
            self.kernel.setCurrentIndex(
                self.kernel.findData(self._workspace.scene.model.kernel.name)
            )
            self.map_wanted.emit()
            return
        name, scene = self.kernel.currentData(), self._workspace.scene
        key, fresh = _scale_key(scene.model), KERNELS[name]()
        fresh = fresh.suited_to(scene.training_points) if key else fresh
        kernel = self._last_used.get((name, key), fresh)
        self._workspace.edit(lambda scene: edits.set_kernel(scene, kernel))

    def _follow(self) -> None:
        model = self._workspace.scene.model
        if (state := (model, task_of(self._workspace.scene))) == self._shown:
            return
        self._shown, kernel = state, model.kernel
        self._last_used[kernel.name, _scale_key(model)] = kernel
        self.kernel.setCurrentIndex(self.kernel.findData(kernel.name))
        # It stays while it has the focus, so as not to vanish from under the hand.
        self.task.setVisible(
            model.task != Model.task or (self.task.isVisible() and self.task.hasFocus())
        )
        self.task.setCurrentIndex(self.task.findData(model.task))
        self.kernel.setToolTip(kernel.formula)
        self.options.follow()
        self.C.setEnabled(not model.hard)
        self.hard.setEnabled(kernel.is_mercer)
        if kernel.is_mercer:
            self.hard.setText(tr(HARD.title))
            self.hard.setToolTip(tooltip(tr(HARD.meaning)))
        else:
            self.hard.setText(tr("Hard margin (needs a Mercer kernel)"))
            self.hard.setToolTip(tooltip(tr(NO_HARD_MARGIN)))
        for (owner, name), control in self.parameters.items():
            control.setVisible(owner == kernel.name)
            if owner == kernel.name:
                control.show_value(kernel.values[name])
        text, meaning = kernel.aside
        self.aside.setText(text)
        self.aside.setToolTip(tooltip(meaning))
        self.aside.setVisible(bool(text))
        self.standardize.setChecked(model.scaling is not None)
        self.refit.setVisible(model.scaling is not None)
        if model.scaling:
            means, scales = map(numbers.listed, model.scaling_of(model.columns))
            meaning = tr(
                "Take the means and scales from the points as they are now. "
                "In use: means {means}, scales {scales}.",
                means=f"({means})",
                scales=f"({scales})",
            )
            self.refit.setToolTip(tooltip(meaning))
