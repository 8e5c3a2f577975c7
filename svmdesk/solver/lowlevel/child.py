"""The process that compiles the solver into a folder, at a low priority."""

import os
import shutil
import signal
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from svmdesk.solver.lowlevel import jit

_NICENESS, _HEARTBEAT = 10, 0.1


def _end_with_parent(folder: Path) -> None:
    """Writing fails once the parent is gone, however it went.

    Waiting on stdin would do too, but on Windows that blocks the loading of some libraries.
    """
    with suppress(OSError):
        while os.write(1, b"."):
            time.sleep(_HEARTBEAT)
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


def main(folder: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to answer
    if sys.platform != "win32":  # there the parent has set the priority
        with suppress(OSError):
            os.nice(_NICENESS)
    threading.Thread(target=_end_with_parent, args=(folder,), daemon=True).start()

    from svmdesk.solver.lowlevel import compiler

    compiler.import_solver()
    compiler.compile_entries(jit.marks, folder)
    os._exit(0)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
