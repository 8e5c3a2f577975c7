"""The status bar: how the last solve went, and what is under the pointer."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QPushButton, QStatusBar

from svmdesk.base.arrays import Vector
from svmdesk.readout.summary import STATUS_NAMES
from svmdesk.svm.status import Status
from svmdesk.tasks.task import Outcome
from svmdesk.text import numbers, tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import RIGHT, LiveText
from svmdesk.ui.painting.plot import tick_text
from svmdesk.ui.painting.repainter import Repainter
from svmdesk.workspace.results import WAITING, Phase, Result
from svmdesk.workspace.worker import Worker
from svmdesk.workspace.workspace import Workspace

_LEGIBLE = 80  # ms between changes in a drag: quicker digits are a blur, and cost the plot time


def _status(result: Result) -> Status:
    assert result.outcome
    return result.outcome.fit.status if result.job.step else result.outcome.status


def _outcome(result: Result) -> str:
    assert result.outcome
    name = tr(STATUS_NAMES[_status(result)])
    if not result.outcome.has_solution or result.job.step:
        return name
    tick = "✓ " if _status(result) is Status.OPTIMAL else ""
    return f"{tick}{name} · {result.outcome.effort} · {numbers.duration(result.seconds)}"


def _value_at(outcome: Outcome, place: Vector) -> str:
    scene = outcome.scene
    if not (outcome.fit.has_solution and scene.places_are_inputs):
        return ""
    inputs = scene.embedding.inputs(place[None])
    return tr("the map is undefined here") if np.isnan(inputs).any() else outcome.value_at(inputs)


class StatusBar(QStatusBar):
    def __init__(
        self,
        workspace: Workspace,
        worker: Worker,
        repainter: Repainter,
        pictured: Callable[[], Workspace],
    ) -> None:
        super().__init__()
        self._workspace, self._repainter, self._pictured = workspace, repainter, pictured
        self._place: Vector | None = None
        self.state, self.pointer = LiveText(), LiveText(RIGHT)
        self.progress = QProgressBar(maximum=100, textVisible=False)
        self.progress.setAccessibleName(tr("Progress"))
        self.progress.setFixedSize(140, 12)
        self.cancel = QPushButton(tr("Cancel"))
        self.cancel.setFixedHeight(theme.scaled(22))
        self.cancel.clicked.connect(worker.cancel)
        self.cancel.clicked.connect(lambda: workspace.complain(""))
        self.setSizeGripEnabled(False)
        self.setContentsMargins(8, 0, 8, 0)
        self.setFixedHeight(theme.scaled(29))  # the canvas must not move when the button appears
        self.addWidget(self.state, 2)
        self.addWidget(self.progress)
        self.addWidget(self.cancel)
        self.addWidget(self.pointer, 1)
        self._soon = QTimer(self, singleShot=True, interval=_LEGIBLE)
        self._soon.timeout.connect(self._follow)
        repainter.redraw.connect(self._follow_frame)
        self._follow()

    def _follow_frame(self) -> None:
        if self._workspace.gesture:
            if self._soon.isActive():
                return
            self._soon.start()
        self._follow()

    def _follow(self) -> None:
        result, colours = self._workspace.result, theme.current()
        solving = result is not None and result.phase is Phase.SOLVING
        waiting = result is not None and solving and result.is_waiting
        lengthy = waiting or (
            result is not None and solving and (result.seconds > 0.2 or self.cancel.isVisible())
        )
        self.progress.setMaximum(0 if waiting else 100)  # 0 shows activity without a measure
        self.progress.setVisible(lengthy)
        self.cancel.setVisible(lengthy)
        if waiting:
            self.state.set(tr(WAITING))
        elif result and lengthy:
            # Digits of the KKT conditions that hold, of the six that are promised.
            digits = -math.log10(result.gap) if result.gap > 0 else -1
            self.progress.setValue(round(np.clip((digits + 1) / 7, 0.03, 1) * 100))
            text = tr(
                "Solving for {time}… the boundary is provisional",
                time=numbers.duration(result.seconds),
            )
            self.state.set(text)
        elif result and result.phase in (Phase.STOPPED, Phase.FAILED, Phase.UNDEFINED):
            self.state.set(tr("Not solved"), colours.bad)
        elif result is None or solving or self._repainter.is_provisional:
            self.state.set(tr("Solving… the boundary is provisional"))
        elif self._workspace.hides_answers:
            self.state.set(tr("The answers are hidden."))
        elif result.outcome:
            status = _status(result)
            bad = status in (Status.NOT_SEPARABLE, Status.PRECISION_LIMIT, Status.UNUSABLE_NU)
            good = colours.good if status is Status.OPTIMAL else colours.ink
            self.state.set(_outcome(result), colours.bad if bad else good)
        self._show_pointer()

    def point_at(self, place: Vector | None) -> None:
        self._place = place
        if not self._workspace.gesture:  # or it is shown with the state
            self._show_pointer()

    def _show_pointer(self) -> None:
        place, workspace, text = self._place, self._workspace, ""
        if place is not None and workspace.viewport:
            window, *pixels = workspace.viewport
            steps = [
                10.0 ** math.floor(math.log10((high - low) / count))
                for (low, high), count in zip(window, pixels, strict=True)
            ]
            parts = [tick_text(round(v / s) * s, s) for v, s in zip(place, steps, strict=True)]
            text = f"x = ({', '.join(parts[: len(workspace.scene.axes)])})"
            if workspace.scene.in_margin_plane:
                named = zip(workspace.placing.symbols, parts, strict=True)
                text = "    ".join(map(" = ".join, named))
            if not workspace.gesture and (seen := self._pictured()).outcome and seen.is_current:
                with np.errstate(all="ignore"):
                    text += f"    {_value_at(seen.outcome, place)}".rstrip()
        self.pointer.set(text, theme.current().muted)
