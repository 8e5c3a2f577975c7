"""The model's controls: kernel, C, hard margin, the kernel's parameters and standardization."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QPushButton, QWidget

from svmdesk.document import edits
from svmdesk.document.scene import Model, Scene
from svmdesk.svm.kernels import KERNELS, NO_HARD_MARGIN, RBF, Kernel
from svmdesk.svm.options import PENALTY
from svmdesk.svm.regression import TUBE
from svmdesk.text import numbers, tr
from svmdesk.ui.look.widgets import label, tooltip
from svmdesk.ui.panels.controls.parameter_control import ParameterControl
from svmdesk.workspace.workspace import Workspace


def _set_parameter(name: str, scene: Scene, value: float) -> Scene:
    if name not in scene.model.kernel.values:  # a field that was left as the kernel changed
        return scene
    return edits.set_kernel(scene, replace(scene.model.kernel, **{name: value}))


class ModelBar(QWidget):
    typing_finished = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._shown: Model | None = None
        self._last_used: dict[str, Kernel] = {name: kind() for name, kind in KERNELS.items()}

        self.kernel = QComboBox()
        self.kernel.setAccessibleName(tr("Kernel"))
        for name, kind in KERNELS.items():
            self.kernel.addItem(tr(kind.title), name)
        self.kernel.activated.connect(self._choose_kernel)
        self.C = ParameterControl(workspace, PENALTY, lambda s, C: edits.set_model(s, C=C))
        self.hard = QCheckBox()
        self.hard.clicked.connect(lambda on: workspace.edit(partial(edits.set_model, hard=on)))
        self.epsilon = ParameterControl(workspace, TUBE, lambda s, e: edits.set_model(s, epsilon=e))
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

        self.sigma = label()
        self.sigma.setFixedWidth(self.fontMetrics().horizontalAdvance("σ = 0.00000"))
        self.sigma.setToolTip(tooltip(tr("The RBF's width: γ = 1/(2σ²).")))

        layout = QHBoxLayout(self)
        layout.setContentsMargins(10, 4, 10, 5)
        self.setMinimumWidth(1)  # large text must not push the window off the screen
        layout.setSpacing(14)
        self._kernel_caption = label(tr("Kernel"))
        layout.addWidget(self._kernel_caption)
        layout.addWidget(self.kernel)
        layout.addWidget(self.C, 30)
        layout.addWidget(self.hard)
        layout.addWidget(self.epsilon, 20)
        for control in self.parameters.values():
            layout.addWidget(control, 20)
        layout.addWidget(self.sigma)
        for control in (self.C, self.epsilon, *self.parameters.values()):
            control.field.finished.connect(self.typing_finished)
        layout.addStretch(1)
        workspace.changed.connect(self._follow)
        self._follow()

    def offer_kernels(self, on: bool) -> None:
        self.kernel.setVisible(on)
        self._kernel_caption.setVisible(on)

    def _choose_kernel(self) -> None:
        kernel = self._last_used[self.kernel.currentData()]
        self._workspace.edit(lambda scene: edits.set_kernel(scene, kernel))

    def _follow(self) -> None:
        model = self._workspace.scene.model
        if model == self._shown:
            return
        self._shown, kernel = model, model.kernel
        self._last_used[kernel.name] = kernel
        self.kernel.setCurrentIndex(self.kernel.findData(kernel.name))
        self.kernel.setToolTip(kernel.formula)
        self.C.show_value(model.penalty)
        self.C.setEnabled(not model.hard)
        self.epsilon.show_value(model.epsilon)
        self.epsilon.setVisible(model.is_regression)
        self.hard.setVisible(not model.is_regression)
        self.hard.setChecked(model.hard)
        self.hard.setEnabled(kernel.is_mercer)
        if kernel.is_mercer:
            self.hard.setText(tr("Hard margin"))
            self.hard.setToolTip(tooltip(tr("C = ∞: no point may lie inside the margin.")))
        else:
            self.hard.setText(tr("Hard margin (needs a Mercer kernel)"))
            self.hard.setToolTip(tooltip(tr(NO_HARD_MARGIN)))
        for (owner, name), control in self.parameters.items():
            control.setVisible(owner == kernel.name)
            if owner == kernel.name:
                control.show_value(kernel.values[name])
        self.sigma.setVisible(isinstance(kernel, RBF))
        if isinstance(kernel, RBF):
            self.sigma.setText(f"σ = {numbers.figure(kernel.sigma)}")
        self.standardize.setChecked(model.scaling is not None)
        self.refit.setVisible(model.scaling is not None)
        if model.scaling:
            (mean1, mean2), (scale1, scale2) = (map(numbers.figure, pair) for pair in model.scaling)
            meaning = tr(
                "Take the means and scales from the points as they are now. "
                "In use: means {means}, scales {scales}.",
                means=f"({mean1}, {mean2})",
                scales=f"({scale1}, {scale2})",
            )
            self.refit.setToolTip(tooltip(meaning))
