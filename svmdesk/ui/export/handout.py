"""A document as a PDF: each scene's notes and open view, and a figure that fills the page."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QSize, QSizeF
from PySide6.QtGui import QPageSize, QPainter

from svmdesk.document.scene import Scene
from svmdesk.tasks.catalogue import solving
from svmdesk.tasks.task import Outcome
from svmdesk.teaching.catalogue import VIEWS, replaces_canvas
from svmdesk.teaching.compare.variants import usable_variants
from svmdesk.teaching.exam.notation import Remark, Step
from svmdesk.teaching.exam.working import working_of
from svmdesk.text import printable, tr
from svmdesk.ui.export.captions import full_caption_of
from svmdesk.ui.export.figures import FigureExport, Layout, fitted, natural_size, writing_pdf
from svmdesk.ui.export.pages import TEXT_HEIGHT, TEXT_WIDTH
from svmdesk.ui.export.running import Export, Slices, aside, call_aside, part
from svmdesk.ui.look import theme
from svmdesk.ui.painting.prose import ProseBlock, blocks_of, box_of, flowed, text_block
from svmdesk.ui.painting.rich_text import rich_blocks
from svmdesk.workspace.workspace import Workspace

WORKED = "worked"  # the view that is an answer in itself
_EDGE, _GAP, _TEXT = 60, 12, 14
_HEIGHTS = range(820, 249, -10)  # of a scene's figure
_PANELS_HEIGHTS = range(820, 499, -40)  # in less, their text would be too small


@dataclass(frozen=True)
class _Figure:
    """Stands for a block's `paint`: a figure is drawn in steps, when its page is reached."""

    outcome: Outcome
    view: str
    layout: Layout
    size: QSize  # on the page

    def __call__(self, painter: QPainter, corner: QPointF) -> None:
        """It leaves its room blank."""

    @property
    def block(self) -> ProseBlock:
        return ProseBlock(self.size.height() + _GAP, self)


def hides_solution(scene: Scene) -> bool:
    return Workspace(lambda job: None, [scene]).hides_answers


def main_view(scene: Scene) -> str:
    """As in the window, panels take the canvas's place. Each has its own solution, or hides it."""
    view = scene.outlook.view
    return view if replaces_canvas(view) and usable_variants(scene) else "canvas"


def view_of(outcome: Outcome, is_hidden: bool) -> str | None:
    """The view beside the canvas, unless it needs a solution that is missing or hidden."""
    view, has_answers = outcome.scene.outlook.view, outcome.fit.has_solution and not is_hidden
    applies = view in VIEWS and not (
        VIEWS[view].fills_window
        or VIEWS[view].replaces_canvas
        or VIEWS[view].obstacle(outcome.scene)
    )
    return view if applies and (has_answers or view == "line") else None


def _formulas(outcome: Outcome) -> list[Step]:
    """What the Formulas view shows."""
    solved, steps = outcome.binary or outcome, []
    values = solved.formula_values()
    for formula in solved.task.formulas(solved.scene):
        value = values.get(formula.name, "")
        lines = [("", line) for line in formula.lines]
        if formula.name == outcome.scene.outlook.derivation:
            lines += [(reason.words, reason.line) for reason in formula.derivation]
        remarks = [Remark(words, tuple(term.latex for term in line)) for words, line in lines]
        remarks[0] = remarks[0]._replace(words=formula.title + f": {value}" * bool(value))
        steps.append(Step(formula.name, "", remarks))
    return steps


def _working(outcome: Outcome) -> list[Step]:
    working = working_of(outcome)
    return list(working.steps) if working else []


_IN_PROSE = {"formulas": _formulas, WORKED: _working}  # as figures, their text would be tiny


def _typesetting(outcome: Outcome, view: str) -> Slices[list[Step]]:
    steps = _IN_PROSE[view](outcome)
    for piece in (piece for step in steps for remark in step.remarks for piece in remark.latex):
        yield box_of(piece)
    return steps


def _view_blocks(outcome: Outcome, view: str, with_answers: bool) -> Export[list[ProseBlock]]:
    if view in _IN_PROSE:
        steps = yield from aside(_typesetting(outcome, view))
        # The window too shows only the working's first step, until more is asked for.
        return blocks_of(
            steps[:1] if view == WORKED and not with_answers else steps, TEXT_WIDTH, _TEXT
        )
    size = natural_size(view, outcome.scene) if VIEWS[view].is_tall else QSize(980, 330)
    shrink = min(TEXT_WIDTH / size.width(), 420 / size.height())
    return [_Figure(outcome, view, Layout(size), size * shrink).block]


def _height(blocks: Sequence[ProseBlock]) -> float:
    return sum(block.height for block in blocks)


def _scene_blocks(
    above: list[ProseBlock], scene: Scene, outcome: Outcome | None, with_answers: bool
) -> Export[list[ProseBlock]]:
    above, below = above + rich_blocks(scene.notes, TEXT_WIDTH, _TEXT), []
    if scene.answer and with_answers:
        below = [
            text_block(tr("Answer"), TEXT_WIDTH, _TEXT, is_title=True),
            *rich_blocks(scene.answer, TEXT_WIDTH, _TEXT),
        ]
    if not outcome:
        return above + below
    is_hidden = hides_solution(scene) and not with_answers
    main = main_view(scene)
    if view := view_of(outcome, is_hidden):
        below = (yield from _view_blocks(outcome, view, with_answers)) + below
    words = yield from call_aside(lambda: full_caption_of(outcome, is_hidden, main))
    below = [text_block(words, TEXT_WIDTH, _TEXT - 2), *below]

    def with_figure(height: int) -> list[ProseBlock]:
        layout = Layout(QSize(int(TEXT_WIDTH), height), int(TEXT_WIDTH))
        if main != "canvas":
            page_width = max(layout.page_width, fitted(layout, main, scene).page_width)
            layout = layout._replace(page_width=page_width)
        figure = _Figure(outcome, main, layout, layout.size)
        return [*above, figure.block._replace(stays_with_next=True), *below]

    heights = _HEIGHTS if main == "canvas" else _PANELS_HEIGHTS
    # The tallest figure that adds no page.
    return min(map(with_figure, heights), key=lambda blocks: len(flowed(blocks, TEXT_HEIGHT)))


def handout(scenes: Sequence[Scene], with_answers: bool = False) -> Export[bytes]:
    """A scene that is text alone, or that runs on a little, shares its page with the next."""
    pages: list[list[ProseBlock]] = []
    blocks: list[ProseBlock] = []

    def paint(painter: QPainter, number: int) -> Export[None]:
        top = float(_EDGE)
        for block in pages[number]:
            block.paint(painter, QPointF(_EDGE, top))
            if isinstance(shown := block.paint, _Figure):
                painter.save()
                painter.translate(_EDGE + (TEXT_WIDTH - shown.size.width()) / 2, top + _GAP)
                figure = FigureExport(shown.outcome, shown.layout, shown.view, reveals=with_answers)
                try:
                    with closing(figure):
                        yield from figure.painting(painter, shown.size, vector=True)
                finally:
                    painter.restore()
            top += block.height

    with theme.on_white():
        for k, scene in enumerate(scenes):
            outcome = None if scene.is_text else (yield from aside(solving(scene)))
            title = text_block(f"{k + 1}. {printable(scene.title)}", TEXT_WIDTH, 20, is_title=True)
            blocks = yield from _scene_blocks([*blocks, title], scene, outcome, with_answers)
            if outcome or k + 1 == len(scenes):
                pages, blocks = pages + flowed(blocks, TEXT_HEIGHT), []
            if outcome and k + 1 < len(scenes) and _height(pages[-1]) < TEXT_HEIGHT / 3:
                blocks = pages.pop()
            yield (k + 1) / len(scenes) / 2
        paper, size = QPageSize(QPageSize.PageSizeId.A4), QSizeF(TEXT_WIDTH, TEXT_HEIGHT)
        size += QSizeF(2 * _EDGE, 2 * _EDGE)
        return (yield from part(writing_pdf(paper, size, len(pages), paint), 1, 2))
