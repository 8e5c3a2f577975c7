"""Weights, the ν models, one class and the Laplacian, each beside scikit-learn's."""

from functools import partial
from statistics import median

import numpy as np
from sklearn.metrics.pairwise import laplacian_kernel
from sklearn.svm import SVC, NuSVC, NuSVR, OneClassSVM

from benchmarks.common import heading, ms, points, ratio, row, timed, typical
from svmdesk import RBF, Laplacian, Linear
from svmdesk.base.slices import finish
from svmdesk.svm.nu import train_nu
from svmdesk.svm.one_class import train_one_class
from svmdesk.svm.posing import pose
from svmdesk.svm.regression import train_nu_regression
from svmdesk.svm.training import train

_NU = 0.5


def _cases(t, target, weights):
    """Each as (name, kernel, weights, our trainer, the peer, the peer's y)."""
    for kernel in (Linear(), RBF(0.5)):
        same = kernel.sklearn_arguments
        yield "weighted C-SVC", kernel, weights, train, SVC(**same), t
        yield "ν-SVC", kernel, None, partial(train_nu, nu=_NU), NuSVC(nu=_NU, **same), t
        regress = partial(train_nu_regression, target=target, nu=_NU)
        yield "ν-SVR", kernel, None, regress, NuSVR(nu=_NU, **same), target
    yield (
        "one-class",
        kernel,
        None,
        partial(train_one_class, nu=_NU),
        OneClassSVM(nu=_NU, **same),
        t,
    )
    yield "C-SVC", Laplacian(0.5), None, train, SVC(kernel=partial(laplacian_kernel, gamma=0.5)), t


def _solve(trainer, X, t, kernel, weights, start=None):
    result = finish(trainer(pose(X, t, kernel, 1.0, None, weights), start=start))
    if result.status != "optimal":
        raise SystemExit(f"not exact, so not timed: {result}")
    return result


def models(seed):
    heading("Other models", "Points", "Model", "Kernel", "scikit-learn", "Cold", "", "Drag", "")
    for n in (200, 2000):
        (scene, t), rng = points("moons", n, seed), np.random.default_rng(seed)
        target = np.sin(scene[:, 0]) + rng.normal(scale=0.3, size=n)
        for name, kernel, weights, trainer, peer, y in _cases(t, target, rng.uniform(0.5, 2, n)):
            X, drags = scene.copy(), []
            ours = partial(_solve, trainer, X, t, kernel, weights)
            theirs, _ = typical(partial(peer.fit, X, y, weights), 21)
            cold, result = typical(ours, 21)
            for _ in range(21):
                support = np.flatnonzero(result.beta if y is target else result.alpha)
                X[rng.choice(support)] += rng.normal(scale=0.05, size=2)
                seconds, result = timed(partial(ours, result))
                drags.append(seconds)
            times = ms(cold), ratio(theirs / cold), ms(median(drags)), ratio(theirs / median(drags))
            row(f"{n:,}", name, kernel.name, ms(theirs), *times)
