import numpy as np
import pytest
from oracles import assert_kkt, clarabel_dual, decision, gram, moons

from svmdesk import RBF, Linear, Polynomial
from svmdesk.base.slices import finish
from svmdesk.document import edits
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.presets import PRESETS
from svmdesk.document.scene import Scene
from svmdesk.studies.trace import MOST_STEPS, stepping_through, tracing
from svmdesk.tasks.catalogue import solve_scene

SCENES = {
    "linear": Scene(Points.of(*moons(40)), Model(Linear(), 2.0)),
    "rbf": Scene(Points.of(*moons(40)), Model(RBF(0.5), 3.0)),
    "poly": Scene(Points.of(*moons(30)), Model(Polynomial(2, 0.2), 1.0)),
    "hard": edits.set_model(PRESETS["separable"].scene(), hard=True),
}


@pytest.mark.parametrize("scene", SCENES.values(), ids=SCENES)
def test_each_step_is_a_textbook_smo_step(scene):
    trace, (X, t), C = (
        finish(tracing(scene)),
        (scene.points.values, scene.points.t),
        scene.model.penalty,
    )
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
    trace, X = finish(tracing(SCENES["rbf"])), SCENES["rbf"].points.values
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
    scene = edits.move(before, [support], before.points.values[support] + 0.02)
    *_, walk = filter(None, stepping_through(scene, before, warm=True))
    np.testing.assert_allclose(
        abs(walk.trace.beta_after(0)), solve_scene(before).fit.alpha, atol=1e-9
    )
    assert walk.warm_steps < walk.cold_steps
