"""Stepping through SMO, and the race."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import assert_kkt, clarabel_dual, decision, gram, moons
from scipy.optimize import brentq

from svmdesk import RBF, Linear, Polynomial
from svmdesk.analysis import race as racing
from svmdesk.analysis.methods import METHODS, projection
from svmdesk.analysis.outcome import solve_scene
from svmdesk.analysis.trace import MOST_STEPS, stepping_through, tracing
from svmdesk.document import edits
from svmdesk.document.points import Points
from svmdesk.document.presets import PRESETS
from svmdesk.document.scene import Model, Scene
from svmdesk.solver.slices import finish

SCENES = {
    "linear": Scene(Points.of(*moons(40)), Model(Linear(), 2.0)),
    "rbf": Scene(Points.of(*moons(40)), Model(RBF(0.5), 3.0)),
    "poly": Scene(Points.of(*moons(30)), Model(Polynomial(2, 0.2), 1.0)),
    "hard": edits.set_model(PRESETS["separable"].scene(), hard=True),
}


@pytest.mark.parametrize("scene", SCENES.values(), ids=SCENES)
def test_each_step_is_a_textbook_smo_step(scene):
    trace, (X, t), C = finish(tracing(scene)), (scene.points.X, scene.points.t), scene.model.penalty
    K, before, dual = gram(scene.model.kernel, X, X), np.zeros(len(t)), 0
    for k in range(1, trace.steps + 1):
        alpha, move = t * trace.beta_after(k), trace.move(k)
        (i, j), error = move.rows, K @ (before * t) - t
        assert set(np.flatnonzero(alpha != before)) == {i, j}
        assert alpha.min() >= 0 and alpha.max() <= C and abs(alpha @ t) < 1e-10
        can_rise = np.where(t > 0, before < C, before > 0)
        assert error[i] <= error[can_rise].min() + 1e-7
        # Platt's formulas.
        if t[i] == t[j]:
            low, high = max(0, before[i] + before[j] - C), min(C, before[i] + before[j])
        else:
            low, high = max(0, before[j] - before[i]), min(C, C + before[j] - before[i])
        best = before[j] + t[j] * (error[i] - error[j]) / (K[i, i] + K[j, j] - 2 * K[i, j])
        ends = sorted(before[j] + np.array(move.room) * move.direction[1])
        assert (*ends, before[j] + move.best * move.direction[1]) == pytest.approx(
            (low, high, best), abs=1e-8
        )
        assert alpha[j] == pytest.approx(np.clip(best, low, high), abs=1e-8)
        now = alpha.sum() - (alpha * t) @ K @ (alpha * t) / 2
        assert now >= dual - 1e-12 and trace.entries["dual"][k] == pytest.approx(now)
        assert not trace.entries["primal"][k] < now - 1e-9
        before, dual = alpha, now
    assert trace.is_complete and dual == pytest.approx(
        clarabel_dual(scene.model.kernel, X, t, C)[2]
    )
    assert trace.entries["primal"][-1] == pytest.approx(dual, rel=1e-5)


def test_a_moment_shows_its_own_f_and_violators():
    trace, X = finish(tracing(SCENES["rbf"])), SCENES["rbf"].points.X
    fit = finish(trace.stepper.fit_at(trace.beta_after(9)))
    score = fit.t * decision(fit, X, X)
    np.testing.assert_allclose(fit.t * fit.f, score, atol=1e-6)
    expected = (fit.alpha < 3) & (score < 1 - 1e-6) | (fit.alpha > 0) & (score > 1 + 1e-6)
    assert expected.any() and np.array_equal(fit.violates, expected)


def test_where_pairs_crawl_the_history_is_bounded_and_finish_is_exact():
    X, t = moons(200)
    trace = finish(tracing(Scene(Points.of(X, t), Model(Linear(), 1000.0))))
    assert (trace.steps, trace.is_complete) == (MOST_STEPS, False)
    fit = finish(trace.stepper.finish_from(trace.beta_after(500)))
    assert_kkt(fit, X, t, 1000.0)
    assert fit.exact_steps and fit.steps < 2000


def test_the_warm_start_begins_at_the_last_solution():
    before = SCENES["rbf"]
    support = solve_scene(before).fit.alpha.argmax()
    scene = edits.move(before, [support], before.points.X[support] + 0.02)
    *_, walk = filter(None, stepping_through(scene, before, warm=True))
    np.testing.assert_allclose(
        abs(walk.trace.beta_after(0)), solve_scene(before).fit.alpha, atol=1e-9
    )
    assert walk.warm_steps < walk.cold_steps


@given(st.lists(st.floats(-9, 9), min_size=2, max_size=12), st.sampled_from([0.1, 2.0, 1e11]))
def test_the_projection_is_exact(values, C):
    v, hi = np.array(values), np.resize([C, 0], len(values))
    shift = brentq(lambda shift: (v - shift).clip(hi - C, hi).sum(), -20, 20, xtol=1e-14)
    np.testing.assert_allclose(projection(v, hi - C, hi), (v - shift).clip(hi - C, hi), atol=1e-10)


def runs_of(scene):
    *_, runs = filter(None, racing.race(scene))
    return runs


@pytest.mark.parametrize("name", ["linear", "rbf", "hard"])
def test_methods_that_solve_the_same_problem_agree(name, monkeypatch):
    # A clock that counts readings, so that the budget does not depend on the machine.
    monkeypatch.setattr(racing, "_clock", iter(np.arange(1e5) * 0.004).__next__)
    monkeypatch.setattr(racing, "BUDGET", 0.5)
    monkeypatch.setattr(racing, "METHODS", {k: m for k, m in METHODS.items() if not m.is_primal})
    scene = SCENES[name]
    runs, f = runs_of(scene), solve_scene(scene).fit.f
    assert list(runs) == ["exact", "plain", "gradient", "interior", "svc"]
    for run in runs.values():
        assert run.has_converged
        np.testing.assert_allclose(
            run.marks[-1].surface.function.at(scene.points.X.T), f, atol=0.02
        )


def test_primal_methods_come_near_or_solve_another_problem(monkeypatch):
    monkeypatch.setattr(racing, "METHODS", {k: m for k, m in METHODS.items() if m.is_primal})
    assert runs_of(SCENES["linear"])["sgd"].marks[-1].distance < 0.02
    run, ours = runs_of(blobs := PRESETS["blobs"].scene())["linear_svc"], solve_scene(blobs).fit.w
    theirs = run.marks[-1].surface.function.weights
    assert not run.has_converged and abs(np.angle(complex(*theirs) / complex(*ours), True)) > 20
    assert METHODS["sgd"].obstacle(SCENES["rbf"]) == "linear kernel only"


@pytest.mark.parametrize(
    ("distances", "iterations"),
    [([1, 1e-7, 1e-3, 1e-8, 1e-12], 4), ([1e-9, 1e-12], 1), ([1, 0.1], 2)],
)
def test_a_method_arrives_where_it_converges_for_good(distances, iterations):
    marks = [racing.Mark(k + 1, 0.0, distance, None) for k, distance in enumerate(distances)]
    assert racing.Run(tuple(marks)).arrival.iterations == iterations
