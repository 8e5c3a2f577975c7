"""Running a probe in a real 1280×800 X window, with settings of its own."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager


@contextmanager
def x_display(scale=1):
    """Yield an environment with a private Xvfb. Needs Linux and Xvfb."""
    screen = f"{1280 * scale}x{800 * scale}x24"
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp"]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server,
    ):
        try:
            yield os.environ | {
                "DISPLAY": f":{int(server.stdout.readline())}",
                "QT_QPA_PLATFORM": "xcb",
                "QT_SCALE_FACTOR": str(scale),
                "SVMDESK_HOME": home,
            }
        finally:
            server.terminate()


def probe(environment, name, *arguments):
    """Run a function of `probes` in a new process, and return its result."""
    command = [sys.executable, "-m", "benchmarks.probes", name, json.dumps(arguments)]
    done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True, timeout=600)
    return json.loads(done.stdout)
