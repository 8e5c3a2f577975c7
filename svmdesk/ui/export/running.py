"""An export is a generator on the GUI thread, which hands its slow parts to whoever runs it.

It yields the share that is done, or slices to be run on any thread, whose result it is sent.
"""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import Any, TypeVar

from svmdesk.base.slices import finish

Value = TypeVar("Value")
Slices = Generator[Any, None, Value]
Export = Generator[float | Slices[Any], Any, Value]


def aside(slices: Slices[Value]) -> Export[Value]:
    value: Value = yield slices
    return value


def call_aside(work: Callable[[], Value]) -> Export[Value]:
    def whole() -> Slices[Value]:
        yield
        return work()

    return aside(whole())


def part(export: Export[Value], k: int, count: int) -> Export[Value]:
    """As the kth of `count` equal parts of a longer export."""
    answer = None
    with closing(export):
        try:
            while True:
                wanted = export.send(answer)
                answer = yield (k + wanted) / count if isinstance(wanted, float) else wanted
        except StopIteration as end:
            value: Value = end.value
    yield (k + 1) / count
    return value


def run_through(export: Export[Value]) -> Value:
    """All of it on the calling thread."""
    answer = None
    with closing(export):
        try:
            while True:
                wanted = export.send(answer)
                answer = None if isinstance(wanted, float) else finish(wanted)
        except StopIteration as end:
            value: Value = end.value
            return value
