"""What a task says of a scene before it is solved, and what its outcome says afterwards."""

import dataclasses
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from svmdesk.base.arrays import Indices, Mask, Matrix, Vector
from svmdesk.base.slices import finish
from svmdesk.document import edits
from svmdesk.document.class_weights import CLASS_WEIGHT
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Field, Surface, Viewport, field_of
from svmdesk.field.hulls import Hulls, class_hulls
from svmdesk.field.margin_plane import MarginPlane, margin_surface
from svmdesk.readout.coefficients import user_units_as_json
from svmdesk.readout.columns import Column
from svmdesk.readout.formulas import Formula, Template, formula_of
from svmdesk.readout.legend import LegendKey
from svmdesk.readout.measures import ACCURACY, LossChart, Measure
from svmdesk.readout.notices import Notice, off_the_plane
from svmdesk.readout.rows import Role, Rows
from svmdesk.readout.script import Script
from svmdesk.readout.summary import (
    STATUS_NAMES,
    Figure,
    Slot,
    Texts,
    figures_in,
    shown,
    usual_texts,
)
from svmdesk.svm.decision import Decision
from svmdesk.svm.fit import Fit
from svmdesk.svm.kernels import NO_HARD_MARGIN
from svmdesk.svm.options import HARD, PENALTY, Number, Option
from svmdesk.svm.platt import Platt
from svmdesk.svm.posing import Posed, as_columns
from svmdesk.svm.status import Status
from svmdesk.svm.training import Progress
from svmdesk.text import numbers, tr, trn

_SLICE = 10_000_000  # kernel values, in predicting


def posed_of(scene: Scene) -> Posed:
    """A scene was checked as it was made, so this is quicker than `pose`."""
    model, columns = scene.model, as_columns(scene.training_points)
    t = np.ascontiguousarray(scene.points.t, float)
    return Posed(
        model.kernel, float(model.penalty), columns, t, scene.points.ids, None, t, scene.weights
    )


class Task(ABC):
    name: ClassVar[str]  # in documents, and for --task
    title: ClassVar[str]
    short_title: ClassVar[str]
    family: ClassVar[str]  # the task that does the same job by C; an option chooses among its kin
    options: tuple[Option[Any], ...]
    uses_labels: ClassVar[bool] = True
    has_target: ClassVar[bool] = False
    measure: ClassVar[Measure] = ACCURACY
    tuned: Number = PENALTY  # on the rows of Tune's map
    shows_slack: ClassVar[bool] = False  # unasked
    # What a term of a formula lights on the canvas, by a symbol in it.
    term_overlays: ClassVar[Mapping[str, str]] = {r"\alpha": "rings", r"\xi": "slack"}

    @abstractmethod
    def solve(self, scene: Scene, start: object) -> Generator[Progress | None, None, "Outcome"]:
        """`start` is the `trained` of any earlier outcome, or a checkpoint, or None."""

    @abstractmethod
    def columns(self, scene: Scene) -> tuple[Column, ...]:
        """The number, then those that can be typed in, then the solved ones."""

    @abstractmethod
    def slots(self, scene: Scene) -> dict[str, Slot]: ...

    @abstractmethod
    def legend(self, scene: Scene) -> Iterable[LegendKey]:
        """For the marks of the solution."""

    def templates(self) -> list[Template]:
        return []

    def losses(self, scene: Scene) -> LossChart | None:
        return None

    def for_scene(self, scene: Scene) -> "Task":
        """A task may take another form for some scenes."""
        return self

    @property
    def every_option(self) -> tuple[Option[Any], ...]:
        """Those of all its forms."""
        return self.options

    @property
    def why_not_two_classes(self) -> str:
        return tr("This view is about two classes, so it does not apply to this task.")

    def bare(self, model: Model) -> Model:
        """Without the options that leave its predictions as they are."""
        return model

    def has_fixed_bounds(self, model: Model) -> bool:
        """Whether leaving a point out leaves the constraints on the others' α as they are."""
        return False

    def check(self, model: Model) -> None:
        """Raise a ValueError if the options do not go together."""
        if model.hard and HARD not in self.options:
            raise ValueError(tr("This task has no hard margin: give a finite C."))
        if model.hard and not model.kernel.is_mercer:
            raise ValueError(tr(NO_HARD_MARGIN))

    def take_over(self, scene: Scene) -> Scene:
        """A task that needs a target takes the vertical axis for it."""
        model, plane = scene.model, scene.outlook.plane
        if model.task == self.name:
            return scene
        if scene.is_on_a_line and self.has_target:
            scene = edits.set_outlook(scene, extent=None)
        target = (plane.up if model.target is None else model.target) if self.has_target else None
        columns = model.columns if scene.plane_shows_model else sorted(model.columns)
        scene = edits.set_model(
            scene,
            task=self.name,
            features=tuple(k for k in columns if k != target) or (plane.across,),
            target=target,
            uses_labels=self.uses_labels,
            hard=model.hard and HARD in self.options,
        )
        return scene if target == model.target else edits.set_outlook(scene, equal_axes=None)

    def describe(self, model: Model) -> str:
        return ", ".join(self.settings(model))

    def settings(self, model: Model) -> list[str]:
        values = [(each.title, model.kernel.values[each.name]) for each in model.kernel.parameters]
        values += [
            (each.title, model[each])
            for each in self.options
            if isinstance(each, Number) and not (each is PENALTY and model.hard)
        ]
        flags = [tr(HARD.title)] * model.hard + [tr("standardized")] * bool(model.scaling)
        flags += [tr("weighted classes")] * (
            CLASS_WEIGHT in self.options and bool(model[CLASS_WEIGHT])
        )
        flags += [model.feature_map.formula] if model.feature_map else []
        settings = (f"{symbol} = {numbers.exact(value)}" for symbol, value in values)
        return [tr(model.kernel.title), *settings, *flags]

    def formulas(self, scene: Scene) -> list[Formula]:
        return [formula_of(each, scene, self.term_overlays) for each in self.templates()]

    def surface(self, scene: Scene, function: Decision) -> Surface | None:
        if scene.in_margin_plane:
            return margin_surface(scene)
        return Surface(function, scene.embedding) if scene.places_are_inputs else None

    def blank_figures(self, scene: Scene, is_hidden: bool) -> dict[str, Figure]:
        return figures_in(self.slots(scene), {}, scene, None, is_hidden)


@dataclass(frozen=True, eq=False)
class Outcome(ABC):
    """A solved scene. All that is read from it is worked out on first use."""

    task: Task
    scene: Scene
    platt: Platt | None = dataclasses.field(
        default=None, kw_only=True
    )  # if probabilities were fitted

    # For each task to fill in

    @property
    @abstractmethod
    def fit(self) -> Fit:
        """The quadratic program in view."""

    @abstractmethod
    def solved_values(self) -> tuple[Indices, dict[str, Vector]]:
        """Each point's role, and the columns' values by key. There is a solution."""

    @abstractmethod
    def explain(self) -> Iterable[Notice]: ...

    @abstractmethod
    def predict(self, inputs: Matrix) -> Vector:
        """Labels, with 0 for undecided, or targets in the user's units. There is a solution."""

    @abstractmethod
    def script(self, settings: str) -> Script:
        """`settings` is the source of scikit-learn's arguments for the kernel, C and accuracy."""

    # For a task to change

    @property
    def trained(self) -> object:
        """What the next solve can start from."""
        return self.fit

    @property
    def fits(self) -> list[Fit]:
        """Every quadratic program behind the predictions."""
        return [self.fit]

    @property
    def status(self) -> Status:
        return self.fit.status

    @property
    def binary(self) -> "Outcome | None":
        """Of the two-class problem in view, if there is one."""
        return None

    def showing(self, fit: Fit) -> "Outcome":
        """With another fit of that problem."""
        return self

    @property
    def width(self) -> float | None:
        """From margin to margin."""
        return self.fit.margin_width

    def texts(self) -> Texts:
        """Of the figures, by key."""
        if not self.fit.has_solution:
            return {}
        return {"width": shown(self.width), **usual_texts(self.scene, self.fit, self.rows)}

    def heading(self) -> Iterator[tuple[str, str]]:
        """What the command line says before the figures."""
        yield tr("Status"), tr(STATUS_NAMES[self.status])
        yield tr("Kernel"), self.task.describe(self.scene.model)

    def as_json(self) -> dict[str, object]:
        return fit_as_json(self.fit) | user_units_as_json(self.scene, self.fit)

    def points_as_json(self) -> dict[str, list[Any]]:
        return {"prediction": self.predictions.tolist()}

    @property
    def effort(self) -> str:
        if self.fit.was_warm:
            return trn(
                "{n} step from the last solution",
                "{n} steps from the last solution",
                self.fit.steps,
            )
        return trn("{n} step from α = 0", "{n} steps from α = 0", self.fit.steps)

    def value_at(self, inputs: Matrix) -> str:
        """For the status bar, of one point. There is a solution."""
        f = self.fit.decision(inputs)[0]
        return (
            f"f = {numbers.figure(f if abs(f) > self.fit.resolution else 0)}"
            if math.isfinite(f)
            else ""
        )

    def formula_values(self) -> dict[str, str]:
        return {}

    def about_point(self, row: int) -> str:
        """Its KKT case. There is a solution."""
        return ""

    def losses(self) -> LossChart | None:
        return self.task.losses(self.scene)

    def slack_shifts(self) -> Matrix | None:
        """(n, 2): from each point to where its slack ends, if slack is a length in the plane."""
        return None

    def margin_shifts(self) -> Matrix:
        """The same in the margin plane, where it always is one."""
        return np.outer(self.rows["xi"] * self.fit.t, [1, 0])

    @cached_property
    def margin_plane(self) -> MarginPlane | None:
        """None unless there is one f in view, and it tells the points apart."""
        scene, fit = self.scene, self.fit
        if fit.f is None or fit.is_constant or (scene.has_several_classes and not scene.problem):
            return None
        f, own = np.empty(len(scene.points)), scene.points.has((scene.binary or scene).points.ids)
        f[own] = fit.f
        if not own.all():
            f[~own] = fit.decision(scene.training_points[~own])
        return MarginPlane.of(scene, f, fit.decision) if np.isfinite(fit.f).all() else None

    @property
    def is_needed(self) -> Mask:
        """Which points are support vectors of any of the fits."""
        return self.rows.is_support

    @cached_property
    def predictions(self) -> Vector:
        """For the scene's own points."""
        return finish(self.predicting(self.scene.points))

    @cached_property
    def surface(self) -> Surface | None:
        if not (
            self.fit.function and (surface := self.task.surface(self.scene, self.fit.function))
        ):
            return None
        free = self.scene.places[np.flatnonzero(self.rows.role == int(Role.FREE))]
        return surface._replace(resolution=self.fit.resolution, anchors=free)

    def field(self, viewport: Viewport | None, exact: bool) -> Generator[None, None, Field | None]:
        return field_of(self.surface, viewport, exact)

    # The same for all

    @property
    def has_solution(self) -> bool:
        return all(fit.has_solution for fit in self.fits)

    @cached_property
    def rows(self) -> Rows:
        rows = Rows.unsolved(self.scene, self.task.columns(self.scene))
        if not self.fit.has_solution:
            return rows
        role, solved = self.solved_values()
        return replace(rows, role=role, solved=solved)

    @cached_property
    def figures(self) -> dict[str, Figure]:
        return figures_in(self.task.slots(self.scene), self.texts(), self.scene, self.fit)

    @cached_property
    def notices(self) -> tuple[Notice, ...]:
        return (*self.explain(), *off_the_plane(self.scene))

    @cached_property
    def conflict_hulls(self) -> Hulls | None:
        """Where they explain why there is no hard margin."""
        is_in_plane = self.fit.kernel.is_linear and self.scene.plane_is_input_space
        return class_hulls(self.scene) if self.fit.conflict is not None and is_in_plane else None

    def read_out(self) -> Self:
        """Work out now what the window is about to ask for."""
        _ = self.figures, self.notices, self.rows, self.binary and self.binary.conflict_hulls
        _ = self.scene.in_margin_plane and self.margin_plane
        return self

    def seen_as(self, scene: Scene) -> Self:
        """For a scene that poses the same problem, with another outlook or other words."""
        other = replace(self, scene=scene)
        if scene.class_names != self.scene.class_names:  # figures and notices quote them
            return other
        if scene.sight == self.scene.sight:
            vars(other).update(
                {k: v for k, v in vars(self).items() if k not in ("scene", "binary")}
            )
        return other

    def predicting(
        self, points: Points, answer: Callable[[Matrix], Vector] | None = None
    ) -> Generator[None, None, Vector]:
        """`predict` or another `answer`, in slices. With no solution the answers are NaN."""
        inputs, answers = self.scene.model.inputs(points), np.full(len(points), np.nan)
        stride = max(64, _SLICE // (self.scene.training_points.size // 2 + 1))
        for start in range(0, len(inputs) if self.has_solution else 0, stride):
            answers[start : start + stride] = (answer or self.predict)(
                inputs[start : start + stride]
            )
            yield
        return answers


def fit_as_json(fit: Fit | None) -> dict[str, object]:
    names = (
        "b",
        "b_interval",
        "margin_width",
        "primal",
        "dual",
        "kkt_violation",
        "steps",
        "alpha_is_unique",
    )
    return {name: getattr(fit, name, None) for name in names} | {
        "w": None if not fit or fit.w is None else fit.w.tolist()
    }
