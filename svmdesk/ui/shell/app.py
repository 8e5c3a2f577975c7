"""Starting and ending the application."""

import gc
import logging
import os
import signal
import sys
from functools import cache
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from svmdesk import __version__
from svmdesk.solver.lowlevel import jit
from svmdesk.text.resources import RESOURCES
from svmdesk.ui.look import stock_widgets, theme
from svmdesk.ui.look.listening import listen
from svmdesk.ui.shell.application import Application
from svmdesk.ui.shell.window import Window

_log = logging.getLogger(__name__)
_TITLE_BAR = 40  # at most; its height is known only once the window is on the screen


def application() -> QApplication:
    if (os.cpu_count() or 1) <= 2:  # there, waking Qt's helpers takes longer than their painting
        os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")
    app = QApplication.instance() or Application(["svmdesk"])
    assert isinstance(app, QApplication)
    app.setApplicationName("svmdesk")
    app.setApplicationVersion(__version__)
    app.setStyle("Fusion")
    app.setDesktopFileName("svmdesk")
    app.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    app.focusChanged.connect(stock_widgets.dress_on_focus)
    theme.apply("light", 1.0)
    return app


def _report_exceptions_in(window: Window) -> None:
    """Qt would print an exception from a slot or an event handler, and say nothing."""

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        _log.error("Unhandled exception", exc_info=(kind, error, trace))
        QTimer.singleShot(0, window, lambda: window.workspace.fail(error))

    sys.excepthook = hook


def prepare(window: Window) -> None:
    """Set up the process for a window."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _report_exceptions_in(window)
    # Spare the collector the libraries' objects: going through them drops frames.
    listen(window, window.workspace.solved, cache(gc.freeze))
    watch = QTimer(window, interval=200)

    def follow_compiler() -> None:
        # The threads hand the interpreter back and forth many times in a frame. Uncompiled code
        # never lets go of it unasked, so it is asked sooner.
        sys.setswitchinterval(0.0005 if jit.is_compiled() else 0.00002)
        if jit.is_compiled():
            gc.freeze()
            watch.stop()

    watch.timeout.connect(follow_compiler)
    watch.start()
    follow_compiler()


def run(window: Window) -> int:
    prepare(window)
    # On a projector's screen the title bar would push the status bar out of sight.
    is_cramped = window.screen().availableSize().height() < window.height() + _TITLE_BAR
    (window.showMaximized if is_cramped and not window.is_placed else window.show)()
    status = QApplication.exec()
    if jit.is_loading():
        os._exit(status)  # a normal exit would wait for numba; the compiling process follows us
    return status
