"""The open document's scenes, and changing them with undo."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace

from svmdesk.document.scene import Scene
from svmdesk.svm.limits import TooManyPoints
from svmdesk.text import tr
from svmdesk.workspace.events import Event
from svmdesk.workspace.history import Change, History, SceneMove

Edit = Callable[[Scene], Scene]


class Gesture:
    """A drag or a slider move: many edits that are undone as one. Any other edit ends it."""

    def __init__(self, editor: "Editor") -> None:
        self._editor, self.before = editor, editor.scene

    @property
    def is_active(self) -> bool:
        return self._editor.gesture is self

    def edit(self, edit: Edit) -> None:
        if self.is_active:
            self._editor._show(self._editor._attempt(edit))

    def end(self) -> None:
        if self.is_active:
            editor, editor.gesture = self._editor, None
            before = replace(self.before, outlook=editor.scene.outlook)
            editor.history.record(editor.index, before, editor.scene)
            editor.recorded.emit()

    def abort(self) -> None:
        self.edit(lambda scene: replace(self.before, outlook=scene.outlook))
        self.end()


class Editor(ABC):
    index: int  # of the scene that is shown

    def __init__(self) -> None:
        self.complained = Event()  # see `complaint`
        self.recorded = Event(self.fail)  # the history or the document
        self.interrupted = Event(self.fail)  # whatever the hand is in the middle of must end
        self.complaint = ""

    @abstractmethod
    def turn_to(self, index: int) -> None: ...

    @abstractmethod
    def _show(self, scene: Scene) -> None:
        """Put it in the present scene's place."""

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
