"""What the class must see in each preset, and the sentence for each awkward scene."""

import numpy as np
import pytest
from scipy.spatial import ConvexHull

from svmdesk import RBF, Linear, Polynomial, Sigmoid
from svmdesk.document import edits
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.presets import GENERATORS, PRESETS
from svmdesk.document.scene import Scene
from svmdesk.field.hulls import convex_hull
from svmdesk.readout.rows import Role
from svmdesk.tasks.catalogue import solve_scene
from svmdesk.text import numbers

AGES = [[23, 51e3], [44, 88e3], [30, 35e3], [39, 70e3], [46, 62e3], [51, 28e3], [27, 67e3]]
BUYS = [-1, -1, -1, -1, 1, 1, 1]


def preset(name, **settings):
    return solve_scene(edits.set_model(PRESETS[name].scene(), **settings))


def outcome_of(X, t, *model, **settings):
    return solve_scene(Scene(Points.of(X, t), Model(*model, **settings)))


def count(outcome, role):
    return np.count_nonzero(outcome.rows.role == role)


@pytest.mark.parametrize("settings", [{}, {"C": 100}, {"hard": True}])
def test_separable_has_three_solid_rings(settings):
    outcome = preset("separable", **settings)
    assert (count(outcome, Role.FREE), count(outcome, Role.BOUND)) == (3, 0)
    assert outcome.figures["width"].text == "2.137"
    assert not outcome.notices


def test_a_low_c_brings_dashed_rings():
    outcome = preset("separable", C=0.01)
    assert count(outcome, Role.BOUND) > 0
    assert outcome.fit.margin_width == pytest.approx(7.21, abs=0.005)


def test_the_outlier_stays_wrong_while_the_margin_narrows():
    outcomes = [preset("outlier", C=C) for C in (0.01, 0.1, 1, 100, 1e4)]
    widths = [outcome.fit.margin_width for outcome in outcomes]
    assert all(list(np.flatnonzero(outcome.rows.is_error)) == [7] for outcome in outcomes)
    assert (np.diff(widths) < 1e-9).all()
    assert (round(widths[0], 1), round(widths[-1], 2)) == (7.9, 2.25)


def test_rings():
    linear = preset("rings_linear")
    assert (linear.fit.f == linear.fit.f[0]).all()
    assert "classed as −1" in linear.notices[0].text
    assert linear.figures["width"].text == numbers.DASH
    assert not preset("rings_rbf").rows.is_error.any()
    assert preset("rings_rbf", kernel=RBF(2)).rows.is_support.all()


def test_a_huge_c_is_the_hard_margin():
    np.testing.assert_allclose(preset("blobs").fit.alpha, preset("blobs", hard=True).fit.alpha)


@pytest.mark.parametrize("name", [name for name in PRESETS if not name.startswith("iris")])
def test_primal_equals_dual_and_the_classes_balance(name):
    figures = preset(name).figures
    assert figures["primal"].text == figures["dual"].text != numbers.DASH
    assert figures["balance"].text == "0"


@pytest.mark.parametrize("generator", GENERATORS.values(), ids=GENERATORS)
def test_generators_are_seeded_and_suit_their_model(generator):
    scene = generator.scene(200, generator.noise, 1)
    np.testing.assert_array_equal(
        scene.points.values, generator.scene(300, generator.noise, 1).points.values[:200]
    )
    assert (scene.points.values != generator.scene(200, generator.noise, 2).points.values).any()
    assert solve_scene(scene).rows.is_error.mean() < 0.08


@pytest.mark.parametrize(
    ("make", "phrase"),
    [
        (lambda: outcome_of([], []), "no points"),
        (lambda: outcome_of([[0, 0]], [-1]), "Every point is −1"),
        (lambda: preset("outlier", hard=True), "convex hulls of the two classes share"),
        (lambda: outcome_of([[1, 1], [1, 1]], [1, -1], RBF(), hard=True), "in the same place"),
        (lambda: preset("xor", kernel=Polynomial(1)), "meet in feature space"),
        (lambda: preset("xor", kernel=Linear(), hard=False), "undecided"),
        (lambda: outcome_of([[0, 0], [1, 0]], [-1, 1], C=0.5), "from −1.000 to 0.500"),
        (lambda: outcome_of([[0, 0], [0, 0], [2, 0]], [-1, -1, 1]), "not unique"),
        (lambda: preset("separable", kernel=Sigmoid()), "stationary point"),
        (lambda: preset("separable", kernel=RBF(500)), "γ is so large"),
    ],
)
def test_awkward_scenes_are_explained(make, phrase):
    assert phrase in " ".join(notice.text for notice in make().notices)


@pytest.mark.parametrize(
    "kernel", [Linear(), RBF(), Polynomial(3), Polynomial(40), Sigmoid()], ids=repr
)
def test_where_scale_is_the_cause_standardizing_is_offered_and_helps(kernel):
    outcome = outcome_of(AGES, BUYS, kernel, 1e-20 if kernel.values.get("degree") == 40 else 1e4)
    remedy = outcome.notices[0].remedy
    assert remedy.button == "Standardize"
    mended = solve_scene(remedy.edit(outcome.scene))
    assert mended.fit.status in ("optimal", "stationary")
    np.testing.assert_array_equal(mended.rows.points.values, AGES)


def test_standardized_moving_a_point_with_no_multiplier_changes_nothing():
    before = solve_scene(edits.standardize(PRESETS["separable"].scene()))
    assert before.fit.alpha[4] == 0
    moved = edits.move(before.scene, [4], [30, 5])
    np.testing.assert_allclose(solve_scene(moved).fit.w, before.fit.w)
    assert not np.allclose(solve_scene(edits.standardize(moved)).fit.w, before.fit.w)
    assert "z-scores" in before.figures["w"].caption


def test_a_constant_column_is_harmless():
    scene = edits.standardize(Scene(Points.of([[0, 0.1], [1, 0.1], [5, 0.1]], [-1, -1, 1])))
    assert not scene.training_points[:, 1].any()
    assert not solve_scene(scene).rows.is_error.any()


@pytest.mark.parametrize("n", [3, 30, 3000])
def test_hulls_are_qhulls(n):
    X = np.random.default_rng(n).normal(size=(n, 2)) * [1, 1e3]
    assert sorted(convex_hull(X).tolist()) == sorted(X[ConvexHull(X).vertices].tolist())


def test_numbers_read_well():
    assert [numbers.fixed(v) for v in (-0.0, -1.5, -4e-5, 2e9)] == [
        "0.000",
        "−1.500",
        "−4.0e−5",
        "2.00e9",
    ]
    assert [numbers.typed(text) for text in ("−1.5", "１．５", "0,25", " 1e3 ")] == [
        -1.5,
        1.5,
        0.25,
        1e3,
    ]
    assert np.isnan([numbers.typed(text) for text in ("1,000", "10²", "")]).all()
    for value in (0.1, -1e-7, 1e11, 1234567.0, 1 / 3):
        assert numbers.typed(numbers.exact(value)) == value


@pytest.mark.parametrize(
    "column",
    [[1.6, 0.2, 3e6], [1700000000, 1700000020, 1700000010.5], [1.0000001, 1.0000002, 1.0000004]],
)
def test_the_table_tells_coordinates_apart(column):
    rows = solve_scene(Scene(Points.of(np.c_[column, [0, 1, 2]], [1, -1, 1]))).rows
    assert [float(text) for text in rows.texts(rows.columns[2], np.arange(3))] == column
