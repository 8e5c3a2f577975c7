"""Independent answers. Nothing here shares code with svmdesk's solver."""

import math
import re
from decimal import Decimal

import clarabel
import numpy as np
from scipy import sparse
from sklearn.datasets import make_moons


def numbers_in(text):
    """As a reader would find them."""
    found = re.findall(r"−?[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?(?:e−?[0-9]+)?", text)
    return [float(each.replace("−", "-").replace(",", "")) for each in found]


def moons(n, seed=0):
    X, y = make_moons(n, noise=0.3, random_state=seed)
    return 2.5 * (X - X.mean(axis=0)), 2.0 * y - 1


def gram(kernel, A, B):
    match kernel.name:
        case "linear":
            return A @ B.T
        case "poly":
            return (kernel.gamma * (A @ B.T) + kernel.coef0) ** kernel.degree
        case "laplacian":
            return np.exp(-kernel.gamma * np.abs(A[:, None] - B).sum(axis=2))
        case "sigmoid":
            return np.tanh(kernel.gamma * (A @ B.T) + kernel.coef0)
    return np.exp(-kernel.gamma * sum((a[:, None] - b) ** 2 for a, b in zip(A.T, B.T, strict=True)))


def _decimals(values):
    """Decimal works to 28 digits everywhere. On Windows and Apple's chips longdouble has 16."""
    return np.frompyfunc(Decimal, 1, 1)(np.asarray(values, float))


def precise_gram(kernel, A, B):
    """As Decimals."""
    A, B = _decimals(A), _decimals(B)
    if kernel.name == "linear":
        return A @ B.T
    gamma = Decimal(kernel.gamma)
    if kernel.name == "rbf":
        return np.exp(-gamma * ((A[:, None] - B) ** 2).sum(axis=2))
    if kernel.name == "laplacian":
        return np.exp(-gamma * abs(A[:, None] - B).sum(axis=2))
    inner = gamma * (A @ B.T) + Decimal(kernel.coef0)
    if kernel.name == "poly":
        return inner ** int(kernel.degree)
    decay = np.exp(-2 * abs(inner))
    return np.sign(inner) * (1 - decay) / (1 + decay)


def decision(fit, X, at):
    """f from the multipliers and b alone, in extended precision if the scene is small."""
    support = fit.alpha > 0
    at, vectors = np.asarray(at, float), np.asarray(X, float)[support]
    weights = (fit.alpha * fit.t)[support]
    if len(X) > 500:
        return gram(fit.kernel, at, vectors) @ weights + fit.b
    K = precise_gram(fit.kernel, at, vectors)
    return (K @ _decimals(weights) + Decimal(fit.b)).astype(float)


def assert_kkt(fit, X, t, C):
    assert fit.status == ("stationary" if fit.kernel.name == "sigmoid" else "optimal")
    alpha, f = fit.alpha, decision(fit, X, X)
    score = np.asarray(t) * f
    assert ((alpha >= 0) & (alpha <= C)).all()
    assert abs(alpha @ t) <= 1e-9 * alpha.sum()
    assert (score[alpha < C] >= 1 - 1e-6).all()
    assert (score[alpha > 0] <= 1 + 1e-6).all()
    np.testing.assert_allclose(fit.decision(X), f, rtol=1e-6, atol=1e-6)
    np.testing.assert_allclose(fit.xi, np.maximum(0, 1 - score), rtol=1e-6, atol=1e-6)


def _quadratic_program(P, q, equalities, values, C):
    n, unit = len(q), sparse.identity(len(q))
    box = (
        ([-unit], [np.zeros(n)]) if math.isinf(C) else ([-unit, unit], [np.zeros(n), np.full(n, C)])
    )
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-11
    return clarabel.DefaultSolver(
        sparse.csc_matrix(np.triu(P)),
        q,
        sparse.vstack([sparse.csc_matrix(equalities), *box[0]]).tocsc(),
        np.concatenate([values, *box[1]]),
        [clarabel.ZeroConeT(len(values)), clarabel.NonnegativeConeT(n * len(box[0]))],
        settings,
    ).solve()


def clarabel_dual(kernel, X, t, C):
    """The dual's optimal α, b and value."""
    H = np.outer(t, t) * gram(kernel, X, X)
    solution = _quadratic_program(H, -np.ones(len(t)), t[None], [0.0], C)
    return np.array(solution.x), solution.z[0], -solution.obj_val


def least_norm_alpha(X, t, alpha, C):
    """For the linear kernel: the least α with the same w, Σαt and Σα as an optimal one."""
    A = np.vstack([X.T * t, t, np.ones(len(t))])
    return np.array(_quadratic_program(np.eye(len(t)), np.zeros(len(t)), A, A @ alpha, C).x)
