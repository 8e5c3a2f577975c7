"""The main window: it lays the parts out and introduces them to one another.

The document and the workers last. The widgets are made afresh whenever the look changes.
"""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QPointF, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFrame, QHBoxLayout, QMainWindow, QSplitter, QWidget

from svmdesk.document.scene import Scene
from svmdesk.text import tr
from svmdesk.ui.canvas.banner import Banner
from svmdesk.ui.canvas.canvas import Canvas
from svmdesk.ui.look import appearance, theme
from svmdesk.ui.look.fitting import Scroller
from svmdesk.ui.look.guard import Guarded
from svmdesk.ui.look.listening import listen, stop_listening
from svmdesk.ui.look.preferences import Preferences
from svmdesk.ui.look.widgets import column
from svmdesk.ui.painting.repainter import Repainter
from svmdesk.ui.panels.controls.class_bar import ClassBar
from svmdesk.ui.panels.controls.column_bar import ColumnBar
from svmdesk.ui.panels.controls.coordinates import CoordinateEditor, QueryEditor
from svmdesk.ui.panels.controls.generator_dialog import GeneratorDialog
from svmdesk.ui.panels.controls.map_bar import MapBar
from svmdesk.ui.panels.controls.model_bar import ModelBar
from svmdesk.ui.panels.controls.plane_bar import PlaneBar
from svmdesk.ui.panels.controls.points_dialog import PointsDialog
from svmdesk.ui.panels.controls.tool_bar import ToolBar
from svmdesk.ui.panels.controls.weight_bar import WeightBar
from svmdesk.ui.panels.scene_strip import SceneStrip
from svmdesk.ui.panels.side_panel import SidePanel
from svmdesk.ui.panels.slide import Slide
from svmdesk.ui.panels.status_bar import StatusBar
from svmdesk.ui.shell import presenting
from svmdesk.ui.shell.application import Application
from svmdesk.ui.shell.bridge import Bridge
from svmdesk.ui.shell.clicker import Clicker
from svmdesk.ui.shell.commands.actions import Actions
from svmdesk.ui.shell.commands.menus import EXAMPLES, SCENE
from svmdesk.ui.shell.dock import Dock
from svmdesk.ui.shell.files.documents import Documents
from svmdesk.ui.shell.files.exports import Exports
from svmdesk.ui.shell.files.offer import RecoveryOffer
from svmdesk.ui.shell.room import Room
from svmdesk.ui.shell.screens import Screens


def _rule() -> QFrame:
    line = QFrame()
    line.setFixedHeight(1)
    line.setStyleSheet(theme.current().style("background: {rule}"))
    return line


class Window(Guarded, QMainWindow):
    def __init__(self, scenes: Sequence[Scene], language: str | None = None) -> None:
        super().__init__()
        self.preferences, self.is_presenting = Preferences(), False
        self.appearance = appearance.Appearance.remembered(self.preferences)
        self.appearance = self.appearance._replace(language=language or self.appearance.language)
        appearance.apply(self.appearance)
        self._bridge = Bridge(scenes, self)
        self.workspace, self.worker = self._bridge.workspace, self._bridge.worker
        self.files = Documents(self.workspace, self.preferences, self)
        self.offer = RecoveryOffer(self.files.restore)
        self.resize(self.screen().availableSize().boundedTo(QSize(1280, 800)))
        self.is_placed = self.restoreGeometry(self.preferences.state("geometry"))
        self.screens = Screens(self, self.preferences)
        self.screens.changed.connect(self._follow_screens, Qt.ConnectionType.QueuedConnection)
        self._build_widgets()
        self.setAcceptDrops(True)
        if isinstance(application := QApplication.instance(), Application):
            application.file_wanted.connect(self.files.open)
        appearance.follow_system(self._rebuild_soon)
        QTimer.singleShot(0, self, self.worker.start)

    def _build_widgets(self) -> None:
        space, self.content = self.workspace, QWidget()
        self.repainter = Repainter(space, self.content)
        self.canvas = Canvas(space, self.repainter)
        self.side = SidePanel(space, self.repainter, self.is_presenting)
        self.model_bar = ModelBar(space)
        self.map_bar = MapBar(space, self.content)
        self.plane_bar = PlaneBar(space, self.is_presenting, self.content)
        self.status = StatusBar(space, self.worker, self.repainter, self.canvas.pictured)
        self.dock = Dock(space, self.repainter, self.side, self.canvas)
        self.exports = Exports(self.canvas, self.dock, self.files)
        self.commands = commands = Actions(self)
        self.slide = Slide(space)
        self.strip = SceneStrip(space, commands, commands.menu(SCENE), self.is_presenting)
        self.tool_bar = ToolBar(
            commands, commands.menu(EXAMPLES), self.model_bar.standardize, self.model_bar.refit
        )
        self.class_bar = ClassBar(space, commands, self.is_presenting)
        self.column_bar = ColumnBar(space, self.is_presenting, self.content)
        self.weight_bar = WeightBar(space)
        self.generator: GeneratorDialog | None = None
        self._lay_out()
        self.banner = Banner(self.canvas, self.content, self.dock.tabs)
        Room(space, self.stack, self.splitter, self.canvas, self.side)
        self.dock.offer_filling(commands["fill"])

        self.dock.replaced.connect(self._lend_room)
        self._lend_room(self.dock.replaces_canvas)
        self.dock.command_wanted.connect(lambda name: commands[name].trigger())
        self.canvas.pointer_moved.connect(self.status.point_at)
        self.canvas.menu_wanted.connect(self._offer_point_menu)
        self.side.table.menu_wanted.connect(self._offer_point_menu)
        self.side.copy_button.clicked.connect(commands["copy"].trigger)
        self.model_bar.typing_finished.connect(self.canvas.setFocus)
        listen(self.content, space.turned, lambda: self.status.point_at(None))
        self.model_bar.map_wanted.connect(self.map_bar.open)
        self.map_bar.typing_finished.connect(self.canvas.setFocus)
        for caption in (self.strip.caption, self.slide.caption):
            caption.double_clicked.connect(commands["notes"].trigger)
        self.strip.title.returnPressed.connect(self.canvas.setFocus)
        self.canvas.set_snapping(self.preferences.flag("snap"))
        self.side.only_support.setChecked(self.preferences.flag("only_support"))
        if self.is_presenting:
            listen(self.content, space.changed, self._show_what_is_presented)
            captions = self.strip.caption, self.slide.caption
            self.clicker = Clicker(space, commands, captions, self.banner, self.content)
        space.changed.emit()
        space.recorded.emit()
        space.complained.emit()
        self.canvas.setFocus()

    def _lay_out(self) -> None:
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self.stack = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        size = self.screens.target.size() if self.is_presenting else self.size()
        side = min(theme.scaled(495), round((0.44 if theme.scale() == 1 else 0.5) * size.width()))
        dock = min(theme.scaled(256), round(0.35 * size.height()))
        for key, splitter, first, second, sizes in (
            ("splitter", self.splitter, self.canvas, self.side, [size.width() - side, side]),
            ("dock", self.stack, self.splitter, self.dock.below, [size.height() - dock, dock]),
        ):
            splitter.addWidget(first)
            splitter.addWidget(second)
            splitter.setStretchFactor(0, 1)
            splitter.setSizes(sizes)
            if theme.scale() == 1:
                splitter.restoreState(self.preferences.state(key))
        self.stack.setStyleSheet(
            theme.current().style("QSplitter::handle [[ background: {rule} ]]")
        )
        columns = QHBoxLayout()
        columns.addWidget(self.plane_bar.choice)
        columns.addWidget(self.column_bar, 1)
        bars = self.plane_bar, self.map_bar, self.class_bar, self.weight_bar
        above = self.tool_bar, self.model_bar, columns, *bars, _rule()
        self.bench = QWidget()
        column(desk := QWidget(), *above, self.stack).setStretch(len(above), 1)
        scroller = Scroller(desk, 200)
        self.dock.opened.connect(scroller.show_end, Qt.ConnectionType.QueuedConnection)
        parts = column(self.bench, scroller, self.dock.whole, _rule(), self.dock.tabs)
        parts.setStretch(0, 1)
        parts.setStretch(1, 1)
        column(heading := QWidget(), self.strip)
        layout = column(self.content, self.offer, heading)
        # All are about the document. A lecture keeps its heading, to show where it is.
        for part in (scroller, *[heading] * (not self.is_presenting)):
            self.dock.covered.connect(part.setHidden)
            if self.workspace.is_covered:
                part.hide()
        layout.addWidget(self.bench, 1)
        layout.addWidget(self.slide, 1)
        listen(self.content, self.workspace.changed, self._show_text_or_points)
        self.setCentralWidget(self.content)
        self.setStatusBar(self.status)
        self.menuBar().setVisible(not self.is_presenting)
        self.status.setVisible(not self.is_presenting)

    def _show_text_or_points(self) -> None:
        is_text = self.workspace.scene.is_text and not self.workspace.is_covered
        self.status.state.setHidden(is_text or self.workspace.is_covered)
        if self.slide.isVisibleTo(self.content) != is_text or self.bench.isHidden() != is_text:
            had_focus = self.slide.hasFocus() or self.canvas.hasFocus()
            self.bench.setHidden(is_text)
            self.slide.setVisible(is_text)
            if had_focus:
                (self.slide if is_text else self.canvas).setFocus()

    def _lend_room(self, is_lent: bool) -> None:
        """A view that has the canvas's room has its keys too."""
        if is_lent or self.canvas.focusProxy():
            self.splitter.setVisible(not is_lent)
            self.canvas.setFocusProxy(self.dock.sheet if is_lent else None)
            self.canvas.setFocus()

    def _show_what_is_presented(self) -> None:
        needs = self.workspace.scene.presenting
        self.tool_bar.setVisible(needs.tools)
        self.dock.tabs.setVisible(needs.tabs)
        self.model_bar.setVisible(needs.kernels or needs.sliders)
        self.model_bar.offer_kernels(needs.kernels)
        if (
            not (needs.tools or self.canvas.is_annotating)
            and self.canvas.tool is not self.canvas.tools["point"]
        ):
            self.canvas.choose_tool("point")

    def _remember(self) -> None:
        if theme.scale() == 1 and not (self.side.is_presenting or self.workspace.view_fills):
            self.preferences.set("splitter", self.splitter.saveState())
            if self.dock.below.isVisible() and not self.dock.replaces_canvas:
                self.preferences.set("dock", self.stack.saveState())
        self.preferences.set("snap", self.canvas.snaps)
        self.preferences.set("only_support", self.side.only_support.isChecked())

    def _rebuild_soon(self) -> None:
        QTimer.singleShot(0, self, self._rebuild)  # what asked for it is about to be deleted

    def _rebuild(self) -> None:
        self._remember()
        self.workspace.end_gesture()
        stop_listening(self.content)
        for clicker in self.content.findChildren(Clicker):
            clicker.retire()
        self.dock.close()
        self.menuBar().clear()
        for action in self.content.actions():
            self.content.removeAction(action)
        appearance.apply(self.appearance, self._presented_scale if self.is_presenting else 0)
        self.offer.dress()
        self._build_widgets()
        self.workspace.turn_to(self.workspace.index)  # for the worker's sentences to be made anew

    @property
    def _presented_scale(self) -> float:
        scale = self.appearance.text_scale
        return max(scale, presenting.scale_for(self.screens.target.size(), scale))

    def _follow_screens(self) -> None:
        if self.is_presenting:
            if self._presented_scale != theme.scale():
                self._rebuild()
            self.screens.fill_target()

    def _leave_full_screen(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowFullScreen)
        if self.screen().name() != self._home_screen:
            self.restoreGeometry(self.preferences.state("geometry"))

    def choose_appearance(self, key: str, value: str) -> None:
        self.appearance = self.appearance._replace(**{key: value})
        self.preferences.set(key, value)
        self._rebuild_soon()
        if key in ("language", "symbol"):
            QTimer.singleShot(0, self, self.files.storage.follow_language)

    def present(self, on: bool) -> None:
        if on == self.is_presenting:
            return
        self.is_presenting = on
        if on:
            self._home_screen = self.screen().name()
            self.preferences.set("geometry", self.saveGeometry())
            self.workspace.note_as_prepared()
            QApplication.setOverrideCursor(presenting.pointer())
        else:
            QApplication.restoreOverrideCursor()
        self._rebuild_soon()
        # After the widgets, whose least size may be too great for the window.
        QTimer.singleShot(0, self, self.screens.fill_target if on else self._leave_full_screen)

    def choose_label(self, t: float) -> None:
        self.canvas.label = t
        self.banner.refresh()

    def generate(self, name: str) -> None:
        if not self.generator:
            self.generator = dialog = GeneratorDialog(self.workspace, self.content)
            dialog.adjustSize()
            corner = self.side.mapToGlobal(self.side.rect().bottomRight())
            dialog.move(corner - dialog.rect().bottomRight() - QPoint(30, 50))  # off the canvas
        self.generator.start(name)
        self.generator.show()

    def escape(self) -> None:
        """Leave the innermost state."""
        if self.canvas.cancel_drag():
            return
        if self.workspace.gesture:
            self.workspace.gesture.abort()
        elif self.strip.is_editing:
            self.commands["notes"].trigger()
        elif self.canvas.is_annotating:
            self.commands["point"].trigger()
        elif len(self.workspace.selection):
            self.workspace.select([])
        elif self.workspace.transient.step:
            self.workspace.show_step(None)
        elif self.workspace.complaint:
            self.workspace.complain("")
        elif self.workspace.view_fills and not self.is_presenting:
            self.commands["fill"].trigger()
        else:
            self.present(False)

    def type_coordinates(self, point: int, position: QPointF) -> None:
        editor = CoordinateEditor(self.workspace, point, self)
        editor.move(position.toPoint())
        editor.show()

    def type_points(self) -> None:
        PointsDialog(self.workspace, self).show()

    def type_query(self) -> None:
        editor = QueryEditor(self.workspace, self)
        editor.move(self.canvas.on_screen(self.canvas.projection.rect.topLeft()).toPoint())
        editor.show()

    def _offer_point_menu(self, point: int, position: QPointF) -> None:
        menu = self.commands.menu(("flip", "delete", "heavier", "lighter"))
        menu.addAction(tr("&Type Coordinates…"), lambda: self.type_coordinates(point, position))
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(position.toPoint())

    def focusNextPrevChild(self, next: bool) -> bool:
        """Qt passes the focus on from a control that is hidden or disabled, and the next in line
        may be a text field, which would take the user's next shortcut for typing.
        """
        focused = self.focusWidget()
        if focused and not (focused.isVisible() and focused.isEnabled()):
            self.canvas.setFocus()
            return True
        return super().focusNextPrevChild(next)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the original
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.files.receive(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        if not (self.files.finish_exports() and self.files.may_discard()):
            event.ignore()
            return
        if self.is_presenting:
            QApplication.restoreOverrideCursor()
        else:
            self.preferences.set("geometry", self.saveGeometry())
        self._remember()
        self.preferences.flush()
        self.shut_down()

    def shut_down(self) -> None:
        """Stop the threads, and give up the recovery copy."""
        stop_listening(self)
        self.offer.withdraw()
        self.dock.close()
        self.files.close()
        self._bridge.close()
