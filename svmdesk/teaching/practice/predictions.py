"""Exercises that ask what a change will do, and then show it."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import numpy as np

from svmdesk.document.model import Model
from svmdesk.document.scene import Scene
from svmdesk.svm.kernels import RBF
from svmdesk.tasks.catalogue import solve_scene
from svmdesk.teaching.exam.notation import Step
from svmdesk.teaching.practice.layouts import lattice, layout, scene_of
from svmdesk.teaching.practice.margins import margins_of, optimum, support_steps
from svmdesk.teaching.practice.problem import Blank, Exercise, step, written
from svmdesk.text import numbers, tr

_FRAMES = 16
_CLEAR = 0.05  # the least relative change that is asked about


def _change(key: str, caption: str, before: float, after: float) -> Blank:
    way = 1 if abs(after - before) < 1e-6 else 2 * int(after > before)
    return Blank(key, caption, way, (tr("decreases"), tr("stays the same"), tr("increases")))


def _figures(scene: Scene) -> tuple[float, float, int, int]:
    """The width, Σξ, and the numbers of support vectors and of errors."""
    outcome = solve_scene(scene)
    xi, fit = outcome.rows["xi"], outcome.fit
    counts = int(np.count_nonzero(fit.alpha)), int(np.count_nonzero(xi >= 1))
    return fit.margin_width or 0.0, float(xi.sum()), *counts


def _watched(*changes: tuple[str, float, float]) -> Step:
    def text(value: float) -> str:
        return str(value) if isinstance(value, int) else numbers.fixed(value)

    listed = ";  ".join(f"{name} {text(old)} → {text(new)}" for name, old, new in changes)
    return step(tr("What happens"), tr("Solving again gives: {changes}.", changes=listed))


def removal(chance: Random, level: int) -> Exercise:
    laid = layout(chance, 3 + 2 * level, 2 if level == 1 else 3)
    rows = [n for n, t in enumerate(laid.t) if laid.t.count(t) > 1]
    wanted = chance.random() < 0.5
    row = chance.choice([n for n in rows if bool(laid.alpha[n]) == wanted] or rows)
    scene, is_support = laid.scene, bool(laid.alpha[row])
    after = replace(scene, points=scene.points.only(np.arange(len(laid.X)) != row))
    reason = (
        tr(
            "Point {n} has α > 0: it holds the margin in, and without it the margin widens.",
            n=row + 1,
        )
        if is_support
        else tr("Point {n} has α = 0, so the solution is still optimal without it.", n=row + 1)
    )
    return Exercise(
        scene,
        tr(
            "Point {n} is removed, and the hard-margin linear SVM is trained again. What happens "
            "to the margin width?",
            n=row + 1,
        ),
        (_change("width", tr("Margin width"), 0, is_support),),
        lambda: [
            *support_steps(laid),
            step(tr("The reason"), reason),
            _watched((tr("Margin width"), float(laid.width), _figures(after)[0])),
        ],
        (row,),
        (scene, after),
    )


def penalty(chance: Random, level: int) -> Exercise:
    bound = 0 if level > 1 and chance.random() < 0.4 else 1 + (level > 2)
    while True:
        laid = layout(chance, 4 + level, 2 + (level > 2), bound)
        C = laid.C or Fraction(int(max(laid.alpha)) + 1)
        laid = laid._replace(C=C)
        scene = laid.scene
        values = np.geomspace(float(C), float(10 * C), _FRAMES).tolist()
        film = tuple(replace(scene, model=Model(C=value)) for value in values)
        before, after = (float(laid.width), float(sum(laid.slacks))), _figures(film[-1])
        if not bound or all(b < (1 - _CLEAR) * a for a, b in zip(before, after, strict=False)):
            break
    reason = (
        tr(
            "Some points have t·f < 1, so their α is held at C. A greater C makes slack dearer: "
            "Σξ cannot rise, and ‖w‖ cannot fall, so the margin cannot widen."
        )
        if bound
        else tr(
            "Every point has t·f ≥ 1, so this is already the hard-margin solution. Its α stays "
            "within any greater C, and nothing changes."
        )
    )
    changes = (tr("Margin width"), before[0], after[0]), ("Σξ", before[1], after[1])
    asked = tr("C is raised to {C}. What happens to the margin width and to Σξ?", C=written(10 * C))
    return Exercise(
        scene,
        f"{optimum(laid)} {asked}",
        (_change("width", *changes[0]), _change("slack", *changes[1])),
        lambda: [
            step(
                tr("The margins"),
                tr("Work out t·f = t(wᵀx + b)."),
                *margins_of(laid, range(len(laid.X))),
            ),
            step(tr("The reason"), reason),
            _watched(*changes),
        ],
        film=film,
    )


def gamma(chance: Random, level: int) -> Exercise:
    low, high, C = 0.05, 5.0, 10.0
    while True:
        # Two classes that a line separates, and from the second level on perhaps a stray point.
        laid = layout(chance, 4 + 2 * level, 3)
        X, t = list(laid.X), list(laid.t)
        if level > 1:
            X.append(chance.choice([x for x in lattice(-3, 5) if x not in X]))
            t.append(chance.choice((1, -1)))
        scene = scene_of(X, t, Model(RBF(gamma=low), C))
        values = np.geomspace(low, high, _FRAMES).tolist()
        film = tuple(replace(scene, model=Model(RBF(gamma=value), C)) for value in values)
        before, after = _figures(scene)[2:], _figures(film[-1])[2:]
        if before[0] < len(X) and after == (len(X), 0):
            break
    changes = (
        (tr("Number of support vectors"), before[0], after[0]),
        (tr("Number of errors"), before[1], after[1]),
    )
    blanks = (
        _change("count", *changes[0]),
        _change("errors", *changes[1]),
        Blank("after", tr("Support vectors afterwards"), after[0]),
    )
    return Exercise(
        scene,
        tr(
            "The SVM with the RBF kernel, γ = {low:g} and C = {C:g} has {support} support vectors "
            "and misclassifies {errors} of these points. What happens when γ is raised to "
            "{high:g}?",
            low=low,
            high=high,
            C=C,
            support=before[0],
            errors=before[1],
        ),
        blanks[:level],
        lambda: [
            step(
                tr("The kernel values"),
                tr("Any two of the points are at least 1 apart, so they hardly see each other."),
                rf"K(x, x') \leq e^{{-{high:g}}} \approx {np.exp(-high):.3f}",
            ),
            step(
                tr("The reason"),
                tr(
                    "At each point f is then nearly its own αt plus b. To reach t·f = 1 every "
                    "point needs its own α > 0, which is below C. So all are support vectors, and "
                    "none is misclassified: this is overfitting."
                ),
            ),
            _watched(*changes),
        ],
        film=film,
    )
