"""The document's scenes, and the present one's title, notes and answer."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTabBar,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from svmdesk.text import printable, tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.listening import listen
from svmdesk.ui.look.widgets import LiveText, label, tooltip
from svmdesk.ui.panels.caption import Caption
from svmdesk.ui.panels.controls.tool_bar import tool_button
from svmdesk.workspace.workspace import Workspace

_STYLE = """
SceneStrip [[ background: {hovered} ]]
QLineEdit [[ background: transparent; border: none; color: {ink} ]]
QLineEdit:focus, QLineEdit:hover [[ background: {paper} ]]
QTabBar::tab [[ background: {paper}; color: {ink}; border: 1px solid {rule}; border-radius: 4px;
    padding: 2px 8px; margin-right: 2px ]]
QTabBar::tab:selected [[ background: {accent}; color: {on_accent} ]]
QToolButton::menu-indicator [[ image: none ]]
"""


class SceneStrip(QWidget):
    def __init__(
        self, workspace: Workspace, actions: Mapping[str, QAction], menu: QMenu, presenting: bool
    ) -> None:
        super().__init__()
        self._workspace, self._is_asked_for = workspace, False
        self._shown: object = None
        self._is_presenting, self._titles = presenting, list[str]()
        self._in_editors = dict.fromkeys(("notes", "answer", "cues"), "")  # as the scene has them
        self._typing = object()  # what is typed at one sitting is undone as one
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setStyleSheet(theme.current().style(_STYLE))
        self.title = QLineEdit(placeholderText=tr("Title"))
        self.title.setFont(theme.ui_font(15, bold=True))
        self.title.setAccessibleName(tr("Title"))
        self.title.textEdited.connect(partial(self._write, "title"))
        self.tabs = QTabBar(movable=True, expanding=False, drawBase=False, usesScrollButtons=True)
        self.tabs.setAccessibleName(tr("Scenes"))
        self.tabs.tabBarDoubleClicked.connect(self.rename)
        self.tabs.tabMoved.connect(workspace.move_scene)
        self.tabs.currentChanged.connect(self._turn)
        more = QToolButton()
        more.setText("⋯")
        more.setAccessibleName(tr("Scene"))
        more.setMenu(menu)
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.caption, self.heading = Caption(15, most_lines=7), LiveText()
        self.heading.setFont(theme.ui_font(15, bold=True))
        self.editors = {
            key: QPlainTextEdit(placeholderText=text, tabChangesFocus=True)
            for key, text in (
                (
                    "notes",
                    tr(
                        "Notes, and a question. They take **bold**, *italics*, lists and "
                        "$formulas$."
                    ),
                ),
                ("answer", tr("The answer, revealed on request")),
                ("cues", tr("Your own notes, which the audience does not get")),
            )
        }
        self.reveal, self.done = tool_button(actions["answer"]), tool_button(actions["notes"])

        row, left, layout = QHBoxLayout(), QVBoxLayout(holder := QWidget()), QHBoxLayout(self)
        for widget in (self.tabs, tool_button(actions["add_scene"]), more):
            row.addWidget(widget)
        row.addStretch()
        row.setSpacing(2)
        left.setContentsMargins(0, 0, 0, 0)
        left.setSpacing(1)
        left.addWidget(self.title)
        left.addLayout(row)
        holder.setFixedWidth(min(theme.scaled(250), 380))
        text = QVBoxLayout()
        text.setSpacing(2)
        top, self.kernel = QHBoxLayout(headline := QWidget()), label()
        top.setContentsMargins(0, 0, 0, 0)
        top.addWidget(self.heading, 1)
        top.addWidget(self.kernel)
        headline.setFixedHeight(self.heading.sizeHint().height())
        text.addWidget(headline)
        text.addWidget(self.caption)
        layout.setContentsMargins(10, 4, 10, 4)
        layout.setSpacing(10)
        layout.addWidget(holder)
        layout.addLayout(text, 1)
        for key, editor in self.editors.items():
            editor.setAccessibleName(editor.placeholderText())
            editor.setFixedHeight(theme.scaled(70))
            editor.textChanged.connect(partial(self._write_from, key, editor))
            layout.addWidget(editor, 30 if key == "notes" else 20)
        layout.addWidget(self.reveal)
        layout.addWidget(self.done)
        holder.setVisible(not presenting)
        headline.setVisible(presenting)
        self._show_editors(False)
        listen(self, workspace.changed, self.follow)

    def _turn(self, index: int) -> None:
        if index != self._workspace.index:
            self._workspace.turn_to(index)

    def _write_from(self, key: str, editor: QPlainTextEdit) -> None:
        # `toPlainText` would turn no-break spaces into plain ones.
        self._in_editors[key] = re.sub("[\u2028\u2029]", "\n", editor.document().toRawText())
        self._write(key, self._in_editors[key])

    def _write(self, key: str, text: str) -> None:
        text = text.encode(errors="replace").decode()  # half a surrogate pair could not be saved
        if text != getattr(self._workspace.scene, key):
            self._workspace.edit(lambda scene: replace(scene, **{key: text}), self._typing)  # type: ignore[arg-type]

    @property
    def is_editing(self) -> bool:
        return not self.done.isHidden()

    def _show_editors(self, on: bool) -> None:
        for widget in (*self.editors.values(), self.done):
            widget.setVisible(on)
        self.caption.setVisible(not on)

    def toggle_editing(self) -> None:
        if self._is_presenting:  # the editors would show the answer and the presenter's notes
            return
        self._is_asked_for, self._typing = True, object()
        self._show_editors(not self.is_editing)
        self.follow()
        if self.is_editing:
            self.editors["notes"].setFocus()

    def rename(self) -> None:
        self._is_asked_for, self._typing = True, object()
        self.follow()
        self.title.setFocus()
        self.title.selectAll()

    def _list(self, titles: list[str]) -> None:
        """Any change of a tab's text has Qt measure all tabs again, so few are made."""
        tabs, old = self.tabs, self._titles
        if len(titles) != tabs.count():
            tabs.hide()  # a hidden bar puts the measuring off
            while tabs.count() != len(titles):
                tabs.addTab("") if tabs.count() < len(titles) else tabs.removeTab(tabs.count() - 1)
        for k, title in enumerate(titles):
            if tabs.tabText(k) != str(k + 1) or old[k : k + 1] != [title]:
                tabs.setTabText(k, str(k + 1))
                tabs.setTabToolTip(k, tooltip(title) if title else "")
                tabs.setAccessibleTabName(k, f"{k + 1} {title}")
        self._titles = titles
        tabs.show()

    def follow(self) -> None:
        space, scene = self._workspace, self._workspace.scene
        titles, is_revealed = [each.title for each in space.scenes], space.transient.reveals_answer
        state = (
            titles,
            space.index,
            scene.notes,
            scene.answer,
            scene.cues,
            scene.is_text,
            scene.model.kernel.title,
            space.is_covered,
            is_revealed,
            self._is_asked_for,
            self.is_editing,
        )
        if state == self._shown:
            return
        self._shown = state
        has_words = scene.notes or scene.answer or scene.cues or scene.is_text
        is_wanted = len(titles) > 1 or has_words or self._is_asked_for or self._is_presenting
        self.setVisible(bool(is_wanted) and not (scene.is_text and self._is_presenting))
        with QSignalBlocker(self.tabs):
            self._list(titles)
            self.tabs.setCurrentIndex(space.index)
        if self.title.text() != scene.title:
            self.title.setText(scene.title)
            self.title.setCursorPosition(0)
        self.heading.set(f"{space.index + 1}/{len(titles)}   {printable(scene.title)}")
        self.kernel.setText(tr("Kernel: {name}", name=tr(scene.model.kernel.title)))
        self.kernel.setVisible(not space.is_covered)
        for key, editor in self.editors.items():
            if self._in_editors[key] != (text := getattr(scene, key)):
                self._in_editors[key] = text
                with QSignalBlocker(editor):
                    editor.setPlainText(text)
        cues = f"*{tr('For you:')}* {scene.cues}" if scene.cues and not self._is_presenting else ""
        notes, answer = ("", "") if scene.is_text else (scene.notes, scene.answer)
        self.caption.set(notes, answer, is_revealed, cues)
        self.reveal.setVisible(bool(scene.answer) and not self.is_editing)
