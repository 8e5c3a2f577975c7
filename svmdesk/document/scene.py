"""A scene: points, the model to train on them, and how they are looked at."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.document.points import Points
from svmdesk.svm import classes
from svmdesk.svm.kernels import Kernel, Linear
from svmdesk.text import numbers, printable, tr

Pair = tuple[float, float]
_NO_POINTS = Points.of()


class Scaling(NamedTuple):
    """z = (x − mean) / scale. It is stored, so that moving one point moves no other."""

    mean: Pair = (0.0, 0.0)
    scale: Pair = (1.0, 1.0)

    @staticmethod
    def fitted_to(X: Matrix) -> "Scaling":
        if not len(X):
            return Scaling()
        varies = np.ptp(X, axis=0) > 0
        mean, spread = np.where(varies, X.mean(axis=0), X[0]), X.std(axis=0)
        scale = np.where(varies & (spread > 1e-100), spread, 1.0)
        return Scaling((float(mean[0]), float(mean[1])), (float(scale[0]), float(scale[1])))

    def forward(self, X: Matrix) -> Matrix:
        return (X - self.mean) / self.scale

    def back(self, Z: Matrix) -> Matrix:
        return Z * self.scale + self.mean


@dataclass(frozen=True)
class Model:
    kernel: Kernel = field(default_factory=Linear)
    C: float = 1.0  # kept while the margin is hard, for when it is soft again
    hard: bool = False
    scaling: Scaling | None = None
    is_regression: bool = False  # x₁ is the input and x₂ the target; the labels rest
    epsilon: float = 0.1
    multiclass: str = "ovo"
    probability: bool = False

    @property
    def penalty(self) -> float:
        return math.inf if self.hard else self.C

    @property
    def description(self) -> str:
        values = {p.title: self.kernel.values[p.name] for p in self.kernel.parameters}
        values |= ({} if self.hard else {"C": self.C}) | (
            {"ε": self.epsilon} if self.is_regression else {}
        )
        flags = [tr("Hard margin")] * self.hard + [tr("standardized")] * bool(self.scaling)
        return ", ".join(
            [
                tr(self.kernel.title),
                *(f"{k} = {numbers.exact(v)}" for k, v in values.items()),
                *flags,
            ]
        )

    @property
    def space(self) -> Scaling:
        """From the user's units to those that the model trains in."""
        return self.scaling or Scaling()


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


class Line(NamedTuple):
    """A student's own boundary, through two points in the user's units."""

    start: Pair
    end: Pair
    reach: float  # to the +1 margin, in the model's units; positive to the left of start → end


class Presenting(NamedTuple):
    """Which controls stay on the screen while a scene is presented."""

    tools: bool = False
    kernels: bool = False
    tabs: bool = False
    sliders: bool = True
    table: bool = True


@dataclass(frozen=True)
class Outlook:
    """How a scene is looked at. It is saved, but changing it is not an edit."""

    extent: Extent | None = None  # None: around the points
    equal_axes: bool | None = None  # None: unless the ranges are very unequal
    view: str = ""  # the open one, by name
    overlays: frozenset[str] = frozenset()
    derivation: str = ""  # the formula that is unfolded
    hides_answers: bool = False
    problem: Pair | None = None  # the chosen sub-problem, where there are several classes

    def shows(self, name: str) -> bool:
        return name == self.view or name in self.overlays

    def framed_as(self, other: "Outlook") -> "Outlook":
        """With the other's part of the plane. What is open, and what is hidden, stays."""
        return replace(
            self, extent=other.extent, equal_axes=other.equal_axes, problem=other.problem
        )


@lru_cache(maxsize=8)
def _part(points: Points, problem: Pair) -> Points:
    """Remembered, because points are told apart by identity."""
    rows, t = classes.part_for(points.t, problem)
    return replace(points.only(rows), t=t)


@dataclass(frozen=True, eq=False)
class Scene:
    """All but its `outlook` is work: a change can be undone, and marks the document modified."""

    points: Points = field(default_factory=Points.of)
    model: Model = field(default_factory=Model)
    title: str = ""
    notes: str = ""
    class_names: tuple[str, ...] = ("", "")  # in the order of LABELS; empty where there is none
    axis_names: tuple[str, str] = ("", "")
    outlook: Outlook = field(default_factory=Outlook)
    test_points: Points = _NO_POINTS  # never trained on
    origin: tuple[str, float] | None = None  # the generator and the noise behind the points
    answer: str = ""  # to the question in the notes; shown on request
    held_out: int = 0  # how many of the test points, the last ones, were training points
    line: Line | None = None
    ghost: "Scene | None" = None  # whose boundary is pinned
    presenting: Presenting = field(default_factory=Presenting)
    whole: Points | None = None  # in a sub-problem, all the points
    identity: object = field(default_factory=object)  # the same through every edit

    @property
    def training_points(self) -> Matrix:
        scaling = self.model.scaling
        return scaling.forward(self.points.X) if scaling else self.points.X

    @property
    def row_numbers(self) -> Indices:
        """The points' numbers, as the table has them."""
        return (self.whole or self.points).rows(self.points.ids) + 1

    def poses_same_problem(self, other: "Scene") -> bool:
        return self.points is other.points and self.model == other.model

    @property
    def has_several_classes(self) -> bool:
        return not self.model.is_regression and self.points.has_further_classes

    @property
    def problems(self) -> list[Pair]:
        several = self.points.labels if self.has_several_classes else []
        return classes.sub_problems(several, self.model.multiclass)

    @property
    def problem(self) -> Pair | None:
        """The chosen sub-problem, for as long as the scene has it."""
        return (
            self.outlook.problem
            if self.outlook.problem and self.outlook.problem in self.problems
            else None
        )

    @property
    def sides(self) -> Pair:
        """The classes that are +1 and −1 in the two-class problem in view."""
        return self.problem or (1.0, -1.0)

    @property
    def binary(self) -> "Scene | None":
        """The two-class problem in view: the scene itself, the chosen sub-problem, or none."""
        return self._chosen if self.has_several_classes or self.model.is_regression else self

    @cached_property
    def _chosen(self) -> "Scene | None":
        if not (problem := self.problem):
            return None
        points, test = (_part(each, problem) for each in (self.points, self.test_points))
        model, names = replace(self.model, probability=False), tuple(map(self.legend_text, problem))
        return replace(
            self, points=points, test_points=test, whole=self.points, model=model, class_names=names
        )

    def drawn_classes(self, t: Vector) -> Vector:
        """The classes that points with these labels are drawn as. Regression knows of none."""
        return np.ones(len(t)) if self.model.is_regression else t

    def sided(self, t: Vector) -> Vector:
        """The classes behind the labels of the two-class problem in view."""
        return np.where(t > 0, *self.sides) if self.binary else self.drawn_classes(t)

    def _name(self, t: float) -> str:
        return "".join(self.class_names[classes.LABELS.index(t) :][:1])

    def symbol(self, t: float) -> str:
        """A class in the least room: its sign or, among several, its number."""
        if t == classes.REST:
            return tr("the rest")
        return (
            str(classes.LABELS.index(t) + 1)
            if self.has_several_classes or t > 1
            else numbers.label(t)
        )

    def label_text(self, t: float) -> str:
        """A class's label in files."""
        default = numbers.plain(self.symbol(t))
        while default in self.class_names:
            default += "′"
        return self._name(t) or default

    def legend_text(self, t: float) -> str:
        name = self._name(t) if t != classes.REST and self.has_class_names else ""
        return f"{self.symbol(t)}: {printable(name)}" if name else self.symbol(t)

    def problem_text(self, problem: Pair) -> str:
        first, second = map(self.legend_text, problem)
        return tr("{first} against {second}", first=first, second=second)

    @property
    def has_class_names(self) -> bool:
        """Whether the classes are called anything but their symbols."""
        named = zip(classes.LABELS, self.class_names, strict=False)
        return any(
            name and numbers.typed(name) != numbers.typed(self.symbol(t)) for t, name in named
        )

    def suits_equal_axes(self) -> bool:
        if self.model.is_regression or len(self.points) < 2:
            return not self.model.is_regression
        narrow, wide = sorted(np.ptp(self.training_points, axis=0))
        return bool(narrow == 0 or wide < 6 * narrow)
