"""The lift, the Gram matrix, test points, cross-validation and the path."""

from dataclasses import replace

import numpy as np
import pytest
from oracles import clarabel_dual, decision, gram, moons
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import GridSearchCV, KFold, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

from svmdesk import RBF, Linear, Polynomial, Sigmoid
from svmdesk.analysis.gram import gram_of, kernel_surface
from svmdesk.analysis.held_out import held_out, with_fresh_test_points
from svmdesk.analysis.lift import lift_of, slice_of_cube
from svmdesk.analysis.outcome import solve_scene
from svmdesk.analysis.path import LOG_C, path_of
from svmdesk.analysis.tuning import Tuning, tune, why_not_tunable
from svmdesk.document import edits
from svmdesk.document.points import Points
from svmdesk.document.presets import GENERATORS, PRESETS
from svmdesk.document.scene import Model, Scene
from svmdesk.solver.slices import finish


def scene_of(kernel, n=90, C=1.0):
    return Scene(Points.of(*moons(n, 5)), Model(kernel, C))


def last(study):
    *_, result = filter(None, study)
    return result


@pytest.mark.parametrize("kernel", [Polynomial(2, 1, 0), Polynomial(2, 0.3, 0), RBF(0.5)], ids=str)
def test_the_lifted_plane_is_the_kernels_f(kernel):
    report = solve_scene(scene := edits.set_kernel(PRESETS["rings_rbf"].scene(), kernel)).report
    lift, X = lift_of(report), scene.points.X
    np.testing.assert_allclose(
        lift.lifted @ lift.normal + lift.offset, decision(report.fit, X, X), atol=1e-8
    )
    if lift.mesh is None:
        np.testing.assert_allclose(lift.lifted @ lift.lifted.T, (X @ X.T) ** 2, atol=1e-9)
    else:
        nodes = lift.mesh.reshape(-1, 3)
        np.testing.assert_allclose(nodes[:, 2], decision(report.fit, X, nodes[:, :2]), atol=1e-8)


def test_a_plane_cuts_the_cube_in_a_regular_hexagon():
    corners = slice_of_cube(np.ones(3), 0)
    np.testing.assert_allclose(
        np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1), [2**0.5] * 6
    )


@pytest.mark.parametrize(
    "kernel", [Linear(), RBF(1e-3), RBF(50), Polynomial(10), Polynomial(3, 100, 0)], ids=str
)
@pytest.mark.parametrize("shift", [0, 1e6])
def test_rounding_does_not_turn_mercers_verdict(kernel, shift):
    X, t = moons(500)
    found = gram_of(Scene(Points.of(X + shift, t), Model(kernel)))
    listed = found.points.X[found.order]
    np.testing.assert_allclose(found.K, gram(kernel, listed, listed), rtol=1e-7, atol=1e-12)
    assert found.is_semidefinite and len(listed) == 200
    assert (np.diff(found.points.t[found.order]) <= 0).all()


def test_the_sigmoid_fails_mercers_condition():
    found, X = gram_of(scene := scene_of(Sigmoid())), moons(90, 5)[0]
    assert found.eigenvalues[-1] == pytest.approx(np.linalg.eigvalsh(gram(Sigmoid(), X, X))[0])
    assert not found.is_semidefinite
    np.testing.assert_allclose(
        kernel_surface(scene, 4).function.at(X.T), gram(Sigmoid(), X[[4]], X)[0]
    )


def test_test_points_are_never_trained_on():
    whole = edits.standardize(scene_of(RBF(3), 200))
    scene = edits.hold_out(whole, 0.3, seed=1)
    train, test = scene.points, scene.test_points
    assert (len(train), len(test), test.t.sum()) == (140, 60, 0)
    assert np.array_equal(edits.hold_out(whole, 0.3, seed=1).test_points.X, test.X)
    theirs = make_pipeline(StandardScaler(), SVC(gamma=3, tol=1e-9)).fit(train.X, train.t)
    for marked in finish(held_out(solve_scene(scene)))[1:]:
        expected = confusion_matrix(marked.points.t, theirs.predict(marked.points.X))
        assert [[marked.tally(a, b) for b in (-1, 1)] for a in (-1, 1)] == expected.tolist()


def test_fresh_points_are_not_the_training_points():
    scene = with_fresh_test_points(GENERATORS["moons"].scene(50, 0.4, 0), 50, 0)
    assert not np.isin(scene.test_points.X, scene.points.X).all(axis=1).any()


@pytest.mark.parametrize(
    ("scene", "values"),
    [
        (scene_of(RBF()), [0.1, 1.0, 10.0]),
        (scene_of(Linear()), None),
        (scene_of(Polynomial(gamma=0.2)), [2, 3]),
        (
            edits.standardize(
                replace(scene_of(RBF()), points=Points.of(moons(90)[0] * [1, 900], moons(90)[1]))
            ),
            [0.3, 3.0],
        ),
        (edits.set_kernel(PRESETS["iris"].scene(), RBF()), [0.1, 3.0]),
    ],
    ids=["rbf", "linear", "poly", "standardized", "three classes"],
)
def test_accuracies_are_those_of_grid_search(scene, values):
    ours, kernel = (
        last(tune(scene, Tuning.blank(scene, [0.3, 1.0, 10.0], values))),
        scene.model.kernel,
    )
    svc = SVC(kernel=kernel.name, tol=1e-8, **kernel.values)
    grid = {"svc__C": ours.C} | ({f"svc__{ours.parameter.name}": values} if values else {})
    steps = [StandardScaler()] if scene.model.scaling else []
    search = GridSearchCV(
        make_pipeline(*steps, svc), grid, cv=StratifiedKFold(5, shuffle=True, random_state=0)
    )
    search.fit(scene.points.X, scene.points.t)
    np.testing.assert_allclose(ours.score.ravel(), search.cv_results_["mean_test_score"])
    assert ours.score[ours.best] == pytest.approx(search.best_score_)


def test_regression_is_tuned_by_squared_error():
    scene = PRESETS["sine"].scene()
    ours, grid = (
        last(tune(scene, Tuning.blank(scene, [1.0, 10.0], [0.1, 1.0]))),
        {"C": [1, 10], "gamma": [0.1, 1]},
    )
    search = GridSearchCV(
        SVR(epsilon=0.3, tol=1e-9),
        grid,
        scoring="neg_mean_squared_error",
        cv=KFold(5, shuffle=True, random_state=0),
    )
    search.fit(scene.points.X[:, :1], scene.points.X[:, 1])
    np.testing.assert_allclose(
        ours.score.ravel(), -search.cv_results_["mean_test_score"], rtol=1e-3
    )
    assert ours.best == divmod(search.best_index_, 2)


def test_a_small_class_gets_fewer_folds_or_a_message():
    scene = Scene(Points.of(moons(12)[0], [1] * 3 + [-1] * 9))
    assert last(tune(scene, Tuning.blank(scene))).folds == 3
    assert "two points in every class" in why_not_tunable(edits.remove(scene, [0, 1]))


def test_the_path_is_the_solution_at_each_c():
    path, (X, t) = last(path_of(scene_of(RBF(1.0), 40))), moons(40, 5)
    for k in (25, 35, 45):
        C = 10 ** LOG_C[k]
        alpha = clarabel_dual(RBF(1.0), X, t, C)[0]
        np.testing.assert_allclose(path.share[k], alpha / C, atol=1e-4)
        assert path.width[k] == pytest.approx(
            2 / np.sqrt((alpha * t) @ gram(RBF(1.0), X, X) @ (alpha * t))
        )
        assert (path.free[k] + path.bound[k], path.bound[k]) == (
            (alpha > 1e-6 * C).sum(),
            (alpha > C * (1 - 1e-6)).sum(),
        )
