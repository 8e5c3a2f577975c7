"""Exercises on the linear SVM: its support vectors, its line, its multipliers and its slacks."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from random import Random

from svmdesk.document.scene import Scene
from svmdesk.tasks.catalogue import solve_scene
from svmdesk.teaching.exam.notation import Remark, Step, dot
from svmdesk.teaching.exam.working import working_of
from svmdesk.teaching.practice.layouts import Arrangement, layout
from svmdesk.teaching.practice.problem import (
    Blank,
    Exercise,
    Slip,
    indexed,
    is_simple,
    listed,
    products,
    step,
    typeset,
    written,
)
from svmdesk.text import mark, tr

ROLES = (
    mark("outside the margin (α = 0)"),
    mark("on the margin (0 < α < C)"),
    mark("inside the margin (α = C)"),
    mark("misclassified (α = C)"),
)


def working(scene: Scene) -> Sequence[Step]:
    found = working_of(solve_scene(scene))
    return found.steps if found else ()


def margins_of(laid: Arrangement, rows: Sequence[int]) -> list[str]:
    """t·f of each, as LaTeX."""
    return [
        rf"t_{{{n + 1}}} f(x^{{({n + 1})}}) = {'-' * (laid.t[n] < 0)}"
        rf"\left({products(laid.w, laid.X[n])} + {typeset(laid.b, True)}\right)"
        f" = {typeset(laid.margins[n])}"
        for n in rows
    ]


def optimum(laid: Arrangement) -> str:
    return tr(
        "The linear SVM with C = {C} has w = {w} and b = {b}.",
        C=written(laid.C or 0),
        w=listed(laid.w),
        b=written(laid.b),
    )


def support_steps(laid: Arrangement) -> list[Step]:
    rows = [n for n, alpha in enumerate(laid.alpha) if alpha]
    return [
        step(
            tr("The widest band"),
            tr(
                "Plot the points, and join each class into its convex hull. The boundary is the "
                "perpendicular bisector of the shortest segment between the two hulls."
            ),
        ),
        step(
            tr("The margins"),
            tr(
                "That line, scaled so that the nearest points have t·f = 1, has w = {w} and "
                "b = {b}.",
                w=listed(laid.w),
                b=written(laid.b),
            ),
            *margins_of(laid, range(len(laid.X))),
        ),
        step(
            tr("Support vectors"),
            tr(
                "Points {rows} have t·f = 1. These positive multipliers give Σαt = 0 and "
                "Σαtx = w, so the line is optimal and they are the support vectors.",
                rows=", ".join(str(n + 1) for n in rows),
            ),
            r",\quad ".join(rf"\alpha_{{{n + 1}}} = {typeset(laid.alpha[n])}" for n in rows),
        ),
    ]


def support(chance: Random, level: int) -> Exercise:
    laid = layout(chance, 3 + 2 * level, 2 if level == 1 else 3)
    rows = frozenset(n for n, alpha in enumerate(laid.alpha) if alpha)
    return Exercise(
        laid.scene,
        tr("Which points are the support vectors of the hard-margin linear SVM?"),
        (Blank("support", tr("Support vectors"), rows),),
        partial(support_steps, laid),
    )


def _small(chance: Random, level: int) -> Arrangement:
    return layout(chance, *((3, 2), (3, 3), (5, 3))[level - 1])


def hard(chance: Random, level: int) -> Exercise:
    laid = _small(chance, level)
    width, scene = float(laid.width), laid.scene
    slips = (
        Slip(width / 2, tr("That is 1/‖w‖, from the boundary to one margin. The width is 2/‖w‖.")),
        Slip(width**2 / 2, tr("That is 2/‖w‖². The width is 2/‖w‖: take the square root.")),
        Slip(2 / width, tr("That is ‖w‖. The width is 2/‖w‖.")),
    )
    return Exercise(
        scene,
        tr("Find w, b and the margin width of the hard-margin linear SVM, f(x) = wᵀx + b."),
        (
            Blank("w1", "w₁", laid.w[0]),
            Blank("w2", "w₂", laid.w[1]),
            Blank("b", "b", laid.b),
            Blank("width", tr("Margin width"), laid.width, slips=slips),
        ),
        partial(working, scene),
        is_long=True,
    )


def multipliers(chance: Random, level: int) -> Exercise:
    laid = _small(chance, level)
    scene = laid.scene
    return Exercise(
        scene,
        tr("Find the Lagrange multiplier α of each point for the hard-margin linear SVM."),
        tuple(Blank(f"alpha{n + 1}", indexed("α", n), a) for n, a in enumerate(laid.alpha)),
        partial(working, scene),
        is_long=True,
    )


def soft(chance: Random, level: int) -> Exercise:
    while True:
        laid = layout(chance, 4 + level, 2 + (level > 1), 1 + (level > 1))
        norm, slacks, margins = dot(laid.w, laid.w), laid.slacks, laid.margins
        objective = Fraction(norm, 2) + (laid.C or 0) * sum(slacks)
        if is_simple([objective]) and (level == 1 or min(margins) < 0):
            break
    roles = [(m <= 1) + (m < 1) + (m < 0) for m in margins]
    others = [n for n, slack in enumerate(slacks) if not slack]
    rows = sorted([n for n, s in enumerate(slacks) if s] + chance.sample(others, 1 + (level > 2)))
    names, blanks = tuple(map(tr, ROLES)), []
    for n in rows:
        slips = (
            Slip(float(1 - margins[n]), tr("ξ is never negative: ξ = max(0, 1 − t·f).")),
            Slip(float(margins[n]), tr("That is t·f. The slack is ξ = max(0, 1 − t·f).")),
            Slip(float(max(0, 1 + margins[n])), tr("A sign is lost: multiply f by the label t.")),
        )
        blanks += [
            Blank(f"xi{n + 1}", indexed("ξ", n), slacks[n], slips=slips),
            Blank(f"role{n + 1}", tr("Point {n}", n=n + 1), roles[n], names),
        ]
    asked = tr(
        "Give the slack ξ and the role of points {rows}.", rows=", ".join(str(n + 1) for n in rows)
    )
    steps = [
        step(tr("The margins"), tr("Work out t·f = t(wᵀx + b)."), *margins_of(laid, rows)),
        step(
            tr("The slacks"),
            tr("The slack is what t·f lacks of 1."),
            *(
                rf"\xi_{{{n + 1}}} = \max\left(0,\ 1 - {typeset(margins[n], True)}\right)"
                f" = {typeset(slacks[n])}"
                for n in rows
            ),
        ),
        Step(
            "roles",
            tr("The roles"),
            [
                Remark(
                    tr(
                        "By complementarity, t·f > 1 gives α = 0 and t·f < 1 gives α = C. Only on "
                        "the margin can α lie between. A point with ξ > 1 is misclassified."
                    ),
                    (),
                ),
                *(Remark(f"{tr('Point {n}', n=n + 1)}: {names[roles[n]]}", ()) for n in rows),
            ],
        ),
    ]
    if level == 3:
        asked += " " + tr("Then give the value of the primal objective.")
        blanks.append(Blank("objective", "½‖w‖² + CΣξ", objective))
        total = " + ".join(typeset(slack) for slack in slacks if slack)
        steps.append(
            step(
                tr("The objective"),
                tr("Every other point has t·f ≥ 1, and so ξ = 0."),
                rf"\frac{{1}}{{2}}\|w\|^2 + C\sum_n \xi_n = \frac{{1}}{{2}} \cdot {typeset(norm)}"
                rf" + {typeset(laid.C or 0)} \left({total}\right) = {typeset(objective)}",
            )
        )
    question = f"{optimum(laid)} {asked}"
    return Exercise(laid.scene, question, tuple(blanks), lambda: steps, tuple(rows))
