"""Drawing many marks and long curves quickly, in pixel coordinates."""

import math
import threading
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QImage,
    QPainter,
    QPen,
    QPicture,
    QPixmap,
    QPolygonF,
)

from svmdesk.base.arrays import Indices, Matrix
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import CENTRE
from svmdesk.ui.painting.svg import SvgFile

_FEW_MARKS = 100  # stay shapes of their own in an SVG, for whoever edits it
_PIECE = 24  # vertices: the time to antialias a wiggly path grows faster than its length


class Stamp(NamedTuple):
    """A mark that `paint(painter, radius, variant)` draws about the origin."""

    paint: Callable[[QPainter, float, float], None]
    radius: float
    variant: float = 0.0

    def draw(self, painter: QPainter) -> None:
        self.paint(painter, self.radius, self.variant)


class _Table(threading.local):
    """Qt's primitives as rows of numbers. It is kept, since making one costs more than drawing."""

    def __init__(self, kind: type, columns: int) -> None:
        self._array, self._rows = pg.Qt.internals.PrimitiveArray(kind, columns), np.empty((0, 0))

    def rows(self, count: int) -> tuple[Matrix, Any]:
        """To be filled in, and the first of them as Qt takes it."""
        if count > len(self._rows):
            self._array.resize(2 * count)
            self._rows, self._first = self._array.ndarray(), self._array.drawargs()[0]
        return self._rows[:count], self._first


_FRAGMENTS, _LINES = _Table(QPainter.PixmapFragment, 10), _Table(QLineF, 4)


@lru_cache(maxsize=256)
def sprites(stamps: tuple[Stamp, ...], ratio: float, colours: theme.Theme) -> QPixmap:
    """Side by side, each in a square."""
    side = 2 * math.ceil((max(stamp.radius for stamp in stamps) * 1.2 + 1.5) * ratio)
    pixmap = QPixmap(side * len(stamps), side)
    pixmap.fill(Qt.GlobalColor.transparent)
    for k, stamp in enumerate(stamps):
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(side * (k + 0.5), side / 2)
            painter.scale(ratio, ratio)
            stamp.draw(painter)
    return pixmap


def stamp_at(painter: QPainter, stamp: Stamp, pixels: Matrix, vector: bool) -> None:
    stamp_each(painter, [stamp], np.zeros(len(pixels), int), pixels, vector)


def stamp_one(painter: QPainter, stamp: Stamp, x: float, y: float, vector: bool) -> None:
    if vector:
        stamp_at(painter, stamp, np.array([[x, y]]), vector)
        return
    to_device = painter.deviceTransform()
    ratio, dx, dy = to_device.m11(), to_device.dx(), to_device.dy()
    pixmap = sprites((stamp,), ratio, theme.current())
    side = pixmap.height()
    left, top = round(x * ratio + dx) - dx - side / 2, round(y * ratio + dy) - dy - side / 2
    target = QRectF(left / ratio, top / ratio, side / ratio, side / ratio)
    painter.drawPixmap(target, pixmap, QRectF(0, 0, side, side))


def stamp_each(
    painter: QPainter, stamps: Sequence[Stamp], which: Indices, pixels: Matrix, vector: bool
) -> None:
    """Draw stamps[which[k]] at pixels[k], in that order."""
    if vector and len(pixels) > _FEW_MARKS and isinstance(svg := painter.device(), SvgFile):
        svg.repeat(painter, [stamp.draw for stamp in stamps], which, pixels)
    elif vector:
        pictures = [QPicture() for _ in stamps]  # replayed, they cost one call each
        for stamp, picture in zip(stamps, pictures, strict=True):
            with QPainter(picture) as recorder:
                stamp.draw(recorder)
        painter.save()
        painter.setPen(QPen())  # a picture records only what differs from a new painter's
        painter.setBrush(Qt.BrushStyle.NoBrush)
        # Unlike `drawPicture`, `play` lets the window run while the file's buffer grows.
        moves = np.diff(pixels, axis=0, prepend=0).T.tolist()
        for k, x, y in zip(which.tolist(), *moves, strict=True):
            painter.translate(x, y)
            pictures[k].play(painter)
        painter.restore()
    elif len(pixels):
        to_device = painter.deviceTransform()
        ratio, shift = to_device.m11(), (to_device.dx(), to_device.dy())
        pixmap = sprites(tuple(stamps), ratio, theme.current())
        (table, first), side = _FRAGMENTS.rows(len(pixels)), pixmap.height()
        table[:] = 0, 0, 0, 0, side, side, 1 / ratio, 1 / ratio, 0, 1
        table[:, 2] = side * which
        # On whole device pixels a sprite is copied, and not resampled.
        for axis in range(2):
            table[:, axis] = (np.rint(pixels[:, axis] * ratio + shift[axis]) - shift[axis]) / ratio
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawPixmapFragments(first, len(table), pixmap)
        painter.restore()


def polygon(pixels: Matrix) -> QPolygonF:
    made: QPolygonF = pg.functions.create_qpolygonf(len(pixels))
    if len(pixels):
        pg.functions.ndarray_from_qpolygonf(made)[:] = pixels
    return made


def polyline(painter: QPainter, pen: QPen, pixels: Matrix, vector: bool = False) -> None:
    if vector or len(pixels) <= _PIECE:
        painter.setPen(pen)
        painter.drawPolyline(polygon(pixels))
        return
    pen, dashed = QPen(pen), pen.style() != Qt.PenStyle.SolidLine
    along = np.hypot(*(pixels[1:] - pixels[:-1]).T).cumsum() / pen.widthF()
    for start in range(0, len(pixels) - 1, _PIECE):
        if dashed and start:
            pen.setDashOffset(along[start - 1])
        painter.setPen(pen)
        painter.drawPolyline(polygon(pixels[start : start + _PIECE + 1]))


def draft_lines(painter: QPainter, pen: QPen, lines: Sequence[Matrix]) -> None:
    """Twice as quick as `polyline`, as straight strokes that overlap. The pen must be opaque."""
    pattern, solid = [length * pen.widthF() for length in pen.dashPattern()], QPen(pen)
    solid.setStyle(Qt.PenStyle.SolidLine)
    solid.setCapStyle(Qt.PenCapStyle.FlatCap if pattern else Qt.PenCapStyle.SquareCap)
    ends = []
    for line in lines:
        places = np.ascontiguousarray(line).view(complex)[:, 0]
        if pattern:
            along = np.zeros(len(line))
            abs(places[1:] - places[:-1]).cumsum(out=along[1:])
            dashes = np.arange(0, along[-1], sum(pattern)).repeat(2)
            dashes[1::2] += pattern[0]
            ends.append(np.interp(dashes, along, places))
        else:
            ends.append(places.repeat(2)[1:-1])
    if ends:
        strokes = np.concatenate(ends).view(float).reshape(-1, 2, 2)
        segments(painter, solid, strokes[:, 0], strokes[:, 1])


def arrow_head(painter: QPainter, tip: QPointF, tail: QPointF, colour: QColor, size: float) -> None:
    painter.save()
    painter.translate(tip)
    painter.rotate(math.degrees(math.atan2(tip.y() - tail.y(), tip.x() - tail.x())))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon([QPointF(0, 0), QPointF(-size, size * 0.4), QPointF(-size, -size * 0.4)])
    painter.restore()


def card_for(
    text: str, anchor: QPointF, side: tuple[float, float], inside: QRectF | None, size: int
) -> QRectF:
    """`side` says where it lies from the anchor: (1, 0) is to the right."""
    metrics = QFontMetricsF(theme.font(size))
    card = QRectF(0, 0, metrics.horizontalAdvance(text) + 10, metrics.height() + 2)
    card.moveCenter(anchor + QPointF(side[0] * card.width() / 2, side[1] * card.height() / 2))
    if inside is not None:
        card.moveLeft(max(inside.left() + 3, min(card.left(), inside.right() - card.width() - 3)))
        card.moveTop(max(inside.top() + 3, min(card.top(), inside.bottom() - card.height() - 3)))
    return card


def tag(
    painter: QPainter,
    text: str,
    anchor: QPointF,
    side: tuple[float, float] = (0, 0),
    inside: QRectF | None = None,
    colour: QColor | None = None,
    size: int = theme.TEXT_PIXELS,
) -> None:
    """Text on a pale card."""
    card = card_for(text, anchor, side, inside, size)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.current().card)
    painter.drawRoundedRect(card, 4, 4)
    painter.setFont(theme.font(size))
    painter.setPen(colour or theme.current().ink)
    put(painter, card, CENTRE, text)


def shades(
    values: NDArray[np.floating], low: QColor, middle: QColor, high: QColor
) -> NDArray[np.uint32]:
    """ARGB values that run from `low` at −1 through `middle` at 0 to `high` at 1."""
    stops = np.array([colour.rgba() for colour in (low, middle, high)])
    packed = np.zeros(values.shape, np.uint32)
    for shift in (0, 8, 16, 24):
        channel = np.interp(values, [-1, 0, 1], stops >> shift & 255)
        packed |= np.rint(channel).astype(np.uint32) << np.uint32(shift)
    return packed


def image_of(pixels: NDArray[np.uint32], opaque: bool = True) -> QImage:
    kind = QImage.Format.Format_RGB32 if opaque else QImage.Format.Format_ARGB32
    rows, columns = pixels.shape
    return QImage(np.ascontiguousarray(pixels).data, columns, rows, kind).copy()


def segments(painter: QPainter, pen: QPen, starts: Matrix, ends: Matrix) -> None:
    if len(starts):
        table, first = _LINES.rows(len(starts))
        table[:, :2], table[:, 2:] = starts, ends
        painter.setPen(pen)
        painter.drawLines(first, len(table))


def put(painter: QPainter, area: QRectF, flags: int, text: str) -> None:
    """Text that may overflow. If Qt clipped it, an SVG would keep that clip afterwards."""
    painter.drawText(area, flags | Qt.TextFlag.TextDontClip.value, text)


def write(
    painter: QPainter,
    area: QRectF,
    text: str,
    size: int = theme.TEXT_PIXELS,
    colour: QColor | None = None,
    bold: bool = False,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
    wrap: bool = True,
) -> float:
    """Wrapped text, set smaller where it would overflow. Return the y of its lower edge."""
    text = text.replace("。 ", "。")  # Japanese sentences join without a space
    flags = align.value | Qt.TextFlag.TextWordWrap.value * wrap
    while True:
        painter.setFont(theme.font(size, bold))
        used = painter.boundingRect(area, flags, text)
        if size <= 9 or (used.height() <= area.height() + 2 and used.width() <= area.width() + 1):
            break
        size -= 1
    painter.setPen(colour or theme.current().ink)
    put(painter, area, flags, text)
    return used.bottom()
