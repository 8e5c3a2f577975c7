import dataclasses
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from oracles import assert_kkt, moons

from svmdesk import RBF, Linear, Polynomial, Sigmoid, solve

X, T = [[0, 0], [1, 1]], [1, -1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"X": [[0, math.nan], [1, 1]]}, "finite"),
        ({"X": [[0, math.inf], [1, 1]]}, "finite"),
        ({"X": [0, 1]}, "shape"),
        ({"X": [["a", "b"], ["c", "d"]]}, "real numbers"),
        ({"X": np.zeros((100_001, 2))}, "100,000"),
        ({"t": [1, -1, 1]}, "shape"),
        ({"t": [[1], [-1]]}, "shape"),
        ({"t": [0, 1]}, "not 0"),
        ({"t": [1, math.nan]}, "nan"),
        ({"t": ["a", "b"]}, "'a'"),
        ({"t": [True, True]}, "True"),
        ({"C": 0}, "above 0"),
        ({"C": math.nan}, "above 0"),
        ({"C": math.inf, "kernel": Sigmoid()}, "no hard margin"),
        ({"ids": [4, 4]}, "distinct"),
        ({"ids": [0.5, 1]}, "integers"),
        ({"kernel": "rbf"}, "kernel"),
        ({"start": 3}, "start"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        solve(**{"X": X, "t": T, **arguments})


@pytest.mark.parametrize(
    ("kind", "values"),
    [
        (RBF, {"gamma": 0}),
        (RBF, {"gamma": math.inf}),
        (Polynomial, {"degree": 2.5}),
        (Polynomial, {"degree": 0}),
        (Polynomial, {"coef0": -1}),
        (Sigmoid, {"coef0": math.nan}),
    ],
)
def test_bad_kernel_parameters_are_named(kind, values):
    with pytest.raises(ValueError, match=next(iter(values))):
        kind(**values)


@pytest.mark.parametrize("kernel", [Linear(), RBF(), Polynomial(), Sigmoid()], ids=repr)
def test_a_fit_is_immutable_and_apart_from_its_inputs(kernel):
    X, t = moons(60)
    kept, ids = (X.copy(), t.copy()), np.arange(60)
    X, scratch = np.asfortranarray(X), solve(*kept, kernel)
    fit = solve(X, t, kernel, ids=ids)
    np.testing.assert_array_equal(X, kept[0])
    X += 1
    t *= -1
    ids[:] = ids[::-1]
    assert_kkt(solve(X, t, kernel, start=fit, ids=ids), X, t, 1)
    np.testing.assert_array_equal(fit.alpha, scratch.alpha)
    assert_kkt(fit, *kept, 1)
    with pytest.raises(ValueError, match="read-only"):
        fit.alpha[0] = 1
    with pytest.raises(dataclasses.FrozenInstanceError):
        fit.b = 0


def test_rows_are_matched_by_id():
    X, t = moons(300)
    order = np.random.default_rng(0).permutation(300)
    first = solve(X, t, RBF(), ids=7 * np.arange(300))
    again = solve(X[order], t[order], RBF(), start=first, ids=7 * order)
    assert again.steps <= 1 < first.steps
    np.testing.assert_allclose(again.alpha, first.alpha[order], atol=1e-9)


@pytest.mark.parametrize("start", [([[1, 2, 3], [0, 0, 0]], T), ([], []), ([[0, 0]], [1])])
def test_any_fit_will_do_as_a_start(start):
    assert_kkt(solve(X, T, start=solve(*start)), X, T, 1)


def test_the_api_loads_no_toolkit_and_no_other_solver():
    code = "import svmdesk, sys; svmdesk.solve([[0], [1]], [1, -1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numba", "PySide6", "sklearn", "clarabel"} & set(loaded)


@pytest.mark.parametrize("kernel", [Linear(), RBF(0.5), Polynomial(2)], ids=str)
@pytest.mark.parametrize(
    "store",
    [
        np.asfortranarray,
        lambda values: values.repeat(2, axis=0)[::2],
        lambda values: values[::-1].copy()[::-1],
        lambda values: values.astype(">f8"),
        lambda values: values.astype(np.float32),
        lambda values: values.astype(np.int16),
    ],
)
def test_the_way_that_arrays_are_stored_changes_nothing(kernel, store):
    X, t = moons(60)
    X = np.round(3 * X)
    plain = solve(X, t, kernel)
    for start in (None, plain):
        fit = solve(store(X), store(t), kernel, start=start)
        np.testing.assert_allclose(fit.f, plain.f, atol=1e-8)


def test_the_solvers_tests_need_no_qt():
    code = "import sys, pytest; pytest.main(['--co', sys.argv[1]]); exit('PySide6' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code, Path(__file__).parent], capture_output=True)
    assert (done.returncode, b"test_api.py" in done.stdout) == (0, True)
