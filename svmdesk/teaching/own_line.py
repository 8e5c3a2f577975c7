"""A line drawn by hand, and its score."""

from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Mask, Vector
from svmdesk.document.points import LARGEST
from svmdesk.document.scene import Line, Scene
from svmdesk.readout.measures import hinge
from svmdesk.text import tr


class LineScore(NamedTuple):
    """A line of one's own, in the space that the model trains in."""

    w: Vector
    b: float
    width: float
    violates: Mask
    errors: int
    primal: float | None  # None if it breaks a hard margin


def score_line(scene: Scene, line: Line) -> LineScore:
    start, end = scene.axes_scaling.forward(np.array([line.start, line.end]))
    along = (end - start) / np.hypot(*(end - start))
    w = np.array([-along[1], along[0]]) / line.reach
    score = scene.points.t * ((scene.training_points - start) @ w)
    slack, primal = hinge(score), float(w @ w / 2)
    violates, errors = slack > 1e-12, int(np.count_nonzero(score <= 1e-12))
    if not scene.model.hard:
        primal += scene.model.C * float(
            (slack if scene.weights is None else scene.weights * slack).sum()
        )
    infeasible = scene.model.hard and violates.any()
    b = float(-w @ start) if abs(w @ start) > 1e-12 * (np.abs(w) @ np.abs(start)) else 0.0
    return LineScore(w, b, 2 * abs(line.reach), violates, errors, None if infeasible else primal)


def natural_reach(scene: Scene) -> float:
    """A margin that looks natural in the present view."""
    extent = scene.extent
    return float((np.ptp(extent, axis=1) / scene.axes_scaling.scale).min()) / 14


def first_line(scene: Scene) -> Line:
    (left, right), (bottom, top) = scene.extent
    start, end = (
        (left + across * (right - left), bottom + up * (top - bottom))
        for across, up in ((0.38, 0.75), (0.62, 0.25))
    )
    return Line(start, end, natural_reach(scene))


def line_with(scene: Scene, w: Vector, b: float) -> Line:
    """wᵀx + b = 0, with its handles near the middle of the view."""
    if not 1e-50 < (norm := float(np.hypot(*w))) < 1e50:
        raise ValueError(tr("With w = 0 there is no line."))
    middle = scene.axes_scaling.forward(np.mean(scene.extent, axis=1))
    middle -= (w @ middle + b) / norm * (w / norm)
    half = (
        np.array([w[1], -w[0]]) / norm * max(3 * natural_reach(scene), 1e-3 * np.abs(middle).max())
    )
    start, end = scene.axes_scaling.back(np.array([middle - half, middle + half])).tolist()
    if not np.abs([start, end]).max() <= LARGEST:
        raise ValueError(tr("With w = 0 there is no line."))
    return Line(tuple(start), tuple(end), 1 / norm)
