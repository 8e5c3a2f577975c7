"""The regularization path: the solution at every tenth of a decade of C."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmdesk.base.arrays import Vector
from svmdesk.base.slices import quietly
from svmdesk.document import edits
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.svm.options import PENALTY
from svmdesk.tasks.classification.two_classes import training

LOG_C = np.log10(np.geomspace(*PENALTY.span, 71))


class Path(NamedTuple):
    """It has the first so many values of LOG_C. NaN stands where there is no exact figure."""

    points: Points
    share: NDArray[np.float32]  # [C, point]: α/C
    width: Vector
    free: Vector
    bound: Vector


def path_of(scene: Scene) -> Iterator[Path | None]:
    share = np.full((len(LOG_C), len(scene.points)), np.nan, np.float32)
    figures, fit = np.full((3, len(LOG_C)), np.nan), None
    for k, C in enumerate((10**LOG_C).tolist()):
        fit = yield from quietly(training(edits.set_model(scene, C=C, hard=False), fit))
        if fit.status in ("optimal", "stationary"):
            share[k], bound = fit.alpha / fit.bounds, np.count_nonzero(fit.is_bound)
            figures[:, k] = fit.margin_width or np.nan, np.count_nonzero(fit.alpha) - bound, bound
        yield Path(scene.points, share[: k + 1], *figures[:, : k + 1])
