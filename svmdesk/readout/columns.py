"""The columns of the table. Each task lists its own."""

from enum import Enum, auto
from typing import NamedTuple

from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.text import mark

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Style(Enum):
    """What a column holds, and so how it is written, drawn and typed in."""

    NUMBER = auto()
    SIGN = auto()  # the point's own label
    CLASS = auto()
    ACROSS = auto()
    UP = auto()
    WEIGHT = auto()
    SOLVED_SIGN = auto()
    MULTIPLIER = auto()
    SCORE = auto()  # an error where it is 0 or less
    FIGURE = auto()
    COUNT = auto()
    PREDICTION = auto()
    ROLE = auto()

    @property
    def is_label(self) -> bool:
        return self in (Style.SIGN, Style.CLASS)

    @property
    def is_coordinate(self) -> bool:
        return self in (Style.ACROSS, Style.UP)

    @property
    def is_typed(self) -> bool:
        return self.is_label or self.is_coordinate or self is Style.WEIGHT


class Column(NamedTuple):
    key: str
    heading: str
    meaning: str
    style: Style = Style.FIGURE
    share: int = 56  # of the table's width
    latex: str = ""  # its heading, if that is mathematics
    export: str = ""  # its heading in a CSV file, if that is not its key


NUMBER = Column(
    "number", "#", mark("The point's number, in the order of placing."), Style.NUMBER, 36, r"\#"
)


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def coordinates(scene: Scene) -> tuple[Column, ...]:
    i, j = (k + 1 for k in scene.outlook.plane)
    return (
        Column(
            "x1",
            f"x{subscript(i)}",
            mark("The horizontal coordinate. Double-click to type it."),
            Style.ACROSS,
            latex=f"x_{{{i}}}",
        ),
        Column(
            "x2",
            f"x{subscript(j)}",
            mark("The vertical coordinate. Double-click to type it."),
            Style.UP,
            latex=f"x_{{{j}}}",
        ),
    )[: len(scene.axes)]


def weight_column(points: Points) -> tuple[Column, ...]:
    """It appears once a point has a weight."""
    meaning = mark("The point's weight, by which its C is multiplied. Double-click to type it.")
    return (
        () if points.weights is None else (Column("weight", mark("weight"), meaning, Style.WEIGHT),)
    )
