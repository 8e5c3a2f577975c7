"""Measurements that are made inside the application's own process."""

import json
import math
import re
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from svmdesk.document import edits
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.presets import GENERATORS
from svmdesk.document.scene import Comparison, Scene
from svmdesk.solver.lowlevel import jit
from svmdesk.svm.kernels import RBF, Linear
from svmdesk.tasks.catalogue import TASKS, configured
from svmdesk.ui.panels.controls.parameter_control import ParameterControl
from svmdesk.ui.shell.app import application, prepare
from svmdesk.ui.shell.window import Window
from svmdesk.workspace.results import Phase

FRAME = 1 / 60


def wait(condition):
    while not condition():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def pause(seconds):
    loop = QEventLoop()
    timer = QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    timer.start(round(1e3 * seconds))
    loop.exec()


class Watched(Window):
    """Notes when each frame has been painted and handed to the X server, and what it showed."""

    def __init__(self, path, view=""):
        jit.load()  # for the first seconds of a launch it would still be loading
        self.frames, self._drawn = [], None
        rows = np.load(path)
        kernel = Linear() if view in ("line", "logistic", "hulls") else RBF(0.5)
        scene = configured(
            Scene(Points.of(rows[:, :2], rows[:, -1]), Model(kernel)),
            probability=view == "probability",
        )
        if view == "test":
            scene = replace(scene, test_points=Points.of(rows[:1000, :2] + 0.1, rows[:1000, 2]))
        if view == "classes":
            t = np.where(rows[:, 0] > 0, rows[:, 2], np.where(rows[:, 2] > 0, 2, 3))
            scene = replace(scene, points=Points.of(rows[:, :2], t))
        if view in TASKS:
            wave = GENERATORS["sine"].scene(len(rows), 0.3, 0)
            scene = configured(wave if TASKS[view].has_target else scene, view)
        if view == "compare":
            scene = replace(scene, comparison=Comparison("C", ("0.1", "1", "10", "100")))
        if view == "weights":
            scene = configured(scene, class_weight="balanced")
        if rows.shape[1] > 3:
            width = rows.shape[1] - 1
            model = Model(
                RBF(1 / width) if view == "rbf" else Linear(), features=tuple(range(width))
            )
            scene = Scene(Points.of(rows[:, :-1], rows[:, -1]), model, column_names=("",) * width)
            scene, view = edits.standardize(scene), ""
        super().__init__([edits.set_outlook(scene, view=view, overlays=frozenset(view.split()))])
        self.resize(1280, 800)
        self.plot = self.canvas.stand_in or self.canvas
        draw = self.plot.draw

        def noting(*arguments):
            draw(*arguments)
            is_stale = any(panel.is_stale for panel in getattr(self.plot, "panels", ()))
            is_solved = self.workspace.is_current and not is_stale
            self._drawn = id(self.workspace.scene.points), is_solved

        self.plot.draw = noting
        prepare(self)
        self.show()
        self.workspace.reveal(solution=True)  # which Your line would hide
        self.settle()

    def settle(self):
        wait(lambda: self.workspace.is_settled)
        pause(0.1)

    def event(self, event):
        handled = super().event(event)
        if event.type() == QEvent.Type.UpdateRequest and self._drawn:
            self.frames.append((time.perf_counter(), *self._drawn))
            self._drawn = None
        return handled

    def send(self, kind, position):
        left, viewport = Qt.MouseButton.LeftButton, self.plot.viewport()
        button = Qt.MouseButton.NoButton if kind == QEvent.Type.MouseMove else left
        held = Qt.MouseButton.NoButton if kind == QEvent.Type.MouseButtonRelease else left
        on_screen = viewport.mapToGlobal(position)
        event = QMouseEvent(kind, position, on_screen, button, held, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(viewport, event)

    def grab_support_vector(self):
        """Press on a free support vector, and return a path that keeps it inside the margin."""
        rows = self.workspace.rows
        free = np.flatnonzero(rows.role == 2)
        held = free[np.abs(rows.places[free]).sum(axis=1).argmin()]
        start = self.canvas.projection.point(*rows.places[held])
        is_other = (rows.points.t != rows.points.t[held]) & self.workspace.scene.model.uses_labels
        others = (
            rows.places[is_other & rows.is_support]
            if is_other.any()
            else rows.places[[held]] * [1, 0] + [0, 2.8]
        )
        nearest = others[((others - rows.places[held]) ** 2).sum(axis=1).argsort()[:9]]
        centre = self.canvas.projection.point(*nearest.mean(axis=0))
        self.send(QEvent.Type.MouseButtonPress, start)
        self.send(QEvent.Type.MouseMove, start + QPointF(20, 0))
        self.settle()
        return lambda k: centre + QPointF(math.cos(k / 5), math.sin(k / 5)) * 16


def drag(path, view=""):
    window = Watched(path, view)
    if view not in ("tune", "curves", "race", "path") or len(window.workspace.scene.points) <= 200:
        wait(lambda: not window.dock.is_busy)  # otherwise the drag begins while it is at work
    window.workspace.show_step(None)  # SMO opens at α = 0
    window.settle()
    place, frames = window.grab_support_vector(), window.frames
    latencies, steps = [], []
    for k in range(60):  # one move at a time, until its solution is on the screen
        frames.clear()
        began = time.perf_counter()
        window.send(QEvent.Type.MouseMove, place(k))
        wait(lambda: frames and frames[-1][2])
        latencies.append(frames[-1][0] - began)
        steps.append(window.workspace.outcome.fit.steps)
        pause(0.005)
    assert np.median(steps) > 0, "the dragged point must be a support vector"

    moves, due = [], time.perf_counter()
    frames.clear()
    for k in range(300):  # a hand that does not wait
        pause(max(0, due - time.perf_counter()))
        began = time.perf_counter()
        window.send(QEvent.Type.MouseMove, place(k))
        moves.append(began)
        due = max(due + FRAME, began)
        wait(
            lambda began=began: (
                frames
                and frames[-1][0] > began
                and frames[-1][1] == id(window.workspace.scene.points)
            )
        )
        moves[-1] = (began, frames[-1][0] - began, frames[-1][2])
    starts, shown, is_solved = np.array(moves).T
    window.shut_down()
    return {
        "latency": float(np.median(latencies)),
        "point": np.percentile(shown, [50, 99]).tolist(),
        "rate": (len(starts) - 1) / (starts[-1] - starts[0]),
        "solved": is_solved.mean(),
    }


def slide(path, kernel):
    """The C slider, a notch at a time: the time to each solved frame, and the frames a second."""
    window = Watched(path, kernel)
    controls = window.model_bar.findChildren(ParameterControl)
    slider = next(c.slider for c in controls if c.isVisible() and c.slider.accessibleName() == "C")
    start, frames, times = slider.value(), window.frames, []
    slider.grabbed.emit()
    for offset in (*range(1, 21), *range(19, -21, -1), *range(-19, 1)) * 2:
        frames.clear()
        began = time.perf_counter()
        slider.setValue(start + offset)
        wait(lambda: frames and frames[-1][2])
        times.append(frames[-1][0] - began)
        pause(max(0, began + FRAME - time.perf_counter()))
    window.shut_down()
    rate = 1 / np.maximum(times, FRAME).mean()
    return {"latency": np.percentile(times, [50, 99]).tolist(), "rate": rate}


def turn(path):
    """The time to paint the lift from a new side."""
    window = Watched(path, "lift")
    sheet, times = window.dock.sheet, []
    for k in range(120):
        began = time.perf_counter()
        sheet.drag_to(QPointF(3 * k, 0))
        QApplication.processEvents()
        times.append(time.perf_counter() - began)
    window.shut_down()
    return np.percentile(times, [50, 99]).tolist()


def scrub(path):
    """From a jump of the scrubber to the frame that shows that step."""
    window = Watched(path, "smo")
    wait(lambda: not window.dock.is_busy)
    sheet, space, times = window.dock.sheet, window.workspace, []
    for position in np.random.default_rng(0).permutation(sheet.trace.steps)[:60].tolist():
        began = time.perf_counter()
        sheet.go_to(position)
        wait(lambda: space.result.job.step is space.transient.step)
        QApplication.processEvents()
        times.append(time.perf_counter() - began)
    window.shut_down()
    return np.percentile(times, [50, 99]).tolist()


def _memory(name):
    return 1024 * int(re.search(rf"{name}:\s*(\d+)", Path("/proc/self/status").read_text())[1])


def memory(path, edits_to_make):
    """The peak, and the growth over a long drag and over many undoable edits."""
    window = Watched(path)
    space, place = window.workspace, window.grab_support_vector()
    for k in range(edits_to_make + 50):
        if k == 50:
            before = _memory("VmRSS")
        window.send(QEvent.Type.MouseMove, place(k))
        pause(0.002)
    window.send(QEvent.Type.MouseButtonRelease, place(k))
    for point in space.scene.points.ids[:edits_to_make]:
        space.edit(lambda scene, point=point: edits.flip(scene, [point]))
        pause(0.001)
    for _ in range(edits_to_make):
        space.undo()
    window.settle()
    growth = _memory("VmRSS") - before
    window.shut_down()
    return {"peak": _memory("VmHWM"), "growth": growth}


def interruptions(path):
    """How long Cancel and a newer edit take to stop a long solve, and the CPU used when idle."""
    window = Watched(path)
    space, first = window.workspace, window.workspace.scene.model
    cancels, yields = [], []
    for k in range(8):
        slow = replace(first, kernel=RBF(20.0 + k), C=1e4)
        space.edit(lambda scene, slow=slow: replace(scene, model=slow))
        wait(window.status.cancel.isVisible)
        pause(0.013 * k)
        began, running = time.perf_counter(), space.result
        if k % 2:
            window.status.cancel.click()
            wait(lambda: space.result.phase is Phase.STOPPED)
            cancels.append(time.perf_counter() - began)
        else:
            space.edit(lambda scene: edits.flip(scene, scene.points.ids[:1]))
            wait(lambda running=running: space.result is not running)
            yields.append(time.perf_counter() - began)
        space.edit(lambda scene: replace(scene, model=first))
        window.settle()
    pause(1.5)
    began = time.process_time()
    pause(3)
    idle = (time.process_time() - began) / 3
    window.shut_down()
    return {"cancel": max(cancels), "edit": max(yields), "idle": idle}


if __name__ == "__main__":
    application()
    print(json.dumps(globals()[sys.argv[1]](*json.loads(sys.argv[2]))))
