import numpy as np
from pixels import Shot, scene_of
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from svmdesk.ui.views import worked


def opened(open_window):
    app = open_window(scene_of([(3, 3), (4, 3), (1, 1)], [1, 1, -1], np.inf))
    return app, app.open_view("worked")


def test_steps_are_revealed_in_turn_and_scrolled_to(open_window):
    app, view = opened(open_window)
    scene = app.space.scene
    assert Shot(app, view).written("1. The primal problem") and not view.bar.isVisible()
    for _ in range(2):
        app.click(view.next)
    assert Shot(app, view).written("3. Finding α").centre[1] < 60
    before, still = view.bar.value(), (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    turn = QPointF(9, 9), QPointF(9, 9), QPoint(), QPoint(0, 120)
    QApplication.sendEvent(
        view.viewport(), QWheelEvent(*turn, *still, Qt.ScrollPhase.NoScrollPhase, False)
    )
    assert view.bar.value() < before
    app.click(view.all)
    assert not view.next.isEnabled() and app.space.scene is scene
    app.click(view.all)
    assert view.next.isEnabled() and not view.bar.isVisible()
    app.click(view.copy)
    assert r"2 \sqrt{2}" in QApplication.clipboard().text()


def test_an_old_working_is_never_shown_for_a_moved_point(open_window, monkeypatch):
    app, view = opened(open_window)
    app.click(view.next)
    old = view.steps
    monkeypatch.setattr("svmdesk.workspace.studies._CALM", 60)
    monkeypatch.setattr(worked, "working_of", None)
    app.drag(app.point(2), app.at(2, 1), release=False)
    app.wait(lambda: app.space.is_settled)
    assert not view.steps and not view.copy.isEnabled()
    monkeypatch.undo()
    app.drag(app.point(2), app.at(1, 2))
    app.settle()
    assert view.steps and view.steps != old and view.revealed == 2
