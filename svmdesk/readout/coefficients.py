"""A linear model's w and b: by feature, and in the user's units."""

from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Vector
from svmdesk.document.model import Model
from svmdesk.document.scene import Scene
from svmdesk.svm.fit import Fit


class Coefficients(NamedTuple):
    w: Vector
    b: float


def input_names(scene: Scene) -> list[str]:
    """Of w's components."""
    typed = scene.model.feature_map
    return list(typed.names if typed else map(scene.column_title, scene.model.features))


def has_user_units(model: Model) -> bool:
    """Whether w and b are of z-scores, and can be turned back."""
    return bool(model.scaling and model.kernel.is_linear and not model.feature_map)


def in_model_terms(scene: Scene, fit: Fit) -> Coefficients | None:
    """A component that moves f by less than its rounding, over all the points, is zero."""
    if fit.w is None or fit.b is None:
        return None
    extent = np.maximum(np.ptp(scene.training_points, axis=0), 1e-300)
    w = np.where(np.abs(fit.w) * extent <= fit.resolution, 0.0, fit.w)
    return Coefficients(w, fit.b if abs(fit.b) > fit.resolution else 0.0)


def in_user_units(scene: Scene, fit: Fit) -> Coefficients | None:
    """wᵀx + b is f, or the predicted target, for x as it stands in the table."""
    model = scene.model
    if not (has_user_units(model) and (own := in_model_terms(scene, fit))):
        return None
    mean, scale = model.scaling_of(model.features)
    (shift,), (stretch,) = (
        ((0.0,), (1.0,)) if model.target is None else model.scaling_of((model.target,))
    )
    w = own.w / scale * stretch
    b = own.b * stretch + shift - float(w @ mean)
    return Coefficients(w, b if abs(b) > fit.resolution * stretch else 0.0)


def user_units_as_json(scene: Scene, fit: Fit) -> dict[str, object]:
    own = in_user_units(scene, fit)
    return {"user_units": {"w": own.w.tolist(), "b": own.b}} if own else {}
