"""What a solution says of a point that was asked about."""

from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Vector
from svmdesk.document.points import Points
from svmdesk.tasks.task import Outcome
from svmdesk.text import numbers, tr
from svmdesk.text.language import spell

_MOST_TERMS = 6


class Answer(NamedTuple):
    x: list[float]  # the features, in the user's units
    f: float | list[float] | None = None  # with several classes, of each sub-problem
    prediction: float | str | None = None  # as in files
    text: str = ""

    @property
    def place(self) -> str:
        return f"({numbers.listed(self.x, numbers.exact)})"


def _inputs(outcome: Outcome, query: tuple[float, ...]) -> Vector:
    inputs: Vector = outcome.scene.model.inputs(Points.of([query], [1]))[0]
    return inputs


def answer_to(outcome: Outcome, query: tuple[float, ...]) -> Answer:
    scene, inputs = outcome.scene, _inputs(outcome, query)[None]
    blank = Answer([query[k] for k in scene.model.features])
    if not outcome.has_solution:
        return blank._replace(text=tr("no solution"))
    if np.isnan(inputs).any():
        return blank._replace(text=tr("the map is undefined here"))
    with np.errstate(over="ignore", invalid="ignore"):
        fs = [float(fit.decision(inputs)[0]) for fit in outcome.fits]
    if not np.isfinite(fs).all():
        return blank._replace(text=tr("f overflows here"))
    predicted, value = float(outcome.predict(inputs)[0]), outcome.value_at(inputs)
    if scene.model.target is not None:
        return Answer(blank.x, predicted, predicted, value)
    fs = [f * (abs(f) > fit.resolution) + 0.0 for f, fit in zip(fs, outcome.fits, strict=True)]
    f = fs if scene.has_several_classes else fs[0]
    if not predicted:
        return Answer(blank.x, f, None, f"{value}  → {tr('undecided')}")
    label = scene.legend_text if scene.model.uses_labels else numbers.label
    verdict = f"→ {label(predicted)}"
    text = value if value == verdict else f"{value}  {verdict}"
    name = scene.label_text(predicted) if scene.model.uses_labels else predicted
    return Answer(blank.x, f, name, text)


def written_sum(outcome: Outcome, query: tuple[float, ...]) -> list[tuple[str, str]]:
    """Each term of f beside its value, and then their sum. The query must have an f."""
    if outcome.scene.has_several_classes and not outcome.binary:
        return []
    outcome = outcome.binary or outcome
    scene, fit, x = outcome.scene, outcome.fit, _inputs(outcome, query)
    variables, terms = fit.terms(x)
    weights = (fit.alpha * fit.t)[variables]
    points = scene.row_numbers[variables // (len(fit.t) // len(scene.points))]
    count = len(terms) if len(terms) <= _MOST_TERMS + 1 else _MOST_TERMS
    order = np.argsort(-np.abs(terms), kind="stable")

    def shown(value: float) -> str:
        return numbers.figure(value if abs(value) > fit.resolution else 0.0)

    lines = [("αₙ tₙ × K(xₙ, x)" if scene.model.target is None else "(αₙ − αₙ*) × K(xₙ, x)", "")]
    for k in np.sort(order[:count]):
        product = f"{numbers.figure(weights[k])} × {shown(terms[k] / weights[k])}"
        lines.append((f"#{points[k]}   {product}", shown(terms[k])))
    if rest := len(terms) - count:
        lines.append((tr("{n:,} smaller terms", n=rest), shown(terms[order[count:]].sum())))
    is_scaled = scene.model.scaling and scene.model.target is not None
    total = tr("{figure} (z-scores)", figure="f") if is_scaled else "f"
    lines += [("b", shown(fit.b or 0.0)), (total, shown(fit.decision(x[None])[0]))]
    return [(spell(term), value) for term, value in lines]
