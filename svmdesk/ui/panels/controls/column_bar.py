"""The row that chooses the features, the axes and the target, for more than two columns."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QGridLayout,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from svmdesk.document.column_edits import set_axis, set_features, set_target
from svmdesk.text import tr
from svmdesk.ui.look.fitting import WrappingRow
from svmdesk.ui.look.listening import listen
from svmdesk.ui.look.widgets import button, label
from svmdesk.workspace.workspace import Workspace

_TICKED, _CLEAR = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class FeatureList(QFrame):
    """It stays open, and the model follows each tick."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self._workspace = workspace
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Train on"))
        self.list.itemChanged.connect(self._tick)
        self.every = button(
            tr("All"), lambda: self._train_on({*range(len(workspace.scene.column_names))})
        )
        self.axes = button(
            tr("Only the axes"), lambda: self._train_on({*workspace.scene.outlook.plane})
        )
        layout = QGridLayout(self)
        layout.addWidget(self.every, 0, 0)
        layout.addWidget(self.axes, 0, 1)
        layout.addWidget(self.list, 1, 0, 1, 2)

    def _tick(self, item: QListWidgetItem) -> None:
        self._train_on({*self._workspace.scene.model.features} ^ {self.list.row(item)})

    def _train_on(self, columns: set[int]) -> None:
        if columns:
            self._workspace.edit(lambda scene: set_features(scene, columns))
        else:
            self._workspace.complain(tr("At least one column must be trained on."))
        self.follow()

    def follow(self) -> None:
        model = self._workspace.scene.model
        features = {*model.features}
        self.list.blockSignals(True)
        for k in range(self.list.count()):
            self.list.item(k).setCheckState(_TICKED if k in features else _CLEAR)
            self.list.setRowHidden(k, k == model.target)
        self.list.blockSignals(False)


class ColumnBar(QWidget):
    def __init__(self, workspace: Workspace, is_presenting: bool, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace, self._is_presenting = workspace, is_presenting
        self._names: tuple[str, ...] = ()
        self._shown: object = None
        self.features, self.chooser = FeatureList(workspace, self), button("", self._open)
        self.across, self.up, self.target = self._boxes = QComboBox(), QComboBox(), QComboBox()
        self._captions = label(tr("Across")), label(tr("Up")), label(tr("Target"))
        self.setMinimumWidth(1)
        layout = WrappingRow(self)
        layout.setContentsMargins(10, 0, 10, 5)
        layout.addWidget(label(tr("Train on")))
        layout.addWidget(self.chooser)
        for caption, box in zip(self._captions, self._boxes, strict=True):
            box.setAccessibleName(caption.text())
            box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(16)
            layout.addSpacing(10)
            layout.addWidget(caption)
            layout.addWidget(box)
        layout.addStrut(self.across.sizeHint().height())  # so that hiding them moves nothing
        layout.addStretch(1)
        self.across.activated.connect(partial(self._set_axis, 0))
        self.up.activated.connect(partial(self._set_axis, 1))
        self.target.activated.connect(lambda k: workspace.edit(partial(set_target, column=k)))
        listen(self, workspace.changed, self._follow)
        listen(self, workspace.turned, self.features.hide)
        self._follow()

    def _set_axis(self, axis: int, column: int) -> None:
        self._workspace.edit(lambda scene: set_axis(scene, axis, column))

    def _open(self) -> None:
        lines = min(self.features.list.count(), 16) + 4
        metrics = self.fontMetrics()
        self.features.resize(20 * metrics.height(), lines * (metrics.height() + 4))
        self.features.move(self.chooser.mapToGlobal(self.chooser.rect().bottomLeft()))
        self.features.show()

    def _follow(self) -> None:
        scene = self._workspace.scene
        model, names = scene.model, scene.column_names
        is_wanted = scene.has_more_columns and scene.presenting.has_tools(self._is_presenting)
        has_axes = not scene.in_margin_plane
        state = is_wanted, names, model.features, model.target, scene.outlook.plane, has_axes
        if state == self._shown:
            return
        self._shown = state
        self.setVisible(is_wanted)
        if not is_wanted:
            return
        if names != self._names:
            self._names, titles = names, list(map(scene.column_title, range(len(names))))
            for listing in (*self._boxes, self.features.list):
                listing.clear()
                listing.addItems(titles)
        for box, column in zip(self._boxes, (*scene.outlook.plane, model.target), strict=True):
            box.setCurrentIndex(column or 0)
        for caption, box, is_used in zip(
            self._captions,
            self._boxes,
            (has_axes, has_axes and not scene.is_on_a_line, model.target is not None),
            strict=True,
        ):
            caption.setVisible(is_used)
            box.setVisible(is_used)
        self.chooser.setText(
            tr("{chosen:,} of {n:,} columns…", chosen=len(model.features), n=len(names))
        )
        self.features.follow()
