"""ν-SVC. It is shown as the C-SVC that has the same boundary, so the margins are f = ±1."""

from collections.abc import Iterator
from dataclasses import dataclass

from svmdesk.document.class_weights import CLASS_WEIGHT
from svmdesk.document.model import Model
from svmdesk.document.scene import Scene
from svmdesk.readout.formulas import Template
from svmdesk.readout.notices import Notice
from svmdesk.readout.nu import (
    NU,
    NU_OBJECTIVE,
    facts,
    facts_slot,
    loose_level,
    nu_lagrangian,
    total_weight,
    two_facts,
    values_by_nu,
)
from svmdesk.readout.summary import Slot, Texts, shown
from svmdesk.svm.family import Trainer
from svmdesk.svm.fit import Fit
from svmdesk.svm.nu import NuTrainer
from svmdesk.svm.platt import Platt
from svmdesk.svm.status import Status
from svmdesk.tasks.classification.task import Classification
from svmdesk.tasks.classification.two_classes import PROBABILITY, TwoClassOutcome
from svmdesk.text import mark, numbers, tr


class NuClassification(Classification):
    name, title, short_title = "nu-svc", mark("Classification by ν (ν-SVC)"), "ν-SVC"
    options, tuned = (NU, CLASS_WEIGHT, PROBABILITY), NU

    def trainer(self, model: Model) -> Trainer:
        return NuTrainer(model[NU])

    def machine(self, model: Model, settings: str) -> tuple[str, str]:
        return "NuSVC", f"NuSVC(nu={model[NU]!r}, {settings})"

    def outcome(self, scene: Scene, fit: Fit, platt: Platt | None = None) -> TwoClassOutcome:
        return NuOutcome(self, scene, fit, platt=platt if fit.has_solution else None)

    def slots(self, scene: Scene) -> dict[str, Slot]:
        kept = {key: slot for key, slot in super().slots(scene).items() if slot.row < 2}
        same = Slot(
            tr("Equivalent C"), tr("A C-SVC with this C has the same f. It is 1/ρ."), 2, 0.7, 1
        )
        return kept | {"facts": facts_slot(tr("Margin errors"), scene), "C": same}

    def templates(self) -> list[Template]:
        reach = r"t_n g(x_n) - \rho + \xi_n"
        return [
            (
                "primal",
                tr("Primal problem"),
                [
                    rf"\min | {NU_OBJECTIVE}",
                    r"t_n g(x_n) \ge \rho | {}- \xi_n, \quad \xi_n \ge 0, \quad \rho \ge 0",
                ],
                [
                    (
                        tr("Let the margins be g = ±ρ, where ρ is free."),
                        r"g(x) = w^\top x + b, \quad t_n g(x_n) \ge \rho - \xi_n",
                    ),
                    (tr("A wide margin is rewarded, by ν for each point."), r"-\nu N \rho"),
                ],
            ),
            nu_lagrangian(reach),
            (
                "stationarity",
                tr("Stationarity"),
                [
                    r"w = | \sum_n \alpha_n t_n PHI | , \quad \sum_n \alpha_n t_n = 0",
                    r"\sum_n \alpha_n = \nu N, \quad \alpha_n + \mu_n = BOUND",
                ],
                [
                    (tr("L is least in b."), r"\partial L/\partial b = -\sum_n \alpha_n t_n = 0"),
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
                    r"\max | -\frac{1}{2}\sum_{m,n} \alpha_m \alpha_n t_m t_n K(x_m,x_n)",
                    r"0 \le \alpha_n \le BOUND, \quad \sum_n \alpha_n t_n = 0, "
                    r"\quad \sum_n \alpha_n = \nu N",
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
                        tr("A free support vector lies on the margin."),
                        r"0 < \alpha_n < BOUND \Rightarrow t_n g(x_n) = \rho",
                    ),
                ],
            ),
            (
                "decision",
                tr("Decision function"),
                [r"f(x) = g(x)/\rho = | [\sum_n \alpha_n t_n K(x_n,x) + b]/\rho", "KERNEL"],
                [
                    (
                        tr(
                            "Divided by ρ, the solution is a C-SVC's. The table and the figures "
                            "show that."
                        ),
                        r"C = 1/\rho",
                    ),
                ],
            ),
        ]


@dataclass(frozen=True, eq=False)
class NuOutcome(TwoClassOutcome):
    @property
    def _meets_nu(self) -> bool:
        """At the precision limit Σα may miss νN."""
        return self.status in (Status.OPTIMAL, Status.STATIONARY)

    def explain(self) -> Iterator[Notice]:
        yield from super().explain()
        yield from loose_level(self.fit, "ρ")

    def texts(self) -> Texts:
        if not self._meets_nu:
            return super().texts()
        return {**super().texts(), "facts": facts(self.scene, self.rows), "C": shown(self.fit.C)}

    def formula_values(self) -> dict[str, str]:
        fit, total = self.fit, self.scene.model[NU] * total_weight(self.scene)
        if fit.xi is None:
            return {}
        rho = 1 / fit.C
        half, slack = rho**2 * fit.norm_squared / 2, rho * float(fit.weights @ fit.xi)
        return values_by_nu(fit, [half, -total * rho, slack], rho * float(fit.alpha.sum())) | {
            "decision": f"ρ = {numbers.figure(rho)},  C = {numbers.figure(fit.C)}"
        }

    def as_json(self) -> dict[str, object]:
        C = self.fit.C if self._meets_nu else None
        return super().as_json() | {
            "nu": self.scene.model[NU],
            "equivalent_C": C,
            "nu_range": self.fit.nu_range,
        }
