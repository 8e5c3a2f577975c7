import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from svmdesk.formats.document.document_file import decode

BUTTON = QMessageBox.StandardButton
DOCUMENT = Path(__file__).parents[1] / "fixtures/version1.svmdesk"
WIDE = "kind,age,height,salary\ncat,20,1.5,52000\ndog,47,1.9,87000\nfox,31,1.7,33000\ncat,35,1.6,\n"

# Adds a point, says when the copy is on disk, and then waits to be killed.
DOOMED = """
from svmdesk.document import edits
from svmdesk.document.scene import Scene
from svmdesk.ui.shell.app import application
from svmdesk.ui.look.preferences import home
from svmdesk.ui.shell.window import Window
app, window = application(), Window([Scene()])
window.workspace.edit(lambda scene: edits.add(scene, [0.1, 1 / 3], -1))
while not any(home().glob("recovery/*.svmdesk")):
    app.processEvents()
print("kept", flush=True)
app.exec()
"""


def open_path(app, answer, path, button=None):
    answer(button, path)
    app.key("Ctrl+O")
    app.settle()


def test_the_modified_mark_follows_edits_saves_and_undo(app, answer, tmp_path):
    app.drag(app.at(3, 3), app.at(2, 2))
    assert not app.window.isWindowModified()
    app.click(app.at(3, 3))
    assert app.window.isWindowModified()
    answer(path=tmp_path / "mine.svmdesk")
    app.key("Ctrl+S")
    (saved,) = decode((tmp_path / "mine.svmdesk").read_bytes())
    assert (len(saved.points), saved.outlook) == (15, app.space.scene.outlook)
    marks = []
    for key in ("Esc", "Ctrl+Z", "Ctrl+Shift+Z"):
        app.key(key)
        marks.append(app.window.isWindowModified())
    assert marks == [False, True, False]


def test_changes_are_discarded_only_when_the_user_says_so(app, answer, tmp_path):
    app.click(app.at(3, 3))
    for reply in ((BUTTON.Cancel,), (BUTTON.Save,), (BUTTON.Save, tmp_path / "no/folder.svmdesk")):
        answer(*reply)
        app.key("Ctrl+N")
        assert (app.window.close(), len(app.points)) == (False, 15)
    assert "folder.svmdesk: It cannot be written" in app.window.banner.text
    answer(BUTTON.Discard)
    app.key("Ctrl+N")
    assert len(app.points) == 0


def test_a_damaged_document_leaves_the_open_one_alone(app, answer, tmp_path):
    app.click(app.at(3, 3))
    (path := tmp_path / "cut.svmdesk").write_bytes(DOCUMENT.read_bytes()[:300])
    open_path(app, answer, path)
    assert "cut.svmdesk: The document is damaged" in app.window.banner.text
    assert (len(app.points), app.space.history.can_undo) == (15, True)


def test_every_scene_can_be_reached_and_is_saved(app, answer, tmp_path):
    (path := tmp_path / "two.svmdesk").write_bytes(DOCUMENT.read_bytes())
    open_path(app, answer, path)
    app.key("PgDown", "Ctrl+A", "X", "PgUp", "Ctrl+S")
    assert [list(scene.points.t) for scene in decode(path.read_bytes())] == [[1, 1, -1], [1, -1]]
    app.key("Ctrl+Z")
    assert (app.space.index, list(app.points.t)) == (1, [-1, 1])


def test_save_never_writes_over_imported_data(app, answer, tmp_path):
    (path := tmp_path / "data.csv").write_text(text := "1,2,no\n3,4,yes\n5,,no\n")
    open_path(app, answer, path)
    assert "row 3" in app.window.banner.text
    for name in ("save", "export.csv"):
        app.space.complain("")
        app.window.commands[name].trigger()
        app.settle()
        assert (path.read_text(), "never written over" in app.window.banner.text) == (text, True)


def test_the_legend_swaps_the_classes(app, answer, tmp_path):
    (path := tmp_path / "data.csv").write_text("1,2,no\n3,4,yes\n")
    open_path(app, answer, path)
    legend = app.canvas.legend
    place = legend.swap_area.center() + QPointF(0, app.canvas.height() - legend.height)
    app.click(app.within(app.canvas, place.toPoint()))
    assert (app.space.scene.legend_text(1), list(app.points.t)) == ("+1: no", [1, -1])


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # older Qt has only this constructor
def test_paste_is_an_edit_and_a_drop_opens(app, answer):
    QApplication.clipboard().setText("x\ty\t判定\r\n1,5\t2\t可\r\n3\t4\t不可\r\n")
    app.key("Ctrl+V")
    app.settle()
    assert app.points.values.tolist() == [[1.5, 2], [3, 4]]
    app.key("Ctrl+Z")
    data, plain = QMimeData(), (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    data.setUrls([QUrl.fromLocalFile(DOCUMENT)])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(
            app.at(0, 0) if kind is QDragEnterEvent else QPointF(app.at(0, 0)),
            Qt.DropAction.CopyAction,
            data,
            *plain,
        )
        QApplication.sendEvent(app.window.windowHandle(), event)
    app.settle()
    assert app.space.scene.title == "Three points"


def test_the_chooser(app, answer, tmp_path):
    (path := tmp_path / "wide.csv").write_text(WIDE)
    open_path(app, answer, path)
    chooser = app.window.files.chooser
    assert chooser.boxes["label"].currentText() == "1 (kind)"
    assert chooser.message.text().startswith("4 points. The class 'dog' has just one point")
    for key, text in (("y", "4 (salary)"), ("positive", "cat"), ("negative", "dog")):
        box = chooser.boxes[key]
        box.setCurrentText(text)
        box.activated.emit(box.currentIndex())
        app.settle()
    assert chooser.standardize.isChecked()
    assert "row 5" in chooser.message.text()
    QTest.keyClick(chooser, Qt.Key.Key_Return)
    assert app.points.values.tolist() == [[20, 52000, 1.5], [47, 87000, 1.9]]
    assert (app.space.scene.class_names, app.space.scene.model.scaling.mean) == (
        ("cat", "dog"),
        (33.5, 69500, 1.7),
    )


def test_ticked_features_go_into_a_new_scene(app, answer, tmp_path):
    (path := tmp_path / "wide.csv").write_text(WIDE)
    before = app.space.scene.points
    open_path(app, answer, path)
    chooser = app.window.files.chooser
    chooser.features.setCurrentRow(2)
    QTest.keyClick(chooser.features, Qt.Key.Key_Space)
    app.settle()
    chooser.destination.setCurrentText("a new scene")
    QTest.mouseClick(chooser.import_button, Qt.MouseButton.LeftButton)
    app.settle()
    first, second = app.space.scenes
    assert (first.points, second.model.features) == (before, (0, 1, 2))
    assert "age, height, salary. To predict: kind." in app.space.complaint


def test_copy_image(app):
    app.key("Ctrl+Shift+C")
    app.settle()
    assert QApplication.clipboard().image().size() == 2 * app.canvas.size()


def test_layout_preferences_and_recent_files_are_remembered(open_window, answer):
    first = open_window()
    open_path(first, answer, DOCUMENT)
    first.key("G")
    first.window.side.only_support.click()
    first.window.close()
    second = open_window()
    assert (second.canvas.snaps, second.window.commands["snap"].isChecked()) == (True, True)
    assert len(second.column(0)) == 3
    (menu := second.window.commands["recent"].menu()).aboutToShow.emit()
    menu.actions()[0].trigger()
    second.settle()
    assert second.space.scene.title == "Three points"


def test_work_is_recovered_after_a_kill_and_never_from_a_living_window(
    open_window, answer, tmp_path
):
    with subprocess.Popen([sys.executable, "-c", DOOMED], stdout=subprocess.PIPE) as doomed:
        try:
            assert doomed.stdout.readline().strip() == b"kept"
            assert not open_window().window.offer.isVisible()
        finally:
            doomed.kill()
    app = open_window()
    assert app.window.offer.isVisible()
    assert not open_window().window.offer.isVisible()
    app.window.offer.restore_button.click()
    assert (app.points.values.tolist(), app.window.isWindowModified()) == ([[0.1, 1 / 3]], True)
    answer(BUTTON.Discard)
    app.wait(lambda: not app.window.files.recovery._background.waiting)
    app.window.close()
    assert not list((tmp_path / "home/recovery").iterdir())


def test_a_file_gets_the_suffix_of_its_kind(app, answer, tmp_path):
    answer(path=tmp_path / "lecture.v2")
    app.window.commands["save_as"].trigger()
    assert app.window.files.storage.path == tmp_path / "lecture.v2.svmdesk"


def test_recovered_work_belongs_to_its_file(open_window, tmp_path):
    first = open_window()
    first.window.files.save_to(path := tmp_path / "week6.svmdesk")
    os.utime(path, (0, 0))
    first.click(first.at(3, 2))
    first.wait(lambda: any((tmp_path / "home").glob("recovery/*.origin")))
    first.window.files.recovery._lock.unlock()  # as when its process dies
    second = open_window()
    assert second.window.offer.message.text().startswith("week6.svmdesk")
    second.window.offer.restore_button.click()
    assert (second.window.files.storage.path, len(second.points)) == (path, 15)
