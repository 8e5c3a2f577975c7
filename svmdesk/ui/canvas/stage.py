"""What a layer has to draw from."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from svmdesk.base.arrays import Indices, Mask, Matrix, Vector
from svmdesk.document.planes import opacities
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Field
from svmdesk.readout.rows import Rows
from svmdesk.tasks.task import Outcome
from svmdesk.ui.painting.drawing import Stamp, stamp_at
from svmdesk.ui.painting.marks import radius_for, sizes_for
from svmdesk.ui.painting.projection import Projection, within
from svmdesk.workspace.placing import Placing
from svmdesk.workspace.workspace import Workspace

PROVISIONAL_OPACITY = 0.45


@dataclass(frozen=True, eq=False)
class Stage:
    """One frame. `binary` and `field` may trail `scene`; `rows` are joined to it by id."""

    painter: QPainter
    projection: Projection
    exposed: QRectF
    vector: bool
    workspace: Workspace
    provisional: bool
    pointer: QPointF | None
    is_figure: bool  # so no banner or status bar stands beside it

    @property
    def scene(self) -> Scene:
        return self.workspace.scene

    @property
    def placing(self) -> Placing:
        return self.workspace.placing

    @property
    def rows(self) -> Rows:
        return self.workspace.rows

    @property
    def binary(self) -> Outcome | None:
        """Of the two-class problem in view."""
        return self.workspace.binary

    @property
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

    @cached_property
    def radius(self) -> float:
        squeeze = max(1.0, 400 / max(self.projection.rect.height(), 1))
        return radius_for(round(len(self.scene.points) * squeeze**2))

    @property
    def is_crowded(self) -> bool:
        return len(self.scene.points) > 1000

    @property
    def ring_radius(self) -> float:
        return 1.55 * self.radius + 1.6

    @cached_property
    def pixels(self) -> Matrix:
        return self.projection.to_pixels(self.placing.places)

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

    def by_size(self, rows: Indices) -> Iterator[tuple[float, Indices]]:
        """The largest first, so that it hides no other."""
        if (weights := self.scene.points.weights) is None:
            yield 1.0, rows
            return
        sizes = sizes_for(weights[rows])
        for size in np.unique(sizes)[::-1].tolist():
            yield size, rows[sizes == size]

    def stamp(self, stamp: Stamp, rows: Mask) -> None:
        """It keeps its distance from a marker that is larger or smaller."""
        for size, chosen in self.by_size(np.flatnonzero(rows & self.in_view)):
            sized = stamp._replace(radius=stamp.radius + 1.25 * self.radius * (size - 1))
            stamp_at(self.painter, sized, self.pixels.take(chosen, axis=0), self.vector)

    def dim_if_provisional(self) -> None:
        self.painter.setOpacity(PROVISIONAL_OPACITY if self.provisional else 1.0)
