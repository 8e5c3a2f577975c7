"""Training, cross-validated and test error against one parameter."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Matrix
from svmdesk.base.slices import quietly
from svmdesk.document.scene import Scene
from svmdesk.studies.tuning import range_of, spread, with_value
from svmdesk.studies.validation import Plan, Validator, scoring
from svmdesk.svm.options import Number
from svmdesk.tasks.catalogue import solving, task_of

_STEPS = 21


class Curves(NamedTuple):
    parameter: Number
    values: list[float]
    plan: Plan
    errors: Matrix  # [value]: training, cross-validated and test; NaN where there is none

    @property
    def best(self) -> int | None:
        validated = self.errors[:, 1]
        if np.isnan(validated).all():
            return None
        equals = np.flatnonzero(validated <= np.nanmin(validated) * (1 + 1e-10))
        return int(equals[-1 if self.parameter.smooths else 0])


def varied(scene: Scene) -> Number:
    parameter = scene.model.kernel.tuned
    return parameter if parameter and scene.outlook.search.along_kernel else task_of(scene).tuned


def curves_of(scene: Scene) -> Iterator[Curves | None]:
    scene = replace(scene, model=task_of(scene).bare(scene.model))
    parameter, plan, outcome = varied(scene), Plan.of(scene), None
    values = spread(parameter, range_of(parameter, scene), _STEPS)
    validator, errors = Validator(scene, plan), np.full((len(values), 3), np.nan)
    for k, value in enumerate(values):
        setting = partial(with_value, parameter=parameter, value=value)
        outcome = yield from quietly(solving(setting(scene), outcome))
        training = yield from scoring(outcome, scene.points, plan.measure)
        test = yield from scoring(outcome, scene.test_points, plan.measure)
        validated = yield from validator.judging(setting)
        errors[k] = [plan.measure.error(each) for each in (training, validated.score, test)]
        yield Curves(parameter, values, plan, errors.copy())
