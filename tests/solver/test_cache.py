"""A cache that is damaged, unwritable, full or shared costs time and nothing else."""

import errno
import os
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from numba.core.caching import IndexDataCacheFile

from svmdesk.solver.lowlevel import cache, compiler


def double(x: float) -> float:
    return 2 * x


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "root", lambda: tmp_path / "cache")
    return tmp_path / "cache"


def had_to_compile(fill=lambda folder: None, lock=threading.Lock()):  # noqa: B008
    compiled = []

    def read(folder):
        with lock:  # numba's settings belong to the process
            entries, has_compiled = compiler.compile_entries({double: "entry"}, folder)
        compiled.append(has_compiled)
        return entries, has_compiled

    assert cache.through_cache("tiny", fill, read)[double](2.0) == 4
    return any(compiled)


def test_the_second_start_compiles_nothing(root):
    assert had_to_compile()
    assert not had_to_compile(fill=pytest.fail)
    assert [path.name for path in root.iterdir()] == ["tiny.zip"]


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda whole: whole[:-99], lambda whole: whole[:999] + b"oops" + whole[1003:]],
    ids=["empty", "cut short", "overwritten"],
)
def test_a_damaged_archive_is_replaced(root, damage):
    had_to_compile()
    archive = root / "tiny.zip"
    archive.write_bytes(damage(archive.read_bytes()))
    assert had_to_compile()
    assert not had_to_compile()


def test_so_is_a_sound_archive_of_empty_files(root):
    had_to_compile()
    with zipfile.ZipFile(root / "tiny.zip") as packed:
        names = packed.namelist()
    with zipfile.ZipFile(root / "tiny.zip", "w") as packed:
        for name in names:
            packed.writestr(name, b"")
    assert had_to_compile()
    assert not had_to_compile()


def test_a_cache_folder_that_cannot_be_made(root):
    root.write_text("in the way")
    assert had_to_compile()


@pytest.mark.parametrize("writer", [(IndexDataCacheFile, "save"), (zipfile.ZipFile, "write")])
def test_a_full_disk(root, monkeypatch, writer):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(*writer, refuse)
    assert had_to_compile()
    assert not list(root.iterdir())


def test_two_writers_at_once():
    both_missed = threading.Barrier(2, timeout=60)
    with ThreadPoolExecutor(2) as pool:
        assert all(pool.map(had_to_compile, [lambda _: both_missed.wait()] * 2))
    assert not had_to_compile()


def test_only_what_has_long_been_unused_is_cleared(root):
    had_to_compile()
    (root / "abandoned").mkdir()
    for name, days in {"tiny.zip": 40, "old.zip": 40, "recent.zip": 5, "abandoned": 5}.items():
        (root / name).touch()
        os.utime(root / name, (time.time() - days * 24 * 3600,) * 2)
    had_to_compile()
    assert {path.name for path in root.iterdir()} == {"tiny.zip", "recent.zip"}
