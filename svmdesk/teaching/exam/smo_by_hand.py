"""One SMO step on a chosen pair, written out as Platt (1998) has it, with f = Σ α t K + b.

The numbers are Fractions in arrays of objects, or floats.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from svmdesk.document.scene import Scene
from svmdesk.solver.pair import moved_pair
from svmdesk.teaching.exam.notation import Remark, Step, latex_of
from svmdesk.text import numbers, tr
from svmdesk.text.language import spell

MOST_POINTS = 60
_LONGEST = 999  # of a denominator that is still written as a fraction


class HandStep(NamedTuple):
    """In each pair of values the first is point i's, and the second point j's."""

    rows: tuple[int, int]
    t: tuple[Any, Any]
    before: tuple[Any, Any]
    bounds: tuple[Any, Any]
    K: tuple[Any, Any, Any]  # ii, jj, ij
    old_b: Any
    E1: Any
    E2: Any
    eta: Any
    low: Any
    high: Any
    unclipped: Any  # α_j; None without curvature
    alpha: Any  # of all points, afterwards
    offsets: tuple[Any, Any]  # the b that puts each of the two on its margin
    b: Any

    @property
    def moves(self) -> bool:
        return bool(self.alpha[self.rows[1]] != self.before[1])


def problem_of(scene: Scene) -> tuple[Any, Any, Any]:
    """K, t and the bounds: as fractions, where the kernel keeps them so."""
    model, X, typed = scene.model, scene.training_points, np.vectorize(numbers.as_typed, [object])
    weights = np.ones(len(X)) if scene.weights is None else scene.weights
    K = None if model.scaling else model.kernel.exactly(typed(X) @ typed(X).T)
    if K is None:
        return model.kernel.between(X, X), scene.points.t, model.penalty * weights
    C = math.inf if model.hard else numbers.as_typed(model.C)
    return K, typed(scene.points.t), C * typed(weights)


def pair_step(K: Any, t: Any, alpha: Any, b: Any, bounds: Any, i: int, j: int) -> HandStep:
    E1, E2 = (K[n] @ (alpha * t) + b - t[n] for n in (i, j))
    eta = K[i, i] + K[j, j] - 2 * K[i, j]
    if t[i] == t[j]:
        low, high = max(0, alpha[i] + alpha[j] - bounds[i]), min(bounds[j], alpha[i] + alpha[j])
    else:
        low, high = max(0, alpha[j] - alpha[i]), min(bounds[j], bounds[i] + alpha[j] - alpha[i])
    # In the solver's terms, β = αt rises for the point with the smaller E and falls for the other.
    up, down = (i, j) if E1 < E2 else (j, i)
    step = abs(E1 - E2) / eta if eta > 0 else math.inf if E1 != E2 else 0
    top, bottom = bounds[up] if t[up] > 0 else 0, -bounds[down] if t[down] < 0 else 0
    new = alpha.copy()
    moved = moved_pair(alpha[up] * t[up], alpha[down] * t[down], step, top, bottom)
    new[up], new[down] = (abs(beta) + 0 * eta for beta in moved)
    first, second = (t[n] - K[n] @ (new * t) for n in (i, j))
    free = [offset for n, offset in ((i, first), (j, second)) if 0 < new[n] < bounds[n]]
    new_b = b if new[j] == alpha[j] else free[0] if free else (first + second) / 2
    return HandStep(
        (i, j),
        (t[i], t[j]),
        (alpha[i], alpha[j]),
        (bounds[i], bounds[j]),
        (K[i, i], K[j, j], K[i, j]),
        *(b, E1, E2, eta, low, high),
        alpha[j] + t[j] * (E1 - E2) / eta if eta > 0 else None,
        *(new, (first, second), new_b),
    )


def next_step(scene: Scene, last: HandStep | None, i: int, j: int) -> HandStep:
    """After `last`, or from α = 0 and b = 0."""
    K, t, bounds = problem_of(scene)
    alpha, b = (last.alpha, last.b) if last else (0 * t * t, 0 * K[0, 0])
    return pair_step(K, t, alpha, b, bounds, i, j)


def _is_short(value: Any) -> bool:
    return isinstance(value, int | Fraction) and value.denominator <= _LONGEST


def _number(value: Any) -> str:
    if value == math.inf:
        return r"\infty"
    text = latex_of(value if _is_short(value) else float(value))
    return "{-}" + text[1:] if value < 0 else text  # a sign, with no space after it


def _term(value: Any) -> str:
    text = _number(value)
    return f"({text})" if value < 0 or "times" in text else text


def _line(words: str, *sides: str, value: Any) -> Remark:
    """A symbol, its formula and the same with numbers, all equal to the value. A bar allows a
    break.
    """
    is_exact = _is_short(value) or value == math.inf or float(f"{float(value):.5g}") == value
    pieces = [sides[0], *(piece for side in sides[1:] for piece in f"{{}}= {side}".split(" | "))]
    result = ("{}= " if is_exact else r"{}\approx ") + _number(value)
    return Remark(words, (*map(spell, pieces), result))


def steps_of(step: HandStep, names: Sequence[int]) -> list[Step]:
    """`names` are the two points' numbers, which become the indices."""
    i, j = (f"_{{{name}}}" for name in names)
    ii, jj, ij = (f"K_{{{names[m]},{names[n]}}}" for m, n in ((0, 0), (1, 1), (0, 1)))
    (a_i, a_j), (t_i, t_j), (C_i, C_j) = (
        map(_term, pair) for pair in (step.before, step.t, step.bounds)
    )
    (K_ii, K_jj, K_ij), E_i, E_j = map(_term, step.K), _term(step.E1), _term(step.E2)
    new_i, new_j = (step.alpha[row] for row in step.rows)
    errors = [
        _line("", f"E{n}", f"f(x^{{({name})}}) - t{n}", f"{_term(E + t)} - {_term(t)}", value=E)
        for n, name, E, t in zip((i, j), names, (step.E1, step.E2), step.t, strict=True)
    ]
    errors.append(
        _line(
            "",
            r"\eta",
            f"{ii} + {jj} - 2{ij}",
            rf"{K_ii} + {K_jj} - 2 \cdot {K_ij}",
            value=step.eta,
        )
    )
    own, other = ("C", "C") if step.bounds[0] == step.bounds[1] else (f"C{j}", f"C{i}")
    if step.t[0] == step.t[1]:
        why, total, given = (
            tr("The labels agree, so the sum of the two α is kept."),
            rf"\alpha{i} + \alpha{j}",
            f"{a_i} + {a_j}",
        )
        ends = (f"{total} - {other}", f"{given} - {C_i}"), (total, given)
    else:
        why, total, given = (
            tr("The labels differ, so the difference of the two α is kept."),
            rf"\alpha{j} - \alpha{i}",
            f"{a_j} - {a_i}",
        )
        ends = (total, given), (f"{other} + {total}", f"{C_i} + {given}")
    limits = [
        _line(why, "L", *(rf"\max(0, {each})" for each in ends[0]), value=step.low),
        _line(
            "", "H", rf"\min({own}, {ends[1][0]})", rf"\min({C_j}, {ends[1][1]})", value=step.high
        ),
    ]
    if step.unclipped is None:
        update, why = [], tr("Without curvature, the best α is at an end.")
    else:
        formula = (
            rf"\alpha{j} + t{j}(E{i} - E{j})/\eta",
            rf"{a_j} + {t_j} \cdot ({E_i} - {E_j}) \div {_term(step.eta)}",
        )
        update = [_line("", rf"\hat\alpha{j}", *formula, value=step.unclipped)]
        is_clipped = not step.low <= step.unclipped <= step.high
        why = (
            tr("That is outside [L, H], so it is clipped.")
            if is_clipped
            else tr("That is within [L, H].")
        )
    partner = (
        rf"\alpha{i} + t{i}t{j}(\alpha{j} - \alpha'{j})",
        rf"{a_i} + {t_i} \cdot {t_j} \cdot ({a_j} - {_term(new_j)})",
    )
    update += [
        _line(why, rf"\alpha'{j}", value=new_j),
        _line("", rf"\alpha'{i}", *partner, value=new_i),
    ]

    def offset(k: int, symbol: str, words: str) -> Remark:
        n, E, with_i, with_j = ((i, E_i, (ii, K_ii), (ij, K_ij)), (j, E_j, (ij, K_ij), (jj, K_jj)))[
            k
        ]
        change_i, change_j = _term(new_i - step.before[0]), _term(new_j - step.before[1])
        return _line(
            words,
            symbol or f"b{n}",
            rf"b - E{n} - t{i}\Delta\alpha{i}{with_i[0]} - t{j}\Delta\alpha{j}{with_j[0]}",
            rf"{_term(step.old_b)} - {E} | {{}}- {t_i} \cdot {change_i} \cdot {with_i[1]} | "
            rf"{{}}- {t_j} \cdot {change_j} \cdot {with_j[1]}",
            value=step.offsets[k],
        )

    free = [k for k, new in enumerate((new_i, new_j)) if 0 < new < step.bounds[k]]
    if not step.moves:
        bias = [
            _line(tr("Nothing moves: this pair is at its best already."), "b'", "b", value=step.b)
        ]
    elif free:
        bias = [
            offset(
                free[0],
                "b'",
                tr("Point {number} is free, so b puts it on its margin.", number=names[free[0]]),
            )
        ]
    else:
        why = tr(
            "Neither point is free, so b is halfway between the values that would put each on its "
            "margin."
        )
        bias = [
            offset(0, "", why),
            offset(1, "", ""),
            _line("", "b'", f"(b{i} + b{j})/2", value=step.b),
        ]
    return [
        Step("errors", tr("Errors and curvature"), errors),
        Step("limits", tr("Limits"), limits),
        Step("update", tr("The new α"), update),
        Step("bias", tr("The new b"), bias),
    ]
