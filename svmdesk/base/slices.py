"""Long work is written as generators that pause every few milliseconds and return a result."""

from collections.abc import Generator
from typing import Any, TypeVar

Result = TypeVar("Result")


def finish(slices: Generator[Any, None, Result]) -> Result:
    try:
        while True:
            next(slices)
    except StopIteration as end:
        result: Result = end.value
        return result


def quietly(slices: Generator[Any, None, Result]) -> Generator[None, None, Result]:
    """The same pauses without what they report, and at least one."""
    try:
        while True:
            yield
            next(slices)
    except StopIteration as end:
        result: Result = end.value
        return result
