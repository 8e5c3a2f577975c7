"""The course's demonstrations, and seeded generators of larger scenes."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.document.data_sets import DATA_SETS
from svmdesk.document.feature_map import FeatureMap
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.scene import Origin, Scene
from svmdesk.svm.kernels import RBF, Polynomial
from svmdesk.text import mark, tr
from svmdesk.text.language import translations
from svmdesk.text.resources import RESOURCES


class Preset(NamedTuple):
    title: str
    table: str  # its points, in presets.json unless they come from elsewhere
    model: Model = Model()  # a data set brings its own

    def scene(self) -> Scene:
        if self.table in DATA_SETS:
            return replace(DATA_SETS[self.table](), title=tr(self.title))
        if self.table == "sine":
            return replace(GENERATORS["sine"].scene(40, 0.3, 0), title=tr(self.title))
        rows = np.array(json.loads((RESOURCES / "presets.json").read_bytes())[self.table])
        return Scene(Points.of(rows[:, :2], rows[:, 2]), self.model, tr(self.title))


_SVR = Model(
    RBF(0.5),
    3.0,
    task="regression",
    features=(0,),
    target=1,
    uses_labels=False,
    options=frozenset({("epsilon", 0.3)}),
)

PRESETS = {
    "separable": Preset(mark("Separable"), "separable", Model()),
    "outlier": Preset(mark("Outlier"), "outlier", Model()),
    "rings_linear": Preset(mark("Rings, linear"), "rings", Model()),
    "rings_rbf": Preset(mark("Rings, RBF"), "rings", Model(RBF(0.5))),
    "blobs": Preset(mark("Blobs"), "blobs", Model(C=1e11)),
    "xor": Preset(mark("XOR"), "xor", Model(Polynomial(2), hard=True)),
    "parabola": Preset(
        mark("One feature, lifted"),
        "line",
        Model(hard=True, features=(0,), feature_map=FeatureMap.parse("x1, x1^2")),
    ),
    "iris": Preset(mark("Iris, three classes"), "iris_petals"),
    "sine": Preset(mark("Noisy sine, regression"), "sine", _SVR),
    "iris_all": Preset(mark("Iris, all four features"), "iris"),
    "cancer": Preset(mark("Breast cancer, 30 features"), "breast_cancer"),
    "digits": Preset(mark("Digits, 3 against 8"), "digits"),
}


def _polar(radius: Vector, angle: Vector) -> Matrix:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _blobs(t: Vector, along: Vector) -> Matrix:
    return np.outer(t, [1.6, 0.9])


def _moons(t: Vector, along: Vector) -> Matrix:
    return t[:, None] * (_polar(np.full(len(t), 2.4), np.pi * along) - [1.2, 0.6])


def _rings(t: Vector, along: Vector) -> Matrix:
    return _polar(2 - t, 2 * np.pi * along)


def _spirals(t: Vector, along: Vector) -> Matrix:
    turn = np.sqrt(0.02 + 0.98 * along)  # evenly along the arm
    return _polar(3.8 * t * turn, 3 * np.pi * turn)


def _sine(t: Vector, along: Vector) -> Matrix:
    x = 10 * along - 5
    return np.column_stack([x, 2 * np.sin(x)])


class PointGenerator(NamedTuple):
    title: str
    curve: Callable[[Vector, Vector], Matrix]  # (labels, uniform numbers) → points without noise
    noise: float  # a standard deviation that suits it
    model: Model

    def scene(self, size: int, noise: float, seed: int, ratio: float = 1.0) -> Scene:
        """There are `ratio` points of −1 for each of +1."""
        positives = np.floor(np.arange(-1, size) / (1 + ratio))
        t = np.where((np.diff(positives) > 0) | (not self.model.uses_labels), 1.0, -1.0)
        # Separate streams, so that a larger scene has the smaller one's points.
        along, scatter = np.random.default_rng(seed).spawn(2)
        X = self.curve(t, along.random(size)) + noise * scatter.standard_normal((size, 2))
        origin = Origin(self.title.lower(), noise, ratio)
        return Scene(Points.of(X.round(4), t), self.model, tr(self.title), origin=origin)


GENERATORS = {
    "blobs": PointGenerator(mark("Blobs"), _blobs, 1.0, Model()),
    "moons": PointGenerator(mark("Moons"), _moons, 0.5, Model(RBF(0.5))),
    "rings": PointGenerator(mark("Rings"), _rings, 0.4, Model(RBF(0.5))),
    "spirals": PointGenerator(mark("Spirals"), _spirals, 0.2, Model(RBF(1.0), C=10.0)),
    "sine": PointGenerator(mark("Sine"), _sine, 0.3, _SVR),
}


def is_example_title(title: str) -> bool:
    """As opposed to one that was typed."""
    titles = [each.title for each in PRESETS.values()] + [
        each.title for each in GENERATORS.values()
    ]
    return any(title in translations(each) for each in titles)
