"""Homework as PDF: a sheet to write on, and a separate one of full solutions."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from svmdesk.teaching.exam.notation import Remark, Step
from svmdesk.teaching.practice.problem import Exercise, coordinates, step
from svmdesk.text import tr
from svmdesk.ui.export.pages import TEXT_HEIGHT, TEXT_WIDTH, flowed_pdf
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import write
from svmdesk.ui.painting.graph_paper import MOST_NUMBERED, GraphPaper
from svmdesk.ui.painting.prose import ProseBlock, blocks_of

_TEXT, _LINE, _GRID, _ROOM, _HEADING = 13, 20, 270, 20, 40  # pixels
_LISTED = 12  # as many points as fit beside the grid


def _titled(*parts: str) -> str:
    return "  ·  ".join(filter(None, parts))


def _gap(height: float) -> ProseBlock:
    return ProseBlock(height, lambda painter, corner: None)


def _heading(text: str, beside: str = "") -> ProseBlock:
    def paint(painter: QPainter, corner: QPointF) -> None:
        area = QRectF(corner, QSizeF(TEXT_WIDTH / 2, 34))
        write(painter, area.adjusted(0, 0, 0 if beside else area.width(), 0), text, 20, bold=True)
        write(painter, area.translated(area.width() + 30, 8), beside, _TEXT)

    return ProseBlock(_HEADING, paint)


def _picture(problem: Exercise, is_solved: bool, painter: QPainter, corner: QPointF) -> None:
    scene = problem.scene
    paper = GraphPaper(scene, QRectF(corner, QSizeF(_GRID + 20, _GRID)))
    paper.rule(painter)
    if is_solved and problem.shows_optimum:
        if problem.film:
            paper.curves(painter, scene, theme.pen(theme.current().ghost, 2), margins=False)
        paper.solution(painter, problem.film[-1] if problem.film else scene)
    if is_solved or len(scene.points) > MOST_NUMBERED:
        is_removed = is_solved and problem.film and problem.film[-1].points is not scene.points
        paper.points(painter, hollow=problem.marked if is_removed else ())
    lines = coordinates(scene) if len(scene.points) <= _LISTED else []
    if is_solved and problem.film:
        lines += ["", tr("The pale line is the boundary before the change.")]
    area = QRectF(corner + QPointF(_GRID + 36, 16), QSizeF(TEXT_WIDTH - _GRID - 36, _LINE))
    for k, line in enumerate(lines):
        write(painter, area.translated(0, k * _LINE), line, _TEXT, wrap=False)


def _statement(number: int, problem: Exercise, is_solved: bool) -> list[ProseBlock]:
    title = _titled(tr("Problem {n}", n=number), problem.title)
    words = problem.question.splitlines()
    if _LISTED < len(problem.scene.points) <= MOST_NUMBERED:
        words.append(";   ".join(coordinates(problem.scene)))
    asked = Step("question", title, [Remark(line, ()) for line in words])
    picture = ProseBlock(_GRID + 6, partial(_picture, problem, is_solved))
    return [*blocks_of([asked], TEXT_WIDTH, _TEXT), picture]


def _blanks(problem: Exercise) -> list[ProseBlock]:
    texts = [
        f"{blank.caption}:  {'  /  '.join(blank.choices)}"
        if blank.choices
        else f"{blank.caption}{' =' if blank.is_number else ':'} {'_' * 9}"
        for blank in problem.blanks
    ]
    # Choices take a line each, with the number that comes before them.
    lines = [""]
    for blank, text in zip(problem.blanks, texts, strict=True):
        lines[-1] += text + " " * 6
        lines += [""] * bool(blank.choices or lines[-1].count("_" * 9) == 4)

    def paint(line: str, painter: QPainter, corner: QPointF) -> None:
        write(painter, QRectF(corner, QSizeF(TEXT_WIDTH, _LINE)), line.strip(), _TEXT, wrap=False)

    return [ProseBlock(_LINE + 4, partial(paint, line)) for line in lines if line]


def _kept_whole(blocks: list[ProseBlock]) -> list[ProseBlock]:
    """On one page, if they fit on one."""
    if sum(block.height for block in blocks) > TEXT_HEIGHT - _HEADING:
        return blocks
    return [block._replace(stays_with_next=True) for block in blocks[:-1]] + blocks[-1:]


@theme.on_white()
def sheet_of(problems: Sequence[Exercise], variant: str = "") -> bytes:
    blocks = [_heading(_titled(tr("Homework"), variant), f"{tr('Your name')}: {'_' * 28}")]
    for number, problem in enumerate(problems, 1):
        above, below = _statement(number, problem, False), _blanks(problem)
        used, page = sum(block.height for block in above + below), TEXT_HEIGHT - _HEADING - 1
        share = page if problem.is_long or used + _ROOM > page / 2 else page / 2
        blocks += _kept_whole([*above, _gap(max(_ROOM, share - used)), *below])
    return flowed_pdf(blocks)


@theme.on_white()
def solutions_of(problems: Sequence[Exercise], variant: str = "") -> bytes:
    blocks = [_heading(_titled(tr("Solutions"), variant))]
    for number, problem in enumerate(problems, 1):
        steps = [*problem.solution(), *[step(tr("Answer"), problem.answer)] * bool(problem.blanks)]
        blocks += _kept_whole(_statement(number, problem, True))
        blocks += [*blocks_of(steps, TEXT_WIDTH, _TEXT), _gap(30)]
    return flowed_pdf(blocks)
