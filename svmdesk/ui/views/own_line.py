"""A line of the student's own, scored live, and then set beside the optimum."""

import math

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QHBoxLayout, QSlider, QWidget

from svmdesk.document import edits
from svmdesk.document.scene import Line
from svmdesk.teaching.own_line import first_line, natural_reach, score_line
from svmdesk.text import numbers, tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import LEFT, RIGHT, button, label, set_quietly
from svmdesk.ui.painting.drawing import write
from svmdesk.ui.panels.controls.coordinates import LineEditor
from svmdesk.ui.views.charting import below, columns
from svmdesk.ui.views.sheet import Sheet

_NOTCHES = 40  # per decade


class OwnLine(Sheet):
    name = "line"

    def build(self) -> None:
        self._adjusting = object()  # a run of small changes is undone as one

    def _unit(self) -> float:
        return natural_reach(self.workspace.scene)

    def _set(self, line: Line, merge_key: object = None) -> None:
        self.workspace.edit(lambda scene: edits.set_line(scene, line), merge_key)

    def obstacle(self) -> str:
        return self.wrong_task()

    def controls(self) -> list[QWidget]:
        def scale(notch: int) -> None:
            if line := self.workspace.own_line:
                reach = math.copysign(self._unit() / 10 ** (notch / _NOTCHES), line.reach)
                self._set(line._replace(reach=reach), self._adjusting)

        def follow() -> None:
            self.reveal.setText(tr("Reveal") if self.workspace.hides_answers else tr("Hide"))
            if line := self.workspace.own_line:
                set_quietly(
                    self.slider, round(_NOTCHES * math.log10(self._unit() / abs(line.reach)))
                )

        def type_line() -> None:
            if line := self.workspace.own_line:
                editor = LineEditor(self.workspace, line, self)
                editor.move(self.mapToGlobal(self.rect().topLeft()))
                editor.show()

        typing = self.typing = button(tr("Type w, b…"), type_line)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(-_NOTCHES, _NOTCHES)
        self.slider.setAccessibleName(tr("Scale w and b"))
        self.slider.valueChanged.connect(scale)
        row = QHBoxLayout(scaling := QWidget())
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(label(tr("Scale w and b")))
        self.slider.setMinimumWidth(140)
        row.addWidget(self.slider)
        self.reveal = button("", lambda: self.workspace.reveal(self.workspace.hides_answers))
        self.followed.connect(follow)
        return [
            self.reveal,
            button(tr("Reset"), lambda: self._set(first_line(self.workspace.scene))),
            typing,
            scaling,
        ]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Left and Right turn the line; Up and Down slide it."""
        scene, keys = self.workspace.scene, Qt.Key
        turn, slide = {
            keys.Key_Left: (1, 0),
            keys.Key_Right: (-1, 0),
            keys.Key_Up: (0, 1),
            keys.Key_Down: (0, -1),
        }.get(keys(event.key()), (0, 0))
        if (turn or slide) and (line := self.workspace.own_line):
            start, end = scene.axes_scaling.forward(np.array([line.start, line.end])) @ [1, 1j]
            half = (end - start) / 2 * np.exp(0.02j * turn)
            middle = (start + end) / 2 + 0.1j * slide * self._unit() * half / abs(half)
            ends = scene.axes_scaling.back(
                np.array([[z.real, z.imag] for z in (middle - half, middle + half)])
            ).tolist()
            self._set(Line(tuple(ends[0]), tuple(ends[1]), line.reach), self._adjusting)

    def table(self) -> list[tuple[str, str, str]]:
        scene, solved, shown = self.workspace.scene, self.workspace.binary, numbers.figure
        assert self.workspace.own_line
        own, best = (
            score_line(scene.binary or scene, self.workspace.own_line),
            ["?" if self.workspace.hides_answers else numbers.DASH] * 6,
        )
        if solved and solved.fit.f is not None:
            counts = np.count_nonzero(solved.rows["xi"]), np.count_nonzero(solved.rows.is_error)
            texts = [solved.figures[key].text for key in ("w", "b", "width", "primal")]
            best = [*texts[:3], *map(str, counts), texts[3]]
        captions = (
            "w",
            "b",
            tr("Margin width"),
            tr("Violations"),
            tr("Training errors"),
            tr("Primal"),
        )
        mine = (
            f"({shown(round(own.w[0], 12))}, {shown(round(own.w[1], 12))})",
            *(shown(own.b), shown(own.width), str(np.count_nonzero(own.violates)), str(own.errors)),
            tr("infeasible") if own.primal is None else shown(own.primal),
        )
        return list(zip(captions, mine, best, strict=True))

    def paint(self, painter: QPainter, area: QRectF) -> None:
        colours, cells = theme.current(), columns(area, 0.8, 1, 1, gap=8)
        rows, height = (
            [("", tr("Your line"), tr("Optimum")), *self.table()],
            min(36.0, area.height() / 10),
        )
        for k, row in enumerate(rows):
            top = area.top() + k * height
            painter.fillRect(
                QRectF(area.left(), round(top + height), area.width(), 1), colours.rule
            )
            for cell, text, colour in zip(
                cells, row, (colours.muted, colours.own, colours.ink), strict=True
            ):
                colour = colours.bad if text == tr("infeasible") else colour
                first = cell is cells[0]
                box = QRectF(cell.left(), top, cell.width(), height)
                write(
                    painter,
                    box,
                    text,
                    14 if first else 16,
                    colour,
                    k in (0, 6),
                    LEFT if first else RIGHT,
                )
        if self.workspace.scene.model.hard:
            goal = tr("Make the margin as wide as you can, with no point inside it.")
        else:
            goal = tr("Make the primal, ½‖w‖² + C Σξ, as small as you can.")
        how = tr(
            "Drag the diamonds. Scaling w and b together moves the ±1 lines and leaves the "
            "boundary."
        )
        write(
            painter, below(area, area.top() + 7 * height + 12), f"{goal} {how}", 15, colours.muted
        )
