"""The figures that stand above the table."""

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from svmdesk.document.scene import Scene
from svmdesk.readout.rows import Role, Rows
from svmdesk.svm.kernels import Linear
from svmdesk.svm.status import Status
from svmdesk.text import mark, numbers, tr

if TYPE_CHECKING:
    from svmdesk.svm.fit import Fit


class Figure(NamedTuple):
    caption: str
    text: str  # a dash if the figure has no meaning
    explanation: str  # what it is, or why it has none
    reason: str = ""  # a few words to stand beside the dash


STATUS_NAMES = {
    Status.OPTIMAL: mark("Optimal"),
    Status.STATIONARY: mark("Stationary point"),
    Status.NEEDS_TWO_CLASSES: mark("Needs two classes"),
    Status.NOT_SEPARABLE: mark("Not separable"),
    Status.PRECISION_LIMIT: mark("Precision limit"),
    Status.UNFINISHED: mark("Stepping through SMO"),
}

_MEANINGS = {
    "width": (mark("Margin width"), mark("2/‖w‖, the distance between the two margins.")),
    "w": ("w", mark("w = Σ α t x, the normal of the boundary.")),
    "b": ("b", mark("The bias: f(x) = Σ α t K(xₙ, x) + b.")),
    "support": (
        mark("Support vectors"),
        mark("Points with α > 0. Free ones lie on the margin; bound ones have α = C."),
    ),
    "errors": (mark("Training errors"), mark("Points with t·f ≤ 0: misclassified or undecided.")),
    "primal": (mark("Primal"), mark("½‖w‖² + C Σξ. At the optimum it equals the dual.")),
    "dual": (mark("Dual"), mark("Σα − ½ αᵀHα. At the optimum it equals the primal.")),
    "balance": ("Σαt", mark("The dual's constraint: the two classes push equally hard.")),
}


_IN_REGRESSION = _MEANINGS | {
    "width": (mark("Tube height"), mark("2ε. Points inside the tube cost nothing.")),
    "w": ("w", mark("w = Σ (α − α*) x, the slope of the line.")),
    "b": ("b", mark("The bias: f(x) = Σ (α − α*) K(xₙ, x) + b.")),
    "support": (
        mark("Support vectors"),
        mark("Points on the tube's edge (free) or outside it (bound)."),
    ),
    "errors": (
        mark("Mean squared error"),
        mark("The mean of (t − f)² over the training points, in your units."),
    ),
    "primal": (mark("Primal"), mark("½‖w‖² + C Σ(ξ + ξ*). At the optimum it equals the dual.")),
    "dual": (
        mark("Dual"),
        mark("Σ(α − α*)t − εΣ(α + α*) − ½‖w‖². At the optimum it equals the primal."),
    ),
    "balance": ("Σ(α − α*)", mark("The dual's constraint: the pulls up and down cancel.")),
}
_WITH_SEVERAL = {
    "classes": (mark("Classes"), mark("The number keys choose the class to place.")),
    "problems": (
        mark("Sub-problems"),
        mark("Two-class SVMs. Choose one above the canvas to see its margins and α."),
    ),
    "support": (mark("Support vectors"), mark("Points with α > 0 in any sub-problem.")),
    "errors": (mark("Training errors"), mark("Points whose class is not the predicted one.")),
    "disputed": (
        mark("Points in disputed regions"),
        mark(
            "Where the vote ties, or where no class or several claim the point. The first of the "
            "best classes wins."
        ),
    ),
}


def _meanings(scene: Scene) -> dict[str, tuple[str, str]]:
    return (
        _IN_REGRESSION
        if scene.model.is_regression
        else _MEANINGS
        if scene.binary
        else _WITH_SEVERAL
    )


def _of_several(scene: Scene, rows: Rows) -> dict[str, str | None]:
    texts: dict[str, str | None] = {
        "classes": str(len(scene.points.labels)),
        "problems": str(len(scene.problems)),
    }
    if rows.more:
        counted = {
            "support": rows.is_support,
            "errors": rows.is_error,
            "disputed": rows.more["disputed"],
        }
        for key, chosen in counted.items():
            texts[key] = tr("{errors:,} of {n:,}", errors=np.count_nonzero(chosen), n=len(chosen))
    return texts


def _caption(key: str, scene: Scene) -> str:
    caption = tr(_meanings(scene)[key][0])
    linear = isinstance(scene.model.kernel, Linear) or scene.model.is_regression
    if key == "width" and not linear and scene.model.kernel.is_mercer:
        return tr("Width in feature space")
    if scene.model.scaling and linear and key in ("width", "w", "b"):
        return tr("{figure} (z-scores)", figure=caption)
    return caption


def _solved(scene: Scene, fit: "Fit", rows: Rows) -> dict[str, str | None]:
    def shown(value: float | None) -> str | None:
        return None if value is None else numbers.figure(value)

    free, bound = (np.count_nonzero(rows.role == int(role)) for role in (Role.FREE, Role.BOUND))
    errors, balance = np.count_nonzero(rows.is_error), float(fit.alpha @ fit.t)
    w = None
    if fit.w is not None:
        # A component that moves f by less than its rounding, over all the points, is zero.
        extent = np.maximum(np.ptp(scene.training_points, axis=0)[: len(fit.w)], 1e-300)
        parts = np.where(np.abs(fit.w) * extent <= fit.resolution, 0.0, fit.w)
        w = ", ".join(map(numbers.figure, parts))
        w = f"({w})" if len(parts) > 1 else w
    b = fit.b if fit.b is None or abs(fit.b) > fit.resolution else 0.0
    primal, dual = fit.primal, fit.dual
    if primal is not None and dual is not None and math.isclose(primal, dual, rel_tol=1e-9):
        primal = dual  # or they might round apart
    texts = {
        "width": shown(fit.margin_width),
        "w": w,
        "b": shown(b),
        "support": tr(
            "{total:,} = {free:,} free + {bound:,} bound",
            total=free + bound,
            free=free,
            bound=bound,
        ),
        "errors": tr("{errors:,} of {n:,}", errors=errors, n=len(rows.points)),
        "primal": shown(primal),
        "dual": shown(dual),
        "balance": "0" if abs(balance) <= 1e-9 * fit.alpha.sum() else numbers.figure(balance),
    }
    if scene.model.is_regression:
        misses = rows.more["residual"] * scene.model.space.scale[1]
        texts |= {
            "width": shown(2 * scene.model.epsilon),
            "errors": shown(float(np.mean(misses**2))),
        }
    return texts


def _why_missing(key: str, scene: Scene, fit: "Fit | None", is_hidden: bool) -> tuple[str, str]:
    if key == "w" and not isinstance(scene.model.kernel, Linear):
        return tr("linear kernel only"), tr("With this kernel w is not a direction in the plane.")
    if is_hidden:
        return tr("hidden"), tr("The answers are hidden.")
    if fit is None:
        return "", tr("There is no solution to show.")
    if fit.f is None:
        reason = tr("no solution") if key == "width" else ""
        return reason, tr("There is no solution: {status}.", status=tr(STATUS_NAMES[fit.status]))
    if not fit.kernel.is_mercer:
        return tr("sigmoid"), tr("The sigmoid kernel has no feature space to measure ‖w‖ in.")
    if key == "primal":
        return tr("infeasible"), tr("This fit breaks the hard margin's constraints.")
    return "w = 0", tr("With w = 0 there is no boundary, and so no margin.")


def summarize(
    scene: Scene, fit: "Fit | None", rows: Rows, is_hidden: bool = False
) -> dict[str, Figure]:
    texts = _solved(scene, fit, rows) if fit and fit.f is not None else {}
    if _meanings(scene) is _WITH_SEVERAL:
        texts = _of_several(scene, rows)
    figures = {}
    for key, (_, meaning) in _meanings(scene).items():
        if text := texts.get(key):
            figures[key] = Figure(_caption(key, scene), text, tr(meaning))
        else:
            reason, explanation = _why_missing(key, scene, fit, is_hidden)
            figures[key] = Figure(_caption(key, scene), numbers.DASH, explanation, reason)
    return figures
