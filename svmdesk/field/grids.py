"""f over the visible plane: a tint, and the curves f = 0 and f = ±1."""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmdesk.base.arrays import Mask, Matrix, Vector
from svmdesk.document.model import Embedding, Scaling
from svmdesk.document.outlook import Extent
from svmdesk.field.breaks import blank_breaks, is_broken
from svmdesk.field.level_curves import curves_at, thinned, tracer
from svmdesk.svm.decision import Decision

DRAFT_STEP = 6  # pixels between nodes while the scene is changing
_DRAFT_NANOSECONDS = 6e6
_MOST_ANCHORS = 150
_PALEST = 0.55  # of a class's tint, however small |f| is


@lru_cache(maxsize=8)
def _spaced(low: float, high: float, count: int) -> Vector:
    nodes = np.linspace(low, high, count)
    nodes.flags.writeable = False
    return nodes


class Viewport(NamedTuple):
    extent: Extent
    width: int  # pixels
    height: int

    @property
    def pixel(self) -> Vector:
        (left, right), (bottom, top) = self.extent
        size: Vector = np.array([right - left, top - bottom]) / self[1:]
        return size

    def nodes(self, step: float) -> tuple[Vector, Vector]:
        """Along each axis, about `step` pixels apart."""
        x1, x2 = (
            _spaced(low, high, math.ceil(pixels / step) + 1)
            for (low, high), pixels in zip(self.extent, self[1:], strict=True)
        )
        return x1, x2


class Surface(NamedTuple):
    """A function to draw."""

    function: Decision
    space: Embedding
    resolution: float = 0.0  # of f
    anchors: Matrix = np.empty((0, 2))  # points that the margins must not miss, in user units
    is_decision: bool = True  # if not, it has no curves, and its tint is deepest at its peak
    sigmoid: tuple[float, float] | None = None  # Platt's slope and shift: the tint shows P
    has_margins: bool = True  # if not, f has no scale of its own, and its zero is drawn inclusively
    tube: float | None = None  # in regression, ε; f is then a curve over x₁

    def at(self, places: Matrix) -> Vector:
        """f at (n, 2) places, in the model's units. It is NaN where the map is undefined."""
        inputs = self.space.inputs(places)
        with np.errstate(over="ignore", invalid="ignore"):
            f = bounded(self.function.at(np.nan_to_num(inputs).T), keeps_nan=False)
        return np.where(np.isnan(inputs).any(axis=1), np.nan, f)

    @property
    def is_product(self) -> bool:
        """Whether it is a slice that is as quick to draw as a model of two features."""
        space = self.space
        is_whole = len(space.held) > len(space.slots) == 2 and not space.feature_map
        return is_whole and self.function.space.form.factorizes

    @property
    def cost(self) -> float:
        """Roughly the nanoseconds that a node of the grid takes."""
        if self.space.is_plain or self.is_product or self.space.features == 1:
            return self.function.grid_cost()
        return (300 + 2.0 * len(self.function.weights)) * (1 + len(self.space.held) / 8)


def bounded(f: Matrix, keeps_nan: bool) -> Matrix:
    return np.nan_to_num(f, copy=False, nan=np.nan if keeps_nan else 0, posinf=1e300, neginf=-1e300)


@dataclass(frozen=True, eq=False)
class Field:
    viewport: Viewport
    tint: NDArray[np.uint8]  # rows from the top; 0 is f ≤ −1, 127 is f = 0, 254 is f ≥ 1
    boundary: list[Matrix]  # polylines in user units
    positive_margin: list[Matrix]
    negative_margin: list[Matrix]
    is_exact: bool
    peak: float  # the greatest |f| in view
    is_by_class: bool = False  # the tint holds each node's class, as `regions` has it
    is_probability: bool = False  # the tint holds P(+1)
    is_tube: bool = False  # the margins are the edges of a tube round a curve
    even: list[Matrix] | None = None  # where P = 0.5
    f: Matrix | None = None  # at the tint's nodes, with rows from the bottom
    graph: tuple[Matrix, ...] = ()  # with one feature, the curve of f


def _with_anchors(nodes: Vector, anchors: Vector) -> Vector:
    return np.union1d(nodes, anchors[(nodes[0] < anchors) & (anchors < nodes[-1])])


def evaluate(surface: Surface, x1: Vector, x2: Vector) -> Generator[None, None, Matrix]:
    """f at the nodes: finite, but for NaN where a map is undefined or breaks."""
    if surface.is_product:
        held, free = np.array(surface.space.held), [k for _, k in surface.space.slots]
        surface = Surface(surface.function.sliced(held, free), Embedding(surface.space.scaling))
    space, f = surface.space, np.empty((len(x2), len(x1)))
    if space.is_plain:
        (mean1, mean2), (scale1, scale2) = space.scaling
        yield from surface.function.on_grid((x1 - mean1) / scale1, (x2 - mean2) / scale2, f)
        return bounded(f, keeps_nan=False) if surface.function.can_overflow else f
    nodes = np.dstack(np.meshgrid(x1, x2 if space.features > 1 else x2[:1]))
    values = f[: len(nodes)]
    stride = max(1, int(5e6 / (surface.cost * len(x1))))
    for start in range(0, len(nodes), stride):
        part = nodes[start : start + stride]
        values[start : start + stride] = surface.at(part.reshape(-1, 2)).reshape(part.shape[:2])
        yield
    if space.can_break:
        blank_breaks(surface.at, nodes, values)
    f[len(nodes) :] = values[0]
    return f


def unbroken(surface: Surface, x: Vector) -> list[Matrix]:
    """With one feature: the runs of these places over which f is continuous."""
    places = np.c_[x, np.zeros(len(x))]
    if not surface.space.feature_map:
        return [places]
    cuts = np.flatnonzero(is_broken(surface.at, places[:-1], places[1:])) + 1
    return [run for run in np.split(places, cuts) if len(run) > 1]


def _graph(
    surface: Surface, viewport: Viewport, exact: bool, shift: float = 0.0
) -> Iterator[Matrix]:
    """The curve of f + shift over the horizontal axis, in the user's units if it is a target's."""
    x = viewport.nodes(0.5 if exact else 3)[0]
    x = _with_anchors(x, surface.anchors[:1000, 0]) if exact else x
    (_, mean), (_, scale) = Scaling.identity(2) if surface.tube is None else surface.space.scaling
    low, high = viewport.extent.x2
    far = 20 * (high - low)  # beyond it a painter would choke, and a pixel does not notice
    for run in unbroken(surface, x):
        with np.errstate(over="ignore"):
            f = ((surface.at(run) + shift) * scale + mean).clip(low - far, high + far)
        yield from thinned([np.c_[run[:, 0], f]], viewport.pixel, 4)


def _unresolved(
    surface: Surface, x1: Vector, x2: Vector, f: Matrix
) -> Generator[None, None, Mask | None]:
    """Regions where f is nothing but rounding. With b = 0 an RBF has them far from its points."""
    function = surface.function
    if function.has_explicit_features or function.offset != 0:
        return None
    terms: Matrix | float = float(np.abs(function.weights).sum())
    if function.has_positive_terms:
        magnitudes = replace(function, weights=np.abs(function.weights))
        terms = yield from evaluate(surface._replace(function=magnitudes), x1, x2)
    noise = np.pad(np.abs(f) <= 1e-13 * terms + 1e-15, 1, constant_values=True)
    # A mere line of zeros is a true boundary.
    region = noise[1:-1, 1:-1] & noise[2:, 1:-1] & noise[:-2, 1:-1]
    region &= noise[1:-1, 2:] & noise[1:-1, :-2]
    grown = np.pad(region, 1)
    near = grown[2:, 1:-1] | grown[:-2, 1:-1] | grown[1:-1, 2:] | grown[1:-1, :-2]
    unresolved: Mask = region | (near & noise[1:-1, 1:-1])
    return unresolved


def tint_of(strength: Matrix) -> NDArray[np.uint8]:
    """From values between −1 and 1, with rows from the bottom. NaN has no side."""
    levels = 127.5 + 127 * strength[::-1]
    levels[np.isnan(levels)] = 127
    return levels.astype(np.uint8)


def _rise(f: Matrix) -> Matrix:
    """How much f changes from a row to the next. On a draft `np.gradient` is slow."""
    rise = np.empty_like(f)
    rise[1:-1] = 0.5 * (f[2:] - f[:-2])
    rise[0], rise[-1] = f[1] - f[0], f[-1] - f[-2]
    return np.abs(rise, out=rise)


def _sided(f: Matrix, deepest: float | Matrix) -> Matrix:
    """From −1 to 1: a step at f = 0, and deeper with |f|.

    The step is one cell wide and follows the distance to the boundary, so it is smooth when spread.
    """
    with np.errstate(all="ignore"):
        step = (f / (_rise(f) + _rise(f.T).T)).clip(-1, 1)
        sided: Matrix = _PALEST * step + (1 - _PALEST) * (f / deepest).clip(-1, 1)
    return sided


def draft_step(cost: float, viewport: Viewport) -> float:
    """A spacing at which the field is ready within a frame."""
    work = cost * viewport.width * viewport.height
    return min(max(DRAFT_STEP, math.sqrt(work / _DRAFT_NANOSECONDS)), 40.0)


def field_of(
    surface: Surface | None, viewport: Viewport | None, exact: bool
) -> Generator[None, None, Field | None]:
    if not (surface and viewport):
        return None
    if surface.tube is not None:
        return _curve(surface, surface.tube, viewport, exact)
    step = 1 if exact else draft_step(surface.cost, viewport)
    drawn = yield from field(surface, viewport, step)
    if surface.space.features > 1:
        return drawn
    return replace(drawn, graph=tuple(_graph(surface, viewport, exact)))


def _curve(surface: Surface, tube: float, viewport: Viewport, exact: bool) -> Field:
    curves = [list(_graph(surface, viewport, exact, side * tube)) for side in (0, 1, -1)]
    blank = np.full((2, 2), 127, np.uint8)
    return Field(viewport, blank, curves[0], curves[1], curves[2], exact, 0.0, is_tube=True)


def _levels(surface: Surface) -> list[float | None]:
    """Of the boundary, the two margins and P = 0.5."""
    if not (surface.is_decision and surface.function.weights.any()):
        return [None] * 4
    slope, shift = surface.sigmoid or (0.0, 0.0)
    even = -shift / slope if slope else None
    if not surface.has_margins:
        return [-surface.resolution, None, None, even]
    # Just inside ±1: a peak or a plateau of exactly 1 then has a clean outline.
    return [0.0, 1 - surface.resolution, surface.resolution - 1, even]


def field(surface: Surface, viewport: Viewport, step: float) -> Generator[None, None, Field]:
    """Sample f every `step` pixels. At a step of 1 every curve is within a pixel of the truth."""
    is_affine = surface.space.features == 2 and not surface.space.feature_map
    planar = surface.function.is_planar and is_affine  # interpolation is exact
    step = DRAFT_STEP if planar and not surface.sigmoid else step
    even1, even2 = x1, x2 = viewport.nodes(step)
    pixel, (slope, shift) = viewport.pixel, surface.sigmoid or (0.0, 0.0)
    if step == 1:
        anchors = surface.anchors[:_MOST_ANCHORS]
        x1, x2 = _with_anchors(x1, anchors[:, 0]), _with_anchors(x2, anchors[:, 1])
    with np.errstate(over="ignore", invalid="ignore"):
        f = yield from evaluate(surface, x1, x2)
    unresolved = yield from _unresolved(surface, x1, x2, f)

    boundary, positive, negative, even = yield from curves_at(
        tracer(x1, x2, f, unresolved), _levels(surface), pixel, 5 if step == 1 or planar else 2
    )
    z = f if unresolved is None else np.where(unresolved, 0, f)
    if step == 1:
        rows, columns = x2.searchsorted(even2), x1.searchsorted(even1)
        kept = np.ix_(rows[::2], columns[::2])
        f, z = f[kept], z[kept]
    peak = float(np.fmax.reduce(abs(f), None, initial=0))
    if surface.sigmoid:
        tint = tint_of(np.tanh((slope * f + shift) / 2))
    elif not surface.is_decision:
        tint = tint_of(f / (peak or 1.0))
    elif surface.has_margins:
        # With a small C, f never nears ±1. Where it is only rounding, it has no side.
        tint = tint_of(_sided(z, min(1.0, peak)))
    else:
        inside = f + surface.resolution
        tint = tint_of(
            np.where(inside < 0, 0.5, 1)
            * _sided(inside, np.fmax.reduce(abs(inside[inside > 0]), initial=0))
        )
    is_exact = (planar and not surface.sigmoid) or step == 1
    return Field(
        viewport,
        tint,
        boundary,
        positive,
        negative,
        is_exact,
        peak,
        is_probability=surface.sigmoid is not None,
        even=even if slope else None,
        f=f,
    )
