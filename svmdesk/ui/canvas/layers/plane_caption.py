"""Which plane this is and what it leaves out, when it is not simply the model's own."""

from collections.abc import Iterator

import numpy as np

from svmdesk.readout.columns import subscript
from svmdesk.teaching.catalogue import OVERLAYS
from svmdesk.text import numbers, tr
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.painting.projection import within

_MOST_VALUES = 4


def _why_overview(stage: Stage) -> str:
    space, scene = stage.workspace, stage.scene
    if space.hides_answers:
        return tr("The answers are hidden, so these are two principal components.")
    if scene.has_several_classes and not scene.problem:
        return tr("Two principal components. Choose a sub-problem to see its margins.")
    if space.outcome and space.is_current and space.outcome.fit.is_constant:
        return tr("w = 0, so f is the same everywhere. These are two principal components.")
    return tr("There is no f to draw, so these are two principal components.")


def _about_slice(stage: Stage) -> Iterator[str]:
    scene, held = stage.scene, stage.scene.held_columns
    if len(held) <= _MOST_VALUES:
        values = (f"x{subscript(k + 1)} = {numbers.figure(scene.held_values[k])}" for k in held)
        yield tr("A slice at {values}", values=", ".join(values))
    elif scene.holds_means:
        yield tr("A slice, with the other {n} features at their means", n=len(held))
    else:
        yield tr("A slice, with the other {n} features at chosen values", n=len(held))
    yield tr("Faint points are far from it. Rings and crosses are the full model's.")


def lines(stage: Stage) -> Iterator[str]:
    scene, space = stage.scene, stage.workspace
    if scene.is_slice and scene.held_columns:
        yield from _about_slice(stage)
    elif not scene.in_margin_plane:
        return
    elif stage.placing.is_overview:
        if space.outcome or space.hides_answers:  # or it is unsolved, or another classifier
            yield _why_overview(stage)
    elif beyond := np.count_nonzero(~within(stage.projection.rect, stage.pixels)):
        yield tr("Points out of view: {n:,}", n=beyond)
    if scene.in_margin_plane and (scene.ghosts or space.transient.rival):
        yield tr("Another model's boundary is no curve in this plane. The slice shows it.")
    switched_on = (each for each in OVERLAYS.values() if scene.outlook.shows(each.name))
    yield from dict.fromkeys(filter(None, (each.obstacle(scene) for each in switched_on)))


def draw(stage: Stage) -> None:
    for text in lines(stage):
        stage.note(text, theme.current().muted, at_top=True)
