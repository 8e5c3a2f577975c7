"""Solving, scoring and picturing every panel, on the worker."""

import threading
import time
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.document.outlook import Extent
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Field, Viewport
from svmdesk.readout.rows import Rows
from svmdesk.readout.summary import STATUS_NAMES, shown
from svmdesk.tasks.catalogue import solving, task_of
from svmdesk.tasks.task import Outcome
from svmdesk.teaching.compare.rivals import CLASSIFIERS, rival_field, scores_at
from svmdesk.teaching.compare.variants import Variant, usable_variants
from svmdesk.teaching.held_out import HeldOut, Marked, held_out
from svmdesk.text import numbers, tr

_PATIENCE = 0.05  # seconds for one panel while the scene is changing
_CROWD = 500  # points
_QUICK_RIVAL = 5000  # points; scikit-learn's fits cannot be interrupted

Value = TypeVar("Value")


class Panel(NamedTuple):
    variant: Variant
    lines: tuple[str, ...]  # its scores
    outcome: Outcome | None = None
    field: Field | None = None
    rows: Rows | None = None
    test: HeldOut | None = None
    test_f: object = None
    is_stale: bool = False  # it is of earlier points


@dataclass
class _Memory:
    outcome: Outcome | None = None  # for the next solve to start from
    panel: Panel | None = None
    key: object = None  # what the variants were made from
    variants: Sequence[Variant] = ()


@lru_cache(maxsize=14)
def _memory(thread: int, identity: object, index: int) -> _Memory:
    return _Memory()


def _error(scene: Scene, truth: Vector, runs: Matrix) -> str:
    """From the best run to the worst."""
    if scene.model.target is not None:
        return numbers.figure(float(np.sqrt(np.mean((runs - truth) ** 2))))
    counts = [np.count_nonzero(run != scene.drawn_classes(truth)) for run in runs]
    shares = (100 * count / len(truth) for count in (min(counts), max(counts)))
    ends = dict.fromkeys(numbers.fixed(share, 1) for share in shares)
    return "–".join(ends) + "%"


def _errors(scene: Scene, training: Matrix, test: Matrix) -> str:
    truth = scene.model.truth
    text = tr("training {error}", error=_error(scene, truth(scene.points), training))
    if len(scene.test_points):
        error = _error(scene, truth(scene.test_points), test)
        text = tr("{training}, test {error}", training=text, error=error)
    if scene.model.target is not None:
        return tr("RMS error: {errors}", errors=text)
    if scene.model.uses_labels:
        return tr("Error: {errors}", errors=text)
    return tr("Outside: {errors}", errors=text)


def _solved(
    scene: Scene, variant: Variant, memory: _Memory, shared: Outcome | None
) -> Generator[object, None, Outcome]:
    if variant.model != scene.model:
        scene, shared = replace(scene, model=variant.model), None
    last = shared or memory.outcome
    if not (last and last.scene.poses_same_problem(scene)):
        last = yield from solving(scene, last)
    memory.outcome = last if last.scene is scene else last.seen_as(scene)
    return memory.outcome


def _svm_panel(
    outcome: Outcome, variant: Variant, viewport: Viewport | None, exact: bool
) -> Generator[object, None, Panel]:
    scene = outcome.scene
    if not (test := (yield from held_out(outcome))):
        why = tr("There is no solution: {status}.", status=tr(STATUS_NAMES[outcome.status]))
        return Panel(variant, (why,), outcome, rows=outcome.rows)
    part = outcome.binary or outcome
    size = tr("Support vectors: {n:,}", n=np.count_nonzero(part.is_needed))
    if "width" in part.task.slots(part.scene):
        size += " · " + tr("width {width}", width=shown(part.width) or numbers.DASH)
    errors = _errors(test.scene, test.training.predicted[None], test.test.predicted[None])
    field, test_f = None, None
    if not scene.in_margin_plane:
        field = yield from outcome.field(viewport, exact)
    elif plane := outcome.margin_plane:
        f = yield from outcome.predicting(scene.test_points, plane.function)
        test_f = scene.test_points, f
    return Panel(variant, (size, errors), outcome, field, outcome.rows, test, test_f)


def _marked(points: Points, f: Matrix) -> Marked:
    """A point counts as wrong, and gets a cross, if every run gets it wrong."""
    is_right = ((f > 0) == (points.t > 0)).any(axis=0)
    return Marked(points, points.t, np.where(is_right, points.t, -points.t))


def _rival_panel(
    scene: Scene, variant: Variant, viewport: Viewport | None, exact: bool
) -> Generator[object, None, Panel]:
    kind, part = CLASSIFIERS[variant.rival], scene.binary
    if not part or len(part.points.labels) != 2:
        return Panel(variant, (tr("This classifier needs two classes."),))
    if len(part.points) < kind.least_points(variant.runs_or_k):
        return Panel(variant, (tr("There are fewer points than k."),))
    scorer, test = kind.train(part, variant.runs_or_k), part.model.inputs(part.test_points)
    f = yield from scores_at(scorer, part.training_points)
    test_f = (yield from scores_at(scorer, test)) if len(test) else f[:, :0]
    errors, field = _errors(part, np.where(f > 0, 1, -1), np.where(test_f > 0, 1, -1)), None
    if viewport and scene.places_are_inputs:
        step = (3 if kind.is_linear else 1) if exact else 10
        field = yield from rival_field(scorer, scene, viewport, step, exact)
    training, tested = _marked(part.points, f), _marked(part.test_points, test_f)
    crosses = {"score": training.truth * training.predicted}
    rows = replace(Rows.unsolved(part, task_of(scene).columns(scene)), solved=crosses)
    held = HeldOut(part, training, tested)
    return Panel(variant, ("scikit-learn", errors), None, field, rows, held)


def _in_time(
    work: Generator[object, None, Value], exact: bool
) -> Generator[object, None, Value | None]:
    """A draft cannot be interrupted, so it leaves a slow panel until the hand rests."""
    deadline = time.perf_counter() + _PATIENCE
    try:
        while exact or time.perf_counter() < deadline:
            yield next(work)
    except StopIteration as end:
        value: Value = end.value
        return value
    return None


def margin_extent(panels: list[Panel]) -> Extent | None:
    """One frame round all the margin planes, in each of which f is the panel's own."""
    solved = [(each.outcome, each.outcome.margin_plane) for each in panels if each.outcome]
    frames = np.array([m.frame(m.joined_to(o.scene.points)) for o, m in solved if m])
    if not len(frames):
        return None
    return Extent(*zip(frames.min(axis=0)[:, 0], frames.max(axis=0)[:, 1], strict=True))


def _variants(scene: Scene, exact: bool) -> Sequence[Variant]:
    """A dragged point changes no panel's model."""
    memory = _memory(threading.get_ident(), scene.identity, -1)
    key = scene.model, scene.comparison, scene.points.labels, scene.class_names
    if exact or memory.key != key:
        memory.variants, memory.key = usable_variants(scene), key
    return memory.variants


def panels_of(
    scene: Scene, viewport: Viewport | None, exact: bool, solved: Outcome | None = None
) -> Generator[object, None, list[Panel]]:
    """`solved` is the scene's own outcome, which one of the panels may share."""
    variants = _variants(scene, exact)
    if viewport and not exact:  # the panels share one frame's time
        detail = 0.5 if len(scene.points) > _CROWD else 0.7
        viewport = Viewport(viewport.extent, *(round(detail * side) for side in viewport[1:]))
    memories = [_memory(threading.get_ident(), scene.identity, k) for k in range(len(variants))]
    outcomes, panels = {}, []
    # All are solved before any is pictured, while the solver is in the processor's cache.
    for index, (variant, memory) in enumerate(zip(variants, memories, strict=True)):
        if not variant.rival:
            outcomes[index] = yield from _in_time(_solved(scene, variant, memory, solved), exact)
    for index, (variant, memory) in enumerate(zip(variants, memories, strict=True)):
        panel = None
        if outcome := outcomes.get(index):
            panel = yield from _in_time(_svm_panel(outcome, variant, viewport, exact), exact)
        elif variant.rival and (exact or len(scene.points) <= _QUICK_RIVAL):
            own = replace(scene, model=variant.model)
            panel = yield from _in_time(_rival_panel(own, variant, viewport, exact), exact)
        if not panel:
            last = memory.panel
            is_usable = last and last.variant == variant and not scene.in_margin_plane
            panel = last if last and is_usable else Panel(variant, ())
            panel = panel._replace(lines=(tr("Solving…"),), is_stale=True)
        memory.panel = panel
        panels.append(panel)
    if scene.in_margin_plane and viewport and (extent := margin_extent(panels)):
        for index, panel in enumerate(panels):
            if panel.outcome:
                field = yield from panel.outcome.field(viewport._replace(extent=extent), exact)
                panels[index] = panel._replace(field=field)
    return panels
