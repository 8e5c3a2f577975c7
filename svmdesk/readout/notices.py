"""A sentence for every state that would otherwise puzzle a student, with the way out."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Mask, Matrix, Vector
from svmdesk.document import edits
from svmdesk.document.model import Scaling
from svmdesk.document.planes import as_slice
from svmdesk.document.scene import Scene
from svmdesk.solver.types import LEAST_NORM_UP_TO
from svmdesk.svm.fit import Fit
from svmdesk.svm.kernels import Kernel
from svmdesk.svm.status import Status
from svmdesk.text import mark, numbers, tr

_BLIND = 1.2e-4  # a kernel value that is as good as none


class Remedy(NamedTuple):
    button: str
    advice: str  # for the command line
    edit: Callable[[Scene], Scene]


SOFTEN = Remedy(
    mark("Use a soft margin"),
    mark("For a soft margin, give a finite -C."),
    lambda scene: edits.set_model(scene, hard=False),
)
STANDARDIZE = Remedy(mark("Standardize"), mark("Try --standardize."), edits.standardize)
REFIT = STANDARDIZE._replace(button=mark("Refit the scaling"))


class Notice(NamedTuple):
    key: str
    text: str
    urgent: bool = False  # it explains the picture, and not just a detail of the numbers
    remedy: Remedy | None = None


def scale_calls_for_standardizing(X: Matrix, origin_matters: bool = False) -> bool:
    """Whether the columns' spreads are far from 1 or from each other."""
    if len(X) < 2:
        return False
    spread = np.array(Scaling.fitted_to(X).scale)
    far = origin_matters and np.abs(X).max() > 30
    return bool(far or spread.max() > 10 * spread.min() or not 0.03 < spread.max() < 10)


def rescaling(scene: Scene) -> Remedy | None:
    origin_matters = not scene.model.kernel.ignores_origin
    columns = scene.model.columns
    scaled = scene.model.scaling_of(columns).forward(scene.points.columns(columns))
    if scale_calls_for_standardizing(scaled, origin_matters):
        return REFIT if scene.model.scaling else STANDARDIZE
    return None


def needs_two_classes(scene: Scene) -> Notice:
    if not len(scene.points):
        return Notice("empty", tr("There are no points yet."), True)
    text = tr(
        "Every point is {label}. A boundary needs points of both classes.",
        label=scene.symbol(scene.points.t[0]),
    )
    return Notice("one_class", text, True)


def precision_limit(scene: Scene, fit: Fit) -> Notice:
    remedy = rescaling(scene)
    if fit.kkt_violation is None:
        text = tr("The kernel's values overflow at this scale, so there is no solution to show.")
        return Notice("overflow", text, True, remedy)
    if remedy:
        cause = tr("The scale of the coordinates makes terms of f huge, and they cancel.")
    elif scene.model.hard:
        cause, remedy = tr("The gap between the classes is so narrow that α is huge."), SOFTEN
    else:
        cause = tr("C times the kernel's values is huge; lower C or the kernel's parameters.")
    if fit.cap:
        text = tr(
            "This fit is not the optimum: α was stopped at {cap}, where rounding takes over.",
            cap=numbers.figure(fit.cap),
        )
    else:
        text = tr(
            "This fit is not exact: rounding leaves t·f wrong by up to {violation}.",
            violation=numbers.scientific(fit.kkt_violation, 2),
        )
    return Notice("precision_limit", f"{text} {cause}", True, remedy)


def _sees_no_neighbours(kernel: Kernel, X: Matrix) -> bool:
    K = kernel.between(X[:: len(X) // 16 + 1], X)
    nearest = K.max(axis=1, where=K < 1, initial=-1.0)  # 1 is the point itself, or its twin
    return bool(0 <= np.median(nearest) < _BLIND)


def narrow_kernel(scene: Scene, is_support: Mask, usual_share: float) -> Iterator[Notice]:
    """`usual_share` of the points are support vectors when the kernel is that narrow."""
    kernel, X = scene.model.kernel, scene.points.columns(scene.model.features)
    if not kernel.is_local or len(X) < 4 or is_support.mean() < usual_share:
        return
    if not _sees_no_neighbours(kernel, scene.training_points):
        return
    remedy = rescaling(scene)
    if remedy and not _sees_no_neighbours(kernel, Scaling.fitted_to(X).forward(X)):
        text = tr(
            "At this scale the {kernel} kernel is so narrow that points see no neighbours: "
            "each is its own island, and f = b everywhere else.",
            kernel=tr(kernel.title),
        )
        yield Notice("narrow", text, True, remedy)
    else:
        text = tr("γ is so large that points see no neighbours: each is its own island.")
        yield Notice("narrow", text)


def fine_print(scene: Scene, fit: Fit) -> Iterator[Notice]:
    if fit.status is Status.STATIONARY:
        text = tr(
            "The sigmoid kernel can break Mercer's condition, and then the problem is not convex. "
            "This is a stationary point, which need not be the optimum."
        )
        yield Notice("stationary", text)
    if interval := fit.b_interval:
        low, high = (0.0 if abs(end) <= fit.resolution else end for end in interval)
        text = tr(
            "No support vector is free, so nothing pins b: any value from {low} to {high} "
            "is as good. The midpoint is used.",
            low=numbers.figure(low),
            high=numbers.figure(high),
        )
        yield Notice("b_interval", text)
    if not fit.alpha_is_unique:
        text = tr("α is not unique: points on the margin can trade weight and leave f as it is.")
        if len(fit.alpha) <= LEAST_NORM_UP_TO and fit.kernel.is_mercer:
            choice = tr("The α of least norm is shown, which treats like points alike.")
        else:
            choice = tr("Identical points are given equal shares.")
        yield Notice("not_unique", f"{text} {choice}")


def one_answer(scene: Scene, predicted: Vector) -> Iterator[Notice]:
    if predicted[0] and (predicted == predicted[0]).all():
        text = tr(
            "Every point is classed as {label}. The {share:.0%} that are right are only that "
            "class's share.",
            label=scene.legend_text(predicted[0])
            if scene.has_several_classes and not scene.problem
            else numbers.label(predicted[0]),
            share=np.mean(scene.points.t == predicted[0]),
        )
        yield Notice("one_answer", text)


def off_the_plane(scene: Scene) -> Iterator[Notice]:
    if not (scene.places_are_inputs or scene.in_margin_plane):
        text = tr("The target is not on the vertical axis, so f is not drawn.")
        advice = mark("Choose the margin plane, or put the target there.")
        yield Notice("off_plane", text, True, Remedy(mark("Show the slice"), advice, as_slice))
