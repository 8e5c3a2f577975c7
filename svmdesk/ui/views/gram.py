"""The Gram matrix as a heat map, its eigenvalues, and Mercer's verdict."""

import math
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtWidgets import QCheckBox, QWidget

from svmdesk.base.arrays import Matrix
from svmdesk.document.outlook import Extent
from svmdesk.teaching.gram import Gram, entry_text
from svmdesk.text import numbers, tr, trn
from svmdesk.text.language import spell
from svmdesk.ui.canvas.layers.tint import kernel_palette
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import image_of, segments, write
from svmdesk.ui.views import charting
from svmdesk.ui.views.sheet import Sheet
from svmdesk.workspace.transient import Spotlight

_STRIP, _TITLE, _NUMBERS = 7, 24, 18
_CENTRED = Qt.AlignmentFlag.AlignCenter


class GramView(Sheet):
    name = "gram"

    def build(self) -> None:
        self.chart = self.add_chart()
        self.square = QRectF()
        self._cell: tuple[int, int] | None = None

    @property
    def gram(self) -> Gram:
        gram: Gram = self.workspace.extra(self.name)
        return gram

    def obstacle(self) -> str:
        if self.workspace.extra(self.name):
            return ""
        return super().obstacle() or tr("Not solved yet.")

    @property
    def shows_H(self) -> bool:
        return self.workspace.scene.outlook.shows_H and self.workspace.scene.binary is not None

    def controls(self) -> list[QWidget]:
        def follow() -> None:
            self.signed.setEnabled(self.workspace.scene.binary is not None)
            self.signed.setChecked(self.shows_H)

        self.signed = QCheckBox(spell(tr("Show H, which is tₘ tₙ K")))
        self.signed.clicked.connect(lambda on: self.workspace.set_outlook(shows_H=on))
        self.followed.connect(follow)
        return [self.signed]

    def _cells(self, row: int, column: int, rows: int = 1, columns: int = 1) -> QRectF:
        across, down = (
            side / len(self.gram.K) for side in (self.square.width(), self.square.height())
        )
        box = QRectF(column * across, row * down, columns * across, rows * down)
        return box.translated(self.square.topLeft())

    def _margins(self, box: QRectF, gap: float, depth: float) -> tuple[QRectF, QRectF]:
        """Left of the matrix and above it, in line with some cells."""
        left, top = self.square.left() - gap - depth, self.square.top() - gap - depth
        return QRectF(left, box.top(), depth, box.height()), QRectF(
            box.left(), top, box.width(), depth
        )

    def _print(self, painter: QPainter, matrix: Matrix) -> None:
        """The entries, and each point's number beside its row and over its column."""
        colours, cell = theme.current(), self._cells(0, 0).width()
        texts = [[entry_text(value) for value in row] for row in matrix.tolist()]
        widest = max((text for row in texts for text in row), key=len)
        size = int(
            min(
                20,
                100
                * (cell - 2)
                / QFontMetricsF(theme.font(100)).horizontalAdvance(
                    widest + "−" * (len(widest) < 2)
                ),
            )
        )
        painter.setFont(theme.font(max(size, 6)))
        painter.setPen(colours.ink)
        for (i, j), text in np.ndenumerate(texts):
            painter.drawText(self._cells(i, j), _CENTRED, str(text))
        painter.setFont(theme.font(12, bold=True))
        painter.setPen(colours.muted)
        for k, point in enumerate(self.gram.points.ids.tolist()):
            for box in self._margins(self._cells(k, k), _STRIP + 2, _NUMBERS):
                painter.drawText(box, _CENTRED, str(self.workspace.number_of(point)))

    def arrange(self, area: QRectF) -> None:
        edge = _STRIP + 2 + _NUMBERS * self.gram.is_printed
        is_wide = self.gram.is_printed and len(self.gram.K) > 6  # the figures need the chart's room
        side = round(
            min(area.width() * (1 if is_wide else 0.58) - edge, area.height() - 131 - edge)
        )
        width = area.width() - edge if is_wide else side
        self.square = QRectF(area.left() + edge, area.top() + _TITLE + edge, width, side)
        self.chart.setVisible(not is_wide)
        left = self.square.right() + 6
        charting.place(self.chart, QRectF(left, area.top(), area.right() - left + 10, side + 66))
        top = math.ceil(math.log10(np.abs(self.gram.eigenvalues).max() or 1) + 0.01)
        extent = Extent((0, len(self.gram.K) + 1), (top - 13, top))
        self.chart.show_extent(
            extent,
            [(n, str(n)) for n in sorted({1, len(self.gram.K)})],
            charting.decades(top - 13, top),
        )

    def paint(self, painter: QPainter, area: QRectF) -> None:
        gram, colours, square = self.gram, theme.current(), self.square
        t, peak = self.workspace.scene.sided(gram.points.t[gram.order]), np.abs(gram.K).max() or 1
        name, matrix = ("H", gram.H) if self.shows_H else ("K", gram.K)
        is_sorted = self.workspace.scene.model.uses_labels and not gram.is_printed
        write(
            painter,
            area,
            tr("{matrix}, class by class", matrix=name) if is_sorted else name,
            14,
            bold=True,
        )
        depth = 45 if gram.is_printed else 127  # pale under the figures
        image = image_of(
            kernel_palette(colours, 1.0).take((127.5 + depth / peak * matrix).astype(np.uint8))
        )
        # Viewers of vector files smooth a small image.
        painter.drawImage(
            square, image.scaled(image.size() * (1000 // len(t))) if self.is_vector else image
        )
        if gram.is_printed:
            self._print(painter, matrix)
        starts = np.flatnonzero(np.diff(t, prepend=0)).tolist()
        for first, last in pairwise([*starts, len(t)]):
            for box in self._margins(
                self._cells(first, first, last - first, last - first), 2, _STRIP
            ):
                painter.fillRect(box, colours.of_class(t[first]))
        painter.setPen(theme.pen(colours.rule))
        painter.drawRect(square)
        painter.setPen(theme.pen(colours.accent, 1.5))
        for line in np.flatnonzero(gram.points.has(self.workspace.pointed_at[-4:])[gram.order]):
            painter.drawRect(self._cells(int(line), 0, 1, len(t)))
        text = tr(
            "From {low} to {high}",
            low=numbers.figure(matrix.min()),
            high=numbers.figure(matrix.max()),
        )
        if self._cell and max(self._cell) < len(t):
            i, j = self._cell
            painter.drawRect(self._cells(i, j))
            first, second = (
                self.workspace.scene.points.rows(gram.points.ids[gram.order[[i, j]]]) + 1
            )
            text = f"{name}(#{first}, #{second}) = {numbers.figure(matrix[i, j])}"
        write(
            painter,
            QRectF(square.left(), square.bottom() + 5, square.width(), 20),
            text,
            14,
            colours.muted,
        )
        if self.chart.isVisible():
            self._eigenvalues(painter)
        colour = colours.good if gram.is_semidefinite else colours.bad
        y = write(painter, charting.below(area, square.bottom() + 38), self.verdict(), 15, colour)
        scene = self.workspace.scene
        is_drawn = self.is_interactive and scene.model.features == scene.axes
        remarks = [tr("Select a point to see K(x, ·) on the canvas.")] * is_drawn
        if len(gram.K) < len(self.workspace.scene.points):
            remarks.insert(0, tr("A sample of {n:,} points.", n=len(gram.K)))
        write(painter, charting.below(area, y + 4), " ".join(remarks), 13, colours.muted)

    def _eigenvalues(self, painter: QPainter) -> None:
        gram, colours = self.gram, theme.current()
        with charting.charted(
            painter, self.chart, tr("Eigenvalues"), tr("|λ|, in order")
        ) as projection:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            width = max(1.0, min(8.0, 0.7 / projection.pixel[0]))
            for sign, colour in ((1, colours.own), (-1, colours.bad)):
                ranks = np.flatnonzero(np.sign(gram.eigenvalues) == sign)
                tops = projection.to_pixels(
                    np.c_[ranks + 1, np.log10(sign * gram.eigenvalues[ranks])]
                )
                tops[:, 1] = tops[:, 1].clip(max=projection.rect.bottom() - 2)
                feet = np.c_[tops[:, 0], np.full(len(tops), projection.rect.bottom())]
                segments(painter, theme.pen(colour, width), feet, tops)

    def verdict(self) -> str:
        values = self.gram.eigenvalues
        if negative := int(np.count_nonzero(values < 0)):
            return trn(
                "Mercer's condition fails: {n} eigenvalue is negative, {least}.",
                "Mercer's condition fails: {n} eigenvalues are negative, down to {least}.",
                negative,
                least=numbers.figure(values[-1]),
            )
        if not self.workspace.scene.model.kernel.is_mercer:
            return tr(
                "No eigenvalue is negative here, but with the sigmoid other points can break "
                "Mercer's condition."
            )
        found = (
            tr("Every eigenvalue is positive.")
            if values.all()
            else tr(
                "{positive} eigenvalues are positive, and {zero} are zero to within rounding.",
                positive=np.count_nonzero(values),
                zero=np.count_nonzero(values == 0),
            )
        )
        return (
            found
            + " "
            + tr(
                "That agrees with Mercer's condition, which one matrix can refute but never prove."
            )
        )

    def _ids_at(self, position: QPointF | None) -> tuple[int, ...]:
        self._cell = None
        if position is None or not self.square.contains(position):
            return ()
        gram, offset = self.gram, position - self.square.topLeft()
        i, j = (
            min(int(share * len(gram.K)), len(gram.K) - 1)
            for share in (offset.y() / self.square.height(), offset.x() / self.square.width())
        )
        self._cell = i, j
        return tuple(gram.points.ids[gram.order[[i, j]]].tolist())

    def point_at(self, position: QPointF | None) -> None:
        self.workspace.light(Spotlight(points=self._ids_at(position), names=("x", "x′")))

    def press_at(self, position: QPointF) -> None:
        self.workspace.select(self._ids_at(position)[:1])
