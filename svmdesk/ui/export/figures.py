"""Views as PNG, SVG and PDF. A figure is drawn by the same code as the view in the window."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from svmdesk.base.slices import finish
from svmdesk.document import edits
from svmdesk.formats.files import FileError
from svmdesk.tasks.task import Outcome
from svmdesk.teaching.catalogue import VIEWS
from svmdesk.text import tr
from svmdesk.ui.canvas.canvas_plot import CanvasPlot
from svmdesk.ui.look import theme
from svmdesk.ui.look.listening import stop_listening
from svmdesk.ui.painting.plot import Plot
from svmdesk.ui.painting.repainter import Repainter
from svmdesk.ui.views.catalogue import sheet_for
from svmdesk.ui.views.sheet import Sheet
from svmdesk.workspace.results import Job, Phase, Result
from svmdesk.workspace.worker import pictured
from svmdesk.workspace.workspace import Workspace

SUFFIXES = (".png", ".svg", ".pdf")
SIDES = (200, 8000)
_CANVAS_SIZE = (800, 600)
_MOST_OBLONG = 6
_NARROWEST_SHEET = 980  # any less, and the columns of a wide view run into each other


def natural_size(view: str) -> QSize:
    """Whatever its size in pixels, a figure is laid out with about this many."""
    return QSize(*(VIEWS[view].figure_size if view in VIEWS else _CANVAS_SIZE))


def checked_size(size: tuple[int, int]) -> QSize:
    if not (SIDES[0] <= min(size) and max(size) <= min(SIDES[1], _MOST_OBLONG * min(size))):
        raise FileError(
            tr(
                "Each side must be from {least} to {most} pixels, and at most 6 times the other.",
                least=SIDES[0],
                most=SIDES[1],
            )
        )
    return QSize(*size)


class FigureExport:
    """A hidden copy of a view at the figure's size.

    `prepare` does the arithmetic, and may run on any thread. The rest is for the GUI thread.
    """

    def __init__(
        self,
        outcome: Outcome,
        size: QSize,
        view: str = "canvas",
        live: Workspace | None = None,
        sheet: Sheet | None = None,
        reveals: bool = False,
    ) -> None:
        """`live` and `sheet` are the window's own, if there is one. The figure imitates them.

        `reveals` shows a solution that the scene hides.
        """
        natural, self._size = natural_size(view), size
        scale = math.sqrt(natural.width() * natural.height() / (size.width() * size.height()))
        if view in VIEWS and not VIEWS[view].is_tall:
            scale = max(scale, _NARROWEST_SHEET / size.width())
        self.page = size * scale
        scene, jobs = outcome.scene, list[Job]()
        if view in VIEWS:
            scene = edits.set_outlook(scene, view=view)
        space = self._workspace = Workspace(jobs.append, [scene])
        space.transient.reveals_solution = reveals
        self._view: Plot = (
            sheet_for(view, space) if view in VIEWS else CanvasPlot(space, Repainter(space))
        )
        self._view.is_interactive = False
        self.wrong_task = ""  # why the view has nothing to show, if so
        self.hides_answers = space.hides_answers
        self._study: Iterator[object] = iter(())
        if live:
            space.transient.first_line = live.transient.first_line
            space.transient.margin_plane = live.transient.margin_plane
            space.transient.rival, space.transient.spotlight = (
                live.transient.rival,
                live.transient.spotlight._replace(term=""),
            )
            space.select(live.selection if view in VIEWS or space.shows("gram") else [])
        self._view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self._view.resize(self.page)
        self._view.show()
        if scene.in_margin_plane:  # the solution frames it
            space.accept(Result(jobs[-1], Phase.DRAFT, outcome))
        self._view.settle_layout()
        space.solve()
        self._result = Result(jobs[-1], Phase.DRAFT, outcome)
        if isinstance(self._view, Sheet):
            space.accept(self._result)
            self.wrong_task = self._view.wrong_task()
            self._view.study.key = self._view.study_key()
            if sheet:
                self._view.imitate(sheet)
            elif self._view.study.key is not None:
                self._study = self._view.work()

    def prepare(self) -> "FigureExport":
        job = self._result.job
        if job.viewport:
            detail = min(2.0, max(1.0, self._size.width() / self.page.width()))
            width, height = (round(side * detail) for side in job.viewport[1:])
            job = replace(job, viewport=job.viewport._replace(width=width, height=height))
        self._result = finish(pictured(replace(self._result, job=job), exact=True))
        self._findings = deque((value for value in self._study if value is not None), maxlen=1)
        return self

    def paint(self, painter: QPainter, size: QSize, vector: bool) -> None:
        """A figure can be painted once."""
        self._workspace.accept(self._result)
        if isinstance(self._view, Sheet):
            study = self._view.study
            study.findings = self._findings.pop() if self._findings else study.findings
            self._view.follow()
        self._view.is_vector = vector
        self._view.render_to(painter, QRectF(0, 0, size.width(), size.height()))
        self.close()

    def close(self) -> None:
        """Painting does this too."""
        stop_listening(self._view)
        self._view.hide()
        self._view.deleteLater()

    def image(self) -> QImage:
        image = QImage(self._size, QImage.Format.Format_RGB32)
        image.fill(theme.current().paper)
        with QPainter(image) as painter:
            self.paint(painter, self._size, vector=False)
        return image


def _resolution() -> int:
    """The axes' text is scaled by the ratio of the device's resolution to the screen's."""
    return round(QApplication.primaryScreen().logicalDotsPerInch())


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def as_pdf(
    paper: QPageSize, size: QSizeF, pages: int, paint: Callable[[QPainter, int], None]
) -> bytes:
    """Each page is painted as if it had `size` pixels."""
    pdf = QPdfWriter(buffer := _buffer())
    pdf.setResolution(_resolution())
    pdf.setCreator("svmdesk")
    pdf.setPageSize(paper)
    pdf.setPageMargins(QMarginsF())
    with QPainter(pdf) as painter:
        painter.scale(pdf.width() / size.width(), pdf.width() / size.width())
        for number in range(pages):
            if number:
                pdf.newPage()
            paint(painter, number)
    return bytes(buffer.data().data())


def encode_figures(figures: Sequence[FigureExport], suffix: str) -> bytes:
    """Several figures become the pages of a PDF."""
    buffer, page = _buffer(), figures[0].page
    if suffix == ".pdf":
        paper = QPageSize(
            QSizeF(page) / _resolution(),
            QPageSize.Unit.Inch,
            "",
            QPageSize.SizeMatchPolicy.ExactMatch,
        )
        return as_pdf(
            paper,
            QSizeF(page),
            len(figures),
            lambda painter, k: figures[k].paint(painter, page, vector=True),
        )
    if suffix == ".png":
        figures[0].image().save(buffer, "PNG")  # type: ignore[call-overload]
    else:
        svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        svg.setOutputDevice(buffer)
        svg.setResolution(_resolution())
        svg.setSize(page)
        svg.setViewBox(QRectF(0, 0, page.width(), page.height()))
        svg.setTitle("svmdesk")
        svg.setDescription("")
        with QPainter(svg) as painter:
            figures[0].paint(painter, page, vector=True)
    return bytes(buffer.data().data())


def encode(
    outcomes: Sequence[Outcome],
    suffix: str,
    size: QSize,
    view: str = "canvas",
    with_answers: bool = False,
) -> bytes:
    figures = [
        FigureExport(
            outcome, size, view, reveals=with_answers or not outcome.scene.outlook.hides_answers
        )
        for outcome in outcomes
    ]
    if all(figure.wrong_task for figure in figures):
        raise FileError(figures[0].wrong_task)
    return encode_figures([figure.prepare() for figure in figures], suffix)
