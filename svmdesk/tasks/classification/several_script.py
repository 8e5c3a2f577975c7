"""The scikit-learn script for several classes."""

from svmdesk.base.arrays import Vector
from svmdesk.document.scene import Scene
from svmdesk.readout.script import COLOURS, Script, plot_classes
from svmdesk.svm.classes import places

_AGAINST_THE_REST = """\
classes = np.unique(t)
machines = [{machine}.fit(Z, t == k, sample_weight=weights) for k in classes]


def predict(points):
    fs = [each.decision_function((points - mean) / scale) for each in machines]
    return classes[np.argmax(fs, axis=0)]
"""
_FIT = """\
machine = {machine}.fit(Z, t, sample_weight=weights)


def predict(points):
    return machine.predict((points - mean) / scale)
"""
_PLOT = f"""\
regions = predict(nodes).reshape(x1.shape)
plt.contourf(x1, x2, regions, np.arange(0.5, 9), colors={COLOURS!r}, alpha=0.2)
"""


def class_numbers(labels: Vector) -> Vector:
    return (places(labels) + 1).astype(float)


def several_class_script(scene: Scene, kind: str, machine: str, is_by_vote: bool) -> Script:
    """`kind` is scikit-learn's class, and `machine` the source of a call to it."""
    fit = (_FIT if is_by_vote else _AGAINST_THE_REST).format(machine=machine)
    plot = _PLOT + plot_classes(scene, class_numbers)
    return Script(f"from sklearn.svm import {kind}", fit, plot, spelled=class_numbers)
