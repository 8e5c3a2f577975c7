"""Steps 1 and 2: the primal and the dual, with the scene's numbers."""

from collections.abc import Iterator
from fractions import Fraction

from svmdesk.teaching.exam.notation import (
    Pieces,
    Remark,
    added,
    chain,
    latex_of,
    say,
    tuple_of,
    vector,
    within,
)
from svmdesk.teaching.exam.solved import Solved
from svmdesk.text import numbers, tr

_MOST_IN_FULL = 8  # rows of H
HALF_NORM = r"\frac{1}{2}\|w\|^2"


def balance(s: Solved) -> Pieces:
    return chain(added((s.t[n], s.a(n)) for n in s.rows), "=", "0")


def _setting(s: Solved) -> Iterator[Remark]:
    model, kernel = s.model, s.model.kernel
    if model.scaling:
        yield say(tr("The coordinates are standardized: x stands for the z-scores."))
    for n in s.rows:
        words = tr("A superscript numbers a point, and a subscript of x or w numbers an axis.")
        is_whole = s.is_exact or all(float(f"{value:.5g}") == value for value in s.X[n])
        place = chain(s.point(n), "=" if is_whole else s.equals, vector(s.X[n]))
        yield say("" if n else words, place, f"{s.name('t', n)} = {s.t[n]:+}")
    if model.feature_map and not kernel.is_linear:
        typed = model.feature_map.formula.replace("φ", "ψ")
        yield say(tr("The kernel is given {map} in the place of x.", map=typed))
    elif model.feature_map and any(r"\psi" in str(each) for each in s.phi or ()):
        yield say(model.feature_map.formula.replace("φ", "ψ"))
    if not kernel.is_linear:
        given = [
            s.states(
                each.title.replace("γ", r"\gamma"), numbers.as_typed(value) if s.is_exact else value
            )
            for each, value in zip(kernel.parameters, kernel.values.values(), strict=True)
        ]
        yield say(tr("The kernel is:"), kernel.latex, *given)
    if s.phi and not s.is_plain:
        phi = chain(r"\phi(x)", "=", tuple_of([latex_of(each) for each in s.phi]))
        yield say(tr("The feature map, whose inner products are K, is:"), phi)
        for n in s.rows:
            yield say("", chain(s.image(s.point(n)), s.equals, vector(s.images[n])))


def primal(s: Solved) -> Iterator[Remark]:
    yield from _setting(s)
    if s.bounds and s.is_weighted:
        prices = (s.states(s.C(n), s.bounds[n]) for n in s.rows)
        yield say(tr("Each point's slack costs C times its weight:"), *prices)
    elif s.bounds:
        yield say(tr("Slack costs:"), s.states("C", s.bounds[0]))
    if not s.model.kernel.is_mercer:
        yield say(tr("This kernel need not have a feature space, so we start from the dual."))
        return
    squares = added((1, f"w_{{{k + 1}}}^2") for k in range(len(s.phi or ())))
    norm = within(r"\frac{1}{2}(", squares) if s.phi else [HALF_NORM]
    slack = added((C, s.name(r"\xi", n)) for n, C in enumerate(s.bounds or ()))
    yield say(tr("Minimize"), [*norm, *([f"+ {slack[0]}", *slack[1:]] if s.bounds else [])])
    for n in s.rows:
        terms = [(value, f"w_{{{k + 1}}}") for k, value in enumerate(s.images[n])]
        terms = terms or [(1, rf"w^\top {s.image(s.point(n))}")]
        left = added((s.t[n] * value, text) for value, text in [*terms, (1, "b")])
        xi = s.name(r"\xi", n)
        limits = [chain(left, r"\geq", f"1 - {xi}"), rf"{xi} \geq 0"]
        words = tr("subject to one constraint on t·f for each point:")
        yield say("" if n else words, *(limits if s.bounds else [chain(left, r"\geq", "1")]))


def dual(s: Solved) -> Iterator[Remark]:
    K = r"(x^{(m)})^\top x^{(n)}" if s.is_plain else "K(x^{(m)}, x^{(n)})"
    yield say(tr("The matrix H has the entries:"), rf"H_{{mn}} = t_m t_n\, {K}")
    shown = list(s.rows) if len(s.t) <= _MOST_IN_FULL else s.support
    is_whole = len(shown) == len(s.t)
    words = tr(
        "To save room, only points {points} are written out. Step 5 confirms that every other "
        "α is 0.",
        points=s.listed(shown),
    )
    words = "" if is_whole else words
    if len(shown) <= _MOST_IN_FULL:
        rows = r" \\ ".join(" & ".join(latex_of(s.H[m][n]) for n in shown) for m in shown)
        name = "H" if is_whole else "H_S"
        yield say(words, rf"{name} {s.equals} \begin{{pmatrix}} {rows} \end{{pmatrix}}")
    else:
        for m in shown:
            row = chain(rf"H_{{{s.labels[m]},S}}", s.equals, vector(s.H[m][n] for n in shown))
            yield say(words if m == shown[0] else "", row)
    general = [r"\sum_n \alpha_n", r"- \frac{1}{2} \sum_m \sum_n \alpha_m \alpha_n H_{mn}"]
    terms = [(1, s.a(n)) for n in shown]
    terms += [(-s.H[n][n] * Fraction(1, 2), f"{s.a(n)}^2") for n in shown]
    terms += [(-s.H[m][n], f"{s.a(m)} {s.a(n)}") for m in shown for n in shown if m < n]
    written: list[str | Pieces] = [s.equals, added(terms)] if len(shown) <= _MOST_IN_FULL else []
    yield say(tr("Maximize"), chain("W", "=", general, *written))
    yield say(tr("subject to these constraints:"), balance(s))
    if s.bounds:
        yield say("", *(rf"0 \leq {s.a(n)} \leq {latex_of(s.bounds[n])}" for n in s.rows))
    else:
        yield say("", *(rf"{s.a(n)} \geq 0" for n in s.rows))
