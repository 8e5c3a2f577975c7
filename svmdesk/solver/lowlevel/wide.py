"""Arithmetic in twice the precision, on pairs of floats."""

import math

from svmdesk.solver.lowlevel.arithmetic import fma, two_sum
from svmdesk.solver.lowlevel.jit import inline, inner

Wide = tuple[float, float]  # a number, and what rounding cut off it

# exp(x) is a Taylor series at x / 2^_HALVINGS, squared as often: good to about 24 digits.
_HALVINGS, _TERMS = 10, 13
_VANISHING = -80.0  # exp of less is below those digits
_NEARLY_LINEAR = 1e-6  # below it, tanh x is x − x³/3 to as many


@inline
def wide_add(a: Wide, b: Wide) -> Wide:
    high, error = two_sum(a[0], b[0])
    return two_sum(high, error + (a[1] + b[1]))


@inline
def wide_times(a: Wide, b: Wide) -> Wide:
    high = a[0] * b[0]
    return two_sum(high, fma(a[0], b[0], -high) + (a[0] * b[1] + a[1] * b[0]))


@inner
def wide_over(a: Wide, b: Wide) -> Wide:
    first = a[0] / b[0]
    return two_sum(first, wide_add(a, wide_times(b, (-first, 0.0)))[0] / b[0])


@inner
def wide_exp_negative(x: Wide) -> Wide:
    if x[0] < _VANISHING:
        return 0.0, 0.0
    small, series, factorial = wide_times(x, (0.5**_HALVINGS, 0.0)), (1.0, 0.0), 1.0
    for k in range(_TERMS, 0, -1):
        factorial *= k
        series = wide_add(wide_times(series, small), (factorial, 0.0))
    value = wide_over(series, (factorial, 0.0))
    for _ in range(_HALVINGS):
        value = wide_times(value, value)
    return value


@inner
def wide_tanh(x: Wide) -> Wide:
    if abs(x[0]) < _NEARLY_LINEAR:
        return wide_add(x, (-x[0] * x[0] * x[0] / 3, 0.0))
    sign = math.copysign(1.0, x[0])
    e = wide_exp_negative((-2 * sign * x[0], -2 * sign * x[1]))
    return wide_over(wide_add((sign, 0.0), (-sign * e[0], -sign * e[1])), wide_add((1.0, 0.0), e))
