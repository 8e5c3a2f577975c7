"""The calculation for a small scene, as a student would write it in an exam."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from svmdesk.svm.options import PENALTY
from svmdesk.tasks.task import Outcome
from svmdesk.teaching.exam.notation import Remark, Step, latex_of, say
from svmdesk.text import tr

__all__ = ["Remark", "Step", "Working", "latex_of", "why_no_working", "working_of"]

MOST_POINTS, MOST_SUPPORT = 60, 20
_LONGEST = 10**7  # denominator that is still worth reading


@dataclass(frozen=True, eq=False)
class Working:
    """The values are Fractions, or surds in w, wherever that is possible, and otherwise floats."""

    steps: list[Step]
    is_exact: bool  # the steps are; fractions that are too long to read are rounded in them
    alpha: list[Any]
    w: list[Any] | None  # in feature space, if that has few dimensions
    b: Any
    xi: list[Any]


def why_no_working(outcome: Outcome) -> str:
    fit, scene = outcome.fit, outcome.scene
    is_small = len(scene.points) <= MOST_POINTS and 0 < np.count_nonzero(fit.alpha) <= MOST_SUPPORT
    is_solved = fit.status in ("optimal", "stationary")
    if is_small and is_solved and outcome.binary and PENALTY in outcome.task.options:
        return ""
    return tr(
        "A worked solution needs an exactly solved scene of at most {points} points "
        "and {support} support vectors.",
        points=MOST_POINTS,
        support=MOST_SUPPORT,
    )


def working_of(outcome: Outcome) -> Working | None:
    """Of the two-class problem in view. None if it is too large, or has no solution."""
    if why_no_working(outcome := outcome.binary or outcome):
        return None
    # These import SymPy.
    from svmdesk.teaching.exam import conclusion, multipliers, solved, statement

    rounded = solved.in_decimals(outcome)
    exact = solved.in_fractions(rounded, outcome.fit.weights.tolist())
    if not exact:
        shown, words = rounded, tr("No exact form is at hand, so decimals are rounded to 5 digits.")
    elif max(value.denominator for value in [*exact.alpha, exact.b]) > _LONGEST:
        shown, words = rounded, tr("The fractions are long, so decimals are rounded to 5 digits.")
    else:
        shown, words = exact, ""
    caution = [say(words)] if words else []
    steps = [
        Step("primal", tr("1. The primal problem"), [*caution, *statement.primal(shown)]),
        Step("dual", tr("2. The dual problem"), list(statement.dual(shown))),
        Step("alpha", tr("3. Finding α"), list(multipliers.finding_alpha(shown))),
        Step("classifier", tr("4. w, b and the boundary"), list(conclusion.classifier(shown))),
        Step("check", tr("5. The KKT conditions and the width"), list(conclusion.check(shown))),
    ]
    best = exact or rounded
    return Working(steps, shown.is_exact, best.alpha, best.w, best.b, best.xi)
