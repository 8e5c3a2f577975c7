"""The solver gives up only at rounding, and a start never costs much more than none."""

import numpy as np
import pytest
from oracles import assert_kkt

from svmdesk import Linear, Polynomial, solve
from svmdesk.base.slices import finish
from svmdesk.solver import driver, rounds
from svmdesk.svm.posing import pose
from svmdesk.svm.regression import train_regression
from svmdesk.svm.training import set_up

CUBIC = Polynomial(3, 0.05, 1.0)


def parabola(n):
    rng = np.random.default_rng(1)
    X = rng.normal(size=(n, 2))
    return X, np.sign(X[:, 0] + X[:, 1] ** 2 - 1 + 0.3 * rng.normal(size=n))


def test_over_a_thousand_free_variables_reach_the_optimum():
    rng = np.random.default_rng(3)
    X = rng.normal(size=(1900, 24))
    t = np.sign(X[:, 0] + X[:, 1] + rng.normal(size=len(X)))
    fit = solve(X, t, CUBIC, 100)
    assert np.count_nonzero((fit.alpha > 0) & ~fit.is_bound) > rounds.MOST_FREE
    assert_kkt(fit, X, t, 100)


def test_so_they_do_in_regression():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1300, 28))
    target = X[:, 0] + rng.normal(size=len(X))
    inputs = pose(X, np.ones(len(X)), CUBIC, 10, None)
    assert finish(train_regression(inputs, target, 0.05, None)).status == "optimal"


def test_a_stall_far_above_rounding_is_not_the_end():
    state = set_up(pose(*parabola(300), Linear(), 1, None), None)[0].state
    # Records that no round can beat make every round look idle.
    state.tally["best_gap"], state.tally["best_objective"] = 1e-300, np.inf
    state.tally["reach"] = 1
    for _ in driver.minimize(state, True, budget=1000):
        pass
    assert state.tally["gap"] < 1e-6


EDITS = {
    "all swapped": lambda X, t: (X, -t),
    "a fifth relabelled": lambda X, t: (X, np.where(X[:, 1] > 0.8, -t, t)),
    "a twelfth relabelled": lambda X, t: (X, np.where(X[:, 1] > 1.4, -t, t)),
    "turned over": lambda X, t: (X[:, ::-1], t),
}


@pytest.fixture
def slices(monkeypatch):
    """Grows by one for each slice of work."""
    calls, run = [], rounds.run
    monkeypatch.setattr(rounds, "run", lambda *given: calls.append(None) or run(*given))
    return calls


@pytest.mark.parametrize("edit", EDITS)
def test_a_warm_start_is_never_much_slower(edit, slices):
    before = solve(*parabola(50_000))
    X, t = EDITS[edit](*parabola(50_000))
    slices.clear()
    cold, cold_slices = solve(X, t), len(slices)
    slices.clear()
    warm = solve(X, t, start=before)
    assert len(slices) <= 2 * cold_slices
    assert warm.status == "optimal"
    np.testing.assert_allclose(warm.w, cold.w, atol=1e-6)


def test_nor_after_one_point_that_turns_the_boundary(slices):
    X, t = parabola(50_000)
    before = solve(X, t)
    X[0] = -1e5 * t[0], 0
    slices.clear()
    cold, cold_slices = solve(X, t), len(slices)
    slices.clear()
    warm = solve(X, t, start=before)
    assert len(slices) <= 3 * cold_slices
    np.testing.assert_allclose(warm.w, cold.w, atol=1e-6)
