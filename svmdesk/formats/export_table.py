"""The table for other programs: CSV, the clipboard, LaTeX and LIBSVM's format."""

import csv
import io
import re
import unicodedata

import numpy as np

from svmdesk.analysis.rows import COLUMNS, Role, Rows
from svmdesk.document.scene import Scene
from svmdesk.solver.types import Indices
from svmdesk.text import tr

# Not translated: they are how our own files are recognized.
SOLVED_HEADINGS = ("t", "alpha", "t*f", "xi", "hinge", "role")
_ROLES = {Role.UNKNOWN: "", Role.NONE: "none", Role.FREE: "free", Role.BOUND: "bound"}
_LATEX_HEADINGS = {
    "number": r"\#",
    "t": "$t$",
    "x1": "$x_1$",
    "x2": "$x_2$",
    "alpha": r"$\alpha$",
    "score": "$t f$",
    "xi": r"$\xi$",
}
_LATEX_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}"}
    | {"×": r"$\times$", "−": "$-$", "—": "---"}
)


def guarded(text: str) -> str:
    """With an apostrophe in front if a spreadsheet would take it for a formula."""
    first = unicodedata.normalize("NFKC", text).lstrip()[:1]
    is_number = re.fullmatch(r"[-+]\d+(\.\d*)?", text, re.ASCII)
    return f"'{text}" if first and first in "=+-@'" and not is_number else text


def unguarded(text: str) -> str:
    return text.removeprefix("'")


def _delimited(scene: Scene, rows: Rows, order: Indices, separator: str) -> str:
    def number(value: float) -> str:
        return repr(value).removesuffix(".0") if value == value else ""

    names = {t: guarded(scene.label_text(t)) for t in (1.0, -1.0)}
    keys = ("x1", "x2", "t", "alpha", "score", "xi", "hinge")
    x1, x2, *solved = (map(number, rows.values(key)[order].tolist()) for key in keys)
    labels = map(names.get, rows.points.t[order].tolist())
    roles = map(_ROLES.get, rows.role[order].tolist())
    axes = [guarded(name) or f"x{k}" for k, name in enumerate(scene.axis_names, 1)]
    text = io.StringIO()
    writer = csv.writer(
        text, delimiter=separator, lineterminator="\r\n" if separator == "," else "\n"
    )
    writer.writerow([*axes, "label", *SOLVED_HEADINGS])
    writer.writerows(zip(x1, x2, labels, *solved, roles, strict=True))
    return text.getvalue()


def as_clipboard_text(scene: Scene, rows: Rows, order: Indices) -> str:
    return _delimited(scene, rows, order, "\t")


def as_csv(scene: Scene, rows: Rows) -> bytes:
    """With a byte-order mark, without which Excel takes it for the system's legacy encoding."""
    return _delimited(scene, rows, np.arange(len(rows.points)), ",").encode("utf-8-sig")


def latex_text(text: str) -> str:
    return " ".join(text.split()).translate(_LATEX_ESCAPES)


def latex_number(text: str) -> str:
    """A number as `numbers` shows it, for math mode."""
    return re.sub(r"e(-?\d+)", r" \\times 10^{\1}", text.replace("−", "-"))


def as_latex(scene: Scene, rows: Rows) -> bytes:
    everything, table = np.arange(len(rows.points)), []
    names = {"x1": scene.axis_names[0], "x2": scene.axis_names[1]}
    for column in COLUMNS:
        heading = _LATEX_HEADINGS.get(column.key) or latex_text(tr(column.heading))
        name, texts = names.get(column.key), rows.texts(column.key, everything)
        body = [f"${latex_number(t)}$" if t[-1].isdigit() else latex_text(t) for t in texts]
        table.append([f"{heading} ({latex_text(name)})" if name else heading, *body])
    heading, *body = (" & ".join(line) + r" \\" for line in zip(*table, strict=True))
    lines = [r"\begin{tabular}{rrrrrrrrl}", r"\hline", heading, r"\hline", *body, r"\hline"]
    return "\n".join([*lines, r"\end{tabular}", ""]).encode()


def as_libsvm(scene: Scene) -> bytes:
    rows = zip(scene.points.t.tolist(), scene.points.X.tolist(), strict=True)
    return "".join(f"{t:+.0f} 1:{x1!r} 2:{x2!r}\n" for t, (x1, x2) in rows).encode()
