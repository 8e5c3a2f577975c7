"""What each view draws and writes where, against scikit-learn, SciPy and closed forms."""

import re
from dataclasses import replace

import numpy as np
import pytest
from oracles import moons, numbers_in
from pixels import (
    QUADRATIC,
    C,
    Reference,
    Shot,
    T,
    X,
    as_written,
    between,
    contour,
    distance,
    graph,
    mixed,
    pixels_of,
    rgb,
    scene_of,
    stand_alone,
)
from PySide6.QtCore import QAbstractAnimation
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.metrics import confusion_matrix
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.svm import SVC

from svmdesk.document.points import Points
from svmdesk.ui.look import theme

CURVED = {"kernel": "rbf", "gamma": 0.15, "C": 2}
LEFT, TOP = 12, 8  # a view's margins, in pixels


@pytest.fixture
def colours():
    return theme.current()


def at_margin(value):
    return pytest.approx(value, abs=4)


def upright(chart, x):
    return graph(chart, x, np.linspace(*chart.projection.extent[1], 80))


def test_formulas_stand_between_their_titles_and_their_values(open_window, colours):
    app, svc = open_window(scene_of()), Reference()
    shot, half = Shot(app, app.open_view("formulas")), svc.norm_squared / 2
    titles = [text for text in shot.texts if text.colour == colours.muted][:6]
    wanted = {
        "Primal": [half, C * svc.xi.sum(), svc.objective],
        "Lagrangian": [svc.objective],
        "Stationarity": [*svc.w, 0],
        "Dual": [svc.alpha.sum(), half, svc.objective],
        "KKT: complementarity": [1e-6],
        titles[-1].text: [np.count_nonzero(svc.alpha), svc.b],
    }
    assert titles[0].box.topLeft().toTuple() == at_margin((LEFT, TOP))
    ink = shot.ink(colours.ink)
    for name, numbers in wanted.items():
        title = shot.written(name).box
        under = [t for t in shot.texts if abs(t.box.left() - title.left()) < 3]
        value = min((t for t in under if t.box.top() > title.top()), key=lambda t: t.box.top())
        assert shot.shows(value) and value.numbers == as_written(numbers)
        x, y = (ink - title.bottomLeft().toTuple()).T
        typeset = (y > 0) & (y < value.box.top() - title.bottom()) & (x > -10) & (x < 300)
        assert np.count_nonzero(typeset) > 200 and 0 <= x[typeset].min() < 6


def test_the_loss_view_has_three_curves_and_every_point_on_the_hinge(open_window, colours):
    app, score = open_window(scene_of()), Reference().score
    sheet = app.open_view("loss")
    shot, (chart,) = Shot(app, sheet), sheet.charts
    dots = pixels_of(chart, np.c_[score, np.maximum(0, 1 - score)])
    is_alone = stand_alone(dots, 11)
    assert is_alone.sum() >= 5 and shot.markers(dots[is_alone], T[is_alone]).all()
    for t in (1, -1):
        assert distance(shot.filled(colours.of_class(t)), dots[t == T]).max() < 9
    s = np.linspace(-2, 3.9, 300)
    for name, loss, colour, where in (
        ("hinge", lambda s: np.maximum(0, 1 - s), colours.ink, s < 4),
        ("logistic", lambda s: np.log1p(np.exp(-s)), colours.rival, (s > 0.7) & (s < 2.5)),
        ("0-1", lambda s: 1.0 * (s <= 0), colours.ghost, s < -0.3),
    ):
        path = graph(chart, s[where], loss(s[where]))
        assert shot.stroke(colour, path, dots) in ("solid", "dashed")
        assert shot.written(name).numbers[-1:] == as_written(loss(score).sum())


def test_ones_own_line_is_scored_beside_the_optimum(open_window):
    app, svc = open_window(scene_of(line=((-1.5, 2), (1.5, -2), 0.9))), Reference()
    sheet = app.open_view("line")
    app.click(sheet.reveal)
    app.settle()
    shot, w = Shot(app, sheet), np.array([0.8, 0.6]) / 0.9
    xi = np.maximum(0, 1 - T * (X @ w))
    headings = shot.written("Your line"), shot.written("Optimum")
    assert headings[1].box.right() == at_margin(shot.width - LEFT)
    assert TOP < headings[1].centre[1] < TOP + 22
    for caption, values in {
        "w": (w, svc.w),
        "b": (0, svc.b),
        "Margin width": (1.8, svc.width),
        "Violations": (np.count_nonzero(xi), np.count_nonzero(svc.xi)),
        "Training errors": (np.sum(xi > 1), np.sum(svc.score < 0)),
        "Primal": (w @ w / 2 + C * xi.sum(), svc.objective),
    }.items():
        cells = shot.after(shot.written(caption))
        for cell, value, heading in zip(cells, values, headings, strict=True):
            assert cell.numbers == as_written(value)
            assert cell.box.right() == at_margin(heading.box.right())


def lifted(app, names, Z, is_support):
    """A shot of the lift, and the map to its pixels that the axes' scales and the markers give."""
    sheet = app.open_view("lift")
    for animation in sheet.findChildren(QAbstractAnimation):
        animation.setCurrentTime(animation.totalDuration())
    shot, steps = Shot(app, sheet), []
    for name in names:
        ticks = []
        for text in shot.texts[shot.texts.index(shot.written(name)) + 1 :]:
            if not re.fullmatch(r"−?[0-9.]+", text.text):
                break
            ticks.append(text)
        values, places = [tick.numbers[0] for tick in ticks], [tick.centre for tick in ticks]
        steps.append(np.polyfit(values, places, 1)[0])
    # The scales fix the map but for a shift, which is the one that explains most of the markers.
    inks = [shot.ink(theme.current().of_class(t), 0.8) for t in T]
    shifts = np.concatenate([ink - z @ steps for ink, z in zip(inks, Z, strict=True)]).round()
    shifts, votes = np.unique(shifts, axis=0, return_counts=True)
    # Half-veiled markers give it only roughly, so the rings settle it.
    shifts = shifts[votes.argmax()] + np.mgrid[-7:7.5:0.5, -7:7.5:0.5].reshape(2, -1).T
    turn = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    rings = (Z[is_support] @ steps)[:, None] + 10.5 * np.c_[np.cos(turn), np.sin(turn)]
    shift = shifts[shot.colours(shifts[:, None, None] + rings).sum(axis=(1, 2, 3)).argmin()]
    walls = shot.filled(theme.current().stripe)
    walls = walls[(shot.ground(walls) == shot.colours(walls)).all(axis=1)]  # and no text's edge
    assert (walls[:, 0].min() + walls[:, 0].max()) / 2 == at_margin(shot.width / 2)
    assert shot.texts[-1].box.top() == at_margin(shot.height - 64)
    return shot, lambda Z: Z @ steps + shift


def test_the_lift_puts_each_point_at_its_features(open_window, colours):
    app, svc = open_window(scene_of(**QUADRATIC)), Reference(**QUADRATIC)
    Z = np.c_[X[:, 0] ** 2, np.sqrt(2) * X[:, 0] * X[:, 1], X[:, 1] ** 2]
    shot, project = lifted(app, ("x₁²", "√2 x₁x₂", "x₂²"), Z, svc.alpha > 0)
    centres = project(Z)
    is_alone = stand_alone(centres, 20)
    wanted = np.array([rgb(colours.of_class(t)) for t in T])
    off = np.abs(shot.colours(centres) - wanted).max(axis=1)
    assert is_alone.sum() >= 6 and (off[is_alone] < 60).all()  # the planes veil some
    found = np.array(shot.rings(colours.ink, centres, 10.5, cover=0.45)) == "solid"
    assert found[is_alone].tolist() == (svc.alpha > 0)[is_alone].tolist()


def test_the_lift_of_another_kernel_is_the_surface_of_f_cut_at_zero(open_window, colours):
    app, svc = open_window(scene_of(**CURVED)), Reference(**CURVED)
    Z = np.c_[X, svc.f(X)]
    shot, project = lifted(app, ("x₁", "x₂", "f"), Z, svc.alpha > 0)
    for t in (1, -1):
        # The surface veils some markers. Those that it does not are where they belong.
        seen, centres = shot.filled(colours.of_class(t)), project(Z[t == T])
        seen = seen[(shot.ground(seen) == shot.colours(seen)).all(axis=1)]
        assert distance(seen, centres).max() < 8 and np.sum(distance(centres, seen) < 4) >= 2
    cut = contour(svc.f, 0, np.c_[X.min(axis=0), X.max(axis=0)])
    on, above, below = (
        shot.has(colours.ink, project(np.c_[cut, np.full(len(cut), height)]), 1.5).mean()
        for height in (0, 0.15, -0.15)
    )
    assert on > 0.4 and max(above, below) < 0.2  # the surface's cells veil some of it


def test_the_gram_cells_are_shaded_by_k_and_the_bars_are_its_eigenvalues(open_window, colours):
    X, T = moons(16)  # too many for their entries to be printed
    app = open_window(replace(scene_of(**CURVED), points=Points.of(X, T)))
    sheet, order = app.open_view("gram"), np.lexsort((X[:, 0], -T))
    shot, (chart,), K = Shot(app, sheet), sheet.charts, rbf_kernel(X[order], gamma=CURVED["gamma"])
    # The classes' strips run along the top and the left: the −1 halves end at the far corner.
    strips = shot.filled(colours.of_class(-1))
    far = strips.max(axis=0)
    side = 2 * np.ptp(strips[strips[:, 1] < strips[:, 1].min() + 3, 0]) + 2
    assert tuple(strips.min(axis=0)) == at_margin((LEFT, TOP + 24))
    middles = (np.arange(16) + 0.5) * side / 16 - side
    seen = shot.colours(np.dstack(np.meshgrid(middles, middles)) + far)
    assert np.abs(seen - mixed(colours.paper, colours.own, K)).max() < 4
    assert shot.written("From").numbers == as_written([K.min(), K.max()])
    tops = pixels_of(chart, np.c_[1:17, np.log10(np.linalg.eigvalsh(K)[::-1])])
    assert shot.has(colours.own, tops + np.array([0, 1.5])).all()
    assert not shot.has(colours.own, tops - [0, 3]).any()


def test_the_errors_and_confusion_matrices_of_training_and_test_points(open_window, colours):
    held, svc = moons(37), Reference()
    app = open_window(scene_of(test=held))
    shot = Shot(app, app.open_view("test"))
    assert shot.written("Training error").box.topLeft().toTuple() == at_margin((LEFT, TOP + 14))
    for (points, t), caption in (((X, T), "Training error"), (held, "Test error")):
        top = shot.written(caption).box.top() - 20
        half = [text for text in shot.texts if 0 < text.centre[1] - top < shot.height / 2 - 10]
        counts = confusion_matrix(t, np.sign(svc.f(points)), labels=[1, -1])
        wrong, figures = len(t) - counts.trace(), {text.text for text in half}
        assert {f"{100 * wrong / len(t):.1f}%", f"{wrong} of {len(t)}"} <= figures
        # Each class heads a column, higher up, and a row.
        heads = [
            sorted((text.centre for text in half if text.text == name), key=lambda at: at[1])
            for name in ("+1", "−1")
        ]
        for (i, j), count in np.ndenumerate(counts):
            middle = np.array([heads[j][0][0], heads[i][1][1]])
            assert shot.nearest(middle, 4).text == str(count)
            fill = colours.selected if i == j else colours.bad_fill if count else colours.stripe
            assert (shot.colours(middle - [22, 0]) == rgb(fill)).all()


def test_the_tune_map_has_the_grid_searchs_scores_and_frames_its_best(open_window, colours):
    points, t = moons(30)
    grid = {
        "C": [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000],
        "gamma": [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30],
    }
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    search = GridSearchCV(SVC(tol=1e-8), grid, cv=folds, refit=False).fit(points, t)
    scores = search.cv_results_["mean_test_score"].reshape(11, 8).round(9)
    app = open_window(scene_of(points, t, 100, "rbf", 10))
    shot = Shot(app, app.open_view("tune"))
    assert shot.written("Cross-validated").box.topLeft().toTuple() == at_margin((LEFT, TOP))
    across = shot.after(shot.written("γ"))
    up = [text for text in shot.texts if text.colour == colours.muted and text not in across]
    assert [text.numbers[0] for text in up + across] == grid["C"] + grid["gamma"]
    cells = np.dstack(np.meshgrid([a.centre[0] for a in across], [u.centre[1] for u in up]))
    size = np.abs(cells[1, 1] - cells[0, 0])
    written = [shot.nearest(cell, 3).numbers[0] for cell in cells.reshape(-1, 2)]
    assert written == pytest.approx(100 * scores.ravel(), abs=0.06)
    depth = -shot.colours(cells - [0, size[1] / 2 - 5]).sum(axis=2).ravel()
    assert (np.diff(depth[scores.argsort(axis=None)]) >= 0).all() and np.ptp(depth) > 200
    frame = shot.filled(colours.of_class(-1))
    best = cells.reshape(-1, 2)[scores.argmax()]
    assert frame.min(axis=0) == pytest.approx(best - size / 2, abs=3)
    assert frame.max(axis=0) == pytest.approx(best + size / 2, abs=3)
    sides = (size / 2 + 2) * [(1, 0), (-1, 0), (0, 1), (0, -1)]
    assert shot.has(colours.ink, cells[8, 6] + sides, 2).all()  # the setting in use


def test_the_path_of_c_follows_svc_in_all_three_charts(open_window, colours):
    app = open_window(scene_of())
    sheet, log_C = app.open_view("path"), np.arange(-25, 21) / 10
    shot, (shares, widths, counts) = Shot(app, sheet), sheet.charts
    log_C = log_C[np.abs(log_C - np.log10(C)) > 0.1]  # clear of the cursor
    fits = [Reference(C=10**each) for each in log_C]
    share = np.array([fit.alpha for fit in fits]) / 10 ** log_C[:, None]
    for t in (1, -1):
        steps, rows = np.nonzero((share > 0.03) & (share < 0.97) & (t == T))
        places = pixels_of(shares, np.c_[log_C[steps], share[steps, rows]])
        others = pixels_of(shares, np.c_[log_C.repeat(6), share[:, t != T].ravel()])
        places = places[distance(places, others) > 3]
        assert len(places) > 10 and shot.has(colours.of_class(t), places, 1.5).mean() > 0.9
    width = graph(widths, log_C, np.log10([fit.width for fit in fits]))
    assert shot.stroke(colours.ink, width) == "solid"
    every = graph(counts, log_C, [np.count_nonzero(fit.alpha) for fit in fits])
    assert shot.has(colours.ink, every, 1.5).all()
    bound = graph(counts, log_C, [fit.is_bound.sum() for fit in fits])
    assert shot.has(colours.muted, bound[distance(bound, every) > 4], 2.5).mean() > 0.9
    for chart in sheet.charts:
        assert shot.stroke(colours.accent, upright(chart, np.log10(C))) in ("solid", "dashed")


def test_the_first_smo_step_in_its_box_and_on_the_objectives(open_window, colours):
    app, svc = open_window(scene_of()), Reference()
    sheet = app.open_view("smo")
    app.click(sheet.step)
    app.settle()
    shot, (box, objectives) = Shot(app, sheet), sheet.charts
    i, j, *ends = numbers_in(shot.written("i = #").text)
    i, j = int(i) - 1, int(j) - 1
    apart = np.sum((X[i] - X[j]) ** 2)
    alpha = 2 / apart  # of both, where 2α − α²‖xᵢ − xⱼ‖²/2 is greatest; and so is the dual
    assert ends == as_written([0, C, alpha])
    start, best, corner = pixels_of(box, [(0, 0), (alpha, alpha), (C, C)])
    assert shot.has(colours.accent, between(start, best)[10:25], 1.5).all()
    assert shot.rings(colours.rival, [best], 6) == ["solid"]
    assert shot.has(colours.ink, between(best, corner)[10:-5], 1.2).all()
    step, last = shot.written("Step").numbers
    assert step == 1 and shot.written("Dual").numbers == as_written(alpha)
    assert shot.stroke(colours.accent, upright(objectives, 1)) == "solid"
    dual = pixels_of(objectives, [(0, 0), (1, alpha), (last, svc.objective)])
    assert shot.has(colours.own, dual, 2.5).all()
    score = T * ((X - (X[i] + X[j]) / 2) @ (alpha * T[i] * (X[i] - X[j])))
    primal = alpha + C * np.maximum(0, 1 - score).sum()
    assert shot.written("Primal  ").numbers == as_written(primal)
    assert shot.has(colours.rival, pixels_of(objectives, (1, primal)), 5)  # under the cursor


def test_the_race_draws_each_methods_own_marks(open_window, colours, monkeypatch):
    monkeypatch.setattr("svmdesk.studies.race.BUDGET", 0.003)
    app = open_window(scene_of())
    sheet = app.open_view("race")
    shot, (chart,) = Shot(app, sheet), sheet.charts
    runs = [run for run in sheet.runs.values() if run.marks]
    corners = [
        pixels_of(chart, np.log10([(mark.iterations, mark.distance) for mark in run.marks]))
        for run in runs
    ]
    curves = [np.linspace(c, np.r_[c[1:], c[-1:]], 300).reshape(-1, 2) for c in corners]
    rect, inked = chart.projection.rect, shot.places(shot.image.min(axis=2) < 130)
    low, high = np.reshape(rect.adjusted(2, 0, 0, -2).getCoords(), (2, 2))
    within = inked[((inked > low) & (inked < high)).all(axis=1)]
    assert len(within) and distance(within, np.concatenate(curves)).max() < 5
    inked = shot.places(shot.image.min(axis=2) < 190)
    assert all(distance(places, inked).max() < 4 for places in corners)
    verdicts = [text for text in shot.texts if " iterations · " in text.text]
    for run, verdict, curve in zip(runs, verdicts, curves, strict=True):
        assert verdict.numbers[0] in [mark.iterations for mark in run.marks]
        # The sample before a method's name has the colour of its curve.
        line = between((13, 0), (41, 0)) + np.array([shot.width / 2, verdict.centre[1]])
        others = np.concatenate([each for each in curves if each is not curve])
        alone = np.unique(curve[distance(curve, others) > 6].round(), axis=0)
        assert any(
            shot.has(colour, line, 1.5).mean() > 0.5
            and shot.has(colour, alone, 3, 0.4).sum() >= 0.7 * len(alone) - 5
            for colour in colours.series
        )


def test_platts_sigmoid_runs_between_the_two_rows_of_points(open_window, colours):
    app, f = open_window(scene_of(probability=True)), Reference().f(X)
    target = np.where(T > 0, 7 / 8, 1 / 8)  # Platt's, for six points in each class
    slope, shift = minimize(
        lambda p: np.sum(np.logaddexp(0, p[0] * f + p[1]) - target * (p[0] * f + p[1])), [1, 0]
    ).x
    sheet = app.open_view("probability")
    shot, (chart,) = Shot(app, sheet), sheet.charts
    dots, s = pixels_of(chart, np.c_[f, T > 0]), np.linspace(*chart.projection.extent[0], 200)
    is_alone = stand_alone(dots, 11)
    assert is_alone.sum() >= 6 and shot.markers(dots[is_alone], T[is_alone]).all()
    assert shot.stroke(colours.accent, graph(chart, s, expit(slope * s + shift)), dots) == "solid"
    assert shot.has(colours.rival, upright(chart, -shift / slope), 2).mean() > 0.8
    assert shot.written("P = 1 /").numbers[-2:] == as_written([slope, abs(shift)])
    assert shot.written("P = 0.5").numbers[-1:] == as_written(-shift / slope)
    even = pixels_of(app.canvas, contour(Reference().f, -shift / slope, [(-2, 2), (-2, 2)]))
    assert Shot(app).has(colours.rival, even, 2.5).mean() > 0.8
