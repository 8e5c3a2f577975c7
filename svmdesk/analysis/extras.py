"""What open views and overlays need beyond the report. A hidden one computes nothing.

Each entry runs on the worker: once for the draft while the scene changes, and once at rest.
"""

from collections.abc import Callable, Generator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from svmdesk.analysis.field import Field, Surface, Viewport, field_of
from svmdesk.analysis.formulas import present_values
from svmdesk.analysis.gram import gram_of, kernel_surface
from svmdesk.analysis.held_out import held_out
from svmdesk.analysis.hulls import hulls_and_gap
from svmdesk.analysis.lift import lift_of
from svmdesk.analysis.losses import logistic_surface
from svmdesk.analysis.report import Report, solving
from svmdesk.analysis.worked import worked_solution
from svmdesk.document.scene import Scene

FOLLOW_SELECTION = frozenset({"gram"})
_QUICK = 3e6  # kernel values


class Request(NamedTuple):
    report: Report  # its scene has the present view
    viewport: Viewport | None
    exact: bool
    focus: tuple[int, ...]
    rival: Surface | None


_PLAIN: dict[str, Callable[[Request], Any]] = {
    "formulas": lambda request: present_values(request.report),
    "worked": lambda request: worked_solution(request.report),
    "hulls": lambda request: hulls_and_gap(request.report.scene),
    "lift": lambda request: lift_of(request.report),
    "gram": lambda request: gram_of(request.report.scene),
}


@lru_cache(maxsize=1)
def _pinned_slot(scene: Scene) -> list[Report]:
    return []


def _pinned_surface(request: Request, scene: Scene) -> Generator[object, None, Surface | None]:
    solved = _pinned_slot(scene)
    if not solved and (request.exact or len(scene.points) <= 2000):
        solved.append((yield from solving(scene)))
    return solved[0].surface if solved else None


def extras_for(request: Request) -> Generator[object, None, dict[str, Any]]:
    report, scene = request.report, request.report.scene
    shown = scene.view.shown
    extras = {name: compute(request) for name, compute in _PLAIN.items() if name in shown}
    surfaces: dict[str, Surface | None] = {}
    if scene.view.pinned:
        surfaces["pinned"] = yield from _pinned_surface(request, scene.view.pinned)
    if "logistic" in shown:
        surfaces["logistic"] = logistic_surface(scene)
    if "gram" in shown and request.focus:
        surfaces["kernel_row"] = kernel_surface(scene, request.focus[0])
    if request.rival:
        surfaces["rival"] = request.rival
    for name, surface in surfaces.items():
        picture: Field | None = yield from field_of(surface, request.viewport, request.exact)
        extras[name] = picture
    if count := len(scene.test_points):
        quick = count * np.count_nonzero(report.fit.alpha) < _QUICK
        extras["test"] = (yield from held_out(report)) if quick or request.exact else None
    return extras
