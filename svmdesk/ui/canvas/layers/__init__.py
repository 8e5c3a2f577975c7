"""The canvas's layers. Each is a function of a `Stage`."""

import logging
from collections.abc import Callable, Sequence
from importlib import import_module

from svmdesk.teaching.catalogue import OVERLAYS
from svmdesk.ui.canvas.layers import (
    annotations,
    band,
    conflict,
    contours,
    ghosts,
    graph,
    highlight,
    kernel_row,
    margin_width,
    other_boundaries,
    own_line,
    picture,
    plane_caption,
    points,
    queries,
    rings,
    stacks,
    test_points,
    tint,
    tube,
    violators,
)
from svmdesk.ui.canvas.stage import Stage

_log = logging.getLogger(__name__)


def _overlays(behind_points: bool) -> list[Callable[[Stage], None]]:
    """Each is called whether or not it is switched on, since some also show unasked."""
    names = (
        each.painter or each.name
        for each in OVERLAYS.values()
        if each.is_behind_points == behind_points
    )
    return [import_module(f"{__name__}.{name}").draw for name in dict.fromkeys(names)]


# From back to front.
LAYERS = (
    tint.draw,
    tube.draw,
    band.draw,
    ghosts.draw_behind,
    contours.draw_behind,
    graph.draw,
    *_overlays(behind_points=True),
    test_points.draw,
    highlight.draw_behind,
    rings.draw_crosses,
    stacks.draw,
    rings.draw,
    points.draw,
    ghosts.draw_in_front,
    contours.draw_in_front,
    other_boundaries.draw,
    violators.draw,
    conflict.draw,
    margin_width.draw,
    ghosts.draw_names,
    plane_caption.draw,
    *_overlays(behind_points=False),
    highlight.draw,
    own_line.draw,
    kernel_row.draw,
    queries.draw,
    test_points.draw_over_cards,
    points.draw_over_cards,
    annotations.draw,
    picture.draw,
)


def draw_layers(stages: Sequence[Stage], fail: Callable[[Exception], None]) -> None:
    """Each layer on all the stages in turn, while its code is in the processor's cache."""
    for layer in LAYERS:
        for stage in stages:
            try:
                layer(stage)
            except Exception as error:  # the other layers, and so the points, are still drawn
                _log.exception("A layer failed")
                fail(error)
            stage.end_layer()
