"""Views as PNG, SVG and PDF. A figure is drawn by the same code as the view in the window."""

import math
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from svmdesk.analysis.field import field
from svmdesk.analysis.report import Report
from svmdesk.formats.files import FileError
from svmdesk.solver.slices import finish
from svmdesk.text import tr
from svmdesk.ui import theme
from svmdesk.ui.canvas.picture import Picture
from svmdesk.ui.pace import Pace
from svmdesk.workspace.results import Job, Result, Stage
from svmdesk.workspace.workspace import Workspace

SUFFIXES = (".png", ".svg", ".pdf")
DEFAULT_SIZE = (1600, 1200)
SIDES = (200, 8000)
_AREA = 800 * 600  # whatever its size, a figure is laid out like a window with this many pixels


def checked_size(size: tuple[int, int]) -> QSize:
    if not (SIDES[0] <= min(size) and max(size) <= min(SIDES[1], 4 * min(size))):
        raise FileError(
            tr(
                "Each side must be from {least} to {most} pixels, and at most 4 times the other.",
                least=SIDES[0],
                most=SIDES[1],
            )
        )
    return QSize(*size)


def _layout_size(size: QSize) -> QSize:
    return size * math.sqrt(_AREA / (size.width() * size.height()))


class Figure:
    """A hidden copy of a view at the figure's size, with no selection or hover.

    `prepare` evaluates the field, and may run on any thread. The rest is for the GUI thread.
    """

    def __init__(self, report: Report, size: QSize) -> None:
        self._report, self._size = report, size
        self._jobs: list[Job] = []
        self._workspace = Workspace(self._jobs.append, [report.scene])
        self._view = Picture(self._workspace, Pace(self._workspace))
        self._view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self._view.resize(_layout_size(size))
        self._view.show()
        self._view.settle_layout()
        self._result = Result(self._jobs[-1], Stage.EXACT, report)

    def prepare(self) -> "Figure":
        surface, viewport = self._report.surface, self._result.job.viewport
        if surface and viewport:
            detail = min(2.0, max(1.0, self._size.width() / _layout_size(self._size).width()))
            width, height = round(viewport.width * detail), round(viewport.height * detail)
            exact = finish(field(surface, viewport._replace(width=width, height=height), 1))
            self._result = replace(self._result, field=exact)
        return self

    def paint(self, painter: QPainter, size: QSize, vector: bool) -> None:
        """A figure can be painted once."""
        self._workspace.accept(self._result)
        self._view.is_vector = vector
        self._view.render_to(painter, QRectF(0, 0, size.width(), size.height()))
        self._workspace.close()
        self._view.close()
        self._view.deleteLater()

    def image(self) -> QImage:
        image = QImage(self._size, QImage.Format.Format_RGB32)
        image.fill(theme.current().paper)
        with QPainter(image) as painter:
            self.paint(painter, self._size, vector=False)
        return image


def encode_figures(figures: Sequence[Figure], suffix: str, size: QSize) -> bytes:
    """Several figures become the pages of a PDF."""
    buffer, page = QBuffer(), _layout_size(size)
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    # The axes' text is scaled by the ratio of the device's resolution to the screen's.
    resolution = round(QApplication.primaryScreen().logicalDotsPerInch())
    if suffix == ".png":
        figures[0].image().save(buffer, "PNG")  # type: ignore[call-overload]
    elif suffix == ".svg":
        svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        svg.setOutputDevice(buffer)
        svg.setResolution(resolution)
        svg.setSize(page)
        svg.setViewBox(QRectF(0, 0, page.width(), page.height()))
        svg.setTitle("svmdesk")
        svg.setDescription("")
        with QPainter(svg) as painter:
            figures[0].paint(painter, page, vector=True)
    else:
        pdf = QPdfWriter(buffer)
        pdf.setResolution(resolution)
        pdf.setCreator("svmdesk")
        inches = QSizeF(page) / resolution
        pdf.setPageSize(
            QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch)
        )
        pdf.setPageMargins(QMarginsF())
        with QPainter(pdf) as painter:
            for number, figure in enumerate(figures):
                if number:
                    pdf.newPage()
                figure.paint(painter, page, vector=True)
    return bytes(buffer.data().data())


def encode(reports: Sequence[Report], suffix: str, size: QSize) -> bytes:
    return encode_figures([Figure(report, size).prepare() for report in reports], suffix, size)
