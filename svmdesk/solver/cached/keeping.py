"""Large things that a solve leaves for those that start from it.

Fits do not hold them, so they stay small and can be pickled.
"""

import weakref
from typing import Generic, TypeVar

from svmdesk.base.arrays import Matrix

Item = TypeVar("Item")


class Keeping(Generic[Item]):
    """An item goes with the array that owns it, or when newer ones need the room."""

    def __init__(self) -> None:
        self.items: dict[int, tuple[Item, Matrix]] = {}  # by the owner's identity, oldest first
        self._most_held = 0  # bytes, had nothing gone or been shared since the last trim

    def of(self, owner: Matrix) -> Item | None:
        return self.items.get(id(owner), (None,))[0]

    def put(self, owner: Matrix, item: Item, memory: Matrix) -> None:
        """Several items may live in one `memory`."""
        self.drop(owner)
        weakref.finalize(owner, self.items.pop, id(owner), None)
        self.items[id(owner)] = item, memory
        self._most_held += memory.nbytes

    def drop(self, owner: Matrix) -> None:
        self.items.pop(id(owner), None)

    def trim(self, most_bytes: int) -> None:
        if self._most_held <= most_bytes:
            return
        spared: set[int] = set()
        self._most_held = 0
        for key, (_, memory) in reversed(self.items.copy().items()):
            if id(memory) in spared:
                continue
            if self._most_held + memory.nbytes > most_bytes:
                self.items.pop(key, None)
            else:
                spared.add(id(memory))
                self._most_held += memory.nbytes
