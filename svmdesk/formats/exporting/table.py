"""The table for other programs: CSV, the clipboard, LaTeX and LIBSVM's format."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

import numpy as np

from svmdesk.base.arrays import Indices
from svmdesk.document.scene import Scene
from svmdesk.readout.columns import Column, Style
from svmdesk.readout.rows import Role, Rows
from svmdesk.svm.classes import places
from svmdesk.text import tr
from svmdesk.text.language import spell

# Not translated: they are how our own files are recognized.
CLASSIFIED = (
    ("label", "t", "alpha", "t*f", "xi"),
    ("label", "class", "t", "alpha", "t*f"),
    ("label", "class", "predicted", "support"),
)
UNLABELLED: dict[tuple[str, ...], str] = {
    ("alpha_net", "residual", "xi", "xi_star"): "regression",
    ("alpha", "f", "xi", "role"): "one-class",
}
UNUSED, TARGET = " (unused)", " (target)"  # after a column's name
_ROLES = {Role.UNKNOWN: "", Role.NONE: "none", Role.FREE: "free", Role.BOUND: "bound"}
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

    def cells(column: Column) -> Iterable[str]:
        if column.style is Style.ROLE:
            return map(_ROLES.__getitem__, rows.role[order].tolist())
        return map(number, rows.values(column)[order].tolist())

    headings = [guarded(name) or f"x{k}" for k, name in enumerate(scene.column_names, 1)]
    for k in {*range(len(headings))} - {*scene.model.columns}:
        headings[k] += UNUSED
    if (target := scene.model.target) is not None and target != len(headings) - 1:
        headings[target] += TARGET
    table: list[Iterable[str]] = [
        map(number, values) for values in rows.points.values[order].T.tolist()
    ]
    if scene.model.uses_labels:
        names = {t: guarded(scene.label_text(t)) for t in rows.points.labels}
        headings.append("label")
        table.append(map(names.__getitem__, rows.points.t[order].tolist()))
    others = [column for column in rows.columns[1:] if not column.style.is_coordinate]
    others.sort(key=lambda column: column.style is Style.WEIGHT)  # last, where importing looks
    text = io.StringIO()
    writer = csv.writer(
        text, delimiter=separator, lineterminator="\r\n" if separator == "," else "\n"
    )
    writer.writerow([*headings, *(column.export or column.key for column in others)])
    writer.writerows(zip(*table, *map(cells, others), strict=True))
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
    names = dict(
        zip(
            (Style.ACROSS, Style.UP),
            (scene.column_names[k] for k in scene.outlook.plane),
            strict=True,
        )
    )
    for column in rows.columns:
        heading = f"${spell(column.latex)}$" if column.latex else latex_text(tr(column.heading))
        name, texts = names.get(column.style), rows.texts(column, everything)
        body = [f"${latex_number(t)}$" if t[-1].isdigit() else latex_text(t) for t in texts]
        table.append([f"{heading} ({latex_text(name)})" if name else heading, *body])
    heading, *body = (" & ".join(line) + r" \\" for line in zip(*table, strict=True))
    aside = f"% The model has {len(scene.model.features)} features; only the axes are listed."
    lines = [
        *[aside] * (not scene.plane_shows_model),
        rf"\begin{{tabular}}{{{'r' * (len(table) - 1)}l}}",
        r"\hline",
        heading,
        r"\hline",
        *body,
        r"\hline",
    ]
    return "\n".join([*lines, r"\end{tabular}", ""]).encode()


def as_libsvm(scene: Scene) -> bytes:
    points, model = scene.points, scene.model
    if model.target is not None:
        truths = list(map(repr, model.truth(points).tolist()))
    elif scene.has_several_classes:
        truths = list(map(str, places(points.t) + 1))
    else:
        truths = list(map("{:+.0f}".format, scene.drawn_classes(points.t).tolist()))
    line = " ".join(["{}", *(f"{k + 1}:{{!r}}" for k in range(len(model.features)))])
    columns = points.columns(model.features).T.tolist()
    if points.weights is not None:  # the format has none, and other readers skip a comment
        line, columns = line + " # weight {!r}", [*columns, points.weights.tolist()]
    return "".join(map(f"{line}\n".format, truths, *columns)).encode()
