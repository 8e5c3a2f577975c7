"""The state that every view shares. All of it belongs to the GUI thread."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from svmdesk.base.arrays import Indices
from svmdesk.document import edits, planes
from svmdesk.document.scene import Line, Scene
from svmdesk.field.grids import Field, Viewport
from svmdesk.readout.rows import Rows
from svmdesk.tasks.catalogue import task_of
from svmdesk.tasks.task import Outcome
from svmdesk.teaching.catalogue import OVERLAYS, VIEWS, View
from svmdesk.teaching.own_line import first_line
from svmdesk.text import tr
from svmdesk.workspace.editor import Editor
from svmdesk.workspace.events import Event
from svmdesk.workspace.placing import NO_PLACING, Placing
from svmdesk.workspace.results import Job, Phase, Result
from svmdesk.workspace.transient import Rival, SolverStep, Spotlight, Transient

if TYPE_CHECKING:
    from svmdesk.teaching.practice.session import Sitting

_FRAMING: dict[str, Any] = dict.fromkeys(("extent", "equal_axes", "margin_range", "overview_range"))


class Workspace(Editor):
    def __init__(self, submit: Callable[[Job], None], scenes: Sequence[Scene]) -> None:
        super().__init__()
        self._submit = submit
        self.changed = Event(self.fail)  # the scene
        self.solved = Event(self.fail)  # the result
        self.pointed = Event(self.fail)  # the selection or the hovered point
        self.turned = Event(self.fail)  # another scene is shown
        self.viewport: Viewport | None = None
        self.sitting: Sitting | None = None  # of practice; it outlasts documents and widgets
        self._document = self._serial = 0
        self.open(scenes)

    def turn_to(self, index: int) -> None:
        """Show another scene of the document."""
        self.end_gesture()
        self.index, self._document = index, self._document + 1
        self.transient = Transient()
        self.result: Result | None = None
        self._outcome: Outcome | None = None  # the latest finished one
        self._rows: Rows | None = None
        self._placed: tuple[Outcome | None, Placing] | None = None
        self.turned.emit()
        self._show(self.scene)
        self.pointed.emit()
        self.solved.emit()
        self.recorded.emit()

    def restore_prepared(self) -> None:
        """As the scene was when it was opened or saved, or presenting began. Its words stay."""
        scene = self.scene
        words = {
            name: getattr(scene, name) for name in ("title", "notes", "answer", "cues", "is_text")
        }
        prepared = replace(self._prepared[self.index], **words)
        self.edit(lambda _: prepared)
        self.select([])
        self.reveal(solution=False, answer=False)

    # The outlook, and what is revealed

    def set_outlook(self, **settings: object) -> None:
        before = self.scene.outlook
        self.scenes[self.index] = planes.reframed(
            self.scene, edits.set_outlook(self.scene, **settings)
        )
        after = self.scene.outlook
        if after.problem != before.problem:
            self.transient.step = self.transient.rival = None
        if replace(after, **_FRAMING) == replace(before, **_FRAMING):
            self.changed.emit()
        else:
            self._show_afresh()

    def _show_afresh(self) -> None:
        self._rows = None
        self.changed.emit()
        self.solved.emit()
        self.recorded.emit()
        self.solve()

    def show_margin_plane(self) -> None:
        self.end_gesture()
        self.set_outlook(seen_in="margin")

    def show_slice(self) -> None:
        self.end_gesture()
        self.complain("")
        self.set_outlook(**vars(planes.as_slice(self.scene).outlook))

    def refuses_placing(self) -> bool:
        """Whether points cannot be put where the hand is. If so, it says why."""
        if self.scene.in_margin_plane:
            self.complain(tr(NO_PLACING))
        return self.scene.in_margin_plane

    @property
    def placing(self) -> Placing:
        outcome, scene = self.outcome, self.scene
        if not (self._placed and self._placed[0] is outcome and self._placed[1].scene is scene):
            margin = None
            if scene.in_margin_plane and outcome and outcome.scene.margin_axes == scene.margin_axes:
                margin = outcome.margin_plane
            if margin:
                margin = self.transient.margin_plane = margin.facing(self.transient.margin_plane)
            self._placed = outcome, Placing(scene, margin)
        return self._placed[1]

    def shows(self, name: str) -> bool:
        return self.scene.outlook.shows(name)

    def toggle_view(self, name: str) -> None:
        stays_full = self.view_fills and not self.shows(name)
        if VIEWS[name].hides_solution and not self.shows(name):
            self.transient.reveals_solution = self.transient.reveals_answer = False
        self.set_outlook(view="" if self.shows(name) else name, view_fills=stays_full)

    @property
    def view(self) -> View | None:
        return VIEWS.get(self.scene.outlook.view)

    @property
    def is_covered(self) -> bool:
        """By a view that is not about the document."""
        return self.view is not None and self.view.fills_window

    @property
    def view_shares_room(self) -> bool:
        """With the canvas."""
        return self.view is not None and not (self.is_covered or self.view.replaces_canvas)

    @property
    def view_fills(self) -> bool:
        return self.view_shares_room and self.scene.outlook.view_fills

    def toggle_overlay(self, name: str) -> None:
        on, group = self.scene.outlook.overlays, OVERLAYS[name].group
        rivals = {each.name for each in OVERLAYS.values() if group and each.group == group}
        self.set_outlook(overlays=on - {name} if name in on else on - rivals | {name})

    def toggle_hiding(self) -> None:
        hide = not self.hides_answers
        self.transient.reveals_solution, self.transient.reveals_answer = not hide, False
        self.scenes[self.index] = edits.set_outlook(self.scene, hides_answers=hide)
        self._show_afresh()

    def reveal(self, solution: bool, answer: bool = False) -> None:
        """For now only: the scene is saved as it was prepared."""
        self.transient.reveals_solution, self.transient.reveals_answer = solution, answer
        self._show_afresh()

    @property
    def own_line(self) -> Line | None:
        """The student's line, while it is on the canvas."""
        scene = self.scene
        if not self.shows("line") or VIEWS["line"].obstacle(scene):
            return None
        self.transient.first_line = self.transient.first_line or first_line(scene)
        return scene.line or self.transient.first_line

    def _show(self, scene: Scene) -> None:
        if scene.outlook.extent is None:  # it has other points now
            self.transient.first_line = None
        self.scenes[self.index], self._rows = planes.reframed(self.scene, scene), None
        self.transient.step = self.transient.rival = None
        self.changed.emit()
        self.select(self.selection)
        self.hover(self.transient.hovered)
        self.solve()  # last, or the two threads would take turns at the interpreter

    # Pointing

    @property
    def selection(self) -> Indices:
        return self.transient.selection

    def select(self, ids: ArrayLike) -> None:
        wanted = np.unique(np.asarray(ids, np.int64))
        selection = wanted[self.scene.points.rows(wanted) >= 0]
        if not np.array_equal(selection, self.selection):
            self.transient.selection = selection
            self.pointed.emit()
            if self.view and self.view.follows_selection:
                self.solve()

    @property
    def pointed_at(self) -> Indices:
        """The selected ids, and then the hovered one."""
        return (
            self.selection
            if self.transient.hovered is None
            else np.append(self.selection, self.transient.hovered)
        )

    def light(self, spotlight: Spotlight) -> None:
        if spotlight != self.transient.spotlight:
            self.transient.spotlight = spotlight
            self.pointed.emit()

    def hover(self, point: int | None) -> None:
        if point is not None and self.scene.points.row(point) is None:
            point = None
        if point != self.transient.hovered:
            self.transient.hovered = point
            self.pointed.emit()

    # Solving

    def set_viewport(self, viewport: Viewport) -> None:
        if viewport != self.viewport:
            self.viewport = viewport
            # Looking around does not restart a solve that the user stopped.
            if not (self.result and self.result.phase is Phase.STOPPED):
                self.solve()

    def solve(self) -> None:
        self._serial += 1
        focus, view = tuple(self.selection[:2].tolist()), self.viewport
        self._submit(
            Job(
                self._document,
                self._serial,
                self.scene,
                view,
                focus,
                self.transient.step,
                self.transient.rival and self.transient.rival.surface,
                is_in_gesture=self.gesture is not None,
            )
        )

    def show_step(self, step: SolverStep | None) -> None:
        """Show a state of the solver in place of the solution, until the next edit."""
        if step is not self.transient.step:
            self.transient.step = step
            self.changed.emit()
            self.solve()

    def show_rival(self, rival: Rival | None) -> None:
        if (rival and rival.surface) is not (self.transient.rival and self.transient.rival.surface):
            self.transient.rival = rival
            self.solve()

    def accept(self, result: Result) -> None:
        """The one way in for results. It drops those of another document, and stale ones."""
        shown = self.result
        if result.job.document != self._document:
            return
        if shown and result.job.serial < shown.job.serial:
            return
        if shown and result.job is shown.job and result.phase.value < shown.phase.value:
            return
        self.result = result
        if result.phase is not Phase.SOLVING and result.outcome is not self._outcome:
            self._outcome, self._rows = result.outcome, None
        self.solved.emit()

    @property
    def is_current(self) -> bool:
        """Whether the outcome is of the scene as it is now. If not, it is provisional."""
        solved, scene = self._outcome.scene if self._outcome else None, self.scene
        return (
            solved is not None and solved.poses_same_problem(scene) and solved.sight == scene.sight
        )

    @property
    def hides_answers(self) -> bool:
        view, scene = self.view, self.scene
        is_quiz = view is not None and view.hides_solution and not view.obstacle(scene)
        return (is_quiz or scene.outlook.hides_answers) and not self.transient.reveals_solution

    @property
    def outcome(self) -> Outcome | None:
        return None if self.hides_answers else self._outcome

    @property
    def binary(self) -> Outcome | None:
        """Of the two-class problem in view."""
        return self.outcome.binary if self.outcome else None

    @property
    def field(self) -> Field | None:
        result = self._visible_result
        return result.field if result and not self.placing.is_overview else None

    @property
    def _visible_result(self) -> Result | None:
        """One that was drawn for the other plane would be false in this."""
        result = None if self.hides_answers else self.result
        fits = result and result.job.scene.in_margin_plane == self.scene.in_margin_plane
        return result if fits else None

    def extra(self, name: str) -> Any:
        """What the worker prepared for an open view or overlay, or None."""
        return result.extras.get(name) if (result := self._visible_result) else None

    @property
    def is_settled(self) -> bool:
        """Whether the worker has nothing more to say."""
        result = self.result
        busy = (Phase.SOLVING, Phase.DRAFT)
        return result is not None and result.job.serial == self._serial and result.phase not in busy

    @property
    def rows(self) -> Rows:
        """The scene's points as they are now, beside the latest solved values."""
        if not self._rows:
            outcome, scene = self.outcome, self.scene
            columns = task_of(scene).columns(scene)
            fits = outcome and outcome.rows.columns == columns
            self._rows = (
                outcome.rows.joined_to(scene) if outcome and fits else Rows.unsolved(scene, columns)
            )
        return self._rows
