"""Cross-validation of one setting after another, by folds or by leaving one point out."""

import math
from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Indices, Mask, Vector
from svmdesk.base.slices import quietly
from svmdesk.document import edits
from svmdesk.document.outlook import LEAVE_ONE_OUT
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.readout.measures import ACCURACY, SCORES, Measure
from svmdesk.svm.status import Status
from svmdesk.tasks.catalogue import solving, task_of
from svmdesk.tasks.task import Outcome
from svmdesk.text import tr

Setting = Callable[[Scene], Scene]
_LARGE_CLASS = 300  # points: with fewer, kernel rows are made as quickly as they are shared


class Validated(NamedTuple):
    score: float  # NaN if a fit had no solution
    is_one_class: bool  # every held-out point got the same answer
    bound: float  # #SV/N where it bounds the leave-one-out error rate, or else NaN


class Plan(NamedTuple):
    measure: Measure
    folds: int  # that the points allow
    wanted: int  # folds, or LEAVE_ONE_OUT

    @staticmethod
    def of(scene: Scene) -> "Plan":
        search, measure = scene.outlook.search, task_of(scene).measure
        is_loo = search.folds == LEAVE_ONE_OUT
        folds = len(scene.points) if is_loo else min(search.folds, _most_folds(scene))
        return Plan(SCORES[search.score] if measure is ACCURACY else measure, folds, search.folds)

    @property
    def leaves_one_out(self) -> bool:
        return self.wanted == LEAVE_ONE_OUT

    @property
    def shortfall(self) -> str:
        if self.folds >= self.wanted:
            return ""
        return tr("Only {n} folds, because there are so few points.", n=self.folds)


def _most_folds(scene: Scene) -> int:
    """Every fold must hold every class."""
    if not scene.model.uses_labels:
        return len(scene.points)
    counts = np.unique(scene.points.t, return_counts=True)[1]
    return int(counts.min()) if len(counts) > 1 else 0


def why_not_tunable(scene: Scene) -> str:
    if not (scene.model.uses_labels or task_of(scene).has_target):
        return tr("With no labels there is no right answer to cross-validate against.")
    if _most_folds(scene) >= 2:
        if Plan.of(scene).measure.ranks and scene.binary is not scene:
            return tr("AUC is for two classes. Choose another score, or two of the classes.")
        return ""
    if not scene.model.uses_labels:
        return tr("Cross-validation needs at least two points.")
    return tr("Cross-validation needs two classes, and two points in every class.")


def _answering(outcome: Outcome, points: Points, measure: Measure) -> Generator[None, None, Vector]:
    return outcome.predicting(points, outcome.fit.decision if measure.ranks else None)


def scoring(outcome: Outcome, points: Points, measure: Measure) -> Generator[None, None, float]:
    if not len(points):
        return math.nan
    answers = yield from _answering(outcome, points, measure)
    return measure.of(outcome.scene.model.truth(points), answers)


def _only_support_matters(outcome: Outcome) -> bool:
    """Whether f stays as it is without a point whose α is 0.

    It takes a free support vector to hold b: otherwise that very point may be what limits it.
    """
    model = outcome.scene.model
    return (
        outcome.task.has_fixed_bounds(model)
        and model.scaling is None
        and model.kernel.is_mercer
        and all(
            fit.status is Status.OPTIMAL and ((fit.alpha > 0) & ~fit.is_bound).any()
            for fit in outcome.fits
        )
    )


class Validator:
    """Each setting starts from the solutions of the one before."""

    def __init__(self, scene: Scene, plan: Plan) -> None:
        self._scene, self._plan = replace(scene, model=task_of(scene).bare(scene.model)), plan
        self._folds = [] if plan.leaves_one_out else self._split()
        self._starts: dict[int, Outcome] = {}

    def _part(self, kept: Mask | Indices) -> Scene:
        part = replace(self._scene, points=self._scene.points.only(kept))
        if not part.model.scaling:
            return part
        # Under the fold's own scaling a map may be undefined, also at a point that is left out.
        return edits.standardize(edits.with_test_points(part, self._scene.points))

    def _split(self) -> list[tuple[Scene, Points]]:
        """Each fold's training scene, and the points that it is judged on."""
        from sklearn.model_selection import KFold, StratifiedKFold

        points = self._scene.points
        splitter = (StratifiedKFold if self._scene.model.uses_labels else KFold)(
            self._plan.folds, shuffle=True, random_state=0
        )
        halves = splitter.split(points.values, points.t)
        return [(self._part(kept), points.only(held)) for kept, held in halves]

    def _solving(self, k: int, scene: Scene) -> Generator[None, None, Outcome]:
        self._starts[k] = yield from quietly(solving(scene, self._starts.get(k)))
        return self._starts[k]

    def _start_folds(self, setting: Setting) -> Iterator[None]:
        """From the fit of all points, whose kernel rows they then share.

        Standardized folds each have points of their own.
        """
        scene = self._scene
        is_large = len(scene.points) > _LARGE_CLASS * max(len(scene.points.labels), 2)
        if is_large and not (self._starts or scene.model.scaling or scene.map_fault):
            whole = yield from quietly(solving(setting(scene)))
            self._starts = dict.fromkeys(range(len(self._folds)), whole)

    @property
    def is_beyond_penalty(self) -> bool:
        """Whether no α of the last setting met its bound, so that a larger C changes nothing."""
        return bool(self._folds and self._starts) and all(
            outcome.has_solution
            and outcome.task.has_fixed_bounds(outcome.scene.model)
            and all(fit.status is Status.OPTIMAL and not fit.is_bound.any() for fit in outcome.fits)
            for outcome in self._starts.values()
        )

    def judging(self, setting: Setting) -> Generator[None, None, Validated]:
        scene, measure, bound = self._scene, self._plan.measure, math.nan
        if self._plan.leaves_one_out:
            pooled, bound = yield from self._leaving_one_out(setting)
            judged = [(scene.points, pooled)]
        else:
            judged = []
            yield from self._start_folds(setting)
            for k, (part, held) in enumerate(self._folds):
                if part.map_fault:
                    return Validated(math.nan, False, bound)
                outcome = yield from self._solving(k, setting(part))
                judged.append((held, (yield from _answering(outcome, held, measure))))
        score = np.mean([measure.of(scene.model.truth(held), said) for held, said in judged])
        answers = np.unique(np.concatenate([said for _, said in judged]))
        is_one_class = (
            scene.model.uses_labels
            and not measure.ranks
            and len(answers) == 1
            and answers[0] in scene.points.labels
        )
        return Validated(float(score), is_one_class, bound)

    def _leaving_one_out(self, setting: Setting) -> Generator[None, None, tuple[Vector, float]]:
        """Each point's answer from the fit without it, and the bound."""
        points, measure = self._scene.points, self._plan.measure
        whole = yield from self._solving(0, setting(self._scene))
        rows, answers, bound = np.arange(len(points)), np.full(len(points), np.nan), math.nan
        refitted = np.ones(len(points), bool)
        if _only_support_matters(whole):
            answers, refitted = (yield from _answering(whole, points, measure)), whole.is_needed
            # A point of weight 0 has α = 0 even where it is an error.
            if self._scene.model.uses_labels and (whole.predictions == points.t)[~refitted].all():
                bound = float(refitted.mean())
        for row in rows[refitted]:
            if (part := self._part(rows != row)).map_fault:
                break
            outcome = yield from quietly(solving(setting(part), whole))
            answers[row] = (yield from _answering(outcome, points.only(row[None]), measure))[0]
            if not outcome.has_solution:
                break
        return answers, bound
