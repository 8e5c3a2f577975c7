"""Probabilities for several classes: Platt's sigmoid for each sub-problem, and then coupling."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.svm.coupling import coupled
from svmdesk.svm.ensemble import Ensemble
from svmdesk.svm.family import Key, Trainer
from svmdesk.svm.platt import Platt, train_platt


class Calibrated(NamedTuple):
    ensemble: Ensemble
    platts: dict[Key, Platt]

    def probabilities(self, fs: Sequence[Vector]) -> Matrix:
        """(n, classes), from each sub-problem's f. Against the rest they are just normalized."""
        each = np.array(
            [platt.probability(f) for platt, f in zip(self.platts.values(), fs, strict=True)]
        )
        if self.ensemble.is_by_vote:
            return coupled(each, len(self.ensemble.labels))
        each += 1e-300
        shares: Matrix = (each / each.sum(axis=0)).T
        return shares


def calibrate(
    ensemble: Ensemble, trainer: Trainer, start: object
) -> Generator[None, None, Calibrated]:
    old, platts = start.platts if isinstance(start, Calibrated) else {}, {}
    for key, member in ensemble.family.members.items():
        if member.is_fresh or key not in old:
            platts[key] = yield from train_platt(member.posed, old.get(key), trainer)
        else:
            platts[key] = old[key]
    return Calibrated(ensemble, platts)
