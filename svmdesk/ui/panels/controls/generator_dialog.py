"""Size, noise and seed for a generated scene. The canvas follows each change."""

from dataclasses import replace

from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QSpinBox,
    QWidget,
)

from svmdesk.document import edits
from svmdesk.document.presets import GENERATORS
from svmdesk.document.scene import Scene
from svmdesk.svm.limits import MOST_POINTS
from svmdesk.text import tr
from svmdesk.ui.look.listening import listen
from svmdesk.ui.panels.controls.number_field import NumberSpinBox
from svmdesk.workspace.workspace import Workspace


class GeneratorDialog(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace, self._merge_key = workspace, object()
        self._scene = workspace.scene
        self.setWindowTitle(tr("Generate points"))
        self.shape = QComboBox()
        for name, generator in GENERATORS.items():
            self.shape.addItem(tr(generator.title), name)
        self.count = QSpinBox(minimum=2, maximum=MOST_POINTS, value=200, singleStep=50)
        self.noise = NumberSpinBox(maximum=5.0, singleStep=0.05)
        self.seed = QSpinBox(maximum=999_999)
        self.ratio = QSpinBox(minimum=1, maximum=1000, prefix="1 : ")
        self.shape.activated.connect(lambda: self.start(self.shape.currentData()))
        layout = QFormLayout(self)
        layout.addRow(tr("Shape"), self.shape)
        for caption, box in (
            (tr("Points"), self.count),
            (tr("Class ratio"), self.ratio),
            (tr("Noise"), self.noise),
            (tr("Seed"), self.seed),
        ):
            box.setKeyboardTracking(False)
            box.valueChanged.connect(self._regenerate)
            layout.addRow(caption, box)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.close)
        buttons.button(QDialogButtonBox.StandardButton.Close).setAutoDefault(False)
        layout.addRow(buttons)
        listen(self, workspace.turned, self.close)  # it would replace the next scene's points

    def start(self, name: str) -> None:
        """Load a shape with the model and the noise that suit it."""
        self._merge_key, self._scene = object(), self._workspace.scene
        self.shape.setCurrentIndex(self.shape.findData(name))
        self.ratio.setEnabled(GENERATORS[name].model.uses_labels)
        self.noise.blockSignals(True)
        self.noise.setValue(GENERATORS[name].noise)
        self.noise.blockSignals(False)
        self._workspace.edit(lambda s: edits.substitute(s, self._generated()), self._merge_key)

    def _generated(self) -> Scene:
        generator = GENERATORS[self.shape.currentData()]
        return generator.scene(
            self.count.value(), self.noise.value(), self.seed.value(), self.ratio.value()
        )

    def _regenerate(self) -> None:
        def edit(scene: Scene) -> Scene:
            return edits.substitute(scene, replace(self._generated(), model=scene.model))

        if self._workspace.scene.identity is self._scene.identity:
            self._workspace.edit(edit, self._merge_key)
