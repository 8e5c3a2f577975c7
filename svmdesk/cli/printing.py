"""Results as text or as JSON."""

import json
import re
import textwrap
from collections.abc import Iterator

import msgspec
import numpy as np

from svmdesk.document.scene import Scene
from svmdesk.formats.importing.scenes import Imported
from svmdesk.readout.coefficients import in_model_terms, in_user_units, input_names
from svmdesk.readout.columns import Style
from svmdesk.studies.trace import Trace
from svmdesk.studies.tuning import Tuning
from svmdesk.tasks.task import Outcome
from svmdesk.teaching.queries import Answer, answer_to
from svmdesk.text import numbers, printable, tr
from svmdesk.text.language import columns_of


def explanations(outcome: Outcome, only_urgent: bool = False) -> Iterator[str]:
    for notice in outcome.notices:
        if notice.urgent or not only_urgent:
            yield f"{notice.text} {tr(notice.remedy.advice)}" if notice.remedy else notice.text


def _answers(outcome: Outcome) -> list[Answer]:
    return [answer_to(outcome, query) for query in outcome.scene.queries]


def _w_by_feature(outcome: Outcome) -> Iterator[str]:
    """Where the figure has no room for all of w."""
    scene, fit = outcome.scene, outcome.fit
    if "w" not in outcome.figures or not (own := in_model_terms(scene, fit)) or len(own.w) <= 3:
        return
    theirs, names = in_user_units(scene, fit), input_names(scene)
    vectors = {"w": own.w} | ({"user_w": theirs.w} if theirs else {})
    table = [[outcome.figures[key].caption, *map(numbers.figure, w)] for key, w in vectors.items()]
    yield "\n".join(
        "  ".join([*(" " * (16 - columns_of(cell)) + cell for cell in cells), name]).rstrip()
        for name, *cells in zip(["", *names], *table, strict=True)
    )


def _columns(scene: Scene, imported: Imported | None) -> tuple[list[str], str | None]:
    """The names of the features, and of the label or target."""
    names = [name or f"x{k}" for k, name in enumerate(scene.column_names, 1)]
    label = "label" if scene.model.uses_labels else None
    if imported:
        names[: len(imported.columns)] = [column.title for column in imported.columns]
        label = imported.label.title if imported.label and label else label
    target = scene.model.target
    return [names[k] for k in scene.model.features], label if target is None else names[target]


def as_text(outcome: Outcome, imported: Imported | None = None) -> str:
    heading = list(outcome.heading())
    features, label = _columns(outcome.scene, imported)
    heading.append((tr("Features"), printable(", ".join(features))))
    heading += [(tr("To predict"), printable(label))] if label else []
    if outcome.fit.has_solution:
        heading += [
            (each.caption, f"{each.text} {each.reason}".strip())
            for each in outcome.figures.values()
        ]
    heading += [(f"? {each.place}", each.text) for each in _answers(outcome)]
    width = max(columns_of(caption) for caption, _ in heading)
    parts = [
        "\n".join(
            f"{caption}{' ' * (width - columns_of(caption))}  {text}" for caption, text in heading
        )
    ]
    parts += [
        textwrap.fill(text, 88 * len(text) // columns_of(text)) for text in explanations(outcome)
    ]
    parts += _w_by_feature(outcome)
    everything, table = np.arange(len(outcome.scene.points)), []
    for column in outcome.rows.columns:
        texts = [tr(column.heading), *outcome.rows.texts(column, everything)]
        wide = columns_of(texts[0]) - len(texts[0])
        width = max(len(texts[0]) + wide, *map(len, texts))
        aligned = [texts[0].rjust(width - wide), *(text.rjust(width) for text in texts[1:])]
        table.append(texts if column.style is Style.ROLE else aligned)
    return "\n\n".join([*parts, "\n".join(map("  ".join, zip(*table, strict=True)))])


def as_data(outcome: Outcome, imported: Imported | None = None) -> dict[str, object]:
    scene = outcome.scene
    names = {t: scene.label_text(t) for t in scene.points.labels}
    is_labelled = scene.model.uses_labels or any(scene.class_names)
    columns = {
        "x1": scene.places[:, 0].tolist(),
        "x2": scene.points.columns(scene.outlook.plane)[:, 1].tolist(),
        "x": scene.points.columns(scene.model.features).tolist(),
        "label": [names[t] if is_labelled else None for t in scene.points.t.tolist()],
        **outcome.points_as_json(),
    }
    return {
        "status": str(outcome.status),
        **outcome.as_json(),
        "columns": dict(zip(("features", "label"), _columns(scene, imported), strict=True)),
        "standardize": scene.model.scaling and scene.model.scaling._asdict(),
        "map": scene.model.feature_map and scene.model.feature_map.text,
        "queries": [
            {"x": each.x, "f": each.f, "prediction": each.prediction} for each in _answers(outcome)
        ],
        "explanations": list(explanations(outcome)),
        "points": [
            dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)
        ],
    }


def print_json(data: object) -> None:
    text = msgspec.json.encode(data).decode()  # NaN becomes null
    # Escaped to ASCII, since PowerShell decodes a pipe in the console's code page.
    print(re.sub(r"[^\x00-\x7f]+", lambda found: json.dumps(found[0])[1:-1], text))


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
    measure = tuning.measure.name
    if cell := tuning.best:
        best = {
            tuning.option.name: tuning.C[cell[0]],
            name: values[cell[1]],
            measure: float(tuning.score[cell]),
        }
    return {
        tuning.option.name: tuning.C,
        name: values,
        measure: tuning.score.tolist(),
        "best": best,
        "folds": tuning.folds,
        "leave_one_out": tuning.plan.leaves_one_out,
        "error_bound": tuning.bound.tolist(),
        "predicts_one_class": tuning.is_one_class.tolist(),
    }


def tuning_as_text(tuning: Tuning) -> str:
    parameter = tuning.parameter
    table = [
        [
            tuning.option.title,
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
    remarks = filter(None, (tuning.verdict, tuning.about_bound, tuning.caution))
    return "\n".join([tuning.title, "", *lines, "", *remarks])
