"""A small pop-up in which a point's coordinates are typed."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QWidget

from svmdesk.document import edits
from svmdesk.text import tr
from svmdesk.ui.look.widgets import label
from svmdesk.ui.panels.controls.number_field import NumberField, parse_coordinate
from svmdesk.workspace.workspace import Workspace


class CoordinateEditor(QFrame):
    def __init__(self, workspace: Workspace, point: int, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self._workspace, self._scene, self._point = workspace, workspace.scene, point
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        points, layout = workspace.scene.points, QHBoxLayout(self)
        self.fields = []
        for name, value in zip(
            (c.heading for c in workspace.rows.columns if c.style.is_coordinate),
            workspace.scene.places[points.rows(point)[0]],
            strict=True,
        ):
            field = NumberField(parse_coordinate, name, characters=10, commits_on_leaving=False)
            field.set_value(value)
            field.finished.connect(self._finish)
            layout.addWidget(label(name))
            layout.addWidget(field)
            self.fields.append(field)
        button = QPushButton(tr("Move"))
        button.clicked.connect(lambda: self._finish(True))
        layout.addWidget(button)
        self.fields[0].setFocus()
        self.fields[0].selectAll()

    def _finish(self, accepted: bool) -> None:
        if accepted:
            place = [v for field in self.fields if (v := field.checked_value()) is not None]
            if len(place) < len(self.fields):
                return
            self._workspace.edit_scene(
                self._scene, lambda scene: edits.move(scene, [self._point], place)
            )
        self.close()
