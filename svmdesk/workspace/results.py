"""What crosses between the GUI thread and the worker. All of it is immutable."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from svmdesk.document.scene import Scene
from svmdesk.field.grids import Field, Surface, Viewport
from svmdesk.tasks.task import Outcome
from svmdesk.text import mark
from svmdesk.workspace.transient import SolverStep


@dataclass(frozen=True, eq=False)
class Job:
    document: int  # changes when another document or scene is opened
    serial: int  # rises with every job
    scene: Scene
    viewport: Viewport | None
    focus: tuple[int, ...] = ()  # selected ids, where an open view depends on them
    step: SolverStep | None = None
    rival: Surface | None = None  # another method's boundary
    is_in_gesture: bool = False

    @property
    def is_large(self) -> bool:
        """Whether solving and painting it are together too much for one frame."""
        return len(self.scene.points) > 6000


class Phase(Enum):
    SOLVING = auto()  # the field is of an unfinished solve, and there is no outcome
    STOPPED = auto()  # the same, and the user has cancelled it
    FAILED = auto()
    UNDEFINED = auto()  # the feature map is, at a point, so there is nothing to solve
    DRAFT = auto()  # solved, with a coarse field
    EXACT = auto()


@dataclass(frozen=True, eq=False)
class Result:
    job: Job
    phase: Phase
    outcome: Outcome | None = None
    field: Field | None = None
    seconds: float = 0.0  # spent solving
    gap: float = 0.0  # while solving: how far the KKT conditions are from holding
    is_waiting: bool = False  # while solving: the scene needs the compiled solver
    error: str = ""
    extras: Mapping[str, Any] = dataclasses.field(default_factory=dict)  # see `analysis.extras`


WAITING = mark("This scene needs the compiled solver, which takes up to a minute to prepare.")
