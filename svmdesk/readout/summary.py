"""The figures that stand above the table."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Mask, Vector
from svmdesk.document.scene import Scene
from svmdesk.readout.coefficients import has_user_units, in_model_terms, in_user_units
from svmdesk.readout.rows import Role, Rows
from svmdesk.svm.fit import Fit
from svmdesk.svm.status import Status
from svmdesk.text import mark, numbers, tr

STATUS_NAMES = {
    Status.OPTIMAL: mark("Optimal"),
    Status.STATIONARY: mark("Stationary point"),
    Status.NEEDS_TWO_CLASSES: mark("Needs two classes"),
    Status.NOT_SEPARABLE: mark("Not separable"),
    Status.UNUSABLE_NU: mark("Unusable ν"),
    Status.PRECISION_LIMIT: mark("Precision limit"),
    Status.UNFINISHED: mark("Stepping through SMO"),
}


class Slot(NamedTuple):
    """A task's place for a figure. Its caption and meaning are translated already."""

    caption: str
    meaning: str
    row: int
    start: float  # as shares of the panel's width
    stop: float


class Figure(NamedTuple):
    slot: Slot
    text: str  # a dash if the figure has no meaning
    reason: str = ""  # a few words to stand beside the dash
    why: str = ""  # the same as a sentence

    @property
    def caption(self) -> str:
        return self.slot.caption


Texts = Mapping[str, str | None]

# For the figures of one quadratic program.
_PLACES = {
    "width": (0, 0, 0.36),
    "w": (0, 0.36, 0.74),
    "b": (0, 0.74, 1),
    "support": (1, 0, 0.62),
    "errors": (1, 0.62, 1),
    "primal": (2, 0, 0.36),
    "dual": (2, 0.36, 0.74),
    "balance": (2, 0.74, 1),
}


def usual_slots(**meanings: tuple[str, str]) -> dict[str, Slot]:
    return {
        key: Slot(*meanings[key], row, start, stop) for key, (row, start, stop) in _PLACES.items()
    }


def in_model_units(caption: str, scene: Scene) -> str:
    return tr("{figure} (z-scores)", figure=caption) if scene.model.scaling else caption


def shown(value: float | None) -> str | None:
    return None if value is None else numbers.figure(value)


def count_of(chosen: Mask) -> str:
    return tr("{errors:,} of {n:,}", errors=np.count_nonzero(chosen), n=len(chosen))


def _vector(w: Vector) -> str:
    listed = numbers.listed(w, most=3 if len(w) == 3 else 2)
    return f"({listed})" if len(w) > 1 else listed


def _coefficients(scene: Scene, fit: Fit) -> dict[str, str | None]:
    own, theirs = in_model_terms(scene, fit), in_user_units(scene, fit)
    return {
        "w": _vector(own.w) if own else None,
        "user_w": _vector(theirs.w) if theirs else None,
        "user_b": shown(theirs.b) if theirs else None,
    }


def usual_texts(scene: Scene, fit: Fit, rows: Rows) -> dict[str, str | None]:
    """The fit must have a solution."""
    free, bound = (np.count_nonzero(rows.role == int(role)) for role in (Role.FREE, Role.BOUND))
    balance, primal, dual = float(fit.alpha @ fit.t), fit.primal, fit.dual
    if primal is not None and dual is not None and math.isclose(primal, dual, rel_tol=1e-9):
        primal = dual  # or they might round apart
    return {
        **_coefficients(scene, fit),
        "b": shown(fit.b if fit.b is None or abs(fit.b) > fit.resolution else 0.0),
        "support": tr(
            "{total:,} = {free:,} free + {bound:,} bound",
            total=free + bound,
            free=free,
            bound=bound,
        ),
        "errors": count_of(rows.is_error),
        "primal": shown(primal),
        "dual": shown(dual),
        "balance": "0" if abs(balance) <= 1e-9 * fit.alpha.sum() else numbers.figure(balance),
    }


def _why_missing(key: str, scene: Scene, fit: Fit | None, is_hidden: bool) -> tuple[str, str]:
    if key == "w" and not scene.model.kernel.is_linear:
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
    if not fit.is_constant:
        return tr("uncertain"), tr("Rounding leaves ‖w‖ too uncertain to give a width.")
    return "w = 0", tr("With w = 0 there is no boundary, and so no margin.")


def figures_in(
    slots: Mapping[str, Slot], texts: Texts, scene: Scene, fit: Fit | None, is_hidden: bool = False
) -> dict[str, Figure]:
    if (typed := scene.model.feature_map) and "w" in slots:
        meaning = tr("w is in the space of the map {formula}.", formula=typed.formula)
        slots = {**slots, "w": slots["w"]._replace(caption=tr("w (map's space)"), meaning=meaning)}
    if has_user_units(scene.model) and "w" in slots:
        meaning = tr("The same model as wᵀx + b, with x as it stands in the table.")
        slots = {
            **slots,
            "user_w": Slot(tr("{figure} (your units)", figure="w"), meaning, 3, 0, 0.62),
            "user_b": Slot(tr("{figure} (your units)", figure="b"), meaning, 3, 0.62, 1),
        }
    return {
        key: Figure(slot, text)
        if (text := texts.get(key))
        else Figure(slot, numbers.DASH, *_why_missing(key, scene, fit, is_hidden))
        for key, slot in slots.items()
    }
