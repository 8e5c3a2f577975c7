"""Which rows the table lists, and in what order."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from svmdesk.base.arrays import Indices
from svmdesk.readout.columns import NUMBER
from svmdesk.readout.rows import Rows
from svmdesk.text import tr
from svmdesk.ui.look.guard import Guarded
from svmdesk.ui.look.widgets import RIGHT, tooltip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_DISPLAY, _TOOLTIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole
_ALIGNMENT = Qt.ItemDataRole.TextAlignmentRole


class TableModel(Guarded, QAbstractTableModel):
    def __init__(self, rows: Rows, parent: QObject) -> None:
        super().__init__(parent)
        self.rows, self.only_support = rows, False
        self.order: Indices = np.arange(len(rows.points))  # the scene's row on each line
        self._sorted, self._descending = NUMBER, False

    @property
    def ids(self) -> Indices:
        return self.rows.points.ids[self.order]

    def show(self, rows: Rows) -> None:
        if rows.columns != self.rows.columns:
            self.beginResetModel()
            self.rows, self.order = rows, np.arange(len(rows.role))
            self._sorted, self._descending = NUMBER, False
            self.endResetModel()
        order = np.flatnonzero(rows.is_support) if self.only_support else np.arange(len(rows.role))
        if self._sorted != NUMBER or self._descending:
            values: NDArray[Any] = rows.values(self._sorted)[order]
            if not self._sorted.style.is_coordinate:
                values = values.astype(np.float32)  # so that rounding does not shuffle ties
            order = order[np.argsort(-values if self._descending else values, kind="stable")]
        # Lines come and go at the end: a reset would lose the scroll position.
        before, after = len(self.order), len(order)
        if after > before:
            self.beginInsertRows(_ROOT, before, after - 1)
        elif after < before:
            self.beginRemoveRows(_ROOT, after, before - 1)
        self.rows, self.order = rows, order
        if after > before:
            self.endInsertRows()
        elif after < before:
            self.endRemoveRows()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorted, self._descending = (
            self.rows.columns[column],
            order == Qt.SortOrder.DescendingOrder,
        )
        self.show(self.rows)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows.columns)

    def data(self, index: Index, role: int = _DISPLAY) -> str | None:
        if role != _DISPLAY or not index.isValid():
            return None
        return self.rows.texts(self.rows.columns[index.column()], self.order[[index.row()]])[0]

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == _DISPLAY:
            return tr(self.rows.columns[section].heading)
        if role == _TOOLTIP:
            return tooltip(tr(self.rows.columns[section].meaning))
        return RIGHT if role == _ALIGNMENT else None
