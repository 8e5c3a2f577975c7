"""A sentence under the plot that explains its state, with the way out as a button."""

from collections.abc import Callable
from functools import partial
from itertools import product

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QWidget

from svmdesk.document import edits
from svmdesk.text import tr
from svmdesk.ui.canvas.axis_titles import TICKS
from svmdesk.ui.canvas.canvas import Canvas
from svmdesk.ui.look import theme
from svmdesk.ui.look.guard import Guarded
from svmdesk.ui.look.listening import listen
from svmdesk.ui.look.widgets import LEFT
from svmdesk.workspace.editor import failure_text
from svmdesk.workspace.placing import NO_PLACING
from svmdesk.workspace.results import WAITING, Phase

_WRAP = LEFT.value | Qt.TextFlag.TextWordWrap.value
_PAD, _LEAST_WIDTH = 12, 120
_REARRANGED = {QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide}
_STYLE = """
QPushButton [[ background: {paper}; color: {ink}; border: none; border-radius: 5px;
    padding: 0 12px; font-weight: bold ]]
QPushButton:hover, QPushButton:focus [[ background: {selected} ]]
"""


class Banner(Guarded, QWidget):
    """Clicks pass through it. Its button is a sibling, so that the button still gets them."""

    def __init__(self, canvas: Canvas, room: QWidget, tabs: QWidget) -> None:
        """`room` holds the canvas and the tabs. A long sentence spreads over its width."""
        super().__init__(room)
        self._canvas, self._room, self._workspace, self.text = canvas, room, canvas.workspace, ""
        self._action: Callable[[], None] | None = None
        self._text_area, self._tabs = QRect(), tabs
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.button = QPushButton(room)
        self.button.setStyleSheet(theme.current().style(_STYLE))
        self.button.clicked.connect(self._act)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._follow_layout)
        canvas.chart.box.sigResized.connect(lambda: self._soon.start())
        holder: QWidget | None = canvas
        while holder and holder is not room.parentWidget():
            holder.installEventFilter(self)
            holder = holder.parentWidget()
        listen(self, self._workspace.solved, self.refresh)
        listen(self, self._workspace.complained, self.refresh)
        self._show("")

    def _act(self) -> None:
        self._canvas.setFocus()
        if self._action:
            self._action()

    def _advice(self, key: str) -> str:
        chosen, other, scene = self._canvas.label, self._canvas.other_label, self._workspace.scene
        if key not in ("empty", "one_class"):
            return ""
        if not scene.model.uses_labels:
            return tr("Click to place a point.")
        if not len(scene.points):
            return tr(
                "Click to place a point of class {chosen}, and right-click for class {other}.",
                chosen=scene.symbol(chosen),
                other=scene.symbol(other),
            )
        if scene.points.t[0] == chosen:
            return tr(
                "Right-click or Shift+click to place a {label} point.", label=scene.symbol(other)
            )
        return tr("Click to place a {label} point.", label=scene.symbol(chosen))

    def refresh(self) -> None:
        workspace, result = self._workspace, self._workspace.result
        notices = workspace.outcome.notices if workspace.outcome else ()
        if workspace.complaint == tr(NO_PLACING):
            self._show(workspace.complaint, tr("Show the slice"), workspace.show_slice)
        elif workspace.complaint:
            self._show(workspace.complaint, tr("Dismiss"), partial(workspace.complain, ""))
        elif workspace.is_covered:
            self._show("")
        elif fault := workspace.scene.map_fault:
            remove = partial(edits.set_model, feature_map=None)
            self._show(fault, tr("Remove the map"), partial(workspace.edit, remove))
        elif result and result.phase is Phase.FAILED:
            self._show(failure_text(result.error), tr("Solve again"), workspace.solve)
        elif result and result.phase is Phase.STOPPED:
            text = tr("Solving was cancelled, so this boundary is not the optimum.")
            self._show(text, tr("Go on solving"), workspace.solve)
        elif result and result.is_waiting:  # while presenting there is no status bar to say so
            self._show(tr(WAITING))
        elif not self._canvas.isVisibleTo(self._room):  # what follows is about its picture
            self._show("")
        elif workspace.transient.step:
            text = tr("Stepping through SMO: this is not yet the optimum.")
            if (solved := workspace.binary) and (solved.fit.kkt_violation or 0) <= 1e-6:
                text = tr("Stepping through SMO: the KKT conditions now hold.")
            self._show(text, tr("Leave"), partial(workspace.show_step, None))
        elif workspace.hides_answers and not (workspace.own_line or workspace.scene.answer):
            self._show(
                tr("The answers are hidden."),
                tr("Reveal"),
                partial(workspace.reveal, solution=True),
            )
        elif notice := next((notice for notice in notices if notice.urgent), None):
            text, remedy = f"{notice.text} {self._advice(notice.key)}".strip(), notice.remedy
            if remedy:
                self._show(text, tr(remedy.button), partial(workspace.edit, remedy.edit))
            else:
                self._show(text)
        else:
            self._show("")

    def _show(self, text: str, button: str = "", action: Callable[[], None] | None = None) -> None:
        self._action = action
        if (text, button) != (self.text, self.button.text()):
            self.text = text
            self.button.setText(button)
            self.setAccessibleName(text)
            self._place()
        self.setVisible(bool(text))
        self.button.setVisible(bool(button))

    def _free_strips(self) -> list[QRect]:
        """Where it covers no point: under the plot, across the room from there, or beside it."""
        canvas, whole = self._canvas, self._room.rect()
        if self._tabs.isVisibleTo(self._room):
            whole.setBottom(self._tabs.mapTo(self._room, QPoint()).y() - 1)
        own = canvas.rect().translated(canvas.mapTo(self._room, QPoint())) & whole
        if not canvas.isVisibleTo(self._room) or own.isEmpty():
            return [whole]
        top = canvas.mapTo(self._room, QPoint()).y() + 4
        top += round(canvas.projection.rect.bottom() * canvas.magnification)
        below = [
            area.adjusted(0, top + clearance - area.top(), 0, 0)
            for clearance in (round((TICKS - 1) * canvas.magnification) - 4, 0)  # of the ticks
            for area in (own, whole)
        ]
        return [*below, whole.adjusted(own.right(), 0, 0, 0)]

    def _place(self) -> None:
        button, strips = self.button.sizeHint(), self._free_strips()
        aside = button.width() + _PAD if self.button.text() else 0
        # The plot never makes way, so as a last resort a sentence is set smaller.
        sizes = range(max(15, theme.scaled(13)), 10, -1)
        usable = [each for each in strips if each.width() - aside > 2 * _LEAST_WIDTH]
        for pixels, strip in (*product(sizes, usable), (sizes[0], self._room.rect())):
            self.setFont(theme.font(pixels))
            room = QRect(0, 0, max(_LEAST_WIDTH, strip.width() - 8 - 2 * _PAD - aside), 1000)
            size = self.fontMetrics().boundingRect(room, _WRAP, self.text).size()
            height = max(size.height(), button.height() if aside else 0) + 4
            if height <= strip.height():
                break
        top, width = strip.bottom() + 1 - height, min(size.width() + 1, room.width())
        if strip.top():
            scale, foot = self._canvas.magnification, strips[0].bottom() + 1
            top = min(top, strips[0].top())
            if top + height > foot - (self._canvas.legend.height - 7) * scale:
                # Half a legend would look like a fault.
                width, height = room.width(), max(height, foot - top)
        self._text_area = QRect(_PAD, 0, width, height)
        self.resize(width + 2 * _PAD + aside, height)
        # From the left, so that a short one leaves the axis's title in sight.
        self.move(strip.left() + 4, top)
        self.button.resize(button)
        self.button.move(self.geometry().right() - aside, top + (height - button.height()) // 2)
        self.update()

    def _follow_layout(self) -> None:
        self.refresh()
        self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _REARRANGED:
            self._soon.start()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.current().notice)
            painter.drawRoundedRect(self.rect(), 7, 7)
            painter.setPen(theme.current().on_notice)
            painter.drawText(self._text_area, _WRAP, self.text)
