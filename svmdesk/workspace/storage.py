"""Where the open document is kept, and whether it has changed since."""

from pathlib import Path

from svmdesk.document import edits
from svmdesk.document.scene import Scene
from svmdesk.formats import files
from svmdesk.formats.document import document_file, lessons
from svmdesk.formats.opening import Opened
from svmdesk.text import tr
from svmdesk.workspace.workspace import Workspace

_NEVER_SAVED = object()


class Storage:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.path: Path | None = None  # of the document; never of imported data
        self.lesson = ""  # the built-in one that is open
        self._digest: bytes | None = None  # of the file, when it was last read or written here
        self._saved: object = None  # the history's position then
        self._sources: list[Path] = []

    @property
    def is_modified(self) -> bool:
        """Trying a built-in lesson's sliders is no work that could be lost."""
        history = self._workspace.history
        is_tried = bool(self.lesson) and not self.path and history.changes_only_models
        return history.position is not self._saved and not is_tried

    @property
    def name(self) -> str:
        if self.path:
            return self.path.name
        title = tr(lessons.LESSONS[self.lesson]) if self.lesson else self._workspace.scenes[0].title
        return title or tr("Untitled")

    def _replace(
        self,
        scenes: list[Scene],
        index: int = 0,
        path: Path | None = None,
        digest: bytes | None = None,
        saved: object = None,
        lesson: str = "",
    ) -> None:
        self.path, self._digest, self._saved, self.lesson = path, digest, saved, lesson
        self._workspace.open(scenes, index)
        self._workspace.complain("")

    def new(self) -> None:
        self._replace([Scene()])

    def adopt(self, opened: Opened, index: int = 0) -> None:
        is_own = opened.is_document and not files.is_built_in(opened.path)
        self._replace(opened.scenes, index, opened.path if is_own else None, opened.digest)
        self.note_sources(opened)

    def note_sources(self, opened: Opened) -> None:
        """Protect the data files, and say what was made of them."""
        self._sources += [*opened.sources] if opened.is_document else [opened.path, *opened.sources]
        summary = [opened.imported.summary] if opened.imported else []
        self._workspace.complain(" ".join(summary + opened.remarks))

    def open_lesson(self, name: str, index: int = 0) -> None:
        self._replace(lessons.scenes_of(name), index, lesson=name)

    def recover(self, scenes: list[Scene], path: Path | None, kept_at: float) -> None:
        """Take up unsaved work. A file that was saved again since is not for it to replace."""
        if path and path.exists() and path.stat().st_mtime > kept_at:
            path = None
        self._replace(scenes, 0, path, files.digest_on_disk(path) if path else None, _NEVER_SAVED)

    def follow_language(self) -> None:
        """A lesson that is as it came is shown in the new language."""
        history = self._workspace.history
        if self.lesson and not (self.path or history.can_undo or history.can_redo):
            self.open_lesson(self.lesson, self._workspace.index)

    def protect(self, source: Path) -> None:
        """Points came from this file, so it is never written over."""
        self._sources.append(source)

    def is_protected(self, path: Path) -> bool:
        return any(files.is_same(path, source) for source in self._sources)

    def write(self, path: Path, content: bytes) -> None:
        """Any thread may call this."""
        if self.is_protected(path):
            raise files.source_error()
        files.write(path, content)

    @property
    def was_changed_elsewhere(self) -> bool:
        return self.path is not None and files.digest_on_disk(self.path) not in (None, self._digest)

    def save_for_students(self, path: Path) -> None:
        if self.path and files.is_same(path, self.path):
            raise files.FileError(
                tr("That is the open document, whose answers would be lost. Choose another name.")
            )
        self.write(
            path, document_file.encode(list(map(edits.for_students, self._workspace.scenes)))
        )

    def save_to(self, path: Path) -> None:
        workspace = self._workspace
        workspace.end_gesture()
        self.write(path, content := document_file.encode(workspace.scenes))
        self.path, self._digest = path, files.digest(content)
        self._saved = workspace.history.position
        workspace.note_as_prepared()
        workspace.complain("")
        workspace.recorded.emit()
