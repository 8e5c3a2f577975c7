from dataclasses import replace

import pypdfium2
import pytest

from svmdesk.cli import main
from svmdesk.document import edits
from svmdesk.document.presets import PRESETS
from svmdesk.formats.document.document_file import decode, encode
from svmdesk.teaching.catalogue import VIEWS


def quiz():
    scene = replace(PRESETS["separable"].scene(), notes="How wide?", answer="Rather wide.")
    return edits.set_outlook(scene, hides_answers=True)


def shows_solution(app):
    app.settle()
    return app.space.field is not None or set(app.column(4)) != {"—"}


def test_no_view_brings_the_solution_back(app):
    app.key("H")
    for name in (
        "line",
        *(name for name, view in VIEWS.items() if view.is_offered(app.space.scene)),
    ):
        sheet = app.open_view(name)
        assert not shows_solution(app)
        assert sheet.obstacle() or name in ("line", "formulas", "practice", "compare")


@pytest.mark.parametrize(
    "reveal", [lambda app: app.key("A"), lambda app: app.click(app.open_view("line").reveal)]
)
def test_what_is_revealed_is_not_saved(open_window, tmp_path, reveal):
    app = open_window(quiz())
    reveal(app)
    assert shows_solution(app)
    app.window.files.save_to(path := tmp_path / "quiz.svmdesk")
    again = open_window(*decode(path.read_bytes()))
    assert (shows_solution(again), again.window.strip.caption.text) == (False, "How wide?")


def test_hiding_takes_the_written_answer_down(open_window):
    app = open_window(quiz())
    app.key("A")
    assert app.window.strip.caption.text == "How wide?\nRather wide."
    app.key("H")
    assert (shows_solution(app), app.window.strip.caption.text) == (False, "How wide?")


def test_a_ghost_does_not_give_the_boundary_away(open_window):
    app = open_window(quiz())
    plain = app.canvas.grab().toImage()
    for keys in (["K"], ["H", "K", "H"]):
        app.key(*keys)
        app.settle()
        assert app.canvas.grab().toImage() == plain
    assert app.space.scene.ghosts


@pytest.mark.parametrize("option", [[], ["--answers"]])
def test_a_handout_has_answers_only_if_asked(qt_application, tmp_path, option):
    (path := tmp_path / "quiz.svmdesk").write_bytes(encode([quiz()]))
    assert main(["render", str(path), "-o", str(tmp_path / "out.pdf"), *option]) == 0
    with pypdfium2.PdfDocument(tmp_path / "out.pdf") as document:
        text = " ".join(document[0].get_textpage().get_text_range().split())
    assert ["How wide?" in text, "Rather wide." in text, "2.137" in text] == [
        True,
        *[bool(option)] * 2,
    ]
