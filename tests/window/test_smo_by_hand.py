"""SMO by hand, beside Platt's formulas worked on paper and the solver's own trace."""

import re
from fractions import Fraction as F

import numpy as np
import pytest
from driving import CTRL
from oracles import moons

from svmdesk.base.slices import finish
from svmdesk.document import edits
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.studies.trace import tracing
from svmdesk.svm.kernels import RBF, Linear, Polynomial
from svmdesk.teaching.exam.smo_by_hand import next_step, steps_of

TEXTBOOK = Scene(Points.of([[3, 3], [4, 3], [1, 1]], [1, 1, -1]), Model(hard=True))


def test_the_textbooks_points_take_the_steps_worked_on_paper():
    first = next_step(TEXTBOOK, None, 1, 2)
    assert (first.E1, first.E2, first.eta, first.b) == (-1, 1, 13, F(-23, 13))
    assert first.alpha.tolist() == [0, F(2, 13), F(2, 13)]
    second = next_step(TEXTBOOK, first, 0, 1)
    assert (second.low, second.high, second.unclipped) == (0, F(2, 13), F(-4, 13))
    assert second.alpha.tolist() == [F(2, 13), 0, F(2, 13)]
    third = next_step(TEXTBOOK, second, 0, 2)
    assert (third.alpha.tolist(), third.b) == ([F(1, 4), 0, F(1, 4)], -2)


def value_of(latex):
    """Of a piece that holds only numbers, or else None."""
    text = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"(\1/\2)", latex).replace("{-}", "-")
    for old, new in {
        r"\cdot": "*",
        r"\times": "*",
        r"\div": "/",
        r"\infty": "1e999",
        r"\m": "m",
        "^{": "**(",
        "}": ")",
    }.items():
        text = text.replace(old, new)
    return None if re.search(r"[A-Zb-df-hj-lo-w_\\]", text) else eval(text)


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(2), RBF(0.5)], ids=str)
def test_it_retraces_the_solver_and_every_line_adds_up(kernel):
    X, t = moons(14)
    scene = Scene(Points.of(X.round(), t), Model(kernel, 0.5))
    scene = edits.set_weights(scene, np.arange(5), np.full(14, 2.0))
    trace, step, checked = finish(tracing(scene)), None, 0
    for k in range(1, min(trace.steps, 12) + 1):
        i, j = trace.entries["pair"][k].tolist()[:: (-1) ** k]
        step = next_step(scene, step, i, j)
        np.testing.assert_allclose(step.alpha.astype(float) * t, trace.beta_after(k), atol=1e-9)
        for remark in (r for each in steps_of(step, (i + 1, j + 1)) for r in each.remarks):
            sides = re.split(r"=|\\approx", "".join(remark.latex).replace("{}", ""))
            if len(values := [v for v in map(value_of, sides[1:]) if v is not None]) == 2:
                assert values[0] == pytest.approx(values[1], rel=5e-3, abs=5e-3), remark.latex
                checked += 1
    assert checked > 30


def test_a_step_on_two_clicked_points_shows_on_the_canvas_until_an_edit(open_window):
    app = open_window(TEXTBOOK)
    view = app.open_view("by_hand")
    assert (view.study.findings[0].rows, app.space.binary.fit.status) == ((0, 2), "optimal")
    app.click(app.point(1))
    app.click(app.point(2), modifier=CTRL)
    app.wait(lambda: view.step.isEnabled() and view.study.findings[0].rows == (1, 2))
    app.settle()
    assert not app.space.binary.fit.alpha.any()
    app.click(view.step)
    app.settle()
    fit = app.space.binary.fit
    assert [*fit.alpha, fit.b] == pytest.approx([0, 2 / 13, 2 / 13, -23 / 13])
    assert not (view.obstacle() or view.step.isEnabled() or app.space.history.can_undo)
    app.key("Esc")
    app.click(app.at(3.5, 2.5))
    app.settle()
    assert (view.taken, app.space.binary.fit.status) == ([], "optimal")
