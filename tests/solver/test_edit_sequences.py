import math
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import assert_kkt, moons

from svmdesk import RBF, Linear, Polynomial, Sigmoid, solve

KERNELS = [Linear(), RBF(0.03), RBF(0.5), RBF(9), Polynomial(2), Polynomial(3), Sigmoid(0.2, -1)]
EDITS = ["add", "move", "flip", "remove", "C", "notch", "kernel", "shuffle"]


def place(rng, shape, t):
    if shape == "grid":
        return rng.integers(-2, 3, (len(t), 2)).astype(float)
    if shape == "line":
        return np.outer(rng.uniform(-3, 3, len(t)), [1, 0.5])
    if shape == "rings":
        angle = rng.uniform(0, 2 * np.pi, len(t))
        return np.c_[np.cos(angle), np.sin(angle)] * (2 - t)[:, None]
    return rng.normal(size=(len(t), 2)) + t[:, None]


@settings(max_examples=300)
@given(
    seed=st.integers(0, 10**6),
    shape=st.sampled_from(["grid", "line", "rings", "blobs"]),
    n=st.sampled_from([2, 5, 12, 40, 120]),
    edits=st.lists(st.sampled_from(EDITS), min_size=5, max_size=15),
)
def test_warm_equals_cold_after_any_edits(seed, shape, n, edits):
    rng = np.random.default_rng(seed)
    t, ids = rng.choice([-1.0, 1.0], n), np.arange(n)
    X, kernel, C, fit = place(rng, shape, t), rng.choice(KERNELS), 1.0, None
    for step, edit in enumerate(edits):
        i = rng.integers(len(t))
        if edit == "add":
            t, ids = np.r_[t, rng.choice([-1, 1])], np.r_[ids, n + step]
            X = np.r_[X, place(rng, shape, t[-1:])]
        elif edit == "move":
            X[i] = place(rng, shape, t[[i]])[0]
        elif edit == "flip":
            t[i] *= -1
        elif edit in ("remove", "shuffle"):
            kept = rng.permutation(len(t))[edit == "remove" and len(t) > 1 :]
            X, t, ids = X[kept], t[kept], ids[kept]
        elif edit == "kernel":
            kernel = rng.choice(KERNELS)
        else:
            C = 10.0 ** rng.integers(-3, 4) if edit == "C" else 0.89 * C
        fit = solve(X, t, kernel, C, start=fit, ids=ids)
        if len(set(t)) == 1:
            assert fit.status == "needs_two_classes"
            continue
        assert_kkt(fit, X, t, C)
        order = rng.permutation(len(t))
        cold = solve(X[order], t[order], kernel, C)
        np.testing.assert_allclose(fit.alpha[order], cold.alpha, atol=1e-6 * cold.alpha.max())
        np.testing.assert_array_equal(fit.alpha[order] > 0, cold.alpha > 0)
        np.testing.assert_array_equal(fit.alpha[order] == C, cold.alpha == C)
        assert fit.b == pytest.approx(cold.b, abs=1e-6)


@pytest.mark.parametrize(("kernel", "C"), [(RBF(0.5), 1e5), (Polynomial(3), 100)], ids=repr)
def test_ten_thousand_edits_leave_no_drift_and_hold_no_memory(kernel, C):
    (X, t), rng = moons(100), np.random.default_rng(0)
    fit = solve(X, t, kernel, C)
    for step in range(10_000):
        if step == 9_000:
            tracemalloc.start()
        i = rng.choice(np.flatnonzero(fit.alpha))
        X[i] = np.clip(X[i] + rng.normal(scale=0.1, size=2), -3, 3)
        fit = solve(X, t, kernel, C * (1 + step % 50 // 25 / 10), start=fit)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 200_000  # a chain of fits would hold 10 MB
    assert_kkt(fit, X, t, fit.C)
    np.testing.assert_allclose(fit.f, solve(X, t, kernel, fit.C).f, atol=1e-6, rtol=1e-6)


@pytest.mark.usefixtures("both_ways")
def test_a_point_dragged_through_the_other_class_and_back_under_a_hard_margin():
    X, t = np.array([[0, 0], [0, 2], [-1, 1], [3, 0], [3, 2], [2, 1.0]]), [-1, -1, -1, 1, 1, 1]
    fit = None
    for gap in (2, 0.1, 1e-3, 0, -0.5, 1e-3, 2):
        X[5, 0] = gap
        fit = solve(X, t, C=math.inf, start=fit)
        if gap > 0:
            assert_kkt(fit, X, t, math.inf)
            assert fit.margin_width == pytest.approx(gap)
        else:
            assert fit.status == "not_separable"
