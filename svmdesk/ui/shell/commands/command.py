"""A row of the tables of commands."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence

from svmdesk.svm.classes import LABELS
from svmdesk.tasks.catalogue import OPTIONS

STANDARD = QKeySequence.StandardKey
CLASSES = tuple(f"class_{k + 1}" for k in range(len(LABELS)))
SWITCHES = [name for name, option in OPTIONS.items() if option.place == "menu"]


class Command(NamedTuple):
    name: str
    text: str
    run: Callable[[], object]
    keys: tuple[str | QKeySequence.StandardKey, ...] = ()
    enabled: Callable[[], object] | None = None
    checked: Callable[[], object] | None = None
    short: str = ""  # on a button
    hint: str = ""
    role: QAction.MenuRole = QAction.MenuRole.NoRole  # or macOS would guess one from its text
    keeps_keys: bool = False  # while it is disabled too, so that they reach no focused control
