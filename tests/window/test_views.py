"""The views, driven by the mouse."""

import numpy as np
import pytest
from driving import RIGHT
from oracles import moons
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtWidgets import QApplication

from svmdesk import RBF, Polynomial, Sigmoid
from svmdesk.document import edits
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.presets import PRESETS
from svmdesk.document.scene import Scene
from svmdesk.formats.document.document_file import decode
from svmdesk.tasks.catalogue import configured, solve_scene
from svmdesk.teaching.catalogue import VIEWS
from svmdesk.ui.canvas.layers.own_line import handles
from svmdesk.ui.export import figures

OVERLAYS = frozenset({"slack", "w_arrow", "hulls", "logistic", "probe", "label_alpha"})
X, T = moons(24)
AWKWARD = [
    Scene(),
    Scene(Points.of([[1, 1]], [1])),
    Scene(Points.of(np.c_[X, X[::-1]], T), Model(features=(0, 1, 2)), column_names=("",) * 4),
    configured(Scene(Points.of([[1, 1]] * 4, [1, -1] * 2)), probability=True),
    edits.set_model(PRESETS["outlier"].scene(), hard=True),
    PRESETS["rings_linear"].scene(),
    Scene(Points.of(X, T), Model(Sigmoid(1, -1)), test_points=Points.of(X + 0.1, T)),
    Scene(Points.of(X * 1e40, T), Model(Polynomial(9))),
    Scene(Points.of(X * 1e-9, T), Model(Polynomial(2, 1, 0))),
    edits.hold_out(PRESETS["iris"].scene(), 0.8, 0),
    edits.set_outlook(edits.hold_out(PRESETS["iris"].scene(), 0.8, 0), problem=(1.0, 2.0)),
    edits.hold_out(PRESETS["sine"].scene(), 0.3, 0),
    configured(Scene(Points.of([[1, 1]], [1])), task="regression"),
]


@pytest.mark.parametrize("name", VIEWS)
def test_a_view_copes_with_every_kind_of_scene(app, name, monkeypatch):
    monkeypatch.setattr("svmdesk.studies.race.BUDGET", 0.003)
    for scene in AWKWARD:
        app.space.open([edits.set_outlook(scene, view=name, overlays=OVERLAYS)])
        app.space.select([0, 1])
        app.settle()
        app.window.grab()
        app.click(app.window.dock.sheet.viewport())
        app.move(app.within(app.canvas.viewport()))
        app.settle()
        app.window.grab()
        assert "went wrong" not in app.window.banner.text


@pytest.mark.parametrize("name", VIEWS)
def test_a_view_is_saved_and_exports_a_figure(app, name, tmp_path, monkeypatch):
    monkeypatch.setattr("svmdesk.studies.race.BUDGET", 0.003)
    if not VIEWS[name].is_offered(app.space.scene):
        app.window.commands["preset_digits"].trigger()
        app.settle()
    app.space.edit(lambda scene: configured(edits.hold_out(scene, 0.2, 0), probability=True))
    sheet = app.open_view(name)
    assert not sheet.obstacle()
    app.window.files.save_to(tmp_path / "a.svmdesk")
    assert name == decode((tmp_path / "a.svmdesk").read_bytes())[0].outlook.view
    app.window.commands["copy_view"].trigger()
    app.settle()
    size = figures.natural_size(name, app.space.scene) * 2
    alone = figures.encode([solve_scene(app.space.scene)], ".png", size, name)
    for image in (QApplication.clipboard().image(), QImage.fromData(alone)):
        grey = image.convertToFormat(QImage.Format.Format_Grayscale8)  # it must outlive its bits
        pixels = np.frombuffer(grey.constBits(), np.uint8)
        assert image.size() == size and (pixels < 200).mean() > 0.008


def test_hovering_a_term_lights_the_canvas_and_a_click_unfolds(app):
    sheet, inside = app.open_view("formulas"), None
    app.window.grab()
    plain = app.colour_at(inside := app.at(0.4, -0.4))
    app.move(app.in_view(next(area for area, name in sheet.terms if name == "band").center()))
    assert app.colour_at(inside) != plain
    app.click(app.in_view(sheet.links[3][0].center()))
    assert app.space.scene.outlook.derivation == "dual"


def test_a_dot_climbs_the_hinge_during_a_drag(app):
    sheet = app.open_view("loss")
    app.drag(app.point(1), app.at(-2.5, 0.2), release=False)
    app.settle()
    score, height = sheet.chart.projection.to_data(QPointF(*sheet.dots()[1]))
    assert score < 0 and height == pytest.approx(1 - score)


def test_ones_own_line_is_dragged_scaled_and_then_compared(app):
    sheet = app.open_view("line")
    assert (app.space.field, sheet.table()[2][2]) == (None, "?")
    for handle, place in ((0, (0, 2)), (1, (0, -2)), (3, (0.5, 0))):
        app.drag(app.at(*handles(app.space.scene, app.space.own_line)[handle]), app.at(*place))
    assert float(sheet.table()[2][1]) == pytest.approx(1, abs=0.03) and len(app.points) == 14
    app.click(app.window.model_bar.hard)
    before = app.space.own_line
    sheet.slider.setValue(sheet.slider.minimum())
    assert (app.space.own_line[:2], sheet.table()[5][1]) == (before[:2], "infeasible")
    app.click(sheet.reveal)
    app.settle()
    assert sheet.table()[2][2] == "2.137"


def test_pinning_hiding_and_removing_idle_points(app):
    app.key("K")
    app.window.commands["only_support"].trigger()
    app.settle()
    assert (len(app.points), app.space.binary.figures["width"].text) == (3, "2.137")
    ghost = app.space.extra("ghosts")[app.space.scene.ghosts[0]].boundary[0]
    app.drag(app.point(0), app.at(0, 1))
    app.settle()
    assert np.array_equal(app.space.extra("ghosts")[app.space.scene.ghosts[0]].boundary[0], ghost)
    app.key("H")
    assert set(app.column(4)) == {"—"} and app.window.side.summary.figures["b"].text == "—"


def test_the_lift_turns_and_checks_the_kernel_trick(open_window):
    app = open_window(PRESETS["rings_rbf"].scene())
    sheet = app.open_view("lift")
    assert "not the feature space" in sheet.caption(app.space.extra("lift"))
    app.click(sheet.quadratic)
    app.space.select([0, 9])
    app.settle()
    lifted, direct = sheet.caption(app.space.extra("lift")).split("\n")
    assert (
        lifted.split()[-1]
        == direct.split()[-1]
        == f"{(app.points.values[0] @ app.points.values[9]) ** 2:.3f}"
    )
    turn, corner = sheet.turn, app.in_view(QPointF(20, 20))
    app.drag(corner, corner + QPoint(55, 0))
    assert sheet.turn == pytest.approx(turn + 0.5)


def test_a_cell_of_the_gram_matrix_marks_its_points(app):
    sheet = app.open_view("gram")
    app.move(app.in_view(sheet.square.topRight() + QPointF(-3, 3)))
    assert app.points.t[list(app.space.transient.spotlight.points)].tolist() == [1, -1]


def test_test_points_are_imported_by_their_class_names(app, tmp_path):
    (tmp_path / "train.csv").write_text("0,0,cat\n1,0,cat\n3,3,dog\n")
    (tmp_path / "test.csv").write_text("0,1,cat\n4,4,cat\n")
    app.window.files.open(tmp_path / "train.csv")
    app.settle()
    app.window.files.import_test_points(tmp_path / "test.csv")
    app.settle()
    assert app.space.extra("test").test.is_wrong.tolist() == [False, True]


def test_a_cell_of_the_map_applies_and_an_edit_outdates_it(open_window):
    app = open_window(Scene(Points.of(X, T), Model(RBF())))
    sheet = app.open_view("tune")
    app.click(app.in_view(sheet.cell(6, 5).center()))
    assert (app.space.scene.model, sheet.is_stale) == (Model(RBF(3), 10), False)
    app.click(app.at(0, 0), RIGHT)
    app.settle()
    assert "Out of date" in sheet.caption(sheet.study.findings)


def test_play_sweeps_c_as_one_undo_step(app):
    sheet = app.open_view("path")
    app.click(sheet.play)
    app.wait(lambda: 0.003 < app.space.scene.model.C < 1)
    app.click(sheet.play)
    app.key("Ctrl+Z")
    assert (app.space.scene.model.C, app.space.history.can_undo) == (1, False)


def test_back_restores_a_step_exactly_and_escape_or_an_edit_leaves(app):
    sheet, seen = app.open_view("smo"), []
    for control in (sheet.step, sheet.step, sheet.step, sheet.back):
        app.click(control)
        app.settle()
        seen.append(np.r_[app.space.rows.alpha, app.space.rows["score"]].tobytes())
    assert seen[3] == seen[1] != seen[2]
    assert (
        "not yet the optimum" in app.window.banner.text
        and "Optimal" not in app.window.status.state.text
    )
    app.click(sheet.finish)
    app.settle()
    assert sheet.story(sheet.trace)[0] == "Finished from step 2"
    for leave in (lambda: app.key("Esc"), lambda: app.click(app.at(3, 2))):
        app.click(sheet.step)
        leave()
        app.settle()
        assert (app.window.banner.text, app.space.binary.figures["width"].text) == ("", "2.137")


def test_several_classes_by_number_keys_and_a_change_of_task_is_one_step(app):
    assert not app.window.class_bar.isVisible()
    app.key("3")
    app.settle()
    for x in (-1, 0, 1):
        app.click(app.at(x, 3))
    app.settle()
    assert app.column(4)[-3:] == ["3"] * 3
    app.window.class_bar.problem.setFocus()
    app.key("Down")
    app.settle()
    assert (app.space.binary.figures["width"].text, app.column(5)[-1]) == ("2.137", "—")
    app.window.commands["task_regression"].trigger()
    app.settle()
    assert app.space.outcome.regression and len(app.column(3)) == 17
    app.key("Ctrl+Z")
    assert app.points.labels == [1, -1, 2] and app.space.scene.model.task == "classification"


@pytest.mark.parametrize("name", ["line", "probability", "tune"])
def test_opening_a_view_is_no_edit_and_hides_nothing_where_it_does_not_apply(open_window, name):
    app = open_window(PRESETS["sine"].scene())
    app.open_view(name)
    assert app.space.field and not app.space.history.can_undo


def test_removing_idle_points_in_a_sub_problem_keeps_every_prediction(open_window):
    app = open_window(edits.set_outlook(PRESETS["iris"].scene(), problem=(1.0, 2.0)))
    X, before = app.points.values, [fit.w for fit in app.space.outcome.fits]
    app.window.commands["only_support"].trigger()
    app.settle()
    assert len(app.points) < len(X) / 2
    np.testing.assert_allclose([fit.w for fit in app.space.outcome.fits], before, atol=1e-7)


def test_a_key_that_a_command_names_is_taken_from_the_platforms_own(open_window, monkeypatch):
    real, delete = QKeySequence.keyBindings, QKeySequence.StandardKey.Delete
    as_on_x11 = [QKeySequence("Del"), QKeySequence("Ctrl+D")]
    monkeypatch.setattr(
        QKeySequence, "keyBindings", lambda key: as_on_x11 if key == delete else real(key)
    )
    app = open_window()
    app.key("Ctrl+A")
    app.key("Ctrl+D")
    assert [len(scene.points) for scene in app.space.scenes] == [14, 14]


def test_the_step_through_says_that_it_starts_cold_only_where_it_does(open_window):
    app = open_window(Scene(Points.of(X, T), Model(Sigmoid())))
    sheet = app.open_view("smo")
    sheet.start.setFocus()
    app.key("Down")
    for starts_cold in (True, False):
        app.settle()
        app.wait(lambda: sheet.trace is not None)
        assert sheet.trace.beta_after(0).any() != starts_cold
        assert ("starts from α = 0" in sheet.counts(sheet.trace)) == starts_cold
        app.space.edit(lambda scene: edits.move(scene, [0], scene.points.values[0] + 0.05))


def test_the_step_through_and_the_canvas_show_the_same_moment(app):
    sheet = app.open_view("smo")
    app.settle()
    assert (sheet.story(sheet.trace)[0][:12], set(app.column(4))) == ("Next: Step 1", {"0.000"})
    app.key("Esc")
    app.settle()
    assert (sheet.position, app.by_point(4)[7]) == (sheet.trace.steps, "0.438")
