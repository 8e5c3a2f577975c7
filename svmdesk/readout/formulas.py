"""A task's formulas and their derivations, from templates.

In a template a spaced bar parts the terms, «…» is for a soft margin only, PHI is a point in
feature space, PHI_X is x there, and KERNEL is the kernel's definition. With weights, C becomes each
point's own, and BOUND and WEIGHT, which are otherwise 1 and nothing, become its weight.
"""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

from svmdesk.base.arrays import Vector
from svmdesk.document.scene import Scene
from svmdesk.readout.summary import Figure
from svmdesk.svm.fit import Fit
from svmdesk.text import numbers, tr
from svmdesk.text.language import spell

# Its name, its title, its lines, and each step of its derivation as a reason and a line.
Template = tuple[str, str, list[str], list[tuple[str, str]]]


class Term(NamedTuple):
    latex: str
    overlay: str  # what it lights up on the canvas


class Reason(NamedTuple):
    words: str
    line: list[Term]


class Formula(NamedTuple):
    name: str
    title: str
    lines: list[list[Term]]
    derivation: list[Reason]


def _terms(template: str, scene: Scene, overlays: Mapping[str, str]) -> list[Term]:
    model = scene.model
    if scene.weights is not None:
        template = re.sub(
            r"\bC\b(?!_|\\nu|\\,| = )", "C_n", template.replace(r"C\sum_n", r"\sum_n C_n")
        )
    template = template.replace("BOUND", "1" if scene.weights is None else "c_n").replace(
        "WEIGHT ", "" if scene.weights is None else "c_n "
    )
    text = re.sub(r"«(.*?)»", "" if model.hard else r"\1", spell(template))
    point, kernel = "x_n" if model.kernel.is_linear else r"\phi(x_n)", model.kernel.latex
    if model.feature_map:  # φ is the typed map, and ψ the kernel's own
        point = r"\phi(x_n)" if model.kernel.is_linear else r"\psi(\phi(x_n))"
        name, definition = kernel.split("=", 1)
        kernel = f"{name}=" + re.sub(r"\bx\b'?", r"\\phi(\g<0>)", definition)
    text = text.replace("PHI_X", point.replace("x_n", "x")).replace("PHI", point)
    return [
        Term(part.strip(), next((name for sign, name in overlays.items() if sign in part), ""))
        for part in filter(str.strip, text.replace("KERNEL", kernel).split(" | "))
    ]


def formula_of(template: Template, scene: Scene, overlays: Mapping[str, str]) -> Formula:
    """A term lights the first of the `overlays` whose symbol it holds."""
    name, title, lines, steps = template
    if name in ("primal", "dual"):
        lines = [lines[0], r"\text{subject to}\; | " + lines[1]]
    elif name == "decision":
        steps = [
            *steps,
            *((tr(reason), line) for reason, line in scene.model.kernel.about_features),
        ]
    derivation = [Reason(reason, _terms(line, scene, overlays)) for reason, line in steps]
    kept = [step for step in derivation if step.line]
    return Formula(name, title, [_terms(line, scene, overlays) for line in lines], kept)


def signed(value: float) -> str:
    return f"{'−' if value < 0 else '+'} {numbers.figure(abs(value))}"


def indexed(text: str) -> str:
    """Σαt as Σₙαₙtₙ."""
    return re.sub("[Σαty]", r"\g<0>ₙ", text)


def kkt_verdict(fit: Fit) -> str:
    if fit.status in ("optimal", "stationary"):
        return tr("hold to 1e−6")
    return tr("broken by {violation}", violation=numbers.figure(fit.kkt_violation or 0))


def present_values(
    fit: Fit, figures: dict[str, Figure], y: Vector, terms: object
) -> dict[str, str]:
    """Each constraint is t·(f − y) + ξ ≥ 0."""
    shown = numbers.figure
    if fit.f is None or fit.xi is None:
        return {}
    half, total = fit.norm_squared / 2, float(fit.alpha @ (fit.t * y))
    penalty = 0.0 if math.isinf(fit.C) else float(fit.bounds @ fit.xi)
    # With α + μ = C the terms in ξ cancel.
    lagrangian = half - float(fit.alpha @ (fit.t * (fit.f - y)))
    primal = figures["primal"]
    values = {
        "primal": f"{shown(half)} {signed(penalty)} = {primal.text}" if penalty else primal.text,
        "lagrangian": f"L = {shown(lagrangian)}",
        "stationarity": f"{indexed(figures['balance'].caption)} = {figures['balance'].text}",
        "dual": f"{shown(total)} {signed(-half)} = {figures['dual'].text}",
        "kkt": kkt_verdict(fit),
        "decision": tr("{n:,} terms, b = {b}", n=terms, b=figures["b"].text),
    }
    if fit.primal is None:
        values["primal"] = f"{primal.text} {primal.reason}"
    if fit.w is not None:
        values["stationarity"] = f"w = {figures['w'].text},  {values['stationarity']}"
    return values
