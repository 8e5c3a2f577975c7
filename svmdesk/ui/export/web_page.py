"""A document as one web page, which needs no network and no solver: its figures are made here."""

import base64
import hashlib
import io
from collections.abc import Sequence
from contextlib import closing
from html import escape

from PySide6.QtCore import QSize

from svmdesk.document.scene import Scene
from svmdesk.studies.sweep import Sweep
from svmdesk.tasks.catalogue import solving
from svmdesk.tasks.task import Outcome
from svmdesk.teaching.catalogue import VIEWS, replaces_canvas
from svmdesk.text import printable, tr
from svmdesk.text.language import language
from svmdesk.text.resources import RESOURCES
from svmdesk.ui.export.captions import full_caption_of
from svmdesk.ui.export.figures import FigureExport, Layout, as_pillow, fitted, natural_size
from svmdesk.ui.export.handout import WORKED, hides_solution, main_view, view_of
from svmdesk.ui.export.running import Export, aside, call_aside, part
from svmdesk.ui.look import theme
from svmdesk.ui.painting.rich_text import as_html

SUFFIX = ".html"
_CANVAS = Layout(QSize(1200, 1000), page_width=540)  # its text can still be read on a phone
_PANELS = Layout(QSize(1200, 1800), page_width=620)


def _words(text: str) -> str:
    """Notes or an answer."""
    return f'<div class="words">{as_html(text)}</div>'


def _layout(view: str, scene: Scene) -> Layout:
    if replaces_canvas(view):
        return fitted(_PANELS, view, scene)
    return _CANVAS if view == "canvas" else Layout(natural_size(view, scene) * 1.5)


def _picture(outcome: Outcome, view: str, reveals: bool, description: str) -> Export[str]:
    layout = _layout(view, outcome.scene)
    with closing(FigureExport(outcome, layout, view, reveals=reveals)) as figure:
        if figure.wrong_task:
            return ""
        image, content = (yield from figure.imaging()), io.BytesIO()
    yield from call_aside(lambda: as_pillow(image).save(content, "WEBP", quality=88, method=1))
    return (
        f'<img width="{image.width()}" height="{image.height()}" alt="{escape(description)}" '
        f'src="data:image/webp;base64,{base64.b64encode(content.getvalue()).decode()}">'
    )


def _figure(
    outcome: Outcome, reveals: bool, attributes: str = "", view: str = "canvas"
) -> Export[str]:
    text = yield from call_aside(lambda: full_caption_of(outcome, not reveals, view))
    picture = yield from _picture(outcome, view, reveals, text.partition("\n")[0] or tr("Panels"))
    return f"<figure{attributes}>{picture}<figcaption>{escape(text)}</figcaption></figure>"


def _slider(own: Outcome) -> Export[str]:
    """It stands above the figures, so that captions of different lengths do not move it."""
    sweep, figures, outcome = Sweep.usual(own.scene), [], None
    start, labels = sweep.place_of(own.scene), [escape(sweep.label(v)) for v in sweep.values]
    for k, scene in enumerate(sweep.scenes(own.scene)):
        outcome = own if k == start else (yield from aside(solving(scene, outcome)))
        attributes = f' data-label="{labels[k]}"' + " hidden" * (k != start)
        figures.append((yield from part(_figure(outcome, True, attributes), k, len(labels))))
    return (
        f'<div class="sweep"><label><output>{labels[start]}</output><input type="range" min="0" '
        f'max="{len(labels) - 1}" value="{start}" autocomplete="off" '
        f'aria-label="{escape(sweep.parameter.title)}"></label>{"".join(figures)}</div>'
    )


def _view(outcome: Outcome, view: str) -> Export[str]:
    picture = yield from _picture(outcome, view, True, tr(VIEWS[view].title))
    return f'<div class="{"tall" if VIEWS[view].is_tall else "wide"}">{picture}</div>'


def _solution(outcome: Outcome) -> Export[str]:
    shown = yield from _slider(outcome) if len(outcome.scene.points) else _figure(outcome, True)
    if (main := main_view(outcome.scene)) != "canvas":
        shown += yield from _figure(outcome, True, view=main)
    if (view := view_of(outcome, is_hidden=False)) and view != WORKED:
        shown += yield from _view(outcome, view)
    return shown


def _section(number: int, scene: Scene, with_answers: bool) -> Export[str]:
    shown = _words(scene.notes) if scene.notes else ""
    answer = _words(scene.answer) if scene.answer and with_answers else ""
    if not scene.is_text:
        outcome = yield from aside(solving(scene))
        if hides_solution(scene):
            shown += yield from _figure(outcome, reveals=False, view=main_view(scene))
            answer += (yield from _solution(outcome)) if with_answers else ""
        else:
            shown += yield from _solution(outcome)
        if with_answers and view_of(outcome, is_hidden=False) == WORKED:
            answer += yield from _view(outcome, WORKED)
    if answer:
        shown += f"<details><summary>{escape(tr('Answer'))}</summary>{answer}</details>"
    heading = f"<h2>{number}. {escape(printable(scene.title))}</h2>"
    return f'<section id="scene-{number}">{heading}{shown}</section>\n'


def web_page(scenes: Sequence[Scene], title: str, with_answers: bool = False) -> Export[bytes]:
    sections, title = [], escape(printable(title))
    with theme.on_white():
        for k, scene in enumerate(scenes):
            sections.append((yield from part(_section(k + 1, scene, with_answers), k, len(scenes))))
    style, script = ((RESOURCES / f"web/page.{kind}").read_text("utf-8") for kind in ("css", "js"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
    policy += f"script-src 'sha256-{digest}'"
    return (
        f'<!doctype html>\n<html lang="{language()}"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title><style>{style}</style></head>\n"
        f"<body><h1>{title}</h1>\n{''.join(sections)}<script>{script}</script></body></html>\n"
    ).encode(errors="replace")
