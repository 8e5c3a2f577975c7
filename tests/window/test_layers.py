"""What the canvas draws where, against scikit-learn, SciPy and closed forms."""

import numpy as np
import pytest
from oracles import moons
from pixels import (
    C,
    Reference,
    Shot,
    T,
    X,
    as_written,
    between,
    distance,
    graph,
    inside,
    lattice,
    level_curve,
    mixed,
    normals,
    pixels_of,
    rgb,
    scene_of,
    switch,
)
from PySide6.QtCore import QPoint
from scipy.spatial import ConvexHull
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC, SVR

from svmdesk.ui.canvas.layers.ghosts import names_of
from svmdesk.ui.look import theme

LINEAR, CURVED = {}, {"kernel": "rbf", "gamma": 0.15, "C": 2}
both_kernels = pytest.mark.parametrize("model", [LINEAR, CURVED], ids=["linear", "rbf"])
APART = np.delete(X, 5, axis=0), np.delete(T, 5)  # without the error, so separable
RING, ALERT, HALO = 12.5, 15, 17.5  # radii, in pixels


@pytest.fixture
def colours():
    return theme.current()


def along_and_across(app, places, w, b):
    """Each place's distance from the line wᵀx + b = 0, and its position along it, in pixels."""
    origin, ahead = pixels_of(app.canvas, [-b * w / (w @ w), (1 - b) * w / (w @ w)])
    unit = (ahead - origin) / np.linalg.norm(ahead - origin)
    return (places - origin) @ unit, (places - origin) @ [-unit[1], unit[0]]


def test_points_are_discs_and_squares_in_their_classes_colours(open_window, colours):
    app = open_window(scene_of())
    shot, centres = Shot(app), pixels_of(app.canvas, X)
    assert shot.markers(centres, T).all()
    filled = {t: shot.filled(colours.of_class(t)) for t in (1, -1)}
    for centre, t in zip(centres, T, strict=True):
        own = filled[t] - centre
        own = own[np.abs(own).max(axis=1) < 10]
        assert np.abs(own.mean(axis=0)).max() < 1.2
        # A disc is as wide along a diagonal as along an axis; a square is wider.
        assert (np.ptp(own @ [1, 1]) / np.ptp(own[:, 0]) > 1.7) == (t < 0)


@both_kernels
def test_the_boundary_is_solid_and_the_margins_are_dashed(open_window, colours, model):
    app, svc = open_window(scene_of(**model)), Reference(**model)
    shot, marks = Shot(app), pixels_of(app.canvas, X)
    assert shot.stroke(colours.ink, level_curve(app.canvas, svc.f), marks) == "solid"
    for t in (1, -1):
        margin = level_curve(app.canvas, svc.f, t)
        assert shot.stroke(colours.of_class(t).darker(120), margin, marks) == "dashed"


def test_in_a_crowd_the_boundary_lies_over_the_points(open_window, colours):
    crowd = moons(1100)
    app, svc = open_window(scene_of(*crowd)), Reference(*crowd)
    shot, boundary = Shot(app), level_curve(app.canvas, svc.f)
    over_points = distance(boundary, pixels_of(app.canvas, crowd[0])) < 2.5
    assert over_points.any() and shot.has(colours.ink, boundary[over_points], 1, 0.9).all()
    assert shot.stroke(colours.ink, boundary, cover=0.9) == "solid"


@both_kernels
def test_the_tint_changes_class_at_the_boundary(open_window, colours, model):
    app, svc = open_window(scene_of(**model)), Reference(**model)
    shot = Shot(app)
    towards_positive = rgb(colours.tint_of(1)) - rgb(colours.tint_of(-1))
    towards_positive -= towards_positive.mean()  # so that grey counts for neither
    for level in (0.07, 0.5, -0.07, -0.5):
        places = level_curve(app.canvas, svc.f, level)
        seen = shot.ground(places[shot.clear(places, pixels_of(app.canvas, X))])
        assert np.mean(seen @ towards_positive * level > 0) > 0.93


def test_the_tint_of_three_classes_is_that_of_the_vote(open_window, colours):
    t = np.array([1, 1, 1, 2, 2, -1, -1, -1, -1, -1, 2, 1.0])
    app, svc = open_window(scene_of(t=t)), SVC(C=C, kernel="linear", tol=1e-8).fit(X, t)
    shot, points = Shot(app), lattice(app.canvas)
    places = pixels_of(app.canvas, points)
    is_sure = shot.clear(places, pixels_of(app.canvas, X))
    svc.decision_function_shape = "ovo"
    votes = svc.decision_function(points)
    is_sure &= (np.abs(votes) / np.linalg.norm(svc.coef_, axis=1) > 0.08).all(axis=1)
    is_sure &= ((votes > 0) != [1, 0, 1]).any(axis=1) & ((votes > 0) != [0, 1, 0]).any(axis=1)
    wanted = np.array([rgb(colours.tint_of(label)) for label in svc.predict(points[is_sure])])
    assert np.mean(np.abs(shot.ground(places[is_sure]) - wanted).max(axis=1) < 4) > 0.98


def test_the_grid_under_the_tint_has_its_darkest_lines_on_the_axes(open_window):
    app = open_window(scene_of())
    shot, steps = Shot(app), np.arange(-20, 21)
    for axis, ends in enumerate(([(0, -3), (0, 3)], [(-4, 0), (4, 0)])):
        line = between(*pixels_of(app.canvas, ends), 101)
        across = line + np.multiply.outer(steps, np.eye(2)[axis])[:, None]
        assert abs(steps[np.median(shot.colours(across).sum(axis=2), axis=1).argmin()]) <= 1


@both_kernels
def test_rings_are_solid_round_free_and_dashed_round_bound_vectors(open_window, colours, model):
    app, svc = open_window(scene_of(**model)), Reference(**model)
    wanted = np.select([svc.is_free, svc.is_bound], ["solid", "dashed"], "absent").tolist()
    assert len(set(wanted)) == 3
    assert Shot(app).rings(colours.ink, pixels_of(app.canvas, X), RING) == wanted


def test_crosses_mark_exactly_the_errors(open_window):
    app, is_error = open_window(scene_of()), Reference().score < 0
    assert is_error.any()
    assert Shot(app).crosses(pixels_of(app.canvas, X), 11).tolist() == is_error.tolist()


def assert_segments(shot, before, colour, starts, ends):
    """They run from under the markers to their ends, and nothing else has been drawn."""
    lines = np.linspace(starts, ends, 300).reshape(-1, 2)
    added = shot.changes(before)
    assert distance(added[shot.clear(added)], lines).max() < 3
    seen = lines[shot.clear(lines, starts, 16)]
    assert shot.has(colour, seen, 2).mean() > 0.9
    assert distance(ends[shot.clear(ends, starts, 16)], added).max() < 2


def test_slack_runs_from_each_point_to_its_own_margin(open_window, colours):
    X = np.insert(APART[0], 5, (-0.9, -0.5), axis=0)  # so that no segment ends under a point
    app, svc = open_window(scene_of(X)), Reference(X)
    before, short = Shot(app), svc.xi > 0
    switch(app, "slack")
    feet = X + np.outer(T - svc.f(X), svc.w) / (svc.w @ svc.w)
    starts, ends = (pixels_of(app.canvas, each[short]) for each in (X, feet))
    assert_segments(Shot(app), before, colours.bad, starts, ends)


def test_slack_with_a_kernel_is_a_bar_as_high_as_xi(open_window, colours):
    app, svc = open_window(scene_of(**CURVED)), Reference(**CURVED)
    before, short = Shot(app), svc.xi > 0
    switch(app, "slack")
    starts = pixels_of(app.canvas, X[short])
    ends = starts - np.outer(svc.xi[short], [0, 36])
    assert_segments(Shot(app), before, colours.bad, starts, ends)


def test_the_tube_is_shaded_within_epsilon_of_the_curve(open_window, colours):
    x = np.linspace(-4, 4, 13)
    y = 2 * np.sin(x) + np.resize([0.3, -0.2, 0.1, 1.2, -0.3], 13)
    model = {"kernel": "rbf", "gamma": 0.4, "C": 2, "epsilon": 0.5}
    app = open_window(scene_of(np.c_[x, y], np.ones(13), **model))
    svr, fine = SVR(tol=1e-8, **model).fit(x[:, None], y), np.linspace(-4, 4, 200)
    shot, marks, f = Shot(app), pixels_of(app.canvas, np.c_[x, y]), svr.predict(fine[:, None])
    assert shot.stroke(colours.ink, graph(app.canvas, fine, f), marks) == "solid"
    for side in (1, -1):
        edge = graph(app.canvas, fine, f + 0.5 * side)
        keep, outwards = shot.clear(edge, marks, 25), 4.5 * side * normals(edge)
        within, beyond = (shot.ground((edge + k * outwards)[keep]) for k in (-1, 1))
        assert np.mean((beyond - within).sum(axis=1) > 25) > 0.9


def test_the_band_that_a_formula_lights_lies_between_the_margins(open_window):
    app, svc = open_window(scene_of()), Reference()
    sheet = app.open_view("formulas")
    before = Shot(app)
    app.move(app.in_view(next(area for area, name in sheet.terms if name == "band").center()))
    shot, points = Shot(app), lattice(app.canvas, 120)
    places, size = pixels_of(app.canvas, points), np.abs(svc.f(points))
    is_lit = distance(places, shot.changes(before)) < 1
    is_clear = shot.clear(places, pixels_of(app.canvas, X))
    assert is_lit[is_clear & (size > 0.1) & (size < 0.92)].mean() > 0.99
    assert size[is_lit].max() < 1.04


def test_the_axes_are_named_outside_the_plot(open_window):
    app = open_window(scene_of(column_names=("length", "weight")))
    shot, rect = Shot(app), app.canvas.projection.rect
    across, up = shot.written("x₁: length").box, shot.written("x₂: weight").box
    assert (
        abs(across.center().x() - rect.center().x()) < 2 and 18 < across.top() - rect.bottom() < 28
    )
    assert (
        abs(up.center().y() - rect.center().y()) < 2
        and 0 < up.left() < up.right() < rect.left() - 28
    )


def test_the_hulls_and_the_shortest_way_between_them(open_window, colours):
    (X, t), svc = APART, Reference(*APART, np.inf)
    app = open_window(scene_of(X, t, 0.01))  # whose margins lie along no edge
    switch(app, "hulls")
    shot, marks, nearest = Shot(app), pixels_of(app.canvas, X), []
    for label in (1, -1):
        own = t == label
        for edge in ConvexHull(X[own]).simplices:
            colour = colours.of_class(label)
            assert shot.stroke(colour, between(*marks[own][edge]), marks) == "solid"
        nearest.append(np.average(marks[own], axis=0, weights=svc.alpha[own]))
    assert shot.stroke(colours.accent, between(*nearest), marks) == "solid"
    assert distance(shot.filled(colours.accent), between(*nearest, 200)).max() < 6


def test_the_probe_joins_the_pointer_to_the_support_vectors(open_window):
    app, svc = open_window(scene_of(**CURVED)), Reference(**CURVED)
    switch(app, "probe")
    before, x = Shot(app), np.array([[0.6, 0.3]])
    app.move(app.at(*x[0]))
    shot, pointer, marks = Shot(app), pixels_of(app.canvas, x)[0], pixels_of(app.canvas, X)
    terms = svc.alpha * T * rbf_kernel(x, X, CURVED["gamma"])[0]
    added, rays = shot.changes(before), np.linspace(pointer[None], marks, 200)
    assert distance(added[shot.clear(added)], rays[:, terms != 0]).max() < 6
    for row in np.flatnonzero(np.abs(terms) > 0.05 * np.abs(terms).max()):
        ray = rays[:, row][shot.clear(rays[:, row], marks)]
        assert np.mean(distance(ray, added) < 2) > 0.9
    wanted = [terms[terms > 0].sum(), -terms[terms < 0].sum(), svc.f(x)[0]]
    assert shot.written("f = ").numbers == pytest.approx(wanted, abs=0.03)  # to within a pixel


def test_held_out_points_are_hollow_and_crossed_where_wrong(open_window, colours):
    held, t = np.array([(2.6, 0.2), (1.6, 1.3), (-2.2, -1.4), (-0.2, -2.6)]), [1, -1, -1, 1]
    app = open_window(scene_of(test=(held, t)))
    shot, centres = Shot(app), pixels_of(app.canvas, held)
    assert (shot.colours(centres) == rgb(colours.paper)).all()
    for centre, label in zip(centres, t, strict=True):
        assert shot.rings(colours.of_class(label), [centre], 6) == ["solid"]
    assert shot.crosses(centres).tolist() == (t * Reference().f(held) < 0).tolist()


def test_a_halo_surrounds_exactly_the_selected_points(open_window, colours):
    app = open_window(scene_of())
    app.click(app.at(*X[1]))
    app.move(app.at(0, 0))
    found = Shot(app).rings(colours.accent, pixels_of(app.canvas, X), HALO)
    assert found == ["solid" if row == 1 else "absent" for row in range(len(X))]


def test_the_hovered_point_is_lit_and_has_its_number_under_it(open_window, colours):
    app = open_window(scene_of())
    app.move(app.at(*X[7]))
    shot, centre = Shot(app), pixels_of(app.canvas, X[7])
    assert shot.rings(colours.accent, centre, HALO, cover=0.3) == ["solid"]
    number = shot.written("#8")
    assert abs(number.centre[0] - centre[0, 0]) < 2
    assert HALO < number.box.top() - centre[0, 1] < HALO + 8


def test_a_stack_shows_a_second_marker_and_its_count(open_window, colours):
    app = open_window(scene_of(np.r_[X, X[[1, 1]]], np.r_[T, 1, 1]))
    shot, (stack, single) = Shot(app), pixels_of(app.canvas, X[[1, 2]])
    peeping = np.array([stack, single]) + np.array([6.5, -6.5])
    assert shot.has(colours.of_class(1), peeping, 1, 0.9).tolist() == [True, False]
    count = shot.written("×")
    assert count.text == "×3"
    assert 7 < count.box.left() - stack[0] < 16 and 10 < stack[1] - count.centre[1] < 22


@pytest.mark.parametrize("kind", ["number", "alpha", "xi"])
def test_labels_stand_by_their_own_points(open_window, kind):
    app, svc = open_window(scene_of()), Reference()
    before = Shot(app)
    switch(app, f"label_{kind}")
    shot, values = Shot(app), {"number": np.arange(1, 13), "alpha": svc.alpha, "xi": svc.xi}[kind]
    labels = [text for text in shot.texts if text not in before.texts]
    assert len(labels) == np.count_nonzero(values) and all(map(shot.shows, labels))
    centres = pixels_of(app.canvas, X)
    for label, row in zip(labels, np.flatnonzero(values), strict=True):
        left, top, right, bottom = label.box.getCoords()
        apart = np.hypot(*(centres - centres.clip([left, top], [right, bottom])).T)
        assert label.numbers == as_written(values[row])
        assert apart[row] < 25 and apart.min() > 7


def test_the_width_arrow_spans_the_margins_at_right_angles(open_window, colours):
    app, svc = open_window(scene_of()), Reference()
    shot, half = Shot(app), svc.width / 2 / app.canvas.projection.pixel[0]
    ink = inside(app.canvas, shot.ink(colours.ink))
    away, along = along_and_across(app, ink, svc.w, svc.b)
    arrow = shot.clear(ink, pixels_of(app.canvas, X)) & (np.abs(away) > 3)
    assert [away[arrow].min(), away[arrow].max()] == pytest.approx([-half, half], abs=4)
    assert np.ptp(along[arrow]) < 10
    caption = shot.written("width")
    assert caption.numbers == as_written(svc.width)
    assert distance(caption.centre, ink[arrow]) < caption.box.width()


def test_the_w_arrow_stands_on_the_boundary_at_its_true_length(open_window, colours):
    app, svc = open_window(scene_of()), Reference()
    before = Shot(app)
    switch(app, "w_arrow")
    shot, length = Shot(app), np.linalg.norm(svc.w) / app.canvas.projection.pixel[0]
    ink, name = shot.ink(colours.accent), shot.written("w")
    ink = ink[(distance(ink, name.centre) > 9) & (distance(ink, shot.changes(before)) == 0)]
    away, along = along_and_across(app, ink, svc.w, svc.b)
    assert [away.min(), away.max()] == pytest.approx([0, length], abs=4)
    assert np.ptp(along[away < length - 17]) < 5 < np.ptp(along) < 14  # the shaft, and the head


def test_a_pinned_boundary_stays_where_it_was(open_window, colours):
    app, old = open_window(scene_of()), Reference()
    switch(app, "pin")
    app.drag(app.at(*X[5]), app.at(3.5, 2.5))
    app.settle()
    shot, marks = Shot(app), pixels_of(app.canvas, X)
    ghost = level_curve(app.canvas, old.f)
    assert shot.stroke(colours.ghost, ghost, marks, cover=0.9) == "solid"
    assert distance(shot.written(names_of(app.space.scene.ghosts)[0]).centre, ghost) < 50


def test_logistic_regression_is_drawn_with_the_same_c(open_window, colours):
    app, peer = open_window(scene_of()), LogisticRegression(C=C, tol=1e-10).fit(X, T)
    switch(app, "logistic")
    line = level_curve(app.canvas, peer.decision_function)
    shot = Shot(app)
    assert shot.stroke(colours.rival, line, pixels_of(app.canvas, X)) in ("dashed", "solid")


def test_after_one_step_of_smo_the_violators_are_circled(open_window, colours):
    app = open_window(scene_of())
    sheet = app.open_view("smo")
    app.click(sheet.step)
    app.settle()
    i, j = (int(n) - 1 for n in Shot(app, sheet).written("i = #").numbers[:2])
    # From α = 0 an unclipped step gives the widest margin between its two points.
    w = 2 * T[i] * (X[i] - X[j]) / np.sum((X[i] - X[j]) ** 2)
    score = T * ((X - (X[i] + X[j]) / 2) @ w)
    found = Shot(app).rings(colours.bad, pixels_of(app.canvas, X), ALERT)
    assert [ring == "solid" for ring in found] == (score < 1 - 1e-9).tolist()


def test_a_conflict_is_marked_where_the_hulls_cross(open_window, colours):
    X = np.array([(-3, -1), (3, 2), (2, -2), (0, 3.0)])
    app = open_window(scene_of(X, [1, 1, -1, -1], np.inf))
    share = np.linalg.solve(np.c_[X[1] - X[0], X[2] - X[3]], X[2] - X[0])[0]
    shot, crossing = Shot(app), pixels_of(app.canvas, X[0] + share * (X[1] - X[0]))[0]
    ink = shot.filled(colours.bad)
    diamond = ink[distance(ink, crossing) < 12]
    assert len(diamond) > 30 and diamond.mean(axis=0) == pytest.approx(crossing, abs=1)
    assert shot.written("in both hulls").centre[0] == pytest.approx(crossing[0], abs=2)


def test_only_the_points_in_a_conflict_are_circled(open_window, colours):
    X = [(0, -2), (0, 2), (3, 0), (0, 0.5), (-3, 1), (-2, -2)]  # the fourth is on the first edge
    app = open_window(scene_of(X, [1, 1, 1, -1, -1, -1], np.inf))
    found = Shot(app).rings(colours.bad, pixels_of(app.canvas, X), RING + 1)
    assert found == ["solid", "solid", "absent", "solid", "absent", "absent"]


def test_ones_own_line_has_margins_handles_and_circled_violators(open_window, colours):
    start, end, reach = np.array([-1.5, 2.0]), np.array([1.5, -2.0]), 0.9
    app = open_window(scene_of(line=(tuple(start), tuple(end), reach)))
    app.open_view("line")
    shot, w = Shot(app), np.array([0.8, 0.6]) / reach
    handles = pixels_of(app.canvas, [start, end, (0, 0), w / (w @ w)])
    marks = np.r_[pixels_of(app.canvas, X), handles]
    for level, style in ((0, "solid"), (1, "dashed"), (-1, "dashed")):
        line = level_curve(app.canvas, lambda x: x @ w, level)
        assert shot.stroke(colours.own, line, marks) == style
    corners = np.array([(9, 0), (0, 9), (-9, 0), (0, -9)])
    assert shot.has(colours.own, handles[:, None] + corners, 1.5).all()
    found = shot.rings(colours.bad, marks[: len(X)], ALERT)
    assert [ring != "absent" for ring in found] == (T * (X @ w) < 1).tolist()


def test_the_kernel_row_of_the_selected_point_takes_the_tints_place(open_window, colours):
    app = open_window(scene_of(**CURVED))
    app.open_view("gram")
    app.click(app.at(*X[4]))
    app.move(QPoint(0, 0))
    app.settle()
    shot, points, rect = Shot(app), lattice(app.canvas), app.canvas.projection.rect
    places, K = pixels_of(app.canvas, points), rbf_kernel(points, X[[4]], CURVED["gamma"])[:, 0]
    keep = shot.clear(places, pixels_of(app.canvas, X)) & (K > 0.1)
    off = np.abs(shot.ground(places) - mixed(colours.paper, colours.own, 0.38 * K)).max(axis=1)
    assert np.mean(off[keep] < 3) > 0.9
    caption = shot.written("K(x, ·)")
    assert caption.numbers == as_written(1)
    assert 0 < caption.box.left() - rect.left() < 14
    assert 0 < rect.bottom() - caption.box.bottom() < 10


def test_the_legend_puts_each_symbol_before_its_name_under_the_plot(open_window, colours):
    app = open_window(scene_of())
    shot = Shot(app)
    first = shot.written("+1")
    names = [first, *shot.after(first)]
    wanted = ["+1", "−1", "boundary", "margin", "free SV", "bound SV", "misclassified"]
    assert [name.text for name in names] == wanted
    assert app.canvas.projection.rect.bottom() + 20 < first.box.top()
    assert 11 < shot.height - first.centre[1] < 21 and 30 < first.box.left() < 45
    size = first.box.left() / 40  # it shrinks a little to keep to one row
    symbols = np.array([(name.box.left() - 15 * size, name.centre[1]) for name in names])
    assert shot.markers(symbols[:2], [1, -1]).all()
    boundary, margin = symbols[2:4, None] + size * between((-9, 0), (9, 0))
    assert shot.has(colours.ink, boundary).all()
    assert 0.5 < shot.has(colours.muted.darker(120), margin).mean() < 0.95
    assert shot.rings(colours.ink, symbols[4:6], 8.5 * size) == ["solid", "dashed"]
    assert shot.crosses(symbols[6:], 5 * size).all()
