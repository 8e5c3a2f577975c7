"""Scenes, presenting, the look, and use without a mouse."""

import json
import re

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QDialogButtonBox,
    QLineEdit,
    QScrollBar,
    QTextBrowser,
    QWidget,
)

from svmdesk.formats.document.document_file import decode
from svmdesk.teaching.catalogue import VIEWS
from svmdesk.text.markup import plain_text
from svmdesk.text.resources import RESOURCES
from svmdesk.ui.look import theme
from svmdesk.ui.shell import help


def titles(app):
    return [scene.title for scene in app.space.scenes]


def test_scenes_are_added_renamed_reordered_deleted_and_all_undone(app, tmp_path):
    app.key("Ctrl+D")
    app.window.commands["rename_scene"].trigger()
    app.type("copy")
    app.window.commands["notes"].trigger()
    QTest.keyClicks(app.window.focusWidget(), "why <b>")
    app.key("Esc", "Ctrl+M")
    tabs = app.window.strip.tabs
    QTest.qWait(1)
    app.drag(
        app.within(tabs, tabs.tabRect(1).center()),
        app.within(tabs, tabs.tabRect(0).center() - QPoint(6, 0)),
    )
    assert (titles(app), app.space.index) == (["copy", "Separable", ""], 0)
    app.window.files.save_to(tmp_path / "a.svmdesk")
    assert decode((tmp_path / "a.svmdesk").read_bytes())[0].notes == "why <b>"
    app.window.commands["delete_scene"].trigger()
    for _ in range(6):
        app.key("Ctrl+Z")
    assert (titles(app), app.space.history.can_undo) == (["Separable"], False)
    for _ in range(6):
        app.key("Ctrl+Y")
    assert titles(app) == ["Separable", ""]


def test_presenting_stays_live_and_one_key_restores_the_scene(app):
    app.window.commands["3-slack"].trigger()
    app.key("F5")
    app.rebuilt()
    assert app.window.isFullScreen() and not app.window.tool_bar.isVisible()
    app.key("PgDown", "PgDown", "A")
    app.settle()
    assert app.window.strip.caption.text.endswith(plain_text(app.space.scenes[1].answer))
    app.drag(app.point(7), app.at(2, 1))
    app.settle()
    assert (
        app.points.values[7] == pytest.approx([2, 1], abs=0.05)
        and not app.space.rows.is_error.any()
    )
    app.key("R")
    app.settle()
    assert app.space.rows.is_error.sum() == 1 and app.window.strip.caption.text == plain_text(
        app.space.scene.notes
    )
    app.key("Esc")
    app.rebuilt()
    assert not app.window.isFullScreen() and app.window.files.storage.path is None


def test_the_look_changes_at_once_keeps_the_work_and_is_remembered(open_window):
    app = open_window()
    app.click(app.at(3, 2))
    for name in ("theme_dark", "language_ja", "size_1.3", "symbol_y"):
        app.window.commands[name].trigger()
        app.rebuilt()
    assert (
        app.colour_at(app.point(1)) == theme.current().of_class(1)
        and theme.current().paper.lightness() < 50
    )
    assert app.window.side.summary.figures["width"].caption == "マージン幅"
    assert app.window.side.summary.figures["balance"].caption == "Σαy"
    box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    assert box.buttons()[0].text() == "キャンセル"
    app.key("Ctrl+Z")
    assert len(app.points) == 14
    app.window.close()
    assert open_window().window.appearance == ("ja", "dark", "1.3", "y")


def test_a_point_is_placed_moved_and_found_again_without_a_mouse(app):
    app.key("2", "N")
    start = app.points.values[-1].copy()
    app.key("Shift+Up", "Esc", "[", "X")
    assert app.points.values[-1, 1] > start[1] and (len(app.points), app.points.t[-1]) == (15, 1)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_controls_have_names_and_fit_a_small_screen(app, language, monkeypatch):
    monkeypatch.setattr("svmdesk.studies.race.BUDGET", 0.003)
    app.window.commands[f"language_{language}"].trigger()
    app.rebuilt()
    app.window.resize(1024, 768)
    app.window.commands["8-beyond"].trigger()
    app.choose_kernel("poly")
    app.click(app.window.model_bar.standardize)
    for name, view in VIEWS.items():
        if not view.is_offered(app.space.scene):
            app.window.commands["preset_digits"].trigger()
            QTest.qWait(1)
        app.open_view(name)
        assert app.window.size().toTuple() == (1024, 768)
        for widget in (each for each in app.window.findChildren(QWidget) if each.isVisible()):
            if isinstance(widget, QAbstractButton):
                assert widget.text() or widget.accessibleName()
                assert widget.width() >= widget.fontMetrics().horizontalAdvance(
                    widget.text()[:1]
                    if hasattr(widget, "defaultAction") and widget.defaultAction()
                    else widget.text()
                ), widget.text()
            elif isinstance(widget, QAbstractSlider | QComboBox | QAbstractSpinBox | QLineEdit):
                is_part = isinstance(widget, QScrollBar) or isinstance(
                    widget.parent(), QAbstractSpinBox
                )
                assert is_part or widget.accessibleName()


def test_no_key_has_two_meanings_and_help_lists_them(app):
    keys = [key.toString() for action in app.window.commands.values() for key in action.shortcuts()]
    assert len(keys) == len(set(keys))
    sheet = help.show_shortcuts(app.window.commands.values(), app.window).findChild(QTextBrowser)
    assert re.search(r"F5\s+Present", sheet.toPlainText())
    assert re.search(
        r"numba\s+\d", help.show_about(app.window).findChild(QTextBrowser).toPlainText()
    )


def luminance(colour):
    linear = [
        c / 12.92 if c < 0.04045 else ((c + 0.055) / 1.055) ** 2.4
        for c in QColor(colour).getRgbF()[:3]
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


@pytest.mark.parametrize(("name", "least"), [("light", 4.5), ("dark", 4.5), ("contrast", 7)])
def test_text_meets_the_contrast_of_wcag(name, least):
    colours = json.loads((RESOURCES / f"themes/{name}.json").read_bytes())
    for text in ("ink", "muted", "accent", "good", "bad"):
        for ground in ("paper", "panel", "hovered"):
            low, high = sorted(luminance(colours[key]) for key in (text, ground))
            assert high / low >= least, (text, ground)
