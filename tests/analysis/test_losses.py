import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import moons
from sklearn.linear_model import LogisticRegression

from svmdesk.document import edits
from svmdesk.document.presets import PRESETS
from svmdesk.document.scene import Line
from svmdesk.teaching.logistic import logistic_regression
from svmdesk.teaching.own_line import score_line

SEPARABLE = PRESETS["separable"].scene()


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
    tried = score_line(scene, Line((head, 2.0), (foot, -2.0), reach))
    score = scene.points.t * (scene.points.values @ tried.w + tried.b)
    assert tried.width == pytest.approx(2 / np.linalg.norm(tried.w))
    assert np.array([[head, 2], [foot, -2]]) @ tried.w + tried.b == pytest.approx([0, 0], abs=1e-9)
    if hard and score.min() < 1 - 1e-9:
        assert tried.primal is None
    else:
        assert tried.primal == pytest.approx(tried.w @ tried.w / 2 + np.maximum(0, 1 - score).sum())
        assert tried.primal >= 74 / 169 - 1e-9
