"""The state that every view shares. All of it belongs to the GUI thread."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmdesk.analysis.columns import columns_for
from svmdesk.analysis.extras import FOLLOW_SELECTION
from svmdesk.analysis.field import Field, Viewport
from svmdesk.analysis.outcome import Outcome
from svmdesk.analysis.report import Report
from svmdesk.analysis.rows import Rows
from svmdesk.document import edits
from svmdesk.document.scene import Scene
from svmdesk.solver.types import Indices
from svmdesk.svm.limits import TooManyPoints
from svmdesk.text import tr
from svmdesk.workspace.events import Event
from svmdesk.workspace.gesture import Edit, Gesture
from svmdesk.workspace.history import Entry, History, Move
from svmdesk.workspace.overlays import Moment, Rival, Spotlight
from svmdesk.workspace.results import Job, Result, Stage


class Workspace:
    def __init__(self, submit: Callable[[Job], None], scenes: Sequence[Scene]) -> None:
        self._submit = submit
        self.complained = Event()  # see `complaint`
        self.changed = Event(self.fail)  # the scene
        self.recorded = Event(self.fail)  # the history or the document
        self.solved = Event(self.fail)  # the result
        self.pointed = Event(self.fail)  # the selection or the hovered point
        self.complaint = ""
        self.viewport: Viewport | None = None
        self._document = self._serial = 0
        self.open(scenes)

    @property
    def _events(self) -> tuple[Event, ...]:
        return self.complained, self.changed, self.recorded, self.solved, self.pointed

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
        if isinstance(last, Entry) and last.index == self.index:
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
        self.selection: Indices = np.empty(0, np.int64)
        self.hovered: int | None = None
        self.result: Result | None = None
        self._outcome: Outcome | None = None  # the latest finished one
        self.spotlight = Spotlight()
        self.moment: Moment | None = None
        self.rival: Rival | None = None
        self._rows: Rows | None = None
        self._show(self.scene)
        self.solved.emit()
        self.recorded.emit()

    # The document's scenes

    def add_scene(self, scene: Scene) -> None:
        self._rearrange(Move(None, self.index + 1, scene))

    def remove_scene(self) -> None:
        if len(self.scenes) > 1:
            self._rearrange(Move(self.index, None, self.scene))

    def move_scene(self, source: int, target: int) -> None:
        self._rearrange(Move(source, target, self.scenes[source]))

    def _rearrange(self, move: Move) -> None:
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
        self.solved.emit()

    # Editing

    def edit(self, edit: Edit, merge_key: object = None) -> None:
        """Apply an edit as one undo step, or as part of the last if that has the same key."""
        self.end_gesture()
        after = self._attempt(edit)
        self.history.record(self.index, self.scene, after, merge_key)
        self._show(after)
        self.recorded.emit()

    def look(self, **settings: object) -> None:
        """Change the scene's view, which is not an edit."""
        before = self.scene.view
        self.scenes[self.index] = edits.set_view(self.scene, **settings)
        view = self.scene.view
        if (view.shown, view.problem) != (before.shown, before.problem):
            self._rows = None
        if view.problem != before.problem:
            self.moment = self.rival = None
        self.changed.emit()
        if (view.shown, view.pinned, view.problem) != (before.shown, before.pinned, before.problem):
            self.solved.emit()
            self.recorded.emit()
            self.solve()

    def shows(self, name: str) -> bool:
        return name in self.scene.view.shown

    def toggle(self, name: str, among: Collection[str] = ()) -> None:
        """Switch a view or an overlay. Of those `among` which it is, at most one is on."""
        shown = self.scene.view.shown
        self.look(shown=shown - {name} if name in shown else shown - set(among) | {name})

    def begin_gesture(self) -> Gesture:
        self.end_gesture()
        self.gesture = Gesture(self)
        return self.gesture

    def end_gesture(self) -> None:
        if self.gesture:
            self.gesture.end()

    def undo(self) -> None:
        self.end_gesture()
        if self.history.can_undo:
            self._replay(self.history.undo())

    def redo(self) -> None:
        self.end_gesture()
        if self.history.can_redo:
            self._replay(self.history.redo())

    def _replay(self, entry: Entry | Move) -> None:
        if isinstance(entry, Move):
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
        self.scenes[self.index], self._rows = scene, None
        self.moment = self.rival = None
        self.changed.emit()
        self.select(self.selection)
        self.hover(self.hovered)
        self.solve()  # last, or the two threads would take turns at the interpreter

    # Pointing

    def select(self, ids: ArrayLike) -> None:
        wanted = np.unique(np.asarray(ids, np.int64))
        selection = wanted[self.scene.points.rows(wanted) >= 0]
        if not np.array_equal(selection, self.selection):
            self.selection = selection
            self.pointed.emit()
            if self.scene.view.shown & FOLLOW_SELECTION:
                self.solve()

    @property
    def pointed_at(self) -> Indices:
        """The selected ids, and then the hovered one."""
        return self.selection if self.hovered is None else np.append(self.selection, self.hovered)

    def light(self, spotlight: Spotlight) -> None:
        if spotlight != self.spotlight:
            self.spotlight = spotlight
            self.pointed.emit()

    def hover(self, point: int | None) -> None:
        if point is not None and self.scene.points.rows(point)[0] < 0:
            point = None
        if point != self.hovered:
            self.hovered = point
            self.pointed.emit()

    # Solving

    def set_viewport(self, viewport: Viewport) -> None:
        if viewport != self.viewport:
            self.viewport = viewport
            # Looking around does not restart a solve that the user stopped.
            if not (self.result and self.result.stage is Stage.STOPPED):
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
                self.moment,
                self.rival and self.rival.surface,
            )
        )

    def show_moment(self, moment: Moment | None) -> None:
        """Show a state of the solver in place of the solution, until the next edit."""
        if moment is not self.moment:
            self.moment = moment
            self.changed.emit()
            self.solve()

    def show_rival(self, rival: Rival | None) -> None:
        if (rival and rival.surface) is not (self.rival and self.rival.surface):
            self.rival = rival
            self.solve()

    def accept(self, result: Result) -> None:
        """The one way in for results. It drops those of another document, and stale ones."""
        shown = self.result
        if result.job.document != self._document:
            return
        if shown and result.job.serial < shown.job.serial:
            return
        if shown and result.job is shown.job and result.stage.value < shown.stage.value:
            return
        self.result = result
        if result.stage is not Stage.SOLVING and result.outcome is not self._outcome:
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
        return self.shows("hide_answers")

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
        busy = (Stage.SOLVING, Stage.DRAFT)
        return result is not None and result.job.serial == self._serial and result.stage not in busy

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
