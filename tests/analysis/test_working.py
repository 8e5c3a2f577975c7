import json
from fractions import Fraction as F

import numpy as np
import pypdfium2
import pytest
from examiner import Examiner
from scipy.optimize import linprog
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.svm import SVC

from svmdesk import RBF, Linear, Polynomial
from svmdesk.cli import main
from svmdesk.document.feature_map import FeatureMap
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.presets import PRESETS
from svmdesk.document.scene import Scene
from svmdesk.tasks.catalogue import solve_scene
from svmdesk.teaching.exam.source import as_latex
from svmdesk.teaching.exam.working import working_of

THREE = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
XOR = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1]


def through(phi):
    return lambda A, B: np.array(phi(*A.T)).T @ np.array(phi(*B.T))


KERNELS = {
    "linear": (Linear(), lambda A, B: A @ B.T),
    "poly": (Polynomial(2, 0.5), lambda A, B: polynomial_kernel(A, B, 2, 0.5, 1)),
    "xor": (Polynomial(), lambda A, B: polynomial_kernel(A, B, 2, 1, 1)),
    "rbf": (RBF(0.3), lambda A, B: rbf_kernel(A, B, 0.3)),
    "x1^2, sqrt(2) x1 x2, x2^2": (Linear(), through(lambda a, b: [a * a, 2**0.5 * a * b, b * b])),
    "x1, (x1-x2)^2/3": (Linear(), through(lambda a, b: [a, (a - b) ** 2 / 3])),
    "cos(x1), x2": (Linear(), through(lambda a, b: [np.cos(a), b])),
}


def derived(X, t, C=np.inf, kind="linear", weights=None):
    points = Points(np.arange(len(t)), np.array(X, float), np.array(t, float), len(t), weights)
    typed = FeatureMap.parse(kind) if "," in kind else None
    kernel = KERNELS.get(kind, KERNELS["linear"])[0]
    model = Model(kernel, 1.0 if np.isinf(C) else C, bool(np.isinf(C)), feature_map=typed)
    return working_of(solve_scene(Scene(points, model)))


def marked(X, t, C=np.inf, kind="linear", weights=None):
    """The working and its text, once every line has been evaluated."""
    if working := derived(X, t, C, kind, weights):
        bounds = C * (np.ones(len(t)) if weights is None else weights)
        assert Examiner(working, X, t, bounds, KERNELS[kind][1]).mark() > 8 * len(t)
    return working, working and as_latex(working.steps)


def test_the_textbook_example_goes_through_its_infeasible_stationary_point():
    working, text = marked(*THREE)
    assert (working.alpha, working.w, working.b) == ([F(1, 4), 0, F(1, 4)], [F(1, 2)] * 2, -2)
    for part in (r"\frac{3}{2},\quad \alpha_{2} = -1", r"W = \frac{2}{13}", r"= 2 \sqrt{2}"):
        assert part in text
    assert "x_{1} + x_{2} - 4 = 0" in text and "on edge 2" in text and text.isascii()


@pytest.mark.parametrize("kind", ["xor", "x1^2, sqrt(2) x1 x2, x2^2"])
def test_xor_is_multiplied_out(kind):
    assert "+ b = x_{1} x_{2}\n" in marked(*XOR, kind=kind)[1]
    assert "+ b = -x_{1} x_{2}\n" in marked(XOR[0], [-1, -1, 1, 1], kind=kind)[1]


def test_what_is_not_unique_or_not_exact_is_said():
    assert "is not unique here" in marked(XOR[0], [1, -1, 1, -1])[1]
    assert "b is not unique" in marked(*THREE, C=0.1)[1]
    assert "no boundary" in marked(*XOR, C=1)[1]
    assert "not unique" not in marked(*THREE)[1]
    for working, text in marked(*THREE, kind="rbf"), marked([[np.pi, 3], [1, 1]], [1, -1]):
        assert not working.is_exact and "decimals are rounded" in text


def test_typed_fractions_stay_fractions():
    assert marked([[1 / 3, 0], [-1 / 3, 0]], [1, -1])[0].w == [3, 0]
    assert marked([[1, 0], [0, 0]], [1, -1], C=1 / 3)[0].alpha == [F(1, 3)] * 2


@pytest.mark.parametrize("power", ["9^9", "1e90", "x2"])
def test_a_huge_power_is_not_multiplied_out(power):
    assert not derived(*THREE, kind=f"x1, (x2/7)^({power})").is_exact


@pytest.mark.parametrize("C", [0.01, 1])
def test_a_scene_of_the_course(C):
    points = PRESETS["outlier"].scene().points
    assert isinstance(marked(points.values, points.t, C)[0].b, F)


@pytest.mark.parametrize("kind", [kind for kind in KERNELS if kind != "xor"])
def test_every_line_holds_on_random_scenes(kind):
    random, kernel = np.random.default_rng(len(kind)), KERNELS[kind][1]
    for _ in range(60 if kind == "linear" else 12):
        n, C = random.choice([2, 3, 3, 3, 4, 5, 6, 9]), random.choice([np.inf, 0.1, 1 / 3, 1, 5])
        X, t = (
            random.integers(-2, 3, (n, 2)),
            random.permutation([1, -1, *random.choice([1, -1], n - 2)]),
        )
        weights = random.choice([0.5, 1, 2], n) if random.random() < 0.3 else None
        working, text = marked(X, t, C, kind, weights)
        if not working:
            assert np.isinf(C)
            continue
        assert isinstance(working.b, F) or kind in ("rbf", "cos(x1), x2")
        K, beta = kernel(1.0 * X, 1.0 * X), np.array(working.alpha, float) * t
        peer = SVC(C=min(C, 1e5), kernel="precomputed", tol=1e-5, max_iter=10**6).fit(K, t, weights)
        assert K @ beta == pytest.approx(K[:, peer.support_] @ peer.dual_coef_[0], abs=1e-2)
        if working.is_exact:  # α is unique if it cannot move while w and Σ α stay
            same, way = np.vstack([K * t, t, np.ones(n)]), random.normal(size=n)
            box = [(0, C * each) for each in (np.ones(n) if weights is None else weights)]
            ends = [linprog(k * way, None, None, same, same @ (beta * t), box).fun for k in (1, -1)]
            assert ("is not unique here" in text) == (abs(sum(ends)) > 1e-6), (X, t, C, weights)


def test_the_command_gives_json_latex_and_a_pdf(tmp_path, capsys, qt_application):
    (data := tmp_path / "three.csv").write_text("3,3,1\n4,3,1\n1,1,-1\n")
    assert main(["work", str(data), "-C", "inf", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    wanted = {"alpha": ["1/4", "0", "1/4"], "w": ["1/2", "1/2"], "b": "-2", "C": "inf"}
    assert wanted.items() <= found.items() and len(found["steps"]) == 5
    assert main(["work", str(data), "-C", "1/3", "--kernel", "poly", "--json"]) == 0
    assert {"w": None, "C": "1/3"}.items() <= json.loads(capsys.readouterr().out).items()
    for name in ("out.tex", "out.pdf"):
        assert main(["work", str(data), "-o", str(tmp_path / name)]) == 0
    assert (tmp_path / "out.tex").read_text("utf-8").count(r"\subsection") == 5
    with pypdfium2.PdfDocument(tmp_path / "out.pdf") as pdf:
        text = "".join(page.get_textpage().get_text_range() for page in pdf)
    assert "objective agree" in " ".join(text.split())
    data.write_text("0,0,1\n2,0,1\n1,0,-1\n")
    assert main(["work", str(data), "-C", "inf"]) == 1
    assert main(["work", str(data), "--task", "one-class"]) == 2
