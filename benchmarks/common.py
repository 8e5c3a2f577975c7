"""Seeded scenes, timing, and the peer."""

import time
from statistics import median

import numpy as np
from sklearn.datasets import make_moons
from sklearn.svm import SVC

from svmdesk.document.presets import GENERATORS

PEER_STEP_CAP = 1_000_000


def points(shape, n, seed):
    rng = np.random.default_rng([seed, n])
    t = rng.choice([-1.0, 1.0], n)
    if shape == "separable":
        return 0.5 * rng.normal(size=(n, 2)) + 2.2 * t[:, None], t
    if shape == "noise":
        return rng.uniform(-3, 3, (n, 2)), t
    if shape == "spirals":
        scene = GENERATORS["spirals"].scene(n, 0.2, seed)
        return scene.points.values.copy(), scene.points.t.copy()
    if shape == "1:50":
        t = np.where(rng.permutation(n) < n / 51, 1.0, -1.0)
        return rng.normal(size=(n, 2)) + 0.9 * t[:, None], t
    X, y = make_moons(n, noise=0.3, random_state=seed, shuffle=shape != "sorted")
    return (X - X.mean(axis=0)) * 2.5, 2.0 * y - 1


def timed(call):
    began = time.perf_counter()
    result = call()
    return time.perf_counter() - began, result


def typical(call, most=7, budget=0.5):
    """The median time of a few runs, and the last result."""
    times = []
    while len(times) < most and sum(times) < budget:
        seconds, result = timed(call)
        times.append(seconds)
    return median(times), result


def peer(kernel, C):
    """LIBSVM at its default tolerance. A run that hits the cap counts with the time it used."""
    return SVC(kernel=kernel.name, C=C, max_iter=PEER_STEP_CAP, **kernel.values)


def describe(kernel, C):
    detail = {"rbf": " γ={gamma:g}", "poly": " q={degree}"}.get(kernel.name, "")
    return f"{kernel.name}{detail.format(**kernel.values)}, C={C:g}"


def ms(seconds):
    return f"{1e3 * seconds:,.{2 if seconds < 0.01 else 1 if seconds < 0.1 else 0}f} ms"


def ratio(value):
    return f"{value:,.{1 if value < 10 else 0}f}×"


def heading(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
