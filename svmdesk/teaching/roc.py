"""The ROC curves of the training and the test points, and the threshold's level of f."""

from collections.abc import Callable, Generator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Vector
from svmdesk.document.points import Points
from svmdesk.field.grids import Field, Surface
from svmdesk.readout.ranking import Ranking
from svmdesk.tasks.task import Outcome


class Ranked(NamedTuple):
    points: Points
    f: Vector
    ranking: Ranking


class Roc(NamedTuple):
    sets: list[Ranked]  # the training points, and then the test points if there are any
    threshold: float
    level: Field | None  # its boundary is where f is the threshold


def roc_of(
    outcome: Outcome, draw: Callable[[Surface | None], Generator[None, None, Field | None]]
) -> Generator[None, None, Roc | None]:
    scene, fit = outcome.scene, outcome.fit
    if fit.f is None:
        return None
    sets = [Ranked(scene.points, fit.f, Ranking.of(scene.points.t, fit.f, fit.resolution))]
    if len(test := scene.test_points):
        f = yield from outcome.predicting(test, fit.decision)
        f = np.nan_to_num(
            np.where(np.abs(f) <= fit.resolution, 0.0, f), posinf=1e300, neginf=-1e300
        )
        sets.append(Ranked(test, f, Ranking.of(test.t, f)))
    threshold, level = scene.outlook.threshold, None
    if threshold and (surface := outcome.surface):
        lowered = replace(surface.function, offset=surface.function.offset - threshold)
        level = yield from draw(Surface(lowered, surface.space))
    return Roc(sets, threshold, level)
