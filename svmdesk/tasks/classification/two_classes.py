"""Two classes, with Platt's probabilities if they are wanted."""

from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.document.class_weights import BALANCED, CLASS_WEIGHT
from svmdesk.document.model import Model
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Surface
from svmdesk.readout.columns import NUMBER, Column, Style, coordinates, weight_column
from svmdesk.readout.formulas import Template, present_values
from svmdesk.readout.legend import LegendKey, Symbol, ring_keys
from svmdesk.readout.measures import Loss, LossChart, hinge
from svmdesk.readout.notices import Notice
from svmdesk.readout.rows import Role, roles
from svmdesk.readout.script import Script, plot_classes
from svmdesk.readout.summary import Slot, in_model_units, usual_slots
from svmdesk.svm.family import Trainer
from svmdesk.svm.fit import Fit
from svmdesk.svm.options import HARD, PENALTY, Option, Switch
from svmdesk.svm.platt import Platt, train_platt
from svmdesk.svm.training import Progress, train
from svmdesk.tasks.classification.formulas import two_class_templates
from svmdesk.tasks.classification.notices import about_platt, explain_two_classes
from svmdesk.tasks.task import Outcome, Task, posed_of
from svmdesk.text import mark, numbers, tr
from svmdesk.text.language import spell

PROBABILITY = Switch(
    "probability", mark("&Probabilities"), mark("Fit Platt's probabilities."), False, "menu"
)

LABEL = Column("t", "t", mark("The label, +1 or −1. Double-click to type it."), Style.SIGN, 40, "t")
_SCORE = Column(
    "score",
    "t·f",
    mark(
        "The label times the decision function: above 1 outside the margin, 1 on it, and 0 or "
        "less for an error."
    ),
    Style.SCORE,
    latex="t f",
    export="t*f",
)
SOLVED_COLUMNS = (
    Column(
        "alpha",
        "α",
        mark(
            "The Lagrange multiplier: how hard the point pushes on the boundary, from 0 to C. "
            "Points with α > 0 are the support vectors; removing the others changes nothing."
        ),
        Style.MULTIPLIER,
        62,
        r"\alpha",
    ),
    _SCORE,
    Column(
        "xi",
        "ξ",
        mark(
            "The slack variable of the primal problem: how far the point is allowed to fall short "
            "of t·f ≥ 1, at the price C·ξ. Above 1, the point is misclassified."
        ),
        share=50,
        latex=r"\xi",
    ),
    Column(
        "hinge",
        mark("hinge"),
        mark(
            "The hinge loss, max(0, 1 − t·f). At the optimum it equals ξ: the constraints ask for "
            "ξ ≥ 0 and ξ ≥ 1 − t·f, and since slack has a price, ξ is the least value that meets "
            "both. The hinge is what remains when ξ is eliminated."
        ),
        share=50,
    ),
    Column(
        "role",
        mark("role"),
        mark(
            "Not SV: α = 0, on or outside the margin. Free: 0 < α < C, exactly on the margin "
            "(solid ring). Bound: α = C, on or inside the margin (dashed ring). × marks a "
            "training error."
        ),
        Style.ROLE,
        72,
    ),
)
_CHANCE = Column("probability", "P(+1)", mark("Platt's probability that the point is +1."))

_FIT = """\
svc = {machine}.fit(Z, t, sample_weight=weights)


def f(points):
    return svc.decision_function((points - mean) / scale)


def predict(points):
    return np.sign(f(points))
"""
_PLATT = '''

def probability(points):
    """P(+1 | x), by the sigmoid that svmdesk fitted. scikit-learn's own uses other folds."""
    return 1 / (1 + np.exp(-({slope!r} * f(points) + {shift!r})))
'''
_PLOT = """\
field = f(nodes).reshape(x1.shape)
if np.ptp(field) > 1e-4:  # with w = 0 there is no boundary
    plt.contour(x1, x2, field, [-1, 0, 1], colors="black", linestyles=["--", "-", "--"])
plt.scatter(*X[svc.support_].T, s=180, facecolors="none", edgecolors="black")
"""


def training(scene: Scene, start: object = None) -> Generator[Progress | None, None, Fit]:
    return train(posed_of(scene), start)


def labels_as_json(outcome: Outcome) -> dict[str, list[Any]]:
    scene = outcome.scene
    names = {t: scene.label_text(t) for t in {1.0, -1.0, *scene.points.labels}}
    return {"prediction": list(map(names.get, outcome.predictions.tolist()))}


class TwoClasses(Task):
    name = family = "classification"
    title, short_title = mark("Classification (C-SVC)"), "C-SVC"
    options: tuple[Option[Any], ...] = (PENALTY, HARD, CLASS_WEIGHT, PROBABILITY)
    term_overlays: ClassVar[Mapping[str, str]] = {r"\|w\|": "band", **Task.term_overlays}

    def trainer(self, model: Model) -> Trainer:
        return train

    def machine(self, model: Model, settings: str) -> tuple[str, str]:
        """scikit-learn's class, and the source of a call to it."""
        return "SVC", f"SVC({settings})"

    def outcome(self, scene: Scene, fit: Fit, platt: Platt | None = None) -> "TwoClassOutcome":
        return TwoClassOutcome(self, scene, fit, platt=platt if fit.has_solution else None)

    def solve(self, scene: Scene, start: object) -> Generator[Progress | None, None, Outcome]:
        posed, trainer = posed_of(scene), self.trainer(scene.model)
        if scene.model[PROBABILITY]:
            platt = yield from train_platt(posed, start, trainer)
            return self.outcome(scene, platt.fit, platt)
        return self.outcome(scene, (yield from trainer(posed, start)))

    def bare(self, model: Model) -> Model:
        return model.with_option(PROBABILITY, False)

    def has_fixed_bounds(self, model: Model) -> bool:
        return PENALTY in self.options and model[CLASS_WEIGHT] != BALANCED

    def columns(self, scene: Scene) -> tuple[Column, ...]:
        *figures, role = SOLVED_COLUMNS
        chance = [_CHANCE] * scene.model[PROBABILITY]
        return (
            NUMBER,
            LABEL,
            *coordinates(scene),
            *weight_column(scene.points),
            *figures,
            *chance,
            role,
        )

    def slots(self, scene: Scene) -> dict[str, Slot]:
        kernel, width, w, b = scene.model.kernel, tr("Margin width"), "w", "b"
        if kernel.is_linear and not scene.model.feature_map:
            width, w, b = (in_model_units(caption, scene) for caption in (width, w, b))
        elif kernel.is_mercer:
            width = tr("Width in feature space")
        return usual_slots(
            width=(width, tr("2/‖w‖, the distance between the two margins.")),
            w=(w, tr("w = Σ α t x, the normal of the boundary.")),
            b=(b, tr("The bias: f(x) = Σ α t K(xₙ, x) + b.")),
            support=(
                tr("Support vectors"),
                tr("Points with α > 0. Free ones lie on the margin; bound ones have α = C."),
            ),
            errors=(tr("Training errors"), tr("Points with t·f ≤ 0: misclassified or undecided.")),
            primal=(tr("Primal"), tr("½‖w‖² + C Σξ. At the optimum it equals the dual.")),
            dual=(tr("Dual"), tr("Σα − ½ αᵀHα. At the optimum it equals the primal.")),
            balance=(spell("Σαt"), tr("The dual's constraint: the two classes push equally hard.")),
        )

    def legend(self, scene: Scene) -> Iterator[LegendKey]:
        yield LegendKey(Symbol.BOUNDARY, tr("boundary"))
        if scene.model[PROBABILITY]:
            yield LegendKey(Symbol.EVEN_ODDS, "P = 0.5")
        yield LegendKey(Symbol.MARGIN, tr("margin"))
        yield from ring_keys()
        yield LegendKey(Symbol.ERROR, tr("misclassified"))

    def templates(self) -> list[Template]:
        return two_class_templates()

    def losses(self, scene: Scene) -> LossChart:
        return LossChart(
            _SCORE,
            (
                Loss(tr("hinge, max(0, 1 − t·f)"), hinge),
                Loss(tr("logistic, log(1 + exp(−t·f))"), lambda score: np.logaddexp(0, -score)),
                Loss(tr("0-1 loss"), lambda score: 1.0 * (score <= 0), counts=True),
            ),
            {0: tr("boundary"), 1: tr("margin")},
            tr(
                "Only the hinge is both convex and exactly zero beyond the margin. So points out "
                "there have no say in the SVM, while each one tugs at logistic regression."
            ),
            least_reach=2,
        )


@dataclass(frozen=True, eq=False)
class TwoClassOutcome(Outcome):
    task: TwoClasses
    own_fit: Fit

    @property
    def fit(self) -> Fit:
        return self.own_fit

    @property
    def trained(self) -> object:
        return self.platt or self.fit

    @property
    def binary(self) -> Outcome:
        return self

    def showing(self, fit: Fit) -> Outcome:
        return TwoClassOutcome(self.task, self.scene, fit)

    def solved_values(self) -> tuple[Indices, dict[str, Vector]]:
        fit = self.fit
        assert fit.f is not None and fit.xi is not None and fit.hinge is not None
        solved = {
            "alpha": fit.alpha,
            "score": fit.t * fit.f + 0.0,
            "xi": fit.xi,
            "hinge": fit.hinge,
        }
        if self.platt:
            solved["probability"] = self.platt.probability(fit.f)
        return roles(fit.alpha > 0, fit.is_bound), solved

    def explain(self) -> Iterator[Notice]:
        yield from explain_two_classes(self.scene, self.fit)
        if self.platt:
            yield about_platt(self.platt)

    def predict(self, inputs: Matrix) -> Vector:
        return self.fit.predict(inputs)

    @cached_property
    def predictions(self) -> Vector:
        return np.sign(self.scene.points.t * self.rows["score"])

    @cached_property
    def surface(self) -> Surface | None:
        surface, platt = super().surface, self.platt
        return (
            surface._replace(sigmoid=(platt.slope, platt.shift)) if surface and platt else surface
        )

    def slack_shifts(self) -> Matrix | None:
        if (w := self.fit.w) is None or not w.any() or not self.scene.plane_is_input_space:
            return None
        return np.outer(self.rows["xi"] * self.fit.t, w / (w @ w) * self.scene.axes_scaling.scale)

    def value_at(self, inputs: Matrix) -> str:
        text = super().value_at(inputs)
        if text and self.platt:
            text += f"    P = {self.platt.probability(self.fit.decision(inputs))[0]:.3f}"
        return text

    def formula_values(self) -> dict[str, str]:
        return present_values(self.fit, self.figures, self.fit.t, np.count_nonzero(self.fit.alpha))

    def about_point(self, row: int) -> str:
        """t·f, the distance, α + μ = C and the KKT case of one point."""
        rows, fit, shown = self.rows, self.fit, numbers.figure
        score, alpha, role = rows["score"][row], rows.alpha[row], rows.role[row]
        parts = [
            tr("Point {number}:", number=self.scene.row_numbers[row]) + f"  t·f = {shown(score)}"
        ]
        C = "C" if self.scene.weights is None else "Cₙ"
        if fit.margin_width:
            parts.append(
                tr(
                    "distance |f|/‖w‖ = {distance}",
                    distance=shown(abs(score) * fit.margin_width / 2),
                )
            )
        if self.scene.model.hard:
            parts.append(f"α = {shown(alpha)}")
        else:
            parts.append(f"α + μ = {shown(alpha)} + {shown(fit.bounds[row] - alpha)} = {C}")
        if fit.status not in ("optimal", "stationary"):
            case = tr("not at the optimum")
        elif role == Role.BOUND:
            place = tr("inside the margin") if score > 0 else tr("an error")
            xi = rows["xi"][row]
            case = f"α = {C}, ξ = {shown(xi)}: {place if xi else tr('on the margin')}"
        elif role == Role.FREE:
            case = tr("free, so exactly on the margin")
        else:
            case = tr("α = 0, so on or outside the margin")
        return spell("   ·   ".join([*parts, case]))

    def heading(self) -> Iterator[tuple[str, str]]:
        yield from super().heading()
        if self.scene.has_class_names:
            yield tr("Classes"), ", ".join(map(self.scene.legend_text, (1, -1)))

    def as_json(self) -> dict[str, object]:
        if not (platt := self.platt):
            return super().as_json()
        sigmoid = {
            "slope": platt.slope,
            "shift": platt.shift,
            "cross_validated": platt.is_cross_validated,
        }
        return super().as_json() | {"platt": sigmoid}

    def points_as_json(self) -> dict[str, list[Any]]:
        t, rows = self.scene.points.t, self.rows
        keys = "alpha", "xi", "hinge", *["probability"] * self.scene.model[PROBABILITY]
        own = {"t": t.astype(int).tolist(), "f": (t * rows["score"] + 0.0).tolist()}
        if self.scene.weights is not None:
            own["weight"] = self.scene.weights.tolist()
        return labels_as_json(self) | own | {key: rows[key].tolist() for key in keys}

    def script(self, settings: str) -> Script:
        kind, machine = self.task.machine(self.scene.model, settings)
        fit = _FIT.format(machine=machine)
        if self.platt:
            fit += _PLATT.format(slope=self.platt.slope, shift=self.platt.shift)
        return Script(
            f"from sklearn.svm import {kind}",
            fit,
            _PLOT + plot_classes(self.scene, np.asarray),
            "svc.support_",
        )
