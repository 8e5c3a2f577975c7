"""The choice of plane. It is on the screen only while the axes cannot show every feature."""

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QRadioButton, QWidget

from svmdesk.readout.columns import subscript
from svmdesk.text import printable, tr
from svmdesk.ui.look.fitting import WrappingRow
from svmdesk.ui.look.listening import listen
from svmdesk.ui.look.widgets import button, label, tooltip
from svmdesk.ui.panels.controls.number_field import NumberField, parse_coordinate
from svmdesk.workspace.workspace import Workspace


class PlaneBar(QWidget):
    """What a slice holds fixed. The `choice` of plane is placed apart, and shares a row."""

    def __init__(self, workspace: Workspace, is_presenting: bool, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace, self._is_presenting = workspace, is_presenting
        self.choice = QWidget(parent)
        self._shown: object = None
        self.margin, self.slice = QRadioButton(tr("Margin plane")), QRadioButton(tr("Slice"))
        self.margin.setToolTip(tooltip(tr("Across is f(x), so every point is on its true side.")))
        self.slice.setToolTip(tooltip(tr("Two columns, with the other features held fixed.")))
        self.margin.clicked.connect(workspace.show_margin_plane)
        self.slice.clicked.connect(workspace.show_slice)
        self.means = button(tr("Their means"), lambda: workspace.set_outlook(held=None))
        self.point = button(tr("The selected point"), self._hold_at_point)
        self.column = QComboBox()
        self.column.setAccessibleName(tr("Held feature"))
        self.column.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.column.setMaximumWidth(16 * self.fontMetrics().height())
        self.column.activated.connect(self._show_value)
        self.value = NumberField(parse_coordinate, tr("Held value"), characters=10)
        self.value.accepted.connect(self._hold_at_typed)
        caption = label(tr("Hold the others at"))
        planes, row = QHBoxLayout(self.choice), WrappingRow(self)
        for layout, widgets in (
            (planes, (self.margin, self.slice)),
            (row, (caption, self.means, self.point, self.column, label("="), self.value)),
        ):
            layout.setContentsMargins(10, 0, 10, 5)
            for widget in widgets:
                layout.addWidget(widget)
        row.addStretch()
        listen(self, workspace.changed, self._follow)
        listen(self, workspace.pointed, self._follow)
        self._follow()

    def _hold_at_point(self) -> None:
        space = self._workspace
        values = space.scene.points.values[space.scene.points.rows(space.selection)[0]]
        space.set_outlook(held=tuple(values.tolist()))

    def _hold_at_typed(self, value: float) -> None:
        held = list(self._workspace.scene.held_values)
        held[self.column.currentData()] = value
        self._workspace.set_outlook(held=tuple(held))

    def _show_value(self) -> None:
        value = self._workspace.scene.held_values[self.column.currentData()]
        self.value.set_value(float(f"{value:.6g}"))

    def _follow(self) -> None:
        scene = self._workspace.scene
        applies = scene.offers_planes and not self._workspace.view_fills
        held = scene.held_columns if applies and scene.is_slice else ()
        self.choice.setVisible(applies and scene.presenting.has_tools(self._is_presenting))
        self.setVisible(bool(held))
        if not applies:
            return
        (self.margin if scene.in_margin_plane else self.slice).setChecked(True)
        if (state := (held, scene.column_names)) != self._shown:
            self._shown = state
            self.column.clear()
            for k in held:
                name = printable(scene.column_names[k])
                self.column.addItem(f"x{subscript(k + 1)}{': ' * bool(name)}{name}", k)
        if held:
            self.means.setEnabled(not scene.holds_means)
            self.point.setEnabled(len(self._workspace.selection) == 1)
            self._show_value()
