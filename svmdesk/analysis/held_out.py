"""How a fit does on points that it was not trained on, beside those that it was."""

from collections.abc import Generator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svmdesk.analysis.report import Report, predicting
from svmdesk.document.points import Points
from svmdesk.document.presets import GENERATORS
from svmdesk.document.scene import Scene
from svmdesk.solver.types import Mask, Vector


class Marked(NamedTuple):
    """Points with the answers that a fit gave for them: a label, or 0 for undecided."""

    points: Points
    predicted: Vector

    @property
    def is_wrong(self) -> Mask:
        wrong: Mask = self.predicted != self.points.t
        return wrong

    def tally(self, truth: float, answer: float) -> int:
        return int(np.count_nonzero((self.points.t == truth) & (self.predicted == answer)))


class HeldOut(NamedTuple):
    training: Marked
    test: Marked


def held_out(report: Report) -> Generator[None, None, HeldOut | None]:
    scene = report.scene
    if report.fit.f is None:
        return None
    predicted = yield from predicting(scene, report.fit, scene.test_points.X)
    return HeldOut(
        Marked(scene.points, np.sign(report.fit.f)), Marked(scene.test_points, predicted)
    )


def with_fresh_test_points(scene: Scene, count: int, seed: int) -> Scene:
    """Draw from the generator behind the scene. No seed that its dialog offers is this large."""
    assert scene.origin
    name, noise = scene.origin
    return replace(scene, test_points=GENERATORS[name].scene(count, noise, 10**9 + seed).points)
