"""The figures above the table."""

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QFontMetrics, QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from svmdesk.readout.summary import Figure, Slot
from svmdesk.tasks.catalogue import task_of
from svmdesk.text import numbers
from svmdesk.ui.look import theme
from svmdesk.ui.look.guard import Guarded
from svmdesk.ui.look.widgets import LEFT, tooltip
from svmdesk.ui.painting.repainter import Repainter
from svmdesk.workspace.workspace import Workspace

_ROW, _CAPTION, _PAD = 46, 17, 12
_LEAST_WIDTH = 220  # of a column of figures
_PACKED_WIDTH = 350  # what a share is of, when figures are packed
_FULL_WIDTH = 400  # the least in which the slots lie as their task has placed them


def _height_of(rows: int) -> int:
    return theme.scaled(rows * _ROW + 10)


def height_within(room: int) -> int:
    """Of as many whole rows as fit, and of one at least."""
    return _height_of(max(1, (room - _height_of(0)) // theme.scaled(_ROW)))


class Summary(Guarded, QWidget):
    def __init__(self, workspace: Workspace, repainter: Repainter) -> None:
        super().__init__()
        self._workspace, self._repainter = workspace, repainter
        self.figures: dict[str, Figure] = {}
        self._dimmed = False
        self._scale = 1.0
        self._chosen: tuple[str, ...] | None = None
        self._scene: object = None
        self._areas: dict[str, QRect] = {}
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
            self._lay_out()

    def choose(self, keys: tuple[str, ...] | None) -> None:
        """None is all of them."""
        if self._workspace.scene.identity is not self._scene or keys != self._chosen:
            self._chosen, self._scene = keys, self._workspace.scene.identity
            self._follow()
            self._lay_out()

    @property
    def shown(self) -> dict[str, Figure]:
        keys = self.figures if self._chosen is None else self._chosen
        return {key: self.figures[key] for key in keys if key in self.figures}

    @property
    def natural_width(self) -> int:
        """Of one column of figures. It goes by their captions, which a drag does not change."""
        metrics = QFontMetrics(theme.font(13))
        captions = (metrics.horizontalAdvance(each.caption) for each in self.shown.values())
        return max([_LEAST_WIDTH, *captions]) + 2 * _PAD

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        shown, self._scale = self.shown, theme.scale()
        slots, width = {key: f.slot for key, f in shown.items()}, self.width() / self._scale - _PAD
        if self._chosen is not None or width < _FULL_WIDTH:
            slots = _packed(slots, max(width, 1))
        self._areas = {
            key: QRect(
                _PAD + round(start * width), 8 + row * _ROW, round((stop - start) * width) - 6, _ROW
            )
            for key, (*_, row, start, stop) in slots.items()
        }
        rows = max([3 * (self._chosen is None), *(slot.row + 1 for slot in slots.values())])
        self.setMinimumHeight(_height_of(rows) if rows else 0)
        self.setAccessibleName("; ".join(f"{f.caption} {f.text}" for f in shown.values()))
        self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            for key, figure in self.shown.items():
                if self._areas[key].contains(event.pos() / self._scale):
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
            for key, figure in self.shown.items():
                area, missing = self._areas[key], figure.text == numbers.DASH
                painter.setPen(colours.muted)
                _fit(painter, area.adjusted(0, 0, 0, _CAPTION - _ROW), figure.caption, 13)
                painter.setPen(colours.muted if missing or self._dimmed else colours.ink)
                text = f"{figure.text} {figure.reason}" if missing else figure.text
                _fit(painter, area.adjusted(0, _CAPTION, 0, -5), text, 13 if missing else 18)


def _packed(slots: dict[str, Slot], width: float) -> dict[str, Slot]:
    """One after another, in as many rows as it takes for each to keep its width."""
    packed, row, start = {}, 0, 0.0
    for key, slot in slots.items():
        share = min(1, min(slot.stop - slot.start, 0.6) * _PACKED_WIDTH / width)
        if start + share > 1:
            row, start = row + 1, 0
        packed[key] = slot._replace(row=row, start=start, stop=start + share)
        start += share
    used = {slot.row: slot.stop for slot in packed.values()}
    return {
        key: slot._replace(start=slot.start / used[slot.row], stop=slot.stop / used[slot.row])
        for key, slot in packed.items()
    }


def _fit(painter: QPainter, area: QRect, text: str, size: int) -> None:
    """A long figure is set smaller, for a clipped one would be false."""
    font = theme.font(size)
    width = QFontMetrics(font).horizontalAdvance(text)
    painter.setFont(font if width <= area.width() else theme.font(size * area.width() // width))
    painter.drawText(area, LEFT, text)
