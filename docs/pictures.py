"""Make the manual's pictures from the real window: `.venv/bin/python docs/pictures.py`.

It needs a display of at least 1280×800, or `xvfb-run -s "-screen 0 1280x800x24"`.
"""

import os
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from svmdesk import RBF
from svmdesk.document import edits
from svmdesk.document.presets import PRESETS
from svmdesk.formats.document import lessons
from svmdesk.solver.lowlevel import jit
from svmdesk.ui.shell.app import application
from svmdesk.ui.shell.window import Window

IMAGES = Path(__file__).parent / "images"
LESSON_SCENES = {
    "formulas": ("2-dual", 1),
    "lift": ("5-kernel", 1),
    "tune": ("6-gamma", 2),
    "race": ("7-smo", 2),
    "classes": ("8-beyond", 1),
    "margin-plane": ("10-real", 0),
    "compare": ("6-gamma", 0),
    "worked": ("2-dual", 2),
}


def picture(window, patience=0.15):
    until = time.monotonic() + patience
    while time.monotonic() < until or not window.workspace.is_settled or window.dock.is_busy:
        QTest.qWait(1)
        time.sleep(0.002)
    image = window.grab().toImage().convertToFormat(QImage.Format.Format_RGB888)
    return Image.frombytes(
        "RGB",
        image.size().toTuple(),
        image.constBits().tobytes(),
        "raw",
        "RGB",
        image.bytesPerLine(),
    )


def save(window, name):
    picture(window, 0.6).save(IMAGES / f"{name}.png", optimize=True)


def animate(window):
    """Drag a point into the other class, and then let the RBF wrap it."""
    handle, viewport, frames = window.windowHandle(), window.canvas.viewport(), [picture(window, 1)]

    def at(place):
        return viewport.mapTo(window, window.canvas.projection.point(*place).toPoint())

    def drag(path):
        QTest.mousePress(handle, Qt.MouseButton.LeftButton, pos=at(path[0]))
        for place in path[1:]:
            QTest.mouseMove(handle, at(place))
            frames.append(picture(window, 0.02))
        QTest.mouseRelease(handle, Qt.MouseButton.LeftButton, pos=at(path[-1]))

    drag(np.linspace([1, 0.6], [-1.9, -0.1], 16))
    window.workspace.edit(lambda scene: edits.set_model(scene, kernel=RBF(0.5), C=10.0))
    drag(np.linspace([-1.9, -0.1], [-0.2, 2.2], 12))
    frames = [frame.resize((960, 600), Image.Resampling.LANCZOS) for frame in frames]
    palette = frames[20].quantize(128, Image.Quantize.FASTOCTREE)
    frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
    times = [900, *[110] * 14, 800, *[130] * 10, 1200]
    frames[0].save(
        IMAGES / "demo.gif", save_all=True, append_images=frames[1:], duration=times, loop=0
    )


def main():
    jit.load()
    application()
    window = Window([PRESETS["separable"].scene()], "en")
    window.resize(1280, 800)
    window.show()
    animate(window)
    window.workspace.open([PRESETS["outlier"].scene()])
    save(window, "window")
    for name, (lesson, index) in LESSON_SCENES.items():
        window.workspace.open(lessons.scenes_of(lesson), index)
        window.workspace.reveal(True)
        save(window, name)
    window.choose_appearance("language", "ja")
    window.present(True)
    picture(window, 1)
    window.workspace.open(lessons.scenes_of("3-slack"), 1)
    save(window, "presenting")
    window.shut_down()


with tempfile.TemporaryDirectory() as home:
    os.environ["SVMDESK_HOME"] = home
    main()
