"""The export dialogs, and exports that run beside the window."""

import base64
import io
import re
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QPushButton

from svmdesk.document import edits
from svmdesk.document.presets import GENERATORS
from svmdesk.document.scene import Comparison
from svmdesk.svm.kernels import RBF, Linear
from svmdesk.tasks.catalogue import solve_scene
from svmdesk.ui.export import animations, figures
from svmdesk.ui.export.captions import caption_of
from svmdesk.ui.export.handout import handout
from svmdesk.ui.export.running import run_through
from svmdesk.ui.export.web_page import web_page
from svmdesk.ui.look import theme
from svmdesk.ui.painting import drawing
from svmdesk.ui.shell.files.export_dialogs import AnimationDialog, FigureDialog
from svmdesk.ui.shell.files.export_progress import ExportProgress


def test_a_column_is_previewed_and_printed_at_its_size(app, answer, monkeypatch, tmp_path):
    def choose(dialog):
        dialog.kind.setCurrentIndex(2)
        dialog.purpose.setCurrentIndex(2)
        dialog.captioned.click()
        app.wait(lambda: not dialog.preview.pixmap().isNull())
        shown = dialog.preview.pixmap()
        assert shown.width() / shown.height() == pytest.approx(1340 / 1260, abs=0.01)
        return True

    answer(path=tmp_path / "a.pdf")
    monkeypatch.setattr(FigureDialog, "exec", choose)
    app.key("Ctrl+E")
    app.settle()
    with pypdfium2.PdfDocument(tmp_path / "a.pdf") as document:
        assert document[0].get_width() == pytest.approx(85 / 25.4 * 72, abs=1)
        assert "C = 1" in " ".join(document[0].get_textpage().get_text_range().split())


def panels(setting, values):
    scene = edits.set_kernel(GENERATORS["moons"].scene(40, 0.6, 0), RBF(0.5))
    scene = replace(scene, comparison=Comparison(setting, tuple(values.split())))
    return edits.set_outlook(edits.set_model(scene, C=7.0), view="compare")


def read(pdf):
    """The first page's size, its text, and the size of the type in which "Support" is set."""
    with pypdfium2.PdfDocument(pdf) as document:
        words = document[0].get_textpage()
        _, bottom, _, top = words.get_charbox(words.search("Support").get_next()[0])
        text = " ".join(words.get_text_range().split())
        return document[0].get_size(), text, (top - bottom) / 0.75  # a capital's share of it


@pytest.mark.parametrize("values", ["1 10", "1 10 100", "1 2 10 100", "1 2 3 4 10 100"])
@pytest.mark.parametrize(
    ("purpose", "room", "least"), [(1, (960, 540), 10), (2, (85 / 25.4 * 72, 560), 5)]
)
def test_with_compare_open_the_figure_is_the_panels_in_type_that_suits_its_size(
    open_window, answer, monkeypatch, tmp_path, values, purpose, room, least
):
    def choose(dialog):
        dialog.kind.setCurrentIndex(2)
        dialog.purpose.setCurrentIndex(purpose)
        dialog.captioned.click()
        return True

    app = open_window(panels("C", values))
    answer(path=tmp_path / "a.pdf")
    monkeypatch.setattr(FigureDialog, "exec", choose)
    app.key("Ctrl+E")
    app.settle()
    size, text, points = read(tmp_path / "a.pdf")
    assert max(np.divide(size, room)) == pytest.approx(1, abs=0.01)
    assert points >= least
    assert all(f"C = {each} " in text for each in values.split())
    assert "γ = 0.5" in text and "C = 7" not in text


@pytest.mark.parametrize("view", ["lift", "gram", "roc", "loss"])
def test_a_view_sized_for_a_slide_fits_on_one(app, view):
    dialog = FigureDialog(view, app.space.scene, QSize(800, 600), "", app.window)
    dialog.purpose.setCurrentIndex(1)
    dialog.drop_preview()
    assert max(np.divide(dialog.chosen().size.toTuple(), (1920, 1080))) == 1


@pytest.mark.parametrize(
    ("setting", "values", "shared"),
    [
        ("gamma", "0.5 2", "Classification (C-SVC), RBF, C = 7"),
        ("kernel", "linear rbf", "Classification (C-SVC), C = 7"),
        ("model", "svm nu-svc knn", "RBF, γ = 0.5"),
        ("model", "perceptron knn", ""),
    ],
)
def test_the_panels_caption_states_only_what_they_share(setting, values, shared):
    caption = caption_of(solve_scene(panels(setting, values)), view="compare")
    assert caption.partition(": ")[2] == shared


def test_on_a_handout_the_panels_take_the_canvas_s_place(qt_application):
    _, text, points = read(run_through(handout([panels("C", "1 2 3 4 10 100")])))
    assert text.count("Support vectors") == 6 and "C = 7" not in text
    assert points >= 8


def test_a_handout_has_the_panels_though_the_scenes_own_model_has_no_solution(qt_application):
    scene = edits.set_model(edits.set_kernel(panels("C", "1 10"), Linear()), hard=True)
    assert not solve_scene(scene).has_solution
    assert read(run_through(handout([scene])))[1].count("Support vectors") == 2


@pytest.mark.parametrize(
    ("scene", "has_panels"),
    [
        (edits.set_outlook(panels("C", "1 10"), hides_answers=True), True),
        (panels("kernel", "linear unheard-of"), False),
    ],
)
def test_a_handout_shows_hidden_panels_blank_and_unusable_ones_not_at_all(
    qt_application, scene, has_panels
):
    with pypdfium2.PdfDocument(run_through(handout([scene]))) as document:
        text = " ".join(document[0].get_textpage().get_text_range().split())
    assert ("C = 10" in text, "Support" in text, "C = 7" in text) == (
        has_panels,
        *[not has_panels] * 2,
    )


@pytest.mark.parametrize("is_hidden", [False, True])
def test_a_web_page_has_the_panels_with_their_solutions_unless_hidden(qt_application, is_hidden):
    scene = edits.set_outlook(panels("C", "1 2 10 100"), hides_answers=is_hidden)
    page = run_through(web_page([scene], "Panels")).decode()
    (encoded,) = re.findall(r'alt="Every SVM here[^"]*" src="[^,]*,([^"]*)"', page)
    picture = np.array(Image.open(io.BytesIO(base64.b64decode(encoded))).convert("RGB"), int)
    for half in np.array_split(picture, 2):
        for quarter in np.array_split(half, 2, axis=1):
            warmth = quarter[..., 0] - quarter[..., 2]
            assert (warmth > 150).any() and (warmth < -120).any()  # points of both classes
            assert (np.mean(abs(warmth) > 12) > 0.3) != is_hidden  # the regions' tint


def test_a_cancelled_animation_leaves_no_file(app, answer, monkeypatch, tmp_path):
    answer(path=tmp_path / "a.gif")
    monkeypatch.setattr(AnimationDialog, "exec", lambda dialog: True)
    app.window.commands["animation"].trigger()
    progress = app.window.findChild(ExportProgress)
    app.wait(lambda: progress.value() > 0)
    progress.findChild(QPushButton).click()
    app.settle()
    assert not (tmp_path / "a.gif").exists()
    assert not app.space.complaint


def test_the_window_keeps_its_theme_while_a_page_is_made_on_white(app, answer, tmp_path):
    theme.apply("dark", 1.0)
    answer(path=tmp_path / "a.html")
    app.window.commands["web_page"].trigger()
    assert theme.current().paper.lightness() < 128
    app.settle()
    assert b'type="range"' in (tmp_path / "a.html").read_bytes()


def test_a_crowded_figure_is_the_same_from_another_thread(app, monkeypatch, tmp_path):
    pictures = []
    for crowded in (10**6, 0):
        monkeypatch.setattr(figures, "_CROWDED", crowded)
        path = tmp_path / f"{crowded}.pdf"
        app.window.exports.export_figure_to(
            path, ".pdf", figures.natural_size("canvas", app.space.scene), "canvas"
        )
        app.settle()
        with pypdfium2.PdfDocument(path) as document:
            pictures.append(np.array(document[0].render().to_pil(), float))
    assert np.abs(pictures[0] - pictures[1]).mean() < 0.05


def test_a_crowd_in_an_svg_is_brief_and_looks_as_its_outlines_do(qt_application, monkeypatch):
    scene = replace(GENERATORS["moons"].scene(1500, 0.5, 0), column_names=("</text>", "b"))
    outcome, pictures, sizes = solve_scene(scene), [], []
    for few in (drawing._FEW_MARKS, 10**6):
        monkeypatch.setattr(drawing, "_FEW_MARKS", few)
        content = figures.encode([outcome], ".svg", figures.natural_size("canvas", scene))
        image = QImage(1600, 1200, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            QSvgRenderer(content).render(painter)
        pictures.append(np.array(figures.as_pillow(image), float))
        sizes.append(len(content))
    assert np.abs(pictures[0] - pictures[1]).max() < 30 and sizes[0] < sizes[1] / 2


@pytest.mark.parametrize("dashes", [None, (8, 5)])
def test_a_draft_of_a_curve_lies_where_the_curve_does(qt_application, dashes):
    turn = np.linspace(0, 5, 60)
    line, pen = 100 + 80 * np.c_[np.cos(turn), np.sin(turn)], theme.pen(QColor("black"), 2, dashes)
    inks = []
    for draw, lines in ((drawing.polyline, line), (drawing.draft_lines, [line])):
        image = QImage(200, 200, QImage.Format.Format_RGB32)
        image.fill(QColor("white"))
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw(painter, pen, lines)
        inks.append(255 - np.array(figures.as_pillow(image), float))
    assert np.abs(inks[0] - inks[1]).sum() < 0.2 * inks[0].sum()


def test_a_frame_of_an_animation_keeps_the_tint_smooth_and_rare_colours_true(qt_application):
    scene = edits.set_kernel(GENERATORS["moons"].scene(200, 0.9, 0), RBF(0.5))
    figure = figures.FigureExport(solve_scene(scene), figures.natural_size("canvas", scene))
    image = figures.as_pillow(figure.image())
    errors = abs(np.array(animations._with_palette(image).convert("RGB"), int) - image).max(axis=2)
    assert np.percentile(errors, 90) <= 2 and errors.max() < 40
