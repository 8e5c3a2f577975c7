"""The state that is never saved, and that a page turn ends."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Indices
from svmdesk.document.scene import Line
from svmdesk.field.grids import Surface
from svmdesk.field.margin_plane import MarginPlane
from svmdesk.svm.fit import Fit

SolverStep = Callable[[], Generator[object, None, Fit]]  # makes a fit in the solution's place


class Spotlight(NamedTuple):
    """What a view is pointing at on the canvas."""

    term: str = ""  # an overlay, shown for as long as its term is hovered
    points: tuple[int, ...] = ()
    names: tuple[str, ...] = ()


class Rival(NamedTuple):
    """Another method's boundary."""

    name: str
    surface: Surface


@dataclass
class Transient:
    selection: Indices = field(default_factory=lambda: np.empty(0, np.int64))
    hovered: int | None = None
    spotlight: Spotlight = field(default_factory=Spotlight)
    step: SolverStep | None = None
    rival: Rival | None = None
    reveals_solution: bool = False  # although the scene hides it
    reveals_answer: bool = False  # the written one
    margin_plane: MarginPlane | None = None  # the last shown, which says which way is up
    first_line: Line | None = None  # stands for the student's own until that is moved
