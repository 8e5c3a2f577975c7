import threading

import pytest
from driving import Driver
from PySide6.QtWidgets import QMessageBox

from svmdesk.document.presets import PRESETS
from svmdesk.ui.app import application
from svmdesk.ui.window import Window


@pytest.fixture
def open_window(qtbot, tmp_path, monkeypatch):
    """Opens windows that share one fresh home, and checks that they leave no thread behind."""
    monkeypatch.setenv("SVMDESK_HOME", str(tmp_path / "home"))
    application()
    windows = []

    def open_(*scenes, settle=True):
        windows.append(window := Window(scenes or [PRESETS["separable"].scene()]))
        window.resize(1280, 800)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        driver = Driver(window, qtbot)
        if settle:
            driver.settle()
        return driver

    yield open_
    monkeypatch.setattr(QMessageBox, "exec", lambda box: QMessageBox.StandardButton.Discard)
    for window in windows:
        if window.isVisible():
            window.close()
        window.deleteLater()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("svmdesk")]


@pytest.fixture
def app(open_window):
    driver = open_window()
    yield driver
    assert "went wrong" not in driver.window.banner.text
