"""Blocks of text, formulas and figures, flowed over A4 pages."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QSizeF
from PySide6.QtGui import QPageSize, QPainter

from svmdesk.ui.export.figures import as_pdf
from svmdesk.ui.look import theme
from svmdesk.ui.painting.prose import ProseBlock, flowed, paint_blocks

_A4, _EDGE = QSizeF(794, 1123), 60
TEXT_WIDTH, TEXT_HEIGHT = _A4.width() - 2 * _EDGE, _A4.height() - 2 * _EDGE


@theme.on_white()
def flowed_pdf(blocks: Iterable[ProseBlock]) -> bytes:
    pages = flowed(blocks, TEXT_HEIGHT)

    def paint(painter: QPainter, number: int) -> None:
        paint_blocks(painter, pages[number], QPointF(_EDGE, _EDGE))

    return as_pdf(QPageSize(QPageSize.PageSizeId.A4), _A4, len(pages), paint)
