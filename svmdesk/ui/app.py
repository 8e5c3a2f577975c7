"""Starting and ending the application."""

import logging
import os
import signal
import sys
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from svmdesk import __version__
from svmdesk.ui import theme
from svmdesk.ui.window import Window

_log = logging.getLogger(__name__)


def application() -> QApplication:
    app = QApplication.instance() or QApplication(["svmdesk"])
    assert isinstance(app, QApplication)
    app.setApplicationName("svmdesk")
    app.setApplicationVersion(__version__)
    theme.apply(app)
    return app


def report_exceptions_in(window: Window) -> None:
    """Qt would print an exception from a slot or an event handler, and say nothing."""

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        _log.error("Unhandled exception", exc_info=(kind, error, trace))
        QTimer.singleShot(0, window, lambda: window.workspace.fail(error))

    sys.excepthook = hook


def run(window: Window) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # The two threads hand the interpreter back and forth many times in a frame.
    sys.setswitchinterval(0.0005)
    report_exceptions_in(window)
    window.show()
    status = QApplication.exec()
    if not window.worker.is_ready.is_set():
        os._exit(status)  # the compiler is still at work, and would crash in a normal exit
    return status
