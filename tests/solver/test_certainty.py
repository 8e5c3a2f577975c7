"""A status, a width or a boundary is given only where it is certain."""

import math
from decimal import Decimal, localcontext

import numpy as np
import pytest
from oracles import gram

from svmdesk import RBF, Linear, Polynomial, Sigmoid, solve
from svmdesk.base.slices import finish
from svmdesk.solver import recheck
from svmdesk.solver.lowlevel import jit
from svmdesk.svm.posing import pose
from svmdesk.svm.regression import train_regression

pytestmark = pytest.mark.usefixtures("both_ways")

exact = np.vectorize(Decimal, [object])
RING = np.c_[np.cos(np.arange(16) * np.pi / 8), np.sin(np.arange(16) * np.pi / 8)]


def exact_pull(kernel, X, beta):
    """Kβ to 60 digits."""
    distinct, group = np.unique(X, axis=0, return_inverse=True)
    with localcontext(prec=60):
        points, weights = exact(distinct), np.zeros(len(distinct), object)
        np.add.at(weights, group, exact(beta))
        sources, weights = points[weights != 0], weights[weights != 0]
        form = kernel.form
        gamma, coef0, degree = map(Decimal, (form.gamma, form.coef0, form.degree))
        if isinstance(kernel, RBF):
            K = np.exp(-gamma * ((points[:, None] - sources) ** 2).sum(axis=2))
        elif isinstance(kernel, Sigmoid):
            K = 1 - 2 / (np.exp(2 * (gamma * (points @ sources.T) + coef0)) + 1)
        else:
            K = (gamma * (points @ sources.T) + coef0) ** int(degree)
        return (K @ weights).astype(float)[group]


def repeated(rng, scale):
    rows = rng.integers(20, size=2000)
    return rng.normal(size=(20, 2))[rows] * scale, rng.choice([-1.0, 1.0], len(rows))


def far_off(rng):
    return rng.normal(1000, 1, (60, 30)), rng.choice([-1.0, 1.0], 60)


def faint(rng):
    return rng.normal(size=(100, 3)) * [1e-3, 100, 100], rng.choice([-1.0, 1.0], 100)


SCENES = {
    "repeated, quadratic": (lambda rng: repeated(rng, 1), Polynomial(2), 1e6),
    "repeated, sigmoid": (lambda rng: repeated(rng, 1), Sigmoid(0.3, -1), 3e7),
    "far off, cubic": (far_off, Polynomial(3, 1.0, 0.0), math.inf),
    "underflow": (faint, Polynomial(100, 1e-8, 0.0), 1e-9),
}


@pytest.mark.parametrize("scene", SCENES)
def test_optimal_holds_for_the_alpha_and_b_returned(scene):
    make, kernel, C = SCENES[scene]
    for seed in range(12 if jit.is_compiled() else 2):
        X, t = make(np.random.default_rng(seed))
        if not jit.is_compiled():
            X, t = X[:100], t[:100]
        fit = solve(X, t, kernel, C)
        assert fit.has_solution
        if fit.status != "precision_limit":
            score = t * (exact_pull(kernel, X, fit.alpha * t) + fit.b)
            assert abs(fit.alpha @ t) <= 1e-9 * fit.alpha.sum()
            assert (score[fit.alpha < C] >= 1 - 1e-6).all()
            assert (score[fit.alpha > 0] <= 1 + 1e-6).all()


def test_a_linear_optimum_holds_from_any_origin_among_the_points():
    for seed in range(40):
        X, t = repeated(np.random.default_rng(seed), 300)
        fit = solve(X, t, C=1e4)
        if fit.status == "optimal":
            assert abs(math.fsum(fit.alpha * t)) * (X**2).sum(axis=1).max() <= 1e-6


@pytest.mark.parametrize("kernel", [Polynomial(5), RBF(0.7), Sigmoid(0.3, -1)], ids=repr)
def test_the_recheck_keeps_digits_that_cancel(kernel):
    X = np.random.default_rng(0).normal(size=(12, 3))
    beta = 1e12 * np.linalg.svd(gram(kernel, X[:4], X))[2][-1]
    found = finish(recheck.sums(kernel.form, X.T.copy(), beta, np.arange(4)))
    np.testing.assert_allclose(found, exact_pull(kernel, X, beta)[:4], rtol=0, atol=1e-11)


@pytest.mark.parametrize("far", [1e4, 1e7, 1e13, 1e20])
@pytest.mark.parametrize(
    ("positive", "negative", "kernel"),
    [
        (RING - 3, RING + 3, Linear()),
        (RING, 2 * RING, Polynomial(2)),
        (RING, 2 * RING, Polynomial(2, 1.0, 0.0)),
        (RING, 2 * RING, Polynomial(3)),
    ],
)
def test_a_far_point_does_not_change_separability(positive, negative, kernel, far):
    X, t = np.r_[positive, negative, [[far, far]]], np.repeat([1.0, -1.0], [16, 17])
    assert solve(X, t, kernel, math.inf).status != "not_separable"
    t[:32] = np.resize([1, -1], 32)
    assert solve(X, t, kernel, math.inf).status == "not_separable"


def test_hulls_that_just_touch_differ_from_hulls_that_just_miss():
    X, t = np.array([[0, 0], [2, 2], [1, 1.0]]), [1, 1, -1]
    np.testing.assert_array_equal(solve(X, t, C=math.inf).conflict, [0.5, 0.5, 1])
    X[2, 1] += 1e-14
    assert solve(X, t, C=math.inf).status == "precision_limit"


def accounts(seed):
    rng = np.random.default_rng(seed)
    return np.abs(rng.normal([800, 35_000], [500, 13_000], (3000, 2))), rng


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(1)], ids=repr)
@pytest.mark.parametrize("C", [1, 100, 1e4])
@pytest.mark.parametrize("seed", range(3))
def test_in_large_units_noise_is_no_boundary_and_a_boundary_is_no_noise(seed, C, kernel):
    X, rng = accounts(seed)
    rare = solve(X, np.where(rng.random(len(X)) < X[:, 0] / 27_000, 1, -1), kernel, C)
    assert rare.is_constant
    assert rare.margin_width is None
    np.testing.assert_allclose(rare.decision([[0, 0], [1e12, 1e12]]), -1, atol=1e-6, rtol=0)
    real = solve(X, np.sign(X[:, 0] + rng.normal(-800, 300, len(X))), kernel, C)
    assert 100 < real.margin_width < 2000


def test_a_flat_regression_in_large_units_is_constant():
    X, rng = accounts(0)
    target = np.where(rng.random(len(X)) < 0.05, 5.0, 1.0)
    inputs = pose(X, np.ones(len(X)), Linear(), 100, None)
    fit = finish(train_regression(inputs, target, 0.0, None))
    assert fit.doubled.is_constant
    np.testing.assert_array_equal(fit.f, 1)


@pytest.mark.parametrize("kernel", [Linear(), RBF()], ids=repr)
@pytest.mark.parametrize(("positives", "C"), [(50, 1e-12), (50, 1e-40), (30, 1e-12)])
def test_a_tiny_but_certain_w_remains(kernel, positives, C):
    X = np.random.default_rng(0).normal(size=(100, 2))
    t = np.where(X[:, 0].argsort().argsort() < positives, 1, -1)
    width = solve(X, t, kernel, 1e-6).margin_width * 1e-6 / C
    assert solve(X, t, kernel, C).margin_width == pytest.approx(width, rel=1e-2)
