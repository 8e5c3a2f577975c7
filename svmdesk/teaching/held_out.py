"""How a fit does on points that it was not trained on, beside those that it was."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Mask, Vector
from svmdesk.document import edits
from svmdesk.document.points import Points
from svmdesk.document.presets import GENERATORS
from svmdesk.document.scene import Scene
from svmdesk.tasks.task import Outcome


class Marked(NamedTuple):
    """Points with the answers that a fit gave for them."""

    points: Points
    truth: Vector
    predicted: Vector

    @property
    def is_wrong(self) -> Mask:
        wrong: Mask = self.predicted != self.truth
        return wrong

    def tally(self, truth: float, answer: float) -> int:
        return int(np.count_nonzero((self.truth == truth) & (self.predicted == answer)))


class HeldOut(NamedTuple):
    scene: Scene
    training: Marked
    test: Marked


def held_out(outcome: Outcome) -> Generator[None, None, HeldOut | None]:
    outcome = outcome.binary or outcome
    if not outcome.has_solution:
        return None
    scene = outcome.scene
    test, truth = scene.test_points, scene.model.truth
    predicted = yield from outcome.predicting(test)
    training = Marked(scene.points, truth(scene.points), outcome.predictions)
    return HeldOut(scene, training, Marked(test, truth(test), predicted))


def with_fresh_test_points(scene: Scene, count: int, seed: int) -> Scene:
    """Draw from the generator behind the scene. No seed that its dialog offers is this large."""
    assert scene.origin
    name, noise, ratio = scene.origin
    return edits.with_test_points(
        scene, GENERATORS[name].scene(count, noise, 10**9 + seed, ratio).points
    )
