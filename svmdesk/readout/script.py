"""A task's part of the exported scikit-learn script."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Vector
from svmdesk.document.scene import Scene
from svmdesk.svm.classes import places

COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#c9bb1e", "#4b3a78"]
SCALED = "(points - mean) / scale"
_MARKERS = "os^Dv*hX"


class Script(NamedTuple):
    """The script has the features X, the truth t, `weights` or None, and Z = (X − mean) / scale.

    `fit` defines `predict(points)`. `plot` also has `x1`, `x2` and `nodes`, a grid over the plane.
    `fit` scales points by the very words of SCALED, to which a feature map is then applied.
    Users' text may enter only through `repr`.
    """

    imports: str
    fit: str
    plot: str
    support: str = ""  # the rows of the support vectors
    measure: tuple[str, str] = "errors", "(predict({X}) != {t}).sum()"
    spelled: Callable[[Vector], Vector] = lambda truth: truth


def plot_classes(scene: Scene, spelled: Callable[[Vector], Vector]) -> str:
    labels = np.array(scene.points.labels)
    styles = [
        (int(code), COLOURS[k], _MARKERS[k])
        for code, k in zip(spelled(labels), places(labels), strict=True)
    ]
    return (
        f"marks = [plt.scatter(*X[t == k].T, color=c, marker=m) for k, c, m in {styles!r}]\n"
        f"plt.legend(marks, {list(map(scene.legend_text, scene.points.labels))!r})"
    )
