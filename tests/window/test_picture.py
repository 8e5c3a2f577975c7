"""The picture stays legible: its switches, its tint, and labels that keep off the points."""

import numpy as np
import pytest
from oracles import moons
from pixels import (
    Reference,
    Shot,
    T,
    X,
    as_written,
    distance,
    lattice,
    pixels_of,
    rgb,
    scene_of,
    switch,
)
from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtTest import QTest

from svmdesk.document import edits
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.formats.document.document_file import decode, encode
from svmdesk.svm.kernels import Linear
from svmdesk.tasks.catalogue import configured
from svmdesk.ui.look import theme


@pytest.mark.parametrize(
    ("detail", "lost"),
    [
        ("rings", {"free SV", "bound SV"}),
        ("crosses", {"misclassified"}),
        ("margins", {"margin"}),
        ("tint", set()),
        ("grid", set()),
        ("width", {"width"}),
    ],
)
def test_a_detail_leaves_the_picture_and_the_legend_and_is_saved(open_window, detail, lost):
    app = open_window(scene_of())
    before = Shot(app)
    switch(app, f"show_{detail}")
    shot, rect = Shot(app), app.canvas.projection.rect
    gone = {each.text for each in before.texts} - {each.text for each in shot.texts}
    assert {text.rstrip("0123456789. ") for text in gone} == lost
    assert (shot.changes(before)[:, 1] < rect.bottom()).sum() > 30
    assert decode(encode([app.space.scene]))[0].outlook.omitted == {detail}
    switch(app, f"show_{detail}")
    assert not len(Shot(app).changes(before))


def test_the_regions_show_where_f_is_small(open_window):
    model = {"kernel": "rbf", "gamma": 8, "C": 100}
    app, svc = open_window(scene_of(X[1:], T[1:], **model)), Reference(X[1:], T[1:], **model)
    shot, points, colours = Shot(app), lattice(app.canvas), theme.current()
    far = distance(points, X) > 1.2
    assert (svc.f(points[far]) > -0.15).all() and (svc.f(points[far]) < 0).all()
    depth = rgb(colours.paper) - np.median(shot.ground(pixels_of(app.canvas, points[far])), axis=0)
    assert depth.sum() > 0.5 * (rgb(colours.paper) - rgb(colours.tint_of(-1))).sum()


def test_one_class_has_a_coloured_region(open_window):
    app = open_window(configured(scene_of(kernel="rbf", gamma=0.1), "one-class"))
    shot, points, colours = Shot(app), lattice(app.canvas), theme.current()
    f = app.space.outcome.fit.decision(points)
    places = pixels_of(app.canvas, points[f > 0.1 * f.max()])
    depth = rgb(colours.paper) - np.median(shot.ground(places), axis=0)
    assert depth.sum() > 0.55 * (rgb(colours.paper) - rgb(colours.tint_of(1))).sum()


def test_points_that_are_merely_near_are_no_stack(open_window):
    app = open_window(scene_of(np.r_[X, X[[1]] + 1e-4], np.r_[T, 1]))
    assert not [each for each in Shot(app).texts if each.text.startswith("×")]


@pytest.mark.parametrize(
    "scene", [scene_of(C=np.inf), edits.set_outlook(scene_of(), hides_answers=True)]
)
def test_the_banner_is_clear_of_the_plot_and_does_not_move_it(open_window, scene):
    plain = open_window(scene_of()).canvas.projection.rect
    app = open_window(scene)
    QTest.qWait(1)
    banner, rect = app.window.banner, app.canvas.projection.rect
    area = QRect(app.canvas.mapFromGlobal(banner.mapToGlobal(QPoint())), banner.size())
    assert banner.isVisible() and app.canvas.rect().contains(area)
    assert not rect.intersects(QRectF(area)) and rect.top() == plain.top()


def test_a_note_leaves_a_corner_that_has_a_point(open_window):
    app = open_window(scene_of(kernel="rbf", gamma=0.15))
    switch(app, "slack")
    first = Shot(app).written("The bars").box
    app.click(app.within(app.canvas.viewport(), first.center().toPoint()))
    app.settle()
    assert not Shot(app).written("The bars").box.intersects(first)


def test_no_card_hides_a_point_in_a_crowd(open_window):
    scene = edits.ask_at(scene_of(*moons(200), kernel="rbf", gamma=1), (0.5, 0.2))
    app = open_window(scene)
    before = Shot(open_window(scene_of(*moons(200), kernel="rbf", gamma=1)))
    shot, centres = Shot(app), pixels_of(app.canvas, scene.points.values)
    centres = centres[distance(centres, pixels_of(app.canvas, (0.5, 0.2))) > 12]
    # Its leader may cross one or two.
    assert (shot.colours(centres) != before.colours(centres)).any(axis=1).sum() <= 3


def test_the_margin_plane_has_the_width_arrow(open_window):
    wide = np.c_[X, X[::-1, 0] / 3]
    model = Model(Linear(), C=0.7, features=(0, 1, 2))
    app = open_window(Scene(Points.of(wide, T), model, column_names=("",) * 3))
    shot = Shot(app)
    caption = shot.written("width")
    assert caption.numbers == as_written(Reference(wide).width)
    (left, _), (right, _) = pixels_of(app.canvas, [(-1, 0), (1, 0)])
    shaft = np.c_[np.linspace(left + 4, right - 4), np.full(50, caption.centre[1])]
    assert shot.has(theme.current().ink, shaft, 2).all()


def test_labels_0_and_1_do_not_read_as_counts_and_head_the_matrices(open_window):
    app = open_window(scene_of(class_names=("1", "0")))
    assert {"+1 (label 1)", "−1 (label 0)"} <= {each.text for each in Shot(app).texts}
    app = open_window(scene_of(class_names=("ill", "well"), test=moons(20)))
    texts = [each.text for each in Shot(app, app.open_view("test")).texts]
    assert texts.count("ill") == texts.count("well") == 4
