"""Renew constraints.txt, and check that it resolves to wheels on every supported machine.

It needs uv. With --check it leaves the versions as they are.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LOCK = ROOT / "packaging" / "constraints.txt"
HEADING = """\
# Locked versions, written by lock.py. Qt has a range, because no marker tells the version of glibc:
# pip takes the newest in it that has a wheel for the machine.
"""
OLDEST_QT = "6.8.0.2"
# The oldest system of each kind, and the Pythons for it.
MACHINES = {
    "x86_64-apple-darwin": ("3.11", "3.12", "3.13"),
    "aarch64-apple-darwin": ("3.11", "3.12", "3.13", "3.14"),
    "x86_64-pc-windows-msvc": ("3.11", "3.12", "3.13", "3.14"),
    "aarch64-pc-windows-msvc": ("3.12", "3.13", "3.14"),
    "x86_64-manylinux_2_28": ("3.11", "3.12", "3.13", "3.14"),
    "aarch64-manylinux_2_31": ("3.11", "3.12", "3.13"),
    "aarch64-manylinux_2_39": ("3.14",),
}


def resolve(*options):
    command = [
        sys.executable,
        "-m",
        "uv",
        "pip",
        "compile",
        "--quiet",
        "--no-header",
        "--no-annotate",
        "--all-extras",
    ]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "13.0"}
    return subprocess.run(
        [*command, *options, "pyproject.toml"],
        cwd=ROOT,
        env=environment,
        capture_output=True,
        text=True,
    )


def renew():
    (locked := resolve("--universal", "--python-version", "3.11")).check_returncode()
    ranged = re.sub(
        r"^(pyside6-essentials|shiboken6)==", rf"\1>={OLDEST_QT},<=", locked.stdout, flags=re.M
    )
    LOCK.write_text(HEADING + ranged)


def check():
    failures = 0
    for machine, pythons in MACHINES.items():
        for python in pythons:
            target = "--python-platform", machine, "--python-version", python
            done = resolve("--constraint", LOCK, "--only-binary", ":all:", *target)
            print(machine, python, " ".join(done.stderr.split()) if done.returncode else "ok")
            failures += bool(done.returncode)
    return failures


if __name__ == "__main__":
    if "--check" not in sys.argv:
        renew()
    sys.exit(check())
