"""Writing the table, a script or a figure from the window."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QSpinBox,
    QWidget,
)

from svmdesk.document import edits
from svmdesk.formats.exporting.kinds import EXPORTS
from svmdesk.tasks.catalogue import solve_scene
from svmdesk.tasks.task import Outcome
from svmdesk.text import tr
from svmdesk.ui.canvas.canvas import Canvas
from svmdesk.ui.export import figures
from svmdesk.ui.export.handout import Handout
from svmdesk.ui.shell.dock import Dock
from svmdesk.ui.shell.files.documents import Documents


class FigureDialog(QDialog):
    def __init__(self, size: QSize, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Export Figure"))
        self.kind = QComboBox()
        for suffix, text in zip(
            figures.SUFFIXES, (tr("PNG image"), tr("SVG, vector"), tr("PDF, vector")), strict=True
        ):
            self.kind.addItem(text, suffix)
        layout = QFormLayout(self)
        layout.addRow(tr("Format"), self.kind)
        self.sides = []
        for caption, value in ((tr("Width"), size.width()), (tr("Height"), size.height())):
            side = QSpinBox(minimum=figures.SIDES[0], maximum=figures.SIDES[1], singleStep=100)
            side.setSuffix(tr(" pixels"))
            side.setValue(value)
            layout.addRow(caption, side)
            self.sides.append(side)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout.addRow(buttons)


class Exports:
    def __init__(self, canvas: Canvas, dock: Dock, documents: Documents) -> None:
        self._dock = dock
        self._canvas, self._workspace, self._documents = canvas, canvas.workspace, documents

    def _outcome(self) -> Outcome | None:
        """The outcome of the scene as it is on the screen. A provisional one is never exported."""
        workspace = self._workspace
        if workspace.result and workspace.result.outcome and workspace.is_current:
            shown = {workspace.placing.range_name: self._canvas.projection.extent}
            scene = edits.set_outlook(workspace.scene, **shown)
            return replace(workspace.result.outcome, scene=scene)
        workspace.complain(tr("The scene is not solved yet, so there is nothing to export."))
        return None

    def export(self, suffix: str) -> None:
        if self._workspace.transient.step:  # the file could not say that it is not the solution
            self._workspace.complain(tr("Leave the step-through to export the solution."))
            return
        if self._outcome() and (
            path := self._documents.ask_where(tr(EXPORTS[suffix].title), suffix)
        ):
            self.export_to(path, suffix)

    def export_to(self, path: Path, suffix: str) -> None:
        def check(writing: Future[None]) -> None:
            with self._documents.reporting(path.name):
                writing.result()

        if outcome := self._outcome():
            encode = EXPORTS[suffix].encode
            self._documents.background.export(
                lambda: self._documents.storage.write(path, encode(outcome)), check
            )

    def _view(self, of_view: bool) -> str:
        return self._dock.sheet.name if of_view and self._dock.sheet else "canvas"

    def _default_size(self, view: str) -> QSize:
        if view != "canvas":
            return figures.natural_size(view) * 2
        width, height = (2 * self._canvas.size()).toTuple()
        return QSize(min(width, 4 * height, 8000), min(height, 4 * width, 8000))

    def _with_figure(
        self, view: str, size: QSize, then: Callable[[figures.FigureExport], None]
    ) -> None:
        if outcome := self._outcome():
            sheet = None if view == "canvas" else self._dock.sheet
            figure = figures.FigureExport(
                outcome, size, view, self._workspace, sheet, not self._workspace.hides_answers
            )
            self._documents.background.export(figure.prepare, lambda done: then(done.result()))

    def copy_image(self, of_view: bool = False) -> None:
        view, clipboard = self._view(of_view), QApplication.clipboard()
        self._with_figure(view, self._default_size(view), lambda f: clipboard.setImage(f.image()))

    def export_figure(self, of_view: bool = False) -> None:
        if not self._outcome():
            return
        view = self._view(of_view)
        dialog = FigureDialog(self._default_size(view), self._canvas.window())
        if dialog.exec():
            suffix, (width, height) = dialog.kind.currentData(), dialog.sides
            with self._documents.reporting(tr("Export Figure")):
                size = figures.checked_size((width.value(), height.value()))
                if path := self._documents.ask_where(dialog.kind.currentText(), suffix):
                    self.export_figure_to(path, suffix, size, view)
        dialog.deleteLater()

    def export_handout(self, with_answers: bool = False) -> None:
        documents, scenes = self._documents, list(self._workspace.scenes)

        def write(path: Path, prepared: Future[Handout]) -> None:
            with documents.reporting(path.name):
                documents.storage.write(path, prepared.result().encode())

        def draw(path: Path, solved: Future[list[Outcome]]) -> None:
            documents.background.export(
                Handout(solved.result(), with_answers).prepare, partial(write, path)
            )

        for number, scene in enumerate(scenes, 1):
            if scene.map_fault:
                self._workspace.complain(tr("Scene {n}: {cause}", n=number, cause=scene.map_fault))
                return
        if path := documents.ask_where(tr("Handout"), ".pdf"):
            documents.background.export(lambda: list(map(solve_scene, scenes)), partial(draw, path))

    def export_homework(self) -> None:
        from svmdesk.ui.shell.files.homework import export_homework

        export_homework(self._canvas.window(), self._workspace, self._documents)

    def export_figure_to(self, path: Path, suffix: str, size: QSize, view: str) -> None:
        def write(figure: figures.FigureExport) -> None:
            with self._documents.reporting(path.name):
                self._documents.storage.write(path, figures.encode_figures([figure], suffix))

        self._with_figure(view, size, write)
