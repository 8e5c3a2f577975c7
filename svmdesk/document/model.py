"""What is to be trained, and on which columns."""

import math
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.document.feature_map import FeatureMap
from svmdesk.document.points import Points
from svmdesk.svm.classes import SCHEMES
from svmdesk.svm.kernels import Kernel, Linear
from svmdesk.svm.options import HARD, PENALTY, Choice, Option, Value
from svmdesk.text import mark

MULTICLASS = Choice(
    "multiclass",
    mark("Scheme"),
    mark("How several classes are split into two-class problems."),
    "ovo",
    "second row",
    titles=SCHEMES,
)


class Scaling(NamedTuple):
    """z = (x − mean) / scale, for each column. It is stored, so that moving one point moves no
    other.
    """

    mean: tuple[float, ...]
    scale: tuple[float, ...]

    @staticmethod
    def identity(width: int) -> "Scaling":
        return Scaling((0.0,) * width, (1.0,) * width)

    @staticmethod
    def fitted_to(X: Matrix) -> "Scaling":
        if not len(X):
            return Scaling.identity(X.shape[1])
        varies = np.ptp(X, axis=0) > 0
        mean, spread = np.where(varies, X.mean(axis=0), X[0]), X.std(axis=0)
        scale = np.where(varies & (spread > 1e-100), spread, 1.0)
        return Scaling(tuple(mean.tolist()), tuple(scale.tolist()))

    def forward(self, X: Matrix) -> Matrix:
        return (X - self.mean) / self.scale

    def back(self, Z: Matrix) -> Matrix:
        return Z * self.scale + self.mean


class Embedding(NamedTuple):
    """How a place in the plane becomes the model's inputs."""

    scaling: Scaling  # of the two axes
    features: int = 2  # how many of the axes are features, from the horizontal one on
    feature_map: FeatureMap | None = None
    held: tuple[float, ...] = ()  # in a slice, every feature in the model's units
    slots: tuple[tuple[int, int], ...] = ()  # in a slice, each axis with the feature that it is

    @property
    def is_plain(self) -> bool:
        """Whether the inputs are just the two axes, scaled."""
        return self.features == 2 and not (self.feature_map or self.held)

    @property
    def can_break(self) -> bool:
        return bool(self.feature_map and self.feature_map.can_break)

    def inputs(self, places: Matrix) -> Matrix:
        """(n, 2) → (n, d), with NaN where the map is undefined."""
        Z = self.scaling.forward(places)[:, : self.features]
        if self.held:
            on_axes, Z = Z, np.tile(self.held, (len(Z), 1))
            for axis, feature in self.slots:
                Z[:, feature] = on_axes[:, axis]
        return self.feature_map.of(Z) if self.feature_map else Z


@dataclass(frozen=True)
class Model:
    kernel: Kernel = field(default_factory=Linear)
    C: float = PENALTY.default  # kept while the margin is hard, for when it is soft again
    hard: bool = HARD.default
    scaling: Scaling | None = None  # of every column
    task: str = "classification"  # it sets the next three as it takes a scene over
    features: tuple[int, ...] = (0, 1)  # columns
    target: int | None = None  # a column, which is then no feature
    uses_labels: bool = True  # if not, the points keep theirs for when it does again
    options: frozenset[tuple[str, Any]] = frozenset()  # the others, unless at their defaults
    feature_map: FeatureMap | None = None  # of the features, after their scaling

    def __getitem__(self, option: Option[Value]) -> Value:
        value: Value = vars(self).get(
            option.name, dict(self.options).get(option.name, option.default)
        )
        return value

    def with_option(self, option: Option[Value], value: Value) -> "Model":
        if option.name in vars(self):
            return replace(self, **{option.name: value})  # type: ignore[arg-type]
        others = {pair for pair in self.options if pair[0] != option.name}
        own = {(option.name, value)} if value != option.default else set()
        return replace(self, options=frozenset(others | own))

    @property
    def penalty(self) -> float:
        return math.inf if self.hard else self.C

    @property
    def columns(self) -> tuple[int, ...]:
        """The features, and then the target."""
        return self.features if self.target is None else (*self.features, self.target)

    def scaling_of(self, columns: tuple[int, ...]) -> Scaling:
        """From the user's units to those that the model trains in."""
        if not self.scaling:
            return Scaling.identity(len(columns))
        mean, scale = (tuple(each[k] for k in columns) for each in self.scaling)
        return Scaling(mean, scale)

    def inputs(self, points: Points) -> Matrix:
        """The features as the kernel gets them. NaN stands where the map is undefined."""
        features = points.columns(self.features)
        Z = self.scaling_of(self.features).forward(features) if self.scaling else features
        return self.feature_map.of(Z) if self.feature_map else Z

    def truth(self, points: Points) -> Vector:
        """What ought to be predicted, in the user's units."""
        return points.t if self.target is None else points.columns((self.target,))[:, 0]
