"""Everything that follows from one scene and its fit, whatever part of the plane is in view."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from svmdesk.document.scene import Scene
from svmdesk.field.grids import Surface
from svmdesk.readout.notices import Notice, explain
from svmdesk.readout.rows import Role, Rows
from svmdesk.readout.summary import Figure, summarize
from svmdesk.svm.kernels import Linear
from svmdesk.svm.posing import Posed, as_columns
from svmdesk.teaching.hulls import Hulls, class_hulls

if TYPE_CHECKING:
    from svmdesk.svm.fit import Fit
    from svmdesk.svm.training import Progress


@dataclass(frozen=True, eq=False)
class Report:
    scene: Scene
    fit: "Fit"
    rows: Rows
    figures: dict[str, Figure]
    notices: tuple[Notice, ...]
    hulls: Hulls | None  # where they explain the status

    @staticmethod
    def of(scene: Scene, fit: "Fit") -> "Report":
        rows, in_plane = Rows.of(scene.points, fit), isinstance(fit.kernel, Linear)
        hulls = class_hulls(scene.points) if fit.conflict is not None and in_plane else None
        return Report(scene, fit, rows, summarize(scene, fit, rows), explain(scene, fit), hulls)

    @cached_property
    def surface(self) -> Surface | None:
        if not self.fit.function:
            return None
        free = self.scene.points.X[np.flatnonzero(self.rows.role == int(Role.FREE))]
        return Surface(self.fit.function, self.scene.model.space, self.fit.resolution, free)


def posed_of(scene: Scene) -> Posed:
    """A scene was checked as it was made, so this is quicker than `pose`."""
    model, columns = scene.model, as_columns(scene.training_points)
    t = np.ascontiguousarray(scene.points.t, float)
    return Posed(model.kernel, float(model.penalty), columns, t, scene.points.ids, None, t)


def training(scene: Scene, start: object = None) -> "Generator[Progress | None, None, Fit]":
    from svmdesk.svm.training import train

    return train(posed_of(scene), start)
