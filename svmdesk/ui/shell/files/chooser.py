"""Choosing a data file's sheet, columns, classes and encoding, beside a picture of the points."""

import codecs
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import replace
from enum import Enum
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QGridLayout,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QWidget,
)

from svmdesk.document import edits
from svmdesk.document.scene import Scene
from svmdesk.formats.importing.choices import Choices
from svmdesk.formats.importing.preview import Preview, Previewer
from svmdesk.formats.importing.read_text import ENCODINGS
from svmdesk.readout.notices import scale_calls_for_standardizing
from svmdesk.svm.classes import LABELS
from svmdesk.tasks.catalogue import TASKS
from svmdesk.text import mark, tr, trn
from svmdesk.ui.canvas.canvas_plot import CanvasPlot
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import label
from svmdesk.ui.painting.repainter import Repainter
from svmdesk.ui.shell.background import Background
from svmdesk.workspace.workspace import Workspace

# What each choice makes out of date.
_RESETS = {
    "sheet": ("x", "y", "label", "features", "positive", "negative"),
    "encoding": ("x", "y", "label", "features", "positive", "negative"),
    "label": ("x", "y", "features", "positive", "negative"),
    "task": ("x", "y", "label", "features", "positive", "negative"),
}
_EXCLUSIVE = (("x", "y"), ("positive", "negative"))
_NUMBER = Qt.ItemDataRole.UserRole


def _resets(key: str) -> dict[str, Any]:
    return dict.fromkeys(_RESETS.get(key, ()))


class Destination(Enum):
    DOCUMENT = mark("a new document")
    NEW_SCENE = mark("a new scene")
    THIS_SCENE = mark("the current scene")


class Chooser(QDialog):
    chosen = Signal(object)  # an Imported

    def __init__(
        self,
        name: str,
        read: Callable[[], bytes],
        choices: Choices,
        background: Background,
        parent: QWidget,
    ) -> None:
        super().__init__(parent)
        self._previewer, self._background, self._choices = Previewer(read), background, choices
        self.preview: Preview | None = None
        self._standardize_is_users = False
        self.setWindowTitle(tr("Import {name}", name=name))
        self._workspace = Workspace(lambda job: None, [Scene()])
        self._picture = CanvasPlot(
            self._workspace, Repainter(self._workspace, self), shows_solution=False
        )
        self._picture.setMinimumSize(500, 400)
        self._form = QFormLayout()
        self.boxes: dict[str, QComboBox] = {}
        for key, caption in (
            ("sheet", tr("Sheet")),
            ("task", tr("Task")),
            ("label", tr("Label")),
            ("positive", tr("Class +1")),
            ("negative", tr("Class −1")),
            ("x", tr("Horizontal")),
            ("y", tr("Vertical")),
            ("encoding", tr("Encoding")),
            ("decimal", tr("Decimal mark")),
        ):
            box = self.boxes[key] = QComboBox()
            box.setFixedWidth(220)
            box.activated.connect(partial(self._choose, key))
            self._form.addRow(caption, box)
        self.features = QListWidget()
        self.features.setFixedSize(220, 130)
        self.features.itemChanged.connect(self._tick)
        self._tick_all = QCheckBox(tr("All"))
        self._tick_all.clicked.connect(self._tick_every)
        self._form.insertRow(5, tr("Features"), self._tick_all)
        self._form.insertRow(6, "", self.features)
        self.destination = QComboBox()
        self.destination.setFixedWidth(220)
        self.standardize = QCheckBox(tr("Standardize"))
        self.standardize.clicked.connect(self._note_users_choice)
        self._form.addRow("", self.standardize)
        self._form.addRow(tr("Import into"), self.destination)
        self._form.setRowVisible(self.destination, False)
        self.message = label(tr("Reading…"), wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.message.setFixedWidth(330)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.import_button = buttons.addButton(tr("Import"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        browse = QPushButton(tr("Labels from a File…"), autoDefault=False)
        browse.clicked.connect(self._browse_for_labels)
        buttons.addButton(browse, QDialogButtonBox.ButtonRole.ResetRole)
        buttons.accepted.connect(self._finish)
        buttons.rejected.connect(self.reject)
        layout = QGridLayout(self)
        layout.addLayout(self._form, 0, 0)
        layout.addWidget(self.message, 1, 0)
        layout.addWidget(self._picture, 0, 1, 2, 1)
        layout.addWidget(buttons, 2, 0, 1, 2)
        layout.setRowStretch(1, 1)
        layout.setColumnStretch(1, 1)
        self.finished.connect(self._forget_file)
        self._ask(choices)

    def offer_destinations(self, usual: Destination) -> None:
        for each in Destination:
            self.destination.addItem(tr(each.value), each)
        self.destination.setCurrentIndex(list(Destination).index(usual))
        self._form.setRowVisible(self.destination, True)

    @property
    def labels_file(self) -> Path | None:
        return self._choices.labels

    def _browse_for_labels(self) -> None:
        if name := QFileDialog.getOpenFileName(self, tr("Labels from a File…"))[0]:
            self._ask(replace(self._choices, labels=Path(name), **_resets("task")))

    def _tick(self, item: QListWidgetItem) -> None:
        ticked = {*(self._choices.features or ())} ^ {item.data(_NUMBER)}
        self._ask(replace(self._choices, features=tuple(sorted(ticked, key=int))))

    def _tick_every(self, on: bool) -> None:
        every = tuple(self.features.item(k).data(_NUMBER) for k in range(self.features.count()))
        self._ask(replace(self._choices, features=every if on else ()))

    def _show_features(self, preview: Preview) -> None:
        choices, ticked = preview.choices, {*(preview.choices.features or ())}
        taken = choices.label, choices.y if choices.has_target else None
        offered = [
            column
            for column in (preview.table.columns if preview.table else ())
            if (column.is_numeric or str(column.number) in ticked)
            and str(column.number) not in taken
        ]
        row, scrolled = self.features.currentRow(), self.features.verticalScrollBar().value()
        self.features.clear()
        for column in offered:
            item, is_ticked = QListWidgetItem(str(column)), str(column.number) in ticked
            item.setData(_NUMBER, str(column.number))
            item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
            self.features.addItem(item)
        self.features.setCurrentRow(row)
        self.features.doItemsLayout()
        self.features.verticalScrollBar().setValue(scrolled)
        self._tick_all.setChecked(len(ticked) == len(offered))
        for widget in (self._tick_all, self.features):
            self._form.setRowVisible(widget, bool(offered))

    def _note_users_choice(self) -> None:
        self._standardize_is_users = True

    def _forget_file(self) -> None:
        self._previewer, self.preview = Previewer(bytes), None

    def _choose(self, key: str, _index: int) -> None:
        value, old = self.boxes[key].currentData(), vars(self._choices)
        changes = _resets(key) | {key: value}
        if key == "positive" and value is None:
            changes["negative"] = None
        for other in next((group for group in _EXCLUSIVE if key in group), ()):
            if other != key and value is not None and old[other] == value:
                changes |= {other: old[key]}  # they swap
        if key in ("x", "y") and value not in (ticked := old["features"] or ()):
            # With two features, they are the axes. Among more, a new axis joins them.
            kept = [each for each in ticked if each != old[key] or len(ticked) > 2]
            changes["features"] = (*kept, value)
        if key == "y" and self._choices.has_target:
            changes |= {"x": None, "features": None}
        self._ask(replace(self._choices, **changes))

    def _ask(self, choices: Choices) -> None:
        def show(done: Future[Preview]) -> None:
            if self._choices is choices:
                self._show(done.result())

        self._choices = choices
        self.import_button.setEnabled(False)
        self._background.run(partial(self._previewer.preview, choices), show)

    def _offer(
        self, key: str, items: Iterable[tuple[str, str | None]], current: str | None
    ) -> None:
        box = self.boxes[key]
        box.clear()
        for text, value in items:
            box.addItem(text, value)
        box.setCurrentIndex(max(box.findData(current), 0))
        self._form.setRowVisible(box, box.count() > 1)

    def _show(self, preview: Preview) -> None:
        self.preview, self._choices, grid = preview, preview.choices, preview.grid
        choices, labels = preview.choices, [(name, name) for name in preview.labels]
        columns = [
            (str(c), str(c.number)) for c in (preview.table.columns if preview.table else ())
        ]
        for key in ("x", "y", "label"):
            is_used = not choices.ignores_labels if key == "label" else getattr(choices, key)
            offered = [each for each in columns if key == "label" or each[1] != choices.label]
            self._offer(key, offered if is_used else (), getattr(choices, key))
        self._show_features(preview)
        tasks = [
            (tr(task.title), name)
            for name, task in TASKS.items()
            if task.family in (name, choices.task)
        ]
        self._offer("task", tasks if columns else (), choices.task)
        every = [(tr("keep every class"), None)] if 2 < len(labels) <= len(LABELS) else []
        self._offer("positive", [*every, *labels], choices.positive)
        rest = [(tr("all others"), None), *labels] if len(labels) > 2 and choices.positive else []
        self._offer("negative", rest, choices.negative)
        self._offer(
            "sheet", [(n, n) for n in grid.sheets] if grid else (), grid.sheet if grid else None
        )
        is_text = grid is None or bool(grid.encoding)
        used = (
            codecs.lookup(grid.encoding).name if grid and is_text else choices.encoding or "utf-8"
        )
        known = dict.fromkeys([*(codecs.lookup(name).name for name in ENCODINGS), used])
        self._offer("encoding", [(name, name) for name in known if is_text], used)
        marks = [(tr("detected"), None), ("1,234.5", "."), ("1.234,5", ",")]
        self._offer("decimal", marks if is_text else (), choices.decimal)

        scene = preview.imported.scene if preview.imported else Scene()
        # The picture is of the two axes alone, whatever is trained on.
        flat = edits.set_model(
            scene, features=tuple(k for k in scene.axes if k != scene.model.target)
        )
        self._workspace.open([edits.set_outlook(flat, equal_axes=False)])
        if not self._standardize_is_users:
            X = scene.points.columns(scene.model.columns)
            varying = X[:, (X[:1] != X).any(axis=0)]
            self.standardize.setChecked(
                bool(varying.size) and scale_calls_for_standardizing(varying)
            )
        remarks = preview.imported.remarks if preview.imported else []
        count = trn("{n} point.", "{n} points.", len(scene.points))
        self.message.setText(preview.error or " ".join([count, *remarks]))
        self.message.setStyleSheet(theme.current().style("color: {bad}") if preview.error else "")
        self.import_button.setEnabled(preview.imported is not None)
        self.import_button.setDefault(True)

    def _finish(self) -> None:
        if self.preview and (imported := self.preview.imported):
            scene = edits.standardize(imported.scene, self.standardize.isChecked())
            self.accept()
            self.chosen.emit(imported._replace(scene=scene))
