"""Where the stand-alone application starts."""

import os
import sys

from PySide6.QtCore import QStandardPaths

# The application's own folder may be read-only, or signed.
caches = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericCacheLocation)
os.environ.setdefault("NUMBA_CACHE_DIR", f"{caches}/svmdesk")
for name in ("stdout", "stderr"):  # without a console there are none
    setattr(sys, name, getattr(sys, name) or open(os.devnull, "w"))  # noqa: PTH123, SIM115

from svmdesk.cli import main  # noqa: E402

sys.exit(main())
