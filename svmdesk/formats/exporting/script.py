"""A short scikit-learn script that reproduces a scene. Users' text enters only through `repr`."""

import re
import textwrap
from collections.abc import Iterator

import numpy as np

from svmdesk.document.feature_map import CONSTANTS, FUNCTIONS
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.formats.exporting.script_planes import margin_plot, onto_slice
from svmdesk.readout.script import SCALED, Script
from svmdesk.svm.options import PENALTY
from svmdesk.svm.status import Status
from svmdesk.tasks.task import Outcome

_FAR = 30  # from the origin, LIBSVM's single-precision kernel values begin to show
_SCRIPT = '''\
"""A scene from svmdesk, in scikit-learn. It needs scikit-learn and matplotlib."""

import matplotlib.pyplot as plt
import numpy as np
{imports}

plt.rcParams["text.parse_math"] = False
data = np.array([  # the features, then the {truth}
{rows}])
X, t = data[:, :-1], data[:, -1]
weights = {weights}
{test}mean, scale = np.array({mean}), np.array({scale})  # {scaling}
{inputs}
{remark}{fit}

if __name__ == "__main__":
{main}
'''
_TEST = """\
test = np.array([  # never trained on
{rows}])
X_test, t_test = test[:, :-1], test[:, -1]
"""
_MAP = '''

def phi(scaled):
    """The feature map."""
    {features}, = scaled.T
    return np.column_stack(np.broadcast_arrays(x1, {components})[1:])


Z = phi((X - mean) / scale)'''


def _inputs(model: Model) -> str:
    """The map is written from its tree, and not from its text."""
    if not model.feature_map:
        return "Z = (X - mean) / scale"
    names = "|".join([*FUNCTIONS, *CONSTANTS])
    return _MAP.format(
        features=", ".join(f"x{k + 1}" for k in range(len(model.features))),
        components=re.sub(rf"\b({names})\b", r"np.\1", ", ".join(model.feature_map.sources)),
    )


def _usable_C(outcome: Outcome) -> tuple[float, str]:
    """LIBSVM crawls under a huge C. Return one that gives the same, and a comment if it differs."""
    model, fits = outcome.scene.model, outcome.fits
    needed = float(f"{10 * max((fit.alpha / fit.weights).max() for fit in fits):.0e}")
    if any(fit.is_bound.any() for fit in fits) or not (model.hard or 0 < needed < model.C):
        return model.C, ""
    return (
        needed,
        "# No multiplier reaches C, so this is the hard margin; any larger C gives the same.\n",
    )


def _differences(outcome: Outcome) -> Iterator[str]:
    """Why scikit-learn may give another answer than svmdesk."""
    if not outcome.scene.model.kernel.is_mercer:
        yield "the sigmoid makes the problem non-convex, and each finds its own stationary point"
    if not all(fit.alpha_is_unique for fit in outcome.fits):
        yield "α is not unique, so other points may be support vectors, with the same f"
    if any(notice.key == "loose_level" for notice in outcome.notices):
        yield "one side has no free support vector, so b is not unique"
    if outcome.status is Status.PRECISION_LIMIT:
        yield "at this scale rounding keeps both solvers from the optimum"


def _rows(model: Model, points: Points, script: Script) -> str:
    table = np.c_[points.columns(model.features), script.spelled(model.truth(points))]
    return "".join(f"    {row!r},\n" for row in table.tolist())


def _main(outcome: Outcome, script: Script) -> Iterator[str]:
    scene = outcome.scene
    (measure, value), is_tested = script.measure, len(scene.test_points) > 0
    support = f'"support vectors:", len({script.support}), ' if script.support else ""
    yield f'print({support}"training {measure}:", {value.format(X="X", t="t")})'
    if is_tested:
        yield f'print("test {measure}:", {value.format(X="X_test", t="t_test")})'
    if scene.in_margin_plane:
        yield margin_plot(outcome, script)
        return
    if scene.is_slice and set(scene.outlook.plane) <= set(scene.model.columns):
        yield from onto_slice(outcome, script)
    elif not scene.plane_shows_model:
        yield "# There is no plot: the axes are not both among the columns that the model uses."
        return
    if scene.embedding.can_break:
        yield "# There is no plot: this map may have poles, where contours would be false."
        return
    x1, x2 = ((*span, 200) for span in scene.extent)
    yield f"x1, x2 = np.meshgrid(np.linspace{x1}, np.linspace{x2})"
    if scene.is_on_a_line:
        yield "nodes, X = x1.reshape(-1, 1), np.c_[X, 0 * X]  # the points lie on a line"
        yield from ["test = test * [1, 0]"] * is_tested
        yield from ["plt.plot(x1[0], f(x1[:1].T))"] * ("def f(" in script.fit)
        yield f"plt.ylim{scene.extent.x2}"
    else:
        yield "nodes = np.c_[x1.ravel(), x2.ravel()]"
    yield script.plot.rstrip()
    if is_tested:
        yield 'plt.scatter(test[:, 0], test[:, 1], facecolors="none", edgecolors="grey")'
    equal = scene.has_equal_axes
    across, up = (scene.column_names[k] or f"x{k + 1}" for k in scene.outlook.plane)
    up = "f" if scene.is_on_a_line else up
    aspect = scene.axes_scaling.scale[0] / scene.axes_scaling.scale[1] if equal else "auto"
    yield f"plt.gca().set(title={scene.title!r}, xlabel={across!r}, ylabel={up!r})"
    yield f"plt.gca().set_aspect({aspect!r})"
    yield "plt.show()"


def as_script(outcome: Outcome) -> bytes:
    """The outcome must have a solution."""
    scene, model = outcome.scene, outcome.scene.model
    (C, remark), (mean, scale) = _usable_C(outcome), model.scaling_of(model.features)
    scaling, X = "standardization" if model.scaling else "no standardization", scene.training_points
    if (
        not (model.scaling or model.feature_map)
        and model.kernel.ignores_origin
        and abs(X).max() > _FAR
    ):
        mean, scaling = (
            tuple(X.mean(axis=0).round().tolist()),
            "a shift leaves f as it is, and spares rounding",
        )
    has_C = PENALTY in outcome.task.options
    settings = f"{model.kernel.sklearn_source}, {f'C={C!r}, ' * has_C}tol=1e-8, max_iter=20_000_000"
    script, remark = outcome.script(settings), remark * has_C
    test = _TEST.format(rows=_rows(model, scene.test_points, script))
    return _SCRIPT.format(
        imports="from sklearn.metrics import pairwise\n" * ("pairwise." in model.kernel.python)
        + script.imports,
        truth="class" if model.target is None else "target",
        rows=_rows(model, scene.points, script),
        test=test if len(scene.test_points) else "",
        weights="None" if scene.weights is None else f"np.array({scene.weights.tolist()!r})",
        mean=list(mean),
        scale=list(scale),
        scaling=scaling,
        remark=remark
        + "".join(f"# This may differ from svmdesk: {why}.\n" for why in _differences(outcome)),
        inputs=_inputs(model),
        fit=script.fit.replace(SCALED, f"phi({SCALED})") if model.feature_map else script.fit,
        main=textwrap.indent("\n".join(_main(outcome, script)), "    "),
    ).encode()
