"""The exercise of one SMO update, on points 1 and 2."""

from fractions import Fraction
from random import Random

import numpy as np

from svmdesk.document.model import Model
from svmdesk.teaching.exam.notation import dot
from svmdesk.teaching.exam.smo_by_hand import pair_step, steps_of
from svmdesk.teaching.practice.layouts import lattice, scene_of
from svmdesk.teaching.practice.problem import (
    Blank,
    Exercise,
    Slip,
    is_simple,
    listed,
    products,
    step,
    typeset,
    written,
)
from svmdesk.text import tr

_NEW = {"new1": "α₁", "new2": "α₂", "b": "b"}


def smo(chance: Random, level: int) -> Exercise:
    """From α = 0; then from elsewhere; then with clipping. A multiplier stays free, to fix b."""
    while True:
        X = chance.sample(lattice(-2, 2), 3)
        t = [1, -1 if level == 1 else chance.choice((1, -1)), -1]
        C, b = Fraction(chance.choice((1, 2))), Fraction(chance.randint(-1, 1) * (level > 1))
        alpha = [Fraction(chance.randint(0, 4) * (level > 1), 4) for _ in range(2)]
        alpha.append(Fraction(dot(alpha, t[:2])))
        if not 0 <= alpha[2] <= C or (level > 1 and not any(alpha)):
            continue
        K = [[Fraction(dot(x, z)) for z in X] for x in X]
        gram, labels, start, bounds = (np.array(each, object) for each in (K, t, alpha, [C] * 3))
        made = pair_step(gram, labels, start, b, bounds, 0, 1)
        new = list(made.alpha[:2])
        figures = [made.E1, made.E2, made.eta, made.low, made.high, *new, made.b]
        if (
            new != alpha[:2]
            and any(0 < each < C for each in new)
            and (made.unclipped != new[1]) == (level == 3)
            and is_simple([*figures, made.unclipped])
        ):
            break
    unclipped = Slip(float(made.unclipped), tr("That is α₂ before it is clipped to [L, H]."))
    slips = {
        "E1": (Slip(float(made.E1 + t[0]), tr("That is f. The error is E = f − t.")),),
        "E2": (Slip(float(made.E2 + t[1]), tr("That is f. The error is E = f − t.")),),
        "new2": (unclipped,),
    }
    captions = {"E1": "E₁", "E2": "E₂", "eta": "η", "low": "L", "high": "H"}
    captions |= {key: tr("New {name}", name=name) for key, name in _NEW.items()}
    weights = [a * sign for a, sign in zip(alpha, t, strict=True)]
    first = step(
        tr("The kernel values"),
        tr("The kernel is the scalar product. With it, work out f at the two points."),
        *(r",\quad ".join(f"K_{{{i + 1}{j + 1}}} = {K[i][j]}" for j in range(3)) for i in range(2)),
        *(
            rf"f(x^{{({i + 1})}}) = \sum_n \alpha_n t_n K_{{{i + 1}n}} + b = "
            f"{products(weights, K[i])} + {typeset(b, True)} = {typeset(dot(weights, K[i]) + b)}"
            for i in range(2)
        ),
    )
    return Exercise(
        scene_of(X, t, Model(C=float(C))),
        tr(
            "With the linear kernel and C = {C}, SMO has reached α = {alpha} and b = {b}. Do one "
            "update on points 1 and 2. Here E = f − t, η = K₁₁ + K₂₂ − 2K₁₂, and α₂ is clipped to "
            "[L, H].",
            C=written(C),
            alpha=listed(alpha),
            b=written(b),
        ),
        tuple(
            Blank(key, caption, value, slips=slips.get(key, ()))
            for (key, caption), value in zip(captions.items(), figures, strict=True)
        ),
        lambda: [first, *steps_of(made, (1, 2))],
        (0, 1),
        is_long=True,
        shows_optimum=False,
    )
