"""Typing a problem and a line in, and reading the Gram matrix's entries."""

import numpy as np
import pytest
from pixels import Shot
from PySide6.QtWidgets import QApplication

from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.formats.typed_points import typed_points
from svmdesk.teaching.own_line import score_line
from svmdesk.ui.panels.controls.points_dialog import PointsDialog

X, T = np.array([[3, 3], [1, 1], [4, 3]]), np.array([1, -1, 1])
TEXTBOOK = Scene(Points.of(X, T), Model(hard=True))


@pytest.mark.parametrize(
    "text",
    [
        "(3,3) +1\n(1/2,-1) -1\n",
        "3 3 1\n\n0.5\t-1\t0",
        "3, 3, +; 1 / 2, −1, -",
        "（３，３）＋１、（１／２，－１）－１",
        "x₁ = (3, 3)ᵀ, t₁ = +1\nx_2 = [1/2, -1]^T, y_2 = -1",
        "+1: (3,3)\n-1: (1/2, -1)",
        "(3, 3, 1) (.5, -1, -1)",
        "(3,3): +1, (0.5,-1): -1",
    ],
)
def test_the_usual_ways_of_writing_points_read_alike(text):
    points = typed_points(text)
    assert (points.values.tolist(), points.t.tolist()) == ([[3, 3], [0.5, -1]], [1, -1])


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("3 3 1\n\n3 3", "Line 3: Write each point like"),
        ("(3,3) (4,3) (1,1)", "Line 1: Write each point like"),
        ("1,5 2,5 1 1", "Line 1: Write each point like"),
        ("(3,3 1", "Line 1"),
        ("3 3 2", "'2' is no label"),
        ("3 1/0 1", "'1/0' is not a number"),
        ("3 1e200 1", "between"),
    ],
)
def test_a_slip_is_named_with_its_line(text, fault):
    with pytest.raises(ValueError, match=fault):
        typed_points(text)


def test_a_typed_problem_is_solved_as_it_is_typed_and_undone_at_once(app):
    before = app.points
    app.key("Ctrl+T")
    dialog = app.window.findChild(PointsDialog)
    for line in ("(3,3) +1\n", "4 3 1\n", "(1, 1", ") -1\n"):
        dialog.box.insertPlainText(line)
        assert bool(dialog.fault.text()) == (line == "(1, 1")
    app.settle()
    np.testing.assert_allclose(app.space.binary.fit.w, [0.5, 0.5])
    app.space.undo()
    assert np.array_equal(app.points.values, before.values) and not dialog.isVisible()


def test_your_line_takes_a_typed_w_and_b(open_window):
    app = open_window(TEXTBOOK)
    view = app.open_view("line")
    app.click(view.typing)
    editor = QApplication.activePopupWidget()
    for field, text in zip(editor.fields, ("1/2", "0.5", "-2"), strict=True):
        field.setText(text)
    editor.fields[0].finished.emit(True)
    own = score_line(app.space.scene, app.space.scene.line)
    assert [*own.w, own.b, own.primal] == pytest.approx([0.5, 0.5, -2, 0.25])


def test_the_gram_view_prints_K_and_H_in_the_tables_order(open_window):
    app = open_window(TEXTBOOK)
    view = app.open_view("gram")

    def printed():
        texts = [each for each in Shot(app, view).texts if view.square.contains(each.box.center())]
        texts.sort(key=lambda each: (round(each.centre[1]), each.centre[0]))
        return [float(each.text.replace("−", "-")) for each in texts]

    assert printed() == (X @ X.T).ravel().tolist()
    app.click(view.signed)
    app.settle()
    assert printed() == (np.outer(T, T) * (X @ X.T)).ravel().tolist()
    assert "never prove" in view.verdict()
