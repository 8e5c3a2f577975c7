"""Marks that say how each function is compiled. Importing this module does not load numba.

A mark leaves its function as it is. An `entry` calls its compiled copy once that is loaded, and
until then an interpreted one.
"""

import atexit
import logging
import os
import sys
import threading
from collections.abc import Callable, Iterator
from functools import cache, wraps
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from svmdesk.solver.lowlevel import plain
from svmdesk.text import tr

Function = TypeVar("Function", bound=Callable[..., Any])
# A vector that an entry only reads, so that it may be given one that is not writeable.
ReadOnlyVector = Annotated[NDArray[np.float64], np.float64, 1, "read-only"]

COMPILE_OPTION = "--compile-solver"  # makes the stand-alone application the compiling process
_PAUSE = 0.01  # seconds between two chances to cancel a wait
_LAST_WAIT = 5  # seconds, at exit

_log = logging.getLogger(__name__)
marks: dict[Callable[..., Any], str] = {}
_compiled: dict[Callable[..., Any], Callable[..., Any]] = {}
_first = threading.Lock()  # taken for good by whoever starts the loading
_compiling, _over, _quitting = threading.Event(), threading.Event(), threading.Event()
_waiting: set[int] = set()  # threads


def _mark(name: str) -> Callable[[Function], Function]:
    def mark(function: Function) -> Function:
        marks[function] = name
        return function

    return mark


inner = _mark("inner")  # called by compiled code, and makes no arrays
allocating = _mark("allocating")  # called by compiled code, and may make arrays
inline = _mark("inline")  # an `inner` for use in loops, where a call would cost too much
any_order = _mark("any_order")  # an `inline` whose sums may be reordered, so that they vectorize
spliced = _mark("spliced")  # part of its caller, as it must be to return views of its arguments
instruction = _mark("instruction")  # replaced by an instruction of the processor


def entry(function: Function) -> Function:
    """For Python callers. It takes the annotated types alone, and arrays must be contiguous."""
    marks[function] = "entry"

    @wraps(function)
    def call(*arguments: Any) -> Any:
        return (_compiled.get(function) or _interpreted(function))(*arguments)

    return cast(Function, call)


@cache
def _interpreted(function: Callable[..., Any]) -> Callable[..., Any]:
    return plain.interpreted(function, list(marks))


def is_compiled() -> bool:
    return bool(_compiled)


def is_loading() -> bool:
    return _first.locked() and not _over.is_set()


def is_waiting() -> bool:
    """Whether this thread's work is paused in `waiting`."""
    return threading.get_ident() in _waiting


def start() -> None:
    """Begin to load compiled code in the background, compiling it first if need be."""
    if _first.acquire(blocking=False):
        atexit.register(_quit)
        threading.Thread(target=_load, name="solver loading", daemon=True).start()


def waiting() -> Iterator[None]:
    """Pause until compiled code is loaded. Should that fail, the interpreter carries on."""
    start()
    thread = threading.get_ident()
    try:
        while not _over.wait(_PAUSE):
            _waiting.add(thread)
            if _compiling.is_set():
                _announce()
            yield
    finally:
        _waiting.discard(thread)


def load() -> None:
    """Block until every entry is compiled, or read from the cache."""
    for _ in waiting():
        pass


@cache
def _announce() -> None:
    _log.warning(tr("Compiling the solver. This happens once, and takes up to a minute."))


def _quit() -> None:
    """LLVM may crash if the interpreter ends while it is at work."""
    _quitting.set()
    _over.wait(_LAST_WAIT)


def _compile_apart(folder: Path) -> None:
    """Compiling in a thread would stall the others. If this fails, loading compiles instead."""
    import subprocess

    _compiling.set()
    is_frozen = getattr(sys, "frozen", False)
    program = [COMPILE_OPTION] if is_frozen else ["-P", "-m", f"{__package__}.child"]
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    try:
        child = subprocess.Popen(
            [sys.executable, *program, str(folder)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            creationflags=flags,
        )
    except OSError:
        return
    with child:
        assert child.stdout
        while child.stdout.read(1):  # its heartbeat
            if _quitting.is_set():
                child.kill()
                child.wait()
                raise SystemExit  # of this thread


def _load() -> None:
    """All entries at once, so that no solve stops half-way to compile a path of its own."""
    global _compiled
    try:
        from svmdesk.solver.lowlevel import compiler  # this loads numba
        from svmdesk.solver.lowlevel.cache import through_cache

        compiler.import_solver()
        _compiled = through_cache(
            compiler.fingerprint(),
            _compile_apart,
            lambda folder: compiler.compile_entries(marks, folder),
        )
    except Exception:
        _log.exception("The solver could not be compiled, and will be slow")
    finally:
        _over.set()
