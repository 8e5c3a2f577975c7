import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from svmdesk.document import edits
from svmdesk.document.feature_map import FeatureMap
from svmdesk.document.presets import PRESETS
from svmdesk.teaching.catalogue import OVERLAYS, VIEWS
from svmdesk.ui.panels.controls.coordinates import QueryEditor


def test_a_map_is_typed_and_a_drag_out_of_its_domain_gets_a_sentence(app):
    window, space = app.window, app.window.workspace
    assert not window.map_bar.isVisible()
    window.commands["feature_map"].trigger()
    app.type("x1, log(x2 + 2")
    assert "not closed" in window.map_bar.refusal.text()
    app.type("x1, log(x2 + 2)")
    app.settle()
    app.drag(app.point(0), app.at(1, -2.3))
    app.settle()
    assert "at point 1" in window.banner.text
    assert space.field is None
    space.undo()
    app.settle()
    assert space.field.boundary


def test_one_feature_moves_along_the_line_and_keeps_the_other_column(app):
    space, before = app.window.workspace, app.points.values
    app.window.commands["one_feature"].trigger()
    app.settle()
    app.drag(app.at(3.6, 0), app.at(4, 2))
    assert app.points.values[4, 0] == pytest.approx(4, abs=0.05)
    app.window.commands["one_feature"].trigger()
    assert np.array_equal(space.scene.places[:, 1], before[:, 1])


def test_a_click_with_the_probe_asks_and_hidden_answers_give_nothing_away(app):
    space = app.window.workspace
    space.toggle_overlay("probe")
    app.click(app.at(0, -1))
    assert space.scene.queries[0] == pytest.approx((0, -1), abs=0.05)
    space.toggle_hiding()
    app.settle()
    hidden = app.window.canvas.grab().toImage()
    space.edit(lambda scene: edits.set_model(scene, C=0.01))
    app.settle()
    assert app.window.canvas.grab().toImage() == hidden
    app.click(app.at(0, -1))
    assert not space.scene.queries
    space.undo()
    assert space.scene.queries


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("parabola", "x1, x1^2"),
        ("rings_rbf", "1/x1, sqrt(x2 + 3)"),
        ("iris", "log(x1), x2"),
        ("sine", "x1, 1/x1"),
    ],
)
def test_every_view_and_overlay_takes_a_map(app, name, text):
    space = app.window.workspace
    scene = edits.set_model(PRESETS[name].scene(), feature_map=FeatureMap.parse(text))
    space.open([edits.ask_at(scene, [2, 1])])
    space.set_outlook(overlays=frozenset(OVERLAYS))
    for view in VIEWS:
        space.toggle_view(view)
        space.select(space.scene.points.ids[:2])
        app.settle()
        app.move(app.at(2.2, 0.5))
        app.window.grab()
        assert "went wrong" not in app.window.banner.text, view


def test_the_kernel_box_opens_the_map_and_coordinates_can_be_typed(app):
    window, space = app.window, app.window.workspace
    box = window.model_bar.kernel
    box.setCurrentIndex(box.count() - 1)
    box.activated.emit(box.count() - 1)
    assert window.map_bar.isVisible()
    assert box.currentData() == "linear"
    window.commands["ask"].trigger()
    across, up = window.findChild(QueryEditor).fields
    across.setText("30")
    up.setText("−2")
    QTest.keyClick(up, Qt.Key.Key_Return)
    assert space.scene.queries == ((30, -2),)
    assert space.scene.extent.x1[1] > 30


@pytest.mark.parametrize("view", ["race", "path", "smo", "tune"])
def test_nothing_is_studied_under_a_map_that_is_undefined(app, view):
    app.space.edit(lambda scene: edits.set_model(scene, feature_map=FeatureMap.parse("log(x1)")))
    sheet = app.open_view(view)
    assert sheet.study.key is None and "undefined" in sheet.obstacle()
