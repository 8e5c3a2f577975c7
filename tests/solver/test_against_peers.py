import math

import numpy as np
import pytest
from oracles import assert_kkt, clarabel_dual, gram, moons, precise_gram
from sklearn.svm import SVC

from svmdesk import RBF, Linear, Polynomial, Sigmoid, solve
from svmdesk.base.slices import finish
from svmdesk.solver import driver
from svmdesk.solver.gram import kernel_matrix
from svmdesk.svm.posing import pose
from svmdesk.svm.training import set_up, train

CONVEX = [Linear(), RBF(0.5), RBF(20), Polynomial(3), Polynomial(2, 0.5, 0)]


@pytest.mark.parametrize("kernel", [*CONVEX, Sigmoid(0.3, -1), Sigmoid(1e-6, 0)], ids=repr)
@pytest.mark.parametrize("d", [1, 2, 5])
@pytest.mark.usefixtures("both_ways")
def test_kernel_values_are_right_to_the_last_digits(kernel, d):
    X = np.random.default_rng(0).uniform(0.1, 1.5, (70, d))
    ours = kernel_matrix(kernel.form, X.T.copy(), X.T.copy())
    exact = precise_gram(kernel, X, X).astype(float)
    tiny = 1e-16 if kernel.name in ("rbf", "sigmoid") and abs(exact).max() > 0.1 else 0
    np.testing.assert_allclose(ours, exact, rtol=2e-15, atol=3 * tiny)


@pytest.mark.parametrize("kernel", CONVEX, ids=repr)
@pytest.mark.parametrize("C", [0.01, 1, 1000])
@pytest.mark.usefixtures("both_ways")
def test_the_optimum_is_clarabels(kernel, C):
    X, t = moons(80)
    fit = solve(X, t, kernel, C)
    alpha, _, dual = clarabel_dual(kernel, X, t, C)
    assert_kkt(fit, X, t, C)
    assert fit.dual == pytest.approx(dual, rel=1e-8)
    assert fit.primal == pytest.approx(dual, rel=1e-8)
    norm = math.sqrt(alpha * t @ gram(kernel, X, X) @ (alpha * t))
    assert fit.margin_width == pytest.approx(2 / norm, rel=1e-5)


@pytest.mark.parametrize("kernel", [*CONVEX, Sigmoid(0.02, -1)], ids=repr)
@pytest.mark.parametrize("d", [2, 13])
@pytest.mark.usefixtures("both_ways")
def test_decision_values_are_libsvms(kernel, d):
    rng = np.random.default_rng(d)
    t = rng.choice([-1.0, 1.0], 120)
    X, elsewhere = (rng.normal(size=(120, d)) + 0.4 * t[:, None]) / d**0.5, rng.normal(size=(30, d))
    svc = SVC(kernel=kernel.name, tol=1e-9, **kernel.values).fit(X, t)
    theirs = svc.decision_function(elsewhere / d**0.5)
    np.testing.assert_allclose(solve(X, t, kernel).decision(elsewhere / d**0.5), theirs, atol=1e-4)


@pytest.mark.parametrize(
    ("kernel", "C"),
    [(Linear(), 1e4), (Polynomial(3), 100), (RBF(0.5), 1), (RBF(3000), 10), (Sigmoid(), 1)],
    ids=repr,
)
def test_large_scenes_sorted_by_class_are_exact_cold_and_warm(kernel, C):
    X, t = moons(3000)
    X, t = X[t.argsort()], np.sort(t)
    fit = solve(X, t, kernel, C)
    assert_kkt(fit, X, t, C)
    X[np.flatnonzero(fit.alpha)[:3]] += 0.2
    assert_kkt(solve(X, t, kernel, C, start=fit), X, t, C)


def test_a_rare_class_that_the_first_sample_misses():
    X, t = moons(900)
    for rare in range(4):
        t = np.where(np.arange(900) == rare, 1.0, -1.0)
        assert_kkt(solve(X, t), X, t, 1)


def test_the_exact_step_spares_the_crawl():
    X, t = moons(200)
    libsvm = SVC(kernel="linear", C=1000).fit(X, t).n_iter_[0]
    assert solve(X, t, C=1000).steps < libsvm / 100


@pytest.mark.usefixtures("both_ways")
def test_textbook_example():
    fit = solve([[3, 3], [4, 3], [1, 1]], [1, 1, -1], C=math.inf)
    np.testing.assert_allclose([*fit.alpha, *fit.w, fit.b], [0.25, 0, 0.25, 0.5, 0.5, -2])


@pytest.mark.usefixtures("both_ways")
def test_single_pair_steps_climb_to_the_optimum():
    (X, t), kernel = moons(40), RBF(1)
    state, K = set_up(pose(X, t, kernel, 1, None), None)[0].state, gram(kernel, X, X)
    beta, before, duals = state.beta, np.zeros(40), [0.0]
    while pair := driver.pair_step(state):
        assert set(np.flatnonzero(beta != before)) == set(pair)
        before = beta.copy()
        assert abs(beta.sum()) < 1e-12
        duals.append(t @ beta - beta @ K @ beta / 2)
    assert np.diff(duals).min() > -1e-13
    assert duals[-1] == pytest.approx(clarabel_dual(kernel, X, t, 1)[2], rel=1e-9)


@pytest.mark.parametrize("slices_done", [1, 2, 4])
def test_an_abandoned_solve_is_a_sound_start(slices_done):
    X, t = moons(2200)
    slices = train(pose(X, t, RBF(30), 1000, None))
    for _ in range(slices_done):
        progress = next(slices)
    X[0] += 1
    fit = finish(train(pose(X, t, RBF(30), 1000, None), progress.as_start()))
    assert_kkt(fit, X, t, 1000)
