"""Which screen a lecture is presented on."""

from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from svmdesk.text import tr
from svmdesk.ui.look.preferences import Preferences


class Screens(QObject):
    changed = Signal()  # one came, went or has another size, or the window is on another

    def __init__(self, window: QWidget, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._preferences = window, preferences
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.screenAdded.connect(self._watch)
        application.screenAdded.connect(self.changed)
        application.screenRemoved.connect(self.changed)
        for screen in QApplication.screens():
            self._watch(screen)

    def _watch(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self.changed)

    @property
    def _chosen(self) -> QScreen | None:
        name = self._preferences.text("screen")
        return next((each for each in QApplication.screens() if name and each.name() == name), None)

    @property
    def target(self) -> QScreen:
        """The chosen one while it is plugged in, and else the window's own."""
        return self._chosen or self._window.screen()

    def fill_target(self) -> None:
        window, screen, full = self._window, self.target, Qt.WindowState.WindowFullScreen
        if window.screen() is not screen:
            window.setWindowState(Qt.WindowState.WindowNoState)
            window.setScreen(screen)
            window.setGeometry(screen.geometry())
        window.setWindowState(window.windowState() | full)
        window.windowHandle().screenChanged.connect(self._moved, Qt.ConnectionType.UniqueConnection)

    def _moved(self) -> None:
        self.changed.emit()

    def fill_menu(self, menu: QMenu) -> None:
        menu.clear()
        for screen in (None, *QApplication.screens()):
            name, text = "", tr("The Screen That the Window Is On")
            if screen:
                name, size = screen.name(), screen.size() * screen.devicePixelRatio()
                text = f"{name}  ({size.width()} × {size.height()})"
            action = menu.addAction(text, partial(self._preferences.set, "screen", name))
            action.setCheckable(True)
            action.setChecked(screen is self._chosen)
