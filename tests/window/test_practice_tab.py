import numpy as np
import pypdfium2
import pytest
from exercises import svc
from PySide6.QtTest import QTest

from svmdesk.cli import main
from svmdesk.document.points import Points
from svmdesk.document.presets import PRESETS
from svmdesk.document.scene import Scene
from svmdesk.formats.document.document_file import encode
from svmdesk.tasks.catalogue import configured
from svmdesk.teaching.practice.setting import problem_of
from svmdesk.ui.look import theme
from svmdesk.ui.shell.files.homework import HomeworkDialog


def practise(app, kind):
    sheet = app.open_view("practice")
    sheet.panel.topic.setCurrentIndex(index := sheet.panel.topic.findData(kind))
    sheet.panel.topic.activated.emit(index)
    QTest.qWait(5)
    points = sheet.sitting.problem.scene.points
    return sheet, svc(points.values, points.t)


def pixels_of(sheet, colour):
    image = sheet.grab(sheet.paper.projection.rect.toRect()).toImage()
    return np.count_nonzero(np.frombuffer(image.constBits(), np.uint32) == colour.rgba())


def text_of(path):
    pages = pypdfium2.PdfDocument(path.read_bytes())
    return " ".join(" ".join(page.get_textpage().get_text_bounded() for page in pages).split())


def test_support_vectors_are_clicked_and_the_document_is_untouched(app, open_window):
    app.key("Ctrl+A")
    before = app.space.scene
    sheet, model = practise(app, "support")
    assert not app.canvas.isVisible() and not app.table.isVisible()
    for row in np.flatnonzero(model.alpha > 1e-3):
        app.click(app.in_view(sheet.paper.projection.point(*sheet.paper.scene.places[row])))
    app.click(sheet.panel.check)
    assert sheet.panel.verdict.text() == "Right."
    app.key("Delete", "Ctrl+M", "Left")
    app.open_view("practice")
    assert app.canvas.isVisible() and app.space.scene.points is before.points
    assert not app.window.commands["undo"].isEnabled() and not app.window.isWindowModified()
    assert app.window.commands["delete"].isEnabled()
    assert "(1/1)" in open_window().open_view("practice").panel.topic.itemText(1)


def test_a_wrong_line_is_drawn_beside_the_right_one_and_not_before(app):
    (sheet, model), colours = practise(app, "hard"), theme.current()
    ink = pixels_of(sheet, colours.ink)
    for value in (*model.coef_[0], model.intercept_[0] + 0.5):
        app.type(f"{value:.3f}")
    assert ink == pixels_of(sheet, colours.ink) and not pixels_of(sheet, colours.own)
    app.type("99")
    assert pixels_of(sheet, colours.own) > 50 and pixels_of(sheet, colours.ink) > ink + 50


def test_a_problem_and_its_hints_outlast_a_change_of_language(app):
    sheet, _ = practise(app, "alpha")
    app.type("1/7")
    app.click(sheet.panel.hint)
    places = sheet.sitting.problem.scene.places.tolist()
    app.window.commands["language_ja"].trigger()
    app.rebuilt()
    sheet = app.window.dock.sheet
    assert sheet.isVisible() and not app.canvas.isVisible()
    assert sheet.sitting.problem.scene.places.tolist() == places
    assert sheet.panel.fields["alpha1"].text() == "1/7" and "乗数" in sheet.panel.question.text()
    assert len(sheet.sitting.shown_steps) == 1


@pytest.mark.parametrize("source", ["soft", "scene"])
def test_the_menu_writes_two_sheets_and_replaces_no_other(
    app, answer, tmp_path, monkeypatch, source
):
    def choose(dialog):
        dialog.source.setCurrentIndex(dialog.source.findData(source))
        dialog.number.setValue(2)
        return True

    monkeypatch.setattr(HomeworkDialog, "exec", choose)
    (taken := tmp_path / "a-solutions.pdf").write_text("mine")
    answer(path=tmp_path / "a.pdf")
    app.space.open([problem_of("hard", 1, 0).scene])
    app.window.commands["homework"].trigger()
    app.settle()
    sheet, solutions = text_of(tmp_path / "a.pdf"), text_of(tmp_path / "a-solutions-2.pdf")
    assert "Problem 1" in sheet and len(solutions) > len(sheet) and taken.read_text() == "mine"


def test_the_command_prints_any_scene(qt_application, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    small = Scene(Points.of([[3, 3], [4, 3], [1, 1]], [1, 1, -1]), notes="How *wide*?")
    scenes = [small, configured(PRESETS["separable"].scene(), task="regression"), Scene()]
    (tmp_path / "own.svmdesk").write_bytes(encode(scenes))
    assert main(["problems", "own.svmdesk", "-o", "a.pdf", "--solutions", "b.pdf"]) == 0
    sheet, solutions = (text_of(tmp_path / name) for name in ("a.pdf", "b.pdf"))
    assert all("Problem 3" in text and "How wide?" in text for text in (sheet, solutions))
    assert "(4, 3)" in sheet and "KKT" in solutions and "KKT" not in sheet
