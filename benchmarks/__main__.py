"""Prints Markdown tables. `python -m benchmarks --help` lists the parts."""

import argparse
import os
import warnings

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the application; LIBSVM uses one core too


def main():
    from benchmarks import features, files, models, process, solver, tasks, window
    from svmdesk.solver.lowlevel import jit

    parts = {
        "moons": solver.moons,
        "shapes": solver.shapes,
        "edits": solver.edits,
        "field": solver.field,
        "features": features.features,
        "memory": features.memory,
        "hopeless": features.hopeless,
        "models": models.models,
        "window": window.dragging,
        "compare": window.comparing,
        "planes": window.sliding,
        "views": window.views,
        "tasks": tasks.tasks,
        "tuning": tasks.tuning,
        "loo": tasks.leave_one_out,
        "process": process.indications,
        "files": files.files,
    }
    parser = argparse.ArgumentParser(prog="bench")
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--seed", type=int, default=2027)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no part called {unknown.pop()}")
    warnings.filterwarnings("ignore", module="sklearn")
    jit.load()
    for name in options.parts or parts:
        parts[name](options.seed)


main()
