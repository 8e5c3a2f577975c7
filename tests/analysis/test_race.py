import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import moons
from scipy.optimize import brentq

from svmdesk import RBF, Linear, Polynomial
from svmdesk.document import edits
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.presets import PRESETS
from svmdesk.document.scene import Scene
from svmdesk.studies import race as racing
from svmdesk.studies.methods import METHODS, projection
from svmdesk.tasks.catalogue import solve_scene

SCENES = {
    "linear": Scene(Points.of(*moons(40)), Model(Linear(), 2.0)),
    "rbf": Scene(Points.of(*moons(40)), Model(RBF(0.5), 3.0)),
    "poly": Scene(Points.of(*moons(30)), Model(Polynomial(2, 0.2), 1.0)),
    "hard": edits.set_model(PRESETS["separable"].scene(), hard=True),
}


def runs_of(scene):
    *_, runs = filter(None, racing.race(scene))
    return runs


@given(st.lists(st.floats(-9, 9), min_size=2, max_size=12), st.sampled_from([0.1, 2.0, 1e11]))
def test_the_projection_is_exact(values, C):
    v, hi = np.array(values), np.resize([C, 0], len(values))
    shift = brentq(lambda shift: (v - shift).clip(hi - C, hi).sum(), -20, 20, xtol=1e-14)
    np.testing.assert_allclose(projection(v, hi - C, hi), (v - shift).clip(hi - C, hi), atol=1e-10)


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
            run.marks[-1].surface.function.at(scene.points.values.T), f, atol=0.02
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


@pytest.mark.parametrize(
    ("C", "scale"),
    [(5e-324, 1), (1e-300, 1), (1e-30, 1), (1e-11, 1), (1e300, 1), (1, 1e-90), (1e-80, 1e40)],
)
def test_the_race_ends_at_any_c_and_scale(C, scale, monkeypatch):
    monkeypatch.setattr(racing, "BUDGET", 0.003)
    points = PRESETS["separable"].scene().points
    *_, runs = filter(
        None, racing.race(Scene(Points.of(points.values * scale, points.t), Model(C=C)))
    )
    assert runs["exact"].is_over
