"""A whole table in the window, driven by the mouse."""

import numpy as np
import pytest
from pixels import Shot
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from sklearn import datasets
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmdesk.document import edits
from svmdesk.document.column_edits import set_features
from svmdesk.document.presets import PRESETS
from svmdesk.formats.document.document_file import decode, encode
from svmdesk.teaching.catalogue import OVERLAYS, VIEWS
from svmdesk.ui.look import theme
from svmdesk.ui.panels.controls.names_dialog import NamesDialog

LEFT = Qt.MouseButton.LeftButton


def pick(app, box, index):
    app.click(box)
    listing = box.view()
    listing.scrollTo(item := box.model().index(index, 0))
    QTest.qWait(500)  # Qt takes a quicker click for the end of the one that opened the list
    QTest.mouseClick(listing.viewport(), LEFT, pos=listing.visualRect(item).center())
    app.settle()


def test_two_columns_get_no_more_controls(app):
    extra = app.window.column_bar, app.window.dock.tabs.tabs["table"]
    assert not any(each.isVisible() for each in extra)
    app.window.commands["preset_iris_all"].trigger()
    assert all(each.isVisible() for each in extra)


def test_a_tick_and_an_axis_are_one_undo_step_each(open_window):
    app = open_window(PRESETS["iris_all"].scene())
    bar = app.window.column_bar
    assert not (bar.across.isVisible() or bar.up.isVisible())  # in the margin plane
    app.click(app.window.plane_bar.slice)
    app.settle()
    pick(app, bar.across, 0)
    app.click(bar.chooser)
    listing = bar.features.list
    box = listing.visualItemRect(listing.item(1))
    QTest.mouseClick(listing.viewport(), LEFT, pos=QPoint(box.left() + 8, box.center().y()))
    bar.features.hide()
    for state in (((0, 2, 3), (0, 3)), ((0, 1, 2, 3), (0, 3)), ((0, 1, 2, 3), (2, 3))):
        assert (app.space.scene.model.features, app.space.scene.outlook.plane) == state
        app.space.undo()
    assert bar.across.currentText() == "petal length, cm"


def test_a_click_in_the_matrix_chooses_the_pair(open_window):
    app = open_window(set_features(PRESETS["iris_all"].scene(), [2, 3]))
    sheet = app.open_view("pairs")
    app.click(app.in_view(sheet.cell(0, 1).center()))
    assert app.space.scene.model.features == app.space.scene.outlook.plane == (1, 0)


def test_renaming(app):
    app.window.commands["names"].trigger()
    dialog = app.window.findChild(NamesDialog)
    QTest.keyClicks(dialog.columns[1], "<b>mass")
    QTest.keyClicks(dialog.classes[-1.0], "cats")
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    scene = app.space.scene
    assert (scene.column_names, scene.class_names) == (("", "<b>mass"), ("", "cats"))
    app.space.undo()
    assert app.space.scene.class_names == app.space.scene.column_names == ("", "")


def test_the_bars_give_scikit_learns_w(open_window):
    app = open_window(PRESETS["cancer"].scene())
    X, y = datasets.load_breast_cancer(return_X_y=True)
    w = SVC(kernel="linear", tol=1e-9).fit(StandardScaler().fit_transform(X), -y).coef_[0]
    shot = Shot(app, app.open_view("bars"))
    assert shot.written(f"{w.max():.3f}")


def test_a_bar_has_the_colour_of_the_class_that_it_favours(open_window):
    app = open_window(edits.set_outlook(PRESETS["iris_all"].scene(), problem=(-1.0, 2.0)))
    shot = Shot(app, app.open_view("bars"))
    assert shot.ink(theme.current().of_class(2.0)).sum() > 1000


def test_a_reopened_document_pictures_its_support_vectors(open_window):
    app = open_window(*decode(encode([PRESETS["digits"].scene()])))
    digits, sheet = datasets.load_digits(), app.open_view("pictures")
    kept = np.isin(digits.target, (3, 8))
    svc = SVC(kernel="linear", tol=1e-9).fit(digits.data[kept] / 16, digits.target[kept])
    frames = sheet.strips()[0][2]
    assert sorted(frames) == sorted(svc.support_)
    row, frame = next(iter(frames.items()))
    image, step = sheet.viewport().grab().toImage(), frame.width() / 8
    seen = [
        image.pixelColor((frame.topLeft() + QPointF(j + 0.5, i + 0.5) * step).toPoint()).lightness()
        for i, j in np.ndindex(8, 8)
    ]
    assert np.corrcoef(seen, digits.data[kept][row])[0, 1] < -0.95
    app.move(app.in_view(frame.center()))
    assert app.space.transient.hovered == app.points.ids[row]


@pytest.mark.parametrize("name", ["cancer", "digits"])
def test_from_a_preset_to_the_tuned_test_error(app, name):
    app.window.commands[f"preset_{name}"].trigger()
    pick(app, app.window.model_bar.kernel, app.window.model_bar.kernel.findData("rbf"))
    app.click(app.open_view("test").hold)
    sheet = app.open_view("tune")
    app.wait(lambda: sheet.study.findings and not sheet.study.is_running)
    app.click(sheet.best)
    app.open_view("test")
    scene = app.space.scene
    svc = SVC(C=scene.model.C, gamma=scene.model.kernel.gamma, tol=1e-9)
    peer = make_pipeline(StandardScaler() if name == "cancer" else None, svc)
    theirs = peer.fit(scene.points.values, scene.points.t).predict(scene.test_points.values)
    ours = app.space.extra("test").test
    np.testing.assert_array_equal(ours.predicted, theirs)
    assert ours.is_wrong.mean() < 0.05


@pytest.mark.parametrize("features", [range(30), (21, 4)])
def test_every_view_takes_a_wide_table(app, features, monkeypatch):
    monkeypatch.setattr("svmdesk.studies.race.BUDGET", 0.003)
    app.space.open([set_features(PRESETS["cancer"].scene(), features)])
    app.space.edit(lambda scene: edits.remove(scene, scene.points.ids[60:]))
    app.space.set_outlook(overlays=frozenset(OVERLAYS))
    for view in VIEWS:
        app.space.toggle_view(view)
        app.space.select(app.points.ids[:2])
        app.settle()
        app.move(app.within(app.canvas.viewport()))
        app.window.grab()
        assert "went wrong" not in app.window.banner.text, view
