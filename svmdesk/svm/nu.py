"""ν-SVC: the two-class problem with Σα fixed at ν·C·Σweight, and the margin ρ left free.

Divided by ρ, its solution is that of the C-SVC with C/ρ, which is the fit that is returned.
"""

from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from svmdesk.base.slices import quietly
from svmdesk.solver import driver
from svmdesk.solver.total import rescale
from svmdesk.solver.types import TOLERANCE
from svmdesk.svm.fit import Checkpoint, Fit
from svmdesk.svm.posing import Posed
from svmdesk.svm.status import Status
from svmdesk.svm.training import (
    Progress,
    checkpoint_of,
    concluded,
    optimize_from,
    repeatably,
    set_up,
    train,
)

# Of C·K: beyond the first ρ may be 0, and beyond the second it is lost in rounding.
_DOUBTFUL, _HOPELESS = 1e7, 1e11
_NEARLY_HARD = 1e9  # of C·K, at which a fit has the least slack that there can be
_SMALL = 1e-2  # a smaller ρ, or K, leaves too few digits, and the problem is scaled up
_MOST_RESCALINGS, _BISECTIONS = 4, 10
_SAME_NU = 1e-9


def held_to_nu(fit: Fit, nu: float, weight: float) -> Fit:
    """The fit, which is at the precision limit unless Σα = ν·C·weight."""
    if not (solution := fit._solution):
        return fit
    miss = abs(float(np.abs(solution.state.beta).sum()) / (nu * fit.C * weight) - 1)
    if miss <= TOLERANCE:
        return fit
    solution = solution._replace(worst_violation=max(solution.worst_violation, miss))
    return replace(fit, status=Status.PRECISION_LIMIT, _solution=solution)


def _scale(checkpoint: Checkpoint) -> float:
    """The largest K times the largest weight."""
    return float(checkpoint.state.size.max() * checkpoint.posed.each_weight.max())


def _set_up(posed: Posed, start: Checkpoint | None) -> tuple[Checkpoint, bool] | None:
    """Any C will do, but the last equivalent one leaves ρ near 1."""
    if start and (ready := set_up(posed._replace(C=start.box), start)) and ready[1]:
        return ready
    ready = set_up(posed._replace(C=1.0), None)
    if ready and 0 < (scale := _scale(ready[0])) < _SMALL:
        return set_up(posed._replace(C=1 / scale), None)
    return ready


def _margin(checkpoint: Checkpoint, is_started: bool, nu: float) -> Generator[None, None, float]:
    """Solve in place, and return ρ."""
    posed, _, box, state = checkpoint
    total = nu * box * float(posed.each_weight.sum())
    for _ in driver.minimize_with_total(state, is_started, total, box):
        yield  # f means nothing until it is divided by ρ
    return float(state.y[state.hi.argmax()])


def _coinciding_weight(posed: Posed) -> float:
    """Of points that one of the other class cancels."""
    place = np.unique(posed.points + 0.0, axis=1, return_inverse=True)[1].ravel()
    sides = [np.bincount(place, posed.each_weight * (posed.t == t)) for t in (1, -1)]
    return 2 * float(np.minimum(*sides).sum())


def _highest(posed: Posed) -> float:
    """Each class has half of Σα, and can hold no more than its weight."""
    weights = posed.each_weight
    total = float(weights.sum())
    return 1 - abs(float(weights @ posed.t)) / total


def _lowest(posed: Posed, failed: float) -> Generator[None, None, float]:
    """The ν up to which w = 0. By duality it is the least mean slack that any f can have."""
    weight, high = float(posed.each_weight.sum()), _highest(posed)
    if posed.kernel.separates_all:
        low = _coinciding_weight(posed) / weight
    elif posed.kernel.is_mercer:
        fit = yield from _nearly_hard(posed)
        low = 0.0 if fit.hinge is None else float(fit.hinge @ fit.weights) / weight
    else:  # there is no duality to go by
        low = high
        for _ in range(_BISECTIONS):
            ready, nu = _set_up(posed, None), (failed + low) / 2
            rho = (yield from _margin(*ready, nu)) if ready else 0.0
            failed, low = (failed, nu) if rho * _DOUBTFUL > 1 else (nu, low)
    return high if low > high - TOLERANCE else low


def _nearly_hard(posed: Posed) -> Generator[None, None, Fit]:
    ready = _set_up(posed, None)
    scale = _scale(ready[0]) if ready else 0.0
    return (yield from quietly(train(posed._replace(C=_NEARLY_HARD / (scale or 1.0)))))


def _unusable(posed: Posed, low: float) -> Fit:
    return Fit(Status.UNUSABLE_NU, posed, nu_range=(low, _highest(posed)))


def _optimize(
    nu: float, posed: Posed, start: Checkpoint | None
) -> Generator[Progress | None, None, Fit]:
    if not (ready := _set_up(posed, start)):
        return Fit(Status.PRECISION_LIMIT, posed)
    (checkpoint, is_started), low = ready, None
    _, space, box, state = checkpoint
    scale, weights = _scale(checkpoint), posed.each_weight
    for _ in range(_MOST_RESCALINGS):
        rho = yield from _margin(checkpoint, is_started, nu)
        if not rho * _DOUBTFUL > (box * scale or 1.0) and low is None:
            low = yield from _lowest(posed, nu)
            if nu <= low + _SAME_NU:
                return _unusable(posed, low)
        if not rho * _HOPELESS > box * scale:
            return held_to_nu((yield from _nearly_hard(posed)), nu, float(weights.sum()))
        box /= rho
        rescale(state, posed.y, weights, box, 1 / rho)
        checkpoint, is_started = Checkpoint(posed._replace(C=box), space, box, state), True
        if rho > _SMALL:
            break
    state.tally["stiffness"] = 0.0  # from here on it is a C-SVC, and is certified as one
    # For an indefinite K it may be a saddle of that problem, which further steps would leave.
    slices = optimize_from(checkpoint, True) if posed.kernel.is_mercer else concluded(checkpoint)
    return held_to_nu((yield from slices), nu, float(weights.sum()))


def train_nu(
    posed: Posed, nu: float, start: object = None
) -> Generator[Progress | None, None, Fit]:
    """Like `train`, but `posed.C` is ignored: the fit's C is the equivalent one."""
    posed = posed._replace(C=1.0)
    yield from driver.wait_if_large(posed.points)
    if not posed.has_two_classes:
        return Fit(Status.NEEDS_TWO_CLASSES, posed)
    high = _highest(posed)
    if not 0 < nu <= high + _SAME_NU:
        return _unusable(posed, (yield from _lowest(posed, 0.0)))
    last = checkpoint_of(start)
    last = (
        last
        if last and last.state.tally[0]["total"] and not last.state.tally[0]["stiffness"]
        else None
    )
    return (yield from repeatably(partial(_optimize, min(nu, high)), posed, last))


@dataclass(frozen=True)
class NuTrainer:
    """`train_nu` as the trainer of a family."""

    nu: float

    def __call__(self, posed: Posed, start: object) -> Generator[Progress | None, None, Fit]:
        return train_nu(posed, self.nu, start)
