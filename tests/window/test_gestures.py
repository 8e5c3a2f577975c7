import numpy as np
import pytest
from driving import CTRL, RIGHT, SHIFT
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.ui.look import theme


def test_it_opens_solved_and_paints_each_class_on_its_side(app):
    assert "svmdesk" in app.window.windowTitle()
    assert app.window.side.summary.figures["width"].text == "2.137"
    colours = theme.current()
    assert app.colour_at(app.point(1)) == colours.of_class(1)
    assert app.colour_at(app.point(9)) == colours.of_class(-1)
    assert app.colour_at(app.at(3.5, 2.5)) == colours.tint_of(1)
    assert app.colour_at(app.at(-3.5, -2.5)) == colours.tint_of(-1)


def test_clicks_place_points_of_either_class(app):
    app.click(app.at(1, 2))
    app.click(app.at(-1, 3), RIGHT)
    app.click(app.at(-2, 3), modifier=SHIFT)
    app.click(app.window.tool_bar.buttons["class_2"])
    app.click(app.at(-3, 3))
    assert list(app.points.t[14:]) == [1, -1, -1, -1]
    np.testing.assert_allclose(
        app.points.values[14:], [[1, 2], [-1, 3], [-2, 3], [-3, 3]], atol=0.02
    )


def test_a_click_that_slips_is_a_click_and_a_drag_pans(app):
    before, start = app.canvas.projection.extent, app.at(3, 3)
    app.drag(start, start + QPoint(3, 2))
    assert (len(app.points), app.canvas.projection.extent) == (15, before)
    app.drag(app.at(3, -3), target := app.at(2, -2))
    assert len(app.points) == 15
    assert (app.at(3, -3) - target).manhattanLength() <= 1


def test_the_solution_follows_a_drag_and_one_undo_takes_it_back(app):
    window = app.canvas.projection.extent
    app.drag(app.point(0), end := app.at(0.2, 0.6), release=False)
    app.settle()
    assert app.space.binary.fit.margin_width < 2
    assert "from the last solution" in app.window.status.state.text
    app.release(end)
    assert app.canvas.projection.extent == window
    app.key("Ctrl+Z")
    assert list(app.points.values[0]) == [1, 0.6]
    assert not app.space.history.can_undo
    app.key("Ctrl+Shift+Z")
    assert app.points.values[0, 0] == pytest.approx(0.2, abs=0.02)


def test_escape_leaves_the_drag_and_then_the_selection(app):
    app.drag(app.point(0), end := app.at(0, 2), release=False)
    app.key("Esc")
    app.move(end + QPoint(20, 0))
    app.release(end)
    assert (list(app.points.values[0]), len(app.points), list(app.space.selection)) == (
        [1, 0.6],
        14,
        [0],
    )
    assert not app.space.history.can_undo
    app.key("Esc")
    assert not len(app.space.selection)


def test_deleting_the_point_in_mid_drag(app):
    app.drag(app.point(0), end := app.at(0, 2), release=False)
    app.key("Del")
    app.move(end + QPoint(20, 0))
    app.release(end)
    assert list(app.points.ids) == list(range(1, 14))


def test_double_clicks(app):
    app.double_click(app.point(1))
    assert (app.points.t[1], len(app.points)) == (-1, 14)
    app.double_click(app.at(3, 3))
    assert list(app.points.t[14:]) == [1]


def test_selecting_moving_nudging_and_deleting(app):
    app.click(app.point(1))
    app.click(app.point(3), modifier=CTRL)
    app.drag(app.at(-4, 1.3), app.at(-1.6, 0.5), CTRL)
    assert list(app.space.selection) == [1, 3, 8, 10]
    before = app.points.values
    app.drag(app.point(1), app.at(1.8, 2.6))
    app.key("Right")
    shift = app.points.values - before
    np.testing.assert_allclose(shift[[1, 3, 8, 10]], [[0.05, 1]] * 4, atol=0.021)
    assert np.count_nonzero(shift.any(axis=1)) == 4
    app.key("Del")
    assert len(app.points) == 10


def test_the_menu_of_a_point_types_coordinates(app):
    if QApplication.platformName() == "wayland":
        pytest.skip("the compositor opens a menu only after a real click")
    app.click(app.point(1), RIGHT)
    menu = QApplication.activePopupWidget()
    assert [action.iconText() for action in menu.actions()][:2] == ["Flip Label", "Delete"]
    QTest.mouseClick(
        menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(menu.actions()[-1]).center()
    )
    editor = QApplication.activePopupWidget()
    editor.fields[0].setText("2.5")
    editor.fields[1].setText("up")
    QTest.keyClick(editor.fields[0], Qt.Key.Key_Return)
    assert "must be a number" in editor.fields[1].refusal
    editor.fields[1].setText("-1")
    QTest.keyClick(editor.fields[1], Qt.Key.Key_Return)
    assert list(app.points.values[1]) == [2.5, -1]


def test_a_brush_stroke_and_an_eraser_stroke_are_one_step_each(app):
    app.key("B")
    app.drag(app.at(1, 3), app.at(4, 3))
    sprayed = app.points.values[14:]
    assert len(sprayed) > 10
    assert abs(sprayed[:, 1] - 3).max() < 0.5
    app.key("E")
    app.drag(app.at(-1.5, 1.9), app.at(-1.8, -2))
    assert {8, 12, 13}.isdisjoint(app.points.ids)
    app.key("Ctrl+Z", "Ctrl+Z")
    assert list(app.points.ids) == list(range(14))


def test_snapping(app):
    app.key("G")
    app.click(app.at(2.9, -2.6))
    app.drag(app.point(0), app.at(0.55, 2.1))
    assert app.points.values[[14, 0]].tolist() == [[3, -2.5], [0.5, 2]]


def test_the_wheel_zooms_about_the_pointer_and_fit_returns(app):
    before, place = app.canvas.projection, app.canvas.projection.point(2, 1)
    none = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    turn = QWheelEvent(place, QPointF(), QPoint(), QPoint(0, 480), *none, False)
    QApplication.sendEvent(app.canvas.viewport(), turn)
    after = app.canvas.projection
    np.testing.assert_allclose(after.to_data(place), [2, 1], atol=0.01)
    assert after.pixel[0] == pytest.approx(after.pixel[1], rel=1e-3)
    assert after.pixel[0] < before.pixel[0] / 2
    app.key("F")
    np.testing.assert_allclose(app.canvas.projection.extent.x1, before.extent.x1)


def test_each_of_coincident_points_can_be_reached(open_window):
    app = open_window(Scene(Points.of([[0, 0], [0, 0], [0, 0], [2, 1]], [1, -1, 1, -1])))
    reached = []
    for _ in range(4):
        app.click(app.point(0))
        reached += list(app.space.selection)
    assert reached == [0, 1, 2, 0]
    app.click(app.point(0))
    app.drag(app.point(0), app.at(1, 1))
    assert list(app.points.values.any(axis=1)) == [False, True, False, True]


def test_an_empty_canvas_says_what_to_do_next(app):
    app.click(app.window.tool_bar.buttons["clear"])
    app.settle()
    assert "Click to place a point of class +1" in app.window.banner.text
    corner = app.canvas.mapFrom(app.window.content, app.window.banner.pos())
    assert corner.y() > app.canvas.projection.rect.bottom()  # not in the way
    app.click(app.at(0, 2))
    app.settle()
    assert "to place a −1 point" in app.window.banner.text
    app.click(app.at(0, -1), RIGHT)
    app.settle()
    assert not app.window.banner.isVisible()
