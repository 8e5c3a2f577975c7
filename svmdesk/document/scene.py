"""A scene: points, the model to train on them, and how they are looked at."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from svmdesk.document.points import Points
from svmdesk.solver.types import Matrix
from svmdesk.svm.kernels import Kernel, Linear
from svmdesk.text import numbers, printable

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

    @property
    def penalty(self) -> float:
        return math.inf if self.hard else self.C

    @property
    def space(self) -> Scaling:
        """From the user's units to those that the model trains in."""
        return self.scaling or Scaling()


class Window(NamedTuple):
    """A rectangle of the plane, in the user's units."""

    x1: Pair
    x2: Pair

    @staticmethod
    def around(X: Matrix) -> "Window":
        if not len(X):
            return Window((-5.0, 5.0), (-4.0, 4.0))
        low, high = X.min(axis=0), X.max(axis=0)
        pad = (high - low) * (0.15 if len(X) > 9 else 0.4)
        pad = np.maximum(np.where(pad > 0, pad, pad.max() or 3.0), 1e-9 * np.abs(high) + 1e-90)
        (left, bottom), (right, top) = (low - pad).tolist(), (high + pad).tolist()
        return Window((left, right), (bottom, top))


class Line(NamedTuple):
    """A student's own boundary, through two points in the user's units."""

    start: Pair
    end: Pair
    reach: float  # to the +1 margin, in the model's units; positive to the left of start → end


@dataclass(frozen=True)
class View:
    window: Window | None = None  # None: around the points
    equal_axes: bool | None = None  # None: unless the ranges are very unequal
    shown: frozenset[str] = frozenset()  # open views and overlays, by name
    line: Line | None = None
    pinned: "Scene | None" = None  # whose boundary is drawn as a ghost


@dataclass(frozen=True, eq=False)
class Scene:
    points: Points = field(default_factory=Points.of)
    model: Model = field(default_factory=Model)
    title: str = ""
    notes: str = ""
    class_names: tuple[str, str] = ("", "")  # of +1 and of −1; empty where there is none
    axis_names: tuple[str, str] = ("", "")
    view: View = field(default_factory=View)
    test_points: Points = _NO_POINTS  # never trained on
    origin: tuple[str, float] | None = None  # the generator and the noise behind the points

    @property
    def training_points(self) -> Matrix:
        scaling = self.model.scaling
        return scaling.forward(self.points.X) if scaling else self.points.X

    def poses_same_problem(self, other: "Scene") -> bool:
        return self.points is other.points and self.model == other.model

    def label_text(self, t: float) -> str:
        """A class's label in files."""
        return self.class_names[int(t < 0)] or f"{t:+.0f}"

    def legend_text(self, t: float) -> str:
        name, sign = self.class_names[int(t < 0)], numbers.label(t)
        return f"{sign}: {printable(name)}" if name and self.has_class_names else sign

    @property
    def has_class_names(self) -> bool:
        """Whether the classes are called anything but +1 and −1."""
        return any(numbers.typed(self.label_text(t)) != t for t in (1, -1))

    def suits_equal_axes(self) -> bool:
        if len(self.points) < 2:
            return True
        narrow, wide = sorted(np.ptp(self.training_points, axis=0))
        return bool(narrow == 0 or wide < 6 * narrow)
