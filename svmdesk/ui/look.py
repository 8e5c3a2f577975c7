"""The user's choice of language, theme, text size and notation, and putting it into effect."""

from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QLibraryInfo, QLocale, Qt, QTranslator
from PySide6.QtWidgets import QApplication

from svmdesk.text import language, mark
from svmdesk.ui import theme
from svmdesk.ui.preferences import Preferences

_SYSTEM = mark("As the System")
OPTIONS = {
    "language": (mark("&Language"), {"": _SYSTEM, **language.LANGUAGES}),
    "theme": (
        mark("&Theme"),
        {
            "": _SYSTEM,
            "light": mark("Light"),
            "dark": mark("Dark"),
            "contrast": mark("High Contrast"),
        },
    ),
    "size": (
        mark("Text Si&ze"),
        {"": "100%", "1.15": "115%", "1.3": "130%", "1.5": "150%", "2": "200%"},
    ),
    "symbol": (mark("S&ymbol for the Label"), {"": "tₙ", "y": "yₙ"}),
}


class Look(NamedTuple):
    """Each is one of its OPTIONS."""

    language: str = ""
    theme: str = ""
    size: str = ""
    symbol: str = ""

    @staticmethod
    def remembered(preferences: Preferences) -> "Look":
        stored = {key: preferences.text(key) for key in Look._fields}
        return Look(*(value if value in OPTIONS[key][1] else "" for key, value in stored.items()))


def _systems_theme() -> str:
    hints = QApplication.styleHints()
    if hints.accessibility().contrastPreference() == Qt.ContrastPreference.HighContrast:
        return "contrast"
    return "dark" if hints.colorScheme() == Qt.ColorScheme.Dark else "light"


@cache
def _qt_translator() -> QTranslator:
    QApplication.installTranslator(translator := QTranslator())
    return translator


def apply(look: Look, least_scale: float = 1.0) -> None:
    """Widgets that exist already keep their old look."""
    language.set_language(look.language or next(iter(QLocale.system().uiLanguages()), "en"))
    language.set_label_symbol(look.symbol or "t")
    _qt_translator().load(
        f"qtbase_{language.language()}",
        QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath),
    )
    theme.apply(look.theme or _systems_theme(), max(float(look.size or 1), least_scale))
