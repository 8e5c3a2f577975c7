import threading

import numpy as np
import pytest
from driving import RIGHT
from oracles import clarabel_dual, gram, moons
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from svmdesk import RBF, solve
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.svm.decision import Decision
from svmdesk.tasks.task import Outcome
from svmdesk.ui.canvas import layers, stage
from svmdesk.ui.canvas.layers import rings
from svmdesk.ui.painting import marks
from svmdesk.workspace.results import Phase


def slow_scene():
    return Scene(Points.of(*moons(50_000)), Model(RBF(30), 1e4))


def fail(*_):
    raise ZeroDivisionError("on purpose")


def test_a_late_result_does_not_replace_a_newer_one(app):
    late = app.space.result
    app.drag(app.point(0), app.at(0, 0.6))
    app.settle()
    shown = app.column(4)
    sender = threading.Thread(target=app.window.worker._deliver, args=[late])
    sender.start()
    sender.join()
    QApplication.processEvents()
    assert app.space.is_current
    assert app.column(4) == shown


def test_closing_in_mid_solve_stops_the_thread(open_window):
    app = open_window(slow_scene(), settle=False)
    app.wait(lambda: app.space.result)
    assert app.space.result.phase is Phase.SOLVING
    app.window.close()
    assert "svmdesk solver" not in [thread.name for thread in threading.enumerate()]


def test_a_long_solve_shows_progress_and_can_be_cancelled(open_window):
    app = open_window(slow_scene(), settle=False)
    app.wait(app.window.status.cancel.isVisible)
    assert app.window.repainter.is_provisional
    assert app.space.result.field.boundary
    app.click(app.window.status.cancel)
    app.wait(lambda: "cancelled" in app.window.banner.text)
    assert set(app.table.listing.rows.texts(app.table.listing.rows.columns[4], np.arange(9))) == {
        "—"
    }
    app.click(app.window.banner.button)
    app.wait(app.window.status.cancel.isVisible)


def test_only_the_worker_solves_and_evaluates_fields(app, monkeypatch):
    threads = set()

    def spy(function):
        return lambda *arguments: (
            threads.add(threading.current_thread().name) or function(*arguments)
        )

    monkeypatch.setattr(Decision, "on_grid", spy(Decision.on_grid))
    monkeypatch.setattr(Outcome, "read_out", spy(Outcome.read_out))
    app.drag(app.point(0), app.at(0, 2))
    app.drag(app.at(3, 3), app.at(2, 2))
    app.settle()
    assert threads == {"svmdesk solver"}


def test_a_failure_in_the_worker_is_shown_and_the_next_edit_solves(app, monkeypatch, logged_errors):
    with monkeypatch.context() as patch:
        patch.setattr(Outcome, "read_out", fail)
        app.click(app.at(3, 3))
        app.settle()
    assert "on purpose" in app.window.banner.text
    assert "on purpose" in logged_errors.pop()
    logged_errors.clear()
    assert QApplication.activeModalWidget() is None
    assert set(app.column(4)) == {"—"}
    app.click(app.at(3, -3))
    app.settle()
    assert (app.space.binary.fit.status, len(app.points)) == ("optimal", 16)


def test_a_failure_in_a_view_is_shown_and_the_points_are_still_drawn(
    app, monkeypatch, logged_errors
):
    colour = app.colour_at(app.point(1))
    with monkeypatch.context() as patch:
        patch.setattr(layers, "LAYERS", (fail, *layers.LAYERS))
        assert app.colour_at(app.point(1)) == colour
    app.wait(lambda: "on purpose" in app.window.banner.text)
    app.click(app.at(3, -3))
    assert not app.window.banner.isVisible()
    assert "on purpose" in logged_errors.pop()
    logged_errors.clear()


def painted_rings(app, monkeypatch):
    """The rows that get a solid ring and those that get a dashed one, in a real repaint."""
    seen = {marks.solid_ring: set(), marks.dashed_ring: set()}

    def note(_, stamps, numbers):
        for row in np.flatnonzero(numbers):
            seen[stamps[numbers[row] - 1].paint].add(row)

    with monkeypatch.context() as patch:
        patch.setattr(layers, "LAYERS", (rings.draw,))
        patch.setattr(stage.Stage, "stamp_each", note)
        app.canvas.grab()
    return list(seen.values())


def random_action(app, rng):
    somewhere = app.at(*rng.uniform(-3, 3, 2))
    some_point, bar = app.point(rng.integers(len(app.points))), app.window.model_bar
    match rng.integers(10):
        case 0:
            app.click(somewhere)
        case 1:
            app.click(somewhere, RIGHT)
            if menu := QApplication.activePopupWidget():
                menu.close()
        case 2 | 3:
            app.drag(some_point, somewhere)
        case 4:
            app.double_click(some_point)
        case 5:
            app.click(some_point)
            app.key("Del" if len(app.points) > 6 else "Left")
        case 6:
            control = rng.choice([c for c in (bar.C, *bar.parameters.values()) if c.isVisible()])
            slider, most = control.slider, 0.6 if control is bar.C else 0.3
            ends = rng.uniform(0.1, most, 2) * slider.width()
            app.drag(*(app.within(slider, QPoint(int(x), 8)) for x in ends))
        case 7:
            app.choose_kernel(rng.choice(["linear", "poly", "rbf", "sigmoid"]))
        case 8:
            app.key(rng.choice(["Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z", "G"]))
        case 9:
            app.click(bar.standardize)


@pytest.mark.parametrize("seed", range(3))
def test_a_random_walk_always_shows_the_true_table_and_rings(app, monkeypatch, seed):
    rng = np.random.default_rng(seed)
    for _ in range(50):
        random_action(app, rng)
        app.settle()
        X, t, model = app.space.scene.training_points, app.points.t, app.space.scene.model
        cold = solve(X, t, model.kernel, model.C)
        if cold.f is None:
            assert set(app.column(4)) == {"—"}
            continue
        alpha, score, xi, hinge = (
            np.array([float(text.replace("−", "-")) for text in app.column(column)])
            for column in (4, 5, 6, 7)
        )
        K = gram(model.kernel, X, X)
        expected = t * (K @ (cold.alpha * t) + cold.b)
        digit = 6e-4 * max(1, abs(expected).max() / 10)
        np.testing.assert_allclose(alpha, cold.alpha, atol=6e-4 * max(1, alpha.max() / 10))
        np.testing.assert_allclose(score, expected, atol=digit)
        np.testing.assert_allclose([xi, hinge], [np.maximum(0, 1 - expected)] * 2, atol=digit)
        free, bound = (cold.alpha > 0) & (cold.alpha < model.C), cold.alpha == model.C
        assert painted_rings(app, monkeypatch) == [set(np.flatnonzero(m)) for m in (free, bound)]
        if model.kernel.is_mercer:
            dual = clarabel_dual(model.kernel, X, t, model.C)[2]
            assert app.space.binary.fit.dual == pytest.approx(dual, rel=1e-6, abs=1e-9)
