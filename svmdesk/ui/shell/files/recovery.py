"""A copy of unsaved work, which the next start offers if this process dies.

Each window holds a lock beside its copy. A copy whose lock can be taken has no living owner.
"""

import os
import uuid
from collections.abc import Callable
from concurrent.futures import Future
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile, QObject, QTimer

from svmdesk.document.scene import Scene
from svmdesk.formats import files
from svmdesk.formats.document import document_file
from svmdesk.text import tr
from svmdesk.ui.look.listening import listen
from svmdesk.ui.look.preferences import home
from svmdesk.ui.shell.background import Background
from svmdesk.workspace.storage import Storage
from svmdesk.workspace.workspace import Workspace

_NOTE = ".origin"
_DELAY = 500  # ms after an edit


def _folder() -> Path:
    return home() / "recovery"


def _remove(path: Path) -> None:
    for each in (path, path.with_suffix(_NOTE)):
        each.unlink(missing_ok=True)


def _lock(path: Path) -> QLockFile | None:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # a lock goes stale when its process ends, and never by age
    # Qt cannot judge a lock that is empty or from another host. But it removes one only if the
    # system says that no process holds it.
    return lock if lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0)) else None


class Orphan(NamedTuple):
    """Work that a dead window left. It stays on disk until it is discarded."""

    path: Path
    lock: QLockFile
    time: datetime

    def scenes(self) -> list[Scene]:
        return document_file.decode(document_file.read(self.path))

    @property
    def document(self) -> Path | None:
        """The file that the work was a change to."""
        note = self.path.with_suffix(_NOTE)
        return Path(os.fsdecode(note.read_bytes())) if note.exists() else None

    def discard(self) -> None:
        _remove(self.path)
        self.lock.unlock()


def claim_orphan() -> Orphan | None:
    """The newest, locked so that no other window offers it too."""
    for path in sorted(_folder().glob(f"*{document_file.SUFFIX}"), reverse=True):
        if (lock := _lock(path)) and path.exists():
            return Orphan(path, lock, datetime.fromtimestamp(path.stat().st_mtime))
    return None


class Recovery(QObject):
    def __init__(
        self,
        workspace: Workspace,
        storage: Storage,
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self._workspace, self._storage = workspace, storage
        name = f"{datetime.now():%Y%m%d-%H%M%S}-{uuid.uuid4().hex[:8]}{document_file.SUFFIX}"
        self._path, self._background = _folder() / name, Background(self)
        self._lock: QLockFile | None = None
        self._has_complained = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY)
        self._timer.timeout.connect(self.keep)
        listen(self, workspace.recorded, self._schedule)

    def _schedule(self) -> None:
        if not self._timer.isActive():  # not restarted, or steady editing would never be kept
            self._timer.start()

    def keep(self, then: Callable[[], None] | None = None) -> None:
        """Bring the copy up to date. `then` is called if that succeeds."""
        if self._workspace.gesture:
            return  # its end schedules this again
        scenes = list(self._workspace.scenes) if self._storage.is_modified else None
        self._background.run(
            partial(self._write, scenes, self._storage.path), lambda done: self._check(done, then)
        )

    def _write(self, scenes: list[Scene] | None, document: Path | None = None) -> None:
        if scenes is None:
            if self._lock:
                _remove(self._path)
            return
        self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
        self._lock = self._lock or _lock(self._path)
        # Without its note a copy is merely untitled, which harms no file.
        self._path.with_suffix(_NOTE).unlink(missing_ok=True)
        files.write(self._path, document_file.encode(scenes))
        if document:
            files.write(self._path.with_suffix(_NOTE), os.fsencode(document.absolute()))

    def _check(self, done: Future[None], then: Callable[[], None] | None) -> None:
        if not (error := done.exception()):
            if then:
                then()
        elif not self._has_complained:
            self._has_complained = True
            text = tr("Unsaved work would not survive a crash: {cause}", cause=error)
            self._workspace.complain(text)

    def close(self) -> None:
        """For an orderly exit, when the user has saved or discarded the work."""
        self._timer.stop()
        self._background.close()
        self._write(None)
        if self._lock:
            self._lock.unlock()
