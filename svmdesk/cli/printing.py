"""A report as text or as JSON."""

import textwrap
from collections.abc import Iterator

import msgspec
import numpy as np

from svmdesk.analysis.report import Report
from svmdesk.analysis.rows import COLUMNS
from svmdesk.analysis.summary import STATUS_NAMES
from svmdesk.analysis.trace import Trace
from svmdesk.analysis.tuning import Tuning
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


def as_data(report: Report) -> dict[str, object]:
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
    return {
        "status": str(fit.status),
        **{name: getattr(fit, name) for name in (*scalars, "alpha_is_unique")},
        "w": None if fit.w is None else fit.w.tolist(),
        "standardize": scene.model.scaling and scene.model.scaling._asdict(),
        "explanations": list(explanations(report)),
        "points": [
            dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)
        ],
    }


def print_json(data: object) -> None:
    print(msgspec.json.encode(data).decode())  # NaN becomes null


def _steps(trace: Trace) -> Iterator[tuple[list[int], float]]:
    return zip(trace.entries["pair"][1:].tolist(), trace.entries["dual"][1:].tolist(), strict=True)


def trace_as_data(trace: Trace | None) -> dict[str, object]:
    steps = [{"i": i, "j": j, "dual": dual} for (i, j), dual in _steps(trace)] if trace else []
    return {"trace": steps, "trace_truncated": bool(trace and not trace.is_complete)}


def trace_as_text(trace: Trace) -> str:
    lines = [f"{tr('Step'):>6} {'i':>6} {'j':>6}  {tr('Dual')}"]
    lines += [
        f"{k:6} {i + 1:6} {j + 1:6}  {dual:.10g}"
        for k, ((i, j), dual) in enumerate(_steps(trace), 1)
    ]
    lines += [] if trace.is_complete else [tr("Plain SMO has not converged by here.")]
    return "\n\n" + "\n".join(lines)


def tuning_as_data(tuning: Tuning) -> dict[str, object]:
    name, best = tuning.parameter.name if tuning.parameter else "gamma", None
    values = list(tuning.values) if tuning.parameter else [None]
    if cell := tuning.best:
        best = {
            "C": tuning.C[cell[0]],
            name: values[cell[1]],
            "accuracy": float(tuning.score[cell]),
        }
    return {
        "C": tuning.C,
        name: values,
        "accuracy": tuning.score.tolist(),
        "best": best,
        "folds": tuning.folds,
    }


def tuning_as_text(tuning: Tuning) -> str:
    parameter = tuning.parameter
    table = [
        [
            "C",
            *(
                f"{parameter.symbol} = {numbers.exact(v)}" if parameter else ""
                for v in tuning.values
            ),
        ]
    ]
    table += [
        [numbers.exact(C), *map(tuning.text, row)]
        for C, row in zip(tuning.C, tuning.score, strict=True)
    ]
    width = max(len(cell) for row in table for cell in row)
    lines = ["  ".join(cell.rjust(width) for cell in row) for row in table]
    return "\n".join([tuning.title, "", *lines, "", tuning.verdict])
