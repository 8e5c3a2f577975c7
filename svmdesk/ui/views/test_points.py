"""Training error and test error side by side, each with its confusion matrix."""

from itertools import count

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QSpinBox, QWidget

from svmdesk.document import edits
from svmdesk.svm.classes import present
from svmdesk.tasks.catalogue import task_of
from svmdesk.teaching.held_out import HeldOut, Marked, with_fresh_test_points
from svmdesk.text import numbers, tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import CENTRE, RIGHT, button, label
from svmdesk.ui.painting.drawing import write
from svmdesk.ui.views.charting import below, columns
from svmdesk.ui.views.sheet import Sheet

_FRESH = 1000


class TestPoints(Sheet):
    name = "test"
    has_setting_up = True

    def controls(self) -> list[QWidget]:
        space, seeds = self.workspace, count()

        def hold_out() -> None:
            space.edit(
                lambda scene: edits.hold_out(scene, self.share.value() / 100, self.seed.value())
            )

        def draw_fresh() -> None:
            space.edit(lambda scene: with_fresh_test_points(scene, _FRESH, next(seeds)))

        def follow() -> None:
            self.hold.setEnabled(len(space.scene.points) > 2)
            self.fresh.setEnabled(space.scene.origin is not None)
            for control in (self.merge, self.remove):
                control.setEnabled(len(space.scene.test_points) > 0)

        self.share = QSpinBox(minimum=5, maximum=90, value=30, singleStep=5, suffix="%")
        self.seed = QSpinBox(maximum=999)
        self.share.setAccessibleName(tr("Share to hold out"))
        self.seed.setAccessibleName(tr("Seed"))
        self.hold = button(tr("Hold out"), hold_out)
        hint = tr("{n:,} new points from the generator that made this scene.", n=_FRESH)
        self.fresh = button(tr("Draw fresh"), draw_fresh, hint)
        self.merge = button(tr("Train on all"), lambda: space.edit(edits.train_on_test_points))
        self.remove = button(tr("Remove"), lambda: space.edit(edits.without_test_points))
        self.followed.connect(follow)
        importer = button(tr("Import…"), lambda: self.command_wanted.emit("import_test_points"))
        return [
            self.hold,
            self.share,
            label(tr("Seed")),
            self.seed,
            self.fresh,
            importer,
            self.merge,
            self.remove,
        ]

    def obstacle(self) -> str:
        if not len(self.workspace.scene.test_points):
            return tr(
                "Test points are never trained on, so they show whether the model overfits. Hold "
                "some out, draw fresh ones, or import a file."
            )
        return super().obstacle() or (
            "" if self.workspace.extra(self.name) else tr("Not solved yet.")
        )

    def paint(self, painter: QPainter, area: QRectF) -> None:
        outcome: HeldOut = self.workspace.extra(self.name)
        captions = tr("Training error"), tr("Test error")
        upper = area.adjusted(0, 0, 0, -area.height() / 2 - 4)
        halves = upper, upper.translated(0, area.height() / 2 + 4)
        for half, caption, marked in zip(halves, captions, outcome[1:], strict=True):
            if not len(marked.points):
                continue
            if not outcome.scene.model.uses_labels:
                measure = task_of(outcome.scene).measure
                y = write(painter, below(half, half.top() + 14), caption, 16, theme.current().muted)
                y = write(
                    painter,
                    below(half, y),
                    numbers.figure(measure.of(marked.truth, marked.predicted)),
                    42,
                )
                write(
                    painter,
                    below(half, y),
                    tr(measure.caption, n=len(marked.points)),
                    16,
                )
                continue
            figures, matrix = columns(half, 1, 1.9, gap=0)
            wrong, n = np.count_nonzero(marked.is_wrong), len(marked.points)
            y = write(painter, below(figures, half.top() + 14), caption, 16, theme.current().muted)
            y = write(painter, below(figures, y), f"{100 * wrong / n:.1f}%", 38)
            write(painter, below(figures, y), tr("{errors:,} of {n:,}", errors=wrong, n=n), 16)
            self._matrix(painter, matrix, marked, outcome)

    def _matrix(self, painter: QPainter, area: QRectF, marked: Marked, outcome: HeldOut) -> None:
        colours, scene = theme.current(), outcome.scene
        truths = present(np.r_[scene.points.t, scene.test_points.t])
        answers = truths + [0.0] * bool((marked.predicted == 0).any())
        metrics = QFontMetrics(theme.font(14, bold=True))
        widest = max(metrics.horizontalAdvance(scene.short_name(t)) for t in truths)
        heads = max(44.0, min(widest + 2.0, area.width() / 4))

        def name_within(t: float, room: float) -> str:
            # `write` sets it smaller first, by up to a third.
            return metrics.elidedText(
                scene.short_name(t), Qt.TextElideMode.ElideRight, int(1.4 * room)
            )

        width, height = (
            min(80.0, (area.width() - heads - 6) / len(answers)),
            min(52.0, (area.height() - 44) / len(truths)),
        )
        corner = QRectF(area.left() + heads + 6, area.top() + 42, width, height)
        write(
            painter,
            QRectF(corner.left(), area.top(), width * len(answers), 20),
            tr("predicted"),
            13,
            colours.muted,
            align=CENTRE,
        )
        write(
            painter,
            QRectF(area.left(), area.top() + 20, heads, 20),
            tr("true"),
            13,
            colours.muted,
            align=RIGHT,
        )
        for j, answer in enumerate(answers):
            name = name_within(answer, width) if answer else tr("undecided")
            write(
                painter,
                QRectF(corner.left() + j * width, area.top() + 20, width, 20),
                name,
                14,
                bold=True,
                align=CENTRE,
            )
            for i, truth in enumerate(truths):
                cell, found = corner.translated(j * width, i * height), marked.tally(truth, answer)
                fill = colours.selected if i == j else colours.bad_fill if found else colours.stripe
                painter.fillRect(cell.adjusted(1, 1, -1, -1), fill)
                write(
                    painter,
                    cell,
                    f"{found:,}",
                    18,
                    colours.bad if found and i != j else colours.ink,
                    align=CENTRE,
                )
                if not j:
                    write(
                        painter,
                        QRectF(area.left(), cell.top(), heads, height),
                        name_within(truth, heads),
                        14,
                        bold=True,
                        align=RIGHT,
                    )
