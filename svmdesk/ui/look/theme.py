"""Every colour and font. A theme is `resources/themes/NAME.json`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontInfo, QPalette, QPen
from PySide6.QtWidgets import QApplication, QToolTip

from svmdesk.svm.classes import LABELS, REST
from svmdesk.text.language import language
from svmdesk.text.resources import RESOURCES

TEXT_PIXELS = 14
_JAPANESE = ["Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic UI"]  # or kanji may look Chinese


class _chosen:
    name, scale, least_scale = "light", 1.0, 1.0


@dataclass(frozen=True, eq=False)
class Theme:
    paper: QColor
    panel: QColor
    stripe: QColor
    rule: QColor
    grid: QColor
    ink: QColor
    muted: QColor
    faint: QColor
    accent: QColor
    on_accent: QColor
    selected: QColor
    hovered: QColor
    halo: QColor
    classes: list[QColor]  # in the order of `LABELS`, and last "the rest"
    tints: list[QColor]
    disputed: QColor
    bar: QColor
    ghost: QColor
    rival: QColor
    own: QColor
    good: QColor
    bad: QColor
    bad_fill: QColor
    notice: QColor
    on_notice: QColor
    card: QColor
    series: list[QColor]  # for the curves of a chart

    def of_class(self, t: float) -> QColor:
        return self.classes[(*LABELS, REST).index(t)]

    def tint_of(self, t: float) -> QColor:
        return self.tints[(*LABELS, REST).index(t)]

    def style(self, template: str) -> str:
        """A style sheet, with each {colour} filled in. Rules are bracketed by [[ and ]]."""
        names = {
            name: colour.name(QColor.NameFormat.HexArgb)
            for name, colour in vars(self).items()
            if isinstance(colour, QColor)
        }
        return template.format(**names).replace("[[", "{").replace("]]", "}")


@cache
def _load(name: str) -> Theme:
    colours = json.loads((RESOURCES / f"themes/{name}.json").read_bytes())
    made: dict[str, Any] = {
        key: QColor(value) if isinstance(value, str) else list(map(QColor, value))
        for key, value in colours.items()
    }
    return Theme(**made)


_is_on_white = ContextVar("is_on_white", default=False)


def current() -> Theme:
    return _load("light" if _is_on_white.get() else _chosen.name)


@contextmanager
def on_white() -> Iterator[None]:
    """For what is to be printed. An export that pauses has a context of its own."""
    token = _is_on_white.set(True)
    try:
        yield
    finally:
        _is_on_white.reset(token)


def scale() -> float:
    """Of text and of all that goes with it. A plot is magnified by it as a whole."""
    return _chosen.scale


def least_scale() -> float:
    """The user's text size. What presenting adds to it may be given up for want of room."""
    return _chosen.least_scale


def scaled(pixels: float) -> int:
    return round(pixels * _chosen.scale)


def ui_font(pixels: int = TEXT_PIXELS, bold: bool = False) -> QFont:
    """For a widget, as opposed to a plot."""
    return font(scaled(pixels), bold)


@cache
def font(pixels: int = TEXT_PIXELS, bold: bool = False) -> QFont:
    """Sized in pixels, so that a figure looks the same on every kind of device. Shared."""
    sized = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    sized.setFamilies([QFontInfo(sized).family(), *_JAPANESE * (language() == "ja")])
    sized.setPixelSize(max(pixels, 5))
    sized.setBold(bold)
    with suppress(TypeError):  # PySide 6.8 cannot make a tag
        sized.setFeature(QFont.Tag("tnum"), 1)  # digits of one width
    # Full hinting rounds each letter's width, so lines would break elsewhere in an SVG.
    sized.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return sized


def pen(colour: QColor, width: float = 1.0, dashes: tuple[float, float] | None = None) -> QPen:
    """`dashes` is the lengths of a dash and a gap, in pixels."""
    made = QPen(colour, width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.BevelJoin)
    if dashes:
        made.setDashPattern([length / width for length in dashes])
    return made


def faded(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(colour.alpha() * opacity))


def apply(name: str, text_scale: float, presented_scale: float = 0.0) -> None:
    _chosen.name, _chosen.least_scale = name, text_scale
    _chosen.scale = max(text_scale, presented_scale)
    font.cache_clear()
    theme, role = current(), QPalette.ColorRole
    palette = QPalette(theme.panel, theme.panel)
    for roles, colour in (
        ((role.Base, role.Button, role.ToolTipBase), theme.paper),
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), theme.ink),
        ((role.Highlight, role.Accent, role.Link), theme.accent),
        ((role.HighlightedText,), theme.on_accent),
        ((role.PlaceholderText,), theme.muted),
        ((role.AlternateBase,), theme.stripe),
    ):
        for each in roles:
            palette.setColor(each, colour)
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, theme.faint)
    QApplication.setPalette(palette)
    QToolTip.setPalette(palette)
    # Fusion outlines a control with a darker Window, which is too faint to see on a check box,
    # and in the dark on any.
    is_dark, outlined = theme.paper.lightness() < 128, QPalette(palette)
    outlined.setColor(role.Window, theme.muted if is_dark else theme.faint)
    handled = QPalette(outlined)
    for each in (role.Button, role.Base):
        handled.setColor(each, theme.muted)
    by_kind = dict.fromkeys(("QCheckBox", "QMenu"), outlined)
    by_kind |= dict.fromkeys(("QPushButton", "QComboBox"), outlined if is_dark else palette)
    by_kind["QSlider"] = handled if is_dark else palette
    by_kind["QScrollBar"] = outlined if is_dark else palette
    for kind, own in by_kind.items():
        QApplication.setPalette(own, kind)  # type: ignore[arg-type]
    QApplication.setFont(ui_font())
