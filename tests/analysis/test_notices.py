"""Sentences for results that would otherwise mislead."""

import numpy as np
import pytest
from sklearn.svm import SVC, SVR

from svmdesk import RBF, Linear
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.presets import PRESETS
from svmdesk.document.scene import Scene
from svmdesk.studies.tuning import Tuning, tune
from svmdesk.tasks.catalogue import configured, solve_scene

RANDOM = np.random.default_rng(0)
X, T = RANDOM.normal(size=(100, 2)), np.repeat([-1, 1], [95, 5])


def notices(scene):
    return {notice.key: notice for notice in solve_scene(scene).notices}


def test_a_model_that_predicts_one_class_says_so():
    assert set(SVC(gamma=0.5).fit(X, T).predict(X)) == {-1}
    text = notices(Scene(Points.of(X, T), Model(RBF(0.5))))["one_answer"].text
    assert "classed as −1" in text and "95%" in text
    assert "one_answer" not in notices(PRESETS["outlier"].scene())


@pytest.mark.parametrize(("shift", "is_one_class"), [(0, True), (9, False)])
def test_tune_says_when_its_best_predicts_one_class(shift, is_one_class):
    scene = Scene(Points.of(X + shift * (T[:, None] > 0), T), Model(RBF()))
    *_, tuning = filter(None, tune(scene, Tuning.blank(scene, [0.01, 10], [0.1])))
    assert (tuning.text(0, 0), "class's share" in tuning.caution) == ("95.0*", is_one_class)


@pytest.mark.parametrize(
    ("scale", "kernel", "key"),
    [
        ((1, 1e5), RBF(0.5), "flat"),
        ((1, 1e5), Linear(), "flat"),
        ((1e4, 1), RBF(0.5), "narrow"),
        ((1, 1e-3), RBF(0.5), "no_support"),
    ],
)
def test_regression_on_an_unfit_scale_offers_to_standardize(scale, kernel, key):
    x = np.linspace(0, 5, 60)
    table = np.c_[x, x + np.sin(2 * x)] * scale
    theirs = SVR(kernel=kernel.name, **kernel.values).fit(table[:, :1], table[:, 1])
    assert np.ptp(theirs.predict(table[1:, :1] - 0.04 * scale[0])) < 0.05 * np.ptp(table[:, 1])
    scene = configured(Scene(Points.of(table, np.ones(60)), Model(kernel)), task="regression")
    mended = notices(scene)[key].remedy.edit(scene)
    assert not [notice for notice in notices(mended).values() if notice.urgent]
