"""Writing the table, a script, a figure, an animation or the whole document from the window."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from svmdesk.document import edits
from svmdesk.document.scene import Scene
from svmdesk.formats.exporting.kinds import EXPORTS
from svmdesk.tasks.task import Outcome
from svmdesk.teaching.catalogue import replaces_canvas
from svmdesk.text import tr
from svmdesk.ui.canvas.canvas import Canvas
from svmdesk.ui.export import animations, figures, web_page
from svmdesk.ui.export.captions import caption_of
from svmdesk.ui.export.figures import FigureExport, Layout
from svmdesk.ui.export.handout import handout
from svmdesk.ui.export.running import Export, call_aside
from svmdesk.ui.shell.dock import Dock
from svmdesk.ui.shell.files.documents import Documents
from svmdesk.ui.shell.files.export_dialogs import AnimationDialog, FigureDialog
from svmdesk.ui.shell.files.export_progress import ExportProgress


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
        sheet = self._dock.sheet
        return sheet.name if sheet and (of_view or self._dock.replaces_canvas) else "canvas"

    def _default_size(self, view: str) -> QSize:
        if view != "canvas":
            return figures.natural_size(view, self._workspace.scene) * 2
        width, height = (2 * self._canvas.size()).toTuple()
        return QSize(min(width, 4 * height, 8000), min(height, 4 * width, 8000))

    def _figure(self, outcome: Outcome, view: str, layout: QSize | Layout) -> FigureExport:
        sheet, space = None if view == "canvas" else self._dock.sheet, self._workspace
        if replaces_canvas(view) or (isinstance(layout, Layout) and layout.page_width):
            # The window's range is widened to its shape, which this figure has not.
            outcome = outcome.seen_as(replace(outcome.scene, outlook=space.scene.outlook))
        return FigureExport(outcome, layout, view, space, sheet, not space.hides_answers)

    def _start(self, name: str, export: Export[None]) -> ExportProgress:
        return ExportProgress(name, export, self._documents, self._canvas.window())

    def _write(self, path: Path, export: Export[bytes]) -> ExportProgress:
        def writing() -> Export[None]:
            content = yield from export
            yield from call_aside(lambda: self._documents.storage.write(path, content))

        return self._start(path.name, writing())

    def copy_image(self, of_view: bool = False) -> None:
        def copying(figure: FigureExport) -> Export[None]:
            with closing(figure):
                QApplication.clipboard().setImage((yield from figure.imaging()))

        if outcome := self._outcome():
            view = self._view(of_view)
            figure = self._figure(outcome, view, self._default_size(view))
            self._start(tr("Export Figure"), copying(figure))

    def export_figure(self, of_view: bool = False) -> None:
        def preview(layout: Layout) -> Export[None]:
            with closing(self._figure(outcome, view, layout)) as figure:
                dialog.show_preview((yield from figure.imaging()))

        if not (solved := self._outcome()):
            return
        outcome, view, space = solved, self._view(of_view), self._workspace
        is_hidden = space.hides_answers or bool(space.transient.step)
        caption = caption_of(outcome, is_hidden, is_brief=True, view=view)
        size = self._default_size(view)
        dialog = FigureDialog(view, space.scene, size, caption, self._canvas.window())
        dialog.preview_wanted.connect(
            lambda layout: dialog.follow(self._start(tr("Preview"), preview(layout)))
        )
        if dialog.exec():
            suffix = dialog.kind.currentData()
            if path := self._documents.ask_where(dialog.kind.currentText(), suffix):
                self.export_figure_to(path, suffix, dialog.chosen(), view)
        dialog.drop_preview()
        dialog.deleteLater()

    def export_figure_to(self, path: Path, suffix: str, size: QSize | Layout, view: str) -> None:
        if outcome := self._outcome():
            self._write(path, figures.encoding([self._figure(outcome, view, size)], suffix))

    def export_animation(self) -> None:
        if self._workspace.hides_answers:
            self._workspace.complain(tr("The answers are hidden."))
        elif outcome := self._outcome():
            dialog = AnimationDialog(outcome.scene, self._canvas.window())
            if dialog.exec() and (
                path := self._documents.ask_where(tr("Animated GIF"), animations.SUFFIX)
            ):
                self._write(path, dialog.chosen())
            dialog.deleteLater()

    def _export_document(
        self, title: str, suffix: str, export: Callable[[list[Scene]], Export[bytes]]
    ) -> None:
        scenes = list(self._workspace.scenes)
        for number, scene in enumerate(scenes, 1):
            if scene.map_fault:
                self._workspace.complain(tr("Scene {n}: {cause}", n=number, cause=scene.map_fault))
                return
        if path := self._documents.ask_where(title, suffix):
            self._write(path, export(scenes))

    def export_homework(self) -> None:
        from svmdesk.ui.shell.files.homework import export_homework

        export_homework(self._canvas.window(), self._workspace, self._documents)

    def export_handout(self, with_answers: bool = False) -> None:
        self._export_document(tr("Handout"), ".pdf", partial(handout, with_answers=with_answers))

    def export_web_page(self, with_answers: bool = False) -> None:
        title = self._documents.storage.name.removesuffix(".svmdesk")
        export = partial(web_page.web_page, title=title, with_answers=with_answers)
        self._export_document(tr("Web page"), web_page.SUFFIX, export)
