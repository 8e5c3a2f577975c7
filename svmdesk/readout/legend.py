"""What a task's legend lists."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from svmdesk.text import tr


class Symbol(Enum):
    BOUNDARY = auto()
    MARGIN = auto()
    EVEN_ODDS = auto()
    FREE = auto()
    BOUND = auto()
    DISPUTED = auto()
    ERROR = auto()


class LegendKey(NamedTuple):
    symbol: Symbol
    text: str


def ring_keys() -> Iterator[LegendKey]:
    yield LegendKey(Symbol.FREE, tr("free SV"))
    yield LegendKey(Symbol.BOUND, tr("bound SV"))
