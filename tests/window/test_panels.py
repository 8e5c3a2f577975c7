import numpy as np
import pytest
from driving import SHIFT
from hypothesis import example, given
from hypothesis import strategies as st
from oracles import numbers_in
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from svmdesk import RBF
from svmdesk.document import edits
from svmdesk.document.points import Points
from svmdesk.document.presets import PRESETS
from svmdesk.document.scene import Scene
from svmdesk.ui.painting.plot import tick_text


def test_hover_and_selection_are_linked_both_ways(app):
    app.move(app.cell(3, 4))
    assert app.space.transient.hovered == 3
    plain = app.colour_at(edge := app.cell(5, 7) + QPoint(0, 10))
    app.move(app.point(5))
    assert app.colour_at(edge) != plain
    app.click(app.cell(2, 0))
    app.click(app.cell(4, 0), modifier=SHIFT)
    assert list(app.space.selection) == [2, 3, 4]


def test_sorting_filtering_and_copying(app):
    header = app.table.horizontalHeader()
    alpha = app.within(header, QPoint(header.sectionViewportPosition(4) + 20, 10))
    app.click(alpha)
    app.click(alpha)
    app.click(app.window.side.only_support)
    assert app.column(0) == ["8", "1", "7"]
    assert app.column(4) == ["0.438", "0.320", "0.118"]
    app.click(app.cell(1, 0))
    assert list(app.space.selection) == [0]
    app.key("Ctrl+C")
    heading, line = (line.split("\t") for line in QApplication.clipboard().text().splitlines())
    assert float(dict(zip(heading, line, strict=True))["alpha"]) == app.space.rows.alpha[0]


def test_typing_in_the_table(app):
    app.double_click(app.cell(0, 2))
    app.type("one")
    assert "must be a number" in app.table.editor.refusal
    assert (app.table.editor.text(), app.points.values[0, 0]) == ("one", 1)
    app.type("0.25", then="Tab")
    app.type("-2")
    app.double_click(app.cell(0, 1))
    app.type("0")
    assert "+1 or −1" in app.table.editor.refusal
    app.type("-1")
    assert (*app.points.values[0], app.points.t[0]) == (0.25, -2, -1)


@pytest.mark.parametrize("text", ["0", "-3", "abc", "", "nan", "1e999"])
def test_a_bad_c_is_refused_in_place(app, text):
    field = app.window.model_bar.C.field
    app.click(field)
    app.key("Ctrl+A", "Backspace")
    app.type(text)
    assert (field.refusal, field.text()) == ("C must be a number above 0.", text)
    app.key("Esc")
    assert (field.refusal, field.text(), app.space.scene.model.C) == ("", "1", 1)


def test_c_may_be_typed_beyond_the_slider(app):
    app.click(app.window.model_bar.C.field)
    app.type("1e11")
    assert app.space.scene.model.C == 1e11
    app.key("Ctrl+Z")
    assert app.window.model_bar.C.field.text() == "1"


def test_a_slider_drag_is_live_and_one_undo_step(app):
    slider = app.window.model_bar.C.slider
    start, end = (app.within(slider, QPoint(x, 8)) for x in (slider.width() - 2, 1))
    app.drag(start, end, release=False)
    app.settle()
    assert app.space.binary.fit.C == 0.001
    app.release(end)
    app.key("Ctrl+Z")
    assert app.space.scene.model.C == 1
    assert not app.space.history.can_undo


def test_controls_appear_only_where_they_apply(app):
    bar = app.window.model_bar
    app.click(bar.hard)
    assert not bar.C.isEnabled()
    for name, shown in (("poly", 3), ("rbf", 1), ("sigmoid", 2)):
        app.choose_kernel(name)
        assert sum(control.isVisible() for control in bar.parameters.values()) == shown
    assert not (bar.hard.isEnabled() or app.space.scene.model.hard)
    assert "Mercer" in bar.hard.text()


def test_an_inseparable_scene_is_explained_and_has_two_ways_out(open_window):
    app = open_window(PRESETS["outlier"].scene())
    app.click(app.window.model_bar.hard)
    app.settle()
    assert "No hard margin" in app.window.banner.text
    assert app.space.result.field is None
    assert set(app.column(4)) == {"—"}
    app.drag(app.point(7), app.at(3, 2.5))
    app.settle()
    assert app.window.side.summary.figures["width"].text == "2.137"
    app.key("Ctrl+Z")
    app.settle()
    app.click(app.window.banner.button)
    app.settle()
    assert (app.space.binary.fit.status, len(app.points)) == ("optimal", 15)


def test_the_generator_follows_its_settings_as_one_undo_step(app):
    app.window.commands["generate_moons"].trigger()
    app.window.generator.count.setValue(60)
    app.window.generator.noise.setValue(0)
    assert (len(app.points), app.space.scene.model.kernel) == (60, RBF(0.5))
    upper = app.points.values[app.points.t > 0]
    np.testing.assert_allclose(np.hypot(*np.add(upper, [1.2, 0.6]).T), 2.4, atol=1e-3)
    app.space.undo()
    assert len(app.points) == 14


def test_unticking_standardize_leaves_the_points_spread_out(open_window):
    X = np.c_[np.arange(10), 1e4 * np.cos(np.arange(10))]
    app = open_window(edits.standardize(Scene(Points.of(X, [1, -1] * 5))))
    app.click(app.window.model_bar.standardize)
    app.settle()
    assert (np.ptp(app.canvas.projection.to_pixels(X), axis=0) > 300).all()


@given(st.integers(-12, 30), st.sampled_from([1, 2, 5]), st.integers(-(10**8), 10**8))
@example(4, 1, 1562)
def test_a_tick_reads_as_its_value(power, digit, count):
    step = digit * 10.0**power
    assert numbers_in(tick_text(count * step, step)) == [
        pytest.approx(count * step, abs=step / 10, rel=0)
    ]
