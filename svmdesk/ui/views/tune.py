"""The map of a cross-validated score over C and a kernel parameter. A click applies a cell."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QProgressBar, QWidget

from svmdesk.document.planes import with_new_f
from svmdesk.document.scene import Scene
from svmdesk.studies.tuning import Tuning, tune, with_value
from svmdesk.studies.validation import why_not_tunable
from svmdesk.tasks.catalogue import task_of
from svmdesk.text import numbers, tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import CENTRE, LEFT, RIGHT, button
from svmdesk.ui.painting.drawing import put, shades, write
from svmdesk.ui.panels.controls.search_form import SearchForm, tunable
from svmdesk.ui.views.charting import below
from svmdesk.ui.views.sheet import Sheet
from svmdesk.workspace.workspace import Workspace


def why_not_validated(workspace: Workspace) -> str:
    if workspace.hides_answers:
        return tr("The answers are hidden.")
    return workspace.scene.map_fault or why_not_tunable(workspace.scene.binary or workspace.scene)


class Tune(Sheet):
    name, restarts = "tune", False

    def controls(self) -> list[QWidget]:
        def follow() -> None:
            tuning: Tuning | None = self.study.findings
            self.run.setText(tr("Cancel") if self.study.is_running else tr("Run again"))
            self.run.setEnabled(not self.obstacle())
            self.best.setEnabled(
                bool(tuning and tuning.best) and not (self.obstacle() or self.is_stale)
            )
            self.progress.setVisible(self.study.is_running)
            self.progress.setValue(100 * tuning.done // tuning.score.size if tuning else 0)

        self.run = button("", lambda: self.run_wanted.emit(not self.study.is_running))
        self.best = button(tr("Use the best"), lambda: self.apply(*self.study.findings.best))
        self.progress = QProgressBar()
        self.progress.setAccessibleName(tr("Progress"))
        self.form = SearchForm(self.workspace, lambda: self.run_wanted.emit(True))
        self.followed.connect(follow)
        self.followed.connect(self.form.follow)
        return [self.run, self.best, self.form.switch, self.progress, self.form]

    def obstacle(self) -> str:
        return why_not_validated(self.workspace)

    @property
    def tuned(self) -> Scene:
        return self.workspace.scene.binary or self.workspace.scene

    def study_key(self) -> Hashable:
        scene = self.tuned
        for parameter in tunable(scene):
            scene = with_value(scene, parameter, parameter.grid[0])
        model = replace(task_of(scene).bare(scene.model), scaling=None)
        search = scene.outlook.search._replace(along_kernel=False)
        key = scene.points, model, scene.model.scaling is None, search
        return None if self.obstacle() else key

    def work(self) -> Iterator[object]:
        return tune(self.tuned, Tuning.blank(self.tuned))

    def cell(self, i: int, j: int) -> QRectF:
        """C rises upwards."""
        grid, (rows, columns) = self.area.adjusted(52, 22, 0, -104), self.study.findings.score.shape
        width, height = min(120.0, grid.width() / columns), grid.height() / rows
        return QRectF(grid.left() + j * width, grid.bottom() - (i + 1) * height, width, height)

    def paint(self, painter: QPainter, area: QRectF) -> None:
        tuning: Tuning | None = self.study.findings
        if not tuning:
            return
        colours, score, model = theme.current(), tuning.score, self.workspace.scene.model
        write(painter, area, tuning.title, 14, bold=True)
        merit = -np.log(score + 1e-300) if tuning.measure.is_error else score
        low, high = np.fmin.reduce(merit, None), np.fmax.reduce(merit, None)
        # Most cells are nearly as good as the best, so the colours are spent there.
        strength = np.nan_to_num((merit - low) / ((high - low) or 1)) ** 3
        fills = shades(strength, colours.hovered, colours.hovered, colours.accent)
        painter.setOpacity(0.35 if self.is_stale else 1)
        painter.setFont(
            theme.font(
                min(
                    14,
                    int(self.cell(0, 0).width() / (4.6 if tuning.measure.is_error else 3.6)),
                    int(self.cell(0, 0).height() - 3),
                )
            )
        )
        for (i, j), value in np.ndenumerate(score):
            cell = self.cell(i, j).adjusted(0.5, 0.5, -0.5, -0.5)
            painter.fillRect(
                cell, QColor.fromRgba(int(fills[i, j])) if value == value else colours.stripe
            )
            painter.setPen(colours.on_accent if strength[i, j] > 0.55 else colours.ink)
            put(
                painter, cell, CENTRE, tuning.text(i, j) if j * len(score) + i < tuning.done else ""
            )
        painter.setOpacity(1)
        for i, C in enumerate(tuning.C):
            row = self.cell(i, 0)
            write(
                painter,
                QRectF(area.left(), row.top(), 47, row.height()),
                numbers.exact(C),
                13,
                colours.muted,
                align=RIGHT,
            )
        foot = self.cell(0, 0).bottom()
        write(
            painter,
            QRectF(area.left(), area.top(), 14, foot - area.top()),
            tuning.option.title,
            15,
            bold=True,
            align=LEFT,
        )
        chosen = [model[tuning.option] == C and not model.hard for C in tuning.C], [True]
        if parameter := tuning.parameter:
            write(
                painter,
                QRectF(area.left(), foot, 47, 20),
                parameter.title,
                15,
                bold=True,
                align=RIGHT,
            )
            for j, setting in enumerate(tuning.values):
                write(
                    painter,
                    QRectF(self.cell(0, j).left(), foot, self.cell(0, j).width(), 22),
                    numbers.exact(setting),
                    13,
                    colours.muted,
                    align=CENTRE,
                )
            chosen = (
                chosen[0],
                [model.kernel.values.get(parameter.name) == v for v in tuning.values],
            )
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if tuning.best:
            painter.setPen(theme.pen(colours.of_class(-1), 3.5))
            painter.drawRect(self.cell(*tuning.best))
        for i, j in np.argwhere(np.outer(*chosen)):
            painter.setPen(theme.pen(colours.ink, 2))
            painter.drawRect(self.cell(i, j).adjusted(-2, -2, 2, 2))
        write(
            painter,
            below(area, foot + 28),
            self.caption(tuning),
            14,
            colours.bad if self.is_stale else colours.ink,
        )

    def caption(self, tuning: Tuning) -> str:
        if self.is_stale:
            return tr("Out of date: the scene has changed since this map was made.")
        parts = [each for each in (tuning.verdict, tuning.about_bound, tuning.caution) if each]
        if tuning.plan.leaves_one_out:
            parts.append(tr("Each of the {n:,} points is left out in turn.", n=tuning.folds))
        else:
            mean = tr("Each cell is the mean of {n} folds.", n=tuning.folds)
            parts.append(tuning.plan.shortfall or mean)
        return " ".join(parts + [tr("Click a cell to use it.")] * self.is_interactive)

    def apply(self, i: int, j: int) -> None:
        if not self.is_stale:
            self.workspace.edit(lambda scene: with_new_f(self.study.findings.applied(scene, i, j)))

    def press_at(self, position: QPointF) -> None:
        for i, j in np.ndindex(self.study.findings.score.shape if self.study.findings else (0, 0)):
            if self.cell(i, j).contains(position):
                self.apply(i, j)
