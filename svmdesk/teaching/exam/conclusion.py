"""Steps 4 and 5: the classifier, and the proof that it is optimal."""

import math
from collections.abc import Iterator
from fractions import Fraction

from svmdesk.teaching.exam import features
from svmdesk.teaching.exam.notation import (
    Pieces,
    Remark,
    added,
    chain,
    dot,
    factor,
    latex_of,
    products,
    say,
    signed,
    total,
    vector,
    within,
)
from svmdesk.teaching.exam.solved import Solved
from svmdesk.teaching.exam.statement import HALF_NORM
from svmdesk.text import tr


def _sum_at(s: Solved, n: int, rest: object = 0) -> Pieces:
    """f − b at a point, with its numbers."""
    if s.w:
        return products(s.w, s.images[n], rest)
    return products((s.signed[m] for m in s.support), (s.K[n][m] for m in s.support), rest)


def _b_from(s: Solved, n: int, relation: str) -> Pieces:
    point = s.point(n)
    rule = rf"w^\top {s.image(point)}" if s.w else rf"\sum_m \alpha_m t_m K(x^{{(m)}}, {point})"
    put_in = within(f"{s.t[n]} - (", _sum_at(s, n))
    rule = f"{s.name('t', n)} - {rule}"
    return chain("b", relation, rule, s.equals, put_in, s.equals, latex_of(s.b_from(n)))


def _bias(s: Solved) -> Iterator[Remark]:
    if s.free:
        words = tr("Point {number} is on the margin, so:", number=s.labels[s.free[0]])
        yield say(words, _b_from(s, s.free[0], "="))
        return
    below, above = s.limits
    words = tr(
        "With no free support vector, b is only bounded: t·f ≥ 1 where α = 0, and t·f ≤ 1 where "
        "α is at its bound. The tightest bounds are:"
    )
    yield say(words, _b_from(s, below, r"\geq"))
    yield say("", _b_from(s, above, r"\leq"))
    is_loose = total([s.b_from(above), -s.b_from(below)]) > 0
    words = tr("b is not unique: any value between them is optimal. We take the middle:")
    yield say(words if is_loose else "", s.states("b", s.b))


def classifier(s: Solved) -> Iterator[Remark]:
    if s.w:
        terms: Pieces = []
        for n in s.support:
            first, *rest = vector(s.images[n])
            term = signed(s.signed[n], first) if terms else added([(s.signed[n], first)])[0]
            terms += [term, *rest]
        rule = rf"\sum_n \alpha_n t_n {s.image('x^{(n)}')}"
        w = chain("w", "=", rule, s.equals, terms, s.equals, vector(s.w))
        yield say(tr("The stationarity of the Lagrangian gives w:"), w)
    yield from _bias(s)
    words = tr("The decision function is:")
    if not (s.w and s.phi):
        kernels = [(s.signed[n], f"K({s.point(n)}, x)") for n in s.support]
        yield say(words, chain("f(x)", s.equals, added([*kernels, (s.b, "")])))
        yield say(tr("The decision boundary is:"), "f(x) = 0")
        return
    f = features.multiplied_out(s.w, s.phi, s.b)
    yield say(words, chain("f(x)", "=", rf"w^\top {s.image('x')} + b", s.equals, added(f)))
    if not any(s.w):
        yield say(tr("Since w = 0, f is constant: there is no boundary and no margin."))
        return
    words = tr("The separating hyperplane is:") if s.is_plain else tr("The decision boundary is:")
    yield say(words, chain(added(f), s.equals, "0"))
    if all(isinstance(value, Fraction) for value, _ in f):
        above = math.gcd(*(value.numerator for value, _ in f))
        scale = Fraction(math.lcm(*(value.denominator for value, _ in f)), above or 1)
        if scale != 1:
            whole = added((value * scale, text) for value, text in f)
            yield say(tr("or, in the smallest whole numbers:"), chain(whole, "=", "0"))


def _conditions_at(s: Solved, n: int) -> Iterator[Remark]:
    margin, number = s.margins[n], s.labels[n]
    if margin > 1:
        words = tr("Point {number} is outside the margin:", number=number)
    elif margin == 1:
        words = tr("Point {number} is on the margin:", number=number)
    elif margin > 0:
        words = tr("Point {number} is inside the margin:", number=number)
    elif margin == 0:
        words = tr("Point {number} has f = 0, which counts as an error:", number=number)
    else:
        words = tr("Point {number} is misclassified:", number=number)
    tf, xi, mu = f"{s.name('t', n)} f({s.point(n)})", s.name(r"\xi", n), s.name(r"\mu", n)
    put_in = _sum_at(s, n, s.b) if s.w else added([(s.sums[n], ""), (s.b, "")])
    put_in = put_in if s.t[n] > 0 else within("-(", put_in)
    verdict = [] if margin == 1 else [">" if margin > 1 else "<", "1"]
    yield say(words, chain(tf, s.equals, put_in, s.equals, latex_of(margin), *verdict))
    excess = rf"{latex_of(s.alpha[n])} \cdot {factor(total([margin, -1, s.xi[n]]))}"
    slackness = rf"{s.a(n)} ({tf} - 1{f' + {xi}' if s.bounds else ''})"
    statements: list[str | Pieces] = [chain(slackness, s.equals, excess, "=", "0")]
    if s.bounds:
        rest = s.bounds[n] - s.alpha[n]
        shortfall = chain(xi, s.equals, f"1 - {factor(margin)}", s.equals, latex_of(s.xi[n]))
        statements = [
            shortfall if s.xi[n] else f"{xi} = 0",
            chain(mu, "=", f"{s.C(n)} - {s.a(n)}", s.equals, latex_of(rest)),
            *statements,
            f"{mu} {xi} = 0",
        ]
    yield say("", *statements)


def check(s: Solved) -> Iterator[Remark]:
    words = (
        tr("Every α lies between 0 and its bound, and the equality constraint holds:")
        if s.bounds
        else tr("No α is negative, and the equality constraint holds:")
    )
    terms = added((value, "") for value in s.signed)
    yield say(words, chain(r"\sum_n \alpha_n t_n", s.equals, terms, s.equals, "0"))
    yield say(
        tr("Stationarity holds by step 4. Each point must meet its constraint and complementarity.")
    )
    for n in s.rows:
        yield from _conditions_at(s, n)
    if not s.model.kernel.is_mercer:
        yield say(tr("The KKT conditions hold, but with this kernel a greater W may exist."))
        return
    yield say(tr("All the KKT conditions hold, so this is the optimum."))
    if s.w:
        norm = features.plain(dot(s.w, s.w))
        parts = added((1, rf"\left({latex_of(each)}\right)^2") for each in s.w if each)
    else:
        norm, parts = dot(s.signed, s.sums), [r"\sum_m \sum_n \alpha_m \alpha_n H_{mn}"]
    squared = chain(r"\|w\|^2", s.equals, parts, s.equals, latex_of(norm))
    if norm > 0:
        width = 2 / math.sqrt(norm)
        exact = features.width_of(norm) if s.is_exact else width
        near = [r"\approx", latex_of(width)] * (s.is_exact and not isinstance(exact, Fraction))
        root = "2" if norm == 1 else rf"2 / \sqrt{{{latex_of(norm)}}}"
        yield say(tr("The margin width is:"), squared)
        yield say("", chain(r"\frac{2}{\|w\|}", s.equals, root, s.equals, latex_of(exact), *near))
    else:
        yield say("", squared)
    paid = [(C, xi) for C, xi in zip(s.bounds or (), s.xi, strict=False) if xi]
    price = r"\sum_n C_n \xi_n" if s.is_weighted else r"C \sum_n \xi_n"
    rule = [HALF_NORM, f"+ {price}"] if s.bounds else [HALF_NORM]
    costs = added([(norm / 2, ""), *((C, rf"\cdot {factor(xi)}") for C, xi in paid)])
    value = total([norm / 2, *(C * xi for C, xi in paid)])
    words = tr("The primal and the dual objective agree:")
    yield say(words, chain(rule, s.equals, costs, s.equals, latex_of(value)))
    gains, rule = [total(s.alpha), -norm / 2], [rf"\sum_n \alpha_n - {HALF_NORM}"]
    put_in = added((each, "") for each in gains)
    yield say("", chain("W", "=", rule, s.equals, put_in, s.equals, latex_of(total(gains))))
