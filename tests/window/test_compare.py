"""The Compare view and the ghosts, against scikit-learn and with the real mouse."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from oracles import numbers_in
from pixels import Reference, Shot, X, level_curve, pixels_of, rgb, scene_of
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QImage
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC, NuSVC

from svmdesk.base.slices import finish
from svmdesk.cli import main
from svmdesk.document import edits
from svmdesk.document.outlook import Extent
from svmdesk.document.presets import GENERATORS, PRESETS
from svmdesk.document.scene import Comparison
from svmdesk.field.grids import Viewport
from svmdesk.formats.document.document_file import decode, encode
from svmdesk.svm.kernels import RBF
from svmdesk.teaching.compare.panels import panels_of
from svmdesk.teaching.compare.variants import adopt, compared, typed_comparison, variants_of
from svmdesk.ui.canvas import axis_titles
from svmdesk.ui.canvas.layers.ghosts import names_of
from svmdesk.ui.look import theme
from svmdesk.ui.painting.projection import clipped
from svmdesk.ui.views.panel_grid import laid_out


def moons(setting="C", values="0.1, 1, 100"):
    scene = edits.set_kernel(GENERATORS["moons"].scene(40, 0.3, 1), RBF(0.5))
    scene = edits.with_test_points(scene, GENERATORS["moons"].scene(30, 0.3, 2).points)
    return compared(edits.set_model(scene, C=1.0), typed_comparison(setting, values))


def place(app, sheet, index, x):
    return app.in_view(sheet.charts[index].projection.point(*x) * sheet.magnification)


@pytest.mark.parametrize(
    ("setting", "value", "peer"),
    [
        ("C", "100", SVC(C=100, gamma=0.5)),
        ("gamma", "3", SVC(gamma=3)),
        ("kernel", "linear", SVC(kernel="linear")),
        ("kernel", "poly:2:1:1", SVC(kernel="poly", degree=2, coef0=1, gamma=1)),
        ("nu", "0.6", NuSVC(nu=0.6, gamma=0.5)),
        ("weights", "5:1", SVC(gamma=0.5, class_weight={1: 5, -1: 1})),
        ("model", "logistic", LogisticRegression(tol=1e-8)),
        ("model", "knn:4", KNeighborsClassifier(4)),
        ("model", "perceptron:1", Perceptron(tol=None, random_state=0)),
    ],
)
def test_a_panel_scores_and_shades_as_scikit_learn_does(setting, value, peer):
    scene = moons(setting, f"{value},{value}")
    viewport = Viewport(scene.extent, 60, 60)
    panel = finish(panels_of(scene, viewport, exact=True))[0]
    if hasattr(peer, "kernel"):
        peer.set_params(tol=1e-9)
    peer.fit(scene.points.values, scene.points.t)
    wrong = [100 - 100 * peer.score(p.values, p.t) for p in (scene.points, scene.test_points)]
    assert panel.lines[1] == "Error: training {:.1f}%, test {:.1f}%".format(*wrong)
    if hasattr(peer, "kernel"):
        assert panel.lines[0].startswith(f"Support vectors: {len(peer.support_)} ")
    tint = panel.field.tint[::-1]
    axes = (np.linspace(*ends, n) for ends, n in zip(scene.extent, tint.shape[::-1], strict=True))
    predicted = peer.predict(np.dstack(np.meshgrid(*axes)).reshape(-1, 2))
    side = np.sign(tint.ravel() - 127.0)
    assert side.any()
    assert np.array_equal(side[side != 0], predicted[side != 0])


def test_the_perceptrons_runs_are_different_lines_that_all_separate():
    scene = compared(PRESETS["separable"].scene(), Comparison("model", ("svm", "perceptron")))
    panel = finish(panels_of(scene, Viewport(scene.extent, 90, 90), exact=True))[1]
    assert "training 0.0%" in panel.lines[1]
    assert len({tuple(line[0]) for line in panel.field.boundary}) > 2


def test_adopting_a_kernel_leaves_the_panels_as_they_are():
    scene = edits.set_kernel(moons("kernel", "linear, rbf"), RBF(7))
    assert variants_of(adopt(scene, 0)) == variants_of(scene)


def test_a_drag_in_one_panel_moves_all_and_a_title_is_adopted(open_window):
    app = open_window(moons())
    sheet = app.open_view("compare")
    assert not app.canvas.isVisible()
    assert len({chart.projection.extent for chart in sheet.charts}) == 1
    app.drag(place(app, sheet, 2, app.points.values[0]), place(app, sheet, 2, (0.5, 0.25)))
    app.settle()
    assert app.points.values[0] == pytest.approx([0.5, 0.25], abs=0.05)
    assert all(panel.outcome.scene.points is app.points for panel in sheet.panels)
    app.click(app.in_view(sheet.cells[2].title.center()))
    assert app.space.scene.model.C == 100
    app.key("Ctrl+Z")
    assert app.space.scene.model.C == 1
    app.click(app.window.dock.tabs.tabs["compare"])
    app.wait(app.canvas.isVisible)
    app.settle()
    assert app.space.field.viewport.extent == app.canvas.projection.extent


def test_typed_values_are_saved_and_bad_ones_explained(app):
    sheet = app.open_view("compare")
    assert [panel.variant.title for panel in sheet.panels] == ["C = 0.01", "C = 0.1", "C = 100"]
    sheet.form.values.setFocus()
    app.type("1, -2")
    assert (app.space.complaint, len(sheet.panels)) == ("C must be a number above 0.", 3)
    app.type("1, inf")
    app.settle()
    assert [panel.variant.title for panel in sheet.panels] == ["C = 1", "C = ∞"]
    assert decode(encode([app.space.scene]))[0].comparison == ("C", ("1", "inf"))
    app.key("H")
    assert not any(panel.lines or panel.field for panel in sheet.panels)


def test_ghosts_add_up_and_are_saved(app):
    for C in (0.01, 5.0):
        app.space.edit(lambda scene, C=C: edits.set_model(scene, C=C, hard=False))
        app.key("K")
    app.settle()
    assert all(field.positive_margin for field in app.space.extra("ghosts").values())
    reopened = decode(encode([app.space.scene]))[0]
    assert names_of(reopened.ghosts) == ["Linear, C = 0.01", "Linear, C = 5"]
    assert len(edits.toggle_ghost(reopened).ghosts) == 1
    app.key("Shift+K")
    assert not app.space.scene.ghosts


def test_render_compares(qt_application, tmp_path, capsys):
    (path := tmp_path / "in.svmdesk").write_bytes(encode([replace(moons(), comparison=None)]))
    call, images = ["render", str(path), "-o", str(out := tmp_path / "out.png")], []
    for option in ("--view=compare", "--compare=C=0.01,1,100", "--compare=C=0.01,1,5"):
        assert main([*call, option]) == 0
        images.append(QImage(str(out)))
    assert images[0] == images[1] != images[2]
    assert main([*call, "--compare", "C=1"]) == 2
    assert "two to six" in capsys.readouterr().err


@pytest.mark.parametrize("count", range(2, 7))
def test_panels_are_equal_and_apart_and_only_the_outer_ones_are_numbered(open_window, count):
    app = open_window(moons("C", ",".join(map(str, range(1, count + 1)))))
    sheet = app.open_view("compare")
    plots = [chart.projection.rect for chart in sheet.charts]
    assert (
        len(
            {
                (plot.size().toTuple(), c.projection.extent)
                for plot, c in zip(plots, sheet.charts, strict=True)
            }
        )
        == 1
    )
    parts = [*plots, *(area for cell in sheet.cells for area in (cell.title, cell.scores))]
    assert not any(one.intersects(other) for one, other in combinations(parts, 2))
    assert all(map(sheet.page.contains, parts))
    for plot, cell in zip(plots, sheet.cells, strict=True):
        is_lowest = not any(each.x() == plot.x() and each.y() > plot.y() for each in plots)
        assert (cell.has_left_axis, cell.has_bottom_axis) == (plot.x() == plots[0].x(), is_lowest)


@pytest.mark.parametrize(("shape", "columns"), [(0.8, 4), (1.8, 2), (9, 1)])
def test_the_columns_suit_the_pictures_shape(shape, columns):
    cells = laid_out(4, QRectF(0, 0, 1280, 600), shape, True)
    assert len({cell.title.x() for cell in cells}) == columns


def test_every_panel_has_the_ghosts_under_its_boundary_unless_answers_are_hidden(open_window):
    scene = compared(scene_of(), typed_comparison("C", "0.01, 0.7"))
    app, colours = open_window(edits.toggle_ghost(scene)), theme.current()
    sheet = app.open_view("compare")

    def share_of(colour, index):
        shot, curve = sheet.grab().toImage(), level_curve(sheet.charts[index], Reference().f)
        seen = np.array([rgb(shot.pixelColor(int(x), int(y))) for x, y in curve])
        return np.mean(np.abs(seen - rgb(colour)).max(axis=1) < 12)

    assert share_of(colours.ghost, 0) > 0.6 and share_of(colours.ink, 1) > 0.6
    app.key("H")
    app.settle()
    assert share_of(colours.ghost, 0) == 0


def test_the_status_bar_gives_f_of_the_panel_under_the_pointer(open_window):
    scene = moons("gamma", "0.05, 5")
    app = open_window(scene)
    sheet = app.open_view("compare")
    for index, gamma in enumerate((0.05, 5)):
        app.move(place(app, sheet, index, (-2, 1)))
        *x, f = numbers_in(app.window.status.pointer.text)
        peer = SVC(gamma=gamma, tol=1e-9).fit(scene.points.values, scene.points.t)
        assert f == pytest.approx(peer.decision_function([x])[0], abs=0.02)
    app.space.edit(lambda scene: compared(scene, typed_comparison("model", "svm, knn")))
    app.settle()
    app.move(place(app, sheet, 1, (-1, 1)))
    assert len(numbers_in(app.window.status.pointer.text)) == 2


def test_a_ghosts_name_moves_along_it_to_where_there_are_no_points(open_window):
    app = open_window(edits.toggle_ghost(scene_of()))
    (name,) = names_of(app.space.scene.ghosts)
    first = Shot(app).written(name).box
    for across in np.linspace(-2, 2, 9):  # on both sides of the ghost
        x = app.canvas.projection.to_data(first.center() + QPointF(across * first.width(), 0))
        app.space.edit(lambda scene, x=x: edits.add(scene, [x], 1))
    app.settle()
    box = Shot(app).written(name).box
    pixels = pixels_of(app.canvas, app.space.scene.points.values)
    assert not any(box.adjusted(-4, -4, 4, 4).contains(*each) for each in pixels.tolist())


@pytest.mark.parametrize("view", ["", "compare"])
def test_a_point_put_where_only_this_shape_shows_it_stays_in_view_in_any_other(open_window, view):
    extent = Extent((-4.5, 4.5), (-3.5, 3.5) if view else (-6, 6))
    app = open_window(edits.set_outlook(scene_of(), view=view, extent=extent))
    plot, shown = app.canvas.stand_in or app.canvas, app.canvas.projection
    far = shown.rect.topRight() + QPointF(-25, 25)
    start, end = (app.within(plot.viewport(), p.toPoint()) for p in (shown.point(*X[0]), far))
    assert not is_in(app.space.scene.extent, shown.to_data(far))
    app.drag(start, end)
    app.settle()
    assert is_in(app.space.scene.extent, app.space.scene.places[0])
    assert app.canvas.projection == shown
    app.open_view("compare" if view else "loss")  # one closes, and the other takes some height
    assert app.canvas.projection.rect != shown.rect
    assert is_in(app.canvas.projection.extent, app.space.scene.places[0])


def is_in(extent, x):
    return all(low < each < high for each, (low, high) in zip(x, extent, strict=True))


def test_a_ghost_loses_its_margins_when_margins_are_switched_off(open_window):
    scene = edits.set_model(edits.toggle_ghost(scene_of()), C=0.01)
    app = open_window(scene)
    margin = level_curve(app.canvas, lambda x: Reference().f(x) - 1)
    assert Shot(app).has(theme.current().ghost, margin, 1, 0.5).mean() > 0.25
    app.space.set_outlook(omitted=frozenset({"margins"}))
    app.settle()
    assert Shot(app).has(theme.current().ghost, margin, 1, 0.5).mean() < 0.1


def test_each_panel_with_a_plane_of_its_own_titles_both_its_axes(open_window, monkeypatch):
    scene = compared(PRESETS["digits"].scene(), typed_comparison("model", "svm, logistic"))
    app, written = open_window(scene), []
    sheet = app.open_view("compare")
    monkeypatch.setattr(axis_titles, "put", lambda *given: written.append(given[-1]))
    sheet.grab()
    assert [each.partition(":")[0] for each in written] == ["f", "PC", "PC₁", "PC₂"]


def test_the_pointers_place_is_forgotten_at_a_page_turn(open_window):
    app = open_window(moons())
    app.space.add_scene(moons())
    app.settle()
    app.move(app.within(app.canvas.viewport(), app.canvas.projection.point(-1, 1).toPoint()))
    assert app.window.status.pointer.text
    app.space.turn_to(0)
    app.settle()
    assert not app.window.status.pointer.text


def test_a_width_too_great_for_its_arrow_is_written_beside_the_boundary(open_window):
    app = open_window(scene_of(C=0.001))
    box = Shot(app).written("width").box
    (boundary,) = app.space.result.field.boundary
    ends = [app.canvas.projection.point(*each) for each in boundary[[0, -1]]]
    assert clipped(QLineF(*ends), box) is None


def test_a_points_label_keeps_off_its_slack_segment(open_window):
    X, t = [(2, -2), (3, -3), (4, -4), (-2, 2), (-3, 3), (-4, 4), (-7, 7)], [1, 1, 1, -1, -1, -1, 1]
    scene = scene_of(np.array(X, float), np.array(t, float))
    app = open_window(edits.set_outlook(scene, overlays=frozenset({"slack", "label_number"})))
    start = app.canvas.projection.point(-7, 7)
    end = app.canvas.projection.point(*np.add((-7, 7), app.space.outcome.slack_shifts()[6]))
    label = Shot(app).nearest((start.x(), start.y()), 45)
    assert (
        label.text == "7" and clipped(QLineF(start, end), label.box.adjusted(-3, -3, 3, 3)) is None
    )
