"""A scene's notes and answer, for the screen and paper, and for a web page."""

import base64
import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape

from PySide6.QtCore import QByteArray, QPointF, QRectF
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)
from PySide6.QtSvg import QSvgRenderer

from svmdesk.teaching.typesetting import typeset
from svmdesk.text import printable
from svmdesk.text.markup import Passage, Span, passages_of
from svmdesk.ui.look import theme
from svmdesk.ui.painting.prose import ProseBlock, view_box

_TYPESET_FOR = 17.5  # the size of the text that `typeset` goes with
_GAP = "\u00a0"  # stands in for a formula, widened to its width
# A macro can take for ever to expand, and the others name an address, a colour or a style.
_REFUSED = re.compile(
    r"\\(?:[a-z]*(?:command|def|environment|color|box)|Declare|href|url|include|style|class)"
)
_BLACK = "#000000"
_LARGEST = 4000  # pixels


@lru_cache(maxsize=1024)
def _box(latex: str) -> QRectF | None:
    """None if it cannot be typeset. The formulas' font has no Japanese."""
    if _REFUSED.search(latex) or max(latex) >= "\u2e80":
        return None
    try:
        box = view_box(typeset(latex, _BLACK))
    except Exception:  # a slip in typing can raise nearly anything in the typesetter
        return None
    return box if 0 < box.width() < _LARGEST and 0 < box.height() < _LARGEST else None


def _shown(run: Span) -> tuple[str, QRectF | None]:
    """Its text, and its box if it is typeset. A formula that cannot be is shown as it was typed."""
    box = _box(run.text) if run.is_formula else None
    return printable(f"${run.text}$" if run.is_formula and not box else run.text), box


@lru_cache(maxsize=256)
def _picture(latex: str, ink: str) -> QSvgRenderer:
    return QSvgRenderer(QByteArray(typeset(latex, ink)))


def _laid_out(
    runs: tuple[Span, ...], width: float, size: int
) -> tuple[QTextLayout, dict[int, tuple[str, QRectF]]]:
    """And the formulas by their places in the text, each with its box about the baseline."""
    font, text, formats, formulas = theme.font(size), "", [], {}
    for run in runs:
        (words, box), span = _shown(run), QTextLayout.FormatRange()
        span.start, look = len(text.encode("utf-16-le")) // 2, QTextCharFormat()
        if box:
            scale = min(size / _TYPESET_FOR, (width - 1) / box.width())
            box, words = (
                QRectF(0, box.top() * scale, box.width() * scale, box.height() * scale),
                _GAP,
            )
            formulas[span.start] = run.text, box
            look.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
            look.setFontLetterSpacing(box.width() - QFontMetricsF(font).horizontalAdvance(_GAP))
        else:
            look.setFontWeight(QFont.Weight.Bold if run.is_bold else QFont.Weight.Normal)
            look.setFontItalic(run.is_italic)
        span.length, span.format = len(words.encode("utf-16-le")) // 2, look
        text += words
        formats.append(span)
    layout, option = QTextLayout(text, font), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.setFormats(formats)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
    layout.endLayout()
    return layout, formulas


def _space_above(passage: Passage) -> float:
    """In ems."""
    return 0.5 if passage.is_set_off else 0.25 if passage.marker else 0.0


def _blocks(passage: Passage, width: float, size: int, ink: QColor | None) -> Iterator[ProseBlock]:
    indent = min(1.7 * size * passage.depth, width / 2)
    layout, formulas = _laid_out(passage.runs, width - indent, size)
    metrics = QFontMetricsF(layout.font())

    def block(number: int) -> ProseBlock:
        line = layout.lineAt(number)
        placed = [
            (latex, box.translated(layout.lineAt(number).cursorToX(place)[0], 0))  # type: ignore[index]
            for place, (latex, box) in formulas.items()
            if 0 <= place - line.textStart() < line.textLength()
        ]
        above = max([metrics.ascent(), *(-box.top() for _, box in placed)])
        above += 0 if number else size * _space_above(passage)
        below = max([metrics.descent(), *(box.bottom() for _, box in placed)])

        def paint(painter: QPainter, corner: QPointF) -> None:
            colour, start = ink or theme.current().ink, corner + QPointF(indent, above)
            painter.setPen(colour)
            layout.lineAt(number).draw(painter, start - QPointF(0, line.ascent()))
            if passage.marker and not number:
                painter.setFont(layout.font())
                painter.drawText(
                    start - QPointF(metrics.horizontalAdvance(passage.marker + " "), 0),
                    passage.marker,
                )
            for latex, box in placed:
                _picture(latex, colour.name()).render(painter, box.translated(start))

        return ProseBlock(above + below + 0.08 * size, paint)

    return map(block, range(layout.lineCount()))


def rich_blocks(text: str, width: float, size: int, ink: QColor | None = None) -> list[ProseBlock]:
    """One for each line."""
    return [
        block for each in passages_of(text) for block in _blocks(each, max(width, 40), size, ink)
    ]


def _run_as_html(run: Span) -> str:
    words, box = _shown(run)
    if box:  # as an image, in which nothing can run or be loaded
        source = base64.b64encode(typeset(run.text, _BLACK)).decode()
        width, depth = box.width() / _TYPESET_FOR, box.bottom() / _TYPESET_FOR
        style = f"width:{width:.2f}em;max-width:100%;vertical-align:{-depth:.2f}em"
        address = f"data:image/svg+xml;base64,{source}"
        return f'<img src="{address}" alt="{escape(words)}" style="{style}">'
    html = f"<em>{escape(words)}</em>" if run.is_italic else escape(words)
    return f"<strong>{html}</strong>" if run.is_bold else html


def as_html(text: str) -> str:
    def line(passage: Passage) -> str:
        style = f"margin:{_space_above(passage)}em 0 0 {1.7 * passage.depth:.1f}em"
        style += f";display:list-item;list-style-type:'{passage.marker} '" * bool(passage.marker)
        return f'<div style="{style}">{"".join(map(_run_as_html, passage.runs))}</div>'

    return "".join(map(line, passages_of(text)))
