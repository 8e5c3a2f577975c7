"""A frame repaints as little as it can, and must still look as if all had been repainted."""

from dataclasses import replace

import numpy as np
import pytest
from pixels import X, scene_of
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest

from svmdesk.document import edits
from svmdesk.document.scene import Comparison
from svmdesk.ui.export.figures import as_pillow
from svmdesk.ui.painting import drawing, marks, plot


def on_screen(app):
    """What the frames so far have left there. `grab` would paint afresh."""
    QTest.qWait(120)
    shot = app.window.screen().grabWindow(app.window.winId()).toImage()
    return np.array(as_pillow(shot.convertToFormat(QImage.Format.Format_RGB32)), int)


def assert_nothing_is_stale(app, view):
    app.settle()
    left = on_screen(app)
    view.viewport().update()
    stale = np.argwhere((left != on_screen(app)).any(axis=2))
    assert not len(stale), f"{len(stale)} pixels, from {stale[0]} to {stale[-1]}"
    return left


@pytest.mark.parametrize("size", ["", "size_1.15", "size_1.5"])
@pytest.mark.parametrize("view", ["", "compare"])
def test_a_drag_leaves_nothing_stale_and_spares_the_axes(open_window, monkeypatch, view, size):
    scene = scene_of(kernel="rbf", gamma=0.5)
    scene = replace(scene, comparison=Comparison("C", ("0.1", "0.7", "10", "100")))
    app = open_window(edits.set_outlook(scene, view=view))
    if size:
        app.window.commands[size].trigger()
        app.rebuilt()
    shown = app.canvas.stand_in or app.canvas
    start = shown.charts[0].projection.point(*X[4]) * shown.magnification
    start, axes = app.within(shown.viewport(), start.toPoint()), []
    app.drag(start, start - QPoint(20, 0), release=False)
    before = assert_nothing_is_stale(app, shown)
    with monkeypatch.context() as patch:
        paint = plot._Axis.drawPicture
        patch.setattr(plot._Axis, "drawPicture", lambda *a: axes.append(paint(*a)))
        for axis in shown.charts[0]._axes:
            axis.picture = None  # or it would be replayed without a call
        app.move(start - QPoint(70, 10))
        app.settle()
        moved = on_screen(app)
    assert not np.array_equal(before, moved)
    assert not axes
    assert_nothing_is_stale(app, shown)
    app.release(start - QPoint(70, 10))
    for change in (
        lambda: app.space.edit(lambda scene: edits.set_model(scene, C=10.0)),
        lambda: app.space.edit(lambda scene: replace(scene, column_names=("mass", "length"))),
        lambda: app.key("H"),
        lambda: app.key("H"),
    ):
        change()
        assert_nothing_is_stale(app, shown)


@pytest.mark.parametrize("scale", [1, 1.5, 2])
def test_a_lone_mark_looks_as_it_does_in_a_crowd(qt_application, scale):
    stamp, images = drawing.Stamp(marks.marker, 4.6, -1.0), []
    for draw in (
        lambda painter: drawing.stamp_one(painter, stamp, 20.3, 17.8, False),
        lambda painter: drawing.stamp_at(painter, stamp, np.array([[20.3, 17.8]]), False),
    ):
        images.append(image := QImage(80, 80, QImage.Format.Format_RGB32))
        image.fill(QColor("white"))
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(0.4, 3)
            painter.scale(scale, scale)
            draw(painter)
    assert images[0] == images[1]
    assert np.array(as_pillow(images[0])).min() < 100
