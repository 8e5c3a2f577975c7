"""The window's document: New, Open, Paste, Save, and the question before changes are lost."""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QMessageBox, QWidget

from svmdesk.document import edits
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.formats import document_file, files, lessons
from svmdesk.formats.choosing import ChoiceNeeded, Choices
from svmdesk.formats.files import FileError
from svmdesk.formats.importing import Imported, import_data
from svmdesk.formats.opening import Opened, open_file, title_for
from svmdesk.text import tr
from svmdesk.ui.background import Background
from svmdesk.ui.files.chooser import Chooser
from svmdesk.ui.files.recovery import Orphan, Recovery
from svmdesk.ui.preferences import Preferences
from svmdesk.workspace.gesture import Edit
from svmdesk.workspace.workspace import Workspace

_BUTTON = QMessageBox.StandardButton
_NEVER_SAVED = object()
_PASTED = Choices(encoding="utf-8")


def dropped_file(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)


class Documents(QObject):
    def __init__(self, workspace: Workspace, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._preferences, self._window = workspace, preferences, window
        self.path: Path | None = None  # of the document; never of imported data
        self._lesson = ""  # the built-in one that is open
        self._sources: list[Path] = []
        self._saved: object = None
        self.background = Background(self)
        self.recovery = Recovery(workspace, lambda: self.is_modified, lambda: self.path, self)
        self.chooser: Chooser | None = None
        workspace.recorded.connect(self._show_title)
        self._show_title()

    @property
    def is_modified(self) -> bool:
        return self._workspace.history.position is not self._saved

    @property
    def name(self) -> str:
        return (
            self.path.name
            if self.path
            else tr(lessons.LESSONS.get(self._lesson, ""))
            or self._workspace.scenes[0].title
            or tr("Untitled")
        )

    def _show_title(self) -> None:
        scenes, index, name = self._workspace.scenes, self._workspace.index, self.name
        if len(scenes) > 1:
            name += f" ({index + 1}/{len(scenes)} {scenes[index].title}".rstrip() + ")"
        self._window.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – svmdesk")
        self._window.setWindowModified(self.is_modified)

    @contextmanager
    def reporting(self, name: object) -> Iterator[None]:
        """Show a FileError in place, with the name of what it is about."""
        try:
            yield
        except FileError as error:
            self._workspace.complain(f"{name}: {error}")

    def may_discard(self) -> bool:
        """Ask about unsaved changes, and save them if the user says so."""
        self._workspace.end_gesture()
        if not self.is_modified:
            return True
        question = tr("Save the changes to “{name}”?", name=self.name)
        buttons = _BUTTON.Save | _BUTTON.Discard | _BUTTON.Cancel
        box = QMessageBox(QMessageBox.Icon.Question, "svmdesk", question, buttons, self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setDefaultButton(_BUTTON.Save)
        answer = box.exec()
        box.deleteLater()
        return self.save() if answer == _BUTTON.Save else answer == _BUTTON.Discard

    def _replace(
        self,
        scenes: list[Scene],
        path: Path | None,
        saved: object,
        index: int = 0,
        lesson: str = "",
    ) -> None:
        self.path, self._saved, self._lesson = path, saved, lesson
        self._workspace.open(scenes, index)
        self._workspace.complain("")

    def new(self) -> None:
        if self.may_discard():
            self._replace([Scene()], None, None)

    def restore(self, orphan: Orphan) -> bool:
        with self.reporting(orphan.path):
            scenes = orphan.scenes()
            if self.may_discard():
                # A file that was saved again since is not for this older work to replace.
                path = orphan.document
                is_newer = path and path.exists() and path.stat().st_mtime > orphan.time.timestamp()
                self._replace(scenes, None if is_newer else path, _NEVER_SAVED)
                self.recovery.keep(then=orphan.discard)
                return True
        return False

    # Opening

    def adopt(self, opened: Opened, index: int = 0) -> None:
        is_own = opened.is_document and not files.is_built_in(opened.path)
        self._replace(opened.scenes, opened.path if is_own else None, None, index)
        self._sources += [] if opened.is_document else [opened.path]
        self._preferences.remember(opened.path)
        self._workspace.complain(" ".join(opened.remarks))

    def open_lesson(self, name: str) -> None:
        if self.may_discard():
            self._replace(lessons.scenes_of(name), None, None, lesson=name)

    def follow_language(self) -> None:
        """A lesson that is as it came is shown in the new language."""
        if self._lesson and not (
            self.path or self._workspace.history.can_undo or self._workspace.history.can_redo
        ):
            self._replace(
                lessons.scenes_of(self._lesson), None, None, self._workspace.index, self._lesson
            )

    def _ask_which(self, title: str) -> Path | None:
        name, _ = QFileDialog.getOpenFileName(self._window, title, str(self._preferences.folder))
        return Path(name) if name else None

    def browse(self, with_chooser: bool = False) -> None:
        if path := self._ask_which(tr("Open a document or a data file")):
            (self.ask_about if with_chooser else self.open)(path)

    def open(self, path: Path) -> None:
        """The open document is touched only once the file has been read."""

        def finish(reading: Future[Opened]) -> None:
            with self.reporting(path.name):
                try:
                    opened = reading.result()
                except ChoiceNeeded:
                    self.ask_about(path)
                else:
                    if self.may_discard():
                        self.adopt(opened)

        self.background.run(partial(open_file, path, Choices()), finish)

    def ask_about(
        self, path: Path, choices: Choices | None = None, adjust: Edit | None = None
    ) -> None:
        def finish(imported: Imported) -> None:
            scene = replace(imported.scene, title=title_for(path))
            if self.may_discard():
                self.adopt(
                    Opened(path, [adjust(scene) if adjust else scene], False, imported.remarks)
                )

        self._choose(path.name, partial(files.read, path), choices or Choices(), finish)

    def _choose(
        self,
        name: str,
        read: Callable[[], bytes],
        choices: Choices,
        then: Callable[[Imported], None],
    ) -> None:
        self.chooser = Chooser(name, read, choices, self.background, self._window)
        self.chooser.chosen.connect(then)
        self.chooser.open()

    def paste(self) -> None:
        self.receive(QApplication.clipboard().mimeData())

    def receive(self, data: QMimeData) -> None:
        """Open a pasted or dropped file, or take in the rows of a spreadsheet as an edit."""
        if path := dropped_file(data):
            self.open(path)
            return
        content, space = data.text().encode(errors="replace"), self._workspace

        def take(imported: Imported) -> None:
            remarks, before = imported.remarks, len(space.scene.points)
            space.edit(lambda scene: edits.take_points(scene, imported.scene))
            if before:
                remarks = [
                    tr("The pasted points replace the scene's. Undo brings those back."),
                    *remarks,
                ]
            space.complain(" ".join(remarks))

        self._import(tr("Pasted text"), lambda: content, self._for_task(_PASTED), take)

    def browse_for_test_points(self) -> None:
        if path := self._ask_which(tr("Import test points")):
            self.import_test_points(path)

    def import_test_points(self, path: Path) -> None:
        def take(imported: Imported) -> None:
            space, other = self._workspace, imported.scene
            if (t := edits.labels_in(space.scene, other)) is None:
                space.complain(
                    f"{path.name}: {tr('It has labels that the training points do not have.')}"
                )
                return
            self._sources.append(path)
            space.edit(lambda scene: replace(scene, test_points=Points.of(other.points.X, t)))
            space.complain(" ".join(imported.remarks))

        self._import(path.name, partial(files.read, path), self._for_task(Choices()), take)

    def _for_task(self, choices: Choices) -> Choices:
        return replace(
            choices, task="regression" if self._workspace.scene.model.is_regression else None
        )

    def _import(
        self,
        name: str,
        read: Callable[[], bytes],
        choices: Choices,
        take: Callable[[Imported], None],
    ) -> None:
        def finish(reading: Future[Imported]) -> None:
            with self.reporting(name):
                try:
                    take(reading.result())
                except ChoiceNeeded:
                    self._choose(name, read, choices, take)

        self.background.run(lambda: import_data(read(), choices), finish)

    def fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in self._preferences.recent:
            text = f"{path.name}  —  {path.parent}".replace("&", "&&")
            menu.addAction(text, partial(self.open, path))
        if menu.isEmpty():
            menu.addAction(tr("No files yet")).setEnabled(False)

    # Saving

    def ask_where(self, title: str, suffix: str) -> Path | None:
        stem = self.path.stem if self.path else re.sub(r'[\\/:*?"<>|\s]+', " ", self.name)[:60]
        proposal = (self.path.parent if self.path else self._preferences.folder) / f"{stem}{suffix}"
        if self._is_source(proposal):
            proposal = proposal.with_stem(f"{stem}-svm")
        dialog = QFileDialog(self._window, title, str(proposal), f"{title} (*{suffix})")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
        names = dialog.selectedFiles() if dialog.exec() else []
        dialog.deleteLater()
        if not names:
            return None
        # The name decides nothing: the file is of the kind that was asked for, and says so.
        path = Path(names[0])
        is_as_asked = path.suffix.lower() == suffix or self._is_source(path)  # `write` refuses that
        if not is_as_asked and (path := path.with_name(path.name + suffix)).exists():
            self._workspace.complain(
                tr("{name} exists already. To replace it, choose it by that name.", name=path.name)
            )
            return None
        return path

    def _is_source(self, path: Path) -> bool:
        return any(files.is_same(path, source) for source in self._sources)

    def write(self, path: Path, content: bytes) -> None:
        if self._is_source(path):
            raise files.source_error()
        files.write(path, content)

    def save(self) -> bool:
        return self.save_to(self.path) if self.path else self.save_as()

    def save_as(self) -> bool:
        path = self.ask_where(tr("svmdesk document"), document_file.SUFFIX)
        return path is not None and self.save_to(path)

    def save_to(self, path: Path) -> bool:
        workspace = self._workspace
        workspace.end_gesture()
        with self.reporting(path.name):
            self.write(path, document_file.encode(workspace.scenes))
            self.path, self._saved = path, workspace.history.position
            self._preferences.remember(path)
            workspace.note_as_prepared()
            workspace.complain("")
            workspace.recorded.emit()
            return True
        return False

    def close(self) -> None:
        self.background.close()
        self.recovery.close()
