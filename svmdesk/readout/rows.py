"""What the table lists for each point."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import TYPE_CHECKING

import numpy as np

from svmdesk.base.arrays import Indices, Mask, Vector
from svmdesk.document.points import Points
from svmdesk.readout.columns import COLUMNS, Column
from svmdesk.svm.classes import places
from svmdesk.text import mark, numbers, tr

if TYPE_CHECKING:
    from svmdesk.svm.fit import Fit


class Role(IntEnum):
    UNKNOWN = 0
    NONE = 1
    FREE = 2
    BOUND = 3


_ROLES = (numbers.DASH, mark("not SV"), mark("free"), mark("bound"))


@dataclass(frozen=True, eq=False)
class Rows:
    """Points with their solved values, which are NaN where there are none."""

    points: Points
    alpha: Vector
    score: Vector
    xi: Vector
    hinge: Vector
    role: Indices
    columns: tuple[Column, ...] = COLUMNS
    more: dict[str, Vector] = field(default_factory=dict)  # by column, for the other tasks

    @staticmethod
    def unsolved(points: Points, columns: tuple[Column, ...] = COLUMNS) -> "Rows":
        blank = np.full(len(points), np.nan)
        return Rows(points, blank, blank, blank, blank, np.zeros(len(points), np.int64), columns)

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
            return self if points is self.points else replace(self, points=points)
        rows = self.points.rows(points.ids)  # −1 picks the blank that is appended
        alpha, score, xi, hinge = (np.append(values, np.nan)[rows] for values in solved)
        more = {key: np.append(values, np.nan)[rows] for key, values in self.more.items()}
        role = np.append(self.role, Role.UNKNOWN)[rows]
        return Rows(points, alpha, score, xi, hinge, role, self.columns, more)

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
            case "t" if self.columns[1].key == "t":
                return self.points.t
            case "class":
                return places(self.points.t) + 1
            case "x1" | "x2":
                return self.points.X[:, int(key == "x2")]
            case "role":
                return 2 * self.role + self.is_error
            case "alpha" | "score" | "xi" | "hinge":
                values: Vector = getattr(self, key)
                return values
        return self.more[key] if key in self.more else np.full(len(self.points), np.nan)

    def texts(self, key: str, rows: Indices) -> list[str]:
        """Cells of one column. A cell reads the same whichever rows are asked for."""
        column = self.values(key)
        values = column[rows].tolist()
        match key:
            case "number" | "class" | "support":
                return [f"{v:.0f}" if v == v else numbers.DASH for v in values]
            case "t":
                return [numbers.label(v) if v == v else numbers.DASH for v in values]
            case "predicted":
                flags = zip(self.is_error[rows], self.values("disputed")[rows] == 1, strict=True)
                names = places(np.nan_to_num(values)) + 1
                return [
                    f"{'× ' * int(wrong)}{'? ' * int(open_)}{k}" if k < 9 else numbers.DASH
                    for k, (wrong, open_) in zip(names, flags, strict=True)
                ]
            case "role":
                return [tr(_ROLES[value // 2]) + " ×" * (value % 2) for value in values]
        if key in ("x1", "x2"):
            spread = float(np.ptp(column)) if len(column) else 0
            return [numbers.coordinate(value, spread) for value in values]
        # What matters in t·f and the losses is how they compare with 1, whatever else is listed.
        scale = np.fmax.reduce(self.alpha, initial=0) if key in ("alpha", "beta") else 1
        return [
            numbers.fixed(v, numbers.decimals_for(max(scale, abs(v)))) if v == v else numbers.DASH
            for v in values
        ]
