import math

import numpy as np
import pytest
from oracles import assert_kkt, decision, gram, least_norm_alpha, moons
from scipy.optimize import linprog
from sklearn.preprocessing import PolynomialFeatures

from svmdesk import RBF, Linear, Polynomial, Sigmoid, solve

pytestmark = pytest.mark.usefixtures("both_ways")

XOR = np.array([[0.0, 0], [2, 2], [0, 2], [2, 0]]), np.array([-1.0, -1, 1, 1])
SALARIES = (
    np.c_[[23, 44, 30, 39, 46, 51, 59, 27], [51, 88, 35, 70, 62, 28, 91, 67]] * [1, 1e3],
    np.repeat([-1.0, 1.0], 4),
)


def circle(n, radius):
    angle = np.arange(n) * 2 * np.pi / n
    return radius * np.c_[np.cos(angle), np.sin(angle)]


@pytest.mark.parametrize(("X", "t"), [([], []), (np.empty((0, 2)), []), ([[0, 0], [1, 1]], [1, 1])])
def test_one_class_has_no_figures(X, t):
    fit = solve(X, t)
    assert str(fit.status) == "needs_two_classes"
    assert {fit.b, fit.w, fit.xi, fit.margin_width, fit.primal, fit.dual} == {None}
    with pytest.raises(ValueError, match="no decision function"):
        fit.decision([[0, 0]])


@pytest.mark.parametrize("degree", [1, 2, 3])
@pytest.mark.parametrize("snapped", [False, True])
def test_separability_agrees_with_linear_programming(degree, snapped):
    kernel, seen = Polynomial(degree) if degree > 1 else Linear(), set()
    for seed in range(40):
        rng = np.random.default_rng(seed)
        n = 3 * degree + 3 * degree * (seed % 3)
        X, t = rng.normal(size=(n, 2)) * 1.5, np.resize([1.0, -1.0], n)
        X = X.round() if snapped else X
        signed = PolynomialFeatures(degree).fit_transform(X) * t[:, None]
        program = linprog(0 * signed[0], -signed, -np.ones(n), bounds=(None, None))
        fit = solve(X, t, kernel, math.inf)
        seen.add(str(fit.status))
        assert (fit.status == "not_separable") == (not program.success)
        if fit.status == "not_separable":
            np.testing.assert_allclose(fit.conflict @ signed, 0, atol=1e-9)
            assert fit.conflict.min() >= 0
            assert fit.conflict[t > 0].sum() == pytest.approx(1)
        elif fit.status == "optimal":
            assert_kkt(fit, X, t, math.inf)
    assert {"optimal", "not_separable"} <= seen


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(4)], ids=repr)
def test_a_large_overlap_is_not_separable(kernel):
    assert solve(*moons(20_000), kernel, math.inf).status == "not_separable"


def test_the_rbf_fails_to_separate_only_what_coincides():
    X, t = moons(150)
    assert solve(X, t, RBF(0.001), math.inf).status == "precision_limit"
    fit = solve(np.r_[X, X[[7]]], np.r_[t, -t[7]], RBF(1), math.inf)
    assert fit.status == "not_separable"
    assert list(np.flatnonzero(fit.conflict)) == [7, 150]


@pytest.mark.parametrize("gap", [1e-3, 1e-6, 1e-9])
def test_a_narrow_gap_is_never_called_inseparable(gap):
    X, t = [[0.1, 0], [0.1, 1], [-2, 0.5], [0.1 + gap, 0.3], [3, 2]], [-1, -1, -1, 1, 1]
    fit = solve(X, t, C=math.inf)
    if gap == 1e-3:
        assert_kkt(fit, X, t, math.inf)
        assert fit.margin_width == pytest.approx(gap)
    else:
        assert fit.status == "precision_limit"
        assert fit.kkt_violation > 1e-6


def test_with_no_free_support_vector_b_is_the_middle_of_its_interval():
    X, t = np.array([[0, 0], [1, 0], [3, 3], [5, 6.0]]), np.array([-1.0, -1, 1, 1])
    fit = solve(X, t, C=0.01)
    pull = X @ (0.01 * t @ X)
    interval = (-1 - pull[t < 0]).max(), (1 - pull[t > 0]).min()
    assert fit.b_interval == pytest.approx(interval)
    assert fit.b == pytest.approx(np.mean(interval))
    assert solve(X, t, C=100).b_interval is None


@pytest.mark.parametrize("seed", range(25))
def test_alpha_is_the_one_of_least_norm(seed):
    rng = np.random.default_rng(seed)
    t = np.resize([1.0, -1, -1], 30)
    X = rng.integers(-2, 3, (30, 2)) + np.outer(t, [seed % 4, 0])
    fit = solve(X, t, C=0.5)
    assert_kkt(fit, X, t, 0.5)
    least = least_norm_alpha(X, t, fit.alpha, 0.5)
    assert fit.alpha @ fit.alpha == pytest.approx(least @ least, rel=1e-6)


def test_uniqueness_is_told_truly():
    square = solve([[1, 1], [1, -1], [-1, 1], [-1, -1]], [1, 1, -1, -1], C=math.inf)
    np.testing.assert_allclose(square.alpha, 0.25)
    assert not square.alpha_is_unique
    # Four points on the margins, but no weight can move to the two that are off to one side.
    corner = solve([[1, 0], [1, 1], [1, 2], [-1, 0]], [1, 1, 1, -1], C=math.inf)
    np.testing.assert_allclose(corner.alpha, [0.5, 0, 0, 0.5])
    assert corner.alpha_is_unique
    assert solve(*moons(50), RBF()).alpha_is_unique


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(2), RBF(0.1), RBF(1)], ids=repr)
@pytest.mark.parametrize("n", [6, 40])
def test_symmetric_points_get_equal_multipliers(kernel, n):
    X, t = np.r_[circle(n, 1), circle(2 * n, 3)], np.r_[np.ones(n), -np.ones(2 * n)]
    fit = solve(X, t, kernel, 10)
    assert_kkt(fit, X, t, 10)
    for ring in (fit.alpha[:n], fit.alpha[n::2], fit.alpha[n + 1 :: 2]):
        np.testing.assert_allclose(ring, ring.mean(), rtol=1e-3)


@pytest.mark.parametrize("kernel", [Linear(), RBF(), Sigmoid()], ids=repr)
def test_identical_points_share_equally_in_a_large_scene(kernel):
    X, t = moons(1500)
    X = X.round()
    fit = solve(X, t, kernel)
    assert_kkt(fit, X, t, 1)
    _, first, group = np.unique(np.c_[X, t], axis=0, return_index=True, return_inverse=True)
    np.testing.assert_array_equal(fit.alpha, fit.alpha[first][group])


def test_w_of_zero_has_no_width_and_no_noise():
    fit = solve(*XOR)
    assert fit.is_constant
    assert fit.margin_width is None
    assert not fit.decision([[0.3, 1e6]]).any()
    assert not np.any([*fit.w, fit.b, *fit.f])
    rings = solve(np.r_[circle(5, 1), circle(9, 3)], [1] * 5 + [-1] * 9, C=1e4)
    assert rings.margin_width is None
    np.testing.assert_allclose(rings.decision([[0, 0], [1e6, 0]]), -1)


def test_a_tiny_w_is_not_zero():
    assert solve([[0, 0], [1e-3, 0]], [-1, 1], C=1e-3).margin_width == pytest.approx(2e6)


def test_the_sigmoid_is_stationary_and_has_no_width():
    X, t = moons(100)
    kernel = Sigmoid(2, -1)
    assert np.linalg.eigvalsh(gram(kernel, X, X)).min() < -1
    fit = solve(X, t, kernel, 1e4)
    assert_kkt(fit, X, t, 1e4)
    assert (fit.margin_width, fit.primal, fit.w) == (None, None, None)


@pytest.mark.parametrize("kernel", [Linear(), RBF()], ids=repr)
@pytest.mark.parametrize("offset", [2000, -1e6])
def test_far_from_the_origin_is_the_same_problem(kernel, offset):
    X, t = moons(80)
    X = (X + offset) - offset
    near, far = solve(X, t, kernel, 1e4), solve(X + offset, t, kernel, 1e4)
    assert far.status == "optimal"
    np.testing.assert_allclose(far.decision(X + offset), near.decision(X), atol=1e-6)
    if offset == 2000:
        assert_kkt(far, X + offset, t, 1e4)


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(2), Polynomial(12), RBF(1e-12)], ids=repr)
@pytest.mark.parametrize("C", [1e-300, 1, 1e4, 1e12, 1e300])
def test_at_any_scale_the_status_is_true(kernel, C):
    X, t = SALARIES
    fit = solve(X, t, kernel, C)
    if fit.status == "optimal":
        assert_kkt(fit, X, t, C)
        return
    assert fit.status == "precision_limit"
    assert gram(kernel, X, X).max() > 1e7 / C
    score = t * decision(fit, X, X)
    assert (1 - score)[fit.alpha < C].max(initial=0) <= fit.kkt_violation


def test_overflow_is_the_precision_limit():
    fit = solve(*SALARIES, Polynomial(60))
    assert (fit.status, fit.b, fit.kkt_violation) == ("precision_limit", None, None)
