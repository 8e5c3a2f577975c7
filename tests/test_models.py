"""Weights, ν and one class as a user meets them, from a file to the answer, beside scikit-learn."""

import json
from itertools import combinations

import numpy as np
import pytest
from oracles import moons
from scipy.optimize import minimize
from sklearn.svm import SVC, NuSVC, NuSVR, OneClassSVM

from svmdesk.cli import main
from svmdesk.document import edits
from svmdesk.document.presets import GENERATORS
from svmdesk.formats.document.document_file import encode
from svmdesk.formats.importing.choices import Choices
from svmdesk.formats.importing.scenes import import_data
from svmdesk.svm.coupling import coupled

X, T = moons(90)
RARE = np.flatnonzero((T < 0) | (np.arange(90) % 3 == 0))
X, NAMES = X[RARE], np.where(T[RARE] > 0, "sick", "healthy")
THREE = np.where(X[:, 0] > 1.4, "unsure", NAMES)
W = np.random.default_rng(0).choice([0.5, 1, 3], len(X))
TIGHT = {"gamma": 0.5, "tol": 1e-9}


@pytest.fixture
def solve(tmp_path, capsys):
    def solve(line, labels=NAMES, weights=None):
        rows = [("x1", "x2", "label"), *zip(*X.T.tolist(), labels.tolist(), strict=True)]
        (path := tmp_path / "data.csv").write_text("\n".join(",".join(map(str, r)) for r in rows))
        if weights is not None:
            scene = import_data(path.read_bytes(), Choices()).scene
            scene = edits.set_weights(scene, np.arange(len(X)), weights)
            (path := tmp_path / "data.svmdesk").write_bytes(encode([scene]))
        status = main(["solve", str(path), "--json", "--kernel", "rbf", *line.split()])
        out, error = capsys.readouterr()
        return status, json.loads(out) if out else error

    return solve


def column(result, key):
    return np.array([point[key] for point in result["points"]])


@pytest.mark.parametrize(
    ("line", "peer"),
    [
        ("--class-weight balanced", SVC(class_weight="balanced", **TIGHT)),
        (
            "--class-weight sick=5,healthy=1/2",
            SVC(class_weight={"sick": 5, "healthy": 0.5}, **TIGHT),
        ),
        ("--nu 1/4", NuSVC(nu=0.25, **TIGHT)),
        ("--task one-class", OneClassSVM(**TIGHT)),
        ("--task one-class --nu 0.15", OneClassSVM(nu=0.15, **TIGHT)),
    ],
)
@pytest.mark.parametrize("weights", [None, W], ids=["plain", "weighted"])
def test_f_is_scikit_learns(solve, line, peer, weights):
    status, result = solve(line, weights=weights)
    assert status == 0
    theirs = peer.fit(X, NAMES, sample_weight=weights).decision_function(X)
    np.testing.assert_allclose(column(result, "f"), theirs, atol=2e-5)


def test_nu_regression_is_scikit_learns(solve):
    _, result = solve("--task regression --nu 0.4 -C 2 --x x1 --y x2")
    theirs = NuSVR(nu=0.4, C=2, **TIGHT).fit(X[:, :1], X[:, 1]).predict(X[:, :1])
    np.testing.assert_allclose(column(result, "prediction"), theirs, atol=2e-5)
    residuals = np.abs(X[:, 1] - theirs)
    assert (residuals > result["epsilon"] + 1e-4).sum() <= 0.4 * len(X)
    assert (residuals > result["epsilon"] - 1e-4).sum() >= 0.4 * len(X)


def test_the_equivalent_C_gives_the_same_f(solve):
    _, by_nu = solve("--nu 0.3")
    _, by_C = solve(f"-C {by_nu['equivalent_C']!r}")
    np.testing.assert_allclose(column(by_nu, "f"), column(by_C, "f"), atol=1e-5)


@pytest.mark.parametrize(
    ("line", "peer"),
    [
        ("--class-weight balanced", SVC(class_weight="balanced", **TIGHT)),
        ("--class-weight unsure=0.05", SVC(class_weight={"unsure": 0.05}, **TIGHT)),
        ("--nu 0.2", NuSVC(nu=0.2, **TIGHT)),
    ],
)
def test_several_classes_vote_as_scikit_learns_do(solve, line, peer):
    _, result = solve(line, THREE)
    assert column(result, "prediction").tolist() == peer.fit(X, THREE).predict(X).tolist()


@pytest.mark.parametrize("labels", [NAMES, THREE], ids=["two", "three"])
def test_a_nu_too_large_is_given_the_usable_range(solve, labels):
    status, result = solve("--nu 0.95", labels)
    assert (status, result["status"]) == (1, "unusable_nu")
    assert "too large" in " ".join(result["explanations"])
    if labels is NAMES:
        assert result["nu_range"][1] == pytest.approx(2 * np.mean(NAMES == "sick"))


def test_a_nu_so_small_that_the_margin_vanishes_is_explained(solve):
    status, result = solve("--nu 0.01 --kernel linear")
    low, high = result["nu_range"]
    assert status == 1 and "vanishes" in result["explanations"][0]
    assert solve(f"--nu {low * 0.99} --kernel linear")[0] == 1
    assert solve(f"--nu {min(low * 1.01, high)} --kernel linear")[0] == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--class-weight ill=2", "no class 'ill', only: sick, healthy"),
        ("--class-weight sick=-1", "weight"),
        ("--class-weight 2", "LABEL=WEIGHT"),
        ("--nu 1.5", "ν"),
    ],
)
def test_a_bad_option_is_named(solve, line, cause):
    status, message = solve(line)
    assert status == 2 and cause in message


def test_coupling_recovers_consistent_probabilities():
    p = np.array([0.5, 0.3, 0.15, 0.05])
    pairwise = np.array([[p[i] / (p[i] + p[j])] for i, j in combinations(range(4), 2)])
    np.testing.assert_allclose(coupled(pairwise, 4), [p], atol=1e-12)


def test_coupling_minimizes_the_published_objective():
    pairs, r = list(combinations(range(3), 2)), [0.9, 0.4, 0.7]  # they contradict each other

    def objective(p):
        return sum(((1 - r) * p[i] - r * p[j]) ** 2 for (i, j), r in zip(pairs, r, strict=True))

    sums_to_one = {"type": "eq", "fun": lambda p: p.sum() - 1}
    best = minimize(objective, np.ones(3) / 3, constraints=sums_to_one, tol=1e-14)
    np.testing.assert_allclose(coupled(np.c_[r], 3)[0], best.x, atol=1e-6)


def test_the_probabilities_of_several_classes_sum_to_one(solve):
    _, result = solve("--probability", THREE)
    each = column(result, "probabilities")
    np.testing.assert_allclose([sum(point.values()) for point in each], 1)
    assert np.mean([max(point, key=point.get) for point in each] == THREE) > 0.8


def test_a_generator_takes_a_class_ratio():
    t = GENERATORS["moons"].scene(200, 0.1, 0, ratio=9).points.t
    assert ((t > 0).sum(), (t < 0).sum()) == (20, 180)


def test_where_nu_leaves_the_tube_loose_it_takes_the_middle_and_says_so(solve):
    _, result = solve("--task regression --nu 20/61 -C 0.01 --kernel linear --x x1 --y x2")
    above = np.sort(column(result, "residual"))[::-1]
    assert result["epsilon"] == pytest.approx(above[9:11].mean())  # νN/2 = 10 lie above it
    assert "other values of ε and b" in " ".join(result["explanations"])
