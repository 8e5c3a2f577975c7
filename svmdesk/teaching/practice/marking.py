"""Marking: any equivalent form is right, and the usual slips are named."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from svmdesk.document.feature_map import FeatureMap, MapError
from svmdesk.teaching.practice.problem import Blank, Exercise
from svmdesk.text import numbers, printable, tr

_LINE = ("w1", "w2", "b")


class Reading(NamedTuple):
    value: float  # NaN if the text is no number
    leeway: float = 1e-9

    def is_(self, value: float) -> bool:
        return abs(self.value - value) <= self.leeway


def read(text: str) -> Reading:
    """A fraction, a surd or other arithmetic. A decimal of two places or more may be rounded."""
    text = numbers.plain(text)
    if math.isfinite(value := numbers.typed(text)):
        found = re.fullmatch(r"[-+]?\d*[.,](\d{2,})", text)
        is_precise = found and len(re.sub(r"\D", "", text).lstrip("0")) >= 2
        return Reading(value, 1e-9 + (0.5 * 10.0 ** -len(found[1]) if found and is_precise else 0))
    try:
        typed = FeatureMap.parse(re.sub(r"(sqrt|ルート)\s*(?=\d)", "√", text))
    except MapError:
        return Reading(math.nan)
    values = typed.of(np.empty((1, 0)))[0]
    return Reading(float(values[0]) if len(values) == 1 else math.nan)


def rows_in(text: str) -> frozenset[int]:
    """Of the points whose numbers are listed."""
    return frozenset(int(number) - 1 for number in re.findall(r"\d{1,9}", numbers.plain(text)))


class Verdict(NamedTuple):
    marks: dict[str, bool]  # by key; empty if the answer could not be read
    remarks: tuple[str, ...]
    line: tuple[float, ...] | None = None  # w₁, w₂ and b of the student's, if they are wrong

    @property
    def is_right(self) -> bool:
        return bool(self.marks) and all(self.marks.values())


def _line_slips(given: list[Reading], right: list[float]) -> Iterator[str]:
    own, true = np.array([each.value for each in given]), np.array(right)
    scale = float(own @ true / (true @ true))
    if not own[:2].any():
        yield tr("With w = 0 there is no line.")
    elif np.allclose(own, scale * true, rtol=0, atol=2 * max(each.leeway for each in given)):
        if scale < 0:
            yield tr("The sign is flipped: f must be positive on the side of class +1.")
        if not all(map(Reading.is_, given, np.sign(scale) * true)):
            yield tr(
                "The line is right, but it is not scaled so that the nearest points have t·f = 1."
            )
    elif all(map(Reading.is_, given[:2], right)):
        yield (
            tr("The sign of b is flipped: f = wᵀx + b.")
            if given[2].is_(-right[2])
            else tr("w is right. For b, use t·f = 1 at a support vector.")
        )
    else:
        yield tr("Your line is drawn beside the right one.")


def _multiplier_slips(given: list[Reading], right: list[float], t: list[float]) -> Iterator[str]:
    own = np.array([each.value for each in given])
    if own.min() < 0:
        yield tr("A multiplier is never negative: the sign belongs to t.")
    elif abs(total := float(own @ t)) > sum(each.leeway for each in given):
        yield tr("Σαt ≠ 0: your multipliers give {total}.", total=numbers.figure(total))
    elif own.any() and np.allclose(own / own.sum(), np.divide(right, sum(right)), atol=1e-3):
        yield tr("The ratios are right, but α is not scaled so that support vectors have t·f = 1.")
    if any(a > 0 and not b for a, b in zip(own, right, strict=True)):
        yield tr("A point beyond the margin has α = 0.")


def _fault(blank: Blank, text: str) -> str:
    if not text.strip():
        return tr("{name} has no answer yet.", name=blank.caption)
    if blank.is_number and math.isnan(read(text).value):
        return tr(
            "“{text}” cannot be read as a number. Type one such as −3/4, 0.75 or 2√2 (2sqrt2).",
            text=printable(text[:40]),
        )
    return ""


def judge(problem: Exercise, answers: Mapping[str, str]) -> Verdict:
    """`answers` holds what was typed, by key; of a choice, its place among them."""
    for blank in problem.blanks:
        if fault := _fault(blank, answers.get(blank.key, "")):
            return Verdict({}, (fault,))
    given = {blank.key: read(answers[blank.key]) for blank in problem.blanks}
    right = {blank.key: blank.value for blank in problem.blanks}
    marks, remarks, line = {key: given[key].is_(right[key]) for key in right}, [], None
    alphas = [key for key in right if key.startswith("alpha")]
    for blank in problem.blanks:
        if isinstance(blank.answer, frozenset):
            rows = rows_in(answers[blank.key])
            marks[blank.key] = rows == blank.answer
            if rows - blank.answer:
                remarks.append(tr("A point beyond the margin has α = 0."))
            if blank.answer - rows:
                remarks.append(tr("A point that holds the margin in is missing."))
        elif blank.is_number and not marks[blank.key]:
            slips = [slip.name for slip in blank.slips if given[blank.key].is_(slip.value)]
            if blank.key not in (*_LINE, *alphas) and given[blank.key].is_(-blank.value):
                slips.append(tr("The sign of {name} is flipped.", name=blank.caption))
            remarks += slips[:1]
    if set(_LINE) <= set(right) and not all(marks[key] for key in _LINE):
        remarks[:0] = _line_slips([given[key] for key in _LINE], [right[key] for key in _LINE])
        line = tuple(given[key].value for key in _LINE)
    if not all(marks[key] for key in alphas):
        t = problem.scene.points.t.tolist()
        remarks += _multiplier_slips([given[k] for k in alphas], [right[k] for k in alphas], t)
    return Verdict(marks, tuple(dict.fromkeys(remarks)), line)
