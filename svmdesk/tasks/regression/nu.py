"""ν-SVR. It finds ε, and is shown as the ε-SVR that has the same curve."""

from collections.abc import Generator
from dataclasses import dataclass

from svmdesk.document import edits
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Surface
from svmdesk.readout.formulas import Template
from svmdesk.readout.notices import Notice
from svmdesk.readout.nu import NU, facts, facts_slot, loose_level, total_weight, values_by_nu
from svmdesk.readout.summary import Slot, Texts, in_model_units, shown
from svmdesk.svm.decision import Decision
from svmdesk.svm.options import PENALTY
from svmdesk.svm.regression import train_nu_regression
from svmdesk.svm.training import Progress
from svmdesk.tasks.regression.formulas import regression_templates
from svmdesk.tasks.regression.task import (
    EPSILON,
    RegressionOutcome,
    SupportVectorRegression,
    scaled_target,
)
from svmdesk.tasks.task import Outcome, posed_of
from svmdesk.text import mark, numbers, tr


class NuRegression(SupportVectorRegression):
    name, title, short_title = "nu-svr", mark("Regression by ν (ν-SVR)"), "ν-SVR"
    options = (PENALTY, NU)

    def solve(self, scene: Scene, start: object) -> Generator[Progress | None, None, Outcome]:
        posed, target = posed_of(scene), scaled_target(scene)
        return NuRegressionOutcome(
            self, scene, (yield from train_nu_regression(posed, target, scene.model[NU], start))
        )

    def slots(self, scene: Scene) -> dict[str, Slot]:
        kept = {key: slot for key, slot in super().slots(scene).items() if slot.row < 2}
        found = Slot(
            in_model_units(tr("ε found"), scene),
            tr("An ε-SVR with this ε has the same f."),
            2,
            0.7,
            1,
        )
        return kept | {"facts": facts_slot(tr("Outside the tube"), scene), "epsilon": found}

    def templates(self) -> list[Template]:
        return regression_templates(by_nu=True)

    def surface(self, scene: Scene, function: Decision) -> Surface | None:
        """Until it is solved, the tube's height is not known."""
        return super().surface(edits.set_option(scene, EPSILON, 0.0), function)


@dataclass(frozen=True, eq=False)
class NuRegressionOutcome(RegressionOutcome):
    def explain(self) -> tuple[Notice, ...]:
        return *super().explain(), *(loose_level(self.fit, "ε") if self.regression.epsilon else ())

    def texts(self) -> Texts:
        if not self.has_solution:
            return {}
        return {
            **super().texts(),
            "facts": facts(self.scene, self.rows),
            "epsilon": shown(self.regression.epsilon),
        }

    def formula_values(self) -> dict[str, str]:
        fit, scene, epsilon = self.fit, self.scene, self.regression.epsilon
        if fit.xi is None:
            return {}
        price = scene.model.C * scene.model[NU] * total_weight(scene) * epsilon
        terms = [fit.norm_squared / 2, price, float(fit.bounds @ fit.xi)]
        dual = float(self.regression.beta @ self.regression.target) - terms[0]
        return values_by_nu(fit, terms, 0) | {
            "stationarity": f"Σₙ(αₙ + αₙ*) = {numbers.figure(fit.alpha.sum())}",
            "dual": numbers.figure(dual),
            "decision": f"b = {self.figures['b'].text},  ε = {numbers.figure(epsilon)}",
        }

    def as_json(self) -> dict[str, object]:
        return super().as_json() | {"nu": self.scene.model[NU]}

    def machine(self, settings: str) -> tuple[str, str]:
        return "NuSVR", f"NuSVR(nu={self.scene.model[NU]!r}, {settings})"
