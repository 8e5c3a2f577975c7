"""Fits whose kernel rows come from matrix products and a cache, judged by direct sums."""

import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.linalg import null_space
from scipy.spatial.distance import cdist
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.svm import SVC, SVR, NuSVC, OneClassSVM

from svmdesk import RBF, Linear, Polynomial, solve
from svmdesk.base.slices import finish
from svmdesk.estimators.showing import scene_for
from svmdesk.solver import basis
from svmdesk.solver.cached import kept_bases, row_cache
from svmdesk.solver.lowlevel import jit
from svmdesk.studies.tuning import Tuning, tune
from svmdesk.svm.kernels.standard import Laplacian, Sigmoid
from svmdesk.svm.nu import train_nu
from svmdesk.svm.one_class import train_one_class
from svmdesk.svm.posing import pose
from svmdesk.svm.regression import train_nu_regression, train_regression
from svmdesk.svm.training import set_up, train


@pytest.fixture(autouse=True)
def _compiled():
    jit.load()


def cloud(n=900, d=30, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d))
    return X, np.where(X[:, 0] + X[:, 1] * X[:, 2] + rng.normal(size=n) / 2 > 0, 1.0, -1.0)


def gram(kernel, A, B):
    match kernel:
        case RBF():
            return np.exp(-kernel.gamma * cdist(A, B, "sqeuclidean"))
        case Laplacian():
            return np.exp(-kernel.gamma * cdist(A, B, "cityblock"))
        case Polynomial():
            return (kernel.gamma * A @ B.T + kernel.coef0) ** kernel.degree
        case Sigmoid():
            return np.tanh(kernel.gamma * A @ B.T + kernel.coef0)
    return A @ B.T


def assert_exact(fit, X, t):
    assert fit.status == ("optimal" if fit.kernel.is_mercer else "stationary")
    score = t * (gram(fit.kernel, X, X) @ (fit.alpha * t) + fit.b)
    assert (fit.alpha <= fit.bounds).all()
    assert (1 - score)[fit.alpha < fit.bounds].max(initial=0) <= 1e-6
    assert (score - 1)[fit.alpha > 0].max() <= 1e-6
    assert abs(fit.alpha @ t) <= 1e-9 * fit.alpha.sum()


def counts(X):
    return np.random.default_rng(1).poisson(0.1 * np.exp(X)).astype(float)


DATA = {
    "plain": lambda X, t: (X, t),
    "sorted": lambda X, t: (X[np.lexsort((X[:, 0], t))], np.sort(t)),
    "counts": lambda X, t: (counts(X), t),
    "correlated": lambda X, t: (X[:, :3] @ X[:3] / 2 + X / 100, t),
    "repeated": lambda X, t: (X[::3].repeat(3, axis=0), t),
}
KERNELS = [RBF(0.03), Polynomial(3, 0.03), Laplacian(0.03), Sigmoid(0.01)]


@pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: kernel.name)
@pytest.mark.parametrize("data", DATA)
def test_cold_fits_are_exact(data, kernel):
    X, t = DATA[data](*cloud())
    assert_exact(solve(X, t, kernel, 10), X, t)


@pytest.mark.parametrize("C", [0.01, 1, math.inf])
def test_the_linear_kernel_with_more_features_than_it_needs(C):
    X, t = cloud(300, 250)
    fit = solve(X + 3, t, Linear(), C)
    assert_exact(fit, X + 3, t)
    assert fit.w == pytest.approx((fit.alpha * t) @ X, abs=1e-9)


@pytest.mark.parametrize("C", [1, 1e5])
@pytest.mark.parametrize(("everyone", "half"), [(1e7, 0), (0, 200), (0, 1e7)])
def test_distance_from_the_origin_does_not_cancel_the_digits(everyone, half, C):
    X, t = cloud(d=9)
    X += everyone
    X[::2] += half
    fit = solve(X, t, RBF(0.01), C)
    assert_exact(fit, X, t)
    sums = gram(fit.kernel, X, X) @ (fit.alpha * t) + fit.b
    assert fit.decision(X) == pytest.approx(sums, abs=1e-7)


@pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: kernel.name)
def test_predictions_are_the_sums(kernel):
    (X, t), (new, _) = cloud(), cloud(500, seed=1)
    fit = solve(X, t, kernel)
    sums = gram(kernel, new, X) @ (fit.alpha * t) + fit.b
    assert fit.decision(new) == pytest.approx(sums, abs=1e-10)


def edited(seed, X, t, fit, count):
    """Random edits, each from any of the fits before it."""
    rng, history = np.random.default_rng(seed), [(X, t, np.arange(len(t)), fit)]
    for step in range(count):
        X, t, ids, fit = history[rng.integers(len(history))]
        X, t, C = X.copy(), t.copy(), fit.C
        rows = rng.choice(np.flatnonzero(fit.alpha), rng.integers(1, 12), replace=False)
        match rng.integers(5):
            case 0:
                X[rows] += rng.normal(size=X[rows].shape)
            case 1:
                t[rows] *= -1
            case 2:
                X, t, ids = (np.delete(each, rows, axis=0) for each in (X, t, ids))
            case 3:
                X, t = np.r_[X, rng.normal(size=X[rows].shape)], np.r_[t, t[rows]]
                ids = np.r_[ids, 10_000 * (step + 1) + rows]
            case 4:
                C *= rng.choice([0.1, 0.5, 2])
        fit = solve(X, t, fit.kernel, C, start=fit, ids=ids)
        assert_exact(fit, X, t)
        history.append((X, t, ids, fit))


@pytest.mark.parametrize("most_bytes", [100_000, row_cache.MOST_BYTES])
@pytest.mark.parametrize(("kernel", "d"), [(RBF(0.03), 30), (Linear(), 120)])
def test_edits_from_two_threads_never_meet_a_stale_row(monkeypatch, most_bytes, kernel, d):
    monkeypatch.setattr(row_cache, "MOST_BYTES", most_bytes)
    X, t = cloud(d=d)
    fit = solve(X, t, kernel, 0.1 if kernel.is_linear else 3)
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda seed: edited(seed, X, t, fit, 15), (1, 2)))


def test_an_edit_keeps_the_rows_and_a_pickle_does_without():
    X, t = cloud()
    fit = solve(X, t, RBF(0.03))
    X[fit.alpha.argmax()] += 1
    after = solve(X, t, RBF(0.03), start=fit)
    caches = [row_cache.share_of(each._checkpoint.state).cache for each in (fit, after)]
    assert caches[0] is caches[1]
    stored = pickle.dumps(fit)
    assert len(stored) < 4 * X.nbytes
    assert_exact(solve(X, t, RBF(0.03), start=pickle.loads(stored)), X, t)


def test_many_fits_together_keep_no_more_than_the_bound(monkeypatch):
    monkeypatch.setattr(row_cache, "MOST_BYTES", 16_000_000)
    fits = [solve(*cloud(seed=seed), RBF(0.03)) for seed in range(4)]
    caches = {share.cache for share, _ in row_cache._shares.items.values()}
    assert 0 < sum(cache.values.nbytes for cache in caches) <= 16_000_000
    assert_exact(solve(*cloud(), RBF(0.03), 2, start=fits[0]), *cloud())


@pytest.mark.parametrize(("n", "d"), [(150, 64), (390, 30), (390, 64), (60, 400)])
@pytest.mark.parametrize("kernel", [RBF(0.02), RBF(1), Polynomial(2, 0.03), Linear()])
def test_small_problems_are_solved_on_their_whole_gram_matrix(n, d, kernel):
    X, t = cloud(n, d)
    fit = None
    for C in (0.01, 0.03, 1, 3, 100):
        fit = solve(X, t, kernel, C, start=fit)
        assert_exact(fit, X, t)
    edited(0, X, t, solve(X, t, kernel), 8)


@pytest.mark.parametrize(("n", "d", "gamma"), [(900, 30, 0.03), (300, 64, 0.02), (200, 2, 20)])
def test_a_drag_keeps_the_factor_and_stays_exact(monkeypatch, n, d, gamma):
    (X, t), rng = cloud(n, max(d, 3)), np.random.default_rng(0)
    X = X[:, :d].copy()
    fit, take, came = solve(X, t, RBF(gamma), 100), kept_bases.take, []

    def taking(state, capacity):
        came.append(basis.length_of(stored := take(state, capacity)))
        return stored

    monkeypatch.setattr(kept_bases, "take", taking)
    for _ in range(25):
        X[rng.choice(np.flatnonzero(fit.alpha))] += rng.normal(0, 0.05, d)
        fit = solve(X, t, fit.kernel, 100, start=fit)
        assert_exact(fit, X, t)
    assert np.median(came) > 0.9 * np.count_nonzero((fit.alpha > 0) & ~fit.is_bound)
    assert fit.steps < 200
    edited(1, X, t, fit, 10)


def test_a_factor_that_is_handed_on_is_that_of_the_points_that_stayed():
    X, t = cloud(300, 64)
    fit = solve(X, t, RBF(0.02), 100)
    old, order = fit._checkpoint.state, np.random.default_rng(0).permutation(300)[:-2]
    X = X[order]
    X[0] += 1
    state = set_up(pose(X, t[order], fit.kernel, 100.0, order), fit._checkpoint)[0].state
    held = basis.basis_in(kept_bases.of(state))
    members = held.members[: held.length[0]]
    assert 0 not in members
    assert len(members) >= basis.length_of(kept_bases.of(old)) - 3
    K, R = gram(fit.kernel, X[members], X[members]), np.triu(held.R[:, : len(members) - 1])
    assert pytest.approx(K[1:, 1:] - K[:1, 1:] - K[1:, :1] + K[0, 0], abs=1e-10) == R.T @ R
    level = null_space(np.ones((1, len(members))))
    least = np.linalg.eigvalsh(level.T @ K @ level)[0]
    assert least <= basis.least_curvature(kept_bases.of(state)) < 5 * least


def test_a_large_fit_knows_when_its_multipliers_could_be_others():
    X, t = cloud(700, 10)
    fit = solve(X, t)
    assert fit.alpha_is_unique
    # The middle of two points on one margin can take weight from both.
    pair = np.flatnonzero((fit.alpha > 0) & ~fit.is_bound & (t > 0))[:2]
    assert not solve(np.r_[X, X[pair].mean(axis=0)[None]], np.r_[t, 1]).alpha_is_unique


def test_the_folds_of_tune_share_their_rows(monkeypatch):
    made, make = [], row_cache.RowCache
    monkeypatch.setattr(row_cache, "RowCache", lambda *given: made.append(0) or make(*given))
    X, t = cloud()
    scene = scene_for(X, t, SVC())
    *_, tuning = tune(scene, Tuning.blank(scene, [0.1, 1, 10], [0.03]))
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    for C, score in zip(tuning.C, tuning.score[:, 0], strict=True):
        peer = SVC(C=C, gamma=0.03, tol=1e-7)
        assert score == pytest.approx(cross_val_score(peer, X, t, cv=folds).mean())
    assert len(made) == 1


def test_weights():
    X, t = cloud()
    assert_exact(solve(X, t, RBF(0.03), weights=np.arange(len(t)) % 4), X, t)


def test_the_other_models_agree_with_libsvm():
    X, t = cloud()
    posed, target = pose(X, t, RBF(0.03), 1.0, None), X[:, 0] + np.sin(X[:, 1])
    peer = {"gamma": 0.03, "tol": 1e-7}
    tube = finish(train_nu_regression(posed, target, 0.4))
    for fit, theirs in (
        (finish(train_nu(posed, 0.4)), NuSVC(nu=0.4, **peer).fit(X, t).decision_function),
        (finish(train_one_class(posed, 0.3)), OneClassSVM(nu=0.3, **peer).fit(X).decision_function),
        (
            finish(train_regression(posed, target, 0.1, None)).doubled,
            SVR(**peer).fit(X, target).predict,
        ),
        (tube.doubled, SVR(epsilon=tube.epsilon, **peer).fit(X, target).predict),
    ):
        assert fit.status == "optimal"
        assert fit.decision(X) == pytest.approx(theirs(X), abs=1e-4)


def test_a_solve_that_is_abandoned_at_any_slice_is_a_sound_start():
    X, t = cloud()
    posed = pose(X, t, RBF(0.03), 10, None)
    for stop in range(1, 8):
        slices = train(posed._replace(points=posed.points.copy()))
        progress = [next(slices) for _ in range(stop)][-1]
        assert_exact(finish(train(posed, progress and progress.as_start())), X, t)


@pytest.mark.parametrize("count", [3, 200])
def test_several_classes_share_kernel_values_and_keep_their_own_f(count):
    from sklearn.datasets import load_digits
    from sklearn.svm import SVC

    from svmdesk.estimators.showing import scene_for
    from svmdesk.tasks.catalogue import solve_scene

    X, y = load_digits(n_class=4, return_X_y=True)
    peer = SVC(tol=1e-9, decision_function_shape="ovo").fit(X[200:], y[200:])
    ours = solve_scene(scene_for(X[200:], y[200:], peer)).trained.decisions(X[:count])
    np.testing.assert_allclose(np.transpose(ours), peer.decision_function(X[:count]), atol=1e-5)
