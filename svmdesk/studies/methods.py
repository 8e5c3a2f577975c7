"""The ways of training an SVM that the race compares.

Each is a generator of attempts: a call that runs the method a little further than the last, and
that alone is timed. Set-up, imports and judging the result are not.
"""

import importlib.util
import itertools
import warnings
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from svmdesk.base.arrays import Matrix, Vector
from svmdesk.document.scene import Scene
from svmdesk.solver import driver
from svmdesk.solver.gram import kernel_matrix
from svmdesk.solver.types import State
from svmdesk.svm.stepping import Stepper
from svmdesk.text import mark, tr

_MODERATE = 1e12  # far beyond it the libraries overflow, and LIBLINEAR then never returns


class Reached(NamedTuple):
    iterations: int
    is_last: bool  # the method has stopped by its own rule
    beta: Vector | None = None  # from a method that works on the dual
    w: Vector | None = None  # from one that works on the primal
    b: float | None = None  # None: as the KKT conditions suggest


class Attempt(NamedTuple):
    run: Callable[[], Reached | None]
    resumes: bool = False  # it goes on from the last attempt, so their times add up


def _caps(growth: float = 1.6) -> Iterator[int]:
    cap = 1
    while True:
        yield cap
        cap = max(cap + 1, round(growth * cap))


def _smo(scene: Scene, stepper: Stepper, exact_steps: bool) -> Iterator[Attempt]:
    problem = stepper.problem

    def start(budget: int) -> Callable[[], Reached | None]:
        state = problem.copy()
        if not exact_steps:
            driver.plain_start(state)
        slices = driver.minimize(state, not exact_steps, budget=budget)

        def advance() -> Reached | None:
            reached = next(slices, None)
            is_sample = reached is not None and reached is not state
            return None if is_sample else Reached(state.steps, reached is None, state.beta)

        return advance

    if driver.starts_directly(problem) or not exact_steps:
        n = len(problem.y)  # the work of a look at every variable, and of `cap` pair steps:
        budgets = (61 * n + cap * (8 * n + 400) for cap in _caps(1.3))
        for budget in itertools.takewhile(lambda budget: budget < driver.SLICE // 3, budgets):
            yield Attempt(partial(lambda work: start(work)(), budget))
    advance = start(driver.SLICE // 3)
    while True:
        yield Attempt(advance, resumes=True)


def projection(v: Vector, lo: Vector, hi: Vector) -> Vector:
    """The nearest β to v in the box with Σβ = 0: clip(v − λ), where λ lies between two kinks."""
    kinks = np.sort(np.r_[v - hi, v - lo])
    low, high = 0, len(kinks) - 1
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if (v - kinks[middle]).clip(lo, hi).sum() > 0 else (low, middle)
    free = (v - hi <= kinks[low]) & (v - lo >= kinks[high])
    held = np.where(v - hi > kinks[low], hi, lo)[~free].sum()
    shift = (v[free].sum() + held) / np.count_nonzero(free) if free.any() else kinks[low]
    beta: Vector = (v - shift).clip(lo, hi)
    return beta


def _gram(problem: State) -> Matrix:
    return kernel_matrix(problem.form, problem.points, problem.points)


def _gradient_ascent(scene: Scene, stepper: Stepper) -> Iterator[Attempt]:
    problem = stepper.problem

    def ascent() -> Iterator[Reached]:
        K, beta, k = _gram(problem), np.zeros(len(problem.y)), 0
        rate = 1 / (np.linalg.norm(K) or 1)  # at most 1/λ, so that no step overshoots
        for cap in _caps(1.3):
            for _ in range(min(cap, 4_000_000 // K.size + 1, 200)):
                beta, k = (
                    projection(beta + rate * (problem.y - K @ beta), problem.lo, problem.hi),
                    k + 1,
                )
            yield Reached(k, False, beta)

    return itertools.repeat(Attempt(partial(next, ascent()), resumes=True))


def _interior_point(scene: Scene, stepper: Stepper) -> Iterator[Attempt]:
    import clarabel
    from scipy import sparse

    problem, n = stepper.problem, len(stepper.problem.y)
    t, sides = problem.y, 1 if scene.model.hard else 2
    A = sparse.vstack([t[None], -sparse.identity(n), sparse.identity(n) / scene.model.C], "csc")[
        : 1 + sides * n
    ]
    limits = np.r_[0, np.zeros(n), np.ones(n) if scene.weights is None else scene.weights][
        : A.shape[0]
    ]
    cones = [clarabel.ZeroConeT(1), clarabel.NonnegativeConeT(sides * n)]

    def run(cap: int) -> Reached:
        settings = clarabel.DefaultSettings()
        settings.verbose, settings.max_iter, settings.max_threads = False, cap, 1
        H = sparse.csc_matrix(np.triu(_gram(problem) * np.outer(t, t)))
        solved = clarabel.DefaultSolver(H, -np.ones(n), A, limits, cones, settings).solve()
        return Reached(solved.iterations, solved.iterations < cap, t * solved.x, b=solved.z[0])

    return (Attempt(partial(run, cap)) for cap in _caps(1.25))


def _from_sklearn(
    scene: Scene, make: Callable[..., Any], counts: Callable[[Any], int], growth: float = 2.0
) -> Iterator[Attempt]:
    from sklearn.exceptions import ConvergenceWarning

    # Stopping them early is the point.
    warnings.filterwarnings("ignore", category=ConvergenceWarning)
    X, t = scene.training_points.copy(), scene.points.t.copy()

    def run(cap: int) -> Reached:
        machine = make(max_iter=cap).fit(X, t, sample_weight=scene.weights)
        done, b = counts(machine), float(machine.intercept_[0])
        if not hasattr(machine, "dual_coef_"):
            return Reached(done, done < cap, w=machine.coef_[0], b=b)
        beta = np.zeros(len(t))
        beta[machine.support_] = machine.dual_coef_[0]
        return Reached(done, done < cap, beta, b=b)

    return (Attempt(partial(run, cap)) for cap in _caps(growth))


def _sgd(scene: Scene, stepper: Stepper) -> Iterator[Attempt]:
    from sklearn.linear_model import SGDClassifier

    strength = 1 / (scene.model.C * len(scene.points))
    make = partial(SGDClassifier, "hinge", alpha=strength, tol=None, random_state=0)
    return _from_sklearn(scene, make, lambda machine: int(machine.n_iter_))


def _libsvm(scene: Scene, stepper: Stepper) -> Iterator[Attempt]:
    from sklearn.svm import SVC

    kernel = scene.model.kernel
    make = partial(SVC, C=scene.model.penalty, tol=1e-7, **kernel.sklearn_arguments)
    return _from_sklearn(scene, make, lambda machine: int(machine.n_iter_[0]))


def _liblinear(scene: Scene, stepper: Stepper) -> Iterator[Attempt]:
    from sklearn.svm import LinearSVC

    make = partial(LinearSVC, C=scene.model.C, random_state=0)
    return _from_sklearn(scene, make, lambda machine: int(machine.n_iter_), 1.3)


@cache
def _is_installed(module: str) -> bool:
    return importlib.util.find_spec(module) is not None


class Method(NamedTuple):
    title: str
    remark: str
    attempts: Callable[[Scene, Stepper], Iterator[Attempt]]
    most_points: float = np.inf
    is_primal: bool = False  # and so for the linear kernel and a finite C
    is_same_problem: bool = True
    module: str = ""  # one that it needs, and that has no wheel for some machines
    is_ours: bool = False  # if not, it is only given numbers of a moderate size

    def obstacle(self, scene: Scene) -> str:
        if self.module and not _is_installed(self.module):
            return tr("not available on this machine")
        if self.is_primal and not scene.model.kernel.is_linear:
            return tr("linear kernel only")
        if self.is_primal and scene.model.hard:
            return tr("needs a finite C")
        C, largest = (
            1 if scene.model.hard else scene.model.C,
            abs(scene.training_points).max(initial=0),
        )
        if not self.is_ours and not all(
            1 / _MODERATE <= size <= _MODERATE for size in (C, largest)
        ):
            return tr("C or the scale is too extreme")
        too_many = len(scene.points) > self.most_points
        return tr("at most {n:,} points", n=self.most_points) if too_many else ""


METHODS = {
    "exact": Method(
        mark("SMO with the exact step"),
        mark(
            "Our solver: pair steps find the free multipliers, and one linear solve settles them."
        ),
        partial(_smo, exact_steps=True),
        is_ours=True,
    ),
    "plain": Method(
        mark("Plain SMO"),
        mark("Our solver with the exact step switched off: two multipliers at a time."),
        partial(_smo, exact_steps=False),
        is_ours=True,
    ),
    "gradient": Method(
        mark("Projected gradient"),
        mark("Gradient ascent on the dual, projected back onto the box and Σαt = 0 at each step."),
        _gradient_ascent,
        2000,
    ),
    "interior": Method(
        mark("Interior-point QP"),
        mark("Clarabel, a general QP solver: few iterations, each of which factors an N×N matrix."),
        _interior_point,
        500,
        module="clarabel",
    ),
    "sgd": Method(
        mark("Stochastic gradient"),
        mark(
            "scikit-learn's SGD on the primal's hinge loss. An iteration is a pass over the points."
        ),
        _sgd,
        is_primal=True,
    ),
    "svc": Method(
        mark("SVC (LIBSVM)"),
        mark("scikit-learn's SMO, with its tolerance tightened to 1e−7."),
        _libsvm,
        5000,
    ),
    "linear_svc": Method(
        "LinearSVC",
        mark(
            "It squares the hinge and penalizes b, so it solves another problem and draws "
            "another line."
        ),
        _liblinear,
        is_primal=True,
        is_same_problem=False,
    ),
}
