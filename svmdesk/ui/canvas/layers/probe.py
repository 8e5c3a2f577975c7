"""From the pointer, a line to each support vector, as heavy as its term in f(x)."""

import numpy as np

from svmdesk.text import numbers
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme

_MOST = 80


def draw(stage: Stage) -> None:
    solved, pointer = stage.binary, stage.pointer
    if (
        not (stage.shows("probe") and solved and solved.fit.b is not None)
        or pointer is None
        or not (solved.scene.places_are_inputs and stage.scene.places_are_inputs)
    ):
        return
    x = solved.scene.embedding.inputs(stage.projection.to_data(pointer)[None])
    if np.isnan(x).any():
        return
    rows, terms = solved.fit.terms(x[0])
    largest, colours = np.abs(terms).max(initial=0), theme.current()
    if not np.isfinite(largest):
        return
    for k in np.abs(terms).argsort()[-_MOST:] if largest else ():
        if (share := abs(terms[k]) / largest) > 0.01:
            colour = theme.faded(
                colours.of_class(stage.scene.sides[int(terms[k] < 0)]), 0.3 + 0.6 * share
            )
            stage.painter.setPen(theme.pen(colour, 0.6 + 6 * share))
            stage.painter.drawLine(pointer, stage.projection.point(*solved.scene.places[rows[k]]))
    parts = terms[terms > 0].sum(), -terms[terms < 0].sum(), solved.fit.decision(x)[0]
    up, down, f = (numbers.figure(v if abs(v) > solved.fit.resolution else 0) for v in parts)
    text = f"f = {up} − {down} + b = {f}"
    stage.label(text, pointer, 12, (1, -1))
