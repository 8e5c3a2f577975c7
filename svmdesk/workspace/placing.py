"""Where the canvas puts things, in whichever plane is shown."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmdesk.base.arrays import Matrix
from svmdesk.document.annotations import Annotation
from svmdesk.document.outlook import Extent
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.field.margin_plane import MarginPlane, components_of, frame_round
from svmdesk.readout.columns import subscript
from svmdesk.text import mark

NO_PLACING = mark(
    "A place in this plane stands for many points, so none can be placed or dragged here."
)


@dataclass(frozen=True, eq=False)
class Placing:
    scene: Scene
    margin: MarginPlane | None = None  # if f is across

    @property
    def is_overview(self) -> bool:
        """Whether two principal components stand in for the margin plane."""
        return self.scene.in_margin_plane and not self.margin

    def places_of(self, points: Points) -> Matrix:
        if self.margin:
            return self.margin.places_of(points)
        scene = self.scene
        return components_of(scene, points) if self.is_overview else scene.places_of(points)

    @cached_property
    def places(self) -> Matrix:
        if self.margin:
            return self.margin.joined_to(self.scene.points)
        return self.places_of(self.scene.points) if self.is_overview else self.scene.places

    @cached_property
    def query_places(self) -> Matrix:
        places = self.places_of(Points.of(self.scene.queries, np.ones(len(self.scene.queries))))
        # A “?” has no target but the one that is predicted.
        return places[:, [0, 0]] if self.margin and self.scene.model.target is not None else places

    @cached_property
    def flattened(self) -> tuple[Points, tuple[int, ...]]:
        """Points, and the columns that are their places."""
        scene = self.scene
        if scene.in_margin_plane:
            return scene.points.at(self.places), (0, 1)
        return scene.points, scene.axes

    @property
    def symbols(self) -> tuple[str, str]:
        """Of the axes, where they are not columns."""
        if not self.margin:
            return f"PC{subscript(1)}", f"PC{subscript(2)}"
        return "f", "PC" if self.scene.model.target is None else "t"

    @property
    def range_name(self) -> str:
        """Each plane has a range of its own in the outlook."""
        return "margin_range" if self.margin else "overview_range" if self.is_overview else "extent"

    @property
    def plane_name(self) -> str:
        across, up = self.scene.outlook.plane[:2]
        return "margin" if self.margin else "overview" if self.is_overview else f"{across},{up}"

    @property
    def annotations(self) -> list[Annotation]:
        return [each for each in self.scene.annotations if each.plane == self.plane_name]

    @property
    def extent(self) -> Extent | None:
        extent: Extent | None = getattr(self.scene.outlook, self.range_name)
        return extent

    @property
    def fitting_extent(self) -> Extent:
        if not self.scene.in_margin_plane:
            return self.scene.fitting_extent
        places = np.r_[self.places, self.query_places]
        return self.margin.frame(places) if self.margin else frame_round(places)
