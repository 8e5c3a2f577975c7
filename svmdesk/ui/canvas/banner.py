"""A sentence under the plot that explains its state, with the way out as a button."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, Qt, QTimer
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
_PAD = 12
_STYLE = """
QPushButton [[ background: {paper}; color: {ink}; border: none; border-radius: 5px;
    padding: 0 12px; font-weight: bold ]]
QPushButton:hover, QPushButton:focus [[ background: {selected} ]]
"""


class Banner(Guarded, QWidget):
    """Clicks pass through it. Its button is a sibling, so that the button still gets them."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas, self._workspace, self.text = canvas, canvas.workspace, ""
        self._action: Callable[[], None] | None = None
        self._text_area = QRect()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.button = QPushButton(canvas)
        self.button.setStyleSheet(theme.current().style(_STYLE))
        self.button.clicked.connect(self._act)
        canvas.chart.box.sigResized.connect(self._place_soon)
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

    def _place(self) -> None:
        plot = self._canvas.transform().mapRect(self._canvas.projection.rect).toRect()
        canvas, button = self._canvas, self.button.sizeHint()
        aside = button.width() + _PAD if self.button.text() else 0
        room = QRect(0, 0, max(120, canvas.width() - 8 - 2 * _PAD - aside), 1000)
        # The plot never makes way, so a long sentence is set smaller to stay clear of it.
        for pixels in range(max(15, theme.scaled(13)), 10, -1):
            self.setFont(theme.font(pixels))
            size = self.fontMetrics().boundingRect(room, _WRAP, self.text).size()
            height = max(size.height(), button.height() if aside else 0) + 4
            if plot.bottom() + 4 + height <= canvas.height():
                break
        self._text_area = QRect(_PAD, 0, min(size.width() + 1, room.width()), height)
        self.resize(self._text_area.width() + 2 * _PAD + aside, height)
        under_ticks = plot.bottom() + round((TICKS - 1) * canvas.magnification)
        # From the left, so that a short one leaves the axis's title in sight.
        self.move(4, min(under_ticks, canvas.height() - height))
        self.button.resize(button)
        self.button.move(
            self.geometry().right() - aside, self.y() + (height - button.height()) // 2
        )
        self.update()

    def _place_soon(self) -> None:
        QTimer.singleShot(0, self, self._place)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.current().notice)
            painter.drawRoundedRect(self.rect(), 7, 7)
            painter.setPen(theme.current().on_notice)
            painter.drawText(self._text_area, _WRAP, self.text)
