"""A report as text or as JSON."""

import textwrap
from collections.abc import Iterator

import msgspec
import numpy as np

from svmdesk.analysis.report import Report
from svmdesk.analysis.rows import COLUMNS
from svmdesk.analysis.summary import STATUS_NAMES
from svmdesk.text import numbers, printable, tr


def explanations(report: Report, only_urgent: bool = False) -> Iterator[str]:
    for notice in report.notices:
        if notice.urgent or not only_urgent:
            yield f"{notice.text} {tr(notice.remedy.advice)}" if notice.remedy else notice.text


def _heading(report: Report) -> Iterator[tuple[str, str]]:
    scene, model = report.scene, report.scene.model
    settings = [
        f"{p.symbol} = {numbers.exact(model.kernel.values[p.name])}"
        for p in model.kernel.parameters
    ]
    margin = tr("Hard margin") if model.hard else f"C = {numbers.exact(model.C)}"
    yield tr("Status"), tr(STATUS_NAMES[report.fit.status])
    yield tr("Kernel"), ", ".join([tr(model.kernel.title), *settings, margin])
    if scene.has_class_names:
        yield tr("Classes"), printable(f"{scene.legend_text(1)}, {scene.legend_text(-1)}")
    if report.fit.f is not None:
        for figure in report.figures.values():
            yield figure.caption, f"{figure.text} {figure.reason}".strip()


def as_text(report: Report) -> str:
    heading = list(_heading(report))
    width = max(len(caption) for caption, _ in heading)
    parts = ["\n".join(f"{caption:{width}}  {text}" for caption, text in heading)]
    parts += [textwrap.fill(text, 88) for text in explanations(report)]
    everything, table = np.arange(len(report.scene.points)), []
    for column in COLUMNS:
        texts = [tr(column.heading), *report.rows.texts(column.key, everything)]
        width = max(map(len, texts))
        table.append(texts if column.key == "role" else [text.rjust(width) for text in texts])
    return "\n\n".join([*parts, "\n".join(map("  ".join, zip(*table, strict=True)))])


def as_json(report: Report) -> str:
    scene, fit, rows = report.scene, report.fit, report.rows
    t, names = scene.points.t, {sign: scene.label_text(sign) for sign in (1, -1)}
    f = t * rows.score + 0.0
    columns = {
        "x1": scene.points.X[:, 0].tolist(),
        "x2": scene.points.X[:, 1].tolist(),
        "label": [names[sign] for sign in t.tolist()],
        "prediction": [names.get(sign) for sign in np.sign(f).tolist()],
        "t": t.astype(int).tolist(),
        "f": f.tolist(),
        "alpha": rows.alpha.tolist(),
        "xi": rows.xi.tolist(),
        "hinge": rows.hinge.tolist(),
    }
    scalars = ("b", "b_interval", "margin_width", "primal", "dual", "kkt_violation", "steps")
    result = {
        "status": str(fit.status),
        **{name: getattr(fit, name) for name in (*scalars, "alpha_is_unique")},
        "w": None if fit.w is None else fit.w.tolist(),
        "standardize": scene.model.scaling and scene.model.scaling._asdict(),
        "explanations": list(explanations(report)),
        "points": [
            dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)
        ],
    }
    return msgspec.json.encode(result).decode()  # NaN becomes null
