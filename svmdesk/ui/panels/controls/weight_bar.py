"""The classes' weights, in a row that appears while the classes are weighed."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QCheckBox, QWidget

from svmdesk.document import edits
from svmdesk.document.class_weights import BALANCED, CLASS_WEIGHT, class_weights, spelled
from svmdesk.document.points import WEIGHTS
from svmdesk.document.scene import Scene
from svmdesk.svm.classes import LABELS
from svmdesk.svm.options import PENALTY, Number
from svmdesk.tasks.catalogue import task_of
from svmdesk.text import mark, tr
from svmdesk.ui.look.fitting import WrappingRow
from svmdesk.ui.look.listening import listen
from svmdesk.ui.look.widgets import label, tooltip
from svmdesk.ui.panels.controls.parameter_control import ParameterControl
from svmdesk.workspace.workspace import Workspace


def _with_weight(place: int, scene: Scene, weight: float) -> Scene:
    weights = class_weights(scene.model[CLASS_WEIGHT], scene.points.t).tolist()
    weights[place] = weight
    return edits.set_option(scene, CLASS_WEIGHT, spelled(np.clip(weights, *WEIGHTS).tolist()))


class WeightBar(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._shown = workspace, object()
        self.balanced = QCheckBox(tr("Balanced"))
        self.balanced.setToolTip(
            tooltip(tr("Weigh each class by how rare it is, so that all count the same."))
        )
        self.balanced.clicked.connect(self._balance)
        meaning = mark("What C is multiplied by for this class.")
        self.controls = [
            ParameterControl(
                workspace,
                Number(
                    "weight",
                    str(k + 1),
                    meaning,
                    1.0,
                    span=(0.01, 100),
                    positive=True,
                    most=WEIGHTS[1],
                ),
                partial(_with_weight, k),
            )
            for k in range(len(LABELS))
        ]
        layout = WrappingRow(self)
        layout.setContentsMargins(10, 0, 10, 5)
        layout.setSpacing(14)
        self.setMinimumWidth(1)
        layout.addWidget(label(tr("Class weights")))
        for control in self.controls:
            layout.addWidget(control, 20)
        layout.addWidget(self.balanced)
        layout.addStretch(1)
        listen(self, workspace.changed, self._follow)

    def _balance(self, on: bool) -> None:
        self._workspace.edit(
            lambda scene: edits.set_option(scene, CLASS_WEIGHT, BALANCED if on else "1")
        )

    def _follow(self) -> None:
        scene = self._workspace.scene
        setting = scene.model[CLASS_WEIGHT] if CLASS_WEIGHT in task_of(scene).options else ""
        self.setVisible(bool(setting))
        if not setting:
            return
        labels = scene.points.labels if scene.has_several_classes else LABELS[:2]
        weights, has_C = (
            class_weights(setting, scene.points.t).tolist(),
            PENALTY in task_of(scene).options,
        )
        if (state := (setting, labels, weights, has_C, scene.balances_each_problem)) == self._shown:
            return
        self._shown = state
        self.balanced.setChecked(setting == BALANCED)
        for t, control, weight in zip(LABELS, self.controls, weights, strict=True):
            control.setVisible(t in labels and not scene.balances_each_problem)
            control.slider.setVisible(len(labels) <= 4)
            by_sign = has_C and not scene.has_several_classes
            control.symbol.setText(("C₊/C" if t > 0 else "C₋/C") if by_sign else scene.symbol(t))
            control.show_value(float(f"{weight:.4g}") if setting == BALANCED else weight)
