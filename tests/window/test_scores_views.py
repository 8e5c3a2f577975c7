"""The ROC's threshold, Tune's settings and the error curves, driven by the mouse."""

import numpy as np
import pytest
from oracles import moons
from pixels import Shot
from PySide6.QtTest import QTest
from sklearn import metrics
from sklearn.svm import SVC

from svmdesk import RBF
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.ui.look import theme
from svmdesk.ui.panels.controls.number_field import NumberSpinBox

X, T = moons(60, 5)
SCENE = Scene(Points.of(X, T), Model(RBF(0.5)), test_points=Points.of(X + 0.3, T))


def test_a_dragged_threshold_is_drawn_on_the_canvas(open_window):
    app = open_window(SCENE)
    strip = app.open_view("roc").strip.projection
    app.drag(app.in_view(strip.point(0, 0)), app.in_view(strip.point(0.5, 0)))
    app.settle()
    threshold, svc = app.space.scene.outlook.threshold, SVC(gamma=0.5, tol=1e-9).fit(X, T)
    assert threshold == pytest.approx(0.5, abs=0.03)
    level = np.vstack(app.space.extra("roc").level.boundary)
    np.testing.assert_allclose(svc.decision_function(level), threshold, atol=0.01)
    assert Shot(app).ink(theme.current().rival).sum() > 300
    f, shot = svc.decision_function(X + 0.3), Shot(app, app.window.dock.sheet)
    assert shot.written(f"{metrics.roc_auc_score(T, f):.3f}")
    assert shot.written(f"{metrics.recall_score(T > 0, f > threshold):.3f}")


def test_a_typed_range_runs_the_grid_again(open_window):
    app = open_window(SCENE)
    sheet = app.open_view("tune")
    app.click(sheet.form.switch)
    sheet.form.ends[0][0].setText("1/2")
    sheet.form.ends[0][0].commit()
    app.wait(lambda: not (sheet.is_stale or sheet.study.is_running))
    assert sheet.study.findings.C[0] == 0.5


def test_a_click_on_the_curves_sets_c(open_window):
    app = open_window(SCENE)
    sheet = app.open_view("curves")
    app.wait(lambda: sheet.study.findings and not sheet.study.is_running)
    app.click(app.in_view(sheet.chart.projection.point(2, 5)))
    assert app.space.scene.model.C == 100 and not sheet.is_stale


def test_a_spin_box_takes_a_fraction(qt_application):
    box = NumberSpinBox(maximum=5.0)
    box.selectAll()
    QTest.keyClicks(box, "3/4")
    box.interpretText()
    assert box.value() == 0.75
