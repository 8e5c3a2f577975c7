"""The kinds of file that a solved scene can be written as."""

from collections.abc import Callable
from typing import NamedTuple

from svmdesk.analysis.report import Report
from svmdesk.formats.export_script import as_script
from svmdesk.formats.export_table import as_csv, as_latex, as_libsvm
from svmdesk.formats.files import FileError
from svmdesk.text import mark, tr


class Export(NamedTuple):
    title: str
    encode: Callable[[Report], bytes]


def _script(report: Report) -> bytes:
    if report.fit.function is None:
        raise FileError(tr("The scene has no solution for a script to reproduce."))
    return as_script(report.scene, report.fit)


EXPORTS = {
    ".csv": Export(mark("Table as CSV"), lambda report: as_csv(report.scene, report.rows)),
    ".tex": Export(mark("Table as LaTeX"), lambda report: as_latex(report.scene, report.rows)),
    ".libsvm": Export(mark("Points in LIBSVM's Format"), lambda report: as_libsvm(report.scene)),
    ".py": Export(mark("Script for scikit-learn"), _script),
}
