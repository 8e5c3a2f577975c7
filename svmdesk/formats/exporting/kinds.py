"""The kinds of file that a solved scene can be written as."""

from collections.abc import Callable
from typing import NamedTuple

from svmdesk.formats.exporting.script import as_script
from svmdesk.formats.exporting.table import as_csv, as_latex, as_libsvm
from svmdesk.formats.files import FileError
from svmdesk.tasks.task import Outcome
from svmdesk.text import mark, tr


class Export(NamedTuple):
    title: str
    encode: Callable[[Outcome], bytes]


def _script(outcome: Outcome) -> bytes:
    if not outcome.has_solution:
        raise FileError(tr("The scene has no solution for a script to reproduce."))
    return as_script(outcome)


EXPORTS = {
    ".csv": Export(mark("Table as CSV"), lambda solved: as_csv(solved.scene, solved.rows)),
    ".tex": Export(mark("Table as LaTeX"), lambda solved: as_latex(solved.scene, solved.rows)),
    ".libsvm": Export(mark("Points in LIBSVM's Format"), lambda solved: as_libsvm(solved.scene)),
    ".py": Export(mark("Script for scikit-learn"), _script),
}
