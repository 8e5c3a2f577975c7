"""Import, save and export, beside the plain library calls that a script would make."""

import io
import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import openpyxl
from matplotlib.figure import Figure
from PySide6.QtCore import QSize

from benchmarks.common import heading, ms, points, ratio, row, typical
from svmdesk import RBF
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.formats.document import document_file
from svmdesk.formats.exporting.kinds import EXPORTS
from svmdesk.formats.importing.choices import Choices
from svmdesk.formats.importing.scenes import import_data
from svmdesk.tasks.catalogue import solve_scene
from svmdesk.ui.export import figures
from svmdesk.ui.shell.app import application

_PEER_COMMAND = (
    "import sys, numpy, sklearn.svm; rows = numpy.loadtxt(sys.argv[1], delimiter=',');"
    "sklearn.svm.SVC(gamma=0.5).fit(rows[:, :2], rows[:, 2])"
)


def _workbook(rows):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for each in rows.tolist():
        book.active.append(each)
    book.save(content)
    return content.getvalue()


def _text(rows):
    np.savetxt(content := io.BytesIO(), rows, "%.17g", ",")
    return content.getvalue()


def _peer_figure(outcome, suffix):
    X, axes = outcome.scene.points.values, Figure((8, 6), dpi=200).add_subplot()
    grid = np.meshgrid(*np.linspace(X.min(axis=0), X.max(axis=0), 101).T)
    f = outcome.fit.decision(np.reshape(grid, (2, -1)).T).reshape(101, 101)
    axes.contourf(*grid, f)
    axes.scatter(*X.T, c=outcome.scene.points.t)
    axes.scatter(*X[outcome.rows.is_support].T, facecolors="none", edgecolors="k")
    axes.figure.savefig(io.BytesIO(), format=suffix[1:])


def _jobs(rows, folder):
    """(what, our call, the peer's name, the peer's call)."""
    scene = Scene(Points.of(rows[:, :2], rows[:, 2]), Model(RBF(0.5)))
    outcome, text, book = solve_scene(scene), _text(rows), _workbook(rows)
    document, path = document_file.encode([scene]), Path(folder) / "points.csv"
    path.write_bytes(text)

    def read_book():
        return list(openpyxl.load_workbook(io.BytesIO(book), read_only=True).active.values)

    def run(*arguments):
        return partial(subprocess.check_output, [sys.executable, *arguments])

    read_text = partial(np.genfromtxt, path, delimiter=",")
    yield "Import CSV", partial(import_data, text, Choices()), "`genfromtxt`", read_text
    yield "Import XLSX", partial(import_data, book, Choices()), "openpyxl", read_book
    dump = partial(json.dumps, rows.tolist(), indent=2)
    yield "Save", partial(document_file.encode, [scene]), "`json`", dump
    yield "Open", partial(document_file.decode, document), "`json`", partial(json.loads, document)
    wide = partial(
        _text, np.c_[rows, outcome.rows.alpha, outcome.rows["score"], outcome.rows["xi"]]
    )
    yield "Export CSV", partial(EXPORTS[".csv"].encode, outcome), "`savetxt`", wide
    for suffix in figures.SUFFIXES:
        ours = partial(figures.encode, [outcome], suffix, QSize(1600, 1200))
        yield (
            f"Export {suffix[1:].upper()}",
            ours,
            "matplotlib",
            partial(_peer_figure, outcome, suffix),
        )
    ours = run("-m", "svmdesk", "solve", path, "--kernel", "rbf", "--json")
    yield "`svmdesk solve`", ours, "an `SVC` script", run("-c", _PEER_COMMAND, path)


def _tables(seed):
    for n, width in ((100_000, 2), (20_000, 100)):
        X = np.random.default_rng(seed).normal(size=(n, width))
        text = _text(np.c_[X, X[:, 0] > 0])
        ours = typical(partial(import_data, text, Choices(features=("all",))), budget=4)[0]
        theirs = typical(lambda t=text: np.genfromtxt(io.BytesIO(t), delimiter=","), budget=4)[0]
        row(
            "Import CSV",
            f"{n:,} × {width}",
            ms(ours),
            "`genfromtxt`",
            ms(theirs),
            ratio(theirs / ours),
        )


def files(seed):
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application()
    heading("Files", "Work", "Points", "Ours", "Peer", "Peer's time", "")
    _tables(seed)
    for n in (200, 20000):
        with tempfile.TemporaryDirectory() as folder:
            for what, ours, name, theirs in _jobs(
                np.column_stack(points("moons", n, seed)), folder
            ):
                ours, theirs = typical(ours, budget=2)[0], typical(theirs, budget=2)[0]
                row(what, f"{n:,}", ms(ours), name, ms(theirs), ratio(theirs / ours))
