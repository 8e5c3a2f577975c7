"""From a mouse move to the painted frame, beside the usual SVC-and-matplotlib demonstration."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from sklearn.datasets import load_breast_cancer

from benchmarks.common import heading, ms, peer, points, ratio, row, typical
from benchmarks.display import probe, x_display
from svmdesk import RBF, Linear
from svmdesk.document.presets import PRESETS
from svmdesk.tasks.catalogue import TASKS
from svmdesk.teaching.catalogue import VIEWS


@contextmanager
def saved_moons(n, seed):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "points.npy"
        np.save(path, np.column_stack(points("moons", n, seed)))
        yield str(path)


def _peer_frame(X, t):
    """Refit, evaluate a 101×101 grid, and redraw a figure of our canvas's size, off screen."""
    canvas = FigureCanvasAgg(Figure((7.85, 6.7), dpi=100))
    axes = canvas.figure.add_subplot()
    axes.scatter(*X.T, c=t, s=12)
    grid, drawn = np.meshgrid(*np.linspace(X.min(axis=0), X.max(axis=0), 101).T), []

    def frame():
        svc = peer(RBF(0.5), 1).fit(X, t)
        f = svc.decision_function(np.reshape(grid, (2, -1)).T).reshape(101, 101)
        while drawn:
            drawn.pop().remove()
        drawn.append(axes.contour(*grid, f, [-1, 0, 1], linestyles=["--", "-", "--"]))
        drawn.append(axes.scatter(*svc.support_vectors_.T, facecolors="none", edgecolors="k"))
        canvas.draw()

    return typical(frame, budget=2)[0]


def dragging(seed):
    heading(
        "Dragging a support vector in the window, RBF",
        *("Points", "Scale", "Peer's frame", "Move to solved frame", ""),
        *("Move to point drawn, median", "99th percentile", "Frames a second at 60 moves"),
    )
    for n in (200, 2000, 20000):
        theirs = _peer_frame(*points("moons", n, seed))
        for scale in (1, 2):
            with x_display(scale) as environment, saved_moons(n, seed) as path:
                ours = probe(environment, "drag", path)
            latency, beside = ours["latency"], scale == 1
            row(
                *(f"{n:,}", scale, ms(theirs) if beside else "", ms(latency)),
                ratio(theirs / latency) if beside else "",
                *map(ms, ours["point"]),
                f"{ours['rate']:.0f}",
            )


def comparing(seed):
    heading(
        "Dragging in four RBF panels, C = 0.1 to 100",
        *("Points", "Peer's four frames", "Move to solved frame", ""),
        *("Frames a second at 60 moves", "Solved in all four", "Target"),
    )
    for n, target in ((200, 60), (2000, 30)):
        theirs = 4 * _peer_frame(*points("moons", n, seed))
        with x_display() as environment, saved_moons(n, seed) as path:
            ours = probe(environment, "drag", path, "compare")
        latency, rate, solved = ours["latency"], f"{ours['rate']:.0f}", f"{ours['solved']:.0%}"
        row(f"{n:,}", ms(theirs), ms(latency), ratio(theirs / latency), rate, solved, target)


def sliding(seed):
    heading(
        "The C slider in the margin plane: breast cancer, 569 × 30, standardized",
        *("Kernel", "Peer's fit and f", "Move to solved frame", "", "99th percentile"),
        "Solved frames a second",
    )
    X, y = load_breast_cancer(return_X_y=True)
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    with x_display() as environment, tempfile.TemporaryDirectory() as folder:
        np.save(path := Path(folder) / "points.npy", np.c_[X, 2 * y - 1])
        for name, kernel in (("linear", Linear()), ("rbf", RBF(1 / 30))):
            svc = peer(kernel, 1)
            theirs = typical(lambda svc=svc: svc.fit(Z, y).decision_function(Z), budget=1)[0]
            ours = probe(environment, "slide", str(path), name)
            median, worst = ours["latency"]
            row(
                name,
                ms(theirs),
                ms(median),
                ratio(theirs / median),
                ms(worst),
                f"{ours['rate']:.0f}",
            )


def views(seed):
    sizes = (200, 2000, 20000)
    heading(
        "Dragging with a view open: move to solved frame, and frames a second",
        "View",
        *(f"{n:,} points" for n in sizes),
    )
    scene = PRESETS["separable"].scene()
    beside = (name for name, v in VIEWS.items() if v.is_offered(scene) and not v.fills_window)
    with x_display() as environment:
        for view in (*beside, "slack", "hulls", "logistic", "classes", "weights", *TASKS):
            cells = []
            for n in sizes:
                with saved_moons(n, seed) as path:
                    ours = probe(environment, "drag", path, view)
                cells.append(f"{ms(ours['latency'])}, {ours['rate']:.0f}")
            row(view, *cells)
        heading("Within a view", "Work", "Points", "Median", "99th percentile")
        for title, name, n in (
            ("A frame of turning the lift", "turn", 500),
            ("A jump of the SMO scrubber", "scrub", 200),
        ):
            with saved_moons(n, seed) as path:
                row(title, n, *map(ms, probe(environment, name, path)))
