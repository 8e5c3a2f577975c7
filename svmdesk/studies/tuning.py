"""Cross-validation over a grid of C and one kernel parameter."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Mask, Matrix
from svmdesk.document import edits
from svmdesk.document.outlook import Pair
from svmdesk.document.scene import Scene
from svmdesk.readout.measures import ACCURACY, Measure
from svmdesk.studies.validation import Plan, Validator
from svmdesk.svm.options import PENALTY, Number
from svmdesk.tasks.catalogue import task_of
from svmdesk.text import numbers, tr


def _usual_grid(parameter: Number, scene: Scene) -> Sequence[float]:
    kernel, is_plane = scene.model.kernel, len(scene.model.features) <= 2
    if parameter is not kernel.tuned or is_plane:
        return parameter.grid
    return kernel.grid_for(scene.model.inputs(scene.points.sample(500)))


def range_of(parameter: Number, scene: Scene) -> Pair:
    """A range that was chosen for another kernel's parameter of that name may not be valid."""
    for name, *ends in scene.outlook.search.ranges:
        if name == parameter.name:
            with suppress(ValueError):
                low, high = sorted(map(parameter.checked, ends))
                return low, high
    grid = _usual_grid(parameter, scene)
    return grid[0], grid[-1]


def spread(parameter: Number, ends: Pair, count: int) -> list[float]:
    """At most so many short numbers from one end to the other."""
    low, high = ends
    inner = (np.geomspace if parameter.is_logarithmic else np.linspace)(low, high, count)[1:-1]
    digits = 2 if high > 4 * low else 3
    short = (round(v) if parameter.whole else float(f"{v:.{digits}g}") for v in inner.tolist())
    return sorted({low, high, *(v for v in short if low < v < high)})


def _grid(parameter: Number, scene: Scene) -> Sequence[float]:
    grid, ends = _usual_grid(parameter, scene), range_of(parameter, scene)
    return grid if ends == (grid[0], grid[-1]) else spread(parameter, ends, len(grid))


def with_value(scene: Scene, parameter: Number, value: float) -> Scene:
    """Set the task's tuned option or the kernel's. Another's is passed over."""
    kernel = scene.model.kernel
    if parameter is kernel.tuned:
        return edits.set_model(scene, kernel=replace(kernel, **{parameter.name: value}))
    if parameter is task_of(scene).tuned:
        return edits.set_model(edits.set_option(scene, parameter, float(value)), hard=False)
    return scene


class Tuning(NamedTuple):
    option: Number  # on the rows: C, or what the task has in its place
    C: Sequence[float]  # its values
    parameter: Number | None
    values: Sequence[float]  # of that parameter; one dummy if there is none
    plan: Plan
    score: Matrix  # [C, value]: NaN until it is known, or with no fit
    is_one_class: Mask  # [C, value]: every held-out point got the same answer
    bound: Matrix  # [C, value]: #SV/N where it bounds the leave-one-out error rate, or else NaN
    done: int = 0  # cells

    @staticmethod
    def blank(
        scene: Scene, C: Sequence[float] | None = None, values: Sequence[float] | None = None
    ) -> "Tuning":
        option, parameter = task_of(scene).tuned, scene.model.kernel.tuned
        C = C or _grid(option, scene)
        values = values or (_grid(parameter, scene) if parameter else (0.0,))
        unknown = np.full((len(C), len(values)), np.nan)
        never = np.zeros(unknown.shape, bool)
        return Tuning(option, C, parameter, values, Plan.of(scene), unknown, never, unknown)

    @property
    def measure(self) -> Measure:
        return self.plan.measure

    @property
    def folds(self) -> int:
        return self.plan.folds

    @property
    def best(self) -> tuple[int, int] | None:
        """Of equals, the smoothest model."""
        if np.isnan(self.score).all():
            return None
        error = self.score if self.measure.is_error else -self.score.round(12)
        rows, columns = np.nonzero(error == np.nanmin(error))
        row = int(rows[-1 if self.option.smooths else 0])
        return row, int(columns[rows == row][0])

    @property
    def title(self) -> str:
        return tr(self.measure.title)

    def text(self, i: int, j: int) -> str:
        if np.isnan(score := self.score[i, j]):
            return numbers.DASH
        if self.measure.is_error:
            return numbers.exact(float(f"{score:.3g}"))
        return f"{100 * score:.1f}{'*' if self.is_one_class[i, j] else ''}"

    @property
    def caution(self) -> str:
        if self.best and self.is_one_class[self.best] and self.measure is ACCURACY:
            return tr(
                "* It predicts one class for every point, so its accuracy is only that "
                "class's share."
            )
        return tr("* Predicts one class for every point.") if self.is_one_class.any() else ""

    @property
    def verdict(self) -> str:
        if not (best := self.best):
            return tr("No setting has a solution.") if self.done == self.score.size else ""
        setting = f"{self.option.title} = {numbers.exact(self.C[best[0]])}"
        if self.parameter:
            setting += f", {self.parameter.title} = {numbers.exact(self.values[best[1]])}"
        if self.done < self.score.size:
            return tr("Best so far: {setting}.", setting=setting)
        return tr("Best: {setting}.", setting=setting)

    @property
    def about_bound(self) -> str:
        if not self.best or np.isnan(bound := self.bound[self.best]):
            return ""
        return tr("There the error rate is at most #SV/N = {bound:.1f}%.", bound=100 * bound)

    def applied(self, scene: Scene, i: int, j: int) -> Scene:
        scene = with_value(scene, self.option, self.C[i])
        return with_value(scene, self.parameter, self.values[j]) if self.parameter else scene


def tune(scene: Scene, tuning: Tuning) -> Iterator[Tuning | None]:
    """Fill the map cell by cell. Each fold goes up its column from the solution before."""
    yield tuning
    for j in range(len(tuning.values)):
        validator = Validator(scene, tuning.plan)
        for i in np.argsort(tuning.C).tolist():
            if not (tuning.option is PENALTY and validator.is_beyond_penalty):
                found = yield from validator.judging(partial(tuning.applied, i=i, j=j))
            score, bound = tuning.score.copy(), tuning.bound.copy()
            is_one_class = tuning.is_one_class.copy()
            score[i, j], is_one_class[i, j], bound[i, j] = found
            tuning = tuning._replace(
                score=score, is_one_class=is_one_class, bound=bound, done=tuning.done + 1
            )
            yield tuning
