import threading

import pytest
from driving import Driver
from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from svmdesk.document.presets import PRESETS
from svmdesk.ui.shell.window import Window


@pytest.fixture
def open_window(qt_application, tmp_path, monkeypatch):
    """Opens windows that share one fresh home, and checks that they leave no thread behind."""
    monkeypatch.setenv("SVMDESK_HOME", str(tmp_path / "home"))
    windows = []

    def open_(*scenes, settle=True):
        windows.append(window := Window(scenes or [PRESETS["separable"].scene()]))
        window.resize(1280, 800)
        window.show()
        window.activateWindow()
        assert QTest.qWaitForWindowActive(window)
        driver = Driver(window)
        if settle:
            driver.settle()
        return driver

    yield open_
    monkeypatch.setattr(QMessageBox, "exec", lambda box: QMessageBox.StandardButton.Discard)
    for window in windows:
        if window.isVisible():
            window.close()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("svmdesk")]


@pytest.fixture
def app(open_window):
    driver = open_window()
    yield driver
    assert "went wrong" not in driver.window.banner.text


@pytest.fixture
def answer(monkeypatch):
    """Answers the next questions with a button, and the next file dialogs with a path."""

    def answer(button=None, path=None):
        monkeypatch.setattr(QMessageBox, "exec", lambda box: button or pytest.fail(box.text()))
        monkeypatch.setattr(QFileDialog, "exec", lambda dialog: path is not None)
        monkeypatch.setattr(QFileDialog, "selectedFiles", lambda dialog: [str(path)])
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))

    answer()
    return answer
