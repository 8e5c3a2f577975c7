"""What the tasks that are set by ν have in common."""

import math
from collections.abc import Iterator

import numpy as np

from svmdesk.document import edits
from svmdesk.document.scene import Scene
from svmdesk.readout.formulas import Template, kkt_verdict, signed
from svmdesk.readout.notices import Notice, Remedy
from svmdesk.readout.rows import Rows
from svmdesk.readout.summary import Slot
from svmdesk.svm.fit import Fit
from svmdesk.svm.options import Number
from svmdesk.svm.status import Status
from svmdesk.text import mark, numbers, tr

NU = Number(
    "nu",
    "ν",
    mark(
        "At most this share of the points are errors, and at least this share are support vectors."
    ),
    0.5,
    span=(0.01, 1),
    positive=True,
    most=1,
    step=0.01,
    is_even=True,
    smooths=True,
    grid=(0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9),
)
NU_OBJECTIVE = r"\frac{1}{2}\|w\|^2 | {}- \nu N \rho | {}+ \sum_n WEIGHT \xi_n"


def total_weight(scene: Scene) -> float:
    """N, where there are no weights."""
    return float(len(scene.points) if scene.weights is None else scene.weights.sum())


def facts_slot(errors: str, scene: Scene) -> Slot:
    meaning = tr("ν bounds the share of errors from above, and that of support vectors from below.")
    if scene.weights is not None:
        meaning += " " + tr("Each point counts by its weight.")
    return Slot(tr("{errors} ≤ νN ≤ support vectors", errors=errors), meaning, 2, 0, 0.7)


def facts(scene: Scene, rows: Rows) -> str:
    weights = np.ones(len(scene.points)) if scene.weights is None else scene.weights
    errors, support = weights[rows["xi"] > 0].sum(), weights[rows.is_support].sum()
    aim = scene.model[NU] * total_weight(scene)
    low, middle, high = (numbers.exact(round(v, 2)) for v in (errors, aim, support))
    # A tube of no height can leave fewer support vectors than that.
    return f"{low} ≤ {middle} {'≤' if aim <= support * (1 + 1e-9) else '>'} {high}"


def unusable_nu(scene: Scene, fit: Fit) -> Notice:
    assert fit.nu_range
    (low, high), nu = fit.nu_range, scene.model[NU]
    if nu > high:
        cause = tr("ν is too large: the smaller class cannot supply half of νN.")
    else:
        cause = tr("ν is so small that the margin vanishes: the classes overlap too much for it.")
    if low >= high:
        return Notice(
            "unusable_nu", f"{cause} {tr('No ν works for these points with this kernel.')}", True
        )
    # Rounded inwards, so that every ν in the stated range works.
    unit = 10 ** max(3, math.ceil(-math.log10(high - low)) + 1)
    low, high = math.ceil(low * unit) / unit, math.floor(high * unit + 1e-9) / unit
    advice = tr(
        "It must be above {low}, and at most {high}.",
        low=numbers.exact(low),
        high=numbers.exact(high),
    )
    middle = round((low + high) / 2 * unit) / unit
    remedy = Remedy(
        mark("Use a ν in that range"),
        mark("Give another --nu."),
        lambda scene: edits.set_option(scene, NU, middle),
    )
    return Notice("unusable_nu", f"{cause} {advice}", True, remedy)


def loose_level(fit: Fit, symbol: str) -> Iterator[Notice]:
    """It takes a free support vector on each side to pin both b and ρ, or ε."""
    if fit.status is Status.OPTIMAL and len(set(fit.t[(fit.alpha > 0) & ~fit.is_bound])) < 2:
        text = mark(
            "One side has no free support vector, so other values of {symbol} and b may be as "
            "good. The midpoint is used."
        )
        yield Notice("loose_level", tr(text, symbol=symbol))


def nu_lagrangian(reach: str) -> Template:
    """Each point's constraint is `reach` ≥ 0."""
    return (
        "lagrangian",
        tr("Lagrangian"),
        [
            rf"L = | {NU_OBJECTIVE}",
            rf"{{}}- \sum_n \mu_n \xi_n | {{}}- \sum_n \alpha_n [{reach}]",
        ],
        [
            (tr("Write each constraint as “≥ 0”."), rf"{reach} \ge 0, \quad \xi_n \ge 0"),
            (
                tr("Give each a multiplier, and subtract."),
                r"\alpha_n \ge 0, \quad \mu_n \ge 0",
            ),
        ],
    )


def two_facts() -> list[tuple[str, str]]:
    """Their derivation from the dual."""
    return [
        (
            tr("An error has α at its bound, and all α sum to νN. So at most νN are errors."),
            r"\sum_{\xi_n > 0} BOUND \le \sum_n \alpha_n = \nu N",
        ),
        (
            tr("No α exceeds its bound, so it takes at least νN support vectors."),
            r"\nu N = \sum_n \alpha_n \le \sum_{\alpha_n > 0} BOUND",
        ),
    ]


def values_by_nu(fit: Fit, primal: list[float], total: float) -> dict[str, str]:
    """`primal` is ½‖w‖² and the primal's other terms, and `total` is Σα."""
    half, *others = primal
    terms = " ".join([numbers.figure(half), *map(signed, others)])
    value = sum(primal) if abs(sum(primal)) > 1e-9 * sum(map(abs, primal)) else 0.0
    return {
        "primal": f"{terms} = {numbers.figure(value)}",
        "lagrangian": f"L = {numbers.figure(value)}",
        "stationarity": f"Σₙαₙ = {numbers.figure(total)}",
        "dual": numbers.figure(-half),
        "kkt": kkt_verdict(fit),
    }
