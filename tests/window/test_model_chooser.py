"""Choosing a model and weighing points in the window."""

import numpy as np
import pytest
from sklearn.svm import SVC, OneClassSVM

from svmdesk.document.presets import GENERATORS
from svmdesk.formats.document.document_file import decode, encode


@pytest.fixture
def unbalanced(open_window):
    return open_window(GENERATORS["moons"].scene(60, 0.3, 1, ratio=4))


def choose(app, command):
    app.window.commands[command].trigger()
    app.settle()


def test_the_first_screen_has_neither_chooser_nor_weights(app):
    assert not app.window.model_bar.task.isVisible()
    assert not app.window.weight_bar.isVisible()


def test_a_heavier_point_is_larger_and_pulls_harder(unbalanced):
    app = unbalanced
    row = int(np.argmax(app.space.outcome.rows["xi"]))
    app.click(app.point(row))
    beside = app.point(row) + type(app.point(row))(0, 9)
    app.key("Esc")
    before = app.colour_at(beside)
    app.click(app.point(row))
    app.key(">", ">", ">", "Esc")
    app.settle()
    assert before != app.colour_at(beside) == app.colour_at(app.point(row) + type(beside)(0, 4))
    scene, weights = app.space.scene, np.where(np.arange(60) == row, 8.0, 1.0)
    kernel = scene.model.kernel
    peer = SVC(C=scene.model.C, kernel=kernel.name, tol=1e-9, **kernel.values)
    peer.fit(scene.points.values, scene.points.t, sample_weight=weights)
    theirs = peer.decision_function(scene.points.values)
    np.testing.assert_allclose(app.space.outcome.fit.f, theirs, atol=2e-5)
    assert np.array_equal(decode(encode([scene]))[0].points.weights, weights)


def test_weighing_the_classes_starts_balanced_and_undoes(unbalanced):
    app = unbalanced
    choose(app, "class_weight")
    bar = app.window.weight_bar
    assert bar.balanced.isChecked()
    assert [control.field.text() for control in bar.controls[:2]] == ["2.5", "0.625"]
    choose(app, "undo")
    assert not bar.isVisible()


def test_one_class_starts_with_the_rbf_and_follows_a_drag(app):
    choose(app, "task_one-class")
    assert app.window.model_bar.task.isVisible()
    app.drag(app.point(0), app.at(0.2, 0.6), release=False)
    app.settle()
    X = app.points.values
    theirs = OneClassSVM(gamma=0.5, tol=1e-9).fit(X).decision_function(X)
    np.testing.assert_allclose(app.space.outcome.rows["f"], theirs, atol=2e-5)
    outliers, aim, support = map(float, app.window.side.summary.figures["facts"].text.split("≤"))
    assert (outliers, aim) == ((theirs < -1e-4).sum(), 7) and support >= 7
    app.release(app.at(0.2, 0.6))


def test_the_labels_survive_a_tour_of_the_models(app):
    before = app.points
    for name in ("nu-svc", "one-class", "nu-svr", "regression", "classification"):
        choose(app, f"task_{name}")
        assert app.space.outcome.status == "optimal"
    assert np.array_equal(app.points.t, before.t)
    assert np.array_equal(app.points.values, before.values)
