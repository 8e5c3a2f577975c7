"""Reading and writing whole files, with errors that a user can act on."""

import errno
import hashlib
import os
import shutil
import uuid
from collections.abc import Callable
from pathlib import Path

from svmdesk.text import mark, tr
from svmdesk.text.resources import RESOURCES

MOST_BYTES = 100_000_000
BUILT_IN = (RESOURCES / "lessons").resolve()
# The system's own words are in its language, which need not be the user's choice.
_CAUSES: dict[int | None, str] = {
    errno.ENOENT: mark("No such file or directory"),
    errno.EACCES: mark("Permission denied"),
    errno.EISDIR: mark("Is a directory"),
    errno.ENOTDIR: mark("Not a directory"),
    errno.ENOSPC: mark("No space left on device"),
    errno.EROFS: mark("Read-only file system"),
}


class FileError(Exception):
    """Its text names the cause. Whoever shows it adds the file's name."""


def _cause(error: OSError) -> str:
    return tr(_CAUSES.get(error.errno, error.strerror or "")).rstrip(".。")


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise FileError(tr("It holds over {limit} MB, the limit.", limit=MOST_BYTES // 10**6))


def read(path: Path, is_unlimited: Callable[[bytes], bool] = lambda head: False) -> bytes:
    """`is_unlimited` says from the first bytes whether the file may be of any size."""
    try:
        with path.open("rb") as file:
            if path.is_file() and is_unlimited(file.peek()):
                return file.read()
            check_size(path.stat().st_size)
            content = file.read(MOST_BYTES + 1)  # a pipe has no size
    except OSError as error:
        raise FileError(tr("It cannot be read: {cause}.", cause=_cause(error))) from error
    check_size(len(content))
    return content


def digest(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()


def digest_on_disk(path: Path) -> bytes | None:
    """None if there is no file to read."""
    try:
        return digest(path.read_bytes()) if path.is_file() else None
    except OSError:
        return None


def is_built_in(path: Path) -> bool:
    return path.resolve().is_relative_to(BUILT_IN)


def _replace(target: Path, temporary: Path) -> None:
    try:
        temporary.replace(target)
    except OSError as error:
        if error.errno != errno.EACCES:
            raise
        # Both file and folder are writable, but Windows replaces no file that is open.
        text = tr(
            "It cannot be written: another program may have it open. "
            "Close it there, or save under another name. Nothing was changed."
        )
        raise FileError(text) from error


def write(path: Path, content: bytes) -> None:
    """Replace the file with all of `content`, or leave it as it was."""
    target = path.resolve()  # through a link, not over it
    if is_built_in(target):
        raise FileError(tr("A built-in lesson is never written over. Save a copy elsewhere."))
    temporary = target.with_name(f".svmdesk-{uuid.uuid4().hex[:12]}.tmp")
    try:
        exists = target.exists()
        if exists and not (target.is_file() and os.access(target, os.W_OK)):
            raise FileError(tr("It cannot be written: it is read-only, or not a file."))
        try:
            with temporary.open("xb") as file:
                if exists:
                    shutil.copymode(target, temporary)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            _replace(target, temporary)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        text = tr("It cannot be written: {cause}. Nothing was changed.", cause=_cause(error))
        raise FileError(text) from error


def source_error() -> FileError:
    return FileError(tr("It is the file that the points came from, and is never written over."))


def is_same(a: Path, b: Path) -> bool:
    return a.exists() and b.exists() and a.samefile(b)
