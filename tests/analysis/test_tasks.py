"""Several classes, regression and probabilities."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import gram, moons
from scipy.optimize import minimize
from sklearn.datasets import make_blobs
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC, SVR

from svmdesk import RBF, Linear, Polynomial, Sigmoid
from svmdesk.base.slices import finish
from svmdesk.document import edits
from svmdesk.document.model import Model
from svmdesk.document.outlook import Extent
from svmdesk.document.points import Points
from svmdesk.document.presets import PRESETS
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Viewport
from svmdesk.field.regions import DISPUTED
from svmdesk.formats.importing.choices import ChoiceNeeded, Choices
from svmdesk.formats.importing.scenes import import_data
from svmdesk.svm.classes import LABELS
from svmdesk.tasks.catalogue import configured, solve_scene
from svmdesk.tasks.regression.task import EPSILON

KERNELS = [Linear(), RBF(0.5), Polynomial(2, 0.2)]
NODES = np.random.default_rng(0).uniform(-4, 4, (3000, 2))
SINE = PRESETS["sine"].scene()


def blobs(count, kernel, scheme="ovo"):
    turns = 2 * np.pi * np.arange(count) / count
    X, y = make_blobs(
        25 * count, centers=2.5 * np.c_[np.cos(turns), np.sin(turns)], random_state=count
    )
    return configured(
        Scene(Points.of(X, np.array(LABELS)[y]), Model(kernel, 2.0)), multiclass=scheme
    ), y


@pytest.mark.parametrize("scheme", ["ovo", "ovr"])
@pytest.mark.parametrize(
    ("count", "kernel"), [(3, Linear()), (5, RBF(0.5)), (8, RBF(0.3)), (4, KERNELS[2])], ids=str
)
def test_predictions_are_scikit_learns(count, kernel, scheme):
    scene, y = blobs(count, kernel, scheme)
    svc = SVC(C=2, kernel=kernel.name, tol=1e-9, **kernel.values)
    theirs = (svc if scheme == "ovo" else OneVsRestClassifier(svc)).fit(scene.points.values, y)
    outcome = solve_scene(scene)
    for X, ours in (
        (scene.points.values, outcome.predictions),
        (NODES, outcome.predict(NODES)),
    ):
        # A point on two margins ties exactly under one-vs-rest, where LIBSVM's rounding decides.
        is_clear = np.diff(np.sort(theirs.decision_function(X)))[:, -1] > (
            2e-4 if scheme == "ovr" else -1
        )
        assert is_clear.mean() > 0.9
        assert np.array_equal(ours[is_clear], np.array(LABELS)[theirs.predict(X)][is_clear])


def test_a_tie_goes_to_the_first_class():
    scene = Scene(Points.of([[-2, 0], [2, 0], [0, -9]], [2, -1, 3]), Model(hard=True))
    for scheme in ("ovo", "ovr"):
        labels, disputed = solve_scene(configured(scene, multiclass=scheme)).ensemble.judge(
            [[0, 5]]
        )
        assert (labels[0], disputed[0]) == (-1, True)


@pytest.mark.parametrize("scheme", ["ovo", "ovr"])
def test_the_regions_show_the_predictions_and_the_disputes(scheme):
    outcome = solve_scene(blobs(5, Linear(), scheme)[0])
    viewport = Viewport(Extent((-6, 6), (-6, 6)), 120, 120)
    field, nodes = (
        finish(outcome.field(viewport, True)),
        np.reshape(np.meshgrid(*viewport.nodes(1)), (2, -1)).T,
    )
    claims = np.zeros((5, len(nodes)))
    for (first, second), fit in outcome.ensemble.fits.items():
        claims[LABELS.index(first)] += fit.decision(nodes) > 0
        if second:
            claims[LABELS.index(second)] += fit.decision(nodes) < 0
    disputed = (claims == claims.max(axis=0)).sum(axis=0) > 1
    tint = field.tint[::-1].ravel()
    assert disputed.any() and np.array_equal(tint >= DISPUTED, disputed)
    assert np.array_equal(np.array(LABELS)[tint % DISPUTED], outcome.predict(nodes))
    on_border = np.concatenate(field.boundary)
    # Every vertex is within two pixels of a change of class.
    turns = np.arange(32) * np.pi / 16
    around = [
        outcome.predict(on_border + step) for step in 0.2 * np.c_[np.cos(turns), np.sin(turns)]
    ]
    assert np.ptp(around, axis=0).all()


def test_an_edit_solves_only_the_sub_problems_that_it_touches():
    scene, _ = blobs(4, RBF(0.5))
    before, point = solve_scene(scene), np.flatnonzero(scene.points.t == 2)[0]
    for edited in (
        edits.move(scene, [point], [0, 0]),
        edits.remove(scene, [point]),
        edits.add(scene, [0, 0], 2),
    ):
        after, cold = solve_scene(edited, before).ensemble, solve_scene(edited).ensemble
        assert {key for key, fit in after.fits.items() if fit is not before.ensemble.fits[key]} == {
            (1, 2),
            (-1, 2),
            (2, 3),
        }
        for key, fit in after.fits.items():
            np.testing.assert_allclose(
                fit.decision(NODES), cold.fits[key].decision(NODES), atol=1e-7
            )


def test_a_sub_problem_is_a_two_class_problem():
    scene = edits.set_outlook(PRESETS["iris"].scene(), problem=(-1.0, 2.0))
    rows, X = solve_scene(scene).rows, scene.points.values[50:]
    theirs = SVC(kernel="linear", tol=1e-9).fit(X, t := np.repeat([1, -1], 50))
    assert np.isnan(rows.alpha[:50]).all()
    np.testing.assert_allclose(rows["score"][50:], t * theirs.decision_function(X), atol=1e-4)


def test_an_inseparable_sub_problem_is_named():
    outcome = solve_scene(edits.set_model(PRESETS["iris"].scene(), hard=True))
    assert outcome.fit.status == "not_separable"
    assert outcome.notices[0].text.startswith("2: versicolor against 3: virginica. No hard margin")


@pytest.mark.parametrize("kernel", KERNELS, ids=str)
@pytest.mark.parametrize("epsilon", [0, 0.3])
def test_regression_is_scikit_learns(kernel, epsilon):
    scene = configured(edits.set_model(SINE, kernel=kernel), epsilon=epsilon)
    theirs = SVR(C=3, epsilon=epsilon, kernel=kernel.name, tol=1e-9, **kernel.values).fit(
        scene.points.values[:, :1], scene.points.values[:, 1]
    )
    np.testing.assert_allclose(
        solve_scene(scene).predict(NODES[:, :1]), theirs.predict(NODES[:, :1]), atol=1e-3
    )


def assert_regression_kkt(scene, fit):
    (x, target), model, beta = scene.points.values.T, scene.model, fit.beta
    assert fit.status in ("optimal", "stationary")
    residual = target - gram(model.kernel, x[:, None], x[:, None]) @ beta - fit.doubled.b
    assert abs(beta).max() <= model.C and abs(beta.sum()) <= 1e-9 * model.C * len(x)
    for side in (1, -1):
        assert (side * residual[side * beta < model.C] <= model[EPSILON] + 1e-6).all()
        assert (side * residual[side * beta > 0] >= model[EPSILON] - 1e-6).all()
        np.testing.assert_allclose(
            fit.slacks[side < 0], np.maximum(0, side * residual - model[EPSILON]), atol=2e-6
        )


@settings(max_examples=40)
@given(st.integers(0, 2**32))
def test_regression_stays_exact_through_random_edits(seed):
    rng, scene, fit = np.random.default_rng(seed), SINE, None
    for _ in range(12):
        point, place = rng.choice(scene.points.ids, 1), rng.uniform(-4, 4, 2).round(rng.integers(3))
        scene = [
            edits.add(scene, place, 1),
            edits.move(scene, point, place),
            edits.remove(scene, point),
            edits.set_model(scene, C=10 ** rng.uniform(-2, 3)),
            configured(scene, epsilon=rng.choice([0, 0.1, 0.5, 9])),
            edits.set_kernel(scene, rng.choice([*KERNELS, RBF(20), Sigmoid()])),
        ][rng.integers(6)]
        assert_regression_kkt(scene, (fit := solve_scene(scene, fit)).regression)


def test_a_large_regression_is_exact():
    x = np.random.default_rng(1).uniform(-5, 5, 3000)
    scene = replace(
        SINE,
        points=Points.of(
            np.c_[x, np.sin(x) + np.random.default_rng(2).normal(0, 0.3, 3000)], np.ones(3000)
        ),
    )
    assert_regression_kkt(scene, solve_scene(scene).regression)


def test_a_tube_that_holds_every_point_says_so():
    outcome = solve_scene(configured(SINE, epsilon=5))
    assert "no support vectors" in outcome.notices[0].text and not outcome.rows.is_support.any()


def test_the_probability_never_favours_the_wrong_class_of_six_points():
    X, t = [[0, 0], [2, 0], [0, 2], [5, 5], [7, 5], [5, 7]], np.repeat([-1, 1], 3)
    outcome = solve_scene(configured(Scene(Points.of(X, t), Model(RBF(1.0))), probability=True))
    assert not outcome.platt.is_cross_validated and "training values" in outcome.notices[-1].text
    np.testing.assert_allclose(outcome.rows["probability"], np.repeat([0.2, 0.8], 3), atol=0.01)


@given(st.integers(0, 999), st.integers(2, 40), st.sampled_from(KERNELS))
def test_the_probability_never_falls_as_f_rises(seed, n, kernel):
    X = np.random.default_rng(seed).normal(size=(n, 2)).round(1)
    platt = solve_scene(
        configured(Scene(Points.of(X, np.resize([1, -1], n)), Model(kernel)), probability=True)
    ).platt
    assert (np.diff(platt.probability(np.linspace(-9, 9, 50))) >= 0).all()


def test_the_sigmoid_is_fitted_to_cross_validated_values():
    X, t = moons(100)
    platt, f = (
        solve_scene(configured(Scene(Points.of(X, t), Model(RBF(2))), probability=True)).platt,
        np.empty(100),
    )
    fold = np.array([np.count_nonzero(t[: k + 1] == t[k]) % 5 for k in range(100)])
    for k in range(5):
        f[fold == k] = (
            SVC(gamma=2, tol=1e-9).fit(X[fold != k], t[fold != k]).decision_function(X[fold == k])
        )
    target = np.where(t > 0, 51 / 52, 1 / 52)
    best = minimize(
        lambda p: (np.logaddexp(0, z := p[0] * f + p[1]) - target * z).sum(), [1, 0], tol=1e-9
    ).x
    assert (platt.slope, platt.shift) == pytest.approx(best, abs=1e-4)


def test_two_columns_are_offered_as_regression():
    content = b"rownames,times,accel\n1,2.4,0\n2,2.6,-1.3\n3,3.2,-2.7\n4,3.6,0.5\n"
    with pytest.raises(ChoiceNeeded) as asked:
        import_data(content, Choices())
    assert asked.value.options == "--task regression | --labels FILE"
    assert import_data(content, Choices(task="regression")).scene.column_names == ("times", "accel")


@pytest.mark.parametrize("count", [2, 4])
def test_labels_may_be_a_column_of_a_table(count):
    scene, _ = blobs(count, RBF(0.5))
    table = np.c_[scene.points.values, scene.points.t]
    columns = replace(scene, points=replace(scene.points, values=table[:, :2], t=table[:, 2]))
    for ours, plain in zip(solve_scene(columns).fits, solve_scene(scene).fits, strict=True):
        np.testing.assert_array_equal(ours.alpha, plain.alpha)
