"""A short scikit-learn script that reproduces a scene. Users' text enters only through `repr`."""

from collections.abc import Iterator

import numpy as np

from svmdesk.document.points import Points
from svmdesk.document.scene import Extent
from svmdesk.svm.classes import places
from svmdesk.svm.status import Status
from svmdesk.tasks.outcome import Outcome

_HEAD = '''\
"""A scene from svmdesk, in scikit-learn. It needs scikit-learn and matplotlib."""

import matplotlib.pyplot as plt
import numpy as np
{imports}

plt.rcParams["text.parse_math"] = False
data = np.array([  # {columns}
{rows}])
X, t = data[:, :2], data[:, 2]
{test}mean, scale = np.array({mean}), np.array({scale})  # {scaling}
Z = (X - mean) / scale

{remark}'''
_FOOT = """\
    plt.gca().set(title={title!r}, xlabel={across!r}, ylabel={up!r}, aspect={aspect!r})
    plt.show()
"""
_GRID = """\
    x1, x2 = np.meshgrid(np.linspace{x1}, np.linspace{x2})
    nodes = np.c_[x1.ravel(), x2.ravel()]
"""
_LEGEND = """\
    marks = [plt.scatter(*X[t == k].T, color=c, marker=m) for k, c, m in {looks!r}]
    plt.legend(marks, {classes!r})
"""
_TWO = """\
svc = SVC({settings}).fit(Z, t)


def f(points):
    return svc.decision_function((points - mean) / scale)

{probability}
if __name__ == "__main__":
    print("support vectors:", len(svc.support_), " training errors:", (t * f(X) <= 0).sum())
{test}{grid}    field = f(nodes).reshape(x1.shape)
    if np.ptp(field) > 1e-4:  # with w = 0 there is no boundary
        plt.contour(x1, x2, field, [-1, 0, 1], colors="black", linestyles=["--", "-", "--"])
    plt.scatter(*X[svc.support_].T, s=180, facecolors="none", edgecolors="black")
{legend}"""
_PLATT = '''
def probability(points):
    """P(+1 | x), by the sigmoid that svmdesk fitted. scikit-learn's own uses other folds."""
    return 1 / (1 + np.exp(-({slope!r} * f(points) + {shift!r})))

'''
_SEVERAL = """\
machine = {machine}.fit(Z, t)


def predict(points):
    return machine.predict((points - mean) / scale)


if __name__ == "__main__":
    print("training errors:", (predict(X) != t).sum())
{test}{grid}    regions = predict(nodes).reshape(x1.shape)
    plt.contourf(x1, x2, regions, np.arange(0.5, 9), colors={colours!r}, alpha=0.2)
{legend}"""
_REGRESSION = """\
svr = SVR({settings}, epsilon={epsilon!r}).fit(Z[:, :1], Z[:, 1])


def predict(x):
    return svr.predict((x[:, None] - mean[0]) / scale[0]) * scale[1] + mean[1]


if __name__ == "__main__":
    error = np.mean((predict(X[:, 0]) - X[:, 1]) ** 2)
    print("support vectors:", len(svr.support_), " mean squared error:", error)
{test}    x, tube = np.linspace{x1}, svr.epsilon * scale[1]
    plt.fill_between(x, predict(x) - tube, predict(x) + tube, alpha=0.2)
    plt.plot(x, predict(x), color="black")
    plt.scatter(*X.T)
    plt.scatter(*X[svr.support_].T, s=180, facecolors="none", edgecolors="black")
"""
_TEST = """\
test = np.array([  # never trained on
{rows}])
X_test, t_test = test[:, :2], test[:, 2]
"""
_TEST_REPORT = """\
    print("test {measure}:", {value})
    plt.scatter(*X_test.T, facecolors="none", edgecolors="grey")
"""

_COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#c9bb1e", "#4b3a78"]
_MARKERS = "os^Dv*hX"


def _usable_C(outcome: Outcome) -> tuple[float, str]:
    """LIBSVM crawls under a huge C. Return one that gives the same, and a comment if it differs."""
    model, fits = outcome.scene.model, outcome.fits
    needed = float(f"{10 * max(fit.alpha.max() for fit in fits):.0e}")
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
    if outcome.fit.status is Status.PRECISION_LIMIT:
        yield "at this scale rounding keeps both solvers from the optimum"


def _rows(points: Points, by_number: bool) -> str:
    codes = places(points.t) + 1 if by_number else points.t
    pairs = zip(points.X.tolist(), codes.tolist(), strict=True)
    return "".join(f"    [{a!r}, {b!r}, {t:.0f}],\n" for (a, b), t in pairs)


def as_script(outcome: Outcome) -> bytes:
    """The outcome must have a solution."""
    scene, model, points = outcome.scene, outcome.scene.model, outcome.scene.points
    (C, remark), (mean, scale) = _usable_C(outcome), model.space
    values = {
        "kernel": model.kernel.name,
        "C": C,
        **model.kernel.values,
        "tol": 1e-8,
        "max_iter": 20_000_000,
    }
    settings = ", ".join(f"{name}={value!r}" for name, value in values.items())
    scaling = "standardization" if model.scaling else "no standardization"
    if not model.scaling and model.kernel.ignores_origin and abs(points.X).max() > 30:
        # LIBSVM keeps kernel values in single precision.
        mean = (round(float(points.X[:, 0].mean())), round(float(points.X[:, 1].mean())))
        scaling = "a shift leaves f as it is, and spares rounding"
    x1, x2 = ((*span, 200) for span in scene.outlook.extent or Extent.around(points.X))
    place, is_tested = places(np.array(points.labels)).tolist(), len(scene.test_points) > 0
    remark += "".join(f"# This may differ from svmdesk: {why}.\n" for why in _differences(outcome))

    def tested(measure: str, value: str) -> str:
        return _TEST_REPORT.format(measure=measure, value=value) if is_tested else ""

    looks = [(k + 1 if outcome.ensemble else 1 - 2 * k, _COLOURS[k], _MARKERS[k]) for k in place]
    grid, legend = (
        _GRID.format(x1=x1, x2=x2),
        _LEGEND.format(looks=looks, classes=list(map(scene.legend_text, points.labels))),
    )
    imports, machine = "from sklearn.svm import SVC", f"SVC({settings})"
    if outcome.regression:
        imports = "from sklearn.svm import SVR"
        body = _REGRESSION.format(
            settings=settings,
            epsilon=model.epsilon,
            x1=x1,
            test=tested(
                "mean squared error", "np.mean((predict(X_test[:, 0]) - X_test[:, 1]) ** 2)"
            ),
        )
    elif outcome.ensemble:
        if model.multiclass == "ovr":
            imports = f"from sklearn.multiclass import OneVsRestClassifier\n{imports}"
            machine = f"OneVsRestClassifier({machine})"
        body = _SEVERAL.format(
            machine=machine,
            grid=grid,
            legend=legend,
            colours=_COLOURS,
            test=tested("errors", "(predict(X_test) != t_test).sum()"),
        )
    else:
        platt = (
            _PLATT.format(slope=outcome.platt.slope, shift=outcome.platt.shift)
            if outcome.platt
            else ""
        )
        body = _TWO.format(
            settings=settings,
            probability=platt,
            grid=grid,
            legend=legend,
            test=tested("errors", "(t_test * f(X_test) <= 0).sum()"),
        )
    columns = "input, target, unused" if outcome.regression else "x1, x2, class"
    head = _HEAD.format(
        imports=imports,
        columns=columns,
        rows=_rows(points, bool(outcome.ensemble)),
        test=_TEST.format(rows=_rows(scene.test_points, bool(outcome.ensemble))) * is_tested,
        mean=list(mean),
        scale=list(scale),
        scaling=scaling,
        remark=remark,
    )
    equal = (
        scene.suits_equal_axes() if scene.outlook.equal_axes is None else scene.outlook.equal_axes
    )
    across, up = (name or f"x{k}" for k, name in enumerate(scene.axis_names, 1))
    foot = _FOOT.format(
        title=scene.title, across=across, up=up, aspect=scale[0] / scale[1] if equal else "auto"
    )
    return (head + body + foot).encode()
