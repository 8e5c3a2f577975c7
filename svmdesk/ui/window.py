"""The main window: it lays the parts out and introduces them to one another."""

from collections.abc import Sequence
from functools import cached_property

from PySide6.QtCore import QPoint, QPointF, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFrame, QMainWindow, QSplitter, QVBoxLayout, QWidget

from svmdesk.analysis.rows import Role
from svmdesk.document import edits
from svmdesk.document.scene import Scene
from svmdesk.formats.export_table import as_clipboard_text
from svmdesk.text import tr
from svmdesk.ui import theme
from svmdesk.ui.actions import EXAMPLES, Actions
from svmdesk.ui.bridge import Bridge
from svmdesk.ui.canvas.banner import Banner
from svmdesk.ui.canvas.canvas import Canvas
from svmdesk.ui.canvas.coordinates import CoordinateEditor
from svmdesk.ui.controls.class_bar import ClassBar
from svmdesk.ui.controls.generator_dialog import GeneratorDialog
from svmdesk.ui.controls.model_bar import ModelBar
from svmdesk.ui.controls.tool_bar import ToolBar
from svmdesk.ui.files.documents import Documents
from svmdesk.ui.files.exports import Exports
from svmdesk.ui.files.offer import RecoveryOffer
from svmdesk.ui.pace import Pace
from svmdesk.ui.panels.side_panel import SidePanel
from svmdesk.ui.preferences import Preferences
from svmdesk.ui.status_bar import StatusBar
from svmdesk.ui.views.dock import Dock


def _rule() -> QFrame:
    line = QFrame()
    line.setFixedHeight(1)
    line.setStyleSheet(theme.current().style("background: {rule}"))
    return line


class Window(QMainWindow):
    def __init__(self, scenes: Sequence[Scene]) -> None:
        super().__init__()
        self._bridge = Bridge(scenes, self)
        self.workspace, self.worker = self._bridge.workspace, self._bridge.worker
        self.pace = Pace(self.workspace, self)
        self.canvas = Canvas(self.workspace, self.pace)
        self.banner = Banner(self.canvas)
        self.side = SidePanel(self.workspace, self.pace)
        self.model_bar = ModelBar(self.workspace)
        self.status = StatusBar(self.workspace, self.worker, self.pace)
        self.preferences = Preferences()
        self.files = Documents(self.workspace, self.preferences, self)
        self.dock = Dock(self.workspace, self.pace, self.files, self.side)
        self.exports = Exports(self.canvas, self.dock, self.files)
        self.offer = RecoveryOffer(self.files.restore)
        self.commands = Actions(self)
        self.tool_bar = ToolBar(
            self.commands,
            self.commands.menu(EXAMPLES),
            self.model_bar.standardize,
            self.model_bar.refit,
        )
        self.class_bar = ClassBar(self.workspace, self.commands)
        self._lay_out()
        self.class_bar.settle()

        self.canvas.pointer_moved.connect(self.status.point_at)
        self.canvas.menu_wanted.connect(self._offer_point_menu)
        self.side.table.menu_wanted.connect(self._offer_point_menu)
        self.side.copy_button.clicked.connect(self.copy_rows)
        self.model_bar.typing_finished.connect(self.canvas.setFocus)
        self._recall()
        self.setAcceptDrops(True)
        self.canvas.setFocus()
        # Loading the solver takes the interpreter's time, so the first frame goes first.
        QTimer.singleShot(30, self, self.worker.start)

    def _lay_out(self) -> None:
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self.splitter.addWidget(self.canvas)
        self.splitter.addWidget(self.side)
        self.splitter.setStretchFactor(0, 1)
        self.splitter.setSizes([784, 495])
        layout = QVBoxLayout(central := QWidget())
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        self.stack = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self.stack.addWidget(self.splitter)
        self.stack.addWidget(self.dock.below)
        self.stack.setStretchFactor(0, 1)
        self.stack.setSizes([380, 262])
        self.stack.setStyleSheet(
            theme.current().style("QSplitter::handle [[ background: {rule} ]]")
        )
        for widget in (
            self.offer,
            self.tool_bar,
            self.model_bar,
            self.class_bar,
            _rule(),
            self.stack,
            _rule(),
            self.dock.tabs,
        ):
            layout.addWidget(widget, widget is self.stack)
        self.setCentralWidget(central)
        self.setStatusBar(self.status)
        self.resize(self.screen().availableSize().boundedTo(QSize(1280, 800)))

    def _recall(self) -> None:
        self.restoreGeometry(self.preferences.state("geometry"))
        self.splitter.restoreState(self.preferences.state("splitter"))
        self.stack.restoreState(self.preferences.state("dock"))
        self.canvas.set_snapping(self.preferences.flag("snap"))
        self.side.only_support.setChecked(self.preferences.flag("only_support"))
        self.commands.refresh()

    def _remember(self) -> None:
        self.preferences.set("geometry", self.saveGeometry())
        self.preferences.set("splitter", self.splitter.saveState())
        if self.dock.below.isVisible():
            self.preferences.set("dock", self.stack.saveState())
        self.preferences.set("snap", self.canvas.snaps)
        self.preferences.set("only_support", self.side.only_support.isChecked())

    def choose_label(self, t: float) -> None:
        self.canvas.label = t
        self.banner.refresh()

    def keep_only_support(self) -> None:
        space, outcome = self.workspace, self.workspace.outcome
        if not (
            outcome and space.is_current and outcome.shown_fit.status in ("optimal", "stationary")
        ):
            space.complain(tr("There is no solution yet that says which points have α = 0."))
            return
        idle = outcome.scene.points.ids[outcome.rows.role == int(Role.NONE)]
        space.edit(lambda scene: edits.remove(scene, idle))
        space.complain(outcome.caution_on_removal)

    def copy_rows(self) -> None:
        listing, selection = self.side.table.listing, self.workspace.selection
        order = listing.order
        if len(selection):
            chosen = listing.rows.points.has(selection)
            listed = order[chosen[order]]
            order = listed if len(listed) else chosen.nonzero()[0]
        text = as_clipboard_text(self.workspace.scene, listing.rows, order)
        QApplication.clipboard().setText(text)

    @cached_property
    def generator(self) -> GeneratorDialog:
        dialog = GeneratorDialog(self.workspace, self)
        dialog.adjustSize()
        corner = self.side.mapToGlobal(self.side.rect().bottomRight())
        dialog.move(corner - dialog.rect().bottomRight() - QPoint(30, 50))  # clear of the canvas
        return dialog

    def generate(self, name: str) -> None:
        self.generator.start(name)
        self.generator.show()

    def escape(self) -> None:
        """Leave the innermost state."""
        if self.canvas.cancel_drag():
            return
        if self.workspace.gesture:
            self.workspace.gesture.abort()
        elif len(self.workspace.selection):
            self.workspace.select([])
        elif self.workspace.moment:
            self.workspace.show_moment(None)
        else:
            self.workspace.complain("")

    def _offer_point_menu(self, point: int, position: QPointF) -> None:
        def type_coordinates() -> None:
            editor = CoordinateEditor(self.workspace, point, self)
            editor.move(position.toPoint())
            editor.show()

        menu = self.commands.menu(("flip", "delete"))
        menu.addAction(tr("&Type Coordinates…"), type_coordinates)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(position.toPoint())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the original
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.files.receive(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_discard():
            event.ignore()
            return
        self._remember()
        self.preferences.flush()
        self.shut_down()

    def shut_down(self) -> None:
        """Stop the threads, and give up the recovery copy."""
        self.offer.withdraw()
        self.dock.close()
        self.files.close()
        self._bridge.close()
