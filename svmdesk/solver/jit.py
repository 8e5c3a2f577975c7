"""How the hot loops are compiled."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast, get_type_hints

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

_HERE = Path(__file__).parent
# numba's cache notices edits to a function's own file only, so it lives in a folder that is
# named after all of them.
_SOURCES = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(_HERE.glob("*.py"))))
_CACHE = Path(numba.config.CACHE_DIR or _HERE / "__pycache__") / _SOURCES.hexdigest()[:12]

# No fastmath: the compensated sums need every rounding to happen as written.
_COMMON = {"nogil": True, "error_model": "numpy", "fastmath": False, "no_cfunc_wrapper": True}


def _internal(**options: object) -> Callable[[Function], Function]:
    compile_ = numba.njit(**{**_COMMON, "no_cpython_wrapper": True, **options})
    return cast(Callable[[Function], Function], compile_)


# For compiled callers only. Reference counting is off wherever nothing is allocated. A call
# copies seven words for each array in its arguments, so loops call `inline` functions.
allocating = _internal(_nrt=True)
inner = _internal(_nrt=False)
inline = _internal(_nrt=False, forceinline=True)
any_order = _internal(_nrt=False, forceinline=True, fastmath={"reassoc", "contract"})
# A function that returns views of its arguments must count references just as its caller does.
spliced = _internal(inline="always")


def _numba_type(hint: Any) -> Any:
    if hasattr(hint, "__metadata__"):
        dtype, dimensions = hint.__metadata__
        return numba.types.Array(numba.from_dtype(dtype), dimensions, "C")
    if hasattr(hint, "_fields"):
        fields = get_type_hints(hint, include_extras=True).values()
        return numba.types.BaseTuple.from_types([_numba_type(field) for field in fields], hint)
    return {int: numba.int64, float: numba.float64, bool: numba.boolean}[hint]


def entry(function: Function, **options: object) -> Function:
    """Compile for Python callers, now and for the annotated types alone.

    So no solve ever stops half-way to compile a path that it is the first to take.
    """
    hints = get_type_hints(function, include_extras=True)
    signature = tuple(_numba_type(hint) for name, hint in hints.items() if name != "return")
    users_cache, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_CACHE)
    try:
        return cast(Function, numba.njit(signature, cache=True, **_COMMON, **options)(function))
    finally:
        numba.config.CACHE_DIR = users_cache


def lean_entry(function: Function) -> Function:
    """An `entry` for the steps of every solve, where on a small scene numba's bookkeeping would
    cost more than the work.

    Its arguments are not checked, so arrays must be contiguous and of the annotated type. They
    are not reference-counted either, so whatever allocates must be an `allocating` callee.
    """
    checking: Any = entry(function, _nrt=False)
    return cast(Function, checking.get_overload(*checking.signatures))
