"""The table's columns for each task, and what each one means."""

from typing import NamedTuple

from svmdesk.document.scene import Scene
from svmdesk.text import mark


class Column(NamedTuple):
    key: str
    heading: str
    meaning: str

    @property
    def share(self) -> int:
        """Of the table's width."""
        return _SHARES.get(self.key, 56)


_SHARES = {
    "number": 36,
    "t": 40,
    "class": 46,
    "alpha": 62,
    "xi": 50,
    "hinge": 50,
    "role": 72,
    "predicted": 90,
}

COLUMNS = (
    Column("number", "#", mark("The point's number, in the order of placing.")),
    Column("t", "t", mark("The label, +1 or −1. Double-click to type it.")),
    Column("x1", "x₁", mark("The horizontal coordinate. Double-click to type it.")),
    Column("x2", "x₂", mark("The vertical coordinate. Double-click to type it.")),
    Column(
        "alpha",
        "α",
        mark(
            "The Lagrange multiplier: how hard the point pushes on the boundary, from 0 to C. "
            "Points with α > 0 are the support vectors; removing the others changes nothing."
        ),
    ),
    Column(
        "score",
        "t·f",
        mark(
            "The label times the decision function: above 1 outside the margin, 1 on it, "
            "and 0 or less for an error."
        ),
    ),
    Column(
        "xi",
        "ξ",
        mark(
            "The slack variable of the primal problem: how far the point is allowed to fall "
            "short of t·f ≥ 1, at the price C·ξ. Above 1, the point is misclassified."
        ),
    ),
    Column(
        "hinge",
        mark("hinge"),
        mark(
            "The hinge loss, max(0, 1 − t·f). At the optimum it equals ξ: the constraints ask for "
            "ξ ≥ 0 and ξ ≥ 1 − t·f, and since slack has a price, ξ is the least value that "
            "meets both. The hinge is what remains when ξ is eliminated."
        ),
    ),
    Column(
        "role",
        mark("role"),
        mark(
            "Not SV: α = 0, on or outside the margin. Free: 0 < α < C, exactly on the margin "
            "(solid ring). Bound: α = C, on or inside the margin (dashed ring). "
            "× marks a training error."
        ),
    ),
)


_NUMBER, _T, _X1, _X2, *_SOLVED = COLUMNS
_CLASS = Column("class", mark("class"), mark("The class, from 1 to 8. Double-click to type it."))
_WITH_PROBABILITY = (
    *COLUMNS[:-1],
    Column("probability", "P(+1)", mark("Platt's probability that the point is +1.")),
    COLUMNS[-1],
)
_SUB_PROBLEM = (
    _NUMBER,
    _CLASS,
    _X1,
    _X2,
    _T._replace(meaning=mark("The label in this sub-problem, if the point takes part.")),
    *_SOLVED,
)
_SEVERAL = (
    _NUMBER,
    _CLASS,
    _X1,
    _X2,
    Column(
        "predicted",
        mark("predicted"),
        mark(
            "The class that wins here. × marks a training error, and ? a disputed win, which "
            "goes to the first of the best classes."
        ),
    ),
    Column(
        "support", mark("SV in"), mark("In how many sub-problems the point is a support vector.")
    ),
)
_REGRESSION = (
    _NUMBER,
    Column("x1", "x", mark("The input. Double-click to type it.")),
    Column("x2", "t", mark("The target. Double-click to type it.")),
    Column(
        "beta",
        "α−α*",
        mark("How hard the point pulls the curve: up by α, or down by α*. From −C to C."),
    ),
    Column("residual", "t−f", mark("The residual: how far the point is above the curve.")),
    Column("above", "ξ", mark("The slack above the tube.")),
    Column("below", "ξ*", mark("The slack below the tube.")),
    Column(
        "hinge",
        mark("loss"),
        mark("The ε-insensitive loss, max(0, |t − f| − ε). At the optimum it is ξ + ξ*."),
    ),
    Column(
        "role",
        mark("role"),
        mark(
            "Not SV: in the tube. Free: on its edge (solid ring). Bound: |α − α*| = C, on the "
            "edge or outside (dashed ring)."
        ),
    ),
)


_IN_Z_SCORES = tuple(
    c._replace(heading="t−f (z)") if c.key == "residual" else c for c in _REGRESSION
)


def columns_for(scene: Scene) -> tuple[Column, ...]:
    if scene.model.is_regression:
        return _IN_Z_SCORES if scene.model.scaling else _REGRESSION
    if scene.has_several_classes:
        return _SUB_PROBLEM if scene.problem else _SEVERAL
    return _WITH_PROBABILITY if scene.model.probability else COLUMNS
