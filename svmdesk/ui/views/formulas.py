"""The formulas, each beside its present value. A derivation unfolds on a click."""

import math
from collections.abc import Hashable, Iterator
from functools import cache

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from svmdesk.readout.formulas import Formula, Term
from svmdesk.tasks.catalogue import task_of
from svmdesk.teaching.typesetting import typeset
from svmdesk.text import tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import LEFT, RIGHT
from svmdesk.ui.painting.drawing import write
from svmdesk.ui.views.charting import below, columns
from svmdesk.ui.views.sheet import Sheet
from svmdesk.workspace.transient import Spotlight

_GAP, _FOOT = 5, 24
_LINK_WIDTH = 56


@cache
def _renderer(svg: bytes) -> QSvgRenderer:
    return QSvgRenderer(QByteArray(svg))


@cache
def _pixmap(svg: bytes, scale: float) -> QPixmap:
    size = _renderer(svg).viewBoxF().size() * scale
    pixmap = QPixmap(math.ceil(size.width()), math.ceil(size.height()))
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        _renderer(svg).render(painter, QRectF(QPointF(), size))
    return pixmap


def _typesetting(
    listed: list[Formula], colour: str
) -> Iterator[tuple[list[Formula], dict[str, bytes]] | None]:
    svgs = {}
    main = [line for formula in listed for line in formula.lines]
    for lines in (main, [step.line for formula in listed for step in formula.derivation]):
        for term in (term for line in lines for term in line):
            svgs[term.latex] = typeset(term.latex, colour)
            yield None
        yield listed, dict(svgs)


class Formulas(Sheet):
    name = "formulas"

    def build(self) -> None:
        self.terms: list[tuple[QRectF, str]] = []  # where each was last painted, and its overlay
        self.links: list[tuple[QRectF, str]] = []

    def obstacle(self) -> str:
        return self.wrong_task() or (
            "" if self.study.findings and not self.is_stale else tr("Typesetting…")
        )

    def study_key(self) -> Hashable:
        scene = self.workspace.scene.binary or self.workspace.scene
        model = scene.model
        return (
            None
            if self.wrong_task()
            else (
                model.hard,
                model.kernel.name,
                model.task,
                scene.weights is None,
                model.feature_map is None,
            )
        )

    def work(self) -> Iterator[object]:
        scene = self.workspace.scene
        return _typesetting(
            task_of(scene.binary or scene).formulas(scene.binary or scene),
            theme.current().ink.name(),
        )

    def _line(self, painter: QPainter, area: QRectF, terms: list[Term]) -> None:
        svgs = [self.study.findings[1].get(term.latex) for term in terms]
        if None in svgs:
            return
        boxes = [_renderer(svg).viewBoxF() for svg in svgs]
        fit = min(1.0, area.width() / sum(box.width() + _GAP for box in boxes), area.height() / 26)
        fit, x = math.floor(20 * fit) / 20, area.left()  # few sizes, so that few pixmaps are kept
        for term, svg, box in zip(terms, svgs, boxes, strict=True):
            corner = QPointF(round(x), round(area.center().y() + (6 + box.top()) * fit))
            target = QRectF(corner, box.size() * fit)
            if term.overlay:
                self.terms.append((target.adjusted(-2, -3, 2, 3), term.overlay))
            if term.overlay and term.overlay == self.workspace.transient.spotlight.term:
                painter.fillRect(self.terms[-1][0], theme.current().selected)
            if self.is_vector:
                _renderer(svg).render(painter, target)
            else:
                ratio = painter.deviceTransform().m11()
                pixmap = _pixmap(svg, fit * ratio)
                painter.drawPixmap(
                    QRectF(corner, pixmap.size().toSizeF() / ratio), pixmap, pixmap.rect()
                )
            x += (box.width() + _GAP) * fit

    def _card(self, painter: QPainter, area: QRectF, formula: Formula, link: str) -> None:
        colours, values = theme.current(), self.workspace.extra(self.name) or {}
        heading = QRectF(area.left(), area.top(), area.width(), 19)
        title = heading.adjusted(0, 0, -_LINK_WIDTH * self.is_interactive, 0)
        write(painter, title, formula.title, 14, colours.muted, bold=True, wrap=False)
        if self.is_interactive:
            write(painter, heading, link, 13, colours.accent, align=RIGHT)
            self.links.append((heading, formula.name))
        height = min(32.0, (area.height() - 40) / 2)
        for k, line in enumerate(formula.lines):
            self._line(
                painter,
                QRectF(area.left(), area.top() + 18 + k * height, area.width(), height),
                line,
            )
        value = QRectF(area.left(), area.top() + 18 + 2 * height, area.width(), 20)
        write(painter, value, values.get(formula.name, ""), 15, colours.accent, align=LEFT)

    def paint(self, painter: QPainter, area: QRectF) -> None:
        self.terms, self.links = [], []
        listed, body = self.study.findings[0], area.adjusted(0, 0, 0, -_FOOT)
        if unfolded := next(
            (f for f in listed if f.name == self.workspace.scene.outlook.derivation), None
        ):
            card, reasons, lines = columns(body, 1, 0.9, 1.1, gap=28)
            self._card(painter, card, unfolded, tr("▴ fold"))
            height = min(52.0, body.height() / len(unfolded.derivation))
            for k, step in enumerate(unfolded.derivation):
                top = body.top() + k * height
                write(
                    painter,
                    QRectF(reasons.left(), top, reasons.width(), height),
                    f"{k + 1}. {step.words}",
                    15,
                    align=LEFT,
                )
                self._line(painter, QRectF(lines.left(), top, lines.width(), height), step.line)
        else:
            for k, formula in enumerate(listed):
                cell = columns(body, 1, 1, 1, gap=28)[k % 3]
                cell.setHeight(body.height() / 2 - 3)
                self._card(
                    painter,
                    cell.translated(0, k // 3 * (body.height() / 2 + 1)),
                    formula,
                    tr("why? ▾"),
                )
        self._footer(painter, below(area, body.bottom() + 2))

    def _footer(self, painter: QPainter, area: QRectF) -> None:
        space, colours = self.workspace, theme.current()
        solved, chosen = space.binary or space.outcome, space.selection[:1]
        painter.fillRect(QRectF(area.left(), area.top(), area.width(), 1), colours.rule)
        row = solved.scene.points.rows(chosen)[0] if solved and len(chosen) else -1
        if solved and solved.fit.f is not None and row >= 0:
            write(painter, area.adjusted(0, 2, 0, 0), solved.about_point(row), 15, align=LEFT)
        elif self.is_interactive:
            text = super().obstacle() or tr(
                "Hover over a term to see it on the canvas. Select a point to see its KKT case."
            )
            write(painter, area.adjusted(0, 2, 0, 0), text, 13, colours.muted, align=LEFT)

    def point_at(self, position: QPointF | None) -> None:
        found = [name for area, name in self.terms if position and area.contains(position)]
        self.workspace.light(Spotlight(found[0] if found else ""))
        on_link = position is not None and any(area.contains(position) for area, _ in self.links)
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if on_link else Qt.CursorShape.ArrowCursor
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Left and Right go through the derivations."""
        if self.study.findings and (
            by := {Qt.Key.Key_Right: 1, Qt.Key.Key_Left: -1}.get(Qt.Key(event.key()))
        ):
            names = ["", *(formula.name for formula in self.study.findings[0])]
            unfolded = self.workspace.scene.outlook.derivation
            at = names.index(unfolded) if unfolded in names else 0
            self.workspace.set_outlook(derivation=names[(at + by) % len(names)])

    def press_at(self, position: QPointF) -> None:
        for area, name in self.links:
            if area.contains(position):
                is_unfolded = name == self.workspace.scene.outlook.derivation
                self.workspace.set_outlook(derivation="" if is_unfolded else name)
