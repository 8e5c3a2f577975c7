"""Many features beside scikit-learn, and scenes that have no answer in double precision."""

import math
import subprocess
import sys
from functools import partial
from statistics import geometric_mean, median

import numpy as np
from sklearn.datasets import load_digits, make_classification
from sklearn.preprocessing import scale

from benchmarks.common import describe, heading, ms, peer, points, ratio, row, timed, typical
from svmdesk import RBF, Linear, Polynomial, solve


def _data_sets(seed):
    X, y = load_digits(return_X_y=True)
    yield "digits", X / 16, y % 2
    for n, d in ((2000, 20), (2000, 100), (2000, 784), (8000, 20), (200, 5000)):
        X, y = make_classification(n, d, n_informative=9, flip_y=0.05, random_state=seed)
        yield "synthetic", scale(X), y
    X, y = make_classification(2000, 100, n_informative=9, n_redundant=85, random_state=seed)
    yield "correlated", scale(X), y
    yield "sorted", scale(X)[y.argsort()], np.sort(y)
    yield "counts", np.random.default_rng(seed).poisson(0.1 * np.exp(scale(X))).astype(float), y


def features(seed):
    heading("Many features", "Data", "Size", "Model", "SVC", "Cold", "Edit", "Predict")
    rng, ratios = np.random.default_rng(seed), []
    for name, X, y in _data_sets(seed):
        t, gamma = 2.0 * y - 1, float(f"{1 / (X.shape[1] * X.var()):.2g}")
        models = (Linear(), 1), (RBF(gamma), 1), (RBF(gamma), 100), (Polynomial(3, gamma), 10)
        for kernel, C in models:
            theirs, svc = typical(partial(peer(kernel, C).fit, X, t))
            cold, fit = typical(partial(solve, X, t, kernel, C))
            new = X[rng.integers(len(X), size=min(10_000, 1_000_000 // X.shape[1]))]
            predicting = [
                typical(partial(f, new))[0] for f in (svc.decision_function, fit.decision)
            ]
            moved, edits = X.copy(), []
            for _ in range(21):
                moved[rng.choice(np.flatnonzero(fit.alpha))] += rng.normal(0, 0.3, X.shape[1])
                seconds, fit = timed(partial(solve, moved, t, kernel, C, start=fit))
                edits.append(seconds)
            if fit.status != "optimal":
                raise SystemExit(f"not exact, so not timed: {fit}")
            ratios.append((theirs / cold, theirs / median(edits), predicting[0] / predicting[1]))
            size, stopped = "{:,} × {:,}".format(*X.shape), "> " * bool(svc.fit_status_)
            row(name, size, describe(kernel, C), stopped + ms(theirs), *map(ratio, ratios[-1]))
    for name, summary in (("worst", min), ("geometric mean", geometric_mean)):
        row(f"**{name}**", "", "", "", *(ratio(summary(r)) for r in zip(*ratios, strict=True)))


_PEAK = """
from sklearn.datasets import make_classification
from sklearn.svm import SVC
import svmdesk
X, y = make_classification(20_000, 100, n_informative=9, flip_y=0.05, random_state={seed})
{model}(gamma=0.01).fit(X / X.std(axis=0), y)
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def memory(seed):
    heading("A process that fits 20,000 × 100 with the RBF", "Fit", "Time", "Peak memory")
    for model in ("SVC", "svmdesk.SVC"):
        command = [sys.executable, "-c", _PEAK.format(model=model, seed=seed)]
        seconds, peak = timed(partial(subprocess.check_output, command))
        row(model, ms(seconds), f"{int(peak) * 1024 / 1e6:.0f} MB")


def hopeless(seed):
    heading("300 points at degree 100, with a hard margin", "Scene", "c", "Status", "Time")
    for shape in ("moons", "noise", "spirals"):
        for coef0 in (0.0, 1.0):
            kernel = Polynomial(100, 1.0, coef0)
            seconds, fit = timed(partial(solve, *points(shape, 300, seed), kernel, math.inf))
            row(shape, f"{coef0:g}", str(fit.status), ms(seconds))
