"""The one-class SVM: a region that holds all but a share ν of the points."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.document import edits
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Surface
from svmdesk.readout.columns import NUMBER, Column, Style, coordinates, weight_column
from svmdesk.readout.formulas import Template
from svmdesk.readout.legend import LegendKey, Symbol, ring_keys
from svmdesk.readout.measures import Measure
from svmdesk.readout.notices import (
    Notice,
    Remedy,
    fine_print,
    narrow_kernel,
    needs_two_classes,
    precision_limit,
)
from svmdesk.readout.nu import (
    NU,
    NU_OBJECTIVE,
    facts,
    facts_slot,
    nu_lagrangian,
    total_weight,
    two_facts,
    values_by_nu,
)
from svmdesk.readout.rows import roles
from svmdesk.readout.script import Script
from svmdesk.readout.summary import Slot, Texts, in_model_units, shown
from svmdesk.svm.decision import Decision
from svmdesk.svm.fit import Fit
from svmdesk.svm.kernels import RBF
from svmdesk.svm.one_class import train_one_class
from svmdesk.svm.status import Status
from svmdesk.svm.training import Progress
from svmdesk.tasks.task import Outcome, Task, posed_of
from svmdesk.text import mark, numbers, tr

_SOLVED = (
    Column(
        "alpha",
        "α",
        mark(
            "How hard the point pulls the region towards itself, from 0 to its weight, 1. "
            "Together they make νN."
        ),
        Style.MULTIPLIER,
        62,
        r"\alpha",
    ),
    Column(
        "f",
        "f",
        mark("The decision function: above 0 inside the region, and below 0 for an outlier."),
        Style.SCORE,
        latex="f",
    ),
    Column("xi", "ξ", mark("The slack: how far f falls short of 0."), latex=r"\xi"),
    Column(
        "role",
        mark("role"),
        mark(
            "Not SV: in the region. Free: on its edge (solid ring). Bound: on the edge or outside "
            "(dashed ring). × marks an outlier."
        ),
        Style.ROLE,
        72,
    ),
)
_OUTLIERS = Measure(
    "outliers",
    "",
    mark("Share of outliers among {n:,} points"),
    True,
    lambda truth, predicted: float(np.mean(predicted < 0)),
)
_FIT = """\
svm = OneClassSVM(nu={nu!r}, {settings}).fit(Z, sample_weight=weights)


def f(points):
    return svm.decision_function((points - mean) / scale)


def predict(points):
    return np.where(f(points) > -1e-4, 1, -1)  # the edge, to within rounding, is inside
"""
_PLOT = """\
plt.contour(x1, x2, f(nodes).reshape(x1.shape), [0], colors="black")
plt.scatter(*X.T)
plt.scatter(*X[svm.support_].T, s=180, facecolors="none", edgecolors="black")
"""


class OneClass(Task):
    name = family = "one-class"
    title, short_title = mark("Outliers (One-Class SVM)"), mark("One-class")
    options = (NU,)
    uses_labels, measure = False, _OUTLIERS

    def take_over(self, scene: Scene) -> Scene:
        """A line cannot enclose anything."""
        if scene.model.task != self.name and scene.model.kernel.is_linear:
            is_wide = len(scene.model.features) > 2
            scene = edits.set_kernel(
                scene, RBF().suited_to(scene.training_points) if is_wide else RBF()
            )
        return super().take_over(scene)

    def solve(self, scene: Scene, start: object) -> Generator[Progress | None, None, Outcome]:
        return OneClassOutcome(
            self, scene, (yield from train_one_class(posed_of(scene), scene.model[NU], start))
        )

    def columns(self, scene: Scene) -> tuple[Column, ...]:
        return NUMBER, *coordinates(scene), *weight_column(scene.points), *_SOLVED

    def slots(self, scene: Scene) -> dict[str, Slot]:
        return {
            "rho": Slot(
                "ρ", tr("The level of the region's edge: f(x) = Σ α K(xₙ, x) − ρ."), 0, 0, 0.36
            ),
            "w": Slot(
                in_model_units("w", scene),
                tr("w = Σ α x, which points from the origin to the points."),
                0,
                0.36,
                1,
            ),
            "support": Slot(
                tr("Support vectors"),
                tr("Points on the region's edge (free) or outside it (bound)."),
                1,
                0,
                0.7,
            ),
            "errors": Slot(tr("Outliers"), tr("Points with f < 0."), 1, 0.7, 1),
            "facts": facts_slot(tr("Outliers"), scene),
            "dual": Slot(tr("Dual"), tr("−½‖w‖². At the optimum it equals the primal."), 2, 0.7, 1),
        }

    def legend(self, scene: Scene) -> Iterator[LegendKey]:
        yield LegendKey(Symbol.BOUNDARY, tr("boundary"))
        yield from ring_keys()
        yield LegendKey(Symbol.ERROR, tr("outlier"))

    def surface(self, scene: Scene, function: Decision) -> Surface | None:
        surface = super().surface(scene, function)
        return surface and surface._replace(has_margins=False)

    def templates(self) -> list[Template]:
        reach = r"f(x_n) + \xi_n"
        return [
            (
                "primal",
                tr("Primal problem"),
                [rf"\min | {NU_OBJECTIVE}", r"w^\top PHI \ge \rho | {}- \xi_n, \quad \xi_n \ge 0"],
                [
                    (
                        tr("Part the points from the origin of feature space, by this margin."),
                        r"\rho\,/\,\|w\|",
                    ),
                    (tr("A wide margin is rewarded, by ν for each point."), r"-\nu N \rho"),
                ],
            ),
            nu_lagrangian(reach),
            (
                "stationarity",
                tr("Stationarity"),
                [
                    r"w = | \sum_n \alpha_n PHI",
                    r"\sum_n \alpha_n = \nu N, \quad \alpha_n + \mu_n = BOUND",
                ],
                [
                    (
                        tr("L is least in w."),
                        r"\partial L/\partial w = w - \sum_n \alpha_n PHI = 0",
                    ),
                    (
                        tr("L is least in ρ."),
                        r"\partial L/\partial \rho = \sum_n \alpha_n - \nu N = 0",
                    ),
                    (
                        tr("L is least in each ξ."),
                        r"\partial L/\partial \xi_n = BOUND - \alpha_n - \mu_n = 0",
                    ),
                ],
            ),
            (
                "dual",
                tr("Dual problem"),
                [
                    r"\max | -\frac{1}{2}\sum_{m,n} \alpha_m \alpha_n K(x_m,x_n)",
                    r"0 \le \alpha_n \le BOUND, \quad \sum_n \alpha_n = \nu N",
                ],
                two_facts(),
            ),
            (
                "kkt",
                tr("KKT conditions"),
                [
                    rf"\alpha_n [{reach}] = 0 | , \quad \mu_n \xi_n = 0",
                    rf"\alpha_n, \mu_n, \xi_n \ge 0, \quad | {reach} \ge 0",
                ],
                [
                    (
                        tr("A free support vector lies on the region's edge."),
                        r"0 < \alpha_n < BOUND \Rightarrow f(x_n) = 0",
                    ),
                ],
            ),
            (
                "decision",
                tr("Decision function"),
                [r"f(x) = | \sum_n \alpha_n K(x_n,x) | {}- \rho", "KERNEL"],
                [
                    (
                        tr("A free support vector lies on the region's edge."),
                        r"\rho = \sum_n \alpha_n K(x_n,x_s)",
                    ),
                ],
            ),
        ]


@dataclass(frozen=True, eq=False)
class OneClassOutcome(Outcome):
    own_fit: Fit

    @property
    def fit(self) -> Fit:
        return self.own_fit

    @property
    def rho(self) -> float | None:
        return None if self.fit.b is None else 0.0 - self.fit.b

    def solved_values(self) -> tuple[Indices, dict[str, Vector]]:
        fit = self.fit
        assert fit.f is not None and fit.xi is not None
        score = np.where(fit.f < 0, -1.0, 1.0)
        return roles(fit.alpha > 0, fit.is_bound), {
            "alpha": fit.alpha,
            "f": fit.f,
            "xi": fit.xi,
            "score": score,
        }

    def texts(self) -> Texts:
        if not self.has_solution:
            return {}
        return {**super().texts(), "rho": shown(self.rho), "facts": facts(self.scene, self.rows)}

    def explain(self) -> Iterator[Notice]:
        scene, fit = self.scene, self.fit
        if not len(scene.points):
            yield needs_two_classes(scene)
        elif fit.status is Status.PRECISION_LIMIT:
            yield precision_limit(scene, fit)
        elif fit.is_constant:
            text = tr(
                "No region: a one-class SVM parts the points from the origin, and here they "
                "surround it, so w = 0."
            )
            yield Notice(
                "constant",
                text,
                True,
                Remedy(
                    mark("Use the RBF"),
                    mark("Try --kernel rbf."),
                    lambda scene: edits.set_kernel(scene, RBF()),
                ),
            )
        else:
            if fit.kernel.is_linear:
                yield Notice(
                    "half_plane",
                    tr(
                        "With the linear kernel the region is only the side of a line that faces "
                        "away from the origin."
                    ),
                )
            yield from narrow_kernel(scene, fit.alpha > 0, 0.9)
            yield from fine_print(scene, fit)

    def predict(self, inputs: Matrix) -> Vector:
        """+1 in the region, its edge included."""
        return np.where(self.fit.predict(inputs) < 0, -1.0, 1.0)

    @cached_property
    def predictions(self) -> Vector:
        return self.rows["score"]

    def formula_values(self) -> dict[str, str]:
        fit, rho = self.fit, self.rho
        if fit.xi is None or rho is None:
            return {}
        total = self.scene.model[NU] * total_weight(self.scene)
        terms = [fit.norm_squared / 2, -total * rho, float(fit.weights @ fit.xi)]
        return values_by_nu(fit, terms, float(fit.alpha.sum())) | {
            "decision": f"ρ = {numbers.figure(rho)}"
        }

    def about_point(self, row: int) -> str:
        values = (
            f"{symbol} = {numbers.figure(self.rows[key][row])}"
            for symbol, key in (("f", "f"), ("α", "alpha"), ("ξ", "xi"))
        )
        return tr("Point {number}:", number=row + 1) + "  " + "   ·   ".join(values)

    def as_json(self) -> dict[str, object]:
        return super().as_json() | {
            "margin_width": None,
            "nu": self.scene.model[NU],
            "rho": self.rho,
        }

    def points_as_json(self) -> dict[str, list[Any]]:
        answers = [int(p) if p == p else None for p in self.predictions.tolist()]
        return {"prediction": answers} | {
            key: self.rows[key].tolist() for key in ("f", "alpha", "xi")
        }

    def script(self, settings: str) -> Script:
        fit, measure = (
            _FIT.format(nu=self.scene.model[NU], settings=settings),
            ("outliers", "(predict({X}) < 0).sum()"),
        )
        return Script("from sklearn.svm import OneClassSVM", fit, _PLOT, "svm.support_", measure)
