"""A seeded user who does anything at any time. SVMDESK_MONKEY=SEEDS runs more of them."""

import os
from dataclasses import replace

import numpy as np
import pytest
from driving import CTRL, LEFT, PLAIN, RIGHT
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QMessageBox,
    QWidget,
)

from svmdesk.document import edits
from svmdesk.document.outlook import Outlook
from svmdesk.document.presets import PRESETS
from svmdesk.document.scene import Scene
from svmdesk.formats.document.document_file import decode, encode

KEYS = (
    "Left",
    "Up",
    "Shift+Right",
    "Esc",
    "Tab",
    "Return",
    "Space",
    "PgDown",
    "PgUp",
    "Del",
    "Ctrl+A",
    "Ctrl+Z",
    "Ctrl+Y",
    "7",
)
BUTTON = QMessageBox.StandardButton


def work_in(scenes):
    return encode([replace(scene, outlook=Outlook()) for scene in scenes])


def contents(scene):
    """Everything in a scene, without the help of the file format."""
    plain = {
        name: getattr(scene, name) for name in scene.__dataclass_fields__ if name != "identity"
    }
    for name in ("points", "test_points"):
        plain[name] = plain[name].values.tolist(), plain[name].t.tolist()
    return plain | {"ghosts": [contents(each) for each in scene.ghosts]}


class Monkey:
    def __init__(self, app, seed, folder):
        self.app, self.window, self.space = app, app.window, app.space
        self.random, self.folder = np.random.default_rng(seed), folder
        self.held, self.place = None, QPoint(300, 300)
        self.history, self.start = self.space.history, work_in(self.space.scenes)

    def pick(self, options):
        return options[self.random.integers(len(options))]

    def somewhere(self):
        window, points = self.window, self.space.scene.points
        if len(points) and self.random.random() < 0.4:
            return self.app.point(self.random.integers(len(points)))
        parts = [window.canvas, window.canvas, window.side.table, window.dock.sheet]
        parts += window.findChildren(QAbstractSlider)[:2]
        part = self.pick([each for each in parts if each and each.isVisible()] or [window])
        x, y = self.random.random(2) * part.size().toTuple()
        return self.app.within(part, QPoint(int(x), int(y)))

    def use_control(self):
        controls = [
            each
            for each in self.window.findChildren(QWidget)
            if isinstance(each, QAbstractButton | QComboBox)
            and each.isVisible()
            and each.isEnabled()
            and not (hasattr(each, "menu") and each.menu())
        ]
        if isinstance(control := self.pick(controls or [None]), QComboBox):
            control.setCurrentIndex(self.random.integers(max(control.count(), 1)))
            control.activated.emit(control.currentIndex())
        elif control:
            control.click()

    def meddle(self):
        app = self.app
        match self.random.integers(10):
            case 0 | 1 if self.held:
                app.release(self.place, self.held)
                self.held = None
            case 0 | 1 | 2 if not self.held:
                self.held, self.place = self.pick([LEFT, LEFT, LEFT, RIGHT]), self.somewhere()
                app.press(self.place, self.held, self.pick([PLAIN, PLAIN, PLAIN, CTRL]))
            case 2 | 3 | 4 | 5:
                self.place = self.somewhere()
                app.move(self.place)
            case 6 | 7:
                app.key(self.pick(KEYS))
            case 8:
                self.use_control()
            case _:
                # A held brush, or Play, keeps it from settling.
                app.wait(lambda: self.space.is_current or self.space.is_settled)
                self.window.grab()
        self.tidy_up()

    def fire(self, name):
        replaces = name in ("new", "open", "import") or name[0].isdigit()
        if replaces:
            self.check()
        self.window.commands[name].trigger()
        self.tidy_up()

    def tidy_up(self):
        QTest.qWait(1)
        for each in QApplication.topLevelWidgets():
            if each.isVisible() and (each.isModal() or each is QApplication.activePopupWidget()):
                each.close()
        self.window.activateWindow()
        self.app.canvas, self.app.table = self.window.canvas, self.window.side.table
        if self.space.history is not self.history:  # another document
            self.history, self.start = self.space.history, None

    def check(self):
        space = self.space
        self.app.wait(lambda: not self.window.files.background.waiting)
        self.tidy_up()
        assert self.window.files.save_to(path := self.folder / "check.svmdesk")
        assert [*map(contents, decode(path.read_bytes()))] == [*map(contents, space.scenes)]
        end, steps = work_in(space.scenes), 0
        while space.history.can_undo:
            space.undo()
            steps += 1
            assert steps < 2000
        assert work_in(space.scenes) == (self.start or work_in(self.opened))
        for _ in range(steps):
            space.redo()
        assert work_in(space.scenes) == end


@pytest.mark.parametrize("seed", range(int(os.environ.get("SVMDESK_MONKEY", 1))))
def test_every_command_at_any_moment(open_window, monkeypatch, tmp_path, logged_errors, seed):
    scenes = [PRESETS[name].scene() for name in ("outlier", "iris", "sine", "rings_rbf")]
    app = open_window(*scenes, edits.set_outlook(Scene(notes="a\u00a0b", answer="c"), view="smo"))
    monkey, real_open = Monkey(app, seed, tmp_path), app.space.open

    def open_(scenes, index=0):
        monkey.opened = list(scenes)
        real_open(scenes, index)

    (data := tmp_path / "data.csv").write_text("1,2,a\n3,4,b\n2,1,a\n")
    (document := tmp_path / "other.svmdesk").write_bytes(encode(scenes))
    QApplication.clipboard().setText(data.read_text())
    monkeypatch.setattr(app.space, "open", open_)
    monkeypatch.setattr("svmdesk.studies.race.BUDGET", 0.003)
    monkeypatch.setattr(
        QMessageBox, "exec", lambda box: monkey.pick([BUTTON.Save, BUTTON.Discard, BUTTON.Cancel])
    )
    monkeypatch.setattr(QDialog, "exec", lambda dialog: True)
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: True)
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda dialog: [str(tmp_path / "out")])
    monkeypatch.setattr(
        QFileDialog, "getOpenFileName", lambda *_: (str(monkey.pick([data, document])), "")
    )
    names = [name for name in app.window.commands if name != "quit"]
    for name in monkey.random.permutation(names).tolist():
        for _ in range(3):
            monkey.meddle()
        monkey.fire(name)
        assert not logged_errors, name
    if monkey.held:
        app.release(monkey.place, monkey.held)
    monkey.check()
