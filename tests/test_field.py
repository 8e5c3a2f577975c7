"""The curves against f recomputed from the multipliers."""

import numpy as np
import pytest
from oracles import decision, moons

from svmdesk import RBF, Linear, Polynomial, Sigmoid
from svmdesk.base.slices import finish
from svmdesk.document import edits
from svmdesk.document.model import Model
from svmdesk.document.outlook import Extent
from svmdesk.document.points import Points
from svmdesk.document.presets import PRESETS
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Viewport, field
from svmdesk.tasks.catalogue import solve_scene

SIDE = 400


def drawn(scene, centre=(0, 0), span=10):
    outcome = solve_scene(scene)
    window = Extent(*((c - span / 2, c + span / 2) for c in centre))
    return outcome, finish(field(outcome.surface, Viewport(window, SIDE, SIDE), 1))


def distance(points, lines):
    """From each point to the nearest segment."""
    start, step = (
        np.concatenate(parts)
        for parts in zip(*((c[:-1], np.diff(c, axis=0)) for c in lines), strict=True)
    )
    offset = points[:, None] - start
    along = ((offset * step).sum(axis=2) / ((step**2).sum(axis=1) + 1e-300)).clip(0, 1)
    return np.linalg.norm(offset - along[..., None] * step, axis=2).min(axis=1)


@pytest.mark.parametrize(
    "kernel", [Linear(), Polynomial(3), Polynomial(11, 0.02), RBF(3), Sigmoid(0.1, -1)], ids=repr
)
@pytest.mark.parametrize("span", [10, 1e-3])
@pytest.mark.parametrize("standardized", [False, True])
def test_curves_lie_within_a_pixel_and_margins_meet_the_solid_rings(kernel, span, standardized):
    scene = edits.standardize(Scene(Points.of(*moons(60)), Model(kernel, 10)), standardized)
    rows = solve_scene(scene).rows
    free = rows.points.only(rows.role == 2)
    centre, pixel = free.values[0] if span < 1 else (0, 0), span / SIDE
    outcome, picture = drawn(scene, centre, span)
    curves = {0: picture.boundary, 1: picture.positive_margin, -1: picture.negative_margin}
    angle = np.arange(12) * np.pi / 6
    around = pixel * np.c_[np.cos(angle), np.sin(angle)]
    for level, lines in curves.items():
        for line in lines:
            places = ((line[1:] + line[:-1]) / 2)[::3, None] + np.r_[around, around / 4]
            at = scene.axes_scaling.forward(places.reshape(-1, 2))
            f = decision(outcome.fit, scene.training_points, at).reshape(len(places), -1)
            assert ((f.min(axis=1) <= level) & (level <= f.max(axis=1))).all()
    visible = (abs(free.values - centre) < span / 2).all(axis=1)
    assert visible.any()
    for place, t in zip(free.values[visible], free.t[visible], strict=True):
        assert distance(place[None], curves[t])[0] < pixel


def test_an_island_smaller_than_a_pixel_is_drawn():
    X, t = [[-3, 0], [-2, 1], [-2, -1], [1.2345, 0.6789]], [-1, -1, -1, 1]
    _, picture = drawn(Scene(Points.of(X, t), Model(RBF(1e5), 10)))
    (island,) = picture.boundary
    assert abs(island - X[3]).max() < 10 / SIDE


@pytest.mark.parametrize("name", ["rings_linear", "xor"])
def test_no_contour_is_drawn_of_rounding_noise(name):
    _, picture = drawn(edits.set_model(PRESETS[name].scene(), kernel=Linear(), C=1e4, hard=False))
    assert picture.boundary == picture.positive_margin == picture.negative_margin == []
    assert np.ptp(picture.tint) == 0


def test_with_b_of_zero_an_rbf_draws_the_bisector_and_nothing_else():
    _, picture = drawn(Scene(Points.of([[-0.4, 0.3], [0.6, 0.3]], [1, -1]), Model(RBF(30), 10)))
    assert abs(np.concatenate(picture.boundary)[:, 0] - 0.1).max() < 10 / SIDE
