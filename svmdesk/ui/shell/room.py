"""Sharing the window between the canvas, the side panel and the open view."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QSizePolicy, QSplitter, QWidget

from svmdesk.ui.look import theme
from svmdesk.ui.look.listening import listen
from svmdesk.ui.panels.side_panel import SidePanel
from svmdesk.workspace.workspace import Workspace


class Room(QObject):
    def __init__(
        self,
        workspace: Workspace,
        stack: QSplitter,
        splitter: QSplitter,
        canvas: QWidget,
        side: SidePanel,
    ) -> None:
        super().__init__(splitter)
        self._workspace, self._splitter = workspace, splitter
        self._stack, self._canvas, self._side = stack, canvas, side
        stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._width = 0  # that the side panel was last given
        listen(self, workspace.changed, self._follow)

    def _follow(self) -> None:
        side, fills = self._side, self._workspace.view_fills
        side.arrange()
        if (self._canvas.isHidden(), side.isHidden()) != (fills, side.is_empty):
            self._canvas.setHidden(fills)
            side.setHidden(side.is_empty)
            self._splitter.refresh()  # with nothing to show, it gives up its room
            self._stack.refresh()
        # In less height than this the desk scrolls.
        is_stacked = self._workspace.view_shares_room and not (side.is_hosting or fills)
        self._stack.setMinimumHeight(round((370 if is_stacked else 170) * theme.least_scale()))
        if side.is_presenting and not (fills or side.is_empty):
            whole = self._splitter.screen().size().width()
            share = 0.5 if theme.least_scale() > 1 else 0.46 if side.is_hosting else 0.4
            is_wide = side.is_hosting or side.lists_points
            wanted = theme.scaled(495 if is_wide else side.summary.natural_width)
            if (width := min(wanted, round(share * whole))) != self._width:
                self._width = width
                self._splitter.setSizes([whole - width, width])
