"""Cross-validation over a grid of C and one kernel parameter."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Mask, Matrix
from svmdesk.base.slices import quietly
from svmdesk.document import edits
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.readout.measures import Measure
from svmdesk.svm.options import PENALTY, Number
from svmdesk.tasks.catalogue import solving, task_of
from svmdesk.tasks.task import Outcome
from svmdesk.text import numbers, tr

FOLDS = 5


class Tuning(NamedTuple):
    C: Sequence[float]
    parameter: Number | None
    values: Sequence[float]  # of that parameter; one dummy if there is none
    score: Matrix  # [C, value]: the folds' mean; NaN until it is known, or with no fit
    folds: int
    measure: Measure
    is_one_class: Mask  # [C, value]: every held-out point got the same answer
    done: int = 0  # cells

    @staticmethod
    def blank(
        scene: Scene, C: Sequence[float] | None = None, values: Sequence[float] | None = None
    ) -> "Tuning":
        kernel = scene.model.kernel
        C, values = C or PENALTY.grid, values or (kernel.tuned.grid if kernel.tuned else (0.0,))
        score = np.full((len(C), len(values)), np.nan)
        return Tuning(
            C,
            kernel.tuned,
            values,
            score,
            fold_count(scene),
            task_of(scene).measure,
            np.zeros(score.shape, bool),
        )

    @property
    def best(self) -> tuple[int, int] | None:
        """Of equals, the first: on a rising grid that is the smoothest model."""
        if np.isnan(self.score).all():
            return None
        return divmod(
            int(
                np.nanargmin(self.score)
                if self.measure.is_error
                else np.nanargmax(self.score.round(12))
            ),
            len(self.values),
        )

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
        if self.best and self.is_one_class[self.best]:
            return tr(
                "* It predicts one class for every point, so its accuracy is only that "
                "class's share."
            )
        return tr("* Predicts one class for every point.") if self.is_one_class.any() else ""

    @property
    def verdict(self) -> str:
        if not (best := self.best):
            return ""
        setting = f"C = {numbers.exact(self.C[best[0]])}"
        if self.parameter:
            setting += f", {self.parameter.title} = {numbers.exact(self.values[best[1]])}"
        if self.done < self.score.size:
            return tr("Best so far: {setting}.", setting=setting)
        return tr("Best: {setting}.", setting=setting)

    def applied(self, scene: Scene, i: int, j: int) -> Scene:
        kernel = scene.model.kernel
        if self.parameter and self.parameter == kernel.tuned:
            kernel = replace(kernel, **{self.parameter.name: self.values[j]})
        return edits.set_model(scene, kernel=kernel, C=float(self.C[i]), hard=False)


def fold_count(scene: Scene) -> int:
    """Every fold must hold every class."""
    if not scene.model.uses_labels:
        return min(FOLDS, len(scene.points))
    counts = np.unique(scene.points.t, return_counts=True)[1]
    return int(min(FOLDS, *counts)) if len(counts) > 1 else 0


def why_not_tunable(scene: Scene) -> str:
    if fold_count(scene) >= 2:
        return ""
    if not scene.model.uses_labels:
        return tr("Cross-validation needs at least two points.")
    return tr("Cross-validation needs two classes, and two points in every class.")


def folds_of(scene: Scene) -> list[tuple[Scene, Points]]:
    """Each fold's training scene, and the points that it is judged on."""
    from sklearn.model_selection import KFold, StratifiedKFold

    points, folds = scene.points, []
    splitter = (StratifiedKFold if scene.model.uses_labels else KFold)(
        fold_count(scene), shuffle=True, random_state=0
    )
    for kept, held in splitter.split(points.values, points.t):
        part = replace(scene, points=points.only(kept), model=task_of(scene).bare(scene.model))
        folds.append((edits.standardize(part, scene.model.scaling is not None), points.only(held)))
    return folds


def tune(scene: Scene, tuning: Tuning) -> Iterator[Tuning | None]:
    """Fill the map cell by cell. Each fold goes up its column from the solution before."""
    yield tuning
    folds, points = folds_of(scene), scene.points
    for j in range(len(tuning.values)):
        starts: list[Outcome | None] = [None] * len(folds)
        for i in np.argsort(tuning.C).tolist():
            scores, answers = [], set[float]()
            for k, (part, held) in enumerate(folds):
                starts[k] = outcome = yield from quietly(
                    solving(tuning.applied(part, i, j), starts[k])
                )
                predicted = yield from outcome.predicting(held)
                answers.update(np.unique(predicted)[:2].tolist())
                scores.append(tuning.measure.of(scene.model.truth(held), predicted))
            score, is_one_class = tuning.score.copy(), tuning.is_one_class.copy()
            score[i, j] = np.mean(scores)
            is_one_class[i, j] = (
                scene.model.uses_labels and len(answers) == 1 and answers <= set(points.labels)
            )
            yield (
                tuning := tuning._replace(
                    score=score, is_one_class=is_one_class, done=tuning.done + 1
                )
            )
