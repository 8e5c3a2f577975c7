import runpy
from pathlib import Path

import pytest

PACKAGING = Path(__file__).parents[1] / "packaging"
BOOTSTRAP = runpy.run_path(str(PACKAGING / "bootstrap.py"))


def test_every_machine_that_the_lock_is_checked_for_is_accepted():
    for name, pythons in runpy.run_path(str(PACKAGING / "lock.py"))["MACHINES"].items():
        system = "darwin" if "apple" in name else "win32" if "windows" in name else "linux"
        version = tuple(map(int, name.split("_")[-2:])) if system == "linux" else (13, 0)
        for python in pythons:
            python = tuple(map(int, python.split(".")))
            assert not BOOTSTRAP["why_unsupported"](system, name.split("-")[0], version, python)
    assert not BOOTSTRAP["why_unsupported"](*BOOTSTRAP["this_machine"]())


@pytest.mark.parametrize(
    ("machine", "word"),
    [
        (("win32", "win32", (), (3, 12)), "64-bit"),
        (("win32", "arm64", (), (3, 11)), "3.12"),
        (("darwin", "x86_64", (14, 1), (3, 14)), "3.13"),
        (("darwin", "arm64", (12, 7), (3, 12)), "macOS 13"),
        (("linux", "x86_64", (2, 17), (3, 12)), "2.28"),
        (("linux", "x86_64", (), (3, 12)), "glibc"),
        (("linux", "aarch64", (2, 28), (3, 12)), "2.31"),
    ],
)
def test_a_machine_without_wheels_is_told_why(machine, word):
    assert word in BOOTSTRAP["why_unsupported"](*machine)
