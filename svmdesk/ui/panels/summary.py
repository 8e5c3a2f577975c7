"""The figures above the table."""

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QFontMetrics, QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from svmdesk.readout.summary import Figure
from svmdesk.tasks.catalogue import task_of
from svmdesk.text import numbers
from svmdesk.ui.look import theme
from svmdesk.ui.look.guard import Guarded
from svmdesk.ui.look.widgets import LEFT, tooltip
from svmdesk.ui.painting.repainter import Repainter
from svmdesk.workspace.workspace import Workspace

_ROW, _CAPTION, _PAD = 46, 17, 12


class Summary(Guarded, QWidget):
    def __init__(self, workspace: Workspace, repainter: Repainter) -> None:
        super().__init__()
        self._workspace, self._repainter = workspace, repainter
        self.figures: dict[str, Figure] = {}
        self._dimmed = False
        self._scale = 1.0
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        repainter.redraw.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        workspace, dimmed = self._workspace, self._repainter.is_provisional
        outcome = workspace.outcome
        figures = (
            outcome.figures
            if outcome
            else task_of(workspace.scene).blank_figures(workspace.scene, workspace.hides_answers)
        )
        if (figures, dimmed) != (self.figures, self._dimmed):
            self.figures, self._dimmed = figures, dimmed
            self.setAccessibleName("; ".join(f"{f.caption} {f.text}" for f in figures.values()))
            self._fit_height()
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._scale = min(theme.scaled(100) / 100, max(1, self.width() / 470))
        self._fit_height()

    def _fit_height(self) -> None:
        rows = max([3, *(figure.slot.row + 1 for figure in self.figures.values())])
        self.setFixedHeight(round((rows * _ROW + 10) * self._scale))

    def _area(self, key: str) -> QRect:
        (*_, row, start, stop), width = self.figures[key].slot, self.width() / self._scale - _PAD
        return QRect(
            _PAD + round(start * width), 8 + row * _ROW, round((stop - start) * width) - 6, _ROW
        )

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            for key, figure in self.figures.items():
                if self._area(key).contains(event.pos() / self._scale):
                    QToolTip.showText(
                        event.globalPos(), tooltip(figure.why or figure.slot.meaning), self
                    )
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours.paper)
            painter.scale(self._scale, self._scale)
            for key, figure in self.figures.items():
                area, missing = self._area(key), figure.text == numbers.DASH
                painter.setPen(colours.muted)
                _fit(painter, area.adjusted(0, 0, 0, _CAPTION - _ROW), figure.caption, 13)
                painter.setPen(colours.muted if missing or self._dimmed else colours.ink)
                text = f"{figure.text} {figure.reason}" if missing else figure.text
                _fit(painter, area.adjusted(0, _CAPTION, 0, -5), text, 13 if missing else 18)


def _fit(painter: QPainter, area: QRect, text: str, size: int) -> None:
    """A long figure is set smaller, for a clipped one would be false."""
    font = theme.font(size)
    width = QFontMetrics(font).horizontalAdvance(text)
    painter.setFont(font if width <= area.width() else theme.font(size * area.width() // width))
    painter.drawText(area, LEFT, text)
