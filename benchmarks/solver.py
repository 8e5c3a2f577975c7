"""`svmdesk.solve` beside scikit-learn's SVC: cold fits, edits, and the field."""

from functools import partial
from statistics import geometric_mean, median

import numpy as np

from benchmarks.common import describe, heading, ms, peer, points, ratio, row, timed, typical
from svmdesk import RBF, Linear, Polynomial, solve
from svmdesk.base.slices import finish

SIZES = (200, 2000, 20000)
_KERNELS = (Linear(), RBF(0.5), Polynomial(3))


def _exact(fit):
    if fit.status != "optimal":
        raise SystemExit(f"not exact, so not timed: {fit}")
    return fit


def _cell(shape, n, kernel, C, seed):
    """Return the peer's time, whether it was stopped, and our cold and drag times."""
    X, t = points(shape, n, seed)
    rng = np.random.default_rng(seed)
    theirs, svc = typical(partial(peer(kernel, C).fit, X, t))
    cold, fit = typical(partial(solve, X, t, kernel, C))
    drags = []
    while len(drags) < 21 and sum(drags) < 2:
        X[rng.choice(np.flatnonzero(_exact(fit).alpha))] += rng.normal(scale=0.05, size=2)
        seconds, fit = timed(partial(solve, X, t, kernel, C, start=fit))
        drags.append(seconds)
    return theirs, bool(svc.fit_status_), cold, median(drags)


def _table(title, cells, seed):
    heading(title, "Scene", "Points", "Model", "SVC", "Cold", "", "Drag", "")
    ratios = []
    for shape, n, kernel, C in cells:
        theirs, stopped, cold, drag = _cell(shape, n, kernel, C, seed)
        ratios.append((theirs / cold, theirs / drag))
        times = ms(cold), ratio(theirs / cold), ms(drag), ratio(theirs / drag)
        row(shape, f"{n:,}", describe(kernel, C), "> " * stopped + ms(theirs), *times)
    cold, drag = zip(*ratios, strict=True)
    for name, summary in (("worst", min), ("geometric mean", geometric_mean)):
        row(f"**{name}**", "", "", "", "", ratio(summary(cold)), "", ratio(summary(drag)))


def moons(seed):
    cells = [("moons", n, k, C) for n in SIZES[:2] for k in _KERNELS for C in (1, 1000)]
    cells += [("moons", SIZES[2], kernel, 1) for kernel in _KERNELS[:2]]
    _table("Cold fit, and re-solve after dragging a support vector", cells, seed)


def shapes(seed):
    models = [
        *(
            (shape, k, 1)
            for shape in ("separable", "noise", "1:50", "sorted")
            for k in _KERNELS[:2]
        ),
        ("spirals", RBF(2), 10),
    ]
    cells = [(shape, n, kernel, C) for shape, kernel, C in models for n in SIZES]
    # So narrow that most points are free support vectors, at each density.
    cells += [("moons", n, RBF(n * share), 10) for share in (0.02, 1) for n in SIZES]
    _table("Other scenes", cells, seed)


def _edits(X, t, kernel, C, fit, rng):
    """Each edit as (name, arguments of the new solve, the fit to start from)."""
    ids, n = np.arange(len(t)), len(t)
    support = rng.choice(np.flatnonzero(fit.alpha))
    keep, flipped = ids != support, np.where(ids == support, -t, t)
    added = np.r_[X, X[[support]] + 0.1], np.r_[t, t[support]], np.r_[ids, n]
    yield "add", (*added, kernel, C), fit
    yield "remove", (X[keep], t[keep], ids[keep], kernel, C), fit
    yield "flip", (X, flipped, ids, kernel, C), fit
    without = solve(X[keep], t[keep], kernel, C, start=fit, ids=ids[keep])
    yield "undo", (X, t, ids, kernel, C), without
    notch = 10 ** (rng.choice([-1, 1]) / 20)
    yield "notch of C", (X, t, ids, kernel, C * notch), fit
    if isinstance(kernel, RBF):
        yield "notch of γ", (X, t, ids, RBF(kernel.gamma * notch), C), fit


def edits(seed):
    names = ("add", "remove", "flip", "undo", "notch of C", "notch of γ")
    heading("Other edits, 2,000 points", "Model", "SVC", *names)
    (X, t), rng = points("moons", 2000, seed), np.random.default_rng(seed)
    for kernel, C in ((k, C) for k in _KERNELS for C in (1, 100)):
        theirs, svc = typical(partial(peer(kernel, C).fit, X, t))
        fit, times = solve(X, t, kernel, C), {}
        for _ in range(11):
            for name, (X2, t2, ids, *model), start in _edits(X, t, kernel, C, fit, rng):
                seconds, edited = timed(partial(solve, X2, t2, *model, start=start, ids=ids))
                _exact(edited)
                times.setdefault(name, []).append(seconds)
        cells = [ratio(theirs / median(times[name])) if name in times else "" for name in names]
        row(describe(kernel, C), "> " * bool(svc.fit_status_) + ms(theirs), *cells)


def field(seed):
    heading("The field on a 200×200 grid", "Points", "Model", "decision_function", "Ours", "")
    x1, x2 = np.linspace(-6, 6, 200), np.linspace(-4, 4, 200)
    nodes, out = np.reshape(np.meshgrid(x1, x2), (2, -1)).T.copy(), np.empty((200, 200))
    for n, kernel in ((n, kernel) for n in SIZES[:2] for kernel in _KERNELS):
        X, t = points("moons", n, seed)
        theirs, _ = typical(partial(peer(kernel, 1).fit(X, t).decision_function, nodes))
        function = solve(X, t, kernel).function
        ours, _ = typical(lambda function=function: finish(function.on_grid(x1, x2, out)))
        row(f"{n:,}", describe(kernel, 1), ms(theirs), ms(ours), ratio(theirs / ours))
