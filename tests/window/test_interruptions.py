"""What happens to a drag, a key or the focus when something else comes between."""

import importlib
import pkgutil

import numpy as np
import pytest
from driving import LEFT, RIGHT
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

import svmdesk.ui
from svmdesk.document.presets import PRESETS
from svmdesk.document.scene import Scene
from svmdesk.ui.look.guard import qt_overrides


def separable():
    return PRESETS["separable"].scene()


@pytest.mark.parametrize(
    ("key", "left"), [("Del", [0, 0]), ("PgDown", [14, 0]), ("Ctrl+M", [14, 0, 0])]
)
@pytest.mark.parametrize("has_moved", [False, True])
def test_a_held_button_does_nothing_once_its_points_have_gone(open_window, key, left, has_moved):
    app = open_window(separable(), Scene())
    app.key("Ctrl+A")
    start = end = app.point(0)
    if has_moved:
        app.drag(start, end := app.at(0, 2), release=False)
    else:
        app.press(start)
    app.key(key)
    app.move(end := end + QPoint(30 * has_moved, 0))
    app.release(end)
    assert [len(scene.points) for scene in app.space.scenes] == left


def test_a_click_that_began_before_a_page_turn_places_no_point(open_window):
    app = open_window(separable(), Scene())
    app.press(place := app.at(3, 3))
    app.key("PgDown")
    app.release(place)
    assert [len(scene.points) for scene in app.space.scenes] == [14, 0]


def test_an_exception_in_an_event_handler_is_reported_and_survived(app, monkeypatch, logged_errors):
    monkeypatch.setattr(app.canvas.tool, "press", lambda event: np.zeros(0)[np.array([-1])])
    app.click(app.at(3, 3))
    assert "IndexError" in logged_errors.pop()


def test_every_method_that_qt_calls_is_guarded():
    found = []
    for module in pkgutil.walk_packages(svmdesk.ui.__path__, "svmdesk.ui."):
        for kind in vars(importlib.import_module(module.name)).values():
            if isinstance(kind, type) and kind.__module__ == module.name:
                found += [vars(kind)[name] for name in qt_overrides(kind)]
    assert len(found) > 40
    assert [method.__qualname__ for method in found if not hasattr(method, "__wrapped__")] == []


def test_a_drag_that_did_not_begin_in_the_path_sets_nothing(app):
    sheet = app.open_view("path")
    app.click(sheet.play)
    app.click(sheet.play)
    app.key("H")
    C, place = app.space.scene.model.C, app.in_view(QPointF(200, 80))
    app.press(place)
    app.key("H")
    app.settle()
    app.move(place + QPoint(40, 0))
    app.release(place)
    assert app.space.scene.model.C == C


@pytest.mark.parametrize("preset", ["separable", "iris", "sine"])
def test_escape_during_a_drag_keeps_redo(open_window, preset):
    app = open_window(PRESETS[preset].scene())
    app.key("N", "Ctrl+Z")
    app.settle()
    app.drag(app.point(0), end := app.point(0) + QPoint(40, -30), release=False)
    app.settle()
    app.key("Esc")
    app.release(end)
    assert (app.space.history.can_undo, app.space.history.can_redo) == (False, True)


def test_the_focus_of_a_hidden_control_goes_to_the_canvas(open_window):
    app = open_window(separable(), Scene())
    app.click(app.open_view("test").hold)
    app.open_view("probability")
    app.key("F")
    assert (app.space.scene.title, app.window.focusWidget()) == ("Separable", app.canvas)


def test_a_clickers_keys_neither_pick_a_tool_nor_move_a_slider(app):
    app.key("F5")
    app.rebuilt()
    app.key("B", "E", "G")
    assert app.canvas.tool is app.canvas.tools["point"] and not app.canvas.snaps
    app.window.model_bar.C.slider.setFocus()
    app.key("PgDown", "PgUp", "PgUp")
    assert not app.space.history.can_undo


def test_what_is_typed_into_a_cell_stays_with_its_scene(open_window):
    app = open_window(separable(), separable())
    app.double_click(app.cell(0, 2))
    app.type("7", then="PgDown")
    app.click(app.at(3, 3), RIGHT)
    assert [scene.points.values[0, 0] for scene in app.space.scenes] == [7, 1]


def test_the_generator_lets_go_when_the_page_turns(open_window):
    app = open_window(Scene(), separable())
    app.window.commands["generate_moons"].trigger()
    app.window.commands["next_scene"].trigger()
    app.window.generator.count.setValue(60)
    assert [len(scene.points) for scene in app.space.scenes] == [200, 14]


def test_the_best_cell_is_of_the_scene_in_view(open_window):
    app = open_window(PRESETS["rings_rbf"].scene(), separable())
    app.space.turn_to(1)
    app.open_view("tune")
    app.space.turn_to(0)
    sheet = app.open_view("tune")
    app.space.turn_to(1)
    QTest.mouseClick(sheet.best, LEFT)
    assert not app.space.history.can_undo
    app.settle()
    assert sheet.study.findings.parameter is None and sheet.best.isEnabled()
    app.click(app.at(3, 3))
    assert not sheet.best.isEnabled()


def test_the_menus_name_keys_that_keyboards_have(open_window, monkeypatch):
    real, standard = QKeySequence.keyBindings, QKeySequence.StandardKey
    as_on_x11 = {standard.SaveAs: "Shift+Save", standard.Quit: "Exit"}
    monkeypatch.setattr(
        QKeySequence,
        "keyBindings",
        lambda key: [QKeySequence(as_on_x11[key])] if key in as_on_x11 else real(key),
    )
    commands = open_window().window.commands
    assert [commands[name].shortcut().toString() for name in ("save_as", "quit")] == [
        "Ctrl+Shift+S",
        "Ctrl+Q",
    ]
