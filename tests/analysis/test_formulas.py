import re
from xml.etree import ElementTree

import numpy as np
import pytest
from oracles import clarabel_dual, gram, moons, numbers_in

from svmdesk import RBF, Linear, Polynomial, Sigmoid
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.presets import PRESETS
from svmdesk.document.scene import Scene
from svmdesk.tasks.catalogue import TASKS, solve_scene
from svmdesk.teaching.typesetting import typeset


@pytest.mark.parametrize("kernel", [Linear(), RBF(0.7), Polynomial(2)], ids=str)
def test_the_present_values_are_those_of_another_solver(kernel):
    X, t = moons(40, 3)
    alpha, b, dual = clarabel_dual(kernel, X, t, 2.0)
    K = gram(kernel, X, X)
    half, score = (alpha * t) @ K @ (alpha * t) / 2, t * (K @ (alpha * t) + b)
    outcome = solve_scene(Scene(Points.of(X, t), Model(kernel, 2.0))).binary
    values = {name: numbers_in(text) for name, text in outcome.formula_values().items()}
    assert values["primal"] == pytest.approx(
        [half, 2 * np.maximum(0, 1 - score).sum(), dual], abs=1e-3
    )
    assert values["dual"] == pytest.approx([alpha.sum(), half, dual], abs=1e-3)
    assert values["lagrangian"] == pytest.approx([dual], abs=1e-3)
    assert values["decision"] == pytest.approx([(alpha > 1e-6).sum(), b], abs=1e-3)
    for row in range(len(t)):
        text = outcome.about_point(row)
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
    (x, target), beta = scene.points.values.T, outcome.regression.beta
    K = gram(scene.model.kernel, x[:, None], x[:, None])
    half, loss = (
        beta @ K @ beta / 2,
        np.maximum(0, abs(target - K @ beta - outcome.fits[0].b) - 0.3),
    )
    values = outcome.formula_values()
    total = half + 3 * loss.sum()
    assert numbers_in(values["primal"]) == pytest.approx([half, 3 * loss.sum(), total], abs=1e-3)
    assert numbers_in(values["dual"]) == pytest.approx(
        [beta @ target - 0.3 * abs(beta).sum(), half, total], abs=1e-3
    )


def test_formulas_switch_with_the_model_and_can_all_be_typeset():
    def terms(model):
        lines = [
            line
            for f in TASKS[model.task].formulas(Scene(model=model))
            for line in (*f.lines, *(s.line for s in f.derivation))
        ]
        return {term.latex for line in lines for term in line}

    soft, hard, curved = terms(Model()), terms(Model(hard=True)), terms(Model(Sigmoid()))
    assert not any(re.search(r"\\xi|\\mu|C", term) for term in hard)
    assert any(r"\phi" in term for term in curved) and not any(r"\phi" in term for term in soft)
    for term in soft | hard | curved | terms(Model(RBF(), task="regression")):
        assert ElementTree.fromstring(typeset(term, "#000")).findall(".//{*}path"), term
