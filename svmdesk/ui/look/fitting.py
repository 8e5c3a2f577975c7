"""What has too little room wraps or scrolls, so that its text need not shrink."""

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QScrollBar,
    QSizePolicy,
    QWidget,
)

from svmdesk.ui.look import theme
from svmdesk.ui.look.guard import Guarded

_BETWEEN_LINES = 3
_REFITS = (QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.Show)


def turn_page(bar: QScrollBar) -> bool:
    """Scroll on, with a line to spare, unless what is left is less than half of one."""
    line = theme.scaled(theme.TEXT_PIXELS)
    has_more = bar.isVisible() and bar.maximum() - bar.value() > line / 2
    if has_more:
        bar.setValue(bar.value() + max(line, bar.pageStep() - line))
    return has_more


class WrappingRow(Guarded, QHBoxLayout):
    """A row of controls that goes on in further lines if it must."""

    def _lines(self, width: int) -> list[list[QLayoutItem]]:
        margins = self.contentsMargins()
        lines: list[list[QLayoutItem]] = [[]]
        x, room = 0, width - margins.left() - margins.right()
        for item in map(self.itemAt, range(self.count())):
            if item and not item.isEmpty():
                if x and x + item.minimumSize().width() > room:
                    x = 0
                    lines.append([])
                lines[-1].append(item)
                x += item.minimumSize().width() + self.spacing()
        return lines

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        line = self.sizeHint().shrunkBy(self.contentsMargins()).height() + _BETWEEN_LINES
        return self.sizeHint().height() + line * (len(self._lines(width)) - 1)

    def minimumHeightForWidth(self, width: int) -> int:
        return self.heightForWidth(width)

    def setGeometry(self, rect: QRect) -> None:
        if self.minimumSize().width() <= rect.width():
            super().setGeometry(rect)
            return
        QLayout.setGeometry(self, rect)
        area = rect.marginsRemoved(self.contentsMargins())
        height = self.sizeHint().shrunkBy(self.contentsMargins()).height()
        for k, line in enumerate(self._lines(rect.width())):
            corner = area.topLeft() + QPoint(0, k * (height + _BETWEEN_LINES))
            spare = area.width() + self.spacing()
            spare -= sum(item.minimumSize().width() + self.spacing() for item in line)
            elastic = [item for item in line if item.expandingDirections()]
            for item in line:
                width = item.minimumSize().width()
                width += max(0, spare) // len(elastic) if item in elastic else 0
                width = min(width, item.maximumSize().width())
                item.setGeometry(QRect(corner, QSize(width, height)))
                corner += QPoint(width + self.spacing(), 0)


class Scroller(Guarded, QScrollArea):
    """It asks for the height of its content, and makes do with `least`."""

    def __init__(self, content: QWidget, least: int) -> None:
        self._content, self._least = content, least
        super().__init__()
        is_hidden = content.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide)
        is_hidden = is_hidden and content.isHidden()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setWidgetResizable(True)
        self.setWidget(content)
        content.setHidden(is_hidden)

    def sizeHint(self) -> QSize:
        content = self._content
        height = max(content.minimumHeight(), content.heightForWidth(self.width()))
        return QSize(1, 0 if content.isHidden() else height)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(1, self._least))

    def show_end(self) -> None:
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def scroll_on(self) -> bool:
        """Across and then down, as one reads, if there is more to see."""
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        if turn_page(across):
            return True
        if has_more := turn_page(down):
            across.setValue(0)
        return has_more

    def show_start(self) -> None:
        self.horizontalScrollBar().setValue(0)
        self.verticalScrollBar().setValue(0)

    def event(self, event: QEvent) -> bool:
        if event.type() in _REFITS:
            self.updateGeometry()
        return super().event(event)
