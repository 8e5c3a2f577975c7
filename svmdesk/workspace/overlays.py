"""What a view may put on the canvas for a while."""

from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, NamedTuple

from svmdesk.analysis.field import Surface

if TYPE_CHECKING:
    from svmdesk.svm.fit import Fit

Moment = Callable[[], Generator[object, None, "Fit"]]  # a fit in the solution's place


class Spotlight(NamedTuple):
    """What a view is pointing at on the canvas."""

    term: str = ""  # an overlay, shown for as long as its term is hovered
    points: tuple[int, ...] = ()
    names: tuple[str, ...] = ()


class Rival(NamedTuple):
    """Another method's boundary."""

    name: str
    surface: Surface
