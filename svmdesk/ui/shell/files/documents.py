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
from svmdesk.document.scene import Scene
from svmdesk.formats import files
from svmdesk.formats.document import document_file
from svmdesk.formats.files import FileError
from svmdesk.formats.importing.choices import ChoiceNeeded, Choices
from svmdesk.formats.importing.matching import as_test_points, import_for
from svmdesk.formats.importing.scenes import Imported, import_data
from svmdesk.formats.opening import Opened, open_file, opened_data
from svmdesk.tasks.catalogue import TASKS
from svmdesk.text import tr
from svmdesk.ui.look.listening import listen
from svmdesk.ui.look.preferences import Preferences
from svmdesk.ui.shell.background import Background
from svmdesk.ui.shell.files.chooser import Chooser, Destination
from svmdesk.ui.shell.files.recovery import Orphan, Recovery
from svmdesk.workspace.editor import Edit
from svmdesk.workspace.storage import Storage
from svmdesk.workspace.workspace import Workspace

_BUTTON = QMessageBox.StandardButton
_PASTED = Choices(encoding="utf-8")


def dropped_file(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)


class Documents(QObject):
    def __init__(self, workspace: Workspace, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._preferences, self._window = workspace, preferences, window
        self.storage = Storage(workspace)
        self.background = Background(self)
        self.recovery = Recovery(workspace, self.storage, self)
        self.chooser: Chooser | None = None
        listen(self, workspace.recorded, self._show_title)
        self._show_title()

    def _show_title(self) -> None:
        scenes, index, name = self._workspace.scenes, self._workspace.index, self.storage.name
        if len(scenes) > 1:
            name += f" ({index + 1}/{len(scenes)} {scenes[index].title}".rstrip() + ")"
        self._window.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – svmdesk")
        self._window.setWindowModified(self.storage.is_modified)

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
        if not self.storage.is_modified:
            return True
        question = tr("Save the changes to “{name}”?", name=self.storage.name)
        answer = self._ask(question, _BUTTON.Save | _BUTTON.Discard | _BUTTON.Cancel, _BUTTON.Save)
        return self.save() if answer == _BUTTON.Save else answer == _BUTTON.Discard

    def _ask(self, question: str, buttons: _BUTTON, default: _BUTTON, **texts: str) -> int:
        box = QMessageBox(QMessageBox.Icon.Question, "svmdesk", question, buttons, self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setDefaultButton(default)
        for name, text in texts.items():
            box.button(getattr(_BUTTON, name)).setText(text)
        answer = box.exec()
        box.deleteLater()
        return answer

    def new(self) -> None:
        if self.may_discard():
            self.storage.new()

    def restore(self, orphan: Orphan) -> bool:
        with self.reporting(orphan.path):
            scenes = orphan.scenes()
            if self.may_discard():
                self.storage.recover(scenes, orphan.document, orphan.time.timestamp())
                self.recovery.keep(then=orphan.discard)
                return True
        return False

    # Opening

    def adopt(self, opened: Opened, index: int = 0) -> None:
        self.storage.adopt(opened, index)
        self._preferences.remember(opened.path)

    def open_lesson(self, name: str) -> None:
        if self.may_discard():
            self.storage.open_lesson(name)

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
                    if not opened.is_document:
                        self._place(opened, self._usual_destination)
                    elif self.may_discard():
                        # Saying Save may have changed the very file that was read.
                        has_changed = opened.digest and files.digest_on_disk(path) not in (
                            None,
                            opened.digest,
                        )
                        self.adopt(open_file(path, Choices()) if has_changed else opened)

        self.background.run(partial(open_file, path, Choices()), finish)

    @property
    def _usual_destination(self) -> Destination:
        """Data does not close a lecture."""
        return Destination.NEW_SCENE if len(self._workspace.scenes) > 1 else Destination.DOCUMENT

    def _place(self, opened: Opened, destination: Destination) -> bool:
        if destination is Destination.DOCUMENT:
            if may := self.may_discard():
                self.adopt(opened)
            return may
        if destination is Destination.NEW_SCENE:
            self._workspace.add_scene(opened.scenes[0])
        else:
            self._workspace.edit(lambda scene: edits.take_points(scene, opened.scenes[0]))
        self.storage.note_sources(opened)
        self._preferences.remember(opened.path)
        return True

    def ask_about(
        self,
        path: Path,
        choices: Choices | None = None,
        adjust: Edit | None = None,
        test: Path | None = None,
    ) -> None:
        def finish(imported: Imported) -> None:
            scene = adjust(imported.scene) if adjust else imported.scene
            opened = opened_data(path, imported._replace(scene=scene))
            opened = opened._replace(sources=(chooser.labels_file,) if chooser.labels_file else ())
            if self._place(opened, chooser.destination.currentData()) and test:
                self.import_test_points(test)

        chooser = self._choose(path.name, partial(files.read, path), choices or Choices(), finish)
        chooser.offer_destinations(self._usual_destination)

    def _choose(
        self,
        name: str,
        read: Callable[[], bytes],
        choices: Choices,
        then: Callable[[Imported], None],
    ) -> Chooser:
        self.chooser = Chooser(name, read, choices, self.background, self._window)
        self.chooser.chosen.connect(then)
        self.chooser.open()
        return self.chooser

    def paste(self) -> None:
        self.receive(QApplication.clipboard().mimeData())

    def copy_scene(self) -> None:
        QApplication.clipboard().setText(document_file.encode([self._workspace.scene]).decode())

    def paste_scene(self) -> None:
        if not self._take_scenes(QApplication.clipboard().text().encode(errors="replace")):
            self._workspace.complain(
                tr("There is no scene to paste. Copy one first, in any document.")
            )

    def _take_scenes(self, content: bytes) -> bool:
        """Return whether it was a document."""
        if is_document := document_file.is_document("", content):
            with self.reporting(tr("Pasted text")):
                for scene in document_file.decode(content):
                    self._workspace.add_scene(scene)
        return is_document

    def receive(self, data: QMimeData) -> None:
        """Open a pasted or dropped file, or take in the rows of a spreadsheet as an edit."""
        if path := dropped_file(data):
            self.open(path)
            return
        content, aim = data.text().encode(errors="replace"), self._workspace.scene
        if self._take_scenes(content):
            return

        def take(imported: Imported) -> None:
            remarks = [imported.summary, *imported.remarks]
            if len(aim.points):
                remarks = [
                    tr("The pasted points replace the scene's. Undo brings those back."),
                    *remarks,
                ]
            self._take_into(aim, lambda scene: edits.take_points(scene, imported.scene), remarks)

        self._import(tr("Pasted text"), lambda: content, self._for_task(_PASTED), take)

    def _take_into(self, aim: Scene, edit: Edit, remarks: list[str]) -> None:
        """Reading takes a while, and the page may have been turned meanwhile."""
        space = self._workspace
        if not space.edit_scene(aim, edit):
            remarks = [tr("The scene that these points were for is no longer open.")]
        elif space.scene.identity is not aim.identity:
            remarks = [
                tr("The points went into the scene that was shown when you asked."),
                *remarks,
            ]
        space.complain(" ".join(remarks))

    def browse_for_test_points(self) -> None:
        if path := self._ask_which(tr("Import test points")):
            self.import_test_points(path)

    def import_test_points(self, path: Path) -> None:
        aim = self._workspace.scene

        def take(imported: Imported) -> None:
            with self.reporting(path.name):
                test, remarks = as_test_points(aim, imported)
                self.storage.protect(path)
                self._take_into(aim, lambda scene: edits.with_test_points(scene, test), remarks)

        read = partial(files.read, path)
        self._import(path.name, read, self._for_task(Choices()), take, partial(import_for, aim))

    def _for_task(self, choices: Choices) -> Choices:
        task = self._workspace.scene.model.task
        return replace(choices, task=None if TASKS[task].uses_labels else task)

    def _import(
        self,
        name: str,
        read: Callable[[], bytes],
        choices: Choices,
        take: Callable[[Imported], None],
        parse: Callable[[bytes, Choices], Imported] = import_data,
    ) -> None:
        def finish(reading: Future[Imported]) -> None:
            with self.reporting(name):
                try:
                    take(reading.result())
                except ChoiceNeeded:
                    self._choose(name, read, choices, take)

        self.background.run(lambda: parse(read(), choices), finish)

    def fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in self._preferences.recent:
            text = f"{path.name}  —  {path.parent}".replace("&", "&&")
            menu.addAction(text, partial(self.open, path))
        if menu.isEmpty():
            menu.addAction(tr("No files yet")).setEnabled(False)

    # Saving

    def ask_where(self, title: str, suffix: str, ending: str = "") -> Path | None:
        stem = (
            self.storage.path.stem
            if self.storage.path
            else re.sub(r'[\\/:*?"<>|\s]+', " ", self.storage.name)[:60]
        )
        proposal = (
            self.storage.path.parent if self.storage.path else self._preferences.folder
        ) / f"{stem}{ending}{suffix}"
        if self.storage.is_protected(proposal):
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
        is_as_asked = path.suffix.lower() == suffix or self.storage.is_protected(
            path
        )  # `write` refuses that
        if not is_as_asked and (path := path.with_name(path.name + suffix)).exists():
            self._workspace.complain(
                tr("{name} exists already. To replace it, choose it by that name.", name=path.name)
            )
            return None
        return path

    def save(self) -> bool:
        if not (path := self.storage.path):
            return self.save_as()
        if self.storage.was_changed_elsewhere:
            answer = self._ask(
                tr(
                    "Another window or program has changed “{name}”. Saving over it "
                    "would erase those changes.",
                    name=path.name,
                ),
                _BUTTON.Save | _BUTTON.Yes | _BUTTON.Cancel,
                _BUTTON.Save,
                Save=tr("Save &As…"),
                Yes=tr("Save Over It"),
            )
            if answer != _BUTTON.Yes:
                return answer == _BUTTON.Save and self.save_as()
        return self.save_to(path)

    def save_as(self) -> bool:
        path = self.ask_where(tr("svmdesk document"), document_file.SUFFIX)
        return path is not None and self.save_to(path)

    def save_for_students(self) -> None:
        if path := self.ask_where(tr("svmdesk document"), document_file.SUFFIX, tr("-students")):
            with self.reporting(path.name):
                self.storage.save_for_students(path)

    def save_to(self, path: Path) -> bool:
        with self.reporting(path.name):
            self.storage.save_to(path)
            self._preferences.remember(path)
            return True
        return False

    def finish_exports(self) -> bool:
        """Return whether they all succeeded."""
        self._workspace.complain("")
        self.background.finish_exports()
        return not self._workspace.complaint

    def close(self) -> None:
        self.background.close()
        self.recovery.close()
