"""The user's choice of language, theme, text size and notation, and putting it into effect."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QLibraryInfo, QLocale, Qt, QTranslator
from PySide6.QtWidgets import QApplication

from svmdesk.text import language, mark
from svmdesk.ui.look import theme
from svmdesk.ui.look.preferences import Preferences

_HAS_CONTRAST = hasattr(Qt, "ContrastPreference")  # from Qt 6.10, which older Linux cannot run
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


class Appearance(NamedTuple):
    """Each is one of its OPTIONS."""

    language: str = ""
    theme: str = ""
    size: str = ""
    symbol: str = ""

    @property
    def text_scale(self) -> float:
        return float(self.size or 1)

    @staticmethod
    def remembered(preferences: Preferences) -> "Appearance":
        stored = {key: preferences.text(key) for key in Appearance._fields}
        return Appearance(
            *(value if value in OPTIONS[key][1] else "" for key, value in stored.items())
        )


def follow_system(listener: Callable[[], object]) -> None:
    hints = QApplication.styleHints()
    hints.colorSchemeChanged.connect(listener)
    if _HAS_CONTRAST:
        hints.accessibility().contrastPreferenceChanged.connect(listener)


def _systems_theme() -> str:
    hints = QApplication.styleHints()
    if (
        _HAS_CONTRAST
        and hints.accessibility().contrastPreference() == Qt.ContrastPreference.HighContrast
    ):
        return "contrast"
    return "dark" if hints.colorScheme() == Qt.ColorScheme.Dark else "light"


@cache
def _qt_translator() -> QTranslator:
    QApplication.installTranslator(translator := QTranslator())
    return translator


def apply(chosen: Appearance, presented_scale: float = 0.0) -> None:
    """Widgets that exist already keep their old look."""
    language.set_language(chosen.language or next(iter(QLocale.system().uiLanguages()), "en"))
    language.set_label_symbol(chosen.symbol or "t")
    _qt_translator().load(
        f"qtbase_{language.language()}",
        QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath),
    )
    theme.apply(chosen.theme or _systems_theme(), chosen.text_scale, presented_scale)
