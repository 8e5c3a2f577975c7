"""The table for other programs: CSV, the clipboard, LaTeX and LIBSVM's format."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

import numpy as np

from svmdesk.base.arrays import Indices
from svmdesk.document.scene import Scene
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
REGRESSED = ("alpha_net", "residual", "xi", "xi_star")
_HEADINGS = {"score": "t*f", "beta": "alpha_net", "above": "xi", "below": "xi_star"}
_ROLES = {Role.UNKNOWN: "", Role.NONE: "none", Role.FREE: "free", Role.BOUND: "bound"}
_LATEX_HEADINGS = {
    "number": r"\#",
    "t": "$t$",
    "x1": "$x_1$",
    "x2": "$x_2$",
    "alpha": r"$\alpha$",
    "score": "$t f$",
    "xi": r"$\xi$",
    "beta": r"$\alpha - \alpha^*$",
    "residual": "$t - f$",
    "above": r"$\xi$",
    "below": r"$\xi^*$",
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

    def cells(key: str) -> Iterable[str]:
        if key == "label":
            names = {t: guarded(scene.label_text(t)) for t in rows.points.labels}
            return map(names.__getitem__, rows.points.t[order].tolist())
        if key == "role":
            return map(_ROLES.__getitem__, rows.role[order].tolist())
        values = rows.values(key)[order]
        if key == "predicted":
            values = np.where(np.isnan(values), np.nan, places(np.nan_to_num(values)) + 1)
        return map(number, values.tolist())

    keys = [] if scene.model.is_regression else ["label"]
    keys += [column.key for column in rows.columns[1:] if column.key not in ("x1", "x2")]
    axes = [guarded(name) or f"x{k}" for k, name in enumerate(scene.axis_names, 1)]
    text = io.StringIO()
    writer = csv.writer(
        text, delimiter=separator, lineterminator="\r\n" if separator == "," else "\n"
    )
    writer.writerow([*axes, *(_HEADINGS.get(key, key) for key in keys)])
    writer.writerows(zip(*map(cells, ["x1", "x2", *keys]), strict=True))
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
    for column in rows.columns:
        heading = spell(_LATEX_HEADINGS.get(column.key, "")) or latex_text(tr(column.heading))
        if scene.model.is_regression and column.key in names:
            heading = f"${spell(column.heading)}$"
        name, texts = names.get(column.key), rows.texts(column.key, everything)
        body = [f"${latex_number(t)}$" if t[-1].isdigit() else latex_text(t) for t in texts]
        table.append([f"{heading} ({latex_text(name)})" if name else heading, *body])
    heading, *body = (" & ".join(line) + r" \\" for line in zip(*table, strict=True))
    lines = [
        rf"\begin{{tabular}}{{{'r' * (len(table) - 1)}l}}",
        r"\hline",
        heading,
        r"\hline",
        *body,
        r"\hline",
    ]
    return "\n".join([*lines, r"\end{tabular}", ""]).encode()


def as_libsvm(scene: Scene) -> bytes:
    t, X = scene.points.t, scene.points.X.tolist()
    if scene.model.is_regression:
        return "".join(f"{target!r} 1:{x!r}\n" for x, target in X).encode()
    labels = (
        map(str, places(t) + 1) if scene.has_several_classes else map("{:+.0f}".format, t.tolist())
    )
    return "".join(
        f"{label} 1:{x1!r} 2:{x2!r}\n" for label, (x1, x2) in zip(labels, X, strict=True)
    ).encode()
