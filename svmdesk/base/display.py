"""Whether a window can open. Where it cannot, Qt aborts the process."""

import os
import sys


def has_display() -> bool:
    names = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"
    return sys.platform != "linux" or any(map(os.environ.get, names))
