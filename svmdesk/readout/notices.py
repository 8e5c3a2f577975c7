"""A sentence for every state that would otherwise puzzle a student, with the way out."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.document import edits
from svmdesk.document.scene import Scaling, Scene
from svmdesk.solver.types import LEAST_NORM_UP_TO
from svmdesk.svm.kernels import RBF, Linear
from svmdesk.svm.status import Status
from svmdesk.text import mark, numbers, tr

if TYPE_CHECKING:
    from svmdesk.svm.ensemble import Ensemble
    from svmdesk.svm.fit import Fit
    from svmdesk.svm.platt import Platt
    from svmdesk.svm.regression import Regression

_BLIND = 9.0  # γd² at which a neighbour's kernel value is about 0.0001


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


def _rescaling(scene: Scene) -> Remedy | None:
    origin_matters = not scene.model.kernel.ignores_origin
    if scale_calls_for_standardizing(scene.training_points, origin_matters):
        return REFIT if scene.model.scaling else STANDARDIZE
    return None


def _needs_two_classes(scene: Scene) -> Notice:
    if not len(scene.points):
        return Notice("empty", tr("There are no points yet."), True)
    text = tr(
        "Every point is {label}. A boundary needs points of both classes.",
        label=scene.symbol(scene.points.t[0]),
    )
    return Notice("one_class", text, True)


def _not_separable(scene: Scene, fit: "Fit") -> Notice:
    assert fit.conflict is not None
    rows = np.flatnonzero(fit.conflict)
    listed = ", ".join(map(str, scene.row_numbers[rows[:12]])) + (", …" if len(rows) > 12 else "")
    if len(rows) == 2 and not np.ptp(scene.points.X[rows], axis=0).any():
        text = mark(
            "No hard margin exists: points {points} are in the same place with opposite labels, "
            "and no kernel can separate them."
        )
    elif isinstance(fit.kernel, Linear):
        text = mark(
            "No hard margin exists: the convex hulls of the two classes share a point, "
            "and no line can have it on both sides. The conflict is among points {points}."
        )
    else:
        text = mark(
            "No hard margin exists: no boundary that this kernel can draw separates points "
            "{points}, because their convex hulls meet in feature space."
        )
    return Notice("not_separable", tr(text, points=listed), True, SOFTEN)


def _precision_limit(scene: Scene, fit: "Fit") -> Notice:
    remedy = _rescaling(scene)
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


def _constant(scene: Scene, fit: "Fit") -> Notice:
    assert fit.f is not None
    if fit.f[0] == 0:
        text = tr(
            "No boundary: the two classes pull equally in every direction, so w = 0 and f = 0 "
            "everywhere. Every point is undecided and counts as an error."
        )
    else:
        text = tr(
            "No boundary: none that this kernel can draw lowers the loss, so w = 0 and "
            "f = {b} everywhere. Everything is classed as {label}.",
            b=numbers.figure(fit.f[0]),
            label=numbers.label(fit.f[0]),
        )
    # Huge coordinates saturate a sigmoid, and tiny ones give a kernel nothing to tell apart.
    saturated = not fit.kernel.is_mercer or np.ptp(scene.training_points, axis=0).max() < 1e-3
    remedy = _rescaling(scene) if saturated else None
    if remedy:
        text = tr(
            "No boundary: at this scale the kernel cannot tell the points apart, "
            "so f is the same everywhere."
        )
    return Notice("constant", text, True, remedy)


def _sees_no_neighbours(gamma: float, X: Matrix) -> bool:
    sample = X[:: len(X) // 16 + 1]
    squared = np.add.reduce([(a[:, None] - b) ** 2 for a, b in zip(sample.T, X.T, strict=True)])
    nearest = squared.min(axis=1, where=squared > 0, initial=np.inf)
    return bool(_BLIND < gamma * float(np.median(nearest)) < np.inf)


def _narrow_kernel(scene: Scene, fit: "Fit") -> Iterator[Notice]:
    kernel, n = fit.kernel, len(scene.points)
    if (
        not isinstance(kernel, RBF)
        or n < 4
        or np.count_nonzero(fit.alpha) < (0.5 if scene.model.is_regression else 0.9) * n
    ):
        return
    inputs = np.s_[:, : 1 if scene.model.is_regression else 2]
    if not _sees_no_neighbours(kernel.gamma, scene.training_points[inputs]):
        return
    X, remedy = scene.points.X, _rescaling(scene)
    if remedy and not _sees_no_neighbours(kernel.gamma, Scaling.fitted_to(X).forward(X)[inputs]):
        text = tr(
            "At this scale the RBF is so narrow that points see no neighbours: "
            "each is its own island, and f = b everywhere else."
        )
        yield Notice("narrow", text, True, remedy)
    else:
        text = tr("γ is so large that points see no neighbours: each is its own island.")
        yield Notice("narrow", text)


def _details(scene: Scene, fit: "Fit") -> Iterator[Notice]:
    if (
        scene.binary
        and isinstance(fit.kernel, RBF)
        and fit.b == 0
        and not fit.is_constant
        and fit.kernel.gamma * np.ptp(scene.training_points, axis=0).max() ** 2 > 60
    ):
        text = tr(
            "b = 0, so far from the points f is 0 to within rounding. No boundary is drawn there."
        )
        yield Notice("underflow", text)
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


def explain(scene: Scene, fit: "Fit") -> tuple[Notice, ...]:
    match fit.status:
        case Status.NEEDS_TWO_CLASSES:
            return (_needs_two_classes(scene),)
        case Status.UNFINISHED:
            return ()
        case Status.NOT_SEPARABLE:
            return (_not_separable(scene, fit),)
        case Status.PRECISION_LIMIT:
            return (_precision_limit(scene, fit),)
    picture = [_constant(scene, fit)] if fit.is_constant else list(_narrow_kernel(scene, fit))
    if fit.f is not None and not fit.is_constant:
        picture += one_answer(scene, np.sign(fit.f))
    return (*picture, *_details(scene, fit))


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


def _fitted_flat(scene: Scene, fit: "Regression") -> Iterator[Notice]:
    """No point pulls harder than C, which is nothing against a target in large units."""
    spread, remedy = float(np.ptp(fit.target)), _rescaling(scene)
    if remedy and np.ptp(fit.f) < 0.1 * spread and fit.is_bound.mean() > 0.8:
        text = tr(
            "At this scale C is too small to bend f: the targets span {targets}, and f only {f}.",
            targets=numbers.figure(spread),
            f=numbers.figure(0.0 if fit.doubled.is_constant else float(np.ptp(fit.f))),
        )
        yield Notice("flat", text, True, remedy)


def explain_regression(scene: Scene, fit: "Regression") -> tuple[Notice, ...]:
    if not len(scene.points):
        return (_needs_two_classes(scene),)
    if fit.status is Status.PRECISION_LIMIT:
        return (_precision_limit(scene, fit.doubled),)
    # With ε = 0, α and α* can grow together, which α − α* does not show.
    details = [
        each for each in _details(scene, fit.doubled) if fit.epsilon or each.key != "not_unique"
    ]
    if scene.model.scaling:
        details.append(
            Notice("z_scores", tr("ε, the residuals and the slack are in z-scores of the target."))
        )
    if fit.beta.any():
        return (*_narrow_kernel(scene, fit.doubled), *_fitted_flat(scene, fit), *details)
    text = tr("A flat tube holds every point, so there are no support vectors and f is just b.")
    return (
        Notice("no_support", text, True, _rescaling(scene) if np.ptp(fit.target) > 0 else None),
        *details,
    )


def explain_ensemble(scene: Scene, ensemble: "Ensemble") -> tuple[Notice, ...]:
    """The first trouble of any sub-problem. Mere details wait until one is chosen."""
    if not ensemble.fits:
        return (_needs_two_classes(scene),)
    for problem, fit in ensemble.fits.items():
        if fit.status is ensemble.status and fit.status is not Status.OPTIMAL:
            part = edits.set_outlook(scene, problem=problem).binary
            assert part
            notice = next(
                each for each in explain(part, fit) if each.key in (fit.status, "overflow")
            )
            return (
                (notice._replace(text=f"{scene.problem_text(problem)}. {notice.text}"),)
                if notice.urgent
                else (notice,)
            )
    return ()


def about_platt(platt: "Platt") -> Notice:
    if platt.is_cross_validated:
        text = tr("Platt's sigmoid is fitted to 5-fold cross-validated values of f.")
    else:
        text = tr(
            "Platt's sigmoid is fitted to the training values of f: cross-validation needs 10 "
            "points in each class."
        )
    if not platt.slope:
        text += " " + tr("They do not rise with the class, so P is the same everywhere.")
    return Notice("platt", text)
