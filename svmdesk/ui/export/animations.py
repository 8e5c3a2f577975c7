"""A sweep of a parameter, a run of SMO and a turn of the lift, as animated GIFs."""

import io
import math
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QSize

from svmdesk.document.scene import Scene
from svmdesk.formats.files import FileError
from svmdesk.studies.sweep import Sweep
from svmdesk.studies.trace import tracing
from svmdesk.tasks.catalogue import solving
from svmdesk.tasks.task import Outcome
from svmdesk.teaching.catalogue import VIEWS
from svmdesk.text import numbers, tr
from svmdesk.ui.export.captions import caption_of, model_of
from svmdesk.ui.export.figures import FigureExport, Layout, as_pillow
from svmdesk.ui.export.running import Export, aside, call_aside, part
from svmdesk.ui.views.lift import LiftView
from svmdesk.workspace.transient import Spotlight

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIX = ".gif"
_MOST_STEPS, _TURN_FRAMES = 60, 48
_LONGEST_SIDE = 2000  # every frame is kept until the file is written
_REST = 1200  # milliseconds, on the first and the last frame


def _check(size: QSize, obstacle: str = "") -> None:
    if obstacle:
        raise FileError(obstacle)
    if max(size.width(), size.height()) > _LONGEST_SIDE:
        raise FileError(tr("An animation has at most {most} pixels a side.", most=_LONGEST_SIDE))


def _with_palette(image: "Image") -> "Image":
    """Half of it goes to the commonest colours, for a smooth tint, and half to rare ones' hues."""
    from PIL import ImageChops
    from PIL.Image import Quantize, fromarray

    half, methods = 128, (Quantize.MEDIANCUT, Quantize.MAXCOVERAGE)
    common, rare = both = [image.quantize(half, method) for method in methods]
    errors = [np.array(ImageChops.difference(image, e.convert("RGB")).convert("L")) for e in both]
    frame = fromarray(np.where(errors[0] <= errors[1], np.array(common), np.array(rare) + half))
    frame.putpalette(b"".join(bytes(e.getpalette() or ()).ljust(3 * half, b"\0") for e in both))
    return frame


def _frame(figure: FigureExport) -> Export["Image"]:
    image = yield from figure.imaging()
    return (yield from call_aside(lambda: _with_palette(as_pillow(image))))


def _only_frame(figure: FigureExport) -> Export["Image"]:
    with closing(figure):
        _check(figure.size, figure.wrong_task)
        return (yield from _frame(figure))


def _gif(frames: Sequence["Image"], pause: int, rest: int = _REST) -> Export[bytes]:
    pauses, content = [pause] * len(frames), io.BytesIO()
    pauses[0] = pauses[-1] = max(pause, rest)
    yield from call_aside(
        lambda: frames[0].save(
            content, "GIF", append_images=frames[1:], duration=pauses, loop=0, optimize=False
        )
    )
    return content.getvalue()


def sweeping(scene: Scene, sweep: Sweep, layout: Layout, view: str = "canvas") -> Export[bytes]:
    _check(layout.size)
    frames, outcome = [], None
    for k, each in enumerate(scenes := sweep.scenes(scene)):
        outcome = yield from aside(solving(each, outcome))
        caption = yield from call_aside(partial(caption_of, outcome, is_brief=True))
        figure = FigureExport(outcome, layout._replace(caption=caption), view, reveals=True)
        frames.append((yield from part(_only_frame(figure), k, len(scenes) + 1)))
    return (yield from _gif(frames, min(700, max(100, 5000 // len(frames)))))


def _solved(scene: Scene, view: str, layout: Layout) -> Export[Outcome]:
    _check(layout.size, VIEWS[view].obstacle(scene))
    outcome = yield from aside(solving(scene))
    _check(layout.size, "" if outcome.has_solution else caption_of(outcome).splitlines()[-1])
    return outcome


def stepping(scene: Scene, layout: Layout) -> Export[bytes]:
    """Of a long run, more of the early steps are shown, since they change the most."""
    outcome = yield from _solved(scene, "smo", layout)
    assert scene.binary
    trace, frames = (yield from aside(tracing(scene.binary))), []
    steps = list(range(trace.steps + 1))
    if trace.steps > _MOST_STEPS:
        steps = [0, *np.unique(np.geomspace(1, trace.steps, _MOST_STEPS).round()).astype(int)]
    for number, k in enumerate(steps):
        fit = yield from aside(trace.stepper.fit_at(trace.beta_after(k)))
        total = f"{trace.steps:,}" + "+" * (not trace.is_complete)
        step, dual = tr("Step {k:,} of {total}", k=k, total=total), trace.entries["dual"][k]
        caption = f"{model_of(outcome)}\nSMO: {step}  ·  {tr('Dual')} {numbers.figure(dual)}"
        shown = yield from call_aside(outcome.showing(fit).read_out)
        figure = FigureExport(shown, layout._replace(caption=caption), reveals=True)
        ids = trace.scene.points.ids[trace.entries["pair"][k]].tolist() if k else []
        figure.workspace.transient.spotlight = Spotlight(points=tuple(ids), names=("i", "j"))
        frames.append((yield from part(_only_frame(figure), number, len(steps) + 1)))
    if not trace.is_complete:
        caption = f"{model_of(outcome)}\n{tr('Finished from step {k:,}', k=trace.steps)}"
        figure = FigureExport(outcome, layout._replace(caption=caption), reveals=True)
        frames.append((yield from _only_frame(figure)))
    return (yield from _gif(frames, min(900, max(200, 9000 // len(frames)))))


def turning(scene: Scene, layout: Layout) -> Export[bytes]:
    """The lift of one feature is flat, so it rises instead."""
    outcome, frames = (yield from _solved(scene, "lift", layout)), []
    with closing(FigureExport(outcome, layout, "lift", reveals=True)) as figure:
        yield from figure.preparing()
        view = figure.view
        assert isinstance(view, LiftView)
        _check(layout.size, view.obstacle())
        is_flat = len(figure.workspace.extra("lift").names) == 2
        for k in range(_TURN_FRAMES):
            view.turn += math.tau / _TURN_FRAMES
            view.risen = k / (_TURN_FRAMES - 1) if is_flat else 1.0
            frames.append((yield from part(_frame(figure), k, _TURN_FRAMES + 1)))
    return (yield from _gif(frames, 100, _REST * is_flat))
