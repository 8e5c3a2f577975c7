"""Start-up, memory, cancelling and idling. These have no peer: they describe one machine."""

import subprocess
import sys
import tempfile
import time
from functools import partial
from statistics import median

from benchmarks.common import heading, ms, row, typical
from benchmarks.display import probe, x_display
from benchmarks.window import saved_moons

# The real entry point, with a note of the time at the first frame and at the first solution.
_LAUNCH = """
import os, time
from svmdesk.cli import main
from svmdesk.ui.canvas.canvas import Canvas
draw, times = Canvas.draw, []
def noting(canvas, *arguments):
    draw(canvas, *arguments)
    times.append(time.time())
    if canvas.workspace.binary:
        print(times[0], times[-1], flush=True)
        os._exit(0)
Canvas.draw = noting
main([])
"""
_COMPILE = "from svmdesk.solver.lowlevel import jit; jit.load()"


def _launch(environment):
    began = time.time()
    output = subprocess.check_output([sys.executable, "-c", _LAUNCH], env=environment, timeout=300)
    return [float(stamp) - began for stamp in output.split()]


def indications(seed):
    heading("The process", "What", "Measured")
    ask = partial(subprocess.check_output, [sys.executable, "-m", "svmdesk", "--help"])
    row("`svmdesk --help`", ms(typical(ask)[0]))
    with x_display() as environment, tempfile.TemporaryDirectory() as cache:
        fresh = environment | {"XDG_CACHE_HOME": cache}
        window, solved = _launch(fresh)
        row("First launch ever: window; first solution", f"{ms(window)}; {ms(solved)}")
        subprocess.run([sys.executable, "-c", _COMPILE], env=fresh, check=True)
        window, solved = map(median, zip(*[_launch(fresh) for _ in range(3)], strict=True))
        row("Later launches: window; first solution", f"{ms(window)}; {ms(solved)}")
        for n, count in ((20_000, 1000), (100_000, 100)):
            with saved_moons(n, seed) as path:
                used = probe(environment, "memory", path, count)
            row(f"Peak memory, {n:,} points", f"{used['peak'] / 1e6:.0f} MB")
            what = f"Growth over {count:,} drag moves, {count:,} edits and their undoing"
            row(what, f"{used['growth'] / 1e6:.0f} MB")
        with saved_moons(20_000, seed) as path:
            stops = probe(environment, "interruptions", path)
        row("Cancel to the stopped result, 20,000 points, worst of 4", ms(stops["cancel"]))
        row("Newer edit to the old solve giving way, worst of 4", ms(stops["edit"]))
        row("CPU while idle", f"{100 * stops['idle']:.2f}%")
