"""Exercises that evaluate a kernel or a feature map, and classify a new point."""

import math
from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import NamedTuple

from svmdesk.document.feature_map import FeatureMap
from svmdesk.document.model import Model
from svmdesk.svm.kernels import RBF, Kernel, Polynomial
from svmdesk.teaching.exam.notation import Step, dot
from svmdesk.teaching.practice.layouts import Place, lattice, scene_of, simple_solution
from svmdesk.teaching.practice.problem import (
    Blank,
    Exercise,
    Rational,
    Slip,
    Surd,
    indexed,
    is_simple,
    listed,
    point_name,
    products,
    step,
    typeset,
    written,
)
from svmdesk.text import numbers, tr

Similarity = Callable[[Place, Place], Rational]


class _Formula(NamedTuple):
    kernel: Kernel
    text: str
    value: Similarity
    filled_in: Callable[[Place, Place], str]  # LaTeX
    labels: tuple[int, ...] = (1, -1)


def _squares(x: Place, z: Place) -> str:
    return " + ".join(f"({a} - {typeset(b, True)})^2" for a, b in zip(x, z, strict=True))


_FORMULAS = (
    _Formula(
        Polynomial(degree=2, coef0=0.0),
        "(xᵀx′)²",
        lambda x, z: dot(x, z) ** 2,
        lambda x, z: rf"\left({products(x, z)}\right)^2",
    ),
    _Formula(
        Polynomial(degree=2, coef0=1.0),
        "(1 + xᵀx′)²",
        lambda x, z: (1 + dot(x, z)) ** 2,
        lambda x, z: rf"\left(1 + {products(x, z)}\right)^2",
        (1, 1, -1),
    ),
    _Formula(
        RBF(gamma=math.log(2)),
        "exp(−γ‖x − x′‖²), γ = ln 2",
        lambda x, z: Fraction(1, 2 ** ((x[0] - z[0]) ** 2 + (x[1] - z[1]) ** 2)),
        lambda x, z: rf"2^{{-\left({_squares(x, z)}\right)}}",
    ),
)
_MAPS: tuple[tuple[str, Callable[[int, int], tuple[int, ...]], tuple[int, ...]], ...] = (
    # As it is typed; its rational factors; what stands under each component's root.
    ("x1, x2, x1*x2", lambda a, b: (a, b, a * b), (1, 1, 1)),
    ("x1, x2, x1^2 + x2^2", lambda a, b: (a, b, a * a + b * b), (1, 1, 1)),
    ("x1^2, sqrt(2)*x1*x2, x2^2", lambda a, b: (a * a, a * b, b * b), (1, 2, 1)),
)


class _Machine(NamedTuple):
    """A hard-margin SVM in which every point is a support vector, and a new point."""

    X: list[Place]
    weights: list[Fraction]  # α t
    b: Fraction
    new: Place
    f: Rational


def _machine(chance: Random, K: Similarity, t: tuple[int, ...]) -> _Machine:
    while True:
        new, *X = chance.sample(lattice(-2, 3), len(t) + 1)
        if not is_simple(row := [K(x, new) for x in X]):
            continue
        system = [[*(K(x, z) for z in X), 1] for x in X] + [[1] * len(t) + [0]]
        if not (found := simple_solution(system, [*t, 0])):
            continue
        *weights, b = found
        f = dot(weights, row) + b
        if f and is_simple([f]) and all(a * sign > 0 for a, sign in zip(weights, t, strict=True)):
            return _Machine(X, weights, b, new, f)


def _verdict(machine: _Machine, *slips: Slip) -> tuple[Blank, Blank]:
    without_b = Slip(float(machine.f - machine.b), tr("b has been left out of f."))
    return (
        Blank("f", "f(x)", machine.f, slips=(without_b, *slips)),
        Blank("class", tr("Class"), int(machine.f < 0), ("+1", "−1")),
    )


def _decision(machine: _Machine, formula: str, terms: str) -> Step:
    return step(
        tr("The decision function"),
        tr("The class is the sign of f, which is {label}.", label=numbers.label(float(machine.f))),
        f"f(x) = {formula} + b",
        f"f(x) = {terms} + {typeset(machine.b, True)} = {typeset(machine.f)}",
    )


def kernel(chance: Random, level: int) -> Exercise:
    formula = _FORMULAS[level - 1]
    X, weights, b, new, _ = machine = _machine(chance, formula.value, formula.labels)
    row, alpha = [formula.value(x, new) for x in X], [abs(each) for each in weights]
    unsigned = Slip(float(dot(alpha, row) + b), tr("The labels t have been left out of the sum."))
    steps = [
        step(
            tr("The kernel values"),
            tr("Put each support vector and the new point into the kernel."),
            *(
                f"K(x^{{({n + 1})}}, x) = {formula.filled_in(x, new)} = {typeset(row[n])}"
                for n, x in enumerate(X)
            ),
        ),
        _decision(machine, r"\sum_n \alpha_n t_n K(x^{(n)}, x)", products(weights, row)),
    ]
    return Exercise(
        scene_of(X, formula.labels, Model(formula.kernel, hard=True), new),
        tr(
            "The hard-margin SVM with K(x, x′) = {kernel} has α = {alpha} and b = {b}. Evaluate "
            "the kernel and f at the new point x = {place}, and classify it.",
            kernel=formula.text,
            alpha=listed(alpha),
            b=written(b),
            place=listed(new),
        ),
        (
            *(Blank(f"K{n + 1}", f"K({point_name(n + 1)}, x)", K) for n, K in enumerate(row)),
            *_verdict(machine, unsigned),
        ),
        lambda: steps,
    )


def feature_map(chance: Random, level: int) -> Exercise:
    text, factors, roots = _MAPS[level - 1]
    typed, t = FeatureMap.parse(text), (1, 1, -1) if level == 2 else (1, -1)

    def K(x: Place, z: Place) -> int:
        return sum(a * b * r for a, b, r in zip(factors(*x), factors(*z), roots, strict=True))

    while True:
        X, weights, b, new, _ = machine = _machine(chance, K, t)
        sums = [dot(weights, column) for column in zip(*(factors(*x) for x in X), strict=True)]
        if is_simple(sums):
            break
    w, image = list(map(Surd, sums, roots)), list(map(Surd, factors(*new), roots))
    steps = [
        step(
            tr("The image"),
            tr("Put x₁ = {a} and x₂ = {b} into the map.", a=written(new[0]), b=written(new[1])),
            rf"\phi(x) = \left({', '.join(map(typeset, image))}\right)",
        ),
        _decision(machine, r"w^\top \phi(x)", products(w, image)),
    ]
    return Exercise(
        scene_of(X, t, Model(hard=True, feature_map=typed), new),
        tr(
            "With the feature map {map}, the hard-margin SVM has w = {w} and b = {b}. Evaluate "
            "φ and f at the new point x = {place}, and classify it.",
            map=typed.formula.replace("√(2)", "√2"),
            w=listed(w),
            b=written(b),
            place=listed(new),
        ),
        (
            *(Blank(f"phi{k + 1}", f"{indexed('φ', k)}(x)", v) for k, v in enumerate(image)),
            *_verdict(machine),
        ),
        lambda: steps,
    )
