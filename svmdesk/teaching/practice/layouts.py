"""Points with a known optimum. The answer is chosen first, and the KKT conditions vouch for it."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np

from svmdesk.document.model import Model
from svmdesk.document.outlook import Extent, Outlook
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.teaching.exam.notation import dot
from svmdesk.teaching.practice.problem import GREATEST_DENOMINATOR, Rational, Surd, is_simple

Place = tuple[int, int]
_NORMALS = ((1, 0), (0, 1), (1, 1), (1, -1), (1, 2), (2, 1), (1, -2), (2, -1))
_PENALTIES = (Fraction(1, 2), Fraction(1), Fraction(2), Fraction(4))


def lattice(low: int, high: int) -> list[Place]:
    return [(a, b) for a, b in product(range(low, high + 1), repeat=2)]


def simple_solution(
    matrix: Sequence[Sequence[Rational]], sides: Sequence[Rational]
) -> list[Fraction] | None:
    """Of a linear system, if there is just one and its fractions are simple."""
    A = np.array(matrix, float)
    if abs(np.linalg.det(A)) < 1e-6:
        return None
    rough = np.linalg.solve(A, np.array(sides, float)).tolist()
    found = [Fraction(value).limit_denominator(GREATEST_DENOMINATOR) for value in rough]
    holds = all(dot(row, found) == side for row, side in zip(matrix, sides, strict=True))
    return found if holds else None


def scene_of(X: Sequence[Place], t: Sequence[int], model: Model, *asked: Place) -> Scene:
    """On a square of graph paper that holds the origin."""
    low, high = np.min([*X, *asked, (0, 0)], axis=0), np.max([*X, *asked, (0, 0)], axis=0)
    side = max(int((high - low).max()) + 2, 6)
    left, bottom = ((low + high - side) // 2).astype(float).tolist()
    extent = Extent((left, left + side), (bottom, bottom + side))
    return Scene(
        Points.of(X, t),
        model,
        outlook=Outlook(extent=extent, hides_answers=True),
        queries=tuple((float(a), float(b)) for a, b in asked),
    )


class Arrangement(NamedTuple):
    """Only support vectors lie on the margin, and they fix α, w and b."""

    X: list[Place]
    t: list[int]
    alpha: list[Fraction]
    w: tuple[Fraction, ...]
    b: Fraction
    width: Surd
    C: Fraction | None  # None for a hard margin

    @property
    def scene(self) -> Scene:
        return scene_of(self.X, self.t, Model(C=float(self.C)) if self.C else Model(hard=True))

    @property
    def margins(self) -> list[Rational]:
        """t·f"""
        return [t * (dot(self.w, x) + self.b) for x, t in zip(self.X, self.t, strict=True)]

    @property
    def slacks(self) -> list[Rational]:
        return [max(0, 1 - margin) for margin in self.margins]


def _attempt(chance: Random, count: int, free: int, bound: int) -> Arrangement | None:
    sign, gap, low = chance.choice((1, -1)), chance.randint(2, 8), chance.randint(-6, 6)
    p, q = (sign * each for each in chance.choice(_NORMALS))
    w, b = (Fraction(2 * p, gap), Fraction(2 * q, gap)), Fraction(-2 * low - gap, gap)
    C = chance.choice(_PENALTIES) if bound else None
    heights = {x: 2 * (p * x[0] + q * x[1] - low) - gap for x in lattice(-3, 5)}  # gap · f

    def pick(t: int, least: int, most: int) -> list[tuple[Place, int]]:
        """A point with gap · t·f in that range, and off the boundary."""
        places = [x for x, h in heights.items() if h and least <= t * h <= most]
        return [(chance.choice(places), t)] if places else []

    sides = [1, -1, *chance.choices((1, -1), k=count)]
    on = [each for t in sides[:3] for each in pick(t, gap, gap)]
    within = [each for t in sides[3 : 3 + bound] for each in pick(t, -gap, gap - 1)]
    if len(dict(on + within)) < 3 + bound:
        return None
    # Stationarity: Σ α t (x, 1) = (w, 0).
    columns = [(t * x[0], t * x[1], t) for x, t in on + within]
    rows = list(zip(*columns, strict=True))
    totals = (*w, Fraction(0))
    rest = [total - (C or 0) * sum(row[3:]) for total, row in zip(totals, rows, strict=True)]
    alpha = simple_solution([row[:3] for row in rows], rest)
    if not alpha or min(alpha) < 0 or (C and max(alpha) >= C) or sum(map(bool, alpha)) != free:
        return None
    found = [(*each, a) for each, a in zip(on + within, alpha + [C] * bound, strict=True) if a]
    for k in range(count - len(found)):
        found += [(*each, Fraction(0)) for each in pick(sign * (-1) ** k, gap + 1, 4 * gap)]
    if len({x for x, _, _ in found}) < count:
        return None
    chance.shuffle(found)
    found.sort(key=lambda each: -each[1])
    X, t, multipliers = map(list, zip(*found, strict=True))
    width = Surd(Fraction(gap, p * p + q * q), p * p + q * q)
    return Arrangement(X, t, multipliers, w, b, width, C) if is_simple([*w, b]) else None


def layout(chance: Random, count: int, free: int, bound: int = 0) -> Arrangement:
    """So many points, of which `free` are on the margin and `bound` violate it."""
    while not (found := _attempt(chance, count, free, bound)):
        pass
    return found
