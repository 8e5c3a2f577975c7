import numpy as np
import pytest
from oracles import clarabel_dual, gram, moons

from svmdesk import RBF
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.studies.path import LOG_C, path_of


def scene_of(kernel, n=90, C=1.0):
    return Scene(Points.of(*moons(n, 5)), Model(kernel, C))


def last(study):
    *_, result = filter(None, study)
    return result


def test_the_path_is_the_solution_at_each_c():
    path, (X, t) = last(path_of(scene_of(RBF(1.0), 40))), moons(40, 5)
    for k in (25, 35, 45):
        C = 10 ** LOG_C[k]
        alpha = clarabel_dual(RBF(1.0), X, t, C)[0]
        np.testing.assert_allclose(path.share[k], alpha / C, atol=1e-4)
        assert path.width[k] == pytest.approx(
            2 / np.sqrt((alpha * t) @ gram(RBF(1.0), X, X) @ (alpha * t))
        )
        assert (path.free[k] + path.bound[k], path.bound[k]) == (
            (alpha > 1e-6 * C).sum(),
            (alpha > C * (1 - 1e-6)).sum(),
        )
