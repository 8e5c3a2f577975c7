"""What the table lists for each point."""

from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from svmdesk.document.points import Points
from svmdesk.solver.types import Indices, Mask, Vector
from svmdesk.text import mark, numbers, tr

if TYPE_CHECKING:
    from svmdesk.svm.fit import Fit


class Role(IntEnum):
    UNKNOWN = 0
    NONE = 1
    FREE = 2
    BOUND = 3


_ROLES = (numbers.DASH, mark("not SV"), mark("free"), mark("bound"))


class Column(NamedTuple):
    key: str
    heading: str
    meaning: str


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


@dataclass(frozen=True, eq=False)
class Rows:
    """Points with their solved values, which are NaN where there are none."""

    points: Points
    alpha: Vector
    score: Vector
    xi: Vector
    hinge: Vector
    role: Indices

    @staticmethod
    def unsolved(points: Points) -> "Rows":
        blank = np.full(len(points), np.nan)
        return Rows(points, blank, blank, blank, blank, np.zeros(len(points), np.int64))

    @staticmethod
    def of(points: Points, fit: "Fit") -> "Rows":
        if fit.f is None or fit.xi is None or fit.hinge is None:
            return Rows.unsolved(points)
        role = (fit.alpha > 0).astype(np.int64) + fit.is_bound + int(Role.NONE)
        return Rows(points, fit.alpha, points.t * fit.f + 0.0, fit.xi, fit.hinge, role)

    def joined_to(self, points: Points) -> "Rows":
        """The same values beside newer points, matched by id."""
        solved = (self.alpha, self.score, self.xi, self.hinge)
        if points.ids is self.points.ids:
            return self if points is self.points else Rows(points, *solved, self.role)
        rows = self.points.rows(points.ids)  # −1 picks the blank that is appended
        alpha, score, xi, hinge = (np.append(values, np.nan)[rows] for values in solved)
        return Rows(points, alpha, score, xi, hinge, np.append(self.role, Role.UNKNOWN)[rows])

    @property
    def is_support(self) -> Mask:
        return self.role >= int(Role.FREE)

    @property
    def is_error(self) -> Mask:
        """Misclassified or undecided."""
        return self.score <= 0

    def values(self, key: str) -> Vector | Indices:
        match key:
            case "number":
                return np.arange(1, len(self.points) + 1)
            case "t":
                return self.points.t
            case "x1" | "x2":
                return self.points.X[:, int(key == "x2")]
            case "role":
                return 2 * self.role + self.is_error
        values: Vector = getattr(self, key)
        return values

    def texts(self, key: str, rows: Indices) -> list[str]:
        """Cells of one column. A cell reads the same whichever rows are asked for."""
        column = self.values(key)
        values = column[rows].tolist()
        match key:
            case "number":
                return [str(value) for value in values]
            case "t":
                return [numbers.label(value) for value in values]
            case "role":
                return [tr(_ROLES[value // 2]) + " ×" * (value % 2) for value in values]
        if key in ("x1", "x2"):
            spread = float(np.ptp(column)) if len(column) else 0
            return [numbers.coordinate(value, spread) for value in values]
        # What matters in t·f and the losses is how they compare with 1, whatever else is listed.
        scale = np.fmax.reduce(column, initial=0) if key == "alpha" else 1
        return [
            numbers.fixed(v, numbers.decimals_for(max(scale, abs(v)))) if v == v else numbers.DASH
            for v in values
        ]
