"""Writing a lecture: rich notes, text scenes, annotations, and passing scenes on."""

import base64
import json
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pixels import Shot
from PySide6.QtCore import QPoint, Qt
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmdesk.document import edits
from svmdesk.document.presets import PRESETS
from svmdesk.formats.document.document_file import decode, encode
from svmdesk.teaching.typesetting import typeset
from svmdesk.text.markup import Passage, Span, escaped, passages_of, plain_text
from svmdesk.ui.export import figures
from svmdesk.ui.look import theme
from svmdesk.ui.painting import rich_text
from svmdesk.ui.painting.rich_text import as_html, rich_blocks

ASKED = replace(PRESETS["separable"].scene(), notes="How wide?", answer="2.137", cues="Drag #1")


def test_bold_italics_lists_and_formulas_are_read():
    assert passages_of("**a** *b* $x_1*x_2*$\n3. c\n   - d\n\n$5 or $6") == (
        Passage(
            (
                Span("a", True),
                Span(" "),
                Span("b", False, True),
                Span(" "),
                Span("x_1*x_2*", is_formula=True),
            )
        ),
        Passage((Span("3. c"),)),
        Passage((Span("d"),), 1, "•"),
        Passage((Span("$5 or $6"),), is_set_off=True),
    )
    assert [each.marker for each in passages_of("1. a\n1. b")] == ["1.", "2."]


@given(st.lists(st.text("*_$\\-+1.) a<>&#[]`", min_size=1).map(str.strip).filter(bool), max_size=4))
def test_escaped_plain_text_reads_as_it_did(lines):
    assert plain_text(escaped("\n".join(lines))) == "\n".join(lines)


def test_version_1_notes_stay_plain():
    text = "α* costs $5, or 2*3*4 $x$\n- not a list"
    scene = {"notes": text, "points": [[0, 0, 1]]}
    (old,) = decode(json.dumps({"format": "svmdesk", "version": 1, "scenes": [scene]}).encode())
    assert [each.runs for each in passages_of(old.notes)] == [
        (Span(line),) for line in text.split("\n")
    ]


@pytest.mark.parametrize(
    "text",
    [
        "<script>x</script> <img src=a.png> ![a](a.png) [b](b.html) <b.example>",
        r"$\href{a.html}{x}$ $\color{url(a.svg)}{x}$ $\text{<img src=a>}$",
        r"$\newcommand{\a}{\a\a}\a$ $\frac{1}$ $\hspace{1e9em}x$ $\left($",
    ],
)
def test_notes_load_nothing_and_survive_any_formula(text, qt_application):
    html = as_html(text)
    assert set(re.findall(r"<(\w+)", html)) <= {"div", "img"}
    assert html.count("<img") == len(images := re.findall(r'<img src="data:[^,]*,([^"]*)"', html))
    assert not any(re.search(rb"url\(|<image|<script", base64.b64decode(each)) for each in images)
    assert 0 < sum(block.height for block in rich_blocks(text, 300, 15)) < 300


def test_a_formula_is_typeset_in_its_line(qt_application):
    (plain,), (tall,) = (rich_blocks(text, 500, 15) for text in ("a 1/2 b", r"a $\dfrac{1}{2}$ b"))
    assert tall.height > 1.2 * plain.height


def test_the_answer_comes_below_its_question_and_the_cues_are_not_presented(open_window):
    app = open_window(ASKED)
    assert "Drag #1" in app.window.strip.caption.text
    app.key("F5")
    app.rebuilt()
    size = app.canvas.size()
    app.key("A")
    app.settle()
    assert (app.window.strip.caption.text, app.canvas.size()) == ("How wide?\n2.137", size)


def test_a_text_scene_takes_the_canvas_place_and_is_saved(open_window):
    app = open_window(ASKED, ASKED)
    app.window.commands["text_alone"].trigger()
    assert (app.canvas.isVisible(), app.window.slide.caption.text) == (False, "How wide?")
    assert [scene.is_text for scene in decode(encode(app.space.scenes))] == [True, False]
    app.space.turn_to(1)
    assert app.canvas.isVisible() and not app.window.slide.isVisible()


def test_annotations_stay_with_the_data_and_are_undone_saved_and_exported(app):
    app.key("Shift+D")
    app.drag(app.at(1.5, 2.5), app.at(3.5, 2.5))
    app.key("D")
    app.drag(app.at(-3, -2.5), app.at(-2, -2.5))
    app.key("Shift+T")
    app.click(app.at(2, -2.5))
    (field := QApplication.activePopupWidget()).setText("<b>far</b>")
    field.returnPressed.emit()
    app.key("Esc")
    app.canvas.zoom(0.8)
    app.settle()
    assert len(app.points) == 14 and not app.canvas.is_annotating
    shot = Shot(app)
    middles = app.canvas.projection.to_pixels(np.array([[2.5, 2.5], [-2.5, -2.5]]))
    assert shot.has(theme.current().rival, middles).all() and shot.shows(shot.written("<b>far</b>"))
    assert decode(encode(app.space.scenes))[0].annotations == app.space.scene.annotations
    assert b"&lt;b&gt;far" in figures.encode(
        [app.space.outcome.seen_as(app.space.scene)],
        ".svg",
        figures.natural_size("canvas", app.space.scene),
    )
    app.key("E")
    app.click(app.at(2.5, 2.5) + QPoint(0, 5))
    assert [each.kind for each in app.space.scene.annotations] == ["pen", "text"]
    for _ in range(4):
        app.space.undo()
    app.settle()
    assert not Shot(app).has(theme.current().rival, middles).any()


def test_a_lessons_scene_is_pasted_into_another_document(open_window):
    lesson, own = open_window(), open_window()
    lesson.window.files.open_lesson("2-dual")
    lesson.window.commands["copy_scene"].trigger()
    own.window.commands["paste"].trigger()
    assert (own.space.index, own.space.scene.notes) == (1, lesson.space.scene.notes)
    assert np.array_equal(own.points.values, lesson.points.values)


def test_the_students_copy_has_no_answers_and_never_replaces_the_original(
    open_window, answer, tmp_path
):
    app, own = open_window(ASKED), tmp_path / "own.svmdesk"
    app.window.files.save_to(own)
    for path in (tmp_path / "copy.svmdesk", own):
        answer(path=path)
        app.window.commands["save_for_students"].trigger()
    kept = [decode((tmp_path / f"{name}.svmdesk").read_bytes())[0] for name in ("copy", "own")]
    assert [(each.notes, each.answer, each.cues) for each in kept] == [
        ("How wide?", "", ""),
        ("How wide?", "2.137", "Drag #1"),
    ]
    assert app.window.files.storage.path == own and "would be lost" in app.space.complaint


def test_trying_a_lessons_slider_is_no_work_to_save_but_a_point_is(app):
    app.window.files.open_lesson("3-slack")
    app.space.edit(lambda scene: edits.set_model(scene, C=7.0))
    assert not app.window.files.storage.is_modified
    app.space.edit(lambda scene: edits.add(scene, [0, 0], 1))
    assert app.window.files.storage.is_modified


def test_keys_leave_the_points_behind_a_page_of_text_alone(open_window):
    app = open_window(replace(ASKED, is_text=True))
    before = app.points
    for key in ("N", "Ctrl+A", "X", "Del"):
        app.key(key)
    assert app.points is before and not app.window.status.state.isVisible()


def test_a_double_click_edits_the_words_and_restoring_keeps_them_all(open_window):
    app = open_window(ASKED)
    QTest.mouseDClick(app.window.strip.caption.viewport(), Qt.MouseButton.LeftButton)
    app.window.strip.editors["cues"].setPlainText("Newer")
    assert app.window.strip.is_editing
    app.window.commands["restore"].trigger()
    assert app.space.scene.cues == "Newer"


def test_a_fraction_in_the_notes_keeps_its_shape(qt_application):
    latex = r"\frac{1}{2}\|w\|^2"
    ((_, box),) = rich_text._laid_out((Span(latex, is_formula=True),), 900, 35)[1].values()
    drawn = QSvgRenderer(typeset(latex, "#000000")).viewBoxF()
    assert box.width() / box.height() == pytest.approx(drawn.width() / drawn.height())
