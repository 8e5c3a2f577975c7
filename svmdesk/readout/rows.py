"""What the table lists for each point."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum

import numpy as np

from svmdesk.base.arrays import Indices, Mask, Matrix, Vector
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.readout.columns import Column, Style
from svmdesk.svm.classes import places
from svmdesk.text import mark, numbers, tr


class Role(IntEnum):
    UNKNOWN = 0
    NONE = 1
    FREE = 2
    BOUND = 3


_ROLES = (numbers.DASH, mark("not SV"), mark("free"), mark("bound"))


def roles(is_support: Mask, is_bound: Mask | bool = False) -> Indices:
    return is_support.astype(np.int64) + is_bound + int(Role.NONE)


@dataclass(frozen=True, eq=False)
class Rows:
    """Points with their solved values, which are NaN where there are none.

    Besides its columns' keys a task may solve for "alpha", which weighs the rings, and "score".
    """

    points: Points
    places: Matrix
    columns: tuple[Column, ...]
    role: Indices
    solved: Mapping[str, Vector] = field(default_factory=dict)

    @staticmethod
    def unsolved(scene: Scene, columns: tuple[Column, ...]) -> "Rows":
        return Rows(scene.points, scene.places, columns, np.zeros(len(scene.points), np.int64))

    def joined_to(self, scene: Scene) -> "Rows":
        """The same values beside newer points, matched by id."""
        points = scene.points
        if points.ids is self.points.ids:
            return (
                self if points is self.points else replace(self, points=points, places=scene.places)
            )
        rows = self.points.rows(points.ids)  # −1 picks the blank that is appended
        solved = {key: np.append(values, np.nan)[rows] for key, values in self.solved.items()}
        return Rows(
            points, scene.places, self.columns, np.append(self.role, Role.UNKNOWN)[rows], solved
        )

    def __getitem__(self, key: str) -> Vector:
        return self.solved[key] if key in self.solved else np.full(len(self.points), np.nan)

    @property
    def alpha(self) -> Vector:
        return self["alpha"]

    @property
    def is_support(self) -> Mask:
        return self.role >= int(Role.FREE)

    @property
    def is_error(self) -> Mask:
        """Misclassified or undecided."""
        return self["score"] <= 0

    def values(self, column: Column) -> Vector | Indices:
        match column.style:
            case Style.NUMBER:
                return np.arange(1, len(self.points) + 1)
            case Style.SIGN:
                return self.points.t
            case Style.CLASS:
                return places(self.points.t) + 1
            case Style.ACROSS | Style.UP:
                return self.places[:, int(column.style is Style.UP)]
            case Style.WEIGHT:
                return self.points.each_weight
            case Style.ROLE:
                return 2 * self.role + self.is_error
        return self[column.key]

    def texts(self, column: Column, rows: Indices) -> list[str]:
        """Cells of one column. A cell reads the same whichever rows are asked for."""
        every = self.values(column)
        values = every[rows].tolist()
        match column.style:
            case Style.NUMBER | Style.CLASS | Style.COUNT:
                return [f"{v:.0f}" if v == v else numbers.DASH for v in values]
            case Style.SIGN | Style.SOLVED_SIGN:
                return [numbers.label(v) if v == v else numbers.DASH for v in values]
            case Style.PREDICTION:
                cells = zip(values, self.is_error[rows], self["disputed"][rows] == 1, strict=True)
                return [
                    f"{'× ' * int(wrong)}{'? ' * int(disputed)}{v:.0f}" if v == v else numbers.DASH
                    for v, wrong, disputed in cells
                ]
            case Style.ROLE:
                return [tr(_ROLES[value // 2]) + " ×" * (value % 2) for value in values]
            case Style.ACROSS | Style.UP:
                spread = float(np.ptp(every)) if len(every) else 0
                return [numbers.coordinate(value, spread) for value in values]
        # What matters in t·f and the losses is how they compare with 1, whatever else is listed.
        scale = np.fmax.reduce(self.alpha, initial=0) if column.style is Style.MULTIPLIER else 1
        return [
            numbers.fixed(v, numbers.decimals_for(max(scale, abs(v)))) if v == v else numbers.DASH
            for v in values
        ]
