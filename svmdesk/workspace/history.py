"""Unlimited undo and redo. An entry keeps the rows that changed, not a copy of every point."""

from dataclasses import dataclass, fields, replace

from svmdesk.document.points import Patch, Points
from svmdesk.document.scene import Scene

_NO_POINTS = Points.of()


@dataclass(frozen=True, eq=False)
class Change:
    index: int  # of the scene in its document
    patch: Patch
    before: Scene  # without points
    after: Scene
    merge_key: object = None

    def inverse(self) -> "Change":
        return Change(self.index, self.patch.inverse(), self.after, self.before)

    def applied_to(self, scene: Scene) -> Scene:
        # Looking around is not an edit, so the view stays unless the edit itself moved it.
        outlook = scene.outlook
        if self.before.outlook != self.after.outlook:
            outlook = outlook.framed_as(self.after.outlook)
        return replace(self.after, points=self.patch.applied_to(scene.points), outlook=outlook)


@dataclass(frozen=True, eq=False)
class SceneMove:
    """A scene comes into the document, leaves it, or changes its place."""

    source: int | None
    target: int | None
    scene: Scene

    def inverse(self) -> "SceneMove":
        return SceneMove(self.target, self.source, self.scene)

    def apply_to(self, scenes: list[Scene]) -> int:
        """Return the index to show."""
        scene = self.scene if self.source is None else scenes.pop(self.source)
        if self.target is None:
            return max(0, (self.source or 0) - 1)
        scenes.insert(self.target, scene)
        return self.target


def _work_besides_points(scene: Scene) -> list[object]:
    names = (each.name for each in fields(scene))
    work = [getattr(scene, name) for name in names if name not in ("points", "outlook")]
    return [*work, scene.outlook.plane]


class History:
    def __init__(self) -> None:
        self._done: list[Change | SceneMove] = []
        self._undone: list[Change | SceneMove] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def position(self) -> Change | SceneMove | None:
        """The same object whenever undo and redo return to the same state."""
        return self._done[-1] if self._done else None

    @property
    def changes_only_models(self) -> bool:
        return all(
            isinstance(each, Change)
            and each.patch.is_empty
            and _work_besides_points(replace(each.before, model=each.after.model))
            == _work_besides_points(each.after)
            for each in self._done
        )

    def record(self, index: int, before: Scene, after: Scene, merge_key: object = None) -> None:
        """Add an entry, or extend the last one if it has the same key. A non-edit adds none."""
        last = self.position
        if (
            isinstance(last, Change)
            and merge_key is not None
            and (last.merge_key, last.index) == (merge_key, index)
        ):
            self._done.pop()
            self._undone.clear()
            before = last.inverse().applied_to(before)
        patch = Patch.between(before.points, after.points)
        if not patch.is_empty or _work_besides_points(before) != _work_besides_points(after):
            before, after = (replace(scene, points=_NO_POINTS) for scene in (before, after))
            self.add(Change(index, patch, before, after, merge_key))

    def add(self, entry: Change | SceneMove) -> None:
        self._done.append(entry)
        self._undone.clear()

    def undo(self) -> Change | SceneMove:
        """The entry to apply in order to go back."""
        self._undone.append(self._done.pop())
        return self._undone[-1].inverse()

    def redo(self) -> Change | SceneMove:
        self._done.append(self._undone.pop())
        return self._done[-1]
