"""The export dialogs, and exports that run beside the window."""

import numpy as np
import pypdfium2
import pytest
from PySide6.QtWidgets import QPushButton

from svmdesk.ui.export import figures
from svmdesk.ui.look import theme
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
