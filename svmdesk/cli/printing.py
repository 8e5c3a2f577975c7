"""Results as text or as JSON."""

import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import msgspec
import numpy as np

from svmdesk.readout.summary import STATUS_NAMES
from svmdesk.studies.trace import Trace
from svmdesk.studies.tuning import Tuning
from svmdesk.svm.classes import REST, SCHEMES
from svmdesk.tasks.outcome import Outcome
from svmdesk.text import numbers, tr
from svmdesk.text.language import columns_of

if TYPE_CHECKING:
    from svmdesk.svm.fit import Fit


def explanations(outcome: Outcome, only_urgent: bool = False) -> Iterator[str]:
    for notice in outcome.notices:
        if notice.urgent or not only_urgent:
            yield f"{notice.text} {tr(notice.remedy.advice)}" if notice.remedy else notice.text


def _heading(outcome: Outcome) -> Iterator[tuple[str, str]]:
    scene, model = outcome.scene, outcome.scene.model
    yield tr("Status"), tr(STATUS_NAMES[outcome.fit.status])
    yield tr("Kernel"), model.description
    if outcome.ensemble or (scene.has_class_names and not outcome.regression):
        title = tr(SCHEMES[model.multiclass]) if outcome.ensemble else tr("Classes")
        yield (
            title,
            ", ".join(map(scene.legend_text, scene.points.labels if outcome.ensemble else (1, -1))),
        )
    if scene.problem:
        yield tr("Sub-problem"), scene.problem_text(scene.problem)
    if outcome.shown_fit.has_solution:
        for figure in outcome.figures.values():
            yield figure.caption, f"{figure.text} {figure.reason}".strip()


def as_text(outcome: Outcome) -> str:
    heading = list(_heading(outcome))
    width = max(columns_of(caption) for caption, _ in heading)
    parts = [
        "\n".join(
            f"{caption}{' ' * (width - columns_of(caption))}  {text}" for caption, text in heading
        )
    ]
    parts += [
        textwrap.fill(text, 88 * len(text) // columns_of(text)) for text in explanations(outcome)
    ]
    everything, table = np.arange(len(outcome.scene.points)), []
    for column in outcome.rows.columns:
        texts = [tr(column.heading), *outcome.rows.texts(column.key, everything)]
        wide = columns_of(texts[0]) - len(texts[0])
        width = max(len(texts[0]) + wide, *map(len, texts))
        aligned = [texts[0].rjust(width - wide), *(text.rjust(width) for text in texts[1:])]
        table.append(texts if column.key == "role" else aligned)
    return "\n\n".join([*parts, "\n".join(map("  ".join, zip(*table, strict=True)))])


_SCALARS = (
    "b",
    "b_interval",
    "margin_width",
    "primal",
    "dual",
    "kkt_violation",
    "steps",
    "alpha_is_unique",
)


def _fit_data(fit: "Fit | None") -> dict[str, object]:
    data = {name: getattr(fit, name, None) for name in _SCALARS}
    return data | {"w": None if not fit or fit.w is None else fit.w.tolist()}


def _point_columns(outcome: Outcome) -> dict[str, list[Any]]:
    scene, rows, predicted = outcome.scene, outcome.rows, outcome.predictions.tolist()
    names = {t: scene.label_text(t) for t in {1.0, -1.0, *scene.points.labels}}
    is_labelled = not outcome.regression or any(scene.class_names)
    columns = {
        "x1": scene.points.X[:, 0].tolist(),
        "x2": scene.points.X[:, 1].tolist(),
        "label": [names[t] if is_labelled else None for t in scene.points.t.tolist()],
        "prediction": predicted if outcome.regression else list(map(names.get, predicted)),
    }
    if outcome.regression:
        keys = {
            "alpha": "beta",
            "residual": "residual",
            "xi": "above",
            "xi_star": "below",
            "loss": "hinge",
        }
    elif outcome.ensemble:
        keys = {}
    else:
        columns |= {
            "t": scene.points.t.astype(int).tolist(),
            "f": (scene.points.t * rows.score + 0.0).tolist(),
        }
        keys = {
            key: key for key in ("alpha", "xi", "hinge", *["probability"] * scene.model.probability)
        }
    return columns | {name: rows.values(key).tolist() for name, key in keys.items()}


def as_data(outcome: Outcome) -> dict[str, object]:
    scene, columns = outcome.scene, _point_columns(outcome)
    data = {
        "status": str(outcome.fit.status),
        **_fit_data(None if outcome.ensemble else outcome.fits[0]),
    }
    if outcome.regression:
        data |= {"margin_width": None, "epsilon": scene.model.epsilon}
    if ensemble := outcome.ensemble:
        data["steps"], data["multiclass"] = ensemble.steps, scene.model.multiclass
        data["sub_problems"] = [
            {
                "positive": scene.label_text(first),
                "negative": None if second == REST else scene.label_text(second),
                "status": str(fit.status),
                **_fit_data(fit),
            }
            for (first, second), fit in ensemble.fits.items()
        ]
    if platt := outcome.platt:
        data["platt"] = {
            "slope": platt.slope,
            "shift": platt.shift,
            "cross_validated": platt.is_cross_validated,
        }
    return data | {
        "standardize": scene.model.scaling and scene.model.scaling._asdict(),
        "explanations": list(explanations(outcome)),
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
    lines = [f"{'#':>6} {'i':>6} {'j':>6}  {tr('Dual')}"]
    lines += [
        f"{k:6} {i + 1:6} {j + 1:6}  {dual:.10g}"
        for k, ((i, j), dual) in enumerate(_steps(trace), 1)
    ]
    lines += [] if trace.is_complete else [tr("Plain SMO has not converged by here.")]
    return "\n\n" + "\n".join(lines)


def tuning_as_data(tuning: Tuning) -> dict[str, object]:
    name, best = tuning.parameter.name if tuning.parameter else "gamma", None
    values = list(tuning.values) if tuning.parameter else [None]
    measure = "mean_squared_error" if tuning.is_error else "accuracy"
    if cell := tuning.best:
        best = {
            "C": tuning.C[cell[0]],
            name: values[cell[1]],
            measure: float(tuning.score[cell]),
        }
    return {
        "C": tuning.C,
        name: values,
        measure: tuning.score.tolist(),
        "best": best,
        "folds": tuning.folds,
        "predicts_one_class": tuning.is_one_class.tolist(),
    }


def tuning_as_text(tuning: Tuning) -> str:
    parameter = tuning.parameter
    table = [
        [
            "C",
            *(
                f"{parameter.title} = {numbers.exact(v)}" if parameter else ""
                for v in tuning.values
            ),
        ]
    ]
    table += [
        [numbers.exact(C), *(tuning.text(i, j) for j in range(len(tuning.values)))]
        for i, C in enumerate(tuning.C)
    ]
    width = max(len(cell) for row in table for cell in row)
    lines = ["  ".join(cell.rjust(width) for cell in row) for row in table]
    return "\n".join([tuning.title, "", *lines, "", tuning.verdict, tuning.caution]).rstrip()
