"""Copies of the marked functions that call one another, and leave the originals as they are."""

from collections.abc import Callable, Iterable, Mapping
from types import FunctionType
from typing import Any

Function = Callable[..., Any]


def linked(
    functions: Iterable[Function],
    convert: Callable[[Function, Function], Function],
    replacements: Mapping[str, object],
) -> dict[Function, Function]:
    """`convert(original, copy)` of each function. Globals named in `replacements` are replaced."""
    namespaces: dict[str, dict[str, Any]] = {}
    copies = {}
    for function in functions:
        if function.__module__ not in namespaces:
            namespaces[function.__module__] = dict(function.__globals__)
        copy = FunctionType(function.__code__, namespaces[function.__module__])
        copies[function] = convert(function, copy)
    for namespace in namespaces.values():
        for name, value in namespace.items():
            if name in replacements:
                namespace[name] = replacements[name]
            elif isinstance(value, FunctionType) and value in copies:
                namespace[name] = copies[value]
    return copies
