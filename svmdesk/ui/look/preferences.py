"""What is remembered from one start to the next."""

import os
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QStandardPaths

_MOST_RECENT = 10


def home() -> Path:
    """The folder for preferences and unsaved work."""
    shared = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("SVMDESK_HOME") or Path(shared) / "svmdesk")


class Preferences:
    def __init__(self) -> None:
        self._store = QSettings(str(home() / "preferences.ini"), QSettings.Format.IniFormat)

    def set(self, key: str, value: object) -> None:
        self._store.setValue(key, value)

    def flush(self) -> None:
        self._store.sync()

    def flag(self, key: str) -> bool:
        return bool(self._store.value(key, False, bool))

    def state(self, key: str) -> QByteArray:
        value = self._store.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def text(self, key: str) -> str:
        return str(self._store.value(key, "", str))

    @property
    def recent(self) -> list[Path]:
        return [Path(name) for name in self.text("recent").split("\n") if name]

    @property
    def folder(self) -> Path:
        return next((path.parent for path in self.recent), Path.cwd())

    def remember(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.absolute(), *self.recent]))[:_MOST_RECENT]
        self.set("recent", "\n".join(map(str, paths)))
