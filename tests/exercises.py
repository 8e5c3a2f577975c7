"""Independent checks of each kind of exercise, from its points and its printed question."""

import re
from fractions import Fraction

import numpy as np
from pytest import approx
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.svm import SVC


def near(value):
    return approx(value, abs=2e-3)  # LIBSVM keeps its kernel in single precision


def svc(X, t, C=1e5, kernel="linear", **options):
    model = SVC(C=C, kernel=kernel, tol=1e-8, **options).fit(X, t)
    model.alpha = np.zeros(len(t))
    model.alpha[model.support_] = abs(model.dual_coef_[0])
    return model


def width(model):
    return 2 / np.linalg.norm(model.coef_)


def printed(problem, name):
    """The numbers that the question gives for `name`."""
    text = re.search(rf"{name} (\([^)]*\)|[−\d/]+(\.\d+)?)", problem.question)[1]
    parts = (each.partition("√") for each in text.strip("()").replace("−", "-").split(",\u00a0"))
    return np.array(
        [_surd(front, rest) if root else float(Fraction(front)) for front, root, rest in parts]
    )


def _surd(front, rest):
    root, _, below = rest.partition("/")
    return float({"": 1, "-": -1}.get(front, front)) * float(root) ** 0.5 / float(below or 1)


def way(before, after):
    return 1 if abs(after - before) < 2e-3 else 2 * (after > before)


def linear(problem, X, t):
    """The optimum, which must be the only one."""
    model = svc(X, t, C := min(problem.scene.model.penalty, 1e5))
    on = abs(t * model.decision_function(X) - 1) < 1e-2
    assert np.linalg.matrix_rank(np.c_[X[on], t[on] ** 2]) == on.sum() > 0
    assert ((model.alpha[on] > 1e-2) & (model.alpha[on] < C - 1e-2)).all()
    if " w = " in problem.question:
        assert printed(problem, "w =") == near(model.coef_[0])
        assert printed(problem, "b =") == near(model.intercept_) and printed(problem, "C =") == C
    return model


def support(problem, X, t):
    assert problem.blanks[0].answer == set(np.flatnonzero(linear(problem, X, t).alpha > 1e-3))


def hard(problem, X, t):
    model = linear(problem, X, t)
    return [*model.coef_[0], *model.intercept_, width(model)]


def alpha(problem, X, t):
    return list(linear(problem, X, t).alpha)


def soft(problem, X, t):
    model = linear(problem, X, t)
    margins, found = t * model.decision_function(X), []
    for n in problem.marked:
        is_bound = model.alpha[n] > model.C - 1e-3
        role = 2 + (margins[n] < 0) if is_bound else model.alpha[n] > 1e-3
        found += [max(0, 1 - margins[n]), int(role)]
    dual = model.alpha.sum() - (model.coef_**2).sum() / 2
    return found + [dual] * ("objective" in problem.question)


def kernel(problem, X, t):
    def K(A, B):
        if "exp" in problem.question:
            return rbf_kernel(A, B, gamma=np.log(2))
        return polynomial_kernel(A, B, degree=2, gamma=1, coef0=int("(1 +" in problem.question))

    model, new = svc(X, t, kernel=K), printed(problem, "x =")[None]
    assert printed(problem, "α =") == near(model.alpha)
    assert printed(problem, "b =") == near(model.intercept_)
    f = model.decision_function(new)[0]
    return [*K(new, X)[0], f, int(f < 0)]


def feature_map(problem, X, t):
    def phi(points):
        a, b = points.T
        if "√2" in problem.question.split("has")[0]:
            return np.c_[a * a, 2**0.5 * a * b, b * b]
        return np.c_[a, b, a * a + b * b if "²" in problem.question else a * b]

    model, new = svc(phi(X), t), phi(printed(problem, "x =")[None])
    assert printed(problem, "w =") == near(model.coef_[0])
    assert printed(problem, "b =") == near(model.intercept_)
    f = model.decision_function(new)[0]
    return [*new[0], f, int(f < 0)]


def smo(problem, X, t):
    """The dual is a parabola along the pair's line: three values of it give its top."""
    start, (b,), (C,) = (printed(problem, name) for name in ("α =", "b =", "C ="))
    assert start @ t == 0 and start.min() >= 0 and start.max() <= C

    def moved(second):
        return start + (second - start[1]) * np.array([-t[0] * t[1], 1, 0])

    def dual(second):
        return moved(second).sum() - ((moved(second) * t @ X) ** 2).sum() / 2

    allowed = [v for v in np.arange(0, 2.1, 0.25) if moved(v).min() >= 0 and moved(v).max() <= C]
    curve, slope, _ = np.polyfit([0, 1, 2], [dual(v) for v in range(3)], 2)
    new = moved(np.clip(-slope / (2 * curve), allowed[0], allowed[-1]))
    free = next(n for n in range(2) if 1e-9 < new[n] < C - 1e-9)
    errors = X @ (start * t @ X) + b - t
    bias = t[free] - X[free] @ (new * t @ X)
    return [*errors[:2], -2 * curve, allowed[0], allowed[-1], *new[:2], bias]


def removal(problem, X, t):
    kept = np.arange(len(t)) != printed(problem, "Point")[0] - 1
    return [way(width(linear(problem, X, t)), width(svc(X[kept], t[kept])))]


def penalty(problem, X, t):
    models = linear(problem, X, t), svc(X, t, printed(problem, "raised to")[0])
    slacks = (np.maximum(0, 1 - t * each.decision_function(X)).sum() for each in models)
    return [way(*map(width, models)), way(*slacks)]


def gamma(problem, X, t):
    (C,), values = printed(problem, "C ="), (printed(problem, "γ ="), printed(problem, "raised to"))
    models = [svc(X, t, C, "rbf", gamma=value[0]) for value in values]
    counts = [(each.alpha > 1e-6).sum() for each in models]
    errors = [(each.predict(X) != t).sum() for each in models]
    assert printed(problem, "has") == counts[0] and printed(problem, "misclassifies") == errors[0]
    return [way(*counts), way(*errors), counts[1]][: len(problem.blanks)]


CHECKS = {"support": support, "hard": hard, "alpha": alpha, "soft": soft, "kernel": kernel}
CHECKS |= {"map": feature_map, "smo": smo, "remove": removal, "penalty": penalty, "gamma": gamma}


def verify(kind, problem):
    X, t = problem.scene.points.values, problem.scene.points.t
    assert (X.round() == X).all() and abs(X).max() <= 5 and len(np.unique(X, axis=0)) == len(X)
    for blank in problem.blanks:
        assert getattr(getattr(blank.answer, "factor", blank.answer), "denominator", 1) <= 50
    if expected := CHECKS[kind](problem, X, t):
        assert [blank.value for blank in problem.blanks] == near(expected)
