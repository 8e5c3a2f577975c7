"""A copy of unsaved work, which the next start offers if this process dies.

Each window holds a lock beside its copy. A copy whose lock can be taken has no living owner.
"""

import uuid
from collections.abc import Callable
from concurrent.futures import Future
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile, QObject, QTimer

from svmdesk.document.scene import Scene
from svmdesk.formats import document_file, files
from svmdesk.text import tr
from svmdesk.ui.background import Background
from svmdesk.ui.preferences import home
from svmdesk.workspace.workspace import Workspace

_DELAY = 500  # ms after an edit


def _folder() -> Path:
    return home() / "recovery"


def _lock(path: Path) -> QLockFile | None:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # a lock goes stale when its process ends, and never by age
    return lock if lock.tryLock(0) else None


class Orphan(NamedTuple):
    """Work that a dead window left. It stays on disk until it is discarded."""

    path: Path
    lock: QLockFile
    time: datetime

    def scenes(self) -> list[Scene]:
        return document_file.decode(files.read(self.path))

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
        self.lock.unlock()


def claim_orphan() -> Orphan | None:
    """The newest, locked so that no other window offers it too."""
    for path in sorted(_folder().glob(f"*{document_file.SUFFIX}"), reverse=True):
        if (lock := _lock(path)) and path.exists():
            return Orphan(path, lock, datetime.fromtimestamp(path.stat().st_mtime))
    return None


class Recovery(QObject):
    def __init__(
        self, workspace: Workspace, is_modified: Callable[[], bool], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._workspace, self._is_modified = workspace, is_modified
        name = f"{datetime.now():%Y%m%d-%H%M%S}-{uuid.uuid4().hex[:8]}{document_file.SUFFIX}"
        self._path, self._background = _folder() / name, Background(self)
        self._lock: QLockFile | None = None
        self._has_complained = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY)
        self._timer.timeout.connect(self.keep)
        workspace.recorded.connect(self._schedule)

    def _schedule(self) -> None:
        if not self._timer.isActive():  # not restarted, or steady editing would never be kept
            self._timer.start()

    def keep(self, then: Callable[[], None] | None = None) -> None:
        """Bring the copy up to date. `then` is called if that succeeds."""
        if self._workspace.gesture:
            return  # its end schedules this again
        scenes = list(self._workspace.scenes) if self._is_modified() else None
        self._background.run(lambda: self._write(scenes), lambda done: self._check(done, then))

    def _write(self, scenes: list[Scene] | None) -> None:
        if scenes is None:
            if self._lock:
                self._path.unlink(missing_ok=True)
            return
        self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
        self._lock = self._lock or _lock(self._path)
        files.write(self._path, document_file.encode(scenes))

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
