"""Sentences for the states of a two-class problem."""

from collections.abc import Iterator

import numpy as np

from svmdesk.document.scene import Scene
from svmdesk.readout.notices import (
    SOFTEN,
    Notice,
    fine_print,
    narrow_kernel,
    needs_two_classes,
    one_answer,
    precision_limit,
    rescaling,
)
from svmdesk.readout.nu import unusable_nu
from svmdesk.svm.fit import Fit
from svmdesk.svm.platt import Platt
from svmdesk.svm.status import Status
from svmdesk.text import mark, numbers, tr


def _not_separable(scene: Scene, fit: Fit) -> Notice:
    assert fit.conflict is not None
    rows = np.flatnonzero(fit.conflict)
    listed = ", ".join(map(str, scene.row_numbers[rows[:12]])) + (", …" if len(rows) > 12 else "")
    if scene.model.feature_map:
        text = mark(
            "No hard margin exists: after this map, the kernel cannot separate points {points}."
        )
    elif len(rows) == 2 and not np.ptp(scene.training_points[rows], axis=0).any():
        text = mark(
            "No hard margin exists: points {points} are in the same place with opposite labels, "
            "and no kernel can separate them."
        )
    elif fit.kernel.is_linear:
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


def _constant(scene: Scene, fit: Fit) -> Notice:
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
    remedy = rescaling(scene) if saturated else None
    if remedy:
        text = tr(
            "No boundary: at this scale the kernel cannot tell the points apart, "
            "so f is the same everywhere."
        )
    return Notice("constant", text, True, remedy)


def _underflow(scene: Scene, fit: Fit) -> Iterator[Notice]:
    if fit.kernel.is_local and fit.b == 0 and not fit.is_constant:
        X = scene.training_points
        if fit.kernel.between(X.min(axis=0)[None], X.max(axis=0)[None]) < 1e-26:
            text = tr(
                "b = 0, so far from the points f is 0 to within rounding. No boundary is drawn "
                "there."
            )
            yield Notice("underflow", text)


def explain_two_classes(scene: Scene, fit: Fit) -> tuple[Notice, ...]:
    match fit.status:
        case Status.NEEDS_TWO_CLASSES:
            return (needs_two_classes(scene),)
        case Status.UNUSABLE_NU:
            return (unusable_nu(scene, fit),)
        case Status.UNFINISHED:
            return ()
        case Status.NOT_SEPARABLE:
            return (_not_separable(scene, fit),)
        case Status.PRECISION_LIMIT:
            return (precision_limit(scene, fit),)
    picture = (
        [_constant(scene, fit)]
        if fit.is_constant
        else list(narrow_kernel(scene, fit.alpha > 0, 0.9))
    )
    if fit.f is not None and not fit.is_constant:
        picture += one_answer(scene, np.sign(fit.f))
    return (*picture, *_underflow(scene, fit), *fine_print(scene, fit))


def about_platt(platt: Platt) -> Notice:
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
