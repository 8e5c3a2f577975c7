"""Set up a private environment, then run svmdesk in it. Further arguments are passed on.

python3 packaging/bootstrap.py run    the application
python3 packaging/bootstrap.py test   the tests
python3 packaging/bootstrap.py bench  the benchmarks
python3 packaging/bootstrap.py build  the stand-alone application, into dist/
"""

import ctypes.util
import hashlib
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = ROOT / "packaging" / "constraints.txt"
# Each command's extra packages, and the module that it runs.
COMMANDS = {
    "run": ("", ["svmdesk"]),
    "test": ("[dev]", ["pytest"]),
    "bench": ("[dev]", ["benchmarks"]),
    "build": ("[build]", ["PyInstaller", "--noconfirm", "packaging/svmdesk.spec"]),
}

# What Qt needs on Linux: each library, and its package on Debian and Ubuntu.
LIBRARIES = {
    "GL": "libgl1",
    "EGL": "libegl1",
    "glib-2.0": "libglib2.0-0",
    "dbus-1": "libdbus-1-3",
    "fontconfig": "libfontconfig1",
    "xkbcommon": "libxkbcommon0",
    "xkbcommon-x11": "libxkbcommon-x11-0",
    "xcb-cursor": "libxcb-cursor0",
    "xcb-icccm": "libxcb-icccm4",
    "xcb-keysyms": "libxcb-keysyms1",
    "xcb-shape": "libxcb-shape0",
}


def why_unsupported(system, machine, version, python):
    """Why no set of wheels exists, if none does. `version` is of macOS, or of glibc.

    `machine` is the interpreter's, as `sysconfig` names it. lock.py checks these limits.
    """
    is_arm = machine in ("arm64", "aarch64")
    if python < (3, 11):
        return "svmdesk needs Python 3.11 or newer."
    if not is_arm and machine not in ("x86_64", "amd64"):
        return f"svmdesk needs a 64-bit Python for Intel or ARM: numba has no build for {machine}."
    if system == "win32":
        too_old = is_arm and python < (3, 12)
        return "On Windows on ARM, svmdesk needs Python 3.12 or newer." if too_old else ""
    if system == "darwin":
        if version < (13,):
            return "svmdesk needs macOS 13 or newer."
        too_new = not is_arm and python >= (3, 14)
        return "On an Intel Mac, svmdesk needs Python 3.11 to 3.13." if too_new else ""
    least = (2, 28) if not is_arm else (2, 31) if python < (3, 14) else (2, 39)
    if system != "linux" or version < least:
        return "Qt has no build for this system and Python: it needs glibc {}.{}.".format(*least)
    return ""


def this_machine():
    is_mac = sys.platform == "darwin"
    version = platform.mac_ver()[0] if is_mac else platform.libc_ver()[1]
    machine = platform.machine() if is_mac else sysconfig.get_platform().rpartition("-")[2]
    numbers = tuple(map(int, re.findall(r"\d+", version)))
    # An old Python calls every macOS from 11 on 10.16, so that says nothing.
    return (
        sys.platform,
        machine,
        (13,) if numbers[:2] == (10, 16) else numbers,
        sys.version_info[:2],
    )


def install_system_packages(command):
    missing = [package for name, package in LIBRARIES.items() if not ctypes.util.find_library(name)]
    if not any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]")):
        missing.append("fonts-dejavu-core")
    wants_japanese = os.environ.get("LANG", "").startswith("ja")
    if (
        wants_japanese
        and shutil.which("fc-list")
        and not subprocess.check_output(["fc-list", ":lang=ja"])
    ):
        missing.append("fonts-noto-cjk")
    if command == "bench" and not shutil.which("Xvfb"):
        missing.append("xvfb")
    if not shutil.which("apt-get"):
        if missing:
            print(f"Qt may need your system's equivalents of: {' '.join(missing)}", file=sys.stderr)
        return
    if not PYTHON.exists() and subprocess.call([sys.executable, "-c", "import ensurepip"]):
        missing.append("python3-venv")
    steps = [["apt-get", "update"], ["apt-get", "install", "-y", *missing]] if missing else []
    if steps and os.geteuid() != 0:
        line = " && ".join(f"sudo {shlex.join(step)}" for step in steps)
        sys.exit(f"Qt needs system libraries. Run this, then try again:\n\n  {line}")
    for step in steps:
        unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(step, check=True, stdout=sys.stderr, env=unattended)


def link_project():
    """Python before 3.12.4 reads a .pth file in the locale's encoding, but pip's is in UTF-8.

    A relative path is ASCII, whatever the project's folder is called.
    """
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": VENV}))
    for link in packages.glob("*svmdesk.pth"):
        link.write_text(os.path.relpath(ROOT, packages), "ascii")


def install_python_packages(extras):
    recipe = (LOCK, ROOT / "pyproject.toml", Path(__file__))
    wanted = b"".join(path.read_bytes() for path in recipe) + bytes(ROOT)
    installed = f"installed-{hashlib.sha256(wanted).hexdigest()[:12]}"
    stamp = VENV / f"{installed}{extras}"
    if stamp.exists():
        return
    print(f"Setting up {VENV}. This takes a minute, once.", file=sys.stderr)
    link_project()  # an interrupted set-up may have left a Python that cannot start
    if not any(VENV.glob(f"{installed}*")):  # Windows cannot renew a Python that is running
        subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
    install = ["install", "--quiet", "--only-binary=:all:", "--constraint", LOCK]
    install += ["--editable", f"{ROOT}{extras}"]
    subprocess.run([PYTHON, "-m", "pip", *install], check=True, stdout=sys.stderr)
    link_project()
    stamp.touch()


def main(command="", *arguments):
    if command not in COMMANDS:
        sys.exit(__doc__)
    if reason := why_unsupported(*this_machine()):
        sys.exit(reason)
    extras, module = COMMANDS[command]
    try:
        if sys.platform == "linux":
            install_system_packages(command)
        install_python_packages(extras)
    except subprocess.CalledProcessError as error:
        sys.exit(f"Set-up failed at: {shlex.join(map(str, error.cmd))}")
    folder = None if command == "run" else ROOT
    sys.exit(subprocess.call([PYTHON, "-m", *module, *arguments], cwd=folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
