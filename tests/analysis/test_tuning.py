from dataclasses import replace

import numpy as np
import pytest
from oracles import moons
from sklearn.model_selection import GridSearchCV, KFold, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

from svmdesk import RBF, Linear, Polynomial
from svmdesk.document import edits
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.presets import PRESETS
from svmdesk.document.scene import Scene
from svmdesk.studies.tuning import Tuning, tune
from svmdesk.studies.validation import why_not_tunable


def scene_of(kernel, n=90, C=1.0):
    return Scene(Points.of(*moons(n, 5)), Model(kernel, C))


def last(study):
    *_, result = filter(None, study)
    return result


@pytest.mark.parametrize(
    ("scene", "values"),
    [
        (scene_of(RBF()), [0.1, 1.0, 10.0]),
        (scene_of(Linear()), None),
        (scene_of(Polynomial(gamma=0.2)), [2, 3]),
        (
            edits.standardize(
                replace(scene_of(RBF()), points=Points.of(moons(90)[0] * [1, 900], moons(90)[1]))
            ),
            [0.3, 3.0],
        ),
        (edits.set_kernel(PRESETS["iris"].scene(), RBF()), [0.1, 3.0]),
    ],
    ids=["rbf", "linear", "poly", "standardized", "three classes"],
)
def test_accuracies_are_those_of_grid_search(scene, values):
    ours, kernel = (
        last(tune(scene, Tuning.blank(scene, [0.3, 1.0, 10.0], values))),
        scene.model.kernel,
    )
    svc = SVC(kernel=kernel.name, tol=1e-8, **kernel.values)
    grid = {"svc__C": ours.C} | ({f"svc__{ours.parameter.name}": values} if values else {})
    steps = [StandardScaler()] if scene.model.scaling else []
    search = GridSearchCV(
        make_pipeline(*steps, svc), grid, cv=StratifiedKFold(5, shuffle=True, random_state=0)
    )
    search.fit(scene.points.values, scene.points.t)
    np.testing.assert_allclose(ours.score.ravel(), search.cv_results_["mean_test_score"])
    assert ours.score[ours.best] == pytest.approx(search.best_score_)


def test_regression_is_tuned_by_squared_error():
    scene = PRESETS["sine"].scene()
    ours, grid = (
        last(tune(scene, Tuning.blank(scene, [1.0, 10.0], [0.1, 1.0]))),
        {"C": [1, 10], "gamma": [0.1, 1]},
    )
    search = GridSearchCV(
        SVR(epsilon=0.3, tol=1e-9),
        grid,
        scoring="neg_mean_squared_error",
        cv=KFold(5, shuffle=True, random_state=0),
    )
    search.fit(scene.points.values[:, :1], scene.points.values[:, 1])
    np.testing.assert_allclose(
        ours.score.ravel(), -search.cv_results_["mean_test_score"], rtol=1e-3
    )
    assert ours.best == divmod(search.best_index_, 2)


def test_a_small_class_gets_fewer_folds_or_a_message():
    scene = Scene(Points.of(moons(12)[0], [1] * 3 + [-1] * 9))
    assert last(tune(scene, Tuning.blank(scene))).folds == 3
    assert "two points in every class" in why_not_tunable(edits.remove(scene, [0, 1]))
