"""The kernels' formulas. No other module of the solver knows which kernel it has.

A new kernel needs a kind, and a branch in `formula_into` and in `wide_formula`.
"""

import math
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.solver.lowlevel.arithmetic import each, exp_negative, muladd, tanh
from svmdesk.solver.lowlevel.jit import entry, inline, inner, spliced
from svmdesk.solver.lowlevel.wide import Wide, wide_add, wide_exp_negative, wide_tanh, wide_times

DOT, POWER, GAUSSIAN, TANH, LAPLACE = range(5)  # kinds of formula
INNER_PRODUCT, SQUARED_DISTANCE, L1_DISTANCE = range(3)  # what a formula is a function of

_USUAL_DEGREE = 3
_WORK_OF_EXP = 4  # in vectorized multiply-adds


class Form(NamedTuple):
    """A formula, its parameters, and the traits that `svm.kernels.Kernel` explains.

    With DOT the points are explicit features, and `degree` counts the products behind each.
    """

    kind: int
    gamma: float = 1.0
    coef0: float = 0.0
    degree: int = 1
    measure: int = INNER_PRODUCT
    is_mercer: bool = True
    is_local: bool = False
    separates_all: bool = False
    factorizes: bool = False
    cutoff: float = math.inf

    def over_features(self) -> "Form":
        """The same kernel, for points that have been replaced by their explicit features."""
        return Form(DOT, self.gamma, self.coef0, self.degree)


@spliced  # or else the loops would not vectorize in place
def formula_into(form: Form, measured: Vector, out: Vector, count: int) -> None:
    """Turn values of the form's measure into kernel values."""
    if form.kind in (GAUSSIAN, LAPLACE):
        for i in each(count):
            out[i] = exp_negative(-form.gamma * measured[i])
    elif form.kind == TANH:
        for i in each(count):
            out[i] = tanh(muladd(form.gamma, measured[i], form.coef0))
    elif form.kind == POWER and form.degree <= _USUAL_DEGREE:  # with no inner loop it vectorizes
        for i in each(count):
            base = muladd(form.gamma, measured[i], form.coef0)
            out[i] = base * (base if form.degree > 1 else 1.0) * (base if form.degree > 2 else 1.0)
    elif form.kind == POWER:
        for i in each(count):
            base = out[i] = muladd(form.gamma, measured[i], form.coef0)
            for _ in range(form.degree - 1):
                out[i] *= base
    else:
        for i in each(count):
            out[i] = measured[i]


@inner
def apply_formula(form: Form, out: Vector, count: int) -> None:
    """The same, in place."""
    formula_into(form, out, out, count)


@inner
def wide_formula(form: Form, measured: Wide) -> Wide:
    """`formula_into` for one value, in twice the precision."""
    if form.kind in (GAUSSIAN, LAPLACE):
        return wide_exp_negative(wide_times(measured, (-form.gamma, 0.0)))
    base = value = wide_add(wide_times(measured, (form.gamma, 0.0)), (form.coef0, 0.0))
    if form.kind == TANH:
        return wide_tanh(base)
    for _ in range(form.degree - 1):
        value = wide_times(value, base)
    return value


@inline
def has_explicit_features(form: Form) -> bool:
    """Whether K is the inner product of the points as given, so that sums can go through w."""
    return form.kind == DOT


@inline
def has_monomial_features(form: Form) -> bool:
    """Whether `monomials` of the points, up to the form's degree, are explicit features."""
    return form.kind == POWER


def is_same_formula(a: Form, b: Form) -> bool:
    return a.kind == b.kind and a.measure == b.measure


@inline
def formula_cost(form: Form) -> int:
    if has_explicit_features(form):
        return 0
    return form.degree if has_monomial_features(form) else _WORK_OF_EXP


@inline
def with_positive_coef0(form: Form) -> Form:
    kind, gamma, coef0, degree, measure, mercer, local, separates, factorizes, cutoff = form
    return Form(
        kind, gamma, abs(coef0), degree, measure, mercer, local, separates, factorizes, cutoff
    )


@entry
def monomials(points: Matrix, parent: Indices, axis: Indices, weight: Vector) -> Matrix:
    """Row m > 0 is row parent[m] times points[axis[m]], row 0 is 1; then each is weighted."""
    n = points.shape[1]
    out = np.empty((len(parent), n))
    for i in each(n):
        out[0, i] = 1.0
    for m in range(1, len(parent)):
        row, lower, factor = out[m], out[parent[m]], points[axis[m]]
        for i in each(n):
            row[i] = lower[i] * factor[i]
    for m in range(len(parent)):
        scale = weight[m]
        for i in each(n):
            out[m, i] *= scale
    return out
