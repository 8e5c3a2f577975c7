"""Each scene of each lesson is solved, and its caption is held to what comes out."""

import math
from dataclasses import replace

import numpy as np
import pytest
from oracles import numbers_in

from svmdesk import RBF, Polynomial, Sigmoid
from svmdesk.base.slices import finish
from svmdesk.document import edits
from svmdesk.formats import files
from svmdesk.formats.document import document_file, lessons
from svmdesk.readout.measures import hinge
from svmdesk.studies.race import race
from svmdesk.studies.trace import stepping_through, tracing
from svmdesk.studies.tuning import Tuning, tune
from svmdesk.svm.classes import LABELS, sub_problems
from svmdesk.tasks.catalogue import configured, solve_scene
from svmdesk.tasks.regression.task import EPSILON
from svmdesk.teaching.gram import gram_of
from svmdesk.teaching.held_out import held_out
from svmdesk.teaching.hulls import hulls_and_gap
from svmdesk.teaching.lift import lift_of
from svmdesk.teaching.logistic import logistic_regression
from svmdesk.teaching.own_line import score_line
from svmdesk.text.language import set_language

CHECKS = {}


def checks(lesson, number):
    """A check asserts the scene's claims, and returns the figures that its caption gives."""
    return lambda check: CHECKS.setdefault((lesson, number), check)


def solved(scene, **model):
    return solve_scene(
        configured(edits.set_kernel(scene, model.pop("kernel", scene.model.kernel)), **model)
    )


def support(scene, **model):
    return solved(scene, **model).rows.is_support.sum()


def errors(scene, **model):
    return solved(scene, **model).rows.is_error.sum()


def last(study):
    *_, result = filter(None, study)
    return result


@checks("1-margin", 1)
def _(scene):
    assert score_line(scene, scene.line).primal > solved(scene).fit.primal
    return [round(solved(scene).fit.margin_width, 3)]


@checks("1-margin", 2)
def _(scene):
    before, after = solved(scene).fit, solved(edits.move(scene, [0], [0.3, 0.6])).fit
    assert np.hypot(*after.w) > np.hypot(*before.w) and after.margin_width == pytest.approx(
        2 / np.hypot(*after.w)
    )


@checks("1-margin", 3)
def _(scene):
    fit, gap = solved(scene).fit, hulls_and_gap(scene).gap
    assert fit.decision(gap) == pytest.approx([1, -1]) and math.dist(*gap) == pytest.approx(
        fit.margin_width
    )
    assert solved(edits.move(scene, [0], [-2, 0])).fit.status == "not_separable"


@checks("2-dual", 1)
def _(scene):
    fit = solved(scene).fit
    idle = np.flatnonzero(fit.alpha == 0)
    assert solved(edits.remove(scene, idle)).fit.w == pytest.approx(fit.w)
    assert abs(fit.f[fit.alpha > 0]) == pytest.approx(1)
    return [len(idle), support(scene)]


@checks("2-dual", 2)
def _(scene):
    moved = solved(edits.move(scene, [0], [0.3, 0.6])).fit
    assert moved.primal == pytest.approx(moved.dual) and moved.alpha @ moved.t == pytest.approx(0)
    return [round(solved(scene).fit.dual, 3)]


@checks("2-dual", 3)
def _(scene):
    fit = solved(scene).fit
    assert scene.points.values.tolist() == [[3, 3], [4, 3], [1, 1]]
    assert [*fit.alpha, *fit.w, fit.b] == pytest.approx([1 / 4, 0, 1 / 4, 1 / 2, 1 / 2, -2])
    return [3, 4]


@checks("3-slack", 1)
def _(scene):
    assert (solved(scene).fit.status, solved(scene, hard=False).fit.status) == (
        "not_separable",
        "optimal",
    )


@checks("3-slack", 2)
def _(scene):
    fit = solved(scene).fit
    assert (fit.alpha[fit.xi > 0] == fit.C).all() and np.array_equal(fit.xi > 1, fit.t * fit.f < 0)
    return [round(fit.xi.max(), 3)]


@checks("3-slack", 3)
def _(scene):
    width = solved(scene, C=1e4).fit.margin_width
    assert solved(scene, C=100).fit.margin_width == pytest.approx(width)
    assert errors(scene, C=1e4) == 1 and solved(scene).fit.is_bound.sum() > 10
    return [round(solved(scene).fit.margin_width, 1), round(width, 2)]


@checks("4-loss", 1)
def _(scene):
    fit = solved(scene).fit
    assert fit.xi.any() and fit.xi == pytest.approx(np.maximum(0, 1 - fit.t * fit.f), abs=1e-9)


@checks("4-loss", 2)
def _(scene):
    added = edits.add(scene, [1.5, 4], 1)
    assert (
        solved(added).fit.w == pytest.approx(solved(scene).fit.w)
        and solved(added).fit.alpha[-1] == 0
    )
    before, after = (
        complex(*logistic_regression(s.points.values, s.points.t, s.model.C)[0])
        for s in (scene, added)
    )
    return [1.5, 4, round(abs(np.angle(after / before, True)))]


@checks("4-loss", 3)
def _(scene):
    before, after = (solved(s).rows["score"] for s in (scene, edits.move(scene, [7], [-1.5, 0.2])))
    assert (before <= 0).sum() == (after <= 0).sum()
    assert hinge(before).sum() != hinge(after).sum()
    assert (hinge(before) >= (before <= 0)).all()


@checks("5-kernel", 1)
def _(scene):
    assert not solved(scene).fit.w.any()
    assert errors(scene, kernel=Polynomial()) == errors(scene, kernel=RBF()) == 0


@checks("5-kernel", 2)
def _(scene):
    lift = lift_of(solved(scene).binary)
    assert (
        lift.mesh is None and (scene.points.t * (lift.lifted @ lift.normal + lift.offset) > 0).all()
    )


@checks("5-kernel", 3)
def _(scene):
    fit = solved(scene).fit
    assert fit.decision([[30, 30]]) == pytest.approx(fit.b)
    return [round(fit.b, 3), support(scene)]


@checks("5-kernel", 4)
def _(scene):
    verdicts = [
        gram_of(edits.set_kernel(scene, kernel)).is_semidefinite
        for kernel in (RBF(), Polynomial(), Sigmoid())
    ]
    assert (
        verdicts == [True, True, False]
        and solved(scene, kernel=Sigmoid()).fit.status == "stationary"
    )


@checks("6-gamma", 1)
def _(scene):
    assert (
        errors(scene, kernel=RBF(0.001)) > 5
        and solved(scene, kernel=RBF(50)).notices[0].key == "narrow"
    )
    assert support(scene, kernel=RBF(2)) == len(scene.points)
    return [len(scene.points)]


@checks("6-gamma", 2)
def _(scene):
    assert errors(scene) == 0
    wrong = {
        gamma: finish(held_out(solved(scene, kernel=RBF(gamma)))).test.is_wrong
        for gamma in (scene.model.kernel.gamma, 0.3, 0.01)
    }
    return [
        figure for gamma, each in wrong.items() for figure in (gamma, round(100 * each.mean(), 1))
    ]


@checks("6-gamma", 3)
def _(scene):
    tuning = last(tune(scene, Tuning.blank(scene)))
    (i, j), least_good_C = tuning.best, (tuning.score > 0.92).argmax(axis=0)
    assert tuning.folds == 5 and (np.diff(least_good_C[1:5]) < 0).all()
    return [tuning.C[i], tuning.values[j], round(100 * tuning.score[i, j])]


@checks("6-gamma", 4)
def _(scene):
    assert solved(scene).notices[0].key == "narrow" and not solved(edits.standardize(scene)).notices
    return [support(scene), support(edits.standardize(scene))]


@checks("7-smo", 1)
def _(scene):
    trace = finish(tracing(scene))
    assert trace.entries["primal"][-1] == pytest.approx(trace.entries["dual"][-1])
    return [trace.steps]


@checks("7-smo", 2)
def _(scene):
    trace, point = finish(tracing(scene)), solved(scene).fit.alpha.argmax()
    walk = next(
        filter(
            None,
            stepping_through(
                edits.move(scene, [point], scene.points.values[point] + 0.02), scene, True
            ),
        )
    )
    assert not trace.is_complete and walk.warm_steps < walk.cold_steps < 500
    return [trace.steps]


@checks("7-smo", 3)
def _(scene):
    runs = last(race(scene))
    assert runs["exact"].has_converged and runs["sgd"].marks[-1].distance < 0.05


@checks("7-smo", 4)
def _(scene):
    runs, fit = last(race(scene)), solved(scene, hard=True).fit
    function = runs["linear_svc"].marks[-1].surface.function
    assert solved(scene).fit.w == pytest.approx(fit.w) and abs(function.offset) < abs(fit.b) / 2
    assert abs(np.angle(complex(*function.weights) / complex(*fit.w), True)) > 20


@checks("8-beyond", 1)
def _(scene):
    assert len(scene.problems) == 3
    return [len(LABELS), len(sub_problems(LABELS, "ovo"))]


@checks("8-beyond", 2)
def _(scene):
    wrong = [(fit.t * fit.f <= 0).sum() for fit in solved(scene).fits]
    assert scene.class_names[np.argmax(wrong)] == "versicolor"
    return [errors(scene), errors(scene, multiclass="ovo")]


@checks("8-beyond", 3)
def _(scene):
    assert support(scene, epsilon=3) == 0
    return [scene.model[EPSILON], support(scene), support(scene, epsilon=1), 3]


@checks("8-beyond", 4)
def _(scene):
    platt = solved(scene).platt
    assert platt.is_cross_validated and abs(platt.shift / platt.slope) > 0.2
    return [0.5]


def scenes_in(language, lesson):
    set_language(language)
    return lessons.scenes_of(lesson)


@pytest.mark.usefixtures("both_ways")
@pytest.mark.parametrize(("lesson", "number"), CHECKS)
def test_a_caption_tells_the_truth(lesson, number):
    scene = scenes_in("en", lesson)[number - 1]
    figures = set(CHECKS[lesson, number](scene) or ())
    for language in ("en", "ja"):
        scene = scenes_in(language, lesson)[number - 1]
        given = set(numbers_in(f"{scene.notes} {scene.answer}"))
        # The smallest numbers belong to the formulas, and Japanese counts in digits.
        assert (
            figures <= given <= figures | {0, 1, -1, 2, -2} | ({3} if language == "ja" else set())
        )


@pytest.mark.parametrize("lesson", lessons.LESSONS)
def test_both_languages_have_the_same_scenes_and_all_are_checked(lesson):
    english, japanese = scenes_in("en", lesson), scenes_in("ja", lesson)
    assert [number for name, number in CHECKS if name == lesson] == list(range(1, len(english) + 1))
    assert all("?" in scene.notes and scene.answer for scene in english)
    wordless = {"title": "", "notes": "", "answer": "", "column_names": ("", "")}
    first, second = (
        document_file.encode([replace(scene, **wordless) for scene in each])
        for each in (english, japanese)
    )
    assert first == second


def test_a_lesson_is_never_overwritten():
    path = lessons.path_of("1-margin")
    with pytest.raises(files.FileError, match="never written over"):
        files.write(path, path.read_bytes())
