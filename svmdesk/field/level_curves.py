"""The curves along which a grid of values has given levels, traced by contourpy."""

from collections.abc import Generator, Iterable, Sequence
from itertools import islice, pairwise
from typing import TYPE_CHECKING

import numpy as np

from svmdesk.base.arrays import Mask, Matrix, Vector

if TYPE_CHECKING:
    from contourpy import ContourGenerator

_CHORD_ERROR = 0.06  # pixels, for each pass of `thinned`
_GAP = np.full((1, 2), np.nan)


def tracer(x1: Vector, x2: Vector, z: Matrix, unknown: Mask | None = None) -> "ContourGenerator":
    """No curve crosses a cell where z is `unknown` or not finite.

    On a draft's grid `contour_generator` takes longer over its masked arrays than the tracing does.
    """
    from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

    across, up = np.empty((2, *z.shape))
    across[:], up[:] = x1, x2[:, None]
    left_out = ~np.isfinite(z) if unknown is None else ~np.isfinite(z) | unknown
    return SerialContourGenerator(
        across,
        up,
        z,
        left_out,
        corner_mask=True,
        line_type=LineType.Separate,
        fill_type=FillType.OuterOffset,
        quad_as_tri=False,
        z_interp=ZInterp.Linear,
    )


def lines_at(traced: "ContourGenerator", level: float) -> list[Matrix]:
    return list(map(np.asarray, traced.lines(level)))


def thinned(lines: Sequence[Matrix], pixel: Vector, passes: int) -> list[Matrix]:
    """Drop alternate vertices that lie on the chord of their neighbours."""
    if not lines:
        return []
    # All at once, and as complex numbers: the time goes on numpy's calls, and not on their size.
    joined = np.concatenate([part for line in lines for part in (line, _GAP)])
    places = joined[:, 0] / pixel[0] + 1j * (joined[:, 1] / pixel[1])
    kept = np.arange(len(joined))
    for _ in range(passes):
        here = places[kept]
        steps = here[1:] - here[:-1]
        before, after = steps[:-1:2], steps[1::2]
        turn, needed = before.conj() * after, np.ones(len(kept), bool)
        is_flat = abs(turn.imag) <= _CHORD_ERROR * abs(before + after)
        needed[1:-1:2] = ~(is_flat & (turn.real >= 0))
        kept = kept[needed]
    joined = joined.take(kept, axis=0)
    gaps = np.isnan(joined[:, 0]).nonzero()[0].tolist()
    return [joined[start + 1 : stop] for start, stop in pairwise([-1, *gaps])]


def curves_at(
    traced: "ContourGenerator", levels: Iterable[float | None], pixel: Vector, passes: int
) -> Generator[None, None, list[list[Matrix]]]:
    """Thinned lines for each level, and none for None."""
    found = []
    for level in levels:
        yield
        found.append([] if level is None else lines_at(traced, level))
    thin = iter(thinned([line for lines in found for line in lines], pixel, passes))
    return [list(islice(thin, len(lines))) for lines in found]
