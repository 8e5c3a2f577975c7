import os
import tempfile

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = os.environ.get("SVMDESK_TEST_PLATFORM", "offscreen")
os.environ["LANGUAGE"] = os.environ["LC_ALL"] = "C.UTF-8"
os.environ["MPLBACKEND"] = "Agg"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Importing the solver compiles it, once, before any test starts to wait for a result.
import svmdesk.svm.platt  # noqa: F401
from svmdesk.text import language
from svmdesk.ui import theme

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def plain_look(qapp):
    yield
    language.set_language("en")
    language.set_label_symbol("t")
    if (theme.scale(), theme.current().paper.name()) != (1, "#ffffff"):
        theme.apply("light", 1.0)


def pytest_configure(config):
    # No test may see or change the user's own preferences and unsaved work.
    home = tempfile.TemporaryDirectory()
    config.add_cleanup(home.cleanup)
    os.environ["SVMDESK_HOME"] = home.name
