"""Choosing among many columns, and what is read from a model of them."""

import numpy as np
import pytest
from sklearn import datasets
from sklearn.feature_selection import f_classif
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR, NuSVC, OneClassSVM

from svmdesk import RBF, Linear
from svmdesk.cli.printing import as_data, as_text
from svmdesk.document import edits
from svmdesk.document.column_edits import rename, set_axis, set_features, set_target
from svmdesk.document.presets import PRESETS
from svmdesk.formats.document.document_file import decode, encode
from svmdesk.formats.files import FileError
from svmdesk.studies.tuning import Tuning
from svmdesk.tasks.catalogue import configured, solve_scene
from svmdesk.teaching.telling_columns import most_telling

X, Y = datasets.load_breast_cancer(return_X_y=True)
Z, CANCER = StandardScaler().fit_transform(X), PRESETS["cancer"].scene()


@pytest.mark.parametrize(
    ("options", "peer"),
    [
        ({}, SVC(kernel="linear", tol=1e-9)),
        ({"nu": 0.3}, NuSVC(kernel="linear", nu=0.3, tol=1e-9)),
    ],
)
def test_w_and_b_in_the_users_units_give_f(options, peer):
    own = as_data(solve_scene(configured(CANCER, **options)))["user_units"]
    theirs = peer.fit(Z, 1 - 2 * Y).decision_function(Z)
    np.testing.assert_allclose(X @ own["w"] + own["b"], theirs, atol=2e-3)


def test_with_one_class_they_give_f_too():
    scene = configured(edits.remove(CANCER, np.flatnonzero(Y)), task="one-class")
    scene = edits.set_kernel(scene, Linear())
    own, z = as_data(solve_scene(scene))["user_units"], Z[Y == 0]
    theirs = OneClassSVM(kernel="linear", tol=1e-9).fit(z).decision_function(Z)
    np.testing.assert_allclose(X @ own["w"] + own["b"], theirs, atol=0.01)


def test_in_regression_they_give_the_target():
    scene = set_features(set_target(configured(CANCER, task="regression"), 3), [0, 1, 4])
    own, z = as_data(solve_scene(scene))["user_units"], Z[:, [0, 1, 4]]
    theirs = SVR(kernel="linear", tol=1e-9).fit(z, Z[:, 3]).predict(z)
    ours = X[:, [0, 1, 4]] @ own["w"] + own["b"]
    np.testing.assert_allclose((ours - X[:, 3].mean()) / X[:, 3].std(), theirs, atol=1e-4)


def test_the_command_line_lists_w_by_feature():
    line = next(
        each for each in as_text(solve_scene(CANCER)).splitlines() if each.endswith("  worst area")
    )
    w = SVC(kernel="linear", tol=1e-9).fit(Z, 1 - 2 * Y).coef_[0, 23]
    shown = [float(cell) for cell in line.split()[:2]]
    np.testing.assert_allclose(shown, [w, w / X[:, 23].std()], rtol=0.005)


def test_a_model_of_two_columns_stays_on_the_axes():
    scene = set_axis(set_features(CANCER, [4, 7]), 0, 9)
    assert scene.model.features == scene.outlook.plane == (9, 7)
    assert set_axis(scene, 1, 9).model.features == (7, 9)
    assert configured(scene, nu=0.4).plane_shows_model
    assert set_axis(CANCER, 0, 9).model == CANCER.model


def test_the_target_is_never_a_feature():
    scene = set_features(configured(CANCER, task="regression"), [2])
    assert scene.plane_shows_model
    assert set_target(scene, 2).model.columns == set_target(scene, 2).outlook.plane == (27, 2)
    assert set_features(scene, [27]) is scene


def test_two_classes_cannot_share_a_name():
    with pytest.raises(ValueError, match="benign"):
        rename(CANCER, {}, {1.0: "benign"})


@pytest.mark.parametrize("name", ["iris_all", "cancer", "digits"])
def test_gamma_suits_the_features(name):
    scene = edits.set_kernel(PRESETS[name].scene(), RBF())
    usual, grid = 1 / scene.training_points.var(axis=0).sum(), Tuning.blank(scene).values
    assert grid[0] < usual / 10 and usual * 10 < grid[-1]
    assert usual / 4 < RBF().suited_to(scene.training_points).gamma < usual * 4
    assert Tuning.blank(set_features(scene, [2, 3])).values == RBF().tuned.grid


def test_columns_are_ranked_as_by_anova():
    assert most_telling(CANCER.points, None) == np.argsort(-f_classif(X, Y)[0]).tolist()


def test_a_picture_is_saved_and_must_fit_the_columns():
    content = encode([PRESETS["digits"].scene()])
    assert decode(content)[0].picture == (8, 8)
    with pytest.raises(FileError, match="pixel"):
        decode(content.replace(b'"picture": [8, 8]', b'"picture": [8, 9]'))
