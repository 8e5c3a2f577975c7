"""Several classes, one against one or one against the rest. One sub-problem may be in view."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from svmdesk.base.arrays import Indices, Mask, Matrix, Vector
from svmdesk.document import edits
from svmdesk.document.class_weights import BALANCED, class_weights
from svmdesk.document.model import MULTICLASS, Model
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Field, Surface, Viewport
from svmdesk.field.regions import regions_of
from svmdesk.readout.coefficients import user_units_as_json
from svmdesk.readout.columns import NUMBER, Column, Style, coordinates, weight_column
from svmdesk.readout.legend import LegendKey, Symbol
from svmdesk.readout.notices import Notice, needs_two_classes, one_answer
from svmdesk.readout.rows import roles
from svmdesk.readout.script import Script
from svmdesk.readout.summary import Slot, Texts, count_of
from svmdesk.svm.classes import REST, SCHEMES, places
from svmdesk.svm.ensemble import Ensemble, train_ensemble
from svmdesk.svm.family import Trainer
from svmdesk.svm.fit import Fit
from svmdesk.svm.posing import Posed
from svmdesk.svm.status import Status
from svmdesk.svm.training import Progress
from svmdesk.tasks.classification.calibration import Calibrated, calibrate
from svmdesk.tasks.classification.notices import explain_two_classes
from svmdesk.tasks.classification.several_script import class_numbers, several_class_script
from svmdesk.tasks.classification.two_classes import (
    LABEL,
    PROBABILITY,
    SOLVED_COLUMNS,
    TwoClasses,
    labels_as_json,
)
from svmdesk.tasks.task import Outcome, Task, fit_as_json, posed_of
from svmdesk.text import mark, tr

_CLASS = Column(
    "class",
    mark("class"),
    mark("The class, from 1 to 8. Double-click to type it."),
    Style.CLASS,
    46,
)
_SIDE = LABEL._replace(
    meaning=mark("The label in this sub-problem, if the point takes part."), style=Style.SOLVED_SIGN
)
_OVERVIEW = (
    Column(
        "predicted",
        mark("predicted"),
        mark(
            "The class that wins here. × marks a training error, and ? a disputed win, which goes "
            "to the first of the best classes."
        ),
        Style.PREDICTION,
        90,
    ),
    Column(
        "support",
        mark("SV in"),
        mark("In how many sub-problems the point is a support vector."),
        Style.COUNT,
    ),
)
_CHANCE = Column("probability", "P", mark("The probability of the point's own class."))


@dataclass(frozen=True)
class _Balancing:
    """Weighs a sub-problem's two sides alike."""

    trainer: Trainer

    def __call__(self, posed: Posed, start: object) -> Generator[Progress | None, None, Fit]:
        weights = class_weights(BALANCED, posed.t)[places(posed.t)]
        return self.trainer(
            posed._replace(weights=weights if posed.weights is None else weights * posed.weights),
            start,
        )


class SeveralClasses(Task):
    def __init__(self, pairs: TwoClasses) -> None:
        self.pairs, self.options, self.tuned = pairs, (*pairs.options, MULTICLASS), pairs.tuned

    def bare(self, model: Model) -> Model:
        return self.pairs.bare(model)

    @property
    def why_not_two_classes(self) -> str:
        return tr("This view is about two classes. Choose a sub-problem above the canvas.")

    def solve(self, scene: Scene, start: object) -> Generator[Progress | None, None, Outcome]:
        trainer: Trainer = self.pairs.trainer(scene.model)
        last = start.ensemble if isinstance(start, Calibrated) else start
        trainer = _Balancing(trainer) if scene.balances_each_problem else trainer
        ensemble = yield from train_ensemble(
            posed_of(scene), scene.model[MULTICLASS], last, trainer
        )
        is_wanted = scene.model[PROBABILITY] and ensemble.has_solution
        calibrated = (yield from calibrate(ensemble, trainer, start)) if is_wanted else None
        return SeveralClassOutcome(self, scene, ensemble, self.pairs, calibrated)

    def has_fixed_bounds(self, model: Model) -> bool:
        return self.pairs.has_fixed_bounds(model)

    def columns(self, scene: Scene) -> tuple[Column, ...]:
        solved = (
            (_SIDE, *SOLVED_COLUMNS)
            if scene.problem
            else _OVERVIEW + (_CHANCE,) * scene.model[PROBABILITY]
        )
        return (
            NUMBER,
            _CLASS,
            *coordinates(scene),
            *weight_column(scene.points),
            *solved,
        )

    def slots(self, scene: Scene) -> dict[str, Slot]:
        if scene.binary:
            return self.pairs.slots(scene.binary)
        return {
            "classes": Slot(
                tr("Classes"), tr("The number keys choose the class to place."), 0, 0, 0.5
            ),
            "problems": Slot(
                tr("Sub-problems"),
                tr("Two-class SVMs. Choose one above the canvas to see its margins and α."),
                0,
                0.5,
                1,
            ),
            "support": Slot(
                tr("Support vectors"), tr("Points with α > 0 in any sub-problem."), 1, 0, 0.5
            ),
            "errors": Slot(
                tr("Training errors"), tr("Points whose class is not the predicted one."), 1, 0.5, 1
            ),
            "disputed": Slot(
                tr("Points in disputed regions"),
                tr(
                    "Where the vote ties, or where no class or several claim the point. The first "
                    "of the best classes wins."
                ),
                2,
                0,
                1,
            ),
        }

    def legend(self, scene: Scene) -> Iterable[LegendKey]:
        if scene.binary:
            return self.pairs.legend(scene.binary)
        is_by_vote = scene.model[MULTICLASS] == "ovo"
        return (
            LegendKey(Symbol.BOUNDARY, tr("boundary")),
            LegendKey(
                Symbol.DISPUTED, tr("tied vote") if is_by_vote else tr("no claim, or several")
            ),
            LegendKey(Symbol.ERROR, tr("misclassified")),
        )


@dataclass(frozen=True, eq=False)
class SeveralClassOutcome(Outcome):
    ensemble: Ensemble
    pairs: TwoClasses
    calibrated: Calibrated | None
    stand_in: Fit | None = None  # for the chosen sub-problem's fit

    @property
    def fit(self) -> Fit:
        """Of the chosen sub-problem, or else of the first that fared worst."""
        if problem := self.scene.problem:
            return self.stand_in or self.ensemble.fits[problem]
        return next(fit for fit in self.fits if fit.status is self.status)

    @cached_property
    def fits(self) -> list[Fit]:
        return list(self.ensemble.fits.values()) or [Fit(self.status, self.ensemble.family.posed)]

    @property
    def trained(self) -> object:
        return self.calibrated or self.ensemble

    @property
    def status(self) -> Status:
        return self.ensemble.status

    @cached_property
    def binary(self) -> Outcome | None:
        part, problem = self.scene.binary, self.scene.problem
        platt = (
            self.calibrated.platts[problem]
            if self.calibrated and problem and not self.stand_in
            else None
        )
        return self.pairs.outcome(part, self.fit, platt) if part else None

    def showing(self, fit: Fit) -> Outcome:
        return replace(self, stand_in=fit)

    @cached_property
    def _fs(self) -> list[Vector]:
        """Each sub-problem's f at every point. Most of it is known already."""
        Z, fs = self.scene.training_points, []
        for rows, _, fit, _ in self.ensemble.family.members.values():
            f = np.full(len(Z), np.nan)
            f[rows] = fit.f
            if len(rows) < len(Z):
                others = np.flatnonzero(np.isnan(f))
                f[others] = fit.decision(Z.take(others, axis=0))
            fs.append(f)
        return fs

    @cached_property
    def _votes(self) -> tuple[Vector, Mask]:
        """Each point's predicted label, and whether it is disputed."""
        winner, disputed = self.ensemble.vote(self._fs)
        return np.array(self.ensemble.labels)[winner], disputed

    @cached_property
    def _support(self) -> Vector:
        """In how many sub-problems each point is a support vector."""
        count = np.zeros(len(self.scene.points))
        for member in self.ensemble.family.members.values():
            count[member.rows] += member.fit.alpha > 0
        return count

    @property
    def is_needed(self) -> Mask:
        return self._support > 0

    @cached_property
    def predictions(self) -> Vector:
        return self._votes[0] if self.has_solution else np.full(len(self.scene.points), np.nan)

    def solved_values(self) -> tuple[Indices, dict[str, Vector]]:
        if part := self.binary:
            rows = replace(part.rows, solved={**part.rows.solved, "t": part.scene.points.t})
            rows = rows.joined_to(self.scene)
            return rows.role, dict(rows.solved)
        if not self.has_solution:
            return np.zeros(len(self.scene.points), np.int64), {}
        predicted, disputed = self._votes
        chances = {}
        if self.calibrated:
            own = places(np.array(self.ensemble.labels)).searchsorted(places(self.scene.points.t))
            chances["probability"] = self.calibrated.probabilities(self._fs)[
                np.arange(len(own)), own
            ]
        return roles(self.is_needed), chances | {
            "predicted": class_numbers(predicted),
            "disputed": disputed.astype(float),
            "support": self._support,
            "score": np.where(predicted == self.scene.points.t, 1.0, -1.0),
        }

    def texts(self) -> Texts:
        if self.binary:
            return self.binary.texts()
        texts = {
            "classes": str(len(self.scene.points.labels)),
            "problems": str(len(self.scene.problems)),
        }
        counted = {
            "support": self.rows.is_support,
            "errors": self.rows.is_error,
            "disputed": self.rows["disputed"] == 1,
        }
        return texts | {
            key: count_of(chosen) for key, chosen in counted.items() if self.has_solution
        }

    def explain(self) -> Iterator[Notice]:
        """The first trouble of any sub-problem. Mere details wait until one is chosen."""
        scene, fit = self.scene, self.fit
        if self.binary:
            yield from self.binary.explain()
            return
        if not self.ensemble.fits:
            yield needs_two_classes(scene)
        elif fit.status is not Status.OPTIMAL:
            problem = next(key for key, each in self.ensemble.fits.items() if each is fit)
            part = edits.set_outlook(scene, problem=problem).binary
            assert part
            notice = next(
                each
                for each in explain_two_classes(part, fit)
                if each.key in (fit.status, "overflow")
            )
            yield (
                notice._replace(text=f"{scene.problem_text(problem)}. {notice.text}")
                if notice.urgent
                else notice
            )
        if self.has_solution:
            yield from one_answer(scene, self.predictions)

    def predict(self, inputs: Matrix) -> Vector:
        return self.ensemble.predict(inputs)

    @cached_property
    def surface(self) -> Surface | None:
        return self.binary.surface if self.binary else None

    def field(self, viewport: Viewport | None, exact: bool) -> Generator[None, None, Field | None]:
        if viewport and self.has_solution and self.scene.places_are_inputs and not self.binary:
            return regions_of(
                self.ensemble,
                self.scene.embedding,
                viewport,
                exact,
                self.calibrated.probabilities if self.calibrated else None,
            )
        return super().field(viewport, exact)

    @property
    def effort(self) -> str:
        ensemble = self.ensemble
        return tr(
            "{solved} of {n} sub-problems solved anew, in {steps:,} steps",
            solved=len(ensemble.fresh),
            n=len(ensemble.fits),
            steps=ensemble.steps,
        )

    def value_at(self, inputs: Matrix) -> str:
        if self.binary:
            return self.binary.value_at(inputs)
        if not self.has_solution:
            return ""
        text = f"→ {self.scene.legend_text(self.predict(inputs)[0])}"
        if self.calibrated:
            chances = self.calibrated.probabilities([fit.decision(inputs) for fit in self.fits])[0]
            text += f"    P = ({', '.join(f'{p:.2f}' for p in chances)})"
        return text

    def heading(self) -> Iterator[tuple[str, str]]:
        scene = self.scene
        yield from super().heading()
        yield (
            tr(SCHEMES[scene.model[MULTICLASS]]),
            ", ".join(map(scene.legend_text, scene.points.labels)),
        )
        if scene.problem:
            yield tr("Sub-problem"), scene.problem_text(scene.problem)

    def as_json(self) -> dict[str, object]:
        name = self.scene.label_text
        problems = [
            {
                "positive": name(first),
                "negative": None if second == REST else name(second),
                "status": str(fit.status),
                **fit_as_json(fit),
                **user_units_as_json(self.scene, fit),
            }
            for (first, second), fit in self.ensemble.fits.items()
        ]
        return fit_as_json(None) | {
            "steps": self.ensemble.steps,
            "multiclass": self.scene.model[MULTICLASS],
            "sub_problems": problems,
        }

    def points_as_json(self) -> dict[str, list[Any]]:
        if not self.calibrated:
            return labels_as_json(self)
        names = list(map(self.scene.label_text, self.ensemble.labels))
        rows = self.calibrated.probabilities(self._fs).tolist()
        return labels_as_json(self) | {
            "probabilities": [dict(zip(names, row, strict=True)) for row in rows]
        }

    def script(self, settings: str) -> Script:
        settings += ', class_weight="balanced"' * self.scene.balances_each_problem
        kind, machine = self.pairs.machine(self.scene.model, settings)
        return several_class_script(self.scene, kind, machine, self.ensemble.is_by_vote)
