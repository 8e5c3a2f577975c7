"""Several classes, by one-vs-one or one-vs-rest."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmdesk.base.arrays import Vector
from svmdesk.solver.cached.products import MANY_FEATURES, kernel_sums
from svmdesk.svm import classes
from svmdesk.svm.family import Family, Key, Split, Trainer, train_family
from svmdesk.svm.fit import Fit
from svmdesk.svm.posing import Posed, as_columns
from svmdesk.svm.status import Status
from svmdesk.svm.training import train

_WORST_FIRST = (
    Status.UNUSABLE_NU,
    Status.NEEDS_TWO_CLASSES,
    Status.NOT_SEPARABLE,
    Status.PRECISION_LIMIT,
    Status.STATIONARY,
    Status.OPTIMAL,
)


@dataclass(frozen=True, eq=False)
class Ensemble:
    family: Family

    @cached_property
    def fits(self) -> dict[Key, Fit]:
        return {key: member.fit for key, member in self.family.members.items()}

    @cached_property
    def labels(self) -> list[float]:
        return classes.present(self.family.posed.t)

    @property
    def fresh(self) -> list[Fit]:
        """The fits that the last edit made it necessary to solve."""
        return [member.fit for member in self.family.members.values() if member.is_fresh]

    @property
    def status(self) -> Status:
        found = {fit.status for fit in self.fits.values()}
        return next((each for each in _WORST_FIRST if each in found), Status.NEEDS_TWO_CLASSES)

    @property
    def has_solution(self) -> bool:
        return bool(self.fits) and all(fit.has_solution for fit in self.fits.values())

    @property
    def steps(self) -> int:
        return sum(fit.steps for fit in self.fresh)

    @property
    def was_warm(self) -> bool:
        return len(self.fresh) < len(self.fits) or any(fit.was_warm for fit in self.fresh)

    @property
    def is_by_vote(self) -> bool:
        return all(second != classes.REST for _, second in self.fits)

    def vote(self, fs: Sequence[NDArray[np.float64]]) -> tuple[NDArray[Any], NDArray[np.bool_]]:
        """From each sub-problem's f: the winner's place in `labels`, and where it is disputed.

        One-vs-one counts votes, and an f of 0 casts none. One-vs-rest takes the greatest f.
        Either way a tie goes to the class that comes first.
        """
        grains = [fit.resolution for fit in self.fits.values()]
        scores: Any = fs
        if self.is_by_vote:
            scores = np.zeros((len(self.labels), *fs[0].shape), np.int8)
            for (first, second), f, grain in zip(self.fits, fs, grains, strict=True):
                scores[self.labels.index(first)] += f > grain
                scores[self.labels.index(second)] += f < -grain
        least = np.maximum.reduce(scores) - (0 if self.is_by_vote else 2 * max(grains))
        winner, claims = np.zeros((2, *fs[0].shape), np.uint8)
        for k in reversed(range(len(scores))):
            leads = scores[k] >= least
            winner[leads] = k
            claims += leads if self.is_by_vote else fs[k] > grains[k]
        return winner, claims != 1

    def decisions(self, X: ArrayLike) -> list[Vector]:
        """Each sub-problem's f. With many features they share the kernel's values."""
        fits, points = list(self.fits.values()), self.family.posed.points
        is_shared = len(points) >= MANY_FEATURES and np.shape(X)[1:] == (len(points),)
        is_shared &= self.has_solution and not any(fit.is_constant for fit in fits)
        if not (is_shared and (first := fits[0].function) and not first.has_explicit_features):
            return [fit.decision(X) for fit in fits]
        weights = np.zeros((len(fits), points.shape[1]))
        for row, member in zip(weights, self.family.members.values(), strict=True):
            row[member.rows] = member.fit.alpha * member.fit.t
        support, form = weights.any(axis=0), first.space.form
        sums = kernel_sums(form, points.compress(support, 1), weights[:, support], as_columns(X))
        return [each + fit.offset for each, fit in zip(sums, fits, strict=True)]

    def predict(self, X: ArrayLike) -> Vector:
        return self.judge(X)[0]

    def judge(self, X: ArrayLike) -> tuple[Vector, NDArray[np.bool_]]:
        """Each point's predicted label, and whether that is disputed."""
        winner, disputed = self.vote(self.decisions(X))
        return np.array(self.labels)[winner], disputed


@cache
def _split(scheme: str) -> Split:
    return lambda t: {
        problem: classes.part_for(t, problem)
        for problem in classes.sub_problems(classes.present(t), scheme)
    }


def train_ensemble(
    posed: Posed, scheme: str, start: object, trainer: Trainer = train
) -> Generator[None, None, Ensemble]:
    """`posed.t` holds labels from `classes.LABELS`."""
    family = start.family if isinstance(start, Ensemble) else None
    return Ensemble((yield from train_family(posed, _split(scheme), family, trainer)))
