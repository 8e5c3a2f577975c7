"""Drives a window with mouse and key events, which enter where the platform's own do."""

import time

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from svmdesk.teaching.catalogue import VIEWS

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier
SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


class Driver:
    def __init__(self, window):
        self.window = window
        self.space, self._handle = window.workspace, window.windowHandle()
        self.canvas, self.table = window.canvas, window.side.table

    def rebuilt(self):
        """Wait for the widgets that a change of look brings."""
        self.wait(lambda: self.window.canvas is not self.canvas)
        self.canvas, self.table = self.window.canvas, self.window.side.table
        QTest.qWait(20)
        self.settle()

    def open_view(self, name):
        tabs = self.window.dock.tabs
        if not (was_listed := tabs.views[name].isVisible()):
            self.click(tabs.tabs[VIEWS[name].tab])
            QTest.qWait(1)
        if was_listed or not self.space.shows(name):
            self.click(tabs.views[name])
        QTest.qWait(1)
        self.settle()
        return self.window.dock.sheet

    def in_view(self, place):
        return self.within(self.window.dock.sheet.viewport(), place.toPoint())

    @property
    def points(self):
        return self.space.scene.points

    def wait(self, condition):
        for _ in range(15_000):
            if condition():
                return
            QTest.qWait(1)
            time.sleep(0.001)  # qWait holds the interpreter, which the worker needs
        raise AssertionError("gave up waiting")

    def settle(self):
        self.wait(
            lambda: (
                not (self.window.files.background.waiting or self.window.dock.is_busy)
                and self.space.is_settled
            )
        )

    def at(self, x1, x2):
        place = self.canvas.projection.point(x1, x2) * self.canvas.magnification
        return self.within(self.canvas.viewport(), place.toPoint())

    def point(self, row):
        return self.at(*self.space.placing.places[row])

    def within(self, widget, place=None):
        return widget.mapTo(self.window, widget.rect().center() if place is None else place)

    def cell(self, line, column):
        place = self.table.visualRect(self.table.listing.index(line, column)).center()
        return self.within(self.table.viewport(), place)

    def column(self, index):
        listing = self.table.listing
        return [listing.data(listing.index(line, index)) for line in range(listing.rowCount())]

    def by_point(self, index):
        """A column in the order of the points, however the table is sorted."""
        return [
            text
            for _, text in sorted(zip(self.table.listing.order, self.column(index), strict=True))
        ]

    def move(self, place):
        QTest.mouseMove(self._handle, place)

    def press(self, place, button=LEFT, modifier=PLAIN):
        self.move(place)
        QTest.mousePress(self._handle, button, modifier, place)

    def release(self, place, button=LEFT, modifier=PLAIN):
        QTest.mouseRelease(self._handle, button, modifier, place)

    def click(self, place, button=LEFT, modifier=PLAIN):
        place = place if isinstance(place, QPoint) else self.within(place)
        self.press(place, button, modifier)
        self.release(place, button, modifier)

    def double_click(self, place):
        QTest.mouseDClick(self._handle, LEFT, PLAIN, place)

    def drag(self, start, end, modifier=PLAIN, release=True):
        self.press(start, LEFT, modifier)
        for share in np.linspace(0, 1, 7)[1:]:
            self.move(start + (end - start) * share)
        if release:
            self.release(end, LEFT, modifier)

    def key(self, *sequences):
        for sequence in sequences:
            QTest.keySequence(self._handle, QKeySequence(sequence))

    def type(self, text, then="Return"):
        self.key("Ctrl+A")
        QTest.keyClicks(self.window.focusWidget(), text)
        self.key(then)

    def choose_kernel(self, name):
        box = self.window.model_bar.kernel
        box.setFocus()
        while (offset := box.findData(name) - box.currentIndex()) != 0:
            self.key("Down" if offset > 0 else "Up")
        QTest.qWait(1)  # for the controls to be laid out

    def colour_at(self, place):
        return self.window.grab().toImage().pixelColor(place)
