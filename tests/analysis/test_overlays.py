from dataclasses import replace

import numpy as np
import pytest
from oracles import gram
from scipy.optimize import minimize

from svmdesk import RBF
from svmdesk.document.model import Model
from svmdesk.document.presets import PRESETS
from svmdesk.tasks.catalogue import solve_scene
from svmdesk.teaching.hulls import hulls_and_gap

SEPARABLE = PRESETS["separable"].scene()


def test_the_gap_is_the_shortest_segment_between_the_hulls():
    X, t = SEPARABLE.points.values, SEPARABLE.points.t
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
        terms, (fit.alpha * fit.t * gram(RBF(0.3), x[None], scene.points.values)[0])[rows]
    )
    assert terms.sum() + fit.b == pytest.approx(fit.decision([x])[0])
