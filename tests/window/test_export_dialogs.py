"""The export dialogs, and exports that run beside the window."""

from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QPushButton

from svmdesk.document import edits
from svmdesk.document.presets import GENERATORS
from svmdesk.svm.kernels import RBF
from svmdesk.tasks.catalogue import solve_scene
from svmdesk.ui.export import animations, figures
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
        app.window.exports.export_figure_to(path, ".pdf", figures.natural_size("canvas"), "canvas")
        app.settle()
        with pypdfium2.PdfDocument(path) as document:
            pictures.append(np.array(document[0].render().to_pil(), float))
    assert np.abs(pictures[0] - pictures[1]).mean() < 0.05


def test_a_crowd_in_an_svg_is_brief_and_looks_as_its_outlines_do(qt_application, monkeypatch):
    scene = replace(GENERATORS["moons"].scene(1500, 0.5, 0), column_names=("</text>", "b"))
    outcome, pictures, sizes = solve_scene(scene), [], []
    for few in (drawing._FEW_MARKS, 10**6):
        monkeypatch.setattr(drawing, "_FEW_MARKS", few)
        content = figures.encode([outcome], ".svg", figures.natural_size("canvas"))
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
    figure = figures.FigureExport(solve_scene(scene), figures.natural_size("canvas"))
    image = figures.as_pillow(figure.image())
    errors = abs(np.array(animations._with_palette(image).convert("RGB"), int) - image).max(axis=2)
    assert np.percentile(errors, 90) <= 2 and errors.max() < 40
