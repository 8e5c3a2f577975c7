"""A document as a PDF: a page for each scene, with its notes and its open view."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPageSize, QPainter

from svmdesk.tasks.task import Outcome
from svmdesk.teaching.catalogue import VIEWS
from svmdesk.text import numbers, printable, tr
from svmdesk.ui.export import figures
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import write

_PAGE, _MARGIN, _GAP = QSizeF(794, 1123), 50, 14  # A4


def _lines(text: str) -> str:
    return "\n".join(map(printable, text.splitlines()))


def _view_of(outcome: Outcome, is_hidden: bool) -> str | None:
    """The open view, unless it needs a solution that is missing or hidden."""
    view, has_answers = outcome.scene.outlook.view, outcome.fit.has_solution and not is_hidden
    is_of_scene = view in VIEWS and not VIEWS[view].fills_window
    return view if is_of_scene and (has_answers or view == "line") else None


class Handout:
    """Like a figure: `prepare` may run on any thread."""

    @theme.on_white()
    def __init__(self, outcomes: Sequence[Outcome], with_answers: bool = False) -> None:
        self._pages, self._with_answers = [], with_answers
        for outcome in outcomes:
            drawn = [figures.FigureExport(outcome, QSize(800, 540), reveals=with_answers)]
            if view := _view_of(outcome, drawn[0].hides_answers):
                size = figures.natural_size(view) if VIEWS[view].is_tall else QSize(980, 330)
                figure = figures.FigureExport(outcome, size, view, reveals=with_answers)
                if figure.wrong_task:
                    figure.close()
                else:
                    drawn.append(figure)
            self._pages.append((outcome, drawn))

    def prepare(self) -> "Handout":
        for _, drawn in self._pages:
            for figure in drawn:
                figure.prepare()
        return self

    def _paint(self, painter: QPainter, number: int) -> None:
        (outcome, drawn), colours = self._pages[number], theme.current()
        scene, area = outcome.scene, QRectF(0, 0, _PAGE.width(), _PAGE.height())
        painter.fillRect(area, colours.paper)
        area.adjust(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        area.setTop(
            write(painter, area, f"{number + 1}. {printable(scene.title)}", 24, bold=True) + _GAP
        )
        if scene.notes:
            area.setTop(
                write(painter, area.adjusted(0, 0, 0, -420), _lines(scene.notes), 15) + _GAP
            )
        if scene.answer and self._with_answers:
            foot = area.adjusted(0, area.height() - max(90, min(len(scene.answer) // 3, 220)), 0, 0)
            write(
                painter,
                foot,
                f"{tr('Answer')}: {_lines(scene.answer)}",
                13,
                colours.muted,
                align=Qt.AlignmentFlag.AlignBottom,
            )
            area.setBottom(foot.top())
        listed, remarks = [f"{tr('Kernel')}: {outcome.task.describe(scene.model)}"], []
        if not drawn[0].hides_answers:
            listed += [
                f"{each.caption} {each.text}"
                for each in outcome.figures.values()
                if each.text != numbers.DASH
            ]
            remarks = [notice.text for notice in outcome.notices if notice.urgent]
        summary = "  ·  ".join(part.replace(" ", "\u00a0") for part in listed)
        area.setTop(write(painter, area, "\n".join([summary, *remarks]), 12, colours.muted) + _GAP)
        sizes = [
            QSizeF(figure.page) * min(1, area.width() / figure.page.width()) for figure in drawn
        ]
        shrink = min(1.0, (area.height() - _GAP) / sum(size.height() for size in sizes))
        for figure, size in zip(drawn, sizes, strict=True):
            painter.save()
            painter.translate(area.center().x() - size.width() * shrink / 2, area.top())
            figure.paint(painter, (size * shrink).toSize(), vector=True)
            painter.restore()
            area.setTop(area.top() + size.height() * shrink + _GAP)

    @theme.on_white()
    def encode(self) -> bytes:
        return figures.as_pdf(
            QPageSize(QPageSize.PageSizeId.A4), _PAGE, len(self._pages), self._paint
        )
