"""Logistic regression on a few features, by damped Newton steps. No SVM depends on it."""

import math

import numpy as np

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.solver.lowlevel.arithmetic import add_scaled, dot, each, exp_negative
from svmdesk.solver.lowlevel.jit import entry, inner

_MOST_STEPS, _MOST_HALVINGS = 200, 40
_LEAST_PIVOT = 1e-13  # of its diagonal entry: a smaller one is rounding
_LEAST_GAIN = 1e-11  # of the objective, for another step to be worth taking


@inner
def _objective(
    A: Matrix, target: Vector, penalty: Vector, theta: Vector, f: Vector, odds: Vector
) -> float:
    """Also leave θ·A in `f`, and exp(−|f|) in `odds`."""
    n, total = len(f), 0.0
    for i in each(n):
        f[i] = 0.0
    for k in range(len(theta)):
        add_scaled(f, theta[k], A[k], 0, n)
        total += penalty[k] * theta[k] ** 2 / 2
    for i in each(n):
        odds[i] = exp_negative(-abs(f[i]))
    for i in range(n):
        total += math.log1p(odds[i]) + f[i] * ((f[i] > 0) - target[i])
    return total


@inner
def _solve_in_place(H: Matrix, v: Vector, diagonal: Vector) -> None:
    """H is positive semi-definite. A direction that it lacks gets no step."""
    for k in range(len(v)):
        diagonal[k] = H[k, k]
    for k in range(len(v)):
        H[k, k] = H[k, k] if H[k, k] > _LEAST_PIVOT * diagonal[k] else np.inf
        for m in range(len(v)):
            if m != k:
                share = H[m, k] / H[k, k]
                v[m] -= share * v[k]
                for j in range(k + 1, len(v)):
                    H[m, j] -= share * H[k, j]
    for k in range(len(v)):
        v[k] /= H[k, k]


@entry
def fit_logistic(A: Matrix, target: Vector, penalty: Vector, theta: Vector) -> None:
    """Improve θ in place to minimize ½ Σ penalty·θ² + Σ cross-entropy(target, σ(θ·A))."""
    d, n = A.shape
    f, odds, error, weighted = np.empty(n), np.empty(n), np.empty(n), np.empty(n)
    H, gradient, step, scratch = np.empty((d, d)), np.empty(d), np.empty(d), np.empty(d)
    value = _objective(A, target, penalty, theta, f, odds)
    for _ in range(_MOST_STEPS):
        for i in range(n):
            tail = odds[i] / (1 + odds[i])  # the lesser of p and 1 − p
            error[i] = (1 - target[i]) - tail if f[i] > 0 else tail - target[i]
            odds[i] = tail * (1 - tail)
        for k in range(d):
            step[k] = gradient[k] = penalty[k] * theta[k] + dot(A[k], error, 0, n)
            for i in each(n):
                weighted[i] = A[k, i] * odds[i]
            for m in range(d):
                H[k, m] = dot(weighted, A[m], 0, n) + (penalty[k] if m == k else 0.0)
        _solve_in_place(H, step, scratch)
        add_scaled(theta, -1.0, step, 0, d)
        if not dot(gradient, step, 0, d) > _LEAST_GAIN * value:
            return
        share, before = 1.0, value
        for _ in range(_MOST_HALVINGS):
            value = _objective(A, target, penalty, theta, f, odds)
            if value <= before:
                break
            share /= 2
            add_scaled(theta, share, step, 0, d)
