import runpy
import shutil
import site
import sys
import sysconfig
from pathlib import Path


def test_the_link_to_the_project_reads_the_same_in_every_code_page(tmp_path, monkeypatch):
    root = tmp_path.resolve() / "デスクトップ"
    (root / "packaging").mkdir(parents=True)
    script = shutil.copy(Path(__file__).parents[1] / "packaging/bootstrap.py", root / "packaging")
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": root / ".venv"}))
    packages.mkdir(parents=True)
    (link := packages / "_editable_impl_svmdesk.pth").write_text(str(root), "utf-8")
    runpy.run_path(script)["link_project"]()
    assert link.read_bytes().isascii()
    monkeypatch.setattr(sys, "path", [*sys.path])
    site.addsitedir(str(packages))
    assert Path(sys.path[-1]) == root
