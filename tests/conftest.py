import logging
import os
import shutil
import sys
import tempfile
from importlib.resources import files

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = os.environ.get("SVMDESK_TEST_PLATFORM", "offscreen")
os.environ["LANGUAGE"] = os.environ["LC_ALL"] = "C.UTF-8"
os.environ["MPLBACKEND"] = "Agg"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from svmdesk.solver.lowlevel import jit
from svmdesk.text import language

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")
jit.load()  # before any test starts to wait for a result


@pytest.fixture(autouse=True)
def plain_look():
    yield
    language.set_language("en")
    language.set_label_symbol("t")
    theme = sys.modules.get("svmdesk.ui.look.theme")  # a test that needs no Qt loads none
    if theme and (theme.scale(), theme.current().paper.name()) != (1, "#ffffff"):
        theme.apply("light", 1.0)


@pytest.fixture(autouse=True)
def logged_errors():
    """Any that a test leaves in this list fails it, from whichever thread."""
    errors, handler = [], logging.Handler(logging.ERROR)
    handler.emit = lambda record: errors.append(handler.format(record))
    logging.root.addHandler(handler)
    yield errors
    logging.root.removeHandler(handler)
    assert not errors, "\n".join(errors)


def pytest_configure(config):
    # No test may see or change the user's own preferences and unsaved work.
    home = tempfile.TemporaryDirectory()
    config.add_cleanup(home.cleanup)
    os.environ["SVMDESK_HOME"] = home.name
    # On Windows, Qt's offscreen platform has no fonts but those in this folder.
    fonts = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)  # Qt keeps them open
    config.add_cleanup(fonts.cleanup)
    os.environ["QT_QPA_FONTDIR"] = fonts.name
    for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSans-Oblique.ttf"):
        shutil.copy(files("matplotlib") / "mpl-data/fonts/ttf" / name, fonts.name)


@pytest.fixture
def qt_application(monkeypatch):
    """Qt hands an exception in a slot to `sys.excepthook`, and carries on."""
    from PySide6.QtCore import QLocale

    from svmdesk.ui.shell.app import application

    monkeypatch.setattr(QLocale, "system", QLocale.c)  # Windows and macOS ignore LANGUAGE
    monkeypatch.setattr(
        sys, "excepthook", lambda *error: logging.error("Unhandled", exc_info=error)
    )
    return application()


@pytest.fixture
def uncompiled(monkeypatch):
    """As on a first launch, except that a wait for the compiler ends at once, and is listed."""
    compiled, waits = jit._compiled, []

    def waiting():
        waits.append(None)
        jit._compiled = compiled
        yield

    monkeypatch.setattr(jit, "_compiled", {})
    monkeypatch.setattr(jit, "waiting", waiting)
    return waits


@pytest.fixture(params=["compiled", "uncompiled"])
def both_ways(request):
    if request.param == "uncompiled":
        request.getfixturevalue("uncompiled")
