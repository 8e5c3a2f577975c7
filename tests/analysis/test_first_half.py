"""The numbers of the formulas, the worked solution, the losses, one's own line and the hulls."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import clarabel_dual, gram, moons, numbers_in
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from svmdesk import RBF, Linear, Polynomial, Sigmoid
from svmdesk.analysis.formula_values import about_point, present_values, regression_values
from svmdesk.analysis.formulas import formulas, typeset
from svmdesk.analysis.hulls import hulls_and_gap
from svmdesk.analysis.losses import attempt, logistic_regression
from svmdesk.analysis.outcome import solve_scene
from svmdesk.analysis.worked import as_latex, worked_solution
from svmdesk.document import edits
from svmdesk.document.points import Points
from svmdesk.document.presets import PRESETS
from svmdesk.document.scene import Line, Model, Scene

THREE = Scene(Points.of([[3, 3], [4, 3], [1, 1]], [1, 1, -1]), Model(hard=True))
SEPARABLE = PRESETS["separable"].scene()


@pytest.mark.parametrize("kernel", [Linear(), RBF(0.7), Polynomial(2)], ids=str)
def test_the_present_values_are_those_of_another_solver(kernel):
    X, t = moons(40, 3)
    alpha, b, dual = clarabel_dual(kernel, X, t, 2.0)
    K = gram(kernel, X, X)
    half, score = (alpha * t) @ K @ (alpha * t) / 2, t * (K @ (alpha * t) + b)
    report = solve_scene(Scene(Points.of(X, t), Model(kernel, 2.0))).report
    values = {name: numbers_in(text) for name, text in present_values(report).items()}
    assert values["primal"] == pytest.approx(
        [half, 2 * np.maximum(0, 1 - score).sum(), dual], abs=1e-3
    )
    assert values["dual"] == pytest.approx([alpha.sum(), half, dual], abs=1e-3)
    assert values["lagrangian"] == pytest.approx([dual], abs=1e-3)
    assert values["decision"] == pytest.approx([(alpha > 1e-6).sum(), b], abs=1e-3)
    for row in range(len(t)):
        text = about_point(report, row)
        expected = [
            row + 1,
            score[row],
            abs(score[row]) / np.sqrt(2 * half),
            alpha[row],
            2 - alpha[row],
        ]
        assert numbers_in(text)[:5] == pytest.approx(expected, abs=1e-3)
        case = "α = 0," if alpha[row] < 1e-6 else "α = C," if alpha[row] > 2 - 1e-6 else "free,"
        assert case in text


def test_the_present_values_in_regression():
    outcome = solve_scene(scene := PRESETS["sine"].scene())
    (x, target), beta = scene.points.X.T, outcome.regression.beta
    K = gram(scene.model.kernel, x[:, None], x[:, None])
    half, loss = (
        beta @ K @ beta / 2,
        np.maximum(0, abs(target - K @ beta - outcome.fits[0].b) - 0.3),
    )
    values = regression_values(outcome.regression, outcome.figures)
    total = half + 3 * loss.sum()
    assert numbers_in(values["primal"]) == pytest.approx([half, 3 * loss.sum(), total], abs=1e-3)
    assert numbers_in(values["dual"]) == pytest.approx(
        [beta @ target - 0.3 * abs(beta).sum(), half, total], abs=1e-3
    )


def test_formulas_switch_with_the_model_and_can_all_be_typeset():
    def terms(model):
        lines = [
            line for f in formulas(model) for line in (*f.lines, *(s.line for s in f.derivation))
        ]
        return {term.latex for line in lines for term in line}

    soft, hard, curved = terms(Model()), terms(Model(hard=True)), terms(Model(Sigmoid()))
    assert not any(re.search(r"\\xi|\\mu|C", term) for term in hard)
    assert any(r"\phi" in term for term in curved) and not any(r"\phi" in term for term in soft)
    for term in soft | hard | curved | terms(Model(RBF(), is_regression=True)):
        assert ElementTree.fromstring(typeset(term, "#000")).findall(".//{*}path"), term


def worked_text(scene):
    worked = worked_solution(solve_scene(scene).report)
    return worked, " ".join(part for line in worked.lines for part in line.parts)


def test_the_textbook_example_comes_out_in_fractions():
    worked, text = worked_text(THREE)
    assert worked.is_exact
    for part in (
        "α₁ = 1/4, α₂ = 0, α₃ = 1/4",
        "(1/4)·(3, 3) − (1/4)·(1, 1) = (1/2, 1/2)",
        "= −2",
        "2.828",
    ):
        assert part in text
    latex = as_latex(worked)
    assert latex.isascii() and r"\alpha _{1} = \tfrac{1}{4}" in latex


def test_fractions_are_shown_only_where_they_are_exact():
    for scene in (edits.move(THREE, [0], [3, 3.0000001]), edits.set_kernel(THREE, RBF())):
        worked, text = worked_text(scene)
        assert not worked.is_exact and not re.search(r"\d/\d", text)
    assert "α₁ = 1/8" in worked_text(PRESETS["xor"].scene())[1]


@pytest.mark.parametrize("C", [0.01, 1, 1e4])
def test_logistic_regression_is_scikit_learns(C):
    X, t = moons(80)
    # A weight of C on every loss is the same problem, and needs no option that versions rename.
    theirs = LogisticRegression(tol=1e-12, solver="newton-cholesky").fit(
        X := X * [1, 50] + 7, t, sample_weight=np.full(len(t), C)
    )
    w, b = logistic_regression(X, t, C)
    np.testing.assert_allclose([*w, b], [*theirs.coef_[0], *theirs.intercept_], rtol=1e-6)


@given(st.floats(-0.5, 0.5), st.floats(-0.5, 0.5), st.floats(0.01, 2), st.booleans())
def test_a_feasible_line_never_beats_the_optimum(foot, head, reach, hard):
    scene = edits.set_model(SEPARABLE, hard=hard)
    tried = attempt(scene, Line((head, 2.0), (foot, -2.0), reach))
    score = scene.points.t * (scene.points.X @ tried.w + tried.b)
    assert tried.width == pytest.approx(2 / np.linalg.norm(tried.w))
    assert np.array([[head, 2], [foot, -2]]) @ tried.w + tried.b == pytest.approx([0, 0], abs=1e-9)
    if hard and score.min() < 1 - 1e-9:
        assert tried.primal is None
    else:
        assert tried.primal == pytest.approx(tried.w @ tried.w / 2 + np.maximum(0, 1 - score).sum())
        assert tried.primal >= 74 / 169 - 1e-9


def test_the_gap_is_the_shortest_segment_between_the_hulls():
    X, t = SEPARABLE.points.X, SEPARABLE.points.t
    sums = {"type": "eq", "fun": lambda u: [u[t > 0].sum() - 1, u[t < 0].sum() - 1]}
    u = minimize(
        lambda u: (((u * t) @ X) ** 2).sum(),
        np.full(14, 1 / 7),
        bounds=[(0, 1)] * 14,
        constraints=sums,
        tol=1e-14,
    ).x
    np.testing.assert_allclose(
        hulls_and_gap(SEPARABLE).gap, [(u * (t == s)) @ X for s in (1, -1)], atol=1e-5
    )
    assert hulls_and_gap(PRESETS["outlier"].scene()).gap is None


def test_the_probes_terms_add_up_to_f():
    scene = replace(SEPARABLE, model=Model(RBF(0.3)))
    fit, x = solve_scene(scene).fit, np.array([0.3, -1.0])
    rows, terms = fit.terms(x)
    np.testing.assert_allclose(
        terms, (fit.alpha * fit.t * gram(RBF(0.3), x[None], scene.points.X)[0])[rows]
    )
    assert terms.sum() + fit.b == pytest.approx(fit.decision([x])[0])
