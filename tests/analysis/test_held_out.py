import numpy as np
from oracles import moons
from sklearn.metrics import confusion_matrix
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmdesk import RBF
from svmdesk.base.slices import finish
from svmdesk.document import edits
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.presets import GENERATORS
from svmdesk.document.scene import Scene
from svmdesk.tasks.catalogue import solve_scene
from svmdesk.teaching.held_out import held_out, with_fresh_test_points


def scene_of(kernel, n=90, C=1.0):
    return Scene(Points.of(*moons(n, 5)), Model(kernel, C))


def test_test_points_are_never_trained_on():
    whole = edits.standardize(scene_of(RBF(3), 200))
    scene = edits.hold_out(whole, 0.3, seed=1)
    train, test = scene.points, scene.test_points
    assert (len(train), len(test), test.t.sum()) == (140, 60, 0)
    assert np.array_equal(edits.hold_out(whole, 0.3, seed=1).test_points.values, test.values)
    theirs = make_pipeline(StandardScaler(), SVC(gamma=3, tol=1e-9)).fit(train.values, train.t)
    for marked in finish(held_out(solve_scene(scene)))[1:]:
        expected = confusion_matrix(marked.points.t, theirs.predict(marked.points.values))
        assert [[marked.tally(a, b) for b in (-1, 1)] for a in (-1, 1)] == expected.tolist()


def test_fresh_points_are_not_the_training_points():
    scene = with_fresh_test_points(GENERATORS["moons"].scene(50, 0.4, 0), 50, 0)
    assert not np.isin(scene.test_points.values, scene.points.values).all(axis=1).any()


def test_holding_out_again_takes_the_share_of_all_the_points():
    once = edits.hold_out(Scene(Points.of(*moons(100))), 0.3, 0)
    twice = edits.hold_out(once, 0.3, 0)
    assert sorted(twice.test_points.values.tolist()) == sorted(once.test_points.values.tolist())
    assert (len(twice.points), len(edits.hold_out(twice, 0.1, 1).points)) == (70, 90)


def test_test_points_from_elsewhere_are_not_trained_on_by_holding_out():
    scene = with_fresh_test_points(GENERATORS["moons"].scene(100, 0.5, 0), 500, 0)
    twice = edits.hold_out(edits.hold_out(scene, 0.3, 0), 0.3, 1)
    assert (len(twice.points), len(twice.test_points)) == (70, 530)
