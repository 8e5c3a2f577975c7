"""Keeping exceptions out of Qt.

PySide ends the process with a segmentation fault when certain exceptions, such as numpy's
IndexError, leave a method that Qt has called. Slots are not affected.
"""

import sys
from collections.abc import Callable
from functools import wraps
from inspect import isfunction
from typing import Any


def _guarded(method: Callable[..., Any]) -> Callable[..., Any]:
    fallback = {bool: False, int: 0}.get(method.__annotations__.get("return", object))

    @wraps(method)
    def call(*arguments: Any) -> Any:
        try:
            return method(*arguments)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return fallback

    return call


def qt_overrides(kind: type) -> list[str]:
    """The methods that a class defines in place of Qt's."""
    bases = [base for base in kind.__mro__ if base.__module__.startswith("PySide6")]
    own = (name for name, value in vars(kind).items() if isfunction(value) and name[0] != "_")
    return [name for name in own if any(name in vars(base) for base in bases)]


class Guarded:
    """A first base for every class that overrides a method of Qt's."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name in qt_overrides(cls):
            setattr(cls, name, _guarded(vars(cls)[name]))
