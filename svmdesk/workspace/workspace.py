"""The state that every view shares. All of it belongs to the GUI thread."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmdesk.base.arrays import Indices
from svmdesk.document import edits
from svmdesk.document.scene import Line, Scene
from svmdesk.field.grids import Field, Viewport
from svmdesk.readout.columns import columns_for
from svmdesk.readout.rows import Rows
from svmdesk.svm.limits import TooManyPoints
from svmdesk.tasks.outcome import Outcome
from svmdesk.tasks.report import Report
from svmdesk.teaching.extras import FOLLOW_SELECTION
from svmdesk.teaching.losses import first_line
from svmdesk.text import tr
from svmdesk.workspace.events import Event
from svmdesk.workspace.gesture import Edit, Gesture
from svmdesk.workspace.history import Change, History, SceneMove
from svmdesk.workspace.results import Job, Phase, Result
from svmdesk.workspace.transient import Rival, SolverStep, Spotlight, Transient


class Workspace:
    def __init__(self, submit: Callable[[Job], None], scenes: Sequence[Scene]) -> None:
        self._submit = submit
        self.complained = Event()  # see `complaint`
        self.changed = Event(self.fail)  # the scene
        self.recorded = Event(self.fail)  # the history or the document
        self.solved = Event(self.fail)  # the result
        self.pointed = Event(self.fail)  # the selection or the hovered point
        self.turned = Event(self.fail)  # another scene is shown
        self.interrupted = Event(self.fail)  # whatever the hand is in the middle of must end
        self.complaint = ""
        self.viewport: Viewport | None = None
        self._document = self._serial = 0
        self.open(scenes)

    @property
    def _events(self) -> tuple[Event, ...]:
        return (
            self.complained,
            self.changed,
            self.recorded,
            self.solved,
            self.pointed,
            self.turned,
            self.interrupted,
        )

    def listener_counts(self) -> list[int]:
        return [len(event) for event in self._events]

    def forget_listeners(self, counts: Iterable[int]) -> None:
        """Those that came after `listener_counts` gave these."""
        for event, count in zip(self._events, counts, strict=False):
            event.keep_first(count)

    def close(self) -> None:
        self.forget_listeners(repeat(0))

    @property
    def scene(self) -> Scene:
        return self.scenes[self.index]

    @property
    def scene_before(self) -> Scene | None:
        """As it was before the last edit."""
        last = self.history.position
        if isinstance(last, Change) and last.index == self.index:
            return last.inverse().applied_to(self.scene)
        return None

    def number_of(self, point: int) -> int:
        """As the table numbers it."""
        return int(self.scene.points.rows(point)[0]) + 1

    def open(self, scenes: Sequence[Scene], index: int = 0) -> None:
        self.scenes, self.history = list(scenes), History()
        self.note_as_prepared()
        self.gesture: Gesture | None = None
        self.turn_to(index)

    def turn_to(self, index: int) -> None:
        """Show another scene of the document."""
        self.end_gesture()
        self.index, self._document = index, self._document + 1
        self.transient = Transient()
        self.result: Result | None = None
        self._outcome: Outcome | None = None  # the latest finished one
        self._rows: Rows | None = None
        self.turned.emit()
        self._show(self.scene)
        self.pointed.emit()
        self.solved.emit()
        self.recorded.emit()

    # The document's scenes

    def add_scene(self, scene: Scene) -> None:
        self._rearrange(SceneMove(None, self.index + 1, replace(scene, identity=object())))

    def remove_scene(self) -> None:
        if len(self.scenes) > 1:
            self._rearrange(SceneMove(self.index, None, self.scene))

    def move_scene(self, source: int, target: int) -> None:
        self._rearrange(SceneMove(source, target, self.scenes[source]))

    def _rearrange(self, move: SceneMove) -> None:
        self.end_gesture()
        self.history.add(move)
        self._replay(move)

    def note_as_prepared(self) -> None:
        self._prepared = list(self.scenes)

    def restore_prepared(self) -> None:
        """As the scene was when it was opened or saved, or presenting began. Its words stay."""
        scene = self.scene
        prepared = replace(
            self._prepared[self.index], title=scene.title, notes=scene.notes, answer=scene.answer
        )
        self.edit(lambda _: prepared)
        self.select([])
        self.reveal(solution=False, answer=False)

    # Editing

    def edit(self, edit: Edit, merge_key: object = None) -> None:
        """Apply an edit as one undo step, or as part of the last if that has the same key."""
        self.end_gesture()
        after = self._attempt(edit)
        self.history.record(self.index, self.scene, after, merge_key)
        self._show(after)
        self.recorded.emit()

    def edit_scene(self, scene: Scene, edit: Edit) -> bool:
        """Edit what has become of `scene`, although another may be shown by now.

        Return False if it has left the document.
        """
        identities = [each.identity for each in self.scenes]
        if self.scene.identity is scene.identity:
            self.edit(edit)
        elif scene.identity in identities:
            self.end_gesture()
            before = self.scenes[index := identities.index(scene.identity)]
            self.scenes[index] = edit(before)
            self.history.record(index, before, self.scenes[index])
            self.recorded.emit()
        return scene.identity in identities

    def set_outlook(self, **settings: object) -> None:
        before = self.scene.outlook
        self.scenes[self.index] = edits.set_outlook(self.scene, **settings)
        after = self.scene.outlook
        if after.problem != before.problem:
            self.transient.step = self.transient.rival = None
        if replace(after, extent=before.extent, equal_axes=before.equal_axes) == before:
            self.changed.emit()
        else:
            self._show_afresh()

    def _show_afresh(self) -> None:
        self._rows = None
        self.changed.emit()
        self.solved.emit()
        self.recorded.emit()
        self.solve()

    def shows(self, name: str) -> bool:
        return self.scene.outlook.shows(name)

    def toggle_view(self, name: str) -> None:
        if name == "line" and not self.shows(name):
            self.transient.reveals_solution = self.transient.reveals_answer = False
        self.set_outlook(view="" if self.shows(name) else name)

    def toggle_overlay(self, name: str, among: Collection[str] = ()) -> None:
        """Of those `among` which it is, at most one is on."""
        on = self.scene.outlook.overlays
        self.set_outlook(overlays=on - {name} if name in on else on - set(among) | {name})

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
        if not (self.shows("line") and scene.binary and scene.model.kernel.name == "linear"):
            return None
        self.transient.first_line = self.transient.first_line or first_line(scene)
        return scene.line or self.transient.first_line

    def begin_gesture(self) -> Gesture:
        if self.gesture:
            self.gesture.end()
        self.gesture = Gesture(self)
        return self.gesture

    def end_gesture(self) -> None:
        if self.gesture:
            self.gesture.end()
        self.interrupted.emit()

    def undo(self) -> None:
        self.end_gesture()
        if self.history.can_undo:
            self._replay(self.history.undo())

    def redo(self) -> None:
        self.end_gesture()
        if self.history.can_redo:
            self._replay(self.history.redo())

    def _replay(self, entry: Change | SceneMove) -> None:
        if isinstance(entry, SceneMove):
            entry.apply_to(self._prepared)
            self.turn_to(entry.apply_to(self.scenes))
            return
        if entry.index != self.index:
            self.turn_to(entry.index)
        self._show(entry.applied_to(self.scene))
        self.recorded.emit()

    def _attempt(self, edit: Edit) -> Scene:
        try:
            scene = edit(self.scene)
        except TooManyPoints as error:
            self.complain(str(error))
            return self.scene
        self.complain("")
        return scene

    def _show(self, scene: Scene) -> None:
        if scene.outlook.extent is None:  # it has other points now
            self.transient.first_line = None
        self.scenes[self.index], self._rows = scene, None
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
            if self.scene.outlook.view in FOLLOW_SELECTION:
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
        if point is not None and self.scene.points.rows(point)[0] < 0:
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
            solved is not None
            and solved.poses_same_problem(scene)
            and solved.problem == scene.problem
        )

    @property
    def hides_answers(self) -> bool:
        is_quiz = self.scene.outlook.hides_answers or self.own_line is not None
        return is_quiz and not self.transient.reveals_solution

    @property
    def outcome(self) -> Outcome | None:
        return None if self.hides_answers else self._outcome

    @property
    def report(self) -> Report | None:
        """Of the two-class problem in view."""
        return self.outcome.report if self.outcome else None

    @property
    def field(self) -> Field | None:
        return self.result.field if self.result and not self.hides_answers else None

    def extra(self, name: str) -> Any:
        """What the worker prepared for an open view or overlay, or None."""
        return self.result.extras.get(name) if self.result and not self.hides_answers else None

    @property
    def is_settled(self) -> bool:
        """Whether the worker has nothing more to say."""
        result = self.result
        busy = (Phase.SOLVING, Phase.DRAFT)
        return result is not None and result.job.serial == self._serial and result.phase not in busy

    @property
    def rows(self) -> Rows:
        """The scene's points as they are now, beside the latest solved values."""
        points = self.scene.points
        if not self._rows:
            outcome, columns = self.outcome, columns_for(self.scene)
            fits = outcome and outcome.rows.columns is columns
            self._rows = (
                outcome.rows.joined_to(points)
                if outcome and fits
                else Rows.unsolved(points, columns)
            )
        return self._rows

    # Trouble

    def complain(self, text: str) -> None:
        """Show a message in place, until the next edit."""
        if text != self.complaint:
            self.complaint = text
            self.complained.emit()

    def fail(self, error: BaseException) -> None:
        self.complain(failure_text(f"{type(error).__name__}: {error}"))


def failure_text(error: str) -> str:
    return tr(
        "Something went wrong inside svmdesk ({error}). "
        "Your points are safe, and the next edit solves again.",
        error=error,
    )
