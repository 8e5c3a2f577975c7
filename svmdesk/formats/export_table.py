"""The table as text for other programs."""

from svmdesk.analysis.rows import Rows
from svmdesk.document.scene import Scene
from svmdesk.solver.types import Indices


def as_clipboard_text(scene: Scene, rows: Rows, order: Indices) -> str:
    keys = ("x1", "x2", "t", "alpha", "score", "xi", "hinge")
    columns = [rows.values(key)[order].tolist() for key in keys]
    lines = [keys, *([f"{v:.17g}" if v == v else "" for v in row] for row in zip(*columns, strict=True))]
    return "".join("\t".join(line) + "\n" for line in lines)
