"""The calculation for a small scene, as a student would write it in an exam."""

import re
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from svmdesk.base.arrays import Vector
from svmdesk.readout.columns import subscript
from svmdesk.tasks.task import Outcome
from svmdesk.text import numbers, tr
from svmdesk.text.language import spell

MOST_POINTS, MOST_SUPPORT = 60, 8
_DENOMINATOR = 10_000


class WorkedLine(NamedTuple):
    caption: str
    parts: list[str]  # mathematics, which may be broken between parts


class Worked(NamedTuple):
    lines: list[WorkedLine]
    is_exact: bool


def _exactly(outcome: Outcome, support: list[int]) -> tuple[Any, Fraction, Any] | None:
    """α, b and K as fractions, if simple ones meet the KKT conditions in rational arithmetic."""
    fit, model = outcome.fit, outcome.scene.model
    if model.scaling or fit.b is None:
        return None
    if (
        model.feature_map
        and (outcome.scene.training_points.round(6) != outcome.scene.training_points).any()
    ):
        return None  # the map's values are rounded already
    X = np.array(
        [[numbers.as_typed(v) for v in row] for row in outcome.scene.training_points.tolist()]
    )
    t, C = np.array([int(label) for label in fit.t], object), numbers.as_typed(model.C)
    alpha = np.array(
        [
            C * Fraction(weight).limit_denominator(10**9)
            if bound
            else Fraction(value).limit_denominator(_DENOMINATOR)
            for value, bound, weight in zip(
                fit.alpha.tolist(), fit.is_bound, fit.weights.tolist(), strict=True
            )
        ]
    )
    if alpha @ t != 0 or any(alpha[support] == 0):
        return None
    if (K := fit.kernel.exactly(X @ X[support].T)) is None:
        return None
    gaps = t - K @ (alpha * t)[support]
    rises = np.where(fit.is_bound, t < 0, np.where(fit.alpha > 0, True, t > 0))
    falls = np.where(fit.is_bound, t > 0, np.where(fit.alpha > 0, True, t < 0))
    floor, ceiling = max(gaps[rises]), min(gaps[falls])
    return (alpha, (floor + ceiling) / 2, K) if floor <= ceiling else None


def _text(value: Fraction | float, bracket: bool = False) -> str:
    if isinstance(value, Fraction):
        text = str(value).replace("-", "−")
    else:
        text = numbers.exact(float(f"{value:.4g}"))
    return f"({text})" if bracket and ("/" in text or "−" in text) else text


def _place(x: Vector, exact: bool) -> str:
    return f"({', '.join(numbers.exact(v) if exact else _text(v) for v in x)})"


def _sum(terms: list[tuple[float, str]]) -> list[str]:
    parts = [f"{'+' if sign > 0 else '−'} {text}" for sign, text in terms]
    return [parts[0].removeprefix("+ ").replace("− ", "−", 1), *parts[1:]]


def worked_solution(outcome: Outcome) -> Worked | None:
    """None if the scene is too large, or has no exact solution."""
    fit, X = outcome.fit, outcome.scene.training_points
    support: list[int] = np.flatnonzero(fit.alpha).tolist()
    small = len(X) <= MOST_POINTS and len(support) <= MOST_SUPPORT
    if not small or fit.b is None or fit.status not in ("optimal", "stationary"):
        return None
    found = _exactly(outcome, support)
    alpha, b, K = found or (fit.alpha, fit.b, fit.kernel.between(X, X[support]))
    exact, t = found is not None, fit.t
    equals, weights = "=" if exact else "≈", alpha[support] * t[support].astype(int).astype(object)

    def name(symbol: str, row: int) -> str:
        return symbol + subscript(outcome.scene.row_numbers[row])

    is_mapped = outcome.scene.model.feature_map is not None

    def point(row: int) -> str:
        return f"φ({name('x', row)})" if is_mapped else name("x", row)

    listed = range(len(X)) if len(X) <= 6 else support
    values = [f"{name('α', n)} {equals if alpha[n] else '='} {_text(alpha[n])}," for n in listed]
    places = [
        f"{point(n)} = {_place(X[n], exact)}, {name('t', n)} = {numbers.label(t[n])};"
        for n in support
    ]
    lines = [
        WorkedLine(tr("Multipliers"), [*values[:-1], values[-1][:-1]]),
        WorkedLine(tr("Support vectors"), [*places[:-1], places[-1][:-1]]),
    ]
    norm = weights @ K[support] @ weights if exact else fit.norm_squared
    w = None
    if fit.w is not None:
        w = weights @ np.vectorize(numbers.as_typed, [object])(X[support]) if exact else fit.w
        terms = _sum([(t[n], f"{_text(alpha[n], True)}·{_place(X[n], exact)}") for n in support])
        result = (
            f"{equals} ({', '.join(map(_text, w))})" if exact else f"≈ {outcome.figures['w'].text}"
        )
        lines.append(
            WorkedLine(
                tr("Normal"), [f"w = Σ α t {'φ(x)' if is_mapped else 'x'} {equals}", *terms, result]
            )
        )

    free, bias = (
        [n for n in support if not fit.is_bound[n]],
        _text(b) if exact else outcome.figures["b"].text,
    )
    if free:
        s = free[0]
        if w is None:
            rule = f"Σ α t K(x, {name('x', s)})"
            terms = _sum(
                [
                    (t[n], f"{_text(alpha[n], True)}·{_text(K[s, k], True)}")
                    for k, n in enumerate(support)
                ]
            )
        else:
            rule = f"wᵀ{point(s)}"
            terms = _sum(
                [
                    (1, f"{_text(w[k], True)}·{_place(X[s, k : k + 1], exact)}")
                    for k in range(len(w))
                ]
            )
        start = f"b = {name('t', s)} − {rule} {equals} {numbers.exact(t[s])} −"
        terms[0], terms[-1] = f"[{terms[0]}", f"{terms[-1]}]"
        lines.append(WorkedLine(tr("Bias"), [start, *terms, f"{equals} {bias}"]))
    else:
        low, high = (_text(end) for end in fit.b_interval or (fit.b, fit.b))
        lines.append(
            WorkedLine(tr("Bias, with no free α"), [f"{low} ≤ b ≤ {high},", f"b {equals} {bias}"])
        )
    if fit.margin_width:
        squared = f"‖w‖² {'= Σ Σ α α t t K ' if w is None else ''}{equals} {_text(norm)},"
        width = f"2/‖w‖ {equals} 2/√({_text(norm)}) ≈ {outcome.figures['width'].text}"
        lines.append(WorkedLine(tr("Margin width"), [squared, width]))
    return Worked([WorkedLine(caption, list(map(spell, parts))) for caption, parts in lines], exact)


_LATEX = (
    (r"(\d+)/(\d+)", r"\\tfrac{\1}{\2}"),
    (r"√\((.*?)\)", r"\\sqrt{\1}"),
    (r"e−?(\d+)", lambda found: rf" \times 10^{{{found[0][1:]}}}"),
    (r"[₀-₉]+", lambda found: f"_{{{''.join(str(ord(c) - ord('₀')) for c in found[0])}}}"),
    (r"([,;])$", r"\1\\quad"),
)
_SYMBOLS = str.maketrans(
    {"α": r"\alpha ", "Σ": r"\sum", "‖": r"\|", "²": "^2", "ᵀ": r"^\top ", "·": r" \cdot "}
    | {"−": "-", "≈": r"\approx", "≤": r"\le", "φ": r"\phi"}
)


def as_latex(worked: Worked) -> str:
    """An align* environment, for amsmath."""
    rows = []
    for caption, parts in worked.lines:
        for pattern, replacement in _LATEX:
            parts = [re.sub(pattern, replacement, part) for part in parts]
        broken = [" ".join(parts[k : k + 3]) for k in range(0, len(parts), 3)]
        rows.append(rf"&\text{{{caption}}} && " + " \\\\\n& && {}".join(broken).translate(_SYMBOLS))
    return "\\begin{align*}\n" + " \\\\\n".join(rows) + "\n\\end{align*}\n"
