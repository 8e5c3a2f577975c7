"""Views as PNG, SVG and PDF. A figure is drawn by the same code as the view in the window."""

import io
import math
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import shiboken6
from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

from svmdesk.document import edits
from svmdesk.document.scene import Scene
from svmdesk.formats.files import FileError
from svmdesk.tasks.task import Outcome
from svmdesk.teaching.catalogue import VIEWS
from svmdesk.text import tr
from svmdesk.ui.canvas.canvas_plot import CanvasPlot
from svmdesk.ui.export.running import Export, aside, call_aside, part, run_through
from svmdesk.ui.look import theme
from svmdesk.ui.look.listening import stop_listening
from svmdesk.ui.painting.drawing import write
from svmdesk.ui.painting.plot import Plot
from svmdesk.ui.painting.repainter import Repainter
from svmdesk.ui.painting.svg import SvgFile
from svmdesk.ui.views.catalogue import kind_of, sheet_for
from svmdesk.ui.views.sheet import Sheet
from svmdesk.workspace.results import Job, Phase, Result
from svmdesk.workspace.worker import pictured
from svmdesk.workspace.workspace import Workspace

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIXES = (".png", ".svg", ".pdf")
SIDES = (200, 8000)
_CANVAS_SIZE = (800, 600)
_MOST_OBLONG = 6
_NARROWEST_SHEET = 980  # any less, and the columns of a wide view run into each other
_CROWDED = 2000  # points: any more take so long to draw that the window would stall


class Layout(NamedTuple):
    size: QSize  # in pixels
    page_width: int = 0  # it is laid out as if so wide: the narrower, the larger its text
    inches: float = 0.0  # its width in print
    caption: str = ""


def natural_size(view: str, scene: Scene) -> QSize:
    """Whatever its size in pixels, a figure is laid out with about this many."""
    if view not in VIEWS:
        return QSize(*_CANVAS_SIZE)
    return kind_of(view).page_for(scene, QSize(*VIEWS[view].figure_size))


def fitted(room: Layout, view: str, scene: Scene) -> Layout:
    """A view as large as the room allows, with text as near to the room's size as it can have."""
    page = kind_of(view).page_for(scene, room.size * (room.page_width / room.size.width()))
    size = page.scaled(room.size, Qt.AspectRatioMode.KeepAspectRatio)
    return Layout(size, page.width(), room.inches * size.width() / room.size.width())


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
    """A hidden copy of a view at the figure's size. Whoever makes one closes it."""

    def __init__(
        self,
        outcome: Outcome,
        size: QSize | Layout,
        view: str = "canvas",
        live: Workspace | None = None,
        sheet: Sheet | None = None,
        reveals: bool = False,
    ) -> None:
        """`live` and `sheet` are the window's own, if there is one. The figure imitates them.

        `reveals` shows a solution that the scene hides.
        """
        self.layout = size if isinstance(size, Layout) else Layout(size)
        natural, size = natural_size(view, outcome.scene), self.layout.size
        self.size, self._is_prepared = size, False
        scale = math.sqrt(natural.width() * natural.height() / (size.width() * size.height()))
        scale = self.layout.page_width / size.width() or scale
        if view in VIEWS and not (VIEWS[view].is_tall or VIEWS[view].replaces_canvas):
            scale = max(scale, _NARROWEST_SHEET / size.width())
        self.page = size * scale
        self._foot = (44 if self.page.width() > 600 else 56) * bool(self.layout.caption)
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
        self._view.resize(self.page - QSize(0, self._foot))
        self._view.show()
        if scene.in_margin_plane:  # the solution frames it
            space.accept(Result(jobs[-1], Phase.DRAFT, outcome))
        self._view.settle_layout()
        space.solve()
        self._result = Result(jobs[-1], Phase.DRAFT, outcome)
        if isinstance(self._view, Sheet):
            space.accept(self._result)
            self.wrong_task = self._view.wrong_task()
            self._view.study.key = self._view.wanted_study
            if sheet:
                self._view.imitate(sheet)
            elif self._view.study.key is not None:
                self._study = self._view.work()

    @property
    def view(self) -> Plot:
        return self._view

    @property
    def workspace(self) -> Workspace:
        return self._workspace

    def preparing(self, vector: bool = False) -> Export[None]:
        """The arithmetic, which is done once."""

        def studying() -> Generator[None, None, deque[object]]:
            findings = deque[object](maxlen=1)
            for value in self._study:
                findings.extend([] if value is None else [value])
                yield
            return findings

        if self._is_prepared:
            return
        job = self._result.job
        if job.viewport and not vector:  # a vector file has no pixels but those of its page
            detail = min(1.5, max(1.0, self.size.width() / self.page.width()))
            width, height = (round(side * detail) for side in job.viewport[1:])
            job = replace(job, viewport=job.viewport._replace(width=width, height=height))
        result = yield from aside(pictured(replace(self._result, job=job), exact=True))
        findings, self._is_prepared = (yield from aside(studying())), True
        self._workspace.accept(result)
        if isinstance(self._view, Sheet):
            study = self._view.study
            study.findings = findings.pop() if findings else study.findings
            self._view.follow()

    def painting(self, painter: QPainter, size: QSize, vector: bool) -> Export[None]:
        yield from self.preparing(vector)
        view, is_crowded = self._view, len(self._workspace.scene.points) > _CROWDED
        view.is_vector, view.has_foreground, page = vector, not is_crowded, view.page
        painter.save()
        try:
            painter.scale(*[size.width() / page.width()] * 2)
            if self._foot:
                foot = QRectF(0, page.height() - 1, page.width(), self._foot + 1)
                painter.fillRect(foot, theme.current().paper)
                write(painter, foot.adjusted(12, 3, -12, -3), self.layout.caption, 14)
            view.render_to(painter, page)
            if is_crowded:  # the axes are Qt's widgets, but the rest is plain painting
                yield from call_aside(lambda: view.paint_foreground(painter, page))
        finally:
            painter.restore()

    def close(self) -> None:
        stop_listening(self._view)
        self._view.hide()
        self._view.deleteLater()

    def imaging(self) -> Export[QImage]:
        image = QImage(self.size, QImage.Format.Format_RGB32)
        image.fill(theme.current().paper)
        with QPainter(image) as painter:
            yield from self.painting(painter, self.size, vector=False)
        return image

    def prepare(self) -> "FigureExport":
        run_through(self.preparing())
        return self

    def paint(self, painter: QPainter, size: QSize, vector: bool) -> None:
        """At once, and then it is closed."""
        with closing(self):
            run_through(self.painting(painter, size, vector))

    def image(self) -> QImage:
        """At once, and then it is closed."""
        with closing(self):
            return run_through(self.imaging())


def as_pillow(image: QImage) -> "Image":
    from PIL import Image

    return Image.frombytes("RGB", (image.width(), image.height()), image.constBits(), "raw", "BGRX")


def _resolution() -> int:
    """The axes' text is scaled by the ratio of the device's resolution to the screen's."""
    return round(QApplication.primaryScreen().logicalDotsPerInch())


def _ending(painter: QPainter) -> Export[None]:
    """This writes the file. The destructor ends it as `end` would, but lets the window run."""
    return call_aside(lambda: shiboken6.delete(painter))


def _abandon(painter: QPainter) -> None:
    if shiboken6.isValid(painter):
        painter.end()


def writing_pdf(
    paper: QPageSize, size: QSizeF, pages: int, paint: Callable[[QPainter, int], Export[None]]
) -> Export[bytes]:
    """Each page is painted as if it had `size` pixels."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setResolution(_resolution())
    pdf.setCreator("svmdesk")
    pdf.setPageSize(paper)
    pdf.setPageMargins(QMarginsF())
    painter = QPainter(pdf)
    try:
        painter.scale(pdf.width() / size.width(), pdf.width() / size.width())
        for number in range(pages):
            if number:
                yield from call_aside(pdf.newPage)
            yield from part(paint(painter, number), number, pages)
        yield from _ending(painter)
    finally:
        _abandon(painter)
    return bytes(buffer.data().data())


def as_pdf(
    paper: QPageSize, size: QSizeF, pages: int, paint: Callable[[QPainter, int], None]
) -> bytes:
    def painting(painter: QPainter, number: int) -> Export[None]:
        paint(painter, number)
        yield 1.0

    return run_through(writing_pdf(paper, size, pages, painting))


def _png(figure: FigureExport) -> Export[bytes]:
    image, content = (yield from figure.imaging()), io.BytesIO()
    dots = figure.size.width() / figure.layout.inches if figure.layout.inches else _resolution()
    yield from call_aside(
        lambda: as_pillow(image).save(content, "PNG", compress_level=2, dpi=(dots, dots))
    )
    return content.getvalue()


def _printed_size(figure: FigureExport) -> QSizeF:
    """In inches."""
    return QSizeF(figure.page) * (figure.layout.inches / figure.page.width() or 1 / _resolution())


def _svg(figure: FigureExport) -> Export[bytes]:
    svg, size = SvgFile(), _printed_size(figure) * _resolution()
    svg.setResolution(_resolution())
    svg.setSize(size.toSize())
    svg.setViewBox(QRectF(0, 0, figure.page.width(), figure.page.height()))
    svg.setTitle("svmdesk")
    svg.setDescription("")
    painter = QPainter(svg)
    try:
        yield from figure.painting(painter, figure.page, vector=True)
        yield from _ending(painter)
    finally:
        _abandon(painter)
    return (yield from call_aside(lambda: svg.text().encode()))


def encoding(figures: Sequence[FigureExport], suffix: str) -> Export[bytes]:
    """Several figures become the pages of a PDF. They are closed afterwards."""

    def paint(painter: QPainter, number: int) -> Export[None]:
        return figures[number].painting(painter, first.page, vector=True)

    first, exactly = figures[0], QPageSize.SizeMatchPolicy.ExactMatch
    try:
        if suffix != ".pdf":
            return (yield from (_png if suffix == ".png" else _svg)(first))
        paper = QPageSize(_printed_size(first), QPageSize.Unit.Inch, "", exactly)
        return (yield from writing_pdf(paper, QSizeF(first.page), len(figures), paint))
    finally:
        for figure in figures:
            figure.close()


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
    return run_through(encoding(figures, suffix))
