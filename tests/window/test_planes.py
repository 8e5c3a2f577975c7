"""The margin plane and the slice, against scikit-learn."""

import runpy
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QSize
from PySide6.QtTest import QTest
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.svm import SVC, SVR

from svmdesk.base.slices import finish
from svmdesk.document import edits, planes
from svmdesk.document.feature_map import FeatureMap
from svmdesk.document.model import Model
from svmdesk.document.outlook import Plane
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Viewport
from svmdesk.formats.document.document_file import decode, encode
from svmdesk.formats.exporting.script import as_script
from svmdesk.svm.kernels import RBF, Linear
from svmdesk.tasks.catalogue import configured, solve_scene
from svmdesk.teaching.catalogue import OVERLAYS
from svmdesk.ui.export import figures

IRIS, KINDS = load_iris(return_X_y=True)
X, T = IRIS[50:], np.where(KINDS[50:] == 1, 1.0, -1.0)


def scene_of(X=X, t=T, kernel=RBF(0.3), **outlook):  # noqa: B008
    model = Model(kernel, features=tuple(range(X.shape[1])))
    scene = Scene(Points.of(X, t), model, column_names=("",) * X.shape[1])
    return edits.set_outlook(scene, **outlook)


def peer(kernel="rbf"):
    return SVC(kernel=kernel, gamma=0.3, tol=1e-9).fit(X, T)


def same_but_for_sign(ours, theirs):
    return np.allclose(ours * np.sign(ours @ theirs), theirs, atol=1e-4)


THREE = scene_of(IRIS, np.array([1.0, -1.0, 2.0])[KINDS])
REGRESSION = edits.standardize(configured(scene_of(), "regression"))
SCENES = {
    "two classes": scene_of(),
    "ν": configured(scene_of(), nu=0.3),
    "one class": configured(scene_of(), "one-class"),
    "map": edits.set_model(
        scene_of(kernel=Linear()), feature_map=FeatureMap.parse("x1, x2, x3*x4")
    ),
    "overview": THREE,
    "sub-problem": edits.set_outlook(THREE, problem=(-1.0, 2.0)),
    "regression": REGRESSION,
}


def test_across_is_f_and_up_is_the_first_component_of_what_it_leaves(open_window):
    app = open_window(edits.with_test_points(scene_of(), Points.of(X[:5], T[:5])))
    f, places = peer().decision_function(X), app.space.placing.places
    left = X - LinearRegression().fit(f[:, None], X).predict(f[:, None])
    assert np.allclose(places[:, 0], f, atol=1e-4)
    assert same_but_for_sign(places[:, 1], PCA(1).fit_transform(left)[:, 0])
    assert np.allclose(app.space.placing.margin.places_of(*app.space.extra("test_f")), places[:5])
    for lines, level in ((app.space.field.boundary, 0), (app.space.field.positive_margin, 1)):
        assert np.allclose(np.concatenate(lines)[:, 0], level, atol=1e-5)
    app.move(app.at(*places[row := places[:, 1].argmax()]))
    assert app.space.transient.hovered == row
    assert app.window.status.pointer.text.startswith("f = ")


def test_sign_and_frame_stay_as_C_moves(open_window):
    app = open_window(scene_of())
    frame, up = app.canvas.projection.extent, app.space.placing.places[:, 1]
    for C in np.geomspace(1, 1000, 13):
        app.space.edit(lambda scene, C=C: edits.set_model(scene, C=C))
        app.settle()
        before, up = up, app.space.placing.places[:, 1]
        assert before @ up > 0 and app.canvas.projection.extent == frame
    margin = app.space.placing.margin
    upside_down = replace(margin, direction=-margin.direction)
    assert np.allclose(margin.facing(upside_down).joined_to(app.points)[:, 1], -up)


@pytest.mark.parametrize(
    "scene",
    [
        scene_of(hides_answers=True),
        THREE,
        scene_of(np.r_[X, X], np.r_[T, -T], Linear()),  # w = 0
    ],
)
def test_without_an_f_to_show_it_is_two_principal_components(open_window, scene):
    app = open_window(scene)
    theirs = PCA(2).fit_transform(scene.points.values)
    assert all(map(same_but_for_sign, app.space.placing.places.T, theirs.T))
    assert app.space.field is None


def test_regression_is_prediction_against_target_with_the_tube(open_window):
    app = open_window(REGRESSION)
    Z, target = (X - X.mean(axis=0)) / X.std(axis=0), X[:, 1]
    svr = SVR(gamma=0.3, epsilon=app.space.outcome.regression.epsilon, tol=1e-9)
    f = svr.fit(Z[:, [0, 2, 3]], Z[:, 1]).predict(Z[:, [0, 2, 3]]) * target.std() + target.mean()
    assert np.allclose(app.space.placing.places, np.c_[f, target], atol=1e-4)
    assert np.allclose(np.diff(app.space.field.positive_margin[0]), svr.epsilon * target.std())


@pytest.mark.parametrize("name", ["two classes", "ν", "one class", "map", "sub-problem"])
def test_slack_ends_on_the_points_own_margin(name):
    outcome = solve_scene(SCENES[name])
    part, points = outcome.binary or outcome, outcome.scene.points
    places = outcome.margin_plane.joined_to(points)[points.rows(part.scene.points.ids)]
    ends, has_slack = (places + part.margin_shifts())[:, 0], part.rows["xi"] > 0
    goal = part.scene.points.t * (name != "one class")
    assert has_slack.any() and np.allclose(ends[has_slack], goal[has_slack], atol=1e-5)


@pytest.mark.parametrize("held", [None, tuple(X[20])])
@pytest.mark.parametrize("kernel", ["rbf", "linear"])
def test_the_slices_boundary_is_the_full_models(held, kernel):
    ours = RBF(0.3) if kernel == "rbf" else Linear()
    scene = scene_of(kernel=ours, seen_in="slice", plane=Plane(3, 2), held=held)
    field = finish(solve_scene(scene).field(Viewport(scene.extent, 300, 300), True))
    line = np.concatenate(field.boundary)
    points = np.tile(held or X.mean(axis=0), (len(line), 1))
    points[:, [3, 2]] = line
    assert np.abs(peer(kernel).decision_function(points)).max() < 1e-3
    distance = np.linalg.norm(X[:, :2] - points[0, :2], axis=1)
    shares = planes.opacities(scene, scene.points)[distance.argsort()]
    assert (np.diff(shares) <= 0).all() and shares[0] == 1 and shares[-1] < 0.2


def test_placing_is_refused_in_the_margin_plane_and_works_in_the_slice(open_window):
    app = open_window(scene_of())
    bar, before, place = app.window.plane_bar, app.points, app.at(*app.space.placing.places[7])
    app.drag(place, place + QPoint(40, 40))
    app.key("Left")
    app.canvas.choose_tool("brush")
    app.click(place)
    app.canvas.choose_tool("point")
    assert app.points is before and app.window.banner.button.text() == "Show the slice"
    app.click(app.window.banner.button)
    app.settle()
    assert bar.slice.isChecked() and not app.window.banner.text
    app.space.select([7])
    app.click(bar.point)
    app.click(bar.value)
    app.type("4.5")
    app.click(app.at(5.2, 3.6))
    assert app.points.values[-1, 2:].tolist() == [4.5, X[7, 3]]
    app.settle()
    app.drag(app.at(5.2, 3.6), app.at(5.6, 3.6))
    assert np.allclose(app.points.values[-1], [5.6, 3.6, 4.5, X[7, 3]], atol=0.02)
    assert decode(encode([app.space.scene]))[0].outlook == app.space.scene.outlook


def test_the_roc_level_is_upright_in_the_margin_plane(open_window):
    app = open_window(scene_of(view="roc", threshold=0.4))
    assert np.allclose(np.concatenate(app.space.extra("roc").level.boundary)[:, 0], 0.4)


@pytest.mark.parametrize("name", ["two classes", "one class", "regression"])
def test_both_planes_last_as_the_points_run_out(open_window, name):
    app = open_window(SCENES[name])
    place = app.within(app.window.plane_bar.slice)
    for kept in (2, 1, 0):
        app.space.edit(lambda scene, kept=kept: edits.remove(scene, scene.points.ids[kept:]))
        for choice in (app.window.plane_bar.slice, app.window.plane_bar.margin):
            app.window.grab()
            app.click(choice)
            app.settle()
            app.window.grab()
            QTest.qWait(1)
            assert not app.space.complaint and app.within(app.window.plane_bar.slice) == place


def test_the_control_is_absent_with_two_features(app):
    assert not (app.window.plane_bar.isVisible() or app.window.plane_bar.slice.isVisible())


def test_a_figure_is_framed_by_its_solution(qt_application):
    figure = figures.FigureExport(solve_scene(scene_of()), QSize(800, 600)).prepare()
    line = figure._view.projection.point(0, 0)
    assert figure.image().pixelColor(int(line.x()), 20).lightness() < 90


@pytest.mark.parametrize("name", SCENES)
@pytest.mark.parametrize("see", [lambda scene: scene, planes.as_slice], ids=["margin", "slice"])
def test_every_layer_draws_and_the_script_plots(open_window, tmp_path, name, see):
    import matplotlib.pyplot as plt

    scene = edits.toggle_ghost(edits.hold_out(see(SCENES[name]), 0.2, 0))
    scene = edits.ask_about(scene, X[0, scene.model.features])
    app = open_window(edits.set_outlook(scene, overlays=frozenset(OVERLAYS), view="gram"))
    app.space.select(scene.points.ids[:1])
    app.move(app.within(app.canvas))
    app.settle()
    app.window.grab()
    QTest.qWait(1)  # a layer that fails says so afterwards
    assert not app.space.complaint
    (path := tmp_path / "script.py").write_bytes(as_script(app.space.outcome))
    plt.switch_backend("agg")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(plt, "show", lambda: None)
        runpy.run_path(str(path), run_name="__main__")
    assert plt.gca().collections
    plt.close("all")


def test_the_margin_plane_is_framed_anew_for_a_tuned_model(open_window):
    app = open_window(edits.set_model(SCENES["two classes"], C=0.001))
    app.open_view("tune").apply(-1, 0)
    app.settle()
    QTest.qWait(5)
    low, high = app.canvas.projection.extent.x1
    assert app.space.scene.model.C == 1000
    assert low < app.space.outcome.fit.f.min() and app.space.outcome.fit.f.max() < high
