"""Sentences for the states of a regression."""

from collections.abc import Iterator

import numpy as np

from svmdesk.document.scene import Scene
from svmdesk.readout.notices import (
    Notice,
    fine_print,
    narrow_kernel,
    needs_two_classes,
    precision_limit,
    rescaling,
)
from svmdesk.svm.regression import Regression
from svmdesk.svm.status import Status
from svmdesk.text import numbers, tr


def _fitted_flat(scene: Scene, fit: Regression) -> Iterator[Notice]:
    """No point pulls harder than C, which is nothing against a target in large units."""
    spread, remedy = float(np.ptp(fit.target)), rescaling(scene)
    if remedy and np.ptp(fit.f) < 0.1 * spread and fit.is_bound.mean() > 0.8:
        text = tr(
            "At this scale C is too small to bend f: the targets span {targets}, and f only {f}.",
            targets=numbers.figure(spread),
            f=numbers.figure(0.0 if fit.doubled.is_constant else float(np.ptp(fit.f))),
        )
        yield Notice("flat", text, True, remedy)


def explain_regression(scene: Scene, fit: Regression) -> tuple[Notice, ...]:
    if not len(scene.points):
        return (needs_two_classes(scene),)
    if fit.status is Status.PRECISION_LIMIT:
        return (precision_limit(scene, fit.doubled),)
    # With ε = 0, α and α* can grow together, which α − α* does not show.
    details = [
        each for each in fine_print(scene, fit.doubled) if fit.epsilon or each.key != "not_unique"
    ]
    if scene.model.scaling:
        details.append(
            Notice("z_scores", tr("ε, the residuals and the slack are in z-scores of the target."))
        )
    if fit.beta.any():
        return (*narrow_kernel(scene, fit.beta != 0, 0.5), *_fitted_flat(scene, fit), *details)
    text = tr("A flat tube holds every point, so there are no support vectors and f is just b.")
    return (
        Notice("no_support", text, True, rescaling(scene) if np.ptp(fit.target) > 0 else None),
        *details,
    )
