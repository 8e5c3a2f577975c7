"""The table of points. Its selection and hover are the workspace's, by id."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView

from svmdesk.document import edits
from svmdesk.document.points import checked_weight
from svmdesk.document.scene import Scene
from svmdesk.readout.columns import Style
from svmdesk.svm.classes import LABELS
from svmdesk.text import numbers, tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.guard import Guarded
from svmdesk.ui.look.listening import listen
from svmdesk.ui.painting.repainter import Repainter
from svmdesk.ui.panels.controls.number_field import NumberField, parse_coordinate
from svmdesk.ui.panels.table_model import TableModel
from svmdesk.ui.panels.table_painting import Header, paint_rows, row_height, text_size
from svmdesk.workspace.workspace import Workspace

LEAST_ROWS = 6
_KEY, _MODIFIER = Qt.Key, Qt.KeyboardModifier


def _parse_label(text: str) -> float:
    text = numbers.plain(text)
    value = numbers.typed(text + "1" if text in ("+", "-") else text)
    if abs(value) != 1:
        raise ValueError(tr("A label must be +1 or −1."))
    return value


def _parse_class(text: str) -> float:
    if (number := numbers.typed(text)) not in range(1, len(LABELS) + 1):
        raise ValueError(tr("A class must be a whole number from 1 to 8."))
    return LABELS[int(number) - 1]


_PARSERS = {
    Style.SIGN: _parse_label,
    Style.CLASS: _parse_class,
    Style.WEIGHT: lambda text: checked_weight(numbers.typed(text)),
}


def _typed(scene: Scene, point: int, style: Style, value: float) -> Scene:
    row = scene.points.row(point)
    if style is Style.WEIGHT:
        return edits.set_weights(scene, [point], value)
    if style.is_label or row is None:
        return edits.relabel(scene, [point], value)
    place = scene.places[row].copy()
    place[int(style is Style.UP)] = value
    return edits.move(scene, [point], place)


class Table(Guarded, QTableView):
    menu_wanted = Signal(int, QPointF)

    def __init__(self, workspace: Workspace, repainter: Repainter) -> None:
        super().__init__()
        self._workspace, self._repainter = workspace, repainter
        self._anchor = self._cursor = 0  # lines, for Shift and the arrow keys
        self._known_selection = workspace.selection
        self._painted: object = None
        self._puts_support_first = False
        self.editor: NumberField | None = None
        self.listing = TableModel(workspace.rows, self)
        self.setHorizontalHeader(Header(self.listing, self))
        self.setModel(self.listing)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        self.horizontalHeader().sortIndicatorChanged.connect(self.viewport().update)
        self.setSortingEnabled(True)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or columns jump
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(tr("Table of points"))
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.verticalScrollBar().valueChanged.connect(self._leave_editor)
        self.listing.modelReset.connect(self._take_new_columns)
        listen(self, workspace.turned, self._leave_editor_soon)
        repainter.redraw.connect(self._follow)
        repainter.edited.connect(self._follow_edit)
        listen(self, workspace.pointed, self._follow_pointing)

    def set_only_support(self, on: bool) -> None:
        self.listing.only_support, self._painted = on, None
        self._follow()

    def _follow(self) -> None:
        state = self._workspace.rows, self._repainter.is_provisional
        if state != self._painted and not self.editor:
            self._painted = state
            self.listing.show(state[0])
            self.viewport().update()

    def _follow_edit(self) -> None:
        # While solutions are coming, a dragged point's row can wait for the next.
        if not (self._workspace.gesture and self._workspace.result):
            self._follow()

    def _follow_pointing(self) -> None:
        selection = self._workspace.selection
        if selection is not self._known_selection and not self.hasFocus():
            self._follow()
            lines = np.flatnonzero(np.isin(self.listing.ids, selection))
            if len(lines):
                self._anchor = self._cursor = int(lines[0])
                self.scrollTo(self.listing.index(self._cursor, 0))
        self._known_selection = selection
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.verticalHeader().setDefaultSectionSize(row_height(self))
        super().resizeEvent(event)
        self._share_width()

    def _take_new_columns(self) -> None:
        self._sort_as_usual()
        self._share_width()

    @property
    def _usual_sorting(self) -> tuple[int, Qt.SortOrder]:
        styles = [column.style for column in self.listing.rows.columns]
        for style in (Style.ROLE, Style.COUNT):
            if self._puts_support_first and style in styles:
                return styles.index(style), Qt.SortOrder.DescendingOrder
        return 0, Qt.SortOrder.AscendingOrder

    def _sort_as_usual(self) -> None:
        self.sortByColumn(*self._usual_sorting)

    def put_support_first(self, on: bool) -> None:
        """For when few rows are in sight. An order that the user has chosen stays."""
        if on != self._puts_support_first:
            header = self.horizontalHeader()
            is_usual = self._usual_sorting == (
                header.sortIndicatorSection(),
                header.sortIndicatorOrder(),
            )
            self._puts_support_first = on
            if is_usual:
                self._sort_as_usual()

    def minimumSizeHint(self) -> QSize:
        header = self.horizontalHeader().sizeHint().height()
        return QSize(100, header + LEAST_ROWS * row_height(self))

    @property
    def _editable(self) -> range:
        return range(1, 1 + sum(column.style.is_typed for column in self.listing.rows.columns))

    def _share_width(self) -> None:
        edges = np.cumsum([0, *(column.share for column in self.listing.rows.columns)])
        least = (32 if theme.least_scale() == 1 else 36) * text_size(self)  # then it scrolls
        whole = max(self.viewport().width(), least)
        edges = np.rint(edges * whole / edges[-1])
        for column, width in enumerate(np.diff(edges)):
            self.setColumnWidth(column, int(width))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            paint_rows(painter, self, self.listing, self._workspace, self._repainter.is_provisional)

    # Selecting

    def _go_to(self, line: int, extend: bool) -> None:
        self._cursor = line
        self._anchor = self._anchor if extend else line
        low, high = sorted((self._anchor, line))
        self._workspace.select(self.listing.ids[low : high + 1])
        self.setCurrentIndex(self.listing.index(line, 0))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        workspace, line = self._workspace, self.rowAt(round(event.position().y()))
        if line < 0:
            workspace.select([])
            return
        point = int(self.listing.ids[line])
        if event.button() == Qt.MouseButton.RightButton:
            if point not in workspace.selection:
                self._go_to(line, extend=False)
            self.menu_wanted.emit(point, event.globalPosition())
        elif event.modifiers() & _MODIFIER.ControlModifier:
            self._anchor = self._cursor = line
            workspace.select(np.setxor1d(workspace.selection, [point]))
        else:
            self._go_to(line, bool(event.modifiers() & _MODIFIER.ShiftModifier))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        line = self.rowAt(round(event.position().y()))
        self._workspace.hover(int(self.listing.ids[line]) if line >= 0 else None)
        plain = not event.modifiers() and not self.editor
        if line >= 0 and event.buttons() & Qt.MouseButton.LeftButton and plain:
            self._go_to(line, extend=True)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def leaveEvent(self, event: QEvent) -> None:
        self._workspace.hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        count = len(self.listing.order)
        steps = {_KEY.Key_Up: -1, _KEY.Key_Down: 1, _KEY.Key_Home: -count, _KEY.Key_End: count}
        line, key = min(self._cursor, count - 1), _KEY(event.key())
        if count and key in steps:
            line += steps[key] if len(self._workspace.selection) or abs(steps[key]) > 1 else 0
            self._go_to(
                min(max(line, 0), count - 1), bool(event.modifiers() & _MODIFIER.ShiftModifier)
            )
        elif count and key in (_KEY.Key_Return, _KEY.Key_Enter, _KEY.Key_F2):
            self.edit_cell(
                line, [each.style for each in self.listing.rows.columns].index(Style.ACROSS)
            )
        else:
            event.ignore()

    # Typing

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and index.column() in self._editable:
            self.edit_cell(index.row(), index.column())

    def edit_cell(self, line: int, column: int) -> None:
        self._leave_editor()
        self._go_to(line, extend=False)
        typed_in, point = self.listing.rows.columns[column], int(self.listing.ids[line])
        style, heading = typed_in.style, typed_in.heading
        value = float(self.listing.rows.values(typed_in)[self.listing.order[line]])
        editor = NumberField(_PARSERS.get(style, parse_coordinate), tr(heading), 8)
        editor.set_value(numbers.label(value) if style is Style.SIGN else value)
        edit = partial(self._workspace.edit_scene, self._workspace.scene)
        editor.accepted.connect(
            lambda typed: edit(lambda scene: _typed(scene, point, style, typed))
        )
        editor.finished.connect(self._leave_editor)
        editor.left.connect(self._close_editor)
        editor.setParent(self.viewport())
        cell = self.visualRect(self.listing.index(line, column))
        editor.move(max(0, cell.right() - editor.width() + 2), cell.top())
        editor.setFixedHeight(row_height(self) + 1)
        self.editor, self._editing = editor, (line, column)
        editor.show()
        editor.selectAll()
        editor.setFocus()

    def focusNextPrevChild(self, next: bool) -> bool:
        """Tab goes on to the next cell that can be typed in."""
        if not self.editor:
            return super().focusNextPrevChild(next)
        if self.editor.commit():
            line, column = self._editing
            line, place = divmod(
                len(self._editable) * line + column - 1 + (1 if next else -1), len(self._editable)
            )
            self._leave_editor()
            if 0 <= line < len(self.listing.order):
                self.edit_cell(line, self._editable[place])
        return True

    def _leave_editor_soon(self) -> None:
        if self.editor:  # leaving may be an edit, which must wait for the turn to be complete
            QTimer.singleShot(0, self, self._leave_editor)

    def _leave_editor(self) -> None:
        if self.editor:
            self.setFocus()
            self._close_editor()

    def _close_editor(self) -> None:
        editor, self.editor = self.editor, None
        if editor:
            editor.hide()
            editor.deleteLater()
            self._follow()
