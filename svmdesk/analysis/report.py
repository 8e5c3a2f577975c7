"""Everything that follows from one scene and its fit, whatever part of the plane is in view."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from svmdesk.analysis.field import Surface
from svmdesk.analysis.hulls import convex_hull
from svmdesk.analysis.notices import Notice, explain
from svmdesk.analysis.rows import Role, Rows
from svmdesk.analysis.summary import Figure, summarize
from svmdesk.document.scene import Scene
from svmdesk.solver.types import Matrix
from svmdesk.svm.kernels import Linear

if TYPE_CHECKING:
    from svmdesk.svm.fit import Fit


@dataclass(frozen=True, eq=False)
class Report:
    scene: Scene
    fit: "Fit"
    rows: Rows
    figures: dict[str, Figure]
    notices: tuple[Notice, ...]
    hulls: tuple[Matrix, Matrix] | None  # of +1 and of −1, where they explain the status

    @staticmethod
    def of(scene: Scene, fit: "Fit") -> "Report":
        rows, (X, t), hulls = Rows.of(scene.points, fit), (scene.points.X, scene.points.t), None
        if fit.conflict is not None and isinstance(fit.kernel, Linear):
            hulls = convex_hull(X[t > 0]), convex_hull(X[t < 0])
        return Report(scene, fit, rows, summarize(scene, fit, rows), explain(scene, fit), hulls)

    @cached_property
    def surface(self) -> Surface | None:
        if not self.fit.function:
            return None
        free = self.scene.points.X[np.flatnonzero(self.rows.role == int(Role.FREE))]
        return Surface(self.fit.function, self.scene.model.space, self.fit.resolution, free)


def solve_scene(scene: Scene) -> Report:
    """Solve from cold, on the calling thread."""
    from svmdesk.svm.training import solve

    model = scene.model
    return Report.of(
        scene, solve(scene.training_points, scene.points.t, model.kernel, model.penalty)
    )
