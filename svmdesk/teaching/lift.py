"""The points in three dimensions: in a map's or the quadratic kernel's space, or on z = f(x)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Mask, Matrix, Vector
from svmdesk.base.slices import finish
from svmdesk.document.model import Model
from svmdesk.document.outlook import Extent
from svmdesk.document.points import Points
from svmdesk.field.grids import evaluate, unbroken
from svmdesk.field.level_curves import lines_at, tracer
from svmdesk.svm.kernels import Polynomial
from svmdesk.tasks.task import Outcome

QUADRATIC = Polynomial(2, 1.0, 0.0)
MOST_POINTS = 1500
LEVELS = (-1.0, 0.0, 1.0)
_CELLS, _FINE = 18, 4  # of the surface along each axis, and contour cells to each


class Lift(NamedTuple):
    points: Points
    is_support: Mask
    floor: Matrix  # (n, 2): where each point rises from, as shares of the box
    lifted: Matrix  # (n, 3), or (n, 2) in the space of a map with two components
    box: Matrix  # (2, 3): the least and the greatest along each axis
    normal: Vector  # f = normal·z + offset at a lifted z
    offset: float
    mesh: Matrix | None = None  # (rows, columns, 3), where the lift is the surface z = f(x)
    cuts: tuple[list[Matrix], ...] = ()  # of that surface by each of LEVELS, as (m, 3) lines
    names: Sequence[str] = ("x₁", "x₂", "f")  # of the axes
    formula: str = ""  # of the typed map, if this is its space
    trail: Sequence[Matrix] = ()  # where the map takes the line of a single feature


def lifts_into_map(model: Model) -> bool:
    """Only with the linear kernel is the solution flat in the map's own space."""
    typed = model.feature_map
    return bool(typed and len(typed.components) in (2, 3) and model.kernel.is_linear)


def _roomy(low: Vector, high: Vector) -> Matrix:
    """Bounds that move in steps, so that the box keeps still through most of a drag."""
    unit = 2.0 ** np.ceil(np.log2(np.maximum(high - low, 1e-9 * np.abs(high) + 1e-200) / 8))
    return np.array([np.floor(low / unit - 0.2) * unit, np.ceil(high / unit + 0.2) * unit])


def lift_of(outcome: Outcome) -> Lift | None:
    fit, scene, surface = outcome.fit, outcome.scene, outcome.surface
    if fit.f is None or fit.b is None or not surface:
        return None
    points = scene.points.sample(MOST_POINTS)
    rows = scene.points.rows(points.ids)
    places = scene.places_of(points)
    low, high = np.array(Extent.around(places)).T
    plane = _roomy((low + places.min(axis=0)) / 2, (high + places.max(axis=0)) / 2)
    common = points, fit.alpha[rows] > 0, (places - plane[0]) / (plane[1] - plane[0])
    if (typed := scene.model.feature_map) and lifts_into_map(scene.model) and fit.w is not None:
        lifted = scene.training_points[rows]
        low, high = lifted.min(axis=0), lifted.max(axis=0)
        room = np.where(low < high, 0, 1 + np.abs(high))  # round a constant component
        runs = (
            unbroken(surface, np.linspace(plane[0, 0], plane[1, 0], 200))
            if scene.is_on_a_line
            else []
        )
        trail = [surface.space.inputs(run) for run in runs]
        lift = Lift(*common, lifted, _roomy(low - room, high + room), fit.w, fit.b)
        return lift._replace(names=typed.names, formula=typed.formula, trail=trail)
    if scene.is_on_a_line:
        return None
    if (
        not typed
        and (features := fit.kernel.in_three_dimensions(scene.training_points)) is not None
    ):
        normal = fit.kernel.form.gamma**2 * (fit.alpha * fit.t) @ features * (not fit.is_constant)
        lifted = features[rows]
        box = _roomy(lifted.min(axis=0), lifted.max(axis=0))
        return Lift(*common, lifted, box, normal, fit.b, names=("x₁²", "√2 x₁x₂", "x₂²"))
    x1, x2 = np.linspace(plane[0], plane[1], _CELLS * _FINE + 1).T
    f = finish(evaluate(surface, x1, x2))
    lifted = np.column_stack([places, fit.f[rows]])
    # Far from the points a polynomial would dwarf them, so the box need not hold all of f.
    reach = 1.5 * max(1.0, float(np.abs(lifted[:, 2]).max()))
    heights = np.r_[lifted[:, 2], -1, 1, np.nan_to_num(f).clip(-reach, reach).ravel()]
    box = np.c_[plane, _roomy(heights.min(keepdims=True), heights.max(keepdims=True))]
    contours, near = tracer(x1, x2, f), 1 - surface.resolution
    cuts = tuple(
        [
            np.c_[line, np.full(len(line), level)]
            for line in lines_at(contours, level * near)
            if not fit.is_constant
        ]
        for level in LEVELS
    )
    mesh = np.dstack([*np.meshgrid(x1, x2), f])[::_FINE, ::_FINE]
    return Lift(*common, lifted, box, np.array([0.0, 0.0, 1.0]), 0.0, mesh, cuts)


def slice_of_cube(normal: Vector, offset: float) -> Matrix:
    """The corners, in order, of where normal·z + offset = 0 cuts the cube [−1, 1]³."""
    corners = []
    for axis in np.flatnonzero(normal):
        for u, v in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
            z = np.roll([0.0, u, v], axis)
            z[axis] = -(normal @ z + offset) / normal[axis]
            corners += [z] if abs(z[axis]) <= 1 else []
    if len(corners) < 3:
        return np.empty((0, 3))
    spokes = np.array(corners) - np.mean(corners, axis=0)
    u, v = np.delete(spokes, np.abs(normal).argmax(), axis=1).T
    return np.array([corners[k] for k in np.arctan2(u, v).argsort()])
