"""Step 3: finding α."""

import math
from collections.abc import Generator, Iterator
from fractions import Fraction
from typing import Any

from svmdesk.teaching.exam.notation import Pieces, Remark, added, chain, latex_of, say, total
from svmdesk.teaching.exam.solved import Solved, Table, eliminated
from svmdesk.text import tr

_HALF = Fraction(1, 2)
_MOST_ELIMINATED = 6  # free multipliers


def _form(s: Solved, first: list[Any], second: list[Any]) -> Any:
    return total(first[m] * s.H[m][n] * second[n] for m in s.rows for n in s.rows)


def _slope(s: Solved, n: int, terms: list[tuple[Any, str]]) -> Pieces:
    return chain(rf"\frac{{\partial W}}{{\partial {s.a(n)}}}", s.equals, added(terms), "=", "0")


def _along(
    s: Solved, n: int, start: list[Any], way: list[int]
) -> Generator[Remark, None, list[Any]]:
    """Maximize W where α = start + αₙ·way, and return that α."""
    ends = [
        sorted((-start[m] / way[m], ((s.bounds[m] if s.bounds else math.inf) - start[m]) / way[m]))
        for m in s.rows
        if way[m]
    ]
    low, high = max(end[0] for end in ends), min(end[1] for end in ends)
    curve, rise = _form(s, way, way), total([*way, -_form(s, start, way)])
    level = total([*start, -_HALF * _form(s, start, start)])
    terms = [(-_HALF * curve, f"{s.a(n)}^2"), (rise, s.a(n)), (level, "")]
    span = rf"{latex_of(low)} \leq {s.a(n)}" + (rf" \leq {latex_of(high)}" if s.bounds else "")
    yield say("", chain("W", s.equals, added(terms)), span)
    words = ""
    if curve > 0:
        best = min(max(peak := rise / curve, low), high)
        yield say("", _slope(s, n, [(-curve, s.a(n)), (rise, "")]), s.states(s.a(n), peak))
        words = "" if best == peak else tr("That is out of range, so the nearer end is best:")
    else:
        best, words = high if rise > 0 else low, tr("W is linear here, so an end is best:")
    value = total([level, rise * best, -_HALF * curve * best**2])
    yield say(words, *([s.states(s.a(n), best)] if words else []), s.states("W", value))
    return [total([start[m], way[m] * best]) for m in s.rows]


def _two(s: Solved) -> Iterator[Remark]:
    yield say(tr("Substitute the equality constraint into W:"), f"{s.a(1)} = {s.a(0)}")
    yield from _along(s, 0, [Fraction(0)] * 2, [1, 1])


def _three(s: Solved) -> Iterator[Remark]:
    k = next(n for n in s.rows if s.t.count(s.t[n]) == 1)
    i, j = (n for n in s.rows if n != k)
    u, v = ([int(n != other) for n in s.rows] for other in (j, i))
    A, B, D = _form(s, u, u), _form(s, u, v), _form(s, v, v)
    ai, aj, ak = s.a(i), s.a(j), s.a(k)
    yield say(tr("Substitute the equality constraint into W:"), f"{ak} = {ai} + {aj}")
    squares = [(-_HALF * A, f"{ai}^2"), (-_HALF * D, f"{aj}^2"), (-B, f"{ai} {aj}")]
    yield say("", chain("W", s.equals, added([*squares, (2, ai), (2, aj)])))
    yield say(tr("Set both derivatives to 0:"), _slope(s, i, [(-A, ai), (-B, aj), (2, "")]))
    yield say("", _slope(s, j, [(-B, ai), (-D, aj), (2, "")]))
    if determinant := total([A * D, -B * B]):
        first, second = 2 * total([D, -B]) / determinant, 2 * total([A, -B]) / determinant
        peak = {i: first, j: second, k: total([first, second])}
        yield say(tr("The stationary point is:"), *(s.states(s.a(n), peak[n]) for n in s.rows))
        broken = [f"{s.a(n)} < 0" for n in s.rows if peak[n] < 0]
        broken += [f"{s.a(n)} > {s.C(n)}" for n in s.rows if s.bounds and peak[n] > s.bounds[n]]
        if not broken:
            yield say(tr("It keeps every bound, and W is concave, so it is the maximum."))
            return
        yield say(tr("It breaks a bound, so the maximum lies on an edge of the region:"), *broken)
    else:
        yield say(tr("These have no single solution, so a maximum lies on an edge of the region."))
    origin = [Fraction(0)] * 3
    edges = [(f"{ai} = 0", j, origin, v), (f"{aj} = 0", i, origin, u)]
    if C := s.bounds:
        for n, other, fixed, way in ((i, j, u, v), (j, i, v, u)):
            if C[n] < C[k]:
                edges.append((f"{s.a(n)} = {s.C(n)}", other, [C[n] * e for e in fixed], way))
        if C[k] < C[i] + C[j]:
            across = [a - b for a, b in zip(u, v, strict=True)]
            edges.append((f"{ak} = {s.C(k)}", i, [C[k] * e for e in v], across))
    values = []
    for number, (condition, n, start, way) in enumerate(edges, 1):
        others = [
            chain(s.a(m), s.equals, added([(way[m], s.a(n)), (start[m], "")]))
            for m in s.rows
            if way[m] and m != n
        ]
        yield say(tr("Edge {number}:", number=number), condition, *others)
        alpha = yield from _along(s, n, start, way)
        values.append(total([*alpha, -_HALF * _form(s, alpha, alpha)]))
    yield say(tr("W is greatest on edge {number}.", number=values.index(max(values)) + 1))


def _equations(s: Solved, system: Table) -> list[Pieces]:
    unknowns = [*map(s.a, s.free), "b"]
    return [
        chain(added(zip(row, unknowns, strict=True)), s.equals, latex_of(side))
        for *row, side in system
    ]


def _many(s: Solved) -> Iterator[Remark]:
    yield say(
        tr(
            "Take points {points} as the support vectors, and α = 0 for any other point. "
            "Step 5 confirms this choice.",
            points=s.listed(s.support),
        )
    )
    if s.bound:
        words = tr("Of these, take the following to have α at its bound:")
        yield say(
            words, *(chain(s.a(n), "=", s.C(n), s.equals, latex_of(s.alpha[n])) for n in s.bound)
        )
    if not s.free:
        yield say(tr("No support vector is free, so there is no equation left to solve."))
        return
    words = tr("A free support vector has t·f = 1. For n = {points}:", points=s.listed(s.free))
    yield say(words, r"\sum_m H_{nm} \alpha_m + t_n b = 1")
    *margins, balance = _equations(s, system := s.margin_system())
    yield from (say("", each) for each in margins)
    yield say(tr("The equality constraint gives:"), balance)
    if s.is_exact and 1 < len(s.free) <= _MOST_ELIMINATED:
        words = tr("Eliminate the unknowns in turn, and then substitute back:")
        for k, each in enumerate(_equations(s, eliminated(system))):
            yield say("" if k else words, each)


def finding_alpha(s: Solved) -> Iterator[Remark]:
    by_calculus = {2: _two, 3: _three} if s.model.kernel.is_mercer else {}
    yield from by_calculus.get(len(s.t), _many)(s)
    words = (
        tr("So the multipliers are:")
        if s.is_unique
        else tr("α is not unique here, but every optimal α gives the same w. One of them is:")
    )
    yield say(words, *(s.states(s.a(n), s.alpha[n]) for n in s.rows))
