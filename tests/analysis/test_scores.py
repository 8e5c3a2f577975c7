"""Scores, leave-one-out and error curves, against scikit-learn."""

import math
from dataclasses import replace

import numpy as np
import pytest
from oracles import moons
from sklearn import metrics
from sklearn.model_selection import LeaveOneOut, StratifiedKFold, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmdesk import RBF
from svmdesk.cli.arguments import parse
from svmdesk.document import edits
from svmdesk.document.model import Model
from svmdesk.document.outlook import LEAVE_ONE_OUT, Search
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.formats.document.document_file import decode, encode
from svmdesk.readout.ranking import Ranking
from svmdesk.studies.curves import curves_of
from svmdesk.studies.tuning import Tuning, tune
from svmdesk.text import numbers

X, T = moons(70, 5)
KEPT = (T > 0) | (np.arange(70) % 2 == 0)
X, T = X[KEPT], T[KEPT]
SCENE = Scene(Points.of(X, T), Model(RBF(0.5)))
PEERS = {
    "accuracy": ("accuracy", metrics.accuracy_score, "predict"),
    "balanced": ("balanced_accuracy", metrics.balanced_accuracy_score, "predict"),
    "auc": ("roc_auc", metrics.roc_auc_score, "decision_function"),
}


def cell(scene, search, C=2.0):
    scene = edits.set_outlook(scene, search=search)
    return list(filter(None, tune(scene, Tuning.blank(scene, [C], [0.5]))))[-1]


def test_the_roc_is_scikit_learns_with_ties():
    f = np.random.default_rng(0).integers(-3, 3, len(T)) + T
    ranking = Ranking.of(T, f)
    false, true, _ = metrics.roc_curve(T, f, drop_intermediate=False)
    np.testing.assert_allclose(ranking.rates, np.c_[false, true])
    assert ranking.auc == pytest.approx(metrics.roc_auc_score(T, f))
    assert ranking.precision(1) == pytest.approx(metrics.precision_score(T > 0, f > 1))
    assert ranking.recall(1) == pytest.approx(metrics.recall_score(T > 0, f > 1))
    assert all(ranking.corner(ranking.threshold_at(k)) == k for k in range(len(false)))


@pytest.mark.parametrize("score", PEERS)
def test_scores_by_folds(score):
    folds, svc = StratifiedKFold(3, shuffle=True, random_state=0), SVC(C=2, gamma=0.5, tol=1e-9)
    theirs = cross_val_score(svc, X, T, cv=folds, scoring=PEERS[score][0]).mean()
    assert cell(SCENE, Search(score, 3)).score[0, 0] == pytest.approx(theirs)


@pytest.mark.parametrize("scaled", [False, True])
@pytest.mark.parametrize("score", PEERS)
def test_leave_one_out_pools_the_held_out_values(score, scaled):
    _, metric, method = PEERS[score]
    svc = SVC(C=2, gamma=0.5, tol=1e-9)
    peer = make_pipeline(*[StandardScaler()] * scaled, svc)
    theirs = metric(T, cross_val_predict(peer, X, T, cv=LeaveOneOut(), method=method))
    ours = cell(edits.standardize(SCENE, scaled), Search(score, LEAVE_ONE_OUT))
    assert ours.score[0, 0] == pytest.approx(theirs)
    bound = math.nan if scaled else len(svc.fit(X, T).support_) / len(T)
    assert ours.bound[0, 0] == pytest.approx(bound, nan_ok=True)


def test_there_is_no_shortcut_while_b_is_an_interval():
    places, t = [[-1, 0], [-2, 0], [-30, 0], [1, 0], [2, 0], [45, 0]], [-1, -1, -1, 1, 1, 1]
    ours = cell(Scene(Points.of(places, t)), Search(folds=LEAVE_ONE_OUT), 0.01)
    theirs = cross_val_score(SVC(kernel="linear", C=0.01, tol=1e-9), places, t, cv=LeaveOneOut())
    assert np.isnan(ours.bound[0, 0]) and ours.score[0, 0] == pytest.approx(theirs.mean())


def test_error_curves_over_a_range_of_ones_own():
    search = Search(ranges=(("gamma", 0.1, 10.0),), along_kernel=True)
    scene = replace(edits.set_outlook(SCENE, search=search), test_points=Points.of(X + 0.3, T))
    *_, curves = filter(None, curves_of(scene))
    assert (curves.values[0], curves.values[-1]) == (0.1, 10)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    for gamma, errors in list(zip(curves.values, curves.errors, strict=True))[::5]:
        svc = SVC(gamma=gamma, tol=1e-9).fit(X, T)
        scores = svc.score(X, T), cross_val_score(svc, X, T, cv=folds).mean(), svc.score(X + 0.3, T)
        np.testing.assert_allclose(errors, 100 * (1 - np.array(scores)), atol=1e-9)


def test_the_settings_are_saved():
    search = Search("auc", LEAVE_ONE_OUT, (("C", 0.5, 8.0),), True)
    (scene,) = decode(encode([edits.set_outlook(SCENE, search=search, threshold=0.4)]))
    assert (scene.outlook.search, scene.outlook.threshold) == (search, 0.4)


def test_a_number_may_be_a_fraction():
    assert [numbers.typed(text) for text in ("1/2", "−3 / 4", "１／８")] == [0.5, -0.75, 0.125]
    assert all(math.isnan(numbers.typed(text)) for text in ("1/0", "1/", "/2", "1/2/3", "inf/2"))
    options = parse(["tune", "a.csv", "-C", "1/2", "--coef0", "-1/4", "--folds", "loo"])
    assert (options.C, options.coef0, options.folds) == (0.5, -0.25, LEAVE_ONE_OUT)
