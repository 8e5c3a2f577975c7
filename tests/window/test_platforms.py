"""What macOS and touch screens send."""

from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction, QFileOpenEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu


def test_a_file_from_the_finder_opens(app):
    QApplication.sendEvent(
        QApplication.instance(),
        QFileOpenEvent(str(Path(__file__).parents[1] / "fixtures/version1.svmdesk")),
    )
    app.settle()
    assert app.space.scene.title == "Three points"


def test_macos_is_left_to_guess_no_menu_role(app):
    role = QAction.MenuRole
    actions = {
        action
        for menu in app.window.findChildren(QMenu)
        for action in menu.actions()
        if action.text()
    }
    special = {
        action.text(): action.menuRole() for action in actions if action.menuRole() != role.NoRole
    }
    assert special == {"&Quit": role.QuitRole, "&About svmdesk": role.AboutRole}


@pytest.fixture
def touch(app):
    """Each argument is a finger's move, as (press, move or release; its place)."""
    device, handle = QTest.createTouchDevice(), app.window.windowHandle()

    def touch(*fingers):
        sequence = QTest.touchEvent(handle, device, False)
        for number, (action, place) in enumerate(fingers):
            getattr(sequence, action)(number, place, handle)
        sequence.commit()
        QTest.qWait(1)

    return touch


def test_a_pinch_zooms_and_keeps_the_plane_under_the_fingers(app, touch):
    ends = [app.point(0), app.at(-1, 2)]
    goals = [ends[0] + QPoint(70, 30), ends[1] - (ends[1] - ends[0]) * 0.3 + QPoint(70, 30)]
    before = app.points.values
    touch(("press", ends[0]))
    touch(("move", ends[0]), ("press", ends[1]))
    for share in (0.3, 0.6, 1):
        touch(
            *(
                ("move", start + (goal - start) * share)
                for start, goal in zip(ends, goals, strict=True)
            )
        )
    touch(("release", goals[0]), ("release", goals[1]))
    assert (app.point(0) - goals[0]).manhattanLength() <= 4
    assert (app.at(-1, 2) - goals[1]).manhattanLength() <= 4
    assert np.array_equal(app.points.values, before)


def test_one_finger_places_drags_and_flips(app, touch):
    def tap(place):
        touch(("press", place))
        touch(("release", place))

    tap(app.at(3, 2.2))
    touch(("press", app.point(0)))
    touch(("move", end := app.at(0, 2)))
    touch(("release", end))
    tap(app.point(1))
    tap(app.point(1))
    np.testing.assert_allclose(app.points.values[[14, 0]], [[3, 2.2], [0, 2]], atol=0.03)
    assert (len(app.points), app.points.t[1]) == (15, -1)
