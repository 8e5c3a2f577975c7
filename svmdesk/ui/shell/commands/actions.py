"""The commands as Qt's actions."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu

from svmdesk.svm.classes import LABELS
from svmdesk.tasks.catalogue import TASKS
from svmdesk.text import tr
from svmdesk.ui.look.listening import listen
from svmdesk.ui.look.widgets import tooltip
from svmdesk.ui.painting.marks import class_icon
from svmdesk.ui.shell import help, presenting
from svmdesk.ui.shell.commands import documents, editing, viewing
from svmdesk.ui.shell.commands.command import CLASSES, Command
from svmdesk.ui.shell.commands.hosts import CommandHost
from svmdesk.ui.shell.commands.menus import SCENE, MenuItem, menus
from svmdesk.workspace.workspace import Workspace

_EDITS_ELSEWHERE = {*SCENE, "paste", "restore", "pin"}  # than in the module `editing`
_FOR_TEXT_TOO = {*SCENE, "paste", "restore", "undo", "redo"}


def _key_sequences(command: Command, named: set[QKeySequence]) -> list[QKeySequence]:
    """A key that is bound twice would never fire, so a platform's own give way to `named` ones."""
    sequences = []
    for key in command.keys:
        if isinstance(key, str):
            sequences.append(QKeySequence(key))
        else:
            sequences += [each for each in QKeySequence.keyBindings(key) if each not in named]
    # The first is shown in the menu, and few keyboards have a key called Save or Exit.
    return sorted(sequences, key=lambda keys: keys[0].key().value >= Qt.Key.Key_Back.value)  # type: ignore[index]


def _needing_sight(command: Command, space: Workspace) -> Command:
    """No key changes a document that cannot be seen, nor the points behind a page of text."""
    applies, suits_text = command.enabled or (lambda: True), command.name in _FOR_TEXT_TOO

    def is_enabled() -> object:
        return not space.is_covered and (suits_text or not space.scene.is_text) and applies()

    return command._replace(enabled=is_enabled)


class Actions(dict[str, QAction]):
    def __init__(self, window: CommandHost) -> None:
        super().__init__()
        self._window, self._content = window, window.content
        tables = (
            *(documents.files, documents.lecturing),
            *(
                editing.editing,
                editing.model,
                editing.inputs,
                editing.placing,
                editing.by_keyboard,
                editing.examples,
            ),
            *(viewing.viewing, viewing.teaching, viewing.views, viewing.appearances),
        )
        self._commands = [
            _needing_sight(command, window.workspace)
            if command.name in _EDITS_ELSEWHERE
            or (table.__module__ == editing.__name__ and command.name != "escape")
            else command
            for table in tables
            for command in table(window)
        ]
        keys = [key for command in self._commands for key in command.keys]
        named = {QKeySequence(key) for key in keys if isinstance(key, str)}
        for command in self._commands:
            self[command.name] = self._action(command, _key_sequences(command, named))
        self["recent"] = self._changing_menu(tr("Open &Recent"), window.files.fill_recent)
        self["screens"] = self._changing_menu(tr("Present On"), window.screens.fill_menu)
        self["figures"] = self._changing_menu(
            tr("Figures to Present"),
            lambda menu: presenting.fill_figures(
                menu, window.workspace, window.side.summary.figures
            ),
        )
        for name, t in zip(CLASSES, LABELS, strict=True):
            self[name].setIcon(class_icon(t))
        for exclusive in (
            CLASSES,
            ("point", "brush", "erase", "pen", "arrow", "text"),
            [f"task_{name}" for name in TASKS],
        ):
            group = QActionGroup(self._content)
            for name in exclusive:
                group.addAction(self[name])
        for title, names in menus().items():
            window.menuBar().addMenu(self.menu(names, title))
        listen(self._content, window.workspace.recorded, self.refresh)
        listen(self._content, window.workspace.pointed, self.refresh)
        self.refresh()

    def _changing_menu(self, title: str, fill: Callable[[QMenu], None]) -> QAction:
        menu = self.menu((), title)
        menu.aboutToShow.connect(lambda: fill(menu))
        return menu.menuAction()

    def _action(self, command: Command, sequences: list[QKeySequence]) -> QAction:
        action = QAction(command.text, self._content, checkable=command.checked is not None)
        action.setMenuRole(command.role)
        action.setShortcuts(sequences)
        name, keys = (
            help.plain_name(action),
            action.shortcut().toString(QKeySequence.SequenceFormat.NativeText),
        )
        action.setToolTip(tooltip(f"{name} ({keys})\n{command.hint}".strip() if keys else name))
        action.setIconText(command.short or name)
        action.triggered.connect(lambda: self._run(command))
        self._content.addAction(action)
        if command.keeps_keys:
            stand_in = QShortcut(action.shortcut(), self._content, enabled=False)
            action.enabledChanged.connect(lambda is_enabled: stand_in.setEnabled(not is_enabled))
        return action

    def _run(self, command: Command) -> None:
        if not command.enabled or command.enabled():
            command.run()
        self.refresh()

    def menu(self, names: tuple[MenuItem, ...], title: str = "") -> QMenu:
        menu = QMenu(title, self._content)
        menu.menuAction().setMenuRole(QAction.MenuRole.NoRole)
        for name in names:
            if isinstance(name, tuple):
                menu.addMenu(self.menu(name[1], name[0]))
            elif name:
                menu.addAction(self[name])
            else:
                menu.addSeparator()
        return menu

    def refresh(self) -> None:
        for name, t in zip(CLASSES, (1.0, -1.0), strict=False):
            self[name].setIconText(self._window.workspace.scene.symbol(t))
        for command in self._commands:
            if command.enabled:
                self[command.name].setEnabled(bool(command.enabled()))
            if command.checked:
                self[command.name].setChecked(bool(command.checked()))
