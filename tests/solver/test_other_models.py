"""Weights, the ν models, one class and the Laplacian, against scikit-learn and the theory."""

import math

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.svm import SVC, NuSVC, NuSVR, OneClassSVM

from svmdesk import RBF, Laplacian, Linear, Polynomial, Sigmoid, solve
from svmdesk.base.slices import finish
from svmdesk.svm.ensemble import train_ensemble
from svmdesk.svm.nu import NuTrainer, train_nu
from svmdesk.svm.one_class import train_one_class
from svmdesk.svm.posing import pose
from svmdesk.svm.regression import train_nu_regression
from tests.oracles import gram, moons

KERNELS = pytest.mark.parametrize(
    "kernel", [Linear(), RBF(0.5), Polynomial(2), Laplacian(0.5)], ids=str
)
MODELS = ("weighted", "nu", "nu_regression", "one_class")


def target_of(X, t):
    return np.sin(X[:, 0]) + 0.3 * t


def trained(model, X, t, w, kernel, nu, start=None, ids=None):
    posed = pose(X, t, kernel, 2.0, ids, w)
    if model == "weighted":
        return solve(X, t, kernel, 2.0, weights=w, start=start, ids=ids)
    if model == "nu_regression":
        return finish(train_nu_regression(posed, target_of(X, t), nu, start))
    return finish((train_nu if model == "nu" else train_one_class)(posed, nu, start))


def least_mean_slack(kernel, X, t, w):
    """The greatest ν with w = 0, as a linear program."""
    A = np.vstack([gram(kernel, X, X) * t, t])
    return (
        -linprog(-np.ones(len(t)), A_eq=A, b_eq=np.zeros(len(A)), bounds=np.c_[0 * w, w]).fun
        / w.sum()
    )


def check(model, result, X, t, w, kernel, nu):
    """The KKT conditions and the two facts about ν, from α and b alone."""
    fit, y, weight, has_total = result, t, w.sum(), model != "weighted"
    if model == "nu_regression":
        fit, sides, has_total = result.doubled, np.tile([1.0, -1.0], len(t)), result.epsilon > 0
        assert result.epsilon >= 0
        y = target_of(X, t).repeat(2) - result.epsilon * sides
        X, t, w = X.repeat(2, axis=0), sides, w.repeat(2)
    elif model == "one_class":
        t, y = np.ones(len(t)), np.zeros(len(t))
    if fit.status == "needs_two_classes":
        assert len(set(t[w > 0])) < (1 if model == "one_class" else 2)
        return
    if fit.status == "unusable_nu":
        low, high = fit.nu_range
        assert high == pytest.approx(2 * min(w[t > 0].sum(), w[t < 0].sum()) / weight)
        assert not low + 1e-9 < nu <= high
        if kernel.is_mercer and not kernel.separates_all:
            assert low == pytest.approx(least_mean_slack(kernel, X, t, w), abs=1e-5)
        return
    assert fit.status == ("optimal" if kernel.is_mercer else "stationary")
    alpha, bounds = fit.alpha, fit.C * w
    excess = t * (gram(kernel, X, X) @ (alpha * t) + fit.b - y)
    assert ((alpha >= 0) & (alpha <= bounds)).all()
    assert (excess[alpha < bounds] >= -1e-6).all()
    assert (excess[alpha > 0] <= 1e-6).all()
    assert model == "one_class" or abs(alpha @ t) <= 1e-9 * alpha.sum()
    np.testing.assert_array_equal(fit.is_bound, (alpha == bounds) & (w > 0))
    if kernel.is_mercer:
        assert fit.primal == pytest.approx(fit.dual, rel=1e-6, abs=1e-6)
    if has_total:
        assert alpha.sum() == pytest.approx(nu * fit.C * weight, rel=1e-6)
        assert w[excess < -1e-6].sum() - 1e-6 <= nu * weight <= w[alpha > 0].sum() + 1e-6


@KERNELS
@pytest.mark.parametrize("model", MODELS)
def test_agrees_with_scikit_learn(model, kernel):
    (X, t), w = moons(80), np.random.default_rng(0).uniform(0.3, 3, 80)
    X += 3 * (model == "one_class")
    common = {"kernel": "precomputed", "tol": 1e-9}
    K, result = gram(kernel, X, X), trained(model, X, t, w, kernel, 0.55)
    check(model, result, X, t, w, kernel, 0.55)
    if model == "nu_regression":
        theirs = NuSVR(nu=0.55, C=2, **common).fit(K, target_of(X, t), w).predict(K)
    else:
        peers = {"weighted": SVC(C=2), "nu": NuSVC(nu=0.55), "one_class": OneClassSVM(nu=0.55)}
        theirs = peers[model].set_params(**common).fit(K, t, w).decision_function(K)
    # LIBSVM keeps K in single precision.
    np.testing.assert_allclose(result.f, theirs, atol=1e-4 * np.abs(theirs).max())


def edit_at_random(model, kernel, seed, on_grid, edits):
    rng, result, nu = np.random.default_rng(seed), None, 0.5
    X, t = moons(int(rng.choice([2, 6, 30])), seed)
    w, ids = np.ones(len(t)), np.arange(len(t))
    for step in range(edits):
        k, kind = rng.integers(len(t)), rng.integers(6)
        if kind == 0:
            X[k] += rng.normal(size=2)
        elif kind == 1:
            X, t = np.r_[X, X[[k]] + rng.integers(2)], np.r_[t, rng.choice([-1, 1])]
            w, ids = np.r_[w, 1.0], np.r_[ids, 100 + step]
        elif kind == 2 and len(t) > 1:
            X, t, w, ids = (np.delete(each, k, axis=0) for each in (X, t, w, ids))
        elif kind == 3:
            t[k] *= -1
        elif kind == 4:
            w[k] = rng.choice([0, 0.5, 1, 5])
        else:
            nu = rng.choice([0.1, 0.3, 0.5, 0.77, 1.0])
        X = X.round() if on_grid else X
        result = trained(model, X, t, w, kernel, nu, result, ids)
        check(model, result, X, t, w, kernel, nu)


@KERNELS
@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("on_grid", [False, True])
def test_edit_sequences(model, kernel, on_grid):
    for seed in range(4):
        edit_at_random(model, kernel, seed, on_grid, 25)


@pytest.mark.parametrize("model", MODELS)
def test_the_sigmoid_is_stationary(model):
    edit_at_random(model, Sigmoid(), 1, False, 15)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("kernel", [Linear(), RBF(0.5)], ids=str)
def test_uncompiled(uncompiled, model, kernel):
    edit_at_random(model, kernel, 0, False, 5)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(("kernel", "n"), [(Linear(), 900), (RBF(0.5), 2400)], ids=str)
def test_a_start_from_a_sample_and_then_a_drag(model, kernel, n):
    (X, t), w = moons(n), np.random.default_rng(0).choice([0, 1.0, 3.0], n)
    result = trained(model, X, t, w, kernel, 0.5)
    check(model, result, X, t, w, kernel, 0.5)
    X[5] += 0.3
    result = trained(model, X, t, w, kernel, 0.5, result)
    check(model, result, X, t, w, kernel, 0.5)
    assert result.was_warm


def test_one_class_on_centred_points_has_no_w():
    X, t = moons(50)
    assert trained("one_class", X, t, None, Linear(), 0.5).is_constant
    assert not trained("one_class", X + 9, t, None, Linear(), 0.5).is_constant
    assert not trained("one_class", X[:1], t[:1], None, RBF(), 1.0).is_constant


def test_a_hard_margin_heeds_only_weights_of_zero():
    X, t = [[0, 0], [2, 0], [3, 0]], [-1, 1, -1]
    assert solve(X, t, C=math.inf, weights=[1, 1e-9, 2]).status == "not_separable"
    assert solve(X, t, C=math.inf, weights=[1, 1e-9, 0]).w == pytest.approx([1, 0])


@pytest.mark.parametrize("weights", [[1], [1, -1], [1, math.nan], [1, math.inf], ["a", "b"]])
def test_bad_weights_are_refused(weights):
    with pytest.raises(ValueError, match="weights must"):
        solve([[0], [1]], [1, -1], weights=weights)


def test_an_ensemble_is_solved_again_when_its_trainer_or_a_weight_changes():
    X, t = moons(30)
    posed = pose(X, t, RBF(), 1.0, None, np.ones(30))._replace(t=np.resize([1.0, -1.0, 2.0], 30))
    first = finish(train_ensemble(posed, "ovo", None, NuTrainer(0.5)))
    assert not finish(train_ensemble(posed, "ovo", first, NuTrainer(0.5))).fresh
    assert len(finish(train_ensemble(posed, "ovo", first, NuTrainer(0.6))).fresh) == 3
    heavier = posed._replace(weights=np.r_[2.0, np.ones(29)])
    assert len(finish(train_ensemble(heavier, "ovo", first, NuTrainer(0.5))).fresh) == 2
    assert finish(train_ensemble(posed, "ovr", first, NuTrainer(0.9))).status == "unusable_nu"
