import numpy as np
import pytest
from oracles import decision

from svmdesk import RBF, Polynomial
from svmdesk.document import edits
from svmdesk.document.presets import PRESETS
from svmdesk.tasks.catalogue import solve_scene
from svmdesk.teaching.lift import lift_of, slice_of_cube


@pytest.mark.parametrize("kernel", [Polynomial(2, 1, 0), Polynomial(2, 0.3, 0), RBF(0.5)], ids=str)
def test_the_lifted_plane_is_the_kernels_f(kernel):
    outcome = solve_scene(scene := edits.set_kernel(PRESETS["rings_rbf"].scene(), kernel)).binary
    lift, X = lift_of(outcome), scene.points.values
    np.testing.assert_allclose(
        lift.lifted @ lift.normal + lift.offset, decision(outcome.fit, X, X), atol=1e-8
    )
    if lift.mesh is None:
        np.testing.assert_allclose(lift.lifted @ lift.lifted.T, (X @ X.T) ** 2, atol=1e-9)
    else:
        nodes = lift.mesh.reshape(-1, 3)
        np.testing.assert_allclose(nodes[:, 2], decision(outcome.fit, X, nodes[:, :2]), atol=1e-8)


def test_a_plane_cuts_the_cube_in_a_regular_hexagon():
    corners = slice_of_cube(np.ones(3), 0)
    np.testing.assert_allclose(
        np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1), [2**0.5] * 6
    )
