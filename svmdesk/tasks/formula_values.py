"""The present values of the formulas, for the whole fit and for one point."""

import math
from typing import TYPE_CHECKING

import numpy as np

from svmdesk.base.arrays import Vector
from svmdesk.readout.rows import Role, Rows
from svmdesk.readout.summary import Figure
from svmdesk.tasks.report import Report
from svmdesk.text import numbers, tr
from svmdesk.text.language import spell

if TYPE_CHECKING:
    from svmdesk.svm.fit import Fit
    from svmdesk.svm.regression import Regression


def _signed(value: float) -> str:
    return f"{'−' if value < 0 else '+'} {numbers.figure(abs(value))}"


def present_values(report: Report) -> dict[str, str]:
    return _values(report.fit, report.figures, report.fit.t, np.count_nonzero(report.fit.alpha))


def regression_values(fit: "Regression", figures: dict[str, Figure]) -> dict[str, str]:
    y = fit.target.repeat(2) - fit.epsilon * fit.doubled.t
    return _values(fit.doubled, figures, y, np.count_nonzero(fit.beta))


def _values(fit: "Fit", figures: dict[str, Figure], y: Vector, terms: object) -> dict[str, str]:
    """Each constraint is t·(f − y) + ξ ≥ 0."""
    shown = numbers.figure
    if fit.f is None or fit.xi is None:
        return {}
    half, total = fit.norm_squared / 2, float(fit.alpha @ (fit.t * y))
    penalty = 0.0 if math.isinf(fit.C) else fit.C * float(fit.xi.sum())
    # With α + μ = C the terms in ξ cancel.
    lagrangian = half - float(fit.alpha @ (fit.t * (fit.f - y)))
    primal = figures["primal"]
    values = {
        "primal": f"{shown(half)} {_signed(penalty)} = {primal.text}" if penalty else primal.text,
        "lagrangian": f"L = {shown(lagrangian)}",
        "stationarity": f"{figures['balance'].caption} = {figures['balance'].text}",
        "dual": f"{shown(total)} {_signed(-half)} = {figures['dual'].text}",
        "kkt": tr("hold to 1e−6"),
        "decision": tr("{n:,} terms, b = {b}", n=terms, b=figures["b"].text),
    }
    if fit.primal is None:
        values["primal"] = f"{primal.text} {primal.reason}"
    if fit.status not in ("optimal", "stationary"):
        values["kkt"] = tr("broken by {violation}", violation=shown(fit.kkt_violation or 0))
    if fit.w is not None:
        values["stationarity"] = f"w = {figures['w'].text},  {values['stationarity']}"
    return values


def about_point(report: Report, row: int) -> str:
    """t·f, the distance, α + μ = C and the KKT case of one point."""
    rows, fit, shown = report.rows, report.fit, numbers.figure
    score, alpha, role = rows.score[row], rows.alpha[row], rows.role[row]
    parts = [
        tr("Point {number}:", number=report.scene.row_numbers[row]) + f"  t·f = {shown(score)}"
    ]
    if fit.margin_width:
        parts.append(
            tr("distance |f|/‖w‖ = {distance}", distance=shown(abs(score) * fit.margin_width / 2))
        )
    if report.scene.model.hard:
        parts.append(f"α = {shown(alpha)}")
    else:
        parts.append(f"α + μ = {shown(alpha)} + {shown(fit.C - alpha)} = C")
    if fit.status not in ("optimal", "stationary"):
        case = tr("not at the optimum")
    elif role == Role.BOUND:
        place = tr("inside the margin") if score > 0 else tr("an error")
        case = f"α = C, ξ = {shown(rows.xi[row])}: {place if rows.xi[row] else tr('on the margin')}"
    elif role == Role.FREE:
        case = tr("free, so exactly on the margin")
    else:
        case = tr("α = 0, so on or outside the margin")
    return spell("   ·   ".join([*parts, case]))


def about_regression_point(rows: Rows, row: int) -> str:
    values = {key: numbers.figure(rows.more[key][row]) for key in ("residual", "beta")}
    if rows.role[row] == Role.BOUND:
        case = tr("bound, so on the tube's edge or outside")
    else:
        case = (
            tr("free, so exactly on the tube's edge")
            if rows.is_support[row]
            else tr("not a support vector, so in the tube")
        )
    parts = (
        tr("Point {number}:", number=row + 1) + f"  t − f = {values['residual']}",
        f"α − α* = {values['beta']}",
        case,
    )
    return spell("   ·   ".join(parts))
