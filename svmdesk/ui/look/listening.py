"""Subscriptions that belong to a widget."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from svmdesk.workspace.events import Event


class _Listener(QObject):
    def __init__(self, owner: QObject, event: Event, listener: Callable[[], object]) -> None:
        super().__init__(owner)
        self.subscription = event.connect(listener)


def listen(owner: QObject, event: Event, listener: Callable[[], object]) -> None:
    _Listener(owner, event, listener)


def stop_listening(root: QObject) -> None:
    """For it and all its children, before they are deleted."""
    for each in root.findChildren(_Listener):
        each.subscription.cancel()
