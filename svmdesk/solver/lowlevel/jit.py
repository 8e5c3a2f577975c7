"""Marks that say how each function is compiled. Importing this module does not load numba.

A mark leaves its function as it is. `load` compiles copies, and an `entry` calls its copy.
"""

import threading
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])
# A vector that an entry only reads, so that it may be given one that is not writeable.
ReadOnlyVector = Annotated[NDArray[np.float64], np.float64, 1, "read-only"]

_marks: dict[Callable[..., Any], str] = {}
_compiled: dict[Callable[..., Any], Callable[..., Any]] = {}
_loading = threading.Lock()


def _mark(name: str) -> Callable[[Function], Function]:
    def mark(function: Function) -> Function:
        _marks[function] = name
        return function

    return mark


inner = _mark("inner")  # called by compiled code, and makes no arrays
allocating = _mark("allocating")  # called by compiled code, and may make arrays
inline = _mark("inline")  # an `inner` for use in loops, where a call would cost too much
any_order = _mark("any_order")  # an `inline` whose sums may be reordered, so that they vectorize
spliced = _mark("spliced")  # returns views of its arguments, so it must be part of its caller
instruction = _mark("instruction")  # replaced by an instruction of the processor


def entry(function: Function) -> Function:
    """For Python callers. It takes the annotated types alone, and arrays must be contiguous."""
    _marks[function] = "entry"

    @wraps(function)
    def call(*arguments: Any) -> Any:
        if not _compiled:
            load()
        return _compiled[function](*arguments)

    return cast(Function, call)


def load() -> None:
    """Compile every entry, or read it from the disk cache, unless that has been done.

    All at once, so that no solve stops half-way to compile a path that it is the first to take.
    """
    global _compiled
    with _loading:
        if not _compiled:
            from svmdesk.solver.lowlevel import compiler  # this loads numba

            compiler.import_solver()
            _compiled = compiler.compile_entries(_marks)
