"""Small pop-ups in which a point's coordinates are typed."""

from collections.abc import Callable, Iterable

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QScrollArea, QWidget

from svmdesk.document import edits
from svmdesk.document.model import Scaling
from svmdesk.document.scene import Line
from svmdesk.readout.columns import subscript
from svmdesk.teaching.own_line import line_with, score_line
from svmdesk.text import tr
from svmdesk.ui.look.widgets import button, label
from svmdesk.ui.panels.controls.number_field import NumberField, parse_coordinate
from svmdesk.workspace.workspace import Workspace


class _NumbersPopup(QFrame):
    def __init__(
        self,
        parent: QWidget,
        values: Iterable[tuple[str, float]],
        verb: str,
        use: Callable[[list[float]], object],
    ) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self._use, layout = use, QHBoxLayout(self)
        self.fields, values = [], list(values)
        grid, to_a_row = QGridLayout(sheet := QWidget()), 1 if len(values) > 3 else 3
        grid.setContentsMargins(0, 0, 0, 0)
        for k, (name, value) in enumerate(values):
            field = NumberField(parse_coordinate, name, characters=10, commits_on_leaving=False)
            field.set_value(value)
            field.finished.connect(self._finish)
            row, place = divmod(k, to_a_row)
            grid.addWidget(label(name), row, 2 * place)
            grid.addWidget(field, row, 2 * place + 1)
            self.fields.append(field)
        if len(values) > 10:
            scrolling = QScrollArea()
            scrolling.setMinimumWidth(sheet.sizeHint().width() + 30)  # with its scroll bar
            scrolling.setWidget(sheet)
            sheet = scrolling
        layout.addWidget(sheet)
        layout.addWidget(button(verb, lambda: self._finish(True)))
        self.fields[0].setFocus()
        self.fields[0].selectAll()

    def _finish(self, accepted: bool) -> None:
        if accepted:
            typed = [v for field in self.fields if (v := field.checked_value()) is not None]
            if len(typed) < len(self.fields):
                return
            self._use(typed)
        self.close()


class CoordinateEditor(_NumbersPopup):
    def __init__(self, workspace: Workspace, point: int, parent: QWidget) -> None:
        scene = workspace.scene

        def move(typed: list[float]) -> None:
            workspace.edit_scene(scene, lambda now: edits.move(now, [point], [*typed, 0][:2]))

        names = (c.heading for c in workspace.rows.columns if c.style.is_coordinate)
        place = scene.places[scene.points.rows(point)[0]]
        super().__init__(parent, zip(names, place, strict=False), tr("Move"), move)


class QueryEditor(_NumbersPopup):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        def ask(typed: list[float]) -> None:
            workspace.edit(lambda scene: edits.ask_about(scene, typed))
            placing = workspace.placing
            place = placing.query_places[-1]
            low, high = np.transpose(placing.extent or placing.fitting_extent)
            if (place <= low).any() or (place >= high).any():
                workspace.set_outlook(**{placing.range_name: placing.fitting_extent})

        scene = workspace.scene
        values = [(f"x{subscript(k + 1)}", 0.0) for k in scene.model.features]
        if scene.has_more_columns:  # few will type them all, and 0 may be far from every point
            means = Scaling.fitted_to(scene.points.columns(scene.model.features)).mean
            values = [
                (scene.column_title(k), float(f"{mean:.4g}"))
                for k, mean in zip(scene.model.features, means, strict=True)
            ]
        super().__init__(parent, values, tr("Ask"), ask)


class LineEditor(_NumbersPopup):
    def __init__(self, workspace: Workspace, line: Line, parent: QWidget) -> None:
        scene = workspace.scene

        def use(typed: list[float]) -> None:
            try:
                line = line_with(scene, np.array(typed[:2]), typed[2])
            except ValueError as error:
                workspace.complain(str(error))
            else:
                workspace.edit_scene(scene, lambda now: edits.set_line(now, line))

        own = score_line(scene.binary or scene, line)
        values = (float(f"{round(value, 12):.4g}") for value in (*own.w, own.b))
        super().__init__(parent, zip(("w₁", "w₂", "b"), values, strict=True), tr("Draw"), use)
