import numpy as np
import pytest
from oracles import gram, moons

from svmdesk import RBF, Linear, Polynomial, Sigmoid
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.teaching.gram import gram_of, kernel_surface


def scene_of(kernel, n=90, C=1.0):
    return Scene(Points.of(*moons(n, 5)), Model(kernel, C))


@pytest.mark.parametrize(
    "kernel", [Linear(), RBF(1e-3), RBF(50), Polynomial(10), Polynomial(3, 100, 0)], ids=str
)
@pytest.mark.parametrize("shift", [0, 1e6])
def test_rounding_does_not_turn_mercers_verdict(kernel, shift):
    X, t = moons(500)
    found = gram_of(Scene(Points.of(X + shift, t), Model(kernel)))
    listed = found.points.values[found.order]
    np.testing.assert_allclose(found.K, gram(kernel, listed, listed), rtol=1e-7, atol=1e-12)
    assert found.is_semidefinite and len(listed) == 200
    assert (np.diff(found.points.t[found.order]) <= 0).all()


def test_the_sigmoid_fails_mercers_condition():
    found, X = gram_of(scene := scene_of(Sigmoid())), moons(90, 5)[0]
    assert found.eigenvalues[-1] == pytest.approx(np.linalg.eigvalsh(gram(Sigmoid(), X, X))[0])
    assert not found.is_semidefinite
    np.testing.assert_allclose(
        kernel_surface(scene, 4).function.at(X.T), gram(Sigmoid(), X[[4]], X)[0]
    )
