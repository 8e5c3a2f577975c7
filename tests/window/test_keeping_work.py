"""Nothing that a user has made is lost without a question."""

import io
import sys
import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from svmdesk.cli import main
from svmdesk.document import edits
from svmdesk.document.presets import PRESETS
from svmdesk.document.scene import Scene
from svmdesk.formats import files
from svmdesk.formats.document.document_file import decode, encode
from svmdesk.ui.canvas.layers.own_line import handles

BUTTON = QMessageBox.StandardButton


@pytest.fixture
def path(app, tmp_path):
    app.window.files.save_to(path := tmp_path / "lecture.svmdesk")
    return path


def count_in(path):
    return len(decode(path.read_bytes())[0].points)


def hold_up_files(app):
    """As a large file would. Setting the event lets them go on."""
    app.window.files.background.run((done := threading.Event()).wait, lambda _: None)
    return done


def test_opening_the_open_file_and_saving_shows_what_was_saved(app, answer, path):
    app.click(app.at(3, 3))
    answer(BUTTON.Save, path)
    app.key("Ctrl+O")
    app.settle()
    assert (len(app.points), count_in(path), app.window.isWindowModified()) == (15, 15, False)


def test_saving_asks_before_it_erases_anothers_changes(app, answer, path):
    path.write_bytes(encode([Scene()]))
    app.click(app.at(3, 3))
    answer(BUTTON.Cancel)
    app.key("Ctrl+S")
    assert (count_in(path), app.window.isWindowModified()) == (0, True)
    answer(BUTTON.Yes)
    app.key("Ctrl+S")
    assert count_in(path) == 15
    path.write_bytes(encode([Scene()]))
    answer(BUTTON.Save, copy := path.with_stem("mine"))
    app.key("Ctrl+S")
    assert (count_in(path), count_in(copy)) == (0, 15)
    answer()
    app.key("N", "Ctrl+S")
    assert count_in(copy) == 16


def drag_own_line(app):
    app.open_view("line")
    assert not app.window.isWindowModified()
    app.drag(app.at(*handles(app.space.scene, app.space.own_line)[0]), app.at(0, 2))


@pytest.mark.parametrize(
    "act",
    [
        lambda app: app.key("K"),
        drag_own_line,
        lambda app: app.window.commands["present_table"].trigger(),
    ],
)
def test_ghosts_lines_and_presenting_choices_are_work(app, act):
    act(app)
    assert app.window.isWindowModified()
    app.key("Ctrl+Z")
    scene = app.space.scene
    assert (scene.ghosts, scene.line, scene.presenting.table, app.window.isWindowModified()) == (
        (),
        None,
        True,
        False,
    )


def test_showing_notes_does_not_rewrite_them(open_window):
    notes = "10\u00a0km\r\nwide"
    app = open_window(Scene(), Scene(notes=notes, answer=notes))
    app.key("PgDown")
    assert (app.space.scene.notes, app.space.scene.answer, app.space.history.can_undo) == (
        notes,
        notes,
        False,
    )
    app.window.commands["notes"].trigger()
    QTest.keyClicks(app.window.focusWidget(), "a")
    assert app.space.scene.notes == "a10\u00a0km\nwide"
    app.key("Esc", "Ctrl+Z")
    assert (app.space.scene.notes, app.space.history.can_undo) == (notes, False)


def test_a_document_of_any_size_opens_again(app, path, monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", 100)
    app.window.commands["new"].trigger()
    app.window.files.open(path)
    app.settle()
    assert len(app.points) == 14


def test_no_edit_makes_a_document_that_does_not_open():
    scene = edits.move(edits.add(Scene(), [[1, -3e100], [0, 0]], 1), [1], [2e100, 0])
    assert decode(encode([scene]))[0].points.values.tolist() == [[1, -1e100], [1e100, 0]]


@pytest.mark.parametrize("folder", [".", "missing"])
def test_quitting_finishes_an_export_or_says_why_not(app, tmp_path, folder):
    threading.Timer(0.1, hold_up_files(app).set).start()
    path = tmp_path / folder / "figure.png"
    app.window.exports.export_figure_to(path, ".png", QSize(400, 300), "canvas")
    assert app.window.close() == (QImage(str(path)).width() == 400) == (folder == ".")
    assert ("cannot be written" in app.window.banner.text) == (folder != ".")


def test_a_slow_paste_goes_to_the_scene_that_it_was_meant_for(open_window):
    app = open_window(Scene(), PRESETS["xor"].scene())
    done = hold_up_files(app)
    QApplication.clipboard().setText("1,2,a\n3,4,b\n")
    app.key("Ctrl+V", "PgDown")
    done.set()
    app.settle()
    assert ([len(scene.points) for scene in app.space.scenes], app.space.index) == ([2, 4], 1)
    app.key("Ctrl+Z")
    assert [len(scene.points) for scene in app.space.scenes] == [0, 4]


@pytest.mark.parametrize(
    ("title", "after"), [("Week 3", "Week 3"), ("Blobs", "XOR"), ("外れ値", "XOR"), ("", "XOR")]
)
def test_an_example_keeps_a_typed_title(title, after):
    assert edits.substitute(replace(Scene(), title=title), PRESETS["xor"].scene()).title == after


@pytest.mark.parametrize("lock", [b"", b"1\nsvmdesk\nelsewhere\n0123\n4567\n"])
def test_a_copy_is_offered_whatever_its_dead_lock_says(open_window, tmp_path, lock):
    (folder := tmp_path / "home/recovery").mkdir(parents=True)
    (folder / "a.svmdesk").write_bytes(encode([PRESETS["xor"].scene()]))
    (folder / "a.lock").write_bytes(lock)
    assert open_window().window.offer.isVisible()


def test_an_unreadable_file_opens_the_window_even_without_a_console(
    qt_application, tmp_path, monkeypatch
):
    said = []

    def run(window):
        said.append(window.banner.text)
        window.shut_down()
        window.deleteLater()
        return 0

    monkeypatch.setattr("svmdesk.ui.shell.app.run", run)
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    (path := tmp_path / "cut.svmdesk").write_text("{")
    assert main([str(path)]) == 0
    assert "cut.svmdesk: The document is damaged" in said[0]
