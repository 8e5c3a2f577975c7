"""One scene under a series of values of one parameter."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svmdesk.document import edits
from svmdesk.document.scene import Scene
from svmdesk.svm.options import PENALTY, Number
from svmdesk.tasks.catalogue import task_of
from svmdesk.text import numbers, tr

FRAMES, MOST_FRAMES = 25, 200


def parameters_of(scene: Scene) -> list[Number]:
    """Those that can be swept, with the main one first."""
    kernel, task = scene.model.kernel, task_of(scene)
    every = (kernel.tuned, task.tuned, *kernel.parameters, *task.options)
    return list({each.name: each for each in every if isinstance(each, Number)}.values())


def _value_in(scene: Scene, parameter: Number) -> float:
    kernel = scene.model.kernel
    if parameter.name in kernel.values:
        return kernel.values[parameter.name]
    return scene.model.penalty if parameter is PENALTY else scene.model[parameter]


def _rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}") + 0.0


def usual_values(scene: Scene, parameter: Number) -> list[float]:
    """A kernel's scale depends on the data's, so its values lie round the scene's own."""
    if parameter.is_logarithmic and parameter.name in scene.model.kernel.values:
        own = _value_in(scene, parameter)
        return [_rounded(own * 10 ** (k / 2), 2) if k else own for k in range(-4, 5)]
    return list(parameter.grid or parameter.span)


class Sweep(NamedTuple):
    parameter: Number
    values: list[float]

    @staticmethod
    def between(scene: Scene, name: str, first: float, last: float, count: int = FRAMES) -> "Sweep":
        """A ValueError says what is wrong."""
        known = {key: each for each in parameters_of(scene) for key in (each.name, each.title)}
        if not (parameter := known.get(name)):
            names = ", ".join(each.name for each in parameters_of(scene))
            raise ValueError(
                tr("This model has no {name!r} to sweep, only: {names}.", name=name, names=names)
            )
        first, last = parameter.checked(first), parameter.checked(last)
        if first == last:
            raise ValueError(tr("A sweep needs two different ends."))
        is_geometric = parameter.is_logarithmic and min(first, last) > 0
        inner = (np.geomspace if is_geometric else np.linspace)(first, last, count)[1:-1].tolist()
        inner = [v * (is_geometric or abs(v) > 1e-12 * abs(last - first)) for v in inner]
        inner = [round(v) if parameter.whole else _rounded(v, 3) for v in inner]
        inner = [v for v in inner if min(first, last) < v < max(first, last)]
        return Sweep(parameter, list(dict.fromkeys([first, *inner, last])))

    @staticmethod
    def usual(scene: Scene) -> "Sweep":
        """A few values of the main parameter, among them the scene's own."""
        parameter = parameters_of(scene)[0]
        values = {*usual_values(scene, parameter), _value_in(scene, parameter)}
        return Sweep(parameter, sorted(values))

    def place_of(self, scene: Scene) -> int:
        return self.values.index(_value_in(scene, self.parameter))

    def label(self, value: float) -> str:
        return f"{self.parameter.title} = {'∞' if np.isinf(value) else numbers.exact(value)}"

    def scenes(self, scene: Scene) -> list[Scene]:
        def under(value: float) -> Scene:
            kernel, name = scene.model.kernel, self.parameter.name
            if value == _value_in(scene, self.parameter):
                return scene
            if name in kernel.values:
                return edits.set_kernel(scene, replace(kernel, **{name: value}))
            soft = edits.set_model(scene, hard=False) if self.parameter is PENALTY else scene
            return edits.set_option(soft, self.parameter, value)

        return list(map(under, self.values))
