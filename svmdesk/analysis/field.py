"""f over the visible plane: a tint, and the curves f = 0 and f = ±1."""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmdesk.document.scene import Scaling, Window
from svmdesk.solver.types import DOT, GAUSSIAN, Mask, Matrix, Vector

if TYPE_CHECKING:
    from svmdesk.svm.decision import Decision

DRAFT_STEP = 6  # pixels between nodes while the scene is changing
_DRAFT_NANOSECONDS = 6e6
_CHORD_ERROR = 0.06  # pixels, for each pass of `_thinned`
_MOST_ANCHORS = 150


class Viewport(NamedTuple):
    window: Window
    width: int  # pixels
    height: int


class Surface(NamedTuple):
    """A function to draw."""

    function: "Decision"
    space: Scaling
    resolution: float = 0.0  # of f
    anchors: Matrix = np.empty((0, 2))  # points that the margins must not miss, in user units
    saturates: bool = True  # the tint is deepest from |f| = 1, and not just at the peak


@dataclass(frozen=True, eq=False)
class Field:
    viewport: Viewport
    tint: NDArray[np.uint8]  # rows from the top; 0 is f ≤ −1, 127 is f = 0, 254 is f ≥ 1
    boundary: list[Matrix]  # polylines in user units
    positive_margin: list[Matrix]
    negative_margin: list[Matrix]
    is_exact: bool
    peak: float  # the greatest |f| in view


def _nodes(span: tuple[float, float], pixels: int, step: float) -> Vector:
    return np.linspace(*span, math.ceil(pixels / step) + 1)


def _with_anchors(nodes: Vector, anchors: Vector) -> Vector:
    return np.union1d(nodes, anchors[(nodes[0] < anchors) & (anchors < nodes[-1])])


def evaluate(surface: Surface, x1: Vector, x2: Vector) -> Generator[None, None, Matrix]:
    (mean1, mean2), (scale1, scale2) = surface.space
    f = np.empty((len(x2), len(x1)))
    yield from surface.function.on_grid((x1 - mean1) / scale1, (x2 - mean2) / scale2, f)
    return f


def _unresolved(
    surface: Surface, x1: Vector, x2: Vector, f: Matrix
) -> Generator[None, None, Mask | None]:
    """Regions where f is nothing but rounding. With b = 0 an RBF has them far from its points."""
    function = surface.function
    if function.space.form.kind == DOT or function.offset != 0:
        return None
    terms: Matrix | float = float(np.abs(function.weights).sum())
    if function.space.form.kind == GAUSSIAN:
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


def _thinned(line: Matrix, pixel: Vector, passes: int) -> Matrix:
    """Drop alternate vertices that lie on the chord of their neighbours. NaN parts the lines."""
    for _ in range(passes):
        points = line / pixel
        before, middle, after = points[:-2:2], points[1:-1:2], points[2::2]
        (ux, uy), (vx, vy) = (middle - before).T, (after - middle).T
        flat = np.abs(ux * vy - uy * vx) <= _CHORD_ERROR * np.hypot(ux + vx, uy + vy)
        keep = np.ones(len(line), bool)
        keep[1:-1:2] = ~(flat & (ux * vx + uy * vy >= 0))
        line = line[keep]
    return line


def _split(line: Matrix) -> list[Matrix]:
    breaks = [-1, *np.flatnonzero(np.isnan(line[:, 0])).tolist(), len(line)]
    return [line[start + 1 : stop] for start, stop in pairwise(breaks)]


def _tint(f: Matrix, deepest: float) -> NDArray[np.uint8]:
    strength = np.clip(f[::-1] / (deepest or 1.0), -1, 1)
    return (127.5 + 127 * strength).astype(np.uint8)


def tint_regions(field: Field) -> Iterator[tuple[int, list[Matrix]]]:
    """For a few levels, outwards from f = 0, the outlines of where the tint is at least as strong.

    Coordinates run from 0 to 1, from the top left.
    """
    from contourpy import contour_generator

    across, down = (np.linspace(0, size - 1, min(size, 130)).round() for size in field.tint.T.shape)
    strength = field.tint[np.ix_(down.astype(int), across.astype(int))] - 127.0
    for side in (1, -1):
        regions = contour_generator(across / across[-1], down / down[-1], side * strength)
        for low, high in pairwise(np.linspace(0.15, 1, 17) ** 1.5 * 127):
            outlines = [
                _thinned(points[start:stop], np.full(2, 1 / 60), 3)
                for points, offsets in zip(*regions.filled(low, np.inf), strict=True)
                for start, stop in pairwise(offsets)
            ]
            yield 127 + side * round(high), outlines


def _draft_step(surface: Surface, viewport: Viewport) -> float:
    """A spacing at which the field is ready within a frame."""
    work = surface.function.grid_cost() * viewport.width * viewport.height
    return min(max(DRAFT_STEP, math.sqrt(work / _DRAFT_NANOSECONDS)), 40.0)


def field_of(
    surface: Surface | None, viewport: Viewport | None, exact: bool
) -> Generator[None, None, Field | None]:
    if not (surface and viewport):
        return None
    return (yield from field(surface, viewport, 1 if exact else _draft_step(surface, viewport)))


def field(surface: Surface, viewport: Viewport, step: float) -> Generator[None, None, Field]:
    """Sample f every `step` pixels. At a step of 1 every curve is within a pixel of the truth."""
    from contourpy import contour_generator

    (across, up), width, height = viewport
    form = surface.function.space.form
    planar = form.kind == DOT and form.degree == 1  # interpolation is exact
    step = 2 * DRAFT_STEP if planar else step
    even1, even2 = x1, x2 = _nodes(across, width, step), _nodes(up, height, step)
    pixel = np.array([(across[1] - across[0]) / width, (up[1] - up[0]) / height])
    if step == 1:
        anchors = surface.anchors[:_MOST_ANCHORS]
        x1, x2 = _with_anchors(x1, anchors[:, 0]), _with_anchors(x2, anchors[:, 1])
    with np.errstate(over="ignore", invalid="ignore"):
        f = yield from evaluate(surface, x1, x2)
    unresolved = yield from _unresolved(surface, x1, x2, f)
    if form.degree > 1:
        f = np.nan_to_num(f, copy=False, posinf=1e300, neginf=-1e300)

    curves = []
    z = f if unresolved is None else np.ma.masked_array(f, unresolved)
    contours = contour_generator(x1, x2, z, line_type="ChunkCombinedNan")
    # Just inside ±1: a peak or a plateau of exactly 1 then has a clean outline.
    margin = 1 - surface.resolution
    for level in (0.0, margin, -margin):
        yield
        line = contours.lines(level)[0][0] if surface.function.weights.any() else None
        passes = 5 if step == 1 or planar else 2
        curves.append([] if line is None else _split(_thinned(np.asarray(line), pixel, passes)))
    if step == 1:
        rows, columns = x2.searchsorted(even2), x1.searchsorted(even1)
        f = f[np.ix_(rows[::2], columns[::2])]
    (boundary, positive, negative), peak = curves, float(np.abs(f).max())
    # With a small C, f never nears ±1; the classes must show all the same.
    tint = _tint(f, min(1.0, peak) if surface.saturates else peak)
    return Field(viewport, tint, boundary, positive, negative, planar or step == 1, peak)
