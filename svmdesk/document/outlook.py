"""How a scene is looked at."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np

from svmdesk.base.arrays import Matrix

Pair = tuple[float, float]
ScoreName = Literal["accuracy", "balanced", "auc"]
PlaneName = Literal["", "margin", "slice"]
Detail = Literal["rings", "crosses", "tint", "margins", "grid", "width"]


class Extent(NamedTuple):
    """A rectangle of the plane, in the user's units."""

    x1: Pair
    x2: Pair

    @staticmethod
    def around(X: Matrix) -> "Extent":
        if not len(X):
            return Extent((-5.0, 5.0), (-4.0, 4.0))
        low, high = X.min(axis=0), X.max(axis=0)
        pad = (high - low) * (0.15 if len(X) > 9 else 0.4)
        pad = np.maximum(np.where(pad > 0, pad, pad.max() or 3.0), 1e-9 * np.abs(high) + 1e-90)
        (left, bottom), (right, top) = (low - pad).tolist(), (high + pad).tolist()
        return Extent((left, right), (bottom, top))

    def widens_to(self, shown: "Extent") -> bool:
        """Whether that is this, with equal room added at both ends of at most one axis."""
        before, after = ((np.array(shown) - self) / np.ptp(shown, axis=1)[:, None]).T
        return bool(np.abs([*(before + after), after.min()]).max() < 1e-9)

    def holding(self, X: Matrix, shown: "Extent") -> "Extent":
        """Grown about its middle to the points in `shown`, so that it still widens to that."""
        middle, (half, most) = np.mean(self, axis=1), np.ptp([self, shown], axis=2) / 2
        off = np.abs(X - middle)
        reach = off[(off <= most).all(axis=1)].max(axis=0, initial=0)
        if (reach <= half).all() or not self.widens_to(shown):
            return self
        half = np.where(reach > half, np.minimum(1.1 * reach, most), half)
        (left, bottom), (right, top) = (middle - half).tolist(), (middle + half).tolist()
        return Extent((left, right), (bottom, top))


class Plane(NamedTuple):
    """The columns on the two axes."""

    across: int = 0
    up: int = 1


class Presenting(NamedTuple):
    """Which controls and figures stay on the screen while a scene is presented."""

    tools: bool = False
    kernels: bool = False
    tabs: bool = False
    sliders: bool = True
    table: bool = True
    figures: tuple[str, ...] | None = None  # the keys of their slots. None: the usual ones

    def has_tools(self, is_presenting: bool) -> bool:
        return self.tools or not is_presenting

    @property
    def chosen_figures(self) -> tuple[str, ...]:
        usual = ("width", "support", "errors") if self.table else ()
        return usual if self.figures is None else self.figures


LEAVE_ONE_OUT = 0  # in place of a number of folds


class Search(NamedTuple):
    """How the grid and the error curves cross-validate."""

    score: ScoreName = "accuracy"  # where there are classes
    folds: int = 5
    ranges: tuple[tuple[str, float, float], ...] = ()  # a parameter's name, its least and greatest
    along_kernel: bool = False  # the curves vary the kernel's parameter, and not C


@dataclass(frozen=True)
class Outlook:
    """How a scene is looked at. It is saved, but changing it is not an edit."""

    plane: Plane = field(default_factory=Plane)
    extent: Extent | None = None  # None: around the points
    equal_axes: bool | None = None  # None: unless the ranges are very unequal
    view: str = ""  # the open one, by name
    overlays: frozenset[str] = frozenset()
    omitted: frozenset[Detail] = frozenset()  # from the picture
    derivation: str = ""  # the formula that is unfolded
    hides_answers: bool = False
    problem: Pair | None = None  # the chosen sub-problem, where there are several classes
    topic: str = ""  # what the open view begins with: a kind of exercise, or a method of the race
    shows_H: bool = False  # in the Gram view, in place of K
    threshold: float = 0.0  # of f, in the ROC view
    search: Search = field(default_factory=Search)
    seen_in: PlaneName = ""  # if the axes cannot show every feature; empty leaves it to svmdesk
    held: tuple[float, ...] | None = None  # where the slice holds each column. None: at its mean
    margin_range: Extent | None = None
    overview_range: Extent | None = None  # of the two principal components
    view_fills: bool = False  # the open view takes the room of the canvas and the table

    def shows(self, name: str) -> bool:
        return name == self.view or name in self.overlays

    def framed_as(self, other: "Outlook") -> "Outlook":
        """With the other's part of the plane. What is open, and what is hidden, stays."""
        return replace(
            self,
            plane=other.plane,
            extent=other.extent,
            equal_axes=other.equal_axes,
            problem=other.problem,
            seen_in=other.seen_in,
            held=other.held,
            margin_range=other.margin_range,
            overview_range=other.overview_range,
        )
