"""The shortest segment between the classes' convex hulls."""

import math

import numpy as np

from svmdesk.document.scene import Scene
from svmdesk.field.hulls import Hulls, class_hulls
from svmdesk.svm.training import solve


def hulls_and_gap(scene: Scene) -> Hulls:
    """Normalized per class, the hard margin's α are the weights of the segment's ends."""

    hulls = class_hulls(scene)
    corners = np.concatenate([hulls.positive, hulls.negative])
    t = np.repeat([1, -1], [len(hulls.positive), len(hulls.negative)])
    fit = solve(scene.axes_scaling.forward(corners), t, C=math.inf)
    if fit.status != "optimal":
        return hulls
    weights = 2 * fit.alpha / fit.alpha.sum() * np.array([t > 0, t < 0])
    return hulls._replace(gap=weights @ corners)
