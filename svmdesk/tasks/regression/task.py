"""The task, and its outcome."""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.document import edits
from svmdesk.document.model import Model
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Surface
from svmdesk.field.margin_plane import MarginPlane
from svmdesk.readout.columns import NUMBER, Column, Style, coordinates, weight_column
from svmdesk.readout.formulas import Template, present_values
from svmdesk.readout.legend import LegendKey, Symbol, ring_keys
from svmdesk.readout.measures import SQUARED_ERROR, Loss, LossChart
from svmdesk.readout.notices import Notice
from svmdesk.readout.rows import Role, roles
from svmdesk.readout.script import Script
from svmdesk.readout.summary import Slot, Texts, in_model_units, shown, usual_slots
from svmdesk.svm.decision import Decision
from svmdesk.svm.fit import Fit
from svmdesk.svm.options import PENALTY, Number, Option
from svmdesk.svm.regression import Regression, train_regression
from svmdesk.svm.training import Progress
from svmdesk.tasks.regression.formulas import regression_templates
from svmdesk.tasks.regression.notices import explain_regression
from svmdesk.tasks.task import Outcome, Task, posed_of
from svmdesk.text import mark, numbers, tr
from svmdesk.text.language import spell

EPSILON = Number(
    "epsilon",
    "ε",
    mark("Half the tube's height. Errors within it cost nothing."),
    0.1,
    span=(1e-3, 1e2),
    least=0,
)

_INPUT = Column("x1", "x", mark("The input. Double-click to type it."), Style.ACROSS, latex="x")
_TARGET = Column("x2", "t", mark("The target. Double-click to type it."), Style.UP, latex="t")
_PULL = Column(
    "beta",
    "α−α*",
    mark("How hard the point pulls the curve: up by α, or down by α*. From −C to C."),
    Style.MULTIPLIER,
    latex=r"\alpha - \alpha^*",
    export="alpha_net",
)
_RESIDUAL = Column(
    "residual", "t−f", mark("The residual: how far the point is above the curve."), latex="t - f"
)
_SLACK = (
    Column("above", "ξ", mark("The slack above the tube."), latex=r"\xi", export="xi"),
    Column("below", "ξ*", mark("The slack below the tube."), latex=r"\xi^*", export="xi_star"),
    Column(
        "hinge",
        mark("loss"),
        mark("The ε-insensitive loss, max(0, |t − f| − ε). At the optimum it is ξ + ξ*."),
        share=50,
    ),
    Column(
        "role",
        mark("role"),
        mark(
            "Not SV: in the tube. Free: on its edge (solid ring). Bound: |α − α*| = C, on the "
            "edge or outside (dashed ring)."
        ),
        Style.ROLE,
        72,
    ),
)
_JSON_KEYS = {
    "alpha": "beta",
    "residual": "residual",
    "xi": "above",
    "xi_star": "below",
    "loss": "hinge",
}

_FIT = """\
t_mean, t_scale = {mean!r}, {scale!r}
svr = {machine}.fit(Z, (t - t_mean) / t_scale, sample_weight=weights)


def predict(points):
    return svr.predict((points - mean) / scale) * t_scale + t_mean
"""
_PLOT = """\
curve, tube = predict(x1[:1].T), svr.epsilon * t_scale
plt.fill_between(x1[0], curve - tube, curve + tube, alpha=0.2)
plt.plot(x1[0], curve, color="black")
plt.scatter(X, t)
plt.scatter(X[svr.support_], t[svr.support_], s=180, facecolors="none", edgecolors="black")
"""


def _target_scaling(model: Model) -> tuple[float, float]:
    (mean,), (scale,) = model.scaling_of(model.columns[-1:])
    return mean, scale


def scaled_target(scene: Scene) -> Vector:
    mean, scale = _target_scaling(scene.model)
    return (scene.model.truth(scene.points) - mean) / scale


class SupportVectorRegression(Task):
    name = family = "regression"
    title, short_title = mark("Regression (ε-SVR)"), "ε-SVR"
    options: tuple[Option[Any], ...] = (PENALTY, EPSILON)
    uses_labels, has_target, shows_slack, measure = False, True, True, SQUARED_ERROR

    def solve(self, scene: Scene, start: object) -> Generator[Progress | None, None, Outcome]:
        trained = yield from train_regression(
            posed_of(scene), scaled_target(scene), scene.model[EPSILON], start
        )
        return RegressionOutcome(self, scene, trained)

    def has_fixed_bounds(self, model: Model) -> bool:
        return EPSILON in self.options

    def columns(self, scene: Scene) -> tuple[Column, ...]:
        axes = (_INPUT, _TARGET) if scene.plane_shows_model else coordinates(scene)
        residual = _RESIDUAL._replace(heading="t−f (z)") if scene.model.scaling else _RESIDUAL
        return NUMBER, *axes, *weight_column(scene.points), _PULL, residual, *_SLACK

    def slots(self, scene: Scene) -> dict[str, Slot]:
        return usual_slots(
            width=(
                in_model_units(tr("Tube height"), scene),
                tr("2ε. Points inside the tube cost nothing."),
            ),
            w=(in_model_units("w", scene), tr("w = Σ (α − α*) x, the slope of the line.")),
            b=(in_model_units("b", scene), tr("The bias: f(x) = Σ (α − α*) K(xₙ, x) + b.")),
            support=(
                tr("Support vectors"),
                tr("Points on the tube's edge (free) or outside it (bound)."),
            ),
            errors=(
                tr("Mean squared error"),
                tr("The mean of (t − f)² over the training points, in your units."),
            ),
            primal=(tr("Primal"), tr("½‖w‖² + C Σ(ξ + ξ*). At the optimum it equals the dual.")),
            dual=(
                tr("Dual"),
                tr("Σ(α − α*)t − εΣ(α + α*) − ½‖w‖². At the optimum it equals the primal."),
            ),
            balance=("Σ(α − α*)", tr("The dual's constraint: the pulls up and down cancel.")),
        )

    def legend(self, scene: Scene) -> Iterator[LegendKey]:
        yield LegendKey(Symbol.BOUNDARY, "f(x)")
        yield LegendKey(Symbol.MARGIN, tr("ε-tube"))
        yield from ring_keys()

    def templates(self) -> list[Template]:
        return regression_templates()

    def losses(self, scene: Scene) -> LossChart:
        epsilon = scene.model[EPSILON]
        return LossChart(
            _RESIDUAL._replace(heading="t − f"),
            (
                Loss(
                    tr("ε-insensitive, max(0, |t − f| − ε)"),
                    lambda r: np.maximum(0, np.abs(r) - epsilon),
                ),
                Loss(tr("squared, (t − f)²"), np.square),
                Loss(tr("absolute, |t − f|"), np.abs),
            ),
            {-epsilon: "−ε", epsilon: "ε"},
            tr(
                "Inside the tube the ε-insensitive loss is exactly zero, so points there have no "
                "say in the curve."
            ),
            least_reach=1.5 * epsilon,
            is_symmetric=True,
        )

    def surface(self, scene: Scene, function: Decision) -> Surface | None:
        surface = super().surface(scene, function)
        return surface and surface._replace(tube=scene.model[EPSILON])


@dataclass(frozen=True, eq=False)
class RegressionOutcome(Outcome):
    regression: Regression

    @property
    def fit(self) -> Fit:
        return self.regression.doubled

    def solved_values(self) -> tuple[Indices, dict[str, Vector]]:
        fit = self.regression
        above, below = fit.slacks
        return roles(fit.beta != 0, fit.is_bound), {
            "alpha": np.abs(fit.beta),
            "beta": fit.beta,
            "residual": fit.residual,
            "above": above,
            "below": below,
            "xi": above + below,
            "hinge": fit.loss,
        }

    @property
    def width(self) -> float:
        return 2 * self.regression.epsilon

    def texts(self) -> Texts:
        if not self.has_solution:
            return {}
        misses = self.regression.residual * _target_scaling(self.scene.model)[1]
        return {**super().texts(), "errors": shown(float(np.mean(misses**2)))}

    def explain(self) -> tuple[Notice, ...]:
        return explain_regression(self.scene, self.regression)

    def predict(self, inputs: Matrix) -> Vector:
        mean, scale = _target_scaling(self.scene.model)
        return self.regression.predict(inputs) * scale + mean

    @cached_property
    def predictions(self) -> Vector:
        mean, scale = _target_scaling(self.scene.model)
        return self.regression.f * scale + mean if self.has_solution else self.rows["residual"]

    @cached_property
    def surface(self) -> Surface | None:
        surface = super().surface
        return surface and surface._replace(
            anchors=self.scene.places[self.rows.is_support], tube=self.regression.epsilon
        )

    def losses(self) -> LossChart | None:
        return self.task.losses(edits.set_option(self.scene, EPSILON, self.regression.epsilon))

    def machine(self, settings: str) -> tuple[str, str]:
        return "SVR", f"SVR({settings}, epsilon={self.regression.epsilon!r})"

    def slack_shifts(self) -> Matrix | None:
        return self.margin_shifts() if self.scene.plane_shows_model else None

    def margin_shifts(self) -> Matrix:
        scale = _target_scaling(self.scene.model)[1]
        return np.outer(self.rows["below"] - self.rows["above"], [0, scale])

    @cached_property
    def margin_plane(self) -> MarginPlane | None:
        if not self.has_solution:
            return None
        return MarginPlane.of(self.scene, self.predictions, self.predict)

    def value_at(self, inputs: Matrix) -> str:
        f = self.predict(inputs)[0]
        return f"f = {numbers.figure(f)}" if math.isfinite(f) else ""

    def formula_values(self) -> dict[str, str]:
        fit = self.regression
        y = fit.target.repeat(2) - fit.epsilon * self.fit.t
        return present_values(self.fit, self.figures, y, np.count_nonzero(fit.beta))

    def about_point(self, row: int) -> str:
        cases = {
            Role.BOUND: tr("bound, so on the tube's edge or outside"),
            Role.FREE: tr("free, so exactly on the tube's edge"),
            Role.NONE: tr("not a support vector, so in the tube"),
        }
        residual, beta = (numbers.figure(self.rows[key][row]) for key in ("residual", "beta"))
        parts = (
            tr("Point {number}:", number=row + 1) + f"  t − f = {residual}",
            f"α − α* = {beta}",
            cases[Role(self.rows.role[row])],
        )
        return spell("   ·   ".join(parts))

    def as_json(self) -> dict[str, object]:
        return super().as_json() | {"margin_width": None, "epsilon": self.regression.epsilon}

    def points_as_json(self) -> dict[str, list[Any]]:
        return super().points_as_json() | {
            name: self.rows[key].tolist() for name, key in _JSON_KEYS.items()
        }

    def script(self, settings: str) -> Script:
        mean, scale = _target_scaling(self.scene.model)
        kind, machine = self.machine(settings)
        fit = _FIT.format(mean=mean, scale=scale, machine=machine)
        measure = "mean squared error", "np.mean((predict({X}) - {t}) ** 2)"
        return Script(f"from sklearn.svm import {kind}", fit, _PLOT, "svr.support_", measure)
