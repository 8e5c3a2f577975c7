"""The scikit-learn estimators beside scikit-learn's own, and `show`."""

import math
import os
import pickle
import subprocess
import sys
import threading

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sklearn import svm
from sklearn.datasets import load_diabetes, load_digits, load_wine
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler, scale
from sklearn.utils.estimator_checks import parametrize_with_checks

import svmdesk
from svmdesk import SVC, SVR, NuSVC, NuSVR, OneClassSVM
from svmdesk.estimators.showing import scene_for
from svmdesk.formats.document.document_file import decode
from svmdesk.tasks.catalogue import solve_scene

KINDS = SVC, NuSVC, SVR, NuSVR, OneClassSVM
RAW, CULTIVAR = load_wine(return_X_y=True)
X, NAMES = scale(RAW), np.array(["barolo", "grignolino", "barbera"])[CULTIVAR]
TWO, TARGET = CULTIVAR == 1, scale(RAW[:, 0] * RAW[:, 9])
W = np.random.default_rng(0).uniform(0.5, 2, len(X))
XOR = [[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1]


def expected_failures(estimator):
    unweighted = "gamma='scale' takes the rows' variance unweighted, as scikit-learn's does"
    infeasible = "one class has 1e7 times the other's weight, so no usable ν is as large as 0.5"
    failures = {"check_sample_weight_equivalence_on_dense_data": unweighted}
    return (
        failures | {"check_class_weight_classifiers": infeasible}
        if isinstance(estimator, NuSVC)
        else failures
    )


@parametrize_with_checks([kind() for kind in KINDS], expected_failed_checks=expected_failures)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def truth_for(kind):
    return TARGET if kind in (SVR, NuSVR) else TWO


def answers(estimator, X):
    return getattr(estimator, "decision_function", estimator.predict)(X)


@pytest.mark.parametrize("kind", KINDS)
def test_the_parameters_and_their_defaults_are_scikit_learns(kind):
    assert kind().get_params() == getattr(svm, kind.__name__)().get_params() | {"warm_start": False}


@pytest.mark.parametrize(
    ("kind", "y", "settings"),
    [
        *((kind, truth_for(kind), {}) for kind in KINDS),
        (SVC, TWO, {"kernel": "linear", "C": 0.05}),
        (SVC, NAMES, {"kernel": "linear", "C": 0.05, "decision_function_shape": "ovo"}),
        (SVC, NAMES, {"kernel": "poly", "gamma": "auto", "class_weight": "balanced"}),
        (SVC, NAMES, {"class_weight": {"barolo": 0.1}, "break_ties": True}),
        (NuSVC, NAMES, {"nu": 0.3}),
        (SVR, TARGET, {"kernel": "linear", "C": 0.1}),
    ],
)
@pytest.mark.parametrize("weights", [None, W], ids=["plain", "weighted"])
def test_attributes_and_answers_are_scikit_learns(kind, y, settings, weights):
    ours = kind(**settings).fit(X, y, sample_weight=weights)
    theirs = getattr(svm, kind.__name__)(tol=1e-9, **settings).fit(X, y, sample_weight=weights)
    assert ours.status_ == "optimal"
    for name in ("support_", "n_support_", "support_vectors_", "shape_fit_", "classes_"):
        assert np.array_equal(getattr(ours, name, None), getattr(theirs, name, None)), name
    for name in ("dual_coef_", "intercept_", "coef_", "class_weight_", "offset_"):
        assert hasattr(ours, name) == hasattr(theirs, name), name
        np.testing.assert_allclose(getattr(ours, name, 0), getattr(theirs, name, 0), atol=1e-4)
    assert np.shape(ours.n_iter_) == np.shape(theirs.n_iter_)
    np.testing.assert_allclose(answers(ours, 0.9 * X), answers(theirs, 0.9 * X), atol=2e-5)
    if kind in (SVC, NuSVC, OneClassSVM):
        assert np.array_equal(ours.predict(0.9 * X), theirs.predict(0.9 * X))


@pytest.mark.parametrize("kind", KINDS)
def test_a_whole_weight_is_as_many_copies(kind):
    counts, y = np.arange(len(X)) % 3, truth_for(kind)
    weighted = kind(gamma=0.1).fit(X, y, sample_weight=counts)
    copied = kind(gamma=0.1).fit(X.repeat(counts, 0), y.repeat(counts))
    np.testing.assert_allclose(answers(weighted, X), answers(copied, X), atol=1e-5)


def test_ten_classes_with_probabilities():
    pixels, digit = (each[:400] for each in load_digits(return_X_y=True))
    ours = SVC(probability=True).fit(pixels[:300], digit[:300])
    theirs = svm.SVC(tol=1e-9).fit(pixels[:300], digit[:300]).predict(pixels[300:])
    assert np.array_equal(ours.predict(pixels[300:]), theirs)
    chances = ours.predict_proba(pixels[300:])
    np.testing.assert_allclose(chances.sum(axis=1), 1)
    assert np.mean(chances.argmax(axis=1) == theirs) > 0.95
    assert not hasattr(SVC(), "predict_proba")


def test_a_search_over_a_pipeline_on_a_data_frame_finds_what_scikit_learn_finds():
    frame = pd.DataFrame(RAW, columns=load_wine().feature_names)
    grid = {"svc__C": [0.03, 1], "svc__gamma": [0.01, 1]}
    ours, theirs = (
        GridSearchCV(make_pipeline(StandardScaler(), each), grid, cv=3).fit(frame, NAMES)
        for each in (SVC(), svm.SVC(tol=1e-9))
    )
    assert np.array_equal(*(each.cv_results_["mean_test_score"] for each in (ours, theirs)))
    assert list(SVC().fit(frame, NAMES).feature_names_in_) == list(frame.columns)


def test_the_hard_margin_has_the_textbooks_answer():
    fit = SVC(kernel="linear", C=math.inf).fit([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    np.testing.assert_allclose([*fit.coef_[0], *fit.intercept_], [0.5, 0.5, -2])
    np.testing.assert_allclose(fit.dual_coef_, [[-0.25, 0.25]])


def test_a_warm_start_takes_fewer_steps_to_the_same_answer_and_is_not_pickled():
    moved, warm = X.copy(), SVC(gamma=0.1, warm_start=True).fit(X, TWO)
    moved[warm.support_[0]] += 0.01
    warm.fit(moved, TWO)
    cold = SVC(gamma=0.1).fit(moved, TWO)
    assert warm.n_iter_ < cold.n_iter_ / 2
    assert len(pickle.dumps(warm)) < 1.1 * len(pickle.dumps(cold))
    again = pickle.loads(pickle.dumps(warm))
    np.testing.assert_allclose(again.decision_function(X), cold.decision_function(X), atol=1e-5)
    assert again.fit(X[:, :3], NAMES).status_ == warm.fit(X[:, :3], NAMES).status_ == "optimal"
    assert moved.flags.writeable


@pytest.mark.parametrize(
    ("estimator", "data", "words"),
    [
        (SVC(kernel="linear", C=math.inf), XOR, "convex hulls"),
        (SVC(kernel="linear", C=math.inf), (X[:, :2], NAMES), "'barbera' against 'barolo'"),
        (NuSVC(nu=0.9), (X, TWO), "at most 0.797"),
        (SVC(kernel="precomputed"), XOR, "kernel='precomputed' is not supported"),
        (SVC(max_iter=10), (X, TWO), "max_iter=10 is not supported"),
        (SVC(), (csr_array(X), TWO), "sparse input is not supported"),
        (SVR(C=math.inf), XOR, "no hard margin"),
        (SVC(C=0), XOR, "C must be"),
    ],
)
def test_what_cannot_be_fitted_is_refused_by_name(estimator, data, words):
    with pytest.raises((ValueError, TypeError), match=words):
        estimator.fit(*data)
    assert not hasattr(estimator, "status_")


def test_the_precision_limit_warns():
    with pytest.warns(ConvergenceWarning, match="rounding"):
        fit = SVC(kernel="linear", C=1e6).fit(X[:, :2] * 1e7, TWO)
    assert fit.status_ == "precision_limit"


def test_importing_the_package_loads_no_heavy_library():
    code = "import svmdesk, sys; sys.exit(bool({'sklearn', 'numba', 'PySide6'} & {*sys.modules}))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("estimator", "data"),
    [
        (
            make_pipeline(StandardScaler(), svm.SVC(C=3, class_weight={True: 4}, tol=1e-9)),
            (RAW, TWO),
        ),
        (make_pipeline(StandardScaler(), SVR(C=20, epsilon=5)), load_diabetes(return_X_y=True)),
        (GridSearchCV(NuSVC(), {"nu": [0.6, 0.7]}, cv=2), (X[:, :1], RAW[:, 0] > 13)),
        (OneClassSVM(nu=0.2), (X, None)),
    ],
)
def test_the_scene_that_is_shown_has_the_estimators_answers(estimator, data):
    theirs = answers(estimator.fit(*data), data[0])
    scene = scene_for(*data, estimator)
    np.testing.assert_allclose(
        solve_scene(scene).fit.decision(scene.training_points), theirs, atol=5e-5
    )


def test_what_cannot_be_shown_is_named(monkeypatch):
    with pytest.raises(ValueError, match="MinMaxScaler"):
        svmdesk.show(X, TWO, make_pipeline(MinMaxScaler(), SVC()))
    with pytest.raises(ValueError, match="at most 8 classes"):
        svmdesk.show(*load_digits(return_X_y=True))
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(os, "environ", {})
    with pytest.raises(RuntimeError, match="no display"):
        svmdesk.show(X, TWO)


def test_show_hands_the_scene_to_another_process_and_does_not_wait(monkeypatch):
    handed, closed = [], threading.Event()

    class Process:
        def __init__(self, command, stdin, **_):
            handed.extend(decode(stdin.read()))

        wait = closed.wait

    monkeypatch.setattr(subprocess, "Popen", Process)
    svmdesk.show(pd.DataFrame(X[:, :2], columns=["alcohol", "acid"]), NAMES)
    closed.set()
    assert handed[0].column_names == ("alcohol", "acid")
    assert handed[0].class_names == ("barbera", "barolo", "grignolino")
