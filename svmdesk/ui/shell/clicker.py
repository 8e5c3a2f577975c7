"""Running a lecture with a clicker and a mouse: its keys, the blank screen and the small bar."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QToolButton, QWidget

from svmdesk.text import tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.fitting import Scroller, WrappingRow
from svmdesk.ui.look.guard import Guarded
from svmdesk.ui.look.listening import listen
from svmdesk.ui.painting.plot import Plot
from svmdesk.ui.panels.caption import Caption
from svmdesk.ui.panels.controls.tool_bar import button_style
from svmdesk.ui.shell import presenting
from svmdesk.workspace.workspace import Workspace

_KEY, _EVENT = Qt.Key, QEvent.Type
_LINGER = 2500  # milliseconds for which the bar outstays the mouse's last move
_STYLE = "QFrame [[ background: {panel}; border: 1px solid {faint}; border-radius: 8px ]]"


class Clicker(Guarded, QObject):
    """It sees the window's events before any shortcut or focused control does."""

    def __init__(
        self,
        workspace: Workspace,
        commands: Mapping[str, QAction],
        captions: Sequence[Caption],
        banner: QWidget,
        content: QWidget,
    ) -> None:
        super().__init__(content)
        self._workspace, self._commands = workspace, commands
        self._captions, self._banner, self._content = captions, banner, content
        self._keys: dict[int, Callable[[], None]] = {
            **dict.fromkeys((_KEY.Key_PageDown, _KEY.Key_Right, _KEY.Key_Space), self.go_on),
            **dict.fromkeys((_KEY.Key_PageUp, _KEY.Key_Left), self.go_back),
            **dict.fromkeys((_KEY.Key_B, _KEY.Key_Period), lambda: self._set_blank(True)),
        }
        self.bar, self.blank = QFrame(content), QFrame(content)
        self.blank.setStyleSheet("background: black")
        self.bar.setStyleSheet(theme.current().style(_STYLE) + button_style())
        self._row = WrappingRow(self.bar)
        self._row.setContentsMargins(6, 5, 6, 5)
        self._row.setSpacing(4)
        self.buttons: dict[str, QToolButton] = {}
        for name, text, action in (
            ("back", "‹ " + tr("Previous"), self.go_back),
            ("next", tr("Next") + " ›", self.go_on),
            ("undo", commands["undo"].iconText(), commands["undo"].trigger),
            ("restore", tr("Restore Scene"), commands["restore"].trigger),
            ("pen", commands["pen"].iconText(), self._toggle_pen),
            ("fill", commands["fill"].iconText(), commands["fill"].trigger),
            ("leave", tr("Leave"), commands["present"].trigger),
        ):
            self.buttons[name] = button = QToolButton()
            button.setText(text)
            button.setFont(theme.ui_font(12))
            button.setCheckable(name in ("pen", "fill"))
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.clicked.connect(action)
            self._row.addWidget(button)
        self._timer = QTimer(self, interval=_LINGER)
        self._timer.timeout.connect(self._withdraw_bar)
        self.bar.hide()
        self.blank.hide()
        commands["pen"].toggled.connect(self.buttons["pen"].setChecked)
        listen(self, workspace.recorded, self._follow)
        listen(self, workspace.turned, self._scroll_back)
        content.window().winId()  # it has no handle before it is first shown
        content.window().windowHandle().installEventFilter(self)

    def retire(self) -> None:
        """The widgets are about to be made afresh."""
        self._content.window().windowHandle().removeEventFilter(self)
        if self.blank.isVisible():
            self._set_blank(False)

    def go_on(self) -> None:
        """Show the rest of a long text or a large view, then the answer, then the next scene."""
        space = self._workspace
        parts: list[Caption | Scroller] = [*self._captions, *self._round_pictures()]
        if any(part.scroll_on() for part in parts):
            return
        is_hidden = space.hides_answers and not space.scene.is_text
        if is_hidden or (space.scene.answer and not space.transient.reveals_answer):
            space.reveal(solution=True, answer=bool(space.scene.answer))
        else:
            self._commands["next_scene"].trigger()

    def go_back(self) -> None:
        """At the first scene it takes back what was revealed."""
        self._workspace.turn_to(max(0, self._workspace.index - 1))

    def _round_pictures(self) -> list[Scroller]:
        """The innermost first."""
        scrollers = self._content.findChildren(Scroller)
        return [each for each in reversed(list(scrollers)) if each.findChild(Plot)]

    def _scroll_back(self) -> None:
        for scroller in self._round_pictures():
            scroller.show_start()

    def _toggle_pen(self) -> None:
        self._commands["point" if self._commands["pen"].isChecked() else "pen"].trigger()

    def _set_blank(self, on: bool) -> None:
        self._workspace.end_gesture()
        self.blank.setGeometry(self._content.rect())
        self.blank.setVisible(on)
        self.blank.raise_()
        QApplication.changeOverrideCursor(
            Qt.CursorShape.BlankCursor if on else presenting.pointer()
        )

    def _follow(self) -> None:
        space, fill = self._workspace, self.buttons["fill"]
        self.buttons["undo"].setEnabled(space.history.can_undo)
        fill.setEnabled(self._commands["fill"].isEnabled())
        fill.setChecked(space.view_fills)

    def _offer_bar(self) -> None:
        self._timer.start()
        if self.bar.isHidden():
            room = self._content.rect()
            width = min(self._row.totalSizeHint().width(), room.width())
            height = self._row.totalHeightForWidth(width)
            # It keeps clear of the tabs, if they are shown.
            lift = theme.scaled(32) if self._workspace.scene.presenting.tabs else 4
            self.bar.setGeometry(
                (room.width() - width) // 2, room.height() - height - lift, width, height
            )
            if self._banner.isVisible() and self._banner.geometry().intersects(self.bar.geometry()):
                self.bar.move(self.bar.x(), self._banner.y() - height - 4)
            self.bar.show()
            self.bar.raise_()

    def _withdraw_bar(self) -> None:
        if not self.bar.underMouse():
            self.bar.hide()
            self._timer.stop()

    def _action_for(self, event: QKeyEvent) -> Callable[[], None] | None:
        if self.blank.isVisible():
            return lambda: self._set_blank(False)
        is_typing = isinstance(QApplication.focusWidget(), QLineEdit)
        turns_page = event.key() in (_KEY.Key_PageDown, _KEY.Key_PageUp)
        # Some keyboards need Shift for the full stop.
        allowed = Qt.KeyboardModifier.KeypadModifier
        if event.key() == _KEY.Key_Period:
            allowed |= Qt.KeyboardModifier.ShiftModifier
        if event.modifiers() & ~allowed or QApplication.activePopupWidget():
            return None
        return self._keys.get(event.key()) if turns_page or not is_typing else None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QKeyEvent) and (action := self._action_for(event)):
            event.accept()
            if kind == _EVENT.KeyPress and not event.isAutoRepeat():
                action()
            return True
        if kind == _EVENT.Resize:
            self.blank.resize(self._content.screen().virtualSize())
            self.bar.hide()
        elif self.blank.isVisible():
            if kind == _EVENT.MouseButtonRelease:
                self._set_blank(False)
        elif kind == _EVENT.MouseMove and isinstance(event, QMouseEvent) and not event.buttons():
            self._offer_bar()
        return False
