"""Presenting with a clicker and a mouse, and how the window's room is shared."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QSize
from PySide6.QtGui import QColor, QRegion
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QFileDialog

from svmdesk.document import edits
from svmdesk.document.outlook import Presenting
from svmdesk.document.presets import PRESETS
from svmdesk.formats.document.document_file import decode
from svmdesk.ui.look import theme
from svmdesk.ui.shell import presenting
from svmdesk.ui.shell.screens import Screens


def scene(**fields):
    return replace(edits.set_model(PRESETS["separable"].scene(), hard=False), **fields)


def presented(open_window, *scenes):
    app = open_window(*scenes)
    app.key("F5")
    app.rebuilt()
    return app


def run(app, *commands):
    for name in commands:
        app.window.commands[name].trigger()
        app.rebuilt() if name.startswith(("size", "language")) else QTest.qWait(5)
    app.settle()
    for _ in range(8):  # each layout tells the next
        QTest.qWait(1)


@pytest.mark.parametrize("key", ["PgDown", "Right", "Space"])
def test_next_reveals_and_then_moves_on_and_reaches_no_slider(open_window, key):
    app = presented(open_window, scene(notes="Why?", answer="Because."), scene())
    caption, seen = app.window.strip.caption, []
    app.window.model_bar.C.slider.setFocus()
    for pressed in (key, key, key, "Left", "PgUp"):
        app.key(pressed)
        QTest.qWait(5)
        seen.append((app.space.index, caption.text))
        assert caption.visibleRegion().boundingRect().height() == caption.height()
    assert seen == [(0, "Why?\nBecause."), (1, ""), (1, ""), (0, "Why?"), (0, "Why?")]
    assert not app.space.history.can_undo


def test_a_blank_screen_takes_the_next_key_or_click(open_window):
    app = presented(open_window, scene(presenting=Presenting(tools=True)), scene())
    place = app.at(3, 2)
    for key, wake in (("B", lambda: app.key("Right")), (".", lambda: app.click(place))):
        app.key(key)
        assert app.colour_at(place) == app.colour_at(QPoint(5, 5)) == QColor("black")
        wake()
        assert app.colour_at(place) != QColor("black")
        assert (app.space.index, len(app.points)) == (0, 14)
    assert app.canvas.tool is app.canvas.tools["point"]


def test_the_bar_comes_with_the_mouse_and_runs_the_lecture(open_window):
    app = presented(open_window, scene(), scene())
    buttons = app.window.clicker.buttons
    app.move(app.at(0, 0))
    app.click(buttons["next"])
    app.click(buttons["pen"])
    for undoing in ("undo", "restore"):
        app.drag(app.at(0, 0), app.at(1, 1))
        assert (app.space.index, len(app.space.scene.annotations)) == (1, 1)
        app.click(buttons[undoing])
        assert not app.space.scene.annotations
    app.click(buttons["back"])
    app.click(buttons["leave"])
    app.rebuilt()
    assert (app.space.index, app.window.isFullScreen()) == (0, False)


def test_a_scene_shows_its_own_figures_and_no_empty_panel(open_window):
    asked = edits.set_outlook(
        scene(presenting=Presenting(table=False, figures=("b",))), hides_answers=True
    )
    app = presented(open_window, asked, scene())
    side, window = app.window.side, app.window
    assert not side.isVisible() and app.canvas.width() == window.width()
    assert window.strip.kernel.isVisible() and window.strip.kernel.text() == "Kernel: Linear"
    app.key("Space")
    app.settle()
    assert list(side.summary.shown) == ["b"] and 0 < side.width() < 0.35 * window.width()
    app.key("Space")
    menu = window.commands["figures"].menu()
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    assert list(side.summary.shown) == ["support", "errors"]


@pytest.mark.parametrize("view", ["lift", "loss"])
def test_a_view_fills_the_window_and_is_saved_so(app, view, tmp_path):
    run(app, f"view_{view}", "fill")
    sheet = app.window.dock.sheet
    assert sheet.width() == 1280 and sheet.height() > 540 and not app.canvas.isVisible()
    app.window.files.save_to(tmp_path / "a.svmdesk")
    assert decode((tmp_path / "a.svmdesk").read_bytes())[0].outlook.view_fills
    run(app, f"view_{view}")
    assert app.canvas.isVisible() and app.table.isVisible() and app.canvas.height() > 500


@pytest.mark.parametrize("size", ["1.5", "2"])
def test_text_keeps_the_chosen_size_and_no_button_is_cut(app, size):
    run(app, f"size_{size}", "view_smo")
    window = app.window
    assert window.dock.sheet.magnification == app.canvas.magnification == float(size)
    assert window.size() == QSize(1280, 800)
    for button in window.tool_bar.findChildren(QAbstractButton):
        if button.isVisible():
            assert button.width() >= button.sizeHint().width()
            assert window.tool_bar.rect().contains(button.geometry())
    app.key("F5")
    app.rebuilt()
    assert theme.scale() >= float(size) <= window.dock.sheet.magnification


def test_next_shows_all_of_a_view_that_is_too_large_before_it_moves_on(open_window):
    wide = edits.set_outlook(scene(), view="formulas", view_fills=True)
    app = presented(open_window, wide, wide)
    run(app, "size_2")
    sheet, seen = app.window.dock.sheet.viewport(), QRegion()
    assert sheet.visibleRegion().boundingRect().width() < sheet.width()
    for _ in range(20):
        if app.space.index == 0:
            seen += sheet.visibleRegion()
            app.key("PgDown")
    run(app)
    assert app.space.index == 1 and sheet.visibleRegion().contains(QPoint())
    assert (QRegion(sheet.rect().adjusted(0, 0, -20, -20)) - seen).isEmpty()


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_large_banner_keeps_its_size_and_covers_no_point(open_window, language):
    app = presented(open_window, edits.set_model(PRESETS["outlier"].scene(), hard=True))
    run(app, "size_2", f"language_{language}")
    banner, canvas = app.window.banner, app.canvas
    plot = canvas.transform().mapRect(canvas.projection.rect).toRect()
    assert banner.isVisible() and app.window.content.rect().contains(banner.geometry())
    assert banner.mapToGlobal(QPoint()).y() > canvas.mapToGlobal(plot.bottomLeft()).y()
    assert banner.font().pixelSize() >= 26


@pytest.mark.parametrize("view", ["compare", "lift"])
def test_a_complaint_shows_where_a_view_has_taken_the_canvas_away(open_window, view):
    app = presented(open_window, edits.set_outlook(scene(), view=view, view_fills=view == "lift"))
    assert not (app.canvas.isVisible() or app.window.banner.isVisible())
    app.space.complain("No.")
    run(app)
    assert app.window.banner.text == "No." and not app.window.banner.visibleRegion().isEmpty()
    app.click(app.window.banner.button)
    assert not app.window.banner.isVisible()


def test_the_scale_follows_the_screen(open_window, monkeypatch):
    app = presented(open_window)
    monkeypatch.setattr(presenting, "scale_for", lambda screen, size: 1.75)
    app.window.screen().geometryChanged.emit(app.window.screen().geometry())
    app.rebuilt()
    assert theme.scale() == 1.75 and app.window.isFullScreen()


def test_a_chosen_screen_that_is_unplugged_gives_way(app):
    app.window.preferences.set("screen", "projector")
    assert Screens(app.window, app.window.preferences).target is app.window.screen()


def test_beside_a_view_six_rows_show_and_the_support_vectors_lead(open_window):
    app = open_window(scene(notes="Look."))
    app.window.resize(1366, 700)
    run(app, "view_loss")
    assert app.table.rowAt(app.table.viewport().height()) >= 6
    assert app.space.rows.is_support[app.table.listing.order[:3]].all()
    run(app, "view_loss")
    assert app.column(0)[:3] == ["1", "2", "3"]


def test_a_drop_down_list_is_not_grey(app):
    app.click(box := app.window.model_bar.kernel)
    QTest.qWait(20)
    place = box.view().visualRect(box.model().index(2, 0)).topLeft() + QPoint(110, 4)
    assert box.view().viewport().grab().toImage().pixelColor(place) == theme.current().paper
    box.hidePopup()


def test_the_file_dialog_is_translated(app):
    run(app, "language_ja")
    dialog = QFileDialog(app.window, options=QFileDialog.Option.DontUseNativeDialog)
    dialog.show()
    assert QTest.qWaitForWindowActive(dialog)
    app.wait(dialog.focusWidget)
    QTest.qWait(20)
    labels = QFileDialog.DialogLabel
    for label in (labels.LookIn, labels.FileName, labels.FileType):
        assert not dialog.labelText(label).isascii()
    dialog.close()
