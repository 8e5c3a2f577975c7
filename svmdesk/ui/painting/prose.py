"""Sentences and typeset formulas, laid out as blocks that stand one below another."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtSvg import QSvgRenderer

from svmdesk.teaching.exam.notation import Step
from svmdesk.teaching.typesetting import typeset
from svmdesk.ui.look import theme

_ANY_INK = "#010203"  # typeset once, and recoloured for each theme
_TYPESET_FOR = 16.5  # the size of the text that `typeset` goes with


class ProseBlock(NamedTuple):
    height: float
    paint: Callable[[QPainter, QPointF], None]  # given its top left corner
    stays_with_next: bool = False


def _svg(piece: str) -> bytes:
    """With fractions at full size, and the spaces that TeX would leave round a sign."""
    piece = re.sub(r"(^|[=(,&] ?|\\approx |\\, |\\\\ )([-+])(?! )", r"\1{\2}", piece)
    piece = re.sub(r"^([-+]) ", r"\1\\, ", piece).replace(" & ", r" \;\; & ")
    return typeset(piece if "^{\\frac" in piece else piece.replace(r"\frac", r"\dfrac"), _ANY_INK)


def view_box(svg: bytes) -> QRectF:
    """Of a typeset formula, about its baseline."""
    left, top, width, height = map(float, svg.partition(b'viewBox="')[2].partition(b'"')[0].split())
    return QRectF(left, top, width, height)


@lru_cache(maxsize=8192)
def box_of(piece: str) -> QRectF:
    """Any thread may call this ahead, to have the typesetting done."""
    return view_box(_svg(piece))


@lru_cache(maxsize=512)
def _picture(piece: str, ink: str) -> QSvgRenderer:
    return QSvgRenderer(QByteArray(_svg(piece).replace(_ANY_INK.encode(), ink.encode())))


def text_block(text: str, width: float, size: int, is_title: bool = False) -> ProseBlock:
    font, flags = theme.font(size + 2 * is_title, bold=is_title), Qt.TextFlag.TextWordWrap
    height = QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 1e6), flags, text).height()
    above = size * (0.9 if is_title else 0.4)

    def paint(painter: QPainter, corner: QPointF) -> None:
        painter.setFont(font)
        painter.setPen(theme.current().accent if is_title else theme.current().ink)
        painter.drawText(QRectF(corner.x(), corner.y() + above, width, height + size), flags, text)

    return ProseBlock(above + height + 2, paint, is_title)


def _line(placed: list[tuple[str, QRectF]], size: int) -> ProseBlock:
    top = min(-0.8 * size, *(box.top() for _, box in placed)) - 0.15 * size
    bottom = max(0.3 * size, *(box.bottom() for _, box in placed)) + 0.15 * size

    def paint(painter: QPainter, corner: QPointF) -> None:
        for piece, box in placed:
            target = box.translated(corner.x(), corner.y() - top)
            _picture(piece, theme.current().ink.name()).render(painter, target)

    return ProseBlock(bottom - top, paint)


def _formula(pieces: Iterable[str], width: float, size: int) -> Iterator[ProseBlock]:
    placed: list[tuple[str, QRectF]] = []
    x, indent = float(size), 0.0
    for piece in pieces:
        box = box_of(piece)
        scale = min(size / _TYPESET_FOR, (width - 2.5 * size) / box.width())  # a wide matrix
        if placed and x + box.width() * scale > width:
            yield _line(placed, size)
            placed, x = [], size + indent
        placed.append((piece, QRectF(QPointF(x, box.top() * scale), box.size() * scale)))
        ends_statement = piece.endswith(",") and not piece.endswith(r"\,")
        x += box.width() * scale + size * (1.0 if ends_statement else 0.2)
        indent = 0.0 if ends_statement else 1.5 * size
    if placed:
        yield _line(placed, size)


def blocks_of(steps: Iterable[Step], width: float, size: int) -> list[ProseBlock]:
    """`size` is that of the text, in pixels."""
    blocks = []
    for step in steps:
        if step.title:
            blocks.append(text_block(step.title, width, size, is_title=True))
        for words, latex in step.remarks:
            if words:
                blocks.append(text_block(words, width, size)._replace(stays_with_next=bool(latex)))
            blocks += _formula(latex, width, size)
    return blocks


def flowed(blocks: Iterable[ProseBlock], height: float) -> list[list[ProseBlock]]:
    """Into pages or columns of that height."""
    pages: list[list[ProseBlock]] = [[]]
    for block in blocks:
        page = pages[-1]
        if page and sum(each.height for each in page) + block.height > height:
            end = len(page)
            while end > 1 and page[end - 1].stays_with_next:
                end -= 1
            pages[-1:] = page[:end], page[end:]
        pages[-1].append(block)
    return pages


def paint_blocks(painter: QPainter, blocks: Iterable[ProseBlock], corner: QPointF) -> None:
    for block in blocks:
        block.paint(painter, corner)
        corner = corner + QPointF(0, block.height)
