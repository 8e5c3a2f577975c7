"""What open views and overlays need beyond the report. A hidden one computes nothing.

Each entry runs on the worker: once for the draft while the scene changes, and once at rest.
"""

from collections.abc import Callable, Generator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from svmdesk.document.scene import Scene
from svmdesk.field.grids import Field, Surface, Viewport, field_of
from svmdesk.tasks.formula_values import present_values, regression_values
from svmdesk.tasks.outcome import Outcome, solving
from svmdesk.tasks.report import Report
from svmdesk.teaching.gram import gram_of, kernel_surface
from svmdesk.teaching.held_out import held_out
from svmdesk.teaching.hulls import hulls_and_gap
from svmdesk.teaching.lift import lift_of
from svmdesk.teaching.losses import logistic_surface
from svmdesk.teaching.worked import worked_solution

FOLLOW_SELECTION = frozenset({"gram"})
_QUICK = 3e6  # kernel values


class Request(NamedTuple):
    outcome: Outcome  # its scene has the present view
    viewport: Viewport | None
    exact: bool
    focus: tuple[int, ...]
    rival: Surface | None


# For the two-class problem in view.
_OF_REPORT: dict[str, Callable[[Report], Any]] = {
    "formulas": present_values,
    "worked": worked_solution,
    "hulls": lambda report: hulls_and_gap(report.scene),
    "lift": lift_of,
}


@lru_cache(maxsize=1)
def _pinned_slot(scene: Scene) -> list[Outcome]:
    return []


def _pinned_field(request: Request, scene: Scene) -> Generator[object, None, Field | None]:
    solved = _pinned_slot(scene)
    if not solved and (request.exact or len(scene.points) <= 2000):
        solved.append((yield from solving(scene)))
    return (yield from solved[0].field(request.viewport, request.exact)) if solved else None


def extras_for(request: Request) -> Generator[object, None, dict[str, Any]]:
    outcome, report, scene = request.outcome, request.outcome.report, request.outcome.scene
    shown = {scene.outlook.view, *scene.outlook.overlays}
    extras = {
        name: compute(report) for name, compute in _OF_REPORT.items() if report and name in shown
    }
    if "formulas" in shown and outcome.regression:
        extras["formulas"] = regression_values(outcome.regression, outcome.figures)
    if "gram" in shown:
        extras["gram"] = gram_of(scene.binary or scene)
    if (pinned := scene.ghost) and pinned.model.is_regression == scene.model.is_regression:
        extras["pinned"] = yield from _pinned_field(request, pinned)
    surfaces: dict[str, Surface | None] = {}
    if "logistic" in shown and report:
        surfaces["logistic"] = logistic_surface(report.scene)
    if "gram" in shown and request.focus:
        surfaces["kernel_row"] = kernel_surface(scene, request.focus[0])
    if request.rival:
        surfaces["rival"] = request.rival
    for name, surface in surfaces.items():
        extras[name] = yield from field_of(surface, request.viewport, request.exact)
    if count := len(scene.test_points):
        quick = count * np.count_nonzero(outcome.rows.is_support) < _QUICK
        extras["test"] = (yield from held_out(outcome)) if quick or request.exact else None
    return extras
