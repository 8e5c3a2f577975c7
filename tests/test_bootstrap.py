import runpy
import shutil
import site
import subprocess
import sys
import sysconfig
from pathlib import Path

SCRIPT = Path(__file__).parents[1] / "packaging/bootstrap.py"


def test_the_link_to_the_project_reads_the_same_in_every_code_page(tmp_path, monkeypatch):
    root = tmp_path.resolve() / "デスクトップ"
    (root / "packaging").mkdir(parents=True)
    script = shutil.copy(SCRIPT, root / "packaging")
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": root / ".venv"}))
    packages.mkdir(parents=True)
    (link := packages / "_editable_impl_svmdesk.pth").write_text(str(root), "utf-8")
    runpy.run_path(script)["link_project"]()
    assert link.read_bytes().isascii()
    monkeypatch.setattr(sys, "path", [*sys.path])
    site.addsitedir(str(packages))
    assert Path(sys.path[-1]) == root


def test_another_command_leaves_the_python_of_an_open_window_alone(tmp_path, monkeypatch):
    install = runpy.run_path(str(SCRIPT))["install_python_packages"]
    modules = []
    monkeypatch.setitem(install.__globals__, "VENV", tmp_path)
    monkeypatch.setattr(subprocess, "run", lambda command, **_: modules.append(command[2]))
    for extras in ("", "[dev]", "[dev]"):
        install(extras)
    assert modules == ["venv", "pip", "pip"]
