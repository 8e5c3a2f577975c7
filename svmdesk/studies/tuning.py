"""Cross-validation over a grid of C and one kernel parameter."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

import numpy as np

from svmdesk.base.arrays import Indices, Mask, Matrix
from svmdesk.base.slices import quietly
from svmdesk.document import edits
from svmdesk.document.scene import Scene
from svmdesk.svm.kernels import Kernel
from svmdesk.svm.options import Number
from svmdesk.tasks.tasks import Machine, fitting, predicting, truth
from svmdesk.text import numbers, tr

FOLDS = 5
C_GRID = (0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0)
_GRIDS = {
    "rbf": (0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0),
    "sigmoid": (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0),
    "poly": (1, 2, 3, 4, 5),
}


def tuned_parameter(kernel: Kernel) -> Number | None:
    return next(iter(kernel.parameters), None)


class Tuning(NamedTuple):
    C: Sequence[float]
    parameter: Number | None
    values: Sequence[float]  # of that parameter; one dummy if there is none
    score: Matrix  # [C, value]: the folds' mean; NaN until it is known, or with no fit
    folds: int
    is_error: bool  # the score is the squared error, and not the accuracy
    is_one_class: Mask  # [C, value]: every held-out point got the same answer
    done: int = 0  # cells

    @staticmethod
    def blank(
        scene: Scene, C: Sequence[float] | None = None, values: Sequence[float] | None = None
    ) -> "Tuning":
        kernel = scene.model.kernel
        C, values = C or C_GRID, values or _GRIDS.get(kernel.name, (0.0,))
        score = np.full((len(C), len(values)), np.nan)
        return Tuning(
            C,
            tuned_parameter(kernel),
            values,
            score,
            fold_count(scene),
            scene.model.is_regression,
            np.zeros(score.shape, bool),
        )

    @property
    def best(self) -> tuple[int, int] | None:
        """Of equals, the first: on a rising grid that is the smoothest model."""
        if np.isnan(self.score).all():
            return None
        return divmod(
            int(np.nanargmin(self.score) if self.is_error else np.nanargmax(self.score.round(12))),
            len(self.values),
        )

    @property
    def title(self) -> str:
        return (
            tr("Cross-validated mean squared error")
            if self.is_error
            else tr("Cross-validated accuracy, %")
        )

    def text(self, i: int, j: int) -> str:
        if np.isnan(score := self.score[i, j]):
            return numbers.DASH
        if self.is_error:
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
        if self.parameter and self.parameter == tuned_parameter(kernel):
            kernel = replace(kernel, **{self.parameter.name: self.values[j]})
        return edits.set_model(scene, kernel=kernel, C=float(self.C[i]), hard=False)


def fold_count(scene: Scene) -> int:
    """Every fold must hold every class."""
    if scene.model.is_regression:
        return min(FOLDS, len(scene.points))
    counts = np.unique(scene.points.t, return_counts=True)[1]
    return int(min(FOLDS, *counts)) if len(counts) > 1 else 0


def why_not_tunable(scene: Scene) -> str:
    if fold_count(scene) >= 2:
        return ""
    if scene.model.is_regression:
        return tr("Cross-validation needs at least two points.")
    return tr("Cross-validation needs two classes, and two points in every class.")


def folds_of(scene: Scene) -> list[tuple[Scene, Indices]]:
    """Each fold's training scene, and the rows that it is judged on."""
    from sklearn.model_selection import KFold, StratifiedKFold

    points, folds = scene.points, []
    splitter = (KFold if scene.model.is_regression else StratifiedKFold)(
        fold_count(scene), shuffle=True, random_state=0
    )
    for kept, held in splitter.split(points.X, points.t):
        part = edits.set_model(replace(scene, points=points.only(kept)), probability=False)
        folds.append((edits.standardize(part, scene.model.scaling is not None), held))
    return folds


def tune(scene: Scene, tuning: Tuning) -> Iterator[Tuning | None]:
    """Fill the map cell by cell. Each fold goes up its column from the solution before."""
    yield tuning
    folds, points = folds_of(scene), scene.points
    for j in range(len(tuning.values)):
        starts: list[Machine | None] = [None] * len(folds)
        for i in np.argsort(tuning.C).tolist():
            scores, answers = [], set[float]()
            for k, (part, held) in enumerate(folds):
                posed = tuning.applied(part, i, j)
                starts[k] = fit = cast(Machine, (yield from quietly(fitting(posed, starts[k]))))
                predicted = yield from predicting(posed, fit, points.X[held])
                answers.update(np.unique(predicted)[:2].tolist())
                miss = predicted - truth(scene, points.X[held], points.t[held])
                scores.append(np.mean(miss**2 if tuning.is_error else 1 - np.sign(miss) ** 2))
            score, is_one_class = tuning.score.copy(), tuning.is_one_class.copy()
            score[i, j] = np.mean(scores)
            is_one_class[i, j] = (
                not tuning.is_error and len(answers) == 1 and answers <= set(points.labels)
            )
            yield (
                tuning := tuning._replace(
                    score=score, is_one_class=is_one_class, done=tuning.done + 1
                )
            )
