"""What open views and overlays need beyond the outcome. A hidden one computes nothing.

It runs on the worker: once for the draft while the scene changes, and once at rest.
"""

from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from svmdesk.document import edits
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Field
from svmdesk.tasks.catalogue import solving, task_of
from svmdesk.tasks.task import Outcome
from svmdesk.teaching.catalogue import OVERLAYS, VIEWS, Request
from svmdesk.teaching.gram import kernel_surface
from svmdesk.teaching.held_out import held_out

_QUICK = 3e6  # kernel values
_QUICK_GHOST = 2000  # points


@dataclass
class _Ghost:
    """What is known of one. A drag changes none of it."""

    outcome: Outcome | None = None
    draft: tuple[object, Field | None] = None, None  # after what it was drawn for


@lru_cache(maxsize=64)
def _known(ghost: Scene) -> _Ghost:
    return _Ghost()


def _ghost_field(request: Request, ghost: Scene) -> Generator[object, None, Field | None]:
    known, shown = _known(ghost), request.outcome.scene
    scene = edits.set_outlook(
        replace(ghost, model=task_of(ghost).bare(ghost.model)),
        plane=shown.outlook.plane,
        seen_in="slice",
        held=shown.held_values if shown.is_slice else None,
    )
    if scene.map_fault or scene.is_on_a_line != shown.is_on_a_line or shown.in_margin_plane:
        return None
    if not set(scene.held_columns) <= set(shown.held_columns):
        return None  # nothing on the canvas would say where it is sliced
    if not known.outcome and (request.exact or len(ghost.points) <= _QUICK_GHOST):
        known.outcome = yield from solving(scene)
    if not known.outcome:
        return None
    known.outcome = outcome = known.outcome.seen_as(scene)
    if request.exact:
        return (yield from outcome.field(request.viewport, True))
    if (draft := known.draft)[0] != (key := (scene.sight, request.viewport)):
        known.draft = draft = key, (yield from outcome.field(request.viewport, False))
    return draft[1]


def extras_for(request: Request) -> Generator[object, None, dict[str, Any]]:
    outcome, scene, extras = request.outcome, request.outcome.scene, {}
    for each in (*VIEWS.values(), *OVERLAYS.values()):
        if each.compute and scene.outlook.shows(each.name) and not each.obstacle(scene):
            value = each.compute(request)
            extras[each.name] = (yield from value) if isinstance(value, Generator) else value
    for ghost in scene.ghosts:
        if ghost.model.target == scene.model.target:
            extras.setdefault("ghosts", {})[ghost] = yield from _ghost_field(request, ghost)
    if "gram" in extras and request.focus:
        extras["kernel_row"] = yield from request.field(kernel_surface(scene, request.focus[0]))
    if request.rival and scene.places_are_inputs:
        extras["rival"] = yield from request.field(request.rival._replace(space=scene.embedding))
    if count := len(scene.test_points):
        quick = count * np.count_nonzero(outcome.rows.is_support) < _QUICK
        extras["test"] = (yield from held_out(outcome)) if quick or request.exact else None
        if scene.in_margin_plane and (quick or request.exact) and (plane := outcome.margin_plane):
            test = scene.test_points
            extras["test_f"] = test, (yield from outcome.predicting(test, plane.function))
    return extras
