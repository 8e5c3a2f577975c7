"""Compiled copies of the marked functions. No other module knows numba."""

import hashlib
from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from types import FunctionType
from typing import Any, get_type_hints

import numba
from numba.extending import intrinsic

Function = Callable[..., Any]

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
    for path in sorted(_SOLVER.glob("[a-z]*.py")):
        import_module(f"svmdesk.solver.{path.stem}")


def _cache_folder() -> Path:
    """numba notices edits to a function's own file only, so the name depends on all of them."""
    sources = b"".join(path.read_bytes() for path in sorted(_SOLVER.rglob("*.py")))
    root = Path(numba.config.CACHE_DIR or _SOLVER / "__pycache__")
    return root / hashlib.sha256(sources).hexdigest()[:12]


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


def compile_entries(marks: Mapping[Function, str]) -> dict[Function, Function]:
    """Each entry's compiled copy. Copies see one another through copies of their globals."""
    namespaces = {function.__module__: dict(function.__globals__) for function in marks}

    def copy(function: Function) -> Function:
        return FunctionType(function.__code__, namespaces[function.__module__])

    callees = {}
    for function, mark in marks.items():
        if mark == "instruction":
            callees[function] = _instruction(_INSTRUCTIONS[function.__name__])
        elif mark != "entry":
            callees[function] = numba.njit(**{**_COMMON, **_OPTIONS[mark]})(copy(function))
    for namespace in namespaces.values():
        for name, value in namespace.items():
            if isinstance(value, FunctionType) and value in callees:
                namespace[name] = callees[value]

    # numba has no option for one function's cache folder.
    users_cache, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_cache_folder())
    try:
        return {
            function: numba.njit(_signature(function), cache=True, **_COMMON)(copy(function))
            for function, mark in marks.items()
            if mark == "entry"
        }
    finally:
        numba.config.CACHE_DIR = users_cache
