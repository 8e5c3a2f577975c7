"""A short scikit-learn script that reproduces a scene."""

from typing import TYPE_CHECKING

from svmdesk.document.scene import Scene, Window

if TYPE_CHECKING:
    from svmdesk.svm.fit import Fit

_TEMPLATE = '''\
"""A scene from svmdesk, in scikit-learn. It needs scikit-learn and matplotlib."""

import matplotlib.pyplot as plt
import numpy as np
from sklearn.svm import SVC

data = np.array([  # x1, x2, t
{rows}])
X, t = data[:, :2], data[:, 2]
mean, scale = np.array({mean}), np.array({scale})  # {scaling}

{remark}svc = SVC({settings}, tol=1e-8, max_iter=20_000_000)
svc.fit((X - mean) / scale, t)


def f(points):
    return svc.decision_function((points - mean) / scale)


if __name__ == "__main__":
    print("support vectors:", len(svc.support_), " training errors:", (t * f(X) <= 0).sum())
    x1, x2 = np.meshgrid(np.linspace{x1}, np.linspace{x2})
    field = f(np.c_[x1.ravel(), x2.ravel()]).reshape(x1.shape)
    plt.rcParams["text.parse_math"] = False
    if np.ptp(field) > 1e-4:  # with w = 0 there is no boundary
        plt.contour(x1, x2, field, [-1, 0, 1], colors="black", linestyles=["--", "-", "--"])
    positive = plt.scatter(*X[t > 0].T, color="#0072b2", marker="o")
    negative = plt.scatter(*X[t < 0].T, color="#e69f00", marker="s")
    plt.scatter(*X[svc.support_].T, s=180, facecolors="none", edgecolors="black")
    plt.legend([positive, negative], {classes!r})
    plt.gca().set(title={title!r}, xlabel={across!r}, ylabel={up!r}, aspect={aspect!r})
    plt.show()
'''


def as_script(scene: Scene, fit: "Fit") -> bytes:
    """The fit must have a solution. Users' text enters the script only through `repr`."""
    model, points, remark = scene.model, scene.points, ""
    C, needed = model.C, float(f"{10 * fit.alpha.max():.0e}")
    if not fit.is_bound.any() and (model.hard or needed < C):
        remark = (
            "# No multiplier reaches C, so this is the hard margin; any larger C gives the same.\n"
        )
        C = needed
    settings = {"kernel": model.kernel.name, "C": C, **model.kernel.values}
    mean, scale = model.space
    scaling = "standardization" if model.scaling else "no standardization"
    if not model.scaling and model.kernel.ignores_origin and abs(points.X).max() > 30:
        # LIBSVM keeps kernel values in single precision.
        mean = (round(float(points.X[:, 0].mean())), round(float(points.X[:, 1].mean())))
        scaling = "a shift leaves f as it is, and spares rounding"
    x1, x2 = scene.view.window or Window.around(points.X)
    equal = scene.suits_equal_axes() if scene.view.equal_axes is None else scene.view.equal_axes
    rows = zip(points.X.tolist(), points.t.tolist(), strict=True)
    return _TEMPLATE.format(
        rows="".join(f"    [{a!r}, {b!r}, {t:.0f}],\n" for (a, b), t in rows),
        mean=list(mean),
        scale=list(scale),
        scaling=scaling,
        remark=remark,
        settings=", ".join(f"{name}={value!r}" for name, value in settings.items()),
        x1=(*x1, 200),
        x2=(*x2, 200),
        classes=[scene.legend_text(1), scene.legend_text(-1)],
        title=scene.title,
        across=scene.axis_names[0] or "x1",
        up=scene.axis_names[1] or "x2",
        aspect=scale[0] / scale[1] if equal else "auto",
    ).encode()
