"""Compiled code on disk: one archive for each version of the solver, in the user's cache folder.

numba trusts its files and writes them in place, so it only ever sees a private folder. An archive
has checksums and is replaced whole. Whatever goes wrong here costs a compilation and no more.
"""

import logging
import os
import shutil
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_path

Code = TypeVar("Code")

_log = logging.getLogger(__name__)
_DAY = 24 * 3600
_ARCHIVE_LIFE, _FOLDER_LIFE = 30 * _DAY, _DAY  # unused; a folder is what a crash left


def root() -> Path:
    return user_cache_path("svmdesk", appauthor=False) / "solver"


@contextmanager
def _private_folder() -> Iterator[Path | None]:
    with suppress(OSError):
        root().mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        folder = None
        for parent in (root(), None):
            with suppress(OSError):
                made = tempfile.TemporaryDirectory("", "svmdesk-", parent, True)
                folder = Path(stack.enter_context(made))
                break
        yield folder


def _unpacked(archive: Path, folder: Path) -> bool:
    try:
        with zipfile.ZipFile(archive) as packed:
            if packed.testzip() or not packed.namelist():
                return False
            packed.extractall(folder)
    except Exception:  # damage takes many forms
        return False
    with suppress(OSError):
        archive.touch()
    return True


def _pack(folder: Path, archive: Path) -> None:
    with suppress(OSError):
        files = [path for path in folder.rglob("*") if path.is_file()]
        with zipfile.ZipFile(draft := folder / "draft.zip", "w", strict_timestamps=False) as packed:
            for path in files:
                packed.write(path, path.relative_to(folder))
        draft.replace(archive)


def _clear_unused() -> None:
    with suppress(OSError):
        for path in root().iterdir():
            with suppress(OSError):
                life, remove = (
                    (_FOLDER_LIFE, shutil.rmtree) if path.is_dir() else (_ARCHIVE_LIFE, os.remove)
                )
                if time.time() - path.stat().st_mtime > life:
                    remove(path)


def through_cache(
    name: str, fill: Callable[[Path], None], read: Callable[[Path | None], tuple[Code, bool]]
) -> Code:
    """The code kept under `name`. If there is none, `fill` first compiles it into a folder.

    `read` compiles whatever its folder lacks, and also returns whether it had to.
    """
    archive = root() / f"{name}.zip"
    for may_unpack in (True, False):
        with _private_folder() as folder:
            if folder is None:
                break
            if not (is_kept := may_unpack and _unpacked(archive, folder)):
                fill(folder)
            try:
                code, has_compiled = read(folder)
            except Exception:
                _log.info("The solver's cache is of no use", exc_info=True)
                if is_kept:
                    continue
                break
            if has_compiled or not is_kept:
                _pack(folder, archive)
            _clear_unused()
            return code
    return read(None)[0]
