"""Build the source distribution and, from it, the wheel. Install that in a clean environment
outside the checkout, solve a file there, and open the window on a lesson.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OPEN_THE_WINDOW = """
from svmdesk.document.scene import Scene
from svmdesk.ui.shell.app import application
from svmdesk.ui.shell.window import Window
app, window = application(), Window([Scene()], "ja")
window.show()
window.files.open_lesson("2-dual")
while not window.workspace.is_settled:
    app.processEvents()
figure = window.side.summary.figures["width"]
window.close()
assert (figure.text, figure.caption.isascii()) == ("2.137", False), figure
"""


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "SVMDESK_HOME": name}
        environment.pop("PYTHONPATH", None)

        def run(*command):
            return subprocess.check_output(command, cwd=folder, env=environment, timeout=900)

        run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
        run(sys.executable, "-m", "venv", "clean")
        scripts = folder / "clean" / ("Scripts" if os.name == "nt" else "bin")
        lock = ROOT / "packaging/constraints.txt"
        run(
            scripts / "python",
            "-m",
            "pip",
            "install",
            "--no-compile",
            "-c",
            lock,
            *folder.glob("*.whl"),
        )
        (folder / "points.csv").write_text("3,3,1\n4,3,1\n1,1,-1\n")
        solved = json.loads(run(scripts / "svmdesk", "solve", "points.csv", "--json"))
        assert abs(solved["b"] + 2) < 1e-9, solved
        run(scripts / "python", "-c", OPEN_THE_WINDOW)
    print("The wheel works.")


main()
