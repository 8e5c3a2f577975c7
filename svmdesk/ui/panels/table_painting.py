"""Painting the table straight from the arrays: a call per cell through Qt's model is too slow."""

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from svmdesk.readout.columns import Style
from svmdesk.text import tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.guard import Guarded
from svmdesk.ui.look.widgets import LEFT, RIGHT
from svmdesk.ui.painting import marks
from svmdesk.ui.painting.drawing import write
from svmdesk.ui.panels.table_model import TableModel
from svmdesk.workspace.workspace import Workspace

_PAD = 4
_SHOW_ERRORS = (Style.SCORE, Style.ROLE, Style.PREDICTION)


def text_size(view: QWidget) -> int:
    """The user's size, and as much more for presenting as the columns have room for."""
    return min(theme.scaled(13), max(round(13 * theme.least_scale()), view.width() // 36))


def row_height(view: QWidget) -> int:
    return round(text_size(view) * 24 / 13)


class Header(Guarded, QHeaderView):
    def __init__(self, listing: TableModel, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self._listing = listing
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(10)

    def sizeHint(self) -> QSize:
        return QSize(100, theme.scaled(28))

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        colours, column = theme.current(), self._listing.rows.columns[section]
        text, descending = tr(column.heading), self.sortIndicatorOrder().value
        sorts = section == self.sortIndicatorSection() and (section or descending)
        painter.fillRect(rect, colours.panel)
        painter.fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), colours.rule)
        side = LEFT if column.style is Style.ROLE else RIGHT
        area = rect.adjusted(2 * _PAD if column.style is Style.ROLE else 0, 0, -_PAD, 0)
        write(
            painter,
            QRectF(area),
            "▴▾"[descending] * bool(sorts) + text,
            text_size(self),
            colours.accent if sorts else colours.ink,
            not sorts,
            side,
            wrap=False,
        )


def paint_rows(
    painter: QPainter, view: QTableView, model: TableModel, workspace: Workspace, dimmed: bool
) -> None:
    colours, area, rows = theme.current(), view.viewport().rect(), model.rows
    size, height = text_size(view), row_height(view)
    painter.fillRect(area, colours.paper)
    if (first := view.rowAt(0)) < 0:
        return
    lines = model.order[first : first + area.height() // height + 2]
    tops = (view.rowViewportPosition(first) + height * np.arange(len(lines))).tolist()
    ids, alpha = rows.points.ids[lines], rows.alpha[lines]
    selected = np.isin(ids, workspace.selection).tolist()
    for k, top in enumerate(tops):
        if selected[k] or ids[k] == workspace.transient.hovered or (first + k) % 2:
            hovered = colours.hovered if ids[k] == workspace.transient.hovered else colours.stripe
            painter.fillRect(
                0, top, area.width(), height, colours.selected if selected[k] else hovered
            )

    font = theme.font(size)
    metrics = QFontMetricsF(font)
    baseline = round((height + metrics.ascent() - metrics.descent()) / 2)
    quiet, wrong = (~rows.is_support[lines] | dimmed).tolist(), rows.is_error[lines].tolist()
    painter.setFont(font)
    for section, column in enumerate(rows.columns):
        left, width = view.columnViewportPosition(section), view.columnWidth(section)
        if column.style is Style.MULTIPLIER:
            shares = alpha / (np.fmax.reduce(rows.alpha, initial=0) or 1)
            for top, share in zip(tops, shares.tolist(), strict=True):
                if share > 0:
                    length = max(1.5, share * (width - 2 * _PAD))
                    bar = QRectF(left + width - 1 - length, top + 3, length, height - 6)
                    painter.fillRect(bar, colours.bar)
        elif column.style.is_label and width > 2.5 * size:
            inset = min(9, max(4, int(width - _PAD - metrics.horizontalAdvance("+1")) - 7))
            centres = np.column_stack([np.full(len(tops), left + inset), np.add(tops, height / 2)])
            marks.stamp_points(painter, centres, rows.points.t[lines], 4.0, False)
        solved, pen = not column.style.is_typed, None
        for k, text in enumerate(rows.texts(column, lines)):
            colour = colours.muted if (solved and quiet[k]) or section == 0 else colours.ink
            if wrong[k] and column.style in _SHOW_ERRORS and not dimmed:
                colour = colours.bad
            if colour is not pen:
                painter.setPen(pen := colour)
            length = metrics.horizontalAdvance(text)
            x = left + 2 * _PAD if column.style is Style.ROLE else left + width - _PAD - length
            if length <= width - _PAD - 1:
                painter.drawText(QPointF(x, tops[k] + baseline), text)
            else:  # a clipped number would be false
                painter.setFont(theme.font(max(6, int(size * (width - _PAD - 1) / length))))
                painter.drawText(QRect(left - _PAD, tops[k], width, height), RIGHT, text)
                painter.setFont(font)
