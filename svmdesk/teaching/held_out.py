"""How a fit does on points that it was not trained on, beside those that it was."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Mask, Vector
from svmdesk.document import edits
from svmdesk.document.points import Points
from svmdesk.document.presets import GENERATORS
from svmdesk.document.scene import Scene
from svmdesk.tasks.outcome import Outcome
from svmdesk.tasks.tasks import predicting


class Marked(NamedTuple):
    """Points with the answers that a fit gave for them."""

    points: Points
    predicted: Vector

    @property
    def is_wrong(self) -> Mask:
        wrong: Mask = self.predicted != self.points.t
        return wrong

    @property
    def squared_error(self) -> float:
        return float(np.mean((self.predicted - self.points.X[:, 1]) ** 2))

    def tally(self, truth: float, answer: float) -> int:
        return int(np.count_nonzero((self.points.t == truth) & (self.predicted == answer)))


class HeldOut(NamedTuple):
    scene: Scene
    training: Marked
    test: Marked


def held_out(outcome: Outcome) -> Generator[None, None, HeldOut | None]:
    report, fit = outcome.report, outcome.shown_fit
    scene = outcome.scene.binary or outcome.scene
    if not fit.has_solution:
        return None
    own = np.sign(scene.points.t * report.rows.score) if report else outcome.predictions
    predicted = yield from predicting(scene, fit, scene.test_points.X)
    return HeldOut(scene, Marked(scene.points, own), Marked(scene.test_points, predicted))


def with_fresh_test_points(scene: Scene, count: int, seed: int) -> Scene:
    """Draw from the generator behind the scene. No seed that its dialog offers is this large."""
    assert scene.origin
    name, noise = scene.origin
    return edits.with_test_points(scene, GENERATORS[name].scene(count, noise, 10**9 + seed).points)
