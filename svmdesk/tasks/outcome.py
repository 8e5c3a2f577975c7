"""A solved scene of any task, as the table, the figures and the canvas show it."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from svmdesk.base.arrays import Mask, Vector
from svmdesk.base.slices import finish
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Field, Surface, Viewport, field_of
from svmdesk.field.regions import regions_of
from svmdesk.readout import notices, summary
from svmdesk.readout.columns import columns_for
from svmdesk.readout.rows import Role, Rows
from svmdesk.tasks.report import Report
from svmdesk.tasks.tasks import Machine, fitting
from svmdesk.text import tr

if TYPE_CHECKING:
    from svmdesk.svm.ensemble import Ensemble
    from svmdesk.svm.fit import Fit
    from svmdesk.svm.platt import Platt
    from svmdesk.svm.regression import Regression


@dataclass(frozen=True, eq=False)
class Outcome:
    scene: Scene
    fit: Machine
    rows: Rows
    figures: dict[str, summary.Figure]
    notices: tuple[notices.Notice, ...]
    report: Report | None = None  # of the two-class problem in view, if there is one
    regression: "Regression | None" = None
    ensemble: "Ensemble | None" = None
    platt: "Platt | None" = None

    @staticmethod
    def of(scene: Scene, machine: "Machine | Platt") -> "Outcome":
        from svmdesk.svm.ensemble import Ensemble
        from svmdesk.svm.platt import Platt
        from svmdesk.svm.regression import Regression

        if isinstance(machine, Regression):
            return _of_regression(scene, machine)
        if isinstance(machine, Ensemble):
            return _of_ensemble(scene, machine)
        if isinstance(machine, Platt):
            return _of_platt(scene, machine)
        report = Report.of(scene, machine)
        return Outcome(scene, machine, report.rows, report.figures, report.notices, report)

    def showing(self, fit: "Fit") -> "Outcome":
        """With another fit of the two-class problem in view."""
        assert self.scene.binary
        report = Report.of(self.scene.binary, fit)
        rows = report.rows.joined_to(self.scene.points)
        rows = replace(rows, columns=columns_for(self.scene), more={"t": _signs(self.scene)})
        return Outcome(
            self.scene,
            self.fit,
            rows,
            report.figures,
            report.notices,
            report,
            ensemble=self.ensemble,
        )

    @property
    def fits(self) -> list["Fit"]:
        """Every quadratic program behind the predictions."""
        if self.ensemble:
            return list(self.ensemble.fits.values())
        return (
            [self.report.fit]
            if self.report
            else [self.regression.doubled]
            if self.regression
            else []
        )

    @property
    def shown_fit(self) -> Machine:
        return self.report.fit if self.report else self.fit

    @property
    def is_needed(self) -> Mask:
        """Which points are support vectors, in any sub-problem."""
        return _support(self.ensemble) > 0 if self.ensemble else self.rows.is_support

    @property
    def caution_on_removal(self) -> str:
        """Why removing the points with α = 0 may change f after all, if it may."""
        if any(fit.b_interval for fit in self.fits):
            return tr(
                "Here b was only an interval, which the removed points helped to bound. So w "
                "stays, but the boundary may shift."
            )
        is_convex = self.scene.model.kernel.is_mercer
        return (
            ""
            if is_convex
            else tr("With the sigmoid the solver may now reach another stationary point.")
        )

    @cached_property
    def predictions(self) -> Vector:
        """For the scene's own points, as `tasks.predict` gives them."""
        scene = self.scene
        if not self.fit.has_solution:
            return np.full(len(scene.points), np.nan)
        if self.regression:
            return self.regression.f * scene.model.space.scale[1] + scene.model.space.mean[1]
        if self.ensemble and self.report:
            return _votes(scene, self.ensemble)[0]
        return (
            self.rows.more["predicted"]
            if self.ensemble
            else np.sign(scene.points.t * self.rows.score)
        )

    @cached_property
    def surface(self) -> Surface | None:
        if self.regression and (function := self.regression.doubled.function):
            anchors = self.scene.points.X[self.rows.is_support]
            return Surface(
                function, self.scene.model.space, anchors=anchors, tube=self.regression.epsilon
            )
        surface = self.report.surface if self.report else None
        if surface and self.platt:
            return surface._replace(sigmoid=(self.platt.slope, self.platt.shift))
        return surface

    def field(self, viewport: Viewport | None, exact: bool) -> Generator[None, None, Field | None]:
        if viewport and self.ensemble and self.ensemble.has_solution and not self.report:
            return regions_of(self.ensemble, self.scene.model.space, viewport, exact)
        return field_of(self.surface, viewport, exact)


def _signs(scene: Scene) -> Vector:
    """Each point's t in the two-class problem in view, or NaN if it takes no part."""
    assert scene.binary
    part = scene.binary.points
    return np.append(part.t, np.nan)[part.rows(scene.points.ids)]


def _of_platt(scene: Scene, platt: "Platt") -> Outcome:
    plain = Outcome.of(scene, platt.fit)
    more = {} if platt.fit.f is None else {"probability": platt.probability(platt.fit.f)}
    rows = replace(plain.rows, columns=columns_for(scene), more=more)
    if not more:
        return replace(plain, rows=rows)
    return replace(
        plain, rows=rows, platt=platt, notices=(*plain.notices, notices.about_platt(platt))
    )


def _of_regression(scene: Scene, fit: "Regression") -> Outcome:
    rows = Rows.unsolved(scene.points, columns_for(scene))
    if fit.has_solution:
        above, below = fit.slacks
        more = {"beta": fit.beta, "residual": fit.residual, "above": above, "below": below}
        role = (fit.beta != 0).astype(np.int64) + fit.is_bound + int(Role.NONE)
        rows = replace(
            rows, alpha=np.abs(fit.beta), xi=above + below, hinge=fit.loss, role=role, more=more
        )
    figures = summary.summarize(scene, fit.doubled, rows)
    return Outcome(
        scene, fit, rows, figures, notices.explain_regression(scene, fit), regression=fit
    )


def _votes(scene: Scene, ensemble: "Ensemble") -> tuple[Vector, Vector]:
    """Each point's predicted label, and 1 where that is disputed. Most of f is known already."""
    Z, fs = scene.training_points, []
    for rows, _, fit, _ in ensemble.family.members.values():
        f = np.full(len(Z), np.nan)
        f[rows] = fit.f
        if len(rows) < len(Z):
            others = np.flatnonzero(np.isnan(f))
            f[others] = fit.decision(Z.take(others, axis=0))
        fs.append(f)
    winner, disputed = ensemble.vote(fs)
    return np.array(ensemble.labels)[winner], disputed.astype(float)


def _support(ensemble: "Ensemble") -> Vector:
    """In how many sub-problems each point is a support vector."""
    count = np.zeros(len(ensemble.family.posed.t))
    for member in ensemble.family.members.values():
        count[member.rows] += member.fit.alpha > 0
    return count


def _of_ensemble(scene: Scene, ensemble: "Ensemble") -> Outcome:
    rows = Rows.unsolved(scene.points, columns_for(scene))
    if scene.problem:
        return Outcome(scene, ensemble, rows, {}, (), ensemble=ensemble).showing(
            ensemble.fits[scene.problem]
        )
    if ensemble.has_solution:
        (predicted, disputed), support = _votes(scene, ensemble), _support(ensemble)
        more = {"predicted": predicted, "disputed": disputed, "support": support}
        score = np.where(predicted == scene.points.t, 1.0, -1.0)
        rows = replace(rows, score=score, role=(support > 0) + int(Role.NONE), more=more)
    figures, remarks = (
        summary.summarize(scene, None, rows),
        notices.explain_ensemble(scene, ensemble),
    )
    if ensemble.has_solution:
        remarks += tuple(notices.one_answer(scene, predicted))
    return Outcome(scene, ensemble, rows, figures, remarks, ensemble=ensemble)


def solving(scene: Scene) -> Generator[object, None, Outcome]:
    return Outcome.of(scene, (yield from fitting(scene)))


def solve_scene(scene: Scene) -> Outcome:
    """Solve from cold, on the calling thread."""
    return finish(solving(scene))
