"""A box in which a whole problem is typed. The canvas follows each line that reads well."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QVBoxLayout, QWidget

from svmdesk.document import edits
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.formats.typed_points import as_typed_text, typed_points
from svmdesk.text import tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.listening import listen, stop_listening
from svmdesk.ui.look.widgets import label
from svmdesk.workspace.workspace import Workspace

_MOST_LISTED = 60


def _base_of(scene: Scene) -> Scene:
    """A wider table's model would not fit two typed columns."""
    return scene if len(scene.column_names) == 2 and scene.outlook.plane[:2] == (0, 1) else Scene()


class PointsDialog(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Type the points"))
        self._workspace, self._merge_key, scene = workspace, object(), workspace.scene
        self._base = _base_of(scene)
        self._form = 1 if self._base.is_on_a_line else 2, self._base.model.uses_labels
        self.box, self.fault = QPlainTextEdit(), label(wrap=True)
        self.box.setAccessibleName(tr("Type the points"))
        self.box.setFont(theme.ui_font(17))
        examples = Points.of([[3.0, 3.0], [0.5, -1.0]], [1, -1])
        self.box.setPlaceholderText(as_typed_text(examples, *self._form).replace("0.5", "1/2"))
        if (
            self._base is scene
            and len(scene.points) <= _MOST_LISTED
            and not scene.has_several_classes
        ):
            self.box.setPlainText(as_typed_text(scene.points, *self._form))
            self.box.selectAll()
        self.box.textChanged.connect(self._read)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.close)
        layout = QVBoxLayout(self)
        hint = label(
            tr("One point to a line; brackets are optional. They replace the scene's points."),
            wrap=True,
        )
        for part in (hint, self.box, self.fault, buttons):
            layout.addWidget(part)
        self.resize(340, 420)
        self.finished.connect(lambda: stop_listening(self))
        self._points: Points | None = scene.points
        listen(self, workspace.changed, self._leave_if_outdated)

    def _leave_if_outdated(self) -> None:
        """After a page turn, a drag or an undo, its text would take that change back."""
        if self._points is not None and self._workspace.scene.points is not self._points:
            self.close()

    def _read(self) -> None:
        try:
            points = typed_points(self.box.toPlainText(), *self._form)
        except ValueError as error:
            self.fault.setText(str(error))
            return
        self.fault.setText("")

        def edit(scene: Scene) -> Scene:
            model = _base_of(scene).model
            typed = Scene(
                points,
                model,
                class_names=self._base.class_names,
                column_names=self._base.column_names,
            )
            typed = edits.standardize(typed) if model.scaling else typed
            return edits.substitute(scene, typed)

        self._points = None
        self._workspace.edit(edit, self._merge_key)
        self._points = self._workspace.scene.points
