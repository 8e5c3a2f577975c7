"""What a layer has to draw from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from dataclasses import field as dataclass_field
from functools import cached_property

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from svmdesk.base.arrays import Indices, Mask, Matrix, Vector
from svmdesk.document.outlook import Detail
from svmdesk.document.planes import opacities
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Field
from svmdesk.readout.rows import Rows
from svmdesk.tasks.task import Outcome
from svmdesk.ui.painting.drawing import (
    Stamp,
    card_for,
    draft_lines,
    polyline,
    stamp_each,
    stamp_one,
    tag,
)
from svmdesk.ui.painting.marks import radius_for, sizes_for
from svmdesk.ui.painting.projection import Projection, clipped, within
from svmdesk.workspace.placing import Placing
from svmdesk.workspace.workspace import Workspace

PROVISIONAL_OPACITY = 0.45
_SIDES = (0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)


@dataclass(frozen=True, eq=False)
class Stage:
    """One frame. `binary` and `field` may trail `scene`; `rows` are joined to it by id."""

    shared_painter: QPainter  # layers use `painter`
    projection: Projection
    exposed: QRectF
    vector: bool
    workspace: Workspace
    provisional: bool
    pointer: QPointF | None
    is_figure: bool  # so no banner or status bar stands beside it
    is_quiet: bool = False  # it is one of several panels, and another has the names
    cards: list[QRectF] = dataclass_field(default_factory=list)  # the labels drawn so far
    strokes: list[QLineF] = dataclass_field(default_factory=list)  # that a label should keep off

    @cached_property
    def painter(self) -> QPainter:
        """A layer's own until `end_layer`. Most layers have nothing to draw, and never ask."""
        self.shared_painter.save()
        self.shared_painter.setClipRect(self._clip)
        return self.shared_painter

    @cached_property
    def _clip(self) -> QRect:
        return self.projection.rect.toRect()

    def end_layer(self) -> None:
        if vars(self).pop("painter", None):
            self.shared_painter.restore()

    @cached_property
    def scene(self) -> Scene:
        return self.workspace.scene

    @cached_property
    def placing(self) -> Placing:
        return self.workspace.placing

    @cached_property
    def rows(self) -> Rows:
        return self.workspace.rows

    @cached_property
    def binary(self) -> Outcome | None:
        """Of the two-class problem in view."""
        return self.workspace.binary

    @cached_property
    def field(self) -> Field | None:
        return self.workspace.field

    @property
    def kernel_row(self) -> Field | None:
        """K(x, ·), which takes the tint's place."""
        applies = self.shows("gram") and len(self.workspace.selection)
        return self.workspace.extra("kernel_row") if applies else None

    def shows(self, overlay: str) -> bool:
        """Whether an overlay is switched on, or lit by a hovered formula."""
        return (
            self.scene.outlook.shows(overlay) or overlay == self.workspace.transient.spotlight.term
        )

    def draws(self, detail: Detail) -> bool:
        return detail not in self.scene.outlook.omitted

    @cached_property
    def radius(self) -> float:
        """Smaller in a small plot, where the same points are more of a crowd."""
        squeeze = max(1.0, 380 / max(self.projection.rect.height(), 1))
        return self.weight * radius_for(round(len(self.scene.points) * squeeze**2))

    @cached_property
    def weight(self) -> float:
        """Of marks and curves, which are lighter in a narrow panel."""
        return 0.78 if self.projection.rect.width() < 400 else 1.0

    @property
    def is_sparse(self) -> bool:
        return len(self.scene.points) <= 60

    @property
    def is_crowded(self) -> bool:
        return len(self.scene.points) > 1000

    @property
    def ring_radius(self) -> float:
        return 1.75 * self.radius + 0.2

    @cached_property
    def pixels(self) -> Matrix:
        return self.projection.to_pixels(self.placing.places)

    @cached_property
    def test_pixels(self) -> Matrix:
        """Empty while their f is on its way."""
        points = self.scene.test_points
        if not len(points):
            return np.empty((0, 2))
        if not (margin := self.placing.margin):
            return self.projection.to_pixels(self.placing.places_of(points))
        placed, f = self.workspace.extra("test_f") or (None, None)
        if placed is not points:
            return np.empty((0, 2))
        return self.projection.to_pixels(margin.places_of(points, f))

    @cached_property
    def in_view(self) -> Mask:
        area = self.exposed.intersected(self.projection.rect).adjusted(-70, -70, 70, 70)
        return within(area, self.pixels)

    @cached_property
    def opacities(self) -> Vector:
        return opacities(self.scene, self.scene.points)

    def fading(self, rows: Indices, shares: Vector) -> Iterator[Indices]:
        """The rows in batches, the faintest first, each with the painter at its opacity."""
        full = self.painter.opacity()
        for share in np.unique(shares[rows]).tolist() if self.scene.is_slice else [1.0]:
            self.painter.setOpacity(full * share)
            yield rows[shares[rows] == share] if self.scene.is_slice else rows
        self.painter.setOpacity(full)

    def size_of(self, row: int) -> float:
        return next(self.by_size(np.array([row])))[0]

    def stamp_one(self, stamp: Stamp, row: int) -> None:
        """Much quicker than `stamp`, for the point that is in the hand."""
        if self.in_view[row]:
            x, y = self.pixels[row].tolist()
            stamp_one(self.painter, stamp, x, y, self.vector)

    def grown(self, stamp: Stamp, size: float) -> Stamp:
        """A stamp keeps its distance from a marker that is larger or smaller."""
        return Stamp(stamp.paint, stamp.radius + 1.25 * self.radius * (size - 1), stamp.variant)

    def by_size(self, rows: Indices) -> Iterator[tuple[float, Indices]]:
        """The largest first, so that it hides no other."""
        if (weights := self.scene.points.weights) is None:
            yield 1.0, rows
            return
        sizes = sizes_for(weights[rows])
        for size in np.unique(sizes)[::-1].tolist():
            yield size, rows[sizes == size]

    def stamp(self, stamp: Stamp, rows: Mask) -> None:
        self.stamp_each([stamp], rows)

    def stamp_each(self, stamps: Sequence[Stamp], numbers: Indices | Mask) -> None:
        """Each row's stamp, counted from 1, with 0 for none."""
        rows = (numbers * self.in_view).nonzero()[0]
        for size, chosen in self.by_size(rows) if len(rows) else ():
            sized = stamps if size == 1 else [self.grown(stamp, size) for stamp in stamps]
            pixels = self.pixels.take(chosen, axis=0)
            stamp_each(self.painter, sized, numbers[chosen] - 1, pixels, self.vector)

    def curves(self, lines: Sequence[Matrix], pen: QPen, is_exact: bool) -> None:
        """Lines in the user's units. A draft is drawn roughly, unless that would show."""
        placed = [self.projection.to_pixels(line) for line in lines]
        if is_exact or self.provisional or self.is_figure:
            for line in placed:
                polyline(self.painter, pen, line, self.vector)
        elif placed:
            draft_lines(self.painter, pen, placed)

    def under(self, cards: Sequence[QRectF], pixels: Matrix) -> Mask:
        """Which of the markers at these places are touched."""
        reach, touched = self.radius + 2, np.zeros(len(pixels), bool)
        for card in cards:
            touched |= within(card.adjusted(-reach, -reach, reach, reach), pixels)
        return touched

    def cost(self, card: QRectF) -> int:
        """The points that a card would cover. Another card counts as many, a stroke as one."""
        covered = (self.under([card], each).sum() for each in (self.pixels, self.test_pixels))
        crossed = sum(clipped(line, card) is not None for line in self.strokes)
        return int(sum(covered)) + crossed + 50 * sum(map(card.intersects, self.cards))

    def claim(self, cards: Iterable[QRectF]) -> QRectF:
        """The first of these places that is free, or else the freest."""
        tried = []
        for card in cards:
            tried.append((self.cost(card), card))
            if not tried[-1][0]:
                break
        self.cards.append(min(tried, key=lambda each: each[0])[1])
        return self.cards[-1]

    def label(
        self,
        text: str,
        anchor: QPointF,
        gap: float,
        side: tuple[float, float] = (0, -1),
        colour: QColor | None = None,
        size: int = 14,
    ) -> None:
        """Beside a place: on this side of it, unless that would cover a point."""
        card = self.claim(
            card_for(text, anchor + QPointF(*each) * gap, each, self.projection.rect, size)
            for each in (side, *_SIDES)
        )
        tag(self.painter, text, card.center(), colour=colour, size=size)

    def label_along(self, text: str, anchors: Matrix, colour: QColor) -> None:
        """Beside the first of these pixels that has a free side."""
        card = self.claim(
            card_for(text, QPointF(x, y) + QPointF(*side) * 6, side, self.projection.rect, 13)
            for x, y in anchors.tolist()
            for side in ((1, 0), (-1, 0))
        )
        tag(self.painter, text, card.center(), colour=colour, size=13)

    def note(self, text: str, colour: QColor | None = None, at_top: bool = False) -> None:
        """A remark on the whole picture, in a corner that has no points."""
        room = self.projection.rect.adjusted(4, 4, -4, -4)
        natural = card_for(text, QPointF(), (0, 0), None, 13)
        size = max(8, min(13, int(13 * room.width() / natural.width())))
        left, right, step = room.left(), room.right(), natural.height() + 1
        edges = [(room.bottom(), -1), (room.top(), 1)][:: -1 if at_top else 1]
        card = self.claim(
            card_for(
                text,
                QPointF(x, y + inwards * row * step),
                (0, inwards),
                room.adjusted(-3, -3, 3, 3),
                size,
            )
            for y, inwards in edges
            for x in ((right, left) if at_top else (left, right))
            for row in range(3)
        )
        tag(self.painter, text, card.center(), colour=colour, size=size)

    def dim_if_provisional(self) -> None:
        if self.provisional:
            self.painter.setOpacity(PROVISIONAL_OPACITY)
