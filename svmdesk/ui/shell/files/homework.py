"""Asking what homework to print, and writing its two sheets."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from itertools import count
from pathlib import Path
from random import randrange

from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QSpinBox, QWidget

from svmdesk.teaching.practice import setting
from svmdesk.teaching.practice.kinds import KINDS
from svmdesk.teaching.practice.problem import Exercise
from svmdesk.text import tr
from svmdesk.ui.export.homework import sheet_of, solutions_of
from svmdesk.ui.look.widgets import label
from svmdesk.ui.painting.prose import box_of
from svmdesk.ui.shell.files.documents import Documents
from svmdesk.workspace.workspace import Workspace

_OWN = ("scene", "document")


class HomeworkDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Homework"))
        self.source = QComboBox()
        self.source.addItem(tr("All topics"), "")
        for kind, title in KINDS.items():
            self.source.addItem(tr(title), kind)
        self.source.insertSeparator(self.source.count())
        for own, text in zip(_OWN, (tr("This scene"), tr("Every scene")), strict=True):
            self.source.addItem(text, own)
        self.number = QSpinBox(minimum=1, maximum=50, value=len(KINDS))
        self.seed = QSpinBox(minimum=0, maximum=999_999, value=randrange(1, 1000))
        layout = QFormLayout(self)
        layout.addRow(tr("Topic"), self.source)
        layout.addRow(tr("Number of problems"), self.number)
        layout.addRow(tr("Variant"), self.seed)
        layout.addRow(label(tr("The solutions are saved beside the sheet, as a second file.")))
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout.addRow(buttons)
        self.source.currentIndexChanged.connect(self._follow)

    def _follow(self) -> None:
        for box in (self.number, self.seed):
            box.setEnabled(self.source.currentData() not in _OWN)


def _beside(sheet: Path) -> Path:
    """A free name, for the user was not asked about replacing this file."""
    names = (f"{sheet.stem}-solutions{f'-{k}' * (k > 1)}" for k in count(1))
    return next(path for path in map(sheet.with_stem, names) if not path.exists())


def export_homework(parent: QWidget, space: Workspace, documents: Documents) -> None:
    dialog = HomeworkDialog(parent)
    is_wanted = dialog.exec()
    source, number, seed = dialog.source.currentData(), dialog.number.value(), dialog.seed.value()
    dialog.deleteLater()
    scenes = {"scene": [space.scene], "document": list(space.scenes)}.get(source, [])
    if not is_wanted:
        return
    if fault := next((scene.map_fault for scene in scenes if scene.map_fault), ""):
        space.complain(fault)
        return
    variant = "" if scenes else tr("Variant {n}", n=seed)

    def prepare() -> list[Exercise]:
        own = setting.own_problems(scenes)
        found = [each.prepared() for each in own or setting.problems_of(source, number, seed)]
        for step in (step for each in found for step in each.solution()):
            for piece in (piece for remark in step.remarks for piece in remark.latex):
                box_of(piece)  # typesetting is slow, and would hold the window up
        return found

    def write(path: Path, prepared: Future[list[Exercise]]) -> None:
        sheets: dict[Path, Callable[..., bytes]] = {path: sheet_of, _beside(path): solutions_of}
        for target, encode in sheets.items():
            with documents.reporting(target.name):
                documents.storage.write(target, encode(prepared.result(), variant))

    if path := documents.ask_where(tr("Homework"), ".pdf"):
        documents.background.export(prepare, partial(write, path))
