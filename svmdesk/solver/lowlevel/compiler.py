"""Compiled copies of the marked functions. No other module knows numba."""

import hashlib
import sys
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any, get_type_hints

import llvmlite.binding
import numba
import numpy as np
from numba.extending import intrinsic

from svmdesk.solver.lowlevel.linking import Function, linked

_SOLVER = Path(__file__).parent.parent

# No fastmath: the compensated sums need every rounding to happen as written.
_COMMON = {"nogil": True, "error_model": "numpy", "fastmath": False}

# These three are numba's private options, and the only ones in use. Counting references costs
# two atomic operations for each array in each call, and unused wrappers lengthen compilation.
_COUNTED, _UNCOUNTED = {"_nrt": True}, {"_nrt": False}
_NO_WRAPPERS = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}

_INLINE = {**_NO_WRAPPERS, **_UNCOUNTED, "forceinline": True}
_OPTIONS: dict[str, Mapping[str, object]] = {
    "allocating": {**_NO_WRAPPERS, **_COUNTED},
    "inner": {**_NO_WRAPPERS, **_UNCOUNTED},
    "inline": _INLINE,
    "any_order": {**_INLINE, "fastmath": {"reassoc", "contract"}},
    "spliced": {"inline": "always"},
}
_INSTRUCTIONS = {"fma": "llvm.fma", "muladd": "llvm.fmuladd"}


def import_solver() -> None:
    """Import every module, so that all marks are made."""
    for path in sorted([*_SOLVER.glob("[a-z]*.py"), *_SOLVER.glob("cached/[a-z]*.py")]):
        import_module(
            ".".join(["svmdesk.solver", *path.relative_to(_SOLVER).with_suffix("").parts])
        )


def fingerprint() -> str:
    """A name for all that the compiled code depends on, and all that numba would miss it for."""
    sources = sorted(_SOLVER.rglob("*.py"))
    stamped = [Path(sys.executable)] if getattr(sys, "frozen", False) else sources
    facts = (
        (sys.version, numba.__version__, llvmlite.__version__, np.__version__),
        (llvmlite.binding.get_process_triple(), llvmlite.binding.get_host_cpu_name()),
        [(str(path), path.stat().st_mtime) for path in stamped],
        [path.read_bytes() for path in sources],
    )
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]


def _instruction(name: str) -> Any:
    def typer(_context: Any, a: Any, b: Any, c: Any) -> Any:
        def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            kind = args[0].type
            signature = builder.module.declare_intrinsic("llvm.fma", [kind] * 3).function_type
            return builder.call(builder.module.declare_intrinsic(name, [kind], signature), args)

        return numba.float64(numba.float64, numba.float64, numba.float64), emit

    return intrinsic(typer)


def _numba_type(hint: Any) -> Any:
    if hasattr(hint, "__metadata__"):
        dtype, dimensions, *notes = hint.__metadata__
        element = numba.from_dtype(dtype)
        return numba.types.Array(element, dimensions, "C", readonly="read-only" in notes)
    if hasattr(hint, "_fields"):
        fields = get_type_hints(hint, include_extras=True).values()
        return numba.types.BaseTuple.from_types([_numba_type(field) for field in fields], hint)
    return {int: numba.int64, float: numba.float64, bool: numba.boolean}[hint]


def _signature(function: Function) -> tuple[Any, ...]:
    hints = get_type_hints(function, include_extras=True)
    return tuple(_numba_type(hint) for name, hint in hints.items() if name != "return")


def compile_entries(
    marks: Mapping[Function, str], folder: Path | None
) -> tuple[dict[Function, Function], bool]:
    """Each entry's compiled copy, and whether any was not yet in `folder`, where it now is."""

    def convert(function: Function, copy: Function) -> Any:
        if (mark := marks[function]) == "instruction":
            return _instruction(_INSTRUCTIONS[function.__name__])
        return copy if mark == "entry" else numba.njit(**{**_COMMON, **_OPTIONS[mark]})(copy)

    # numba has no option for one function's cache folder.
    users_cache, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
    try:
        entries = {
            function: numba.njit(_signature(function), cache=bool(folder), **_COMMON)(copy)
            for function, copy in linked(marks, convert, {}).items()
            if marks[function] == "entry"
        }
    finally:
        numba.config.CACHE_DIR = users_cache
    return entries, any(entry.stats.cache_misses for entry in entries.values())
