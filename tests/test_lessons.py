"""Each scene of each lesson is solved, and its caption is held to what comes out."""

import math
import tomllib
from dataclasses import replace

import numpy as np
import pytest
from oracles import numbers_in
from sklearn.linear_model import Perceptron
from sklearn.metrics import roc_auc_score

from svmdesk import RBF, Polynomial, Sigmoid
from svmdesk.base.slices import finish
from svmdesk.document import edits
from svmdesk.formats import files
from svmdesk.formats.document import lessons
from svmdesk.readout.measures import hinge
from svmdesk.readout.nu import NU
from svmdesk.studies.race import race
from svmdesk.studies.trace import stepping_through, tracing
from svmdesk.studies.tuning import Tuning, tune
from svmdesk.svm.classes import LABELS, sub_problems
from svmdesk.tasks.catalogue import configured, solve_scene
from svmdesk.tasks.regression.task import EPSILON
from svmdesk.teaching.compare.variants import variants_of
from svmdesk.teaching.gram import gram_of
from svmdesk.teaching.held_out import held_out
from svmdesk.teaching.hulls import hulls_and_gap
from svmdesk.teaching.lift import lift_of
from svmdesk.teaching.logistic import logistic_regression
from svmdesk.teaching.own_line import score_line
from svmdesk.teaching.practice.kinds import KINDS
from svmdesk.text.language import set_language
from svmdesk.text.markup import plain_text

CHECKS = {}


def checks(lesson, name):
    """A check asserts the scene's claims, and returns the figures that its caption gives."""
    return lambda check: CHECKS.setdefault((lesson, name), check)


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


def panels(scene):
    return [solve_scene(replace(scene, model=each.model)) for each in variants_of(scene)]


@checks("1-margin", "many-lines")
def _(scene):
    X, t = scene.points.values, scene.points.t
    runs = [Perceptron(random_state=seed, tol=None).fit(X, t) for seed in range(8)]
    rooms = {(t * run.decision_function(X)).min() / np.hypot(*run.coef_[0]) for run in runs}
    assert [each.rival for each in variants_of(scene)] == ["perceptron", ""]
    assert len(rooms) > 3 and 0 < min(rooms) < max(rooms) < solved(scene).fit.margin_width / 2


@checks("1-margin", "your-line")
def _(scene):
    assert score_line(scene, scene.line).primal > solved(scene).fit.primal
    return [round(solved(scene).fit.margin_width, 3)]


@checks("1-margin", "width")
def _(scene):
    before, after = solved(scene).fit, solved(edits.move(scene, [0], [0.3, 0.6])).fit
    assert np.hypot(*after.w) > np.hypot(*before.w) and after.margin_width == pytest.approx(
        2 / np.hypot(*after.w)
    )


@checks("1-margin", "hulls")
def _(scene):
    fit, gap = solved(scene).fit, hulls_and_gap(scene).gap
    assert fit.decision(gap) == pytest.approx([1, -1]) and math.dist(*gap) == pytest.approx(
        fit.margin_width
    )
    assert solved(edits.move(scene, [0], [-2, 0])).fit.status == "not_separable"


@checks("2-dual", "few-points")
def _(scene):
    fit = solved(scene).fit
    idle = np.flatnonzero(fit.alpha == 0)
    assert solved(edits.remove(scene, idle)).fit.w == pytest.approx(fit.w)
    assert abs(fit.f[fit.alpha > 0]) == pytest.approx(1)
    return [len(idle), support(scene)]


@checks("2-dual", "duality")
def _(scene):
    moved = solved(edits.move(scene, [0], [0.3, 0.6])).fit
    assert moved.primal == pytest.approx(moved.dual) and moved.alpha @ moved.t == pytest.approx(0)
    return [round(solved(scene).fit.dual, 3)]


@checks("2-dual", "by-hand")
def _(scene):
    fit = solved(scene).fit
    assert scene.points.values.tolist() == [[3, 3], [4, 3], [1, 1]]
    assert [*fit.alpha, *fit.w, fit.b] == pytest.approx([1 / 4, 0, 1 / 4, 1 / 2, 1 / 2, -2])
    return [3, 4]


@checks("3-slack", "stray")
def _(scene):
    assert (solved(scene).fit.status, solved(scene, hard=False).fit.status) == (
        "not_separable",
        "optimal",
    )
    assert scene.points.t[solved(scene, hard=False).rows.is_error].tolist() == [1]


@checks("3-slack", "slack")
def _(scene):
    fit = solved(scene).fit
    assert (fit.alpha[fit.xi > 0] == fit.C).all() and np.array_equal(fit.xi > 1, fit.t * fit.f < 0)
    return [round(fit.xi.max(), 3)]


@checks("3-slack", "price")
def _(scene):
    fits = [each.fit for each in panels(scene)]
    widths, inside = [fit.margin_width for fit in fits], [(fit.xi > 0).sum() for fit in fits]
    assert (np.diff(widths) < 0).all() and (np.diff(inside) < 0).all()
    assert all(fit.xi[fits[-1].xi.argmax()] > 1 for fit in fits)
    return [round(widths[0], 1), round(widths[-1], 2)]


@checks("3-slack", "path")
def _(scene):
    width = solved(scene, C=1e4).fit.margin_width
    assert solved(scene, C=100).fit.margin_width == pytest.approx(width)
    assert errors(scene, C=1e4) == 1 and solved(scene).fit.is_bound.sum() > 10
    return [round(width, 2)]


@checks("4-loss", "hinge")
def _(scene):
    fit = solved(scene).fit
    assert fit.xi[:3].all()  # the rows that the table shows first
    assert fit.xi == pytest.approx(np.maximum(0, 1 - fit.t * fit.f), abs=1e-9)


@checks("4-loss", "outside")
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


@checks("4-loss", "counting")
def _(scene):
    before, after = (solved(s).rows["score"] for s in (scene, edits.move(scene, [7], [-1.5, 0.2])))
    assert (before <= 0).sum() == (after <= 0).sum()
    assert hinge(before).sum() != hinge(after).sum()
    assert (hinge(before) >= (before <= 0)).all()


@checks("5-kernel", "no-line")
def _(scene):
    assert not solved(scene).fit.w.any()
    assert errors(scene, kernel=Polynomial()) == errors(scene, kernel=RBF()) == 0


@checks("5-kernel", "lift")
def _(scene):
    lift = lift_of(solved(scene).binary)
    assert (
        lift.mesh is None and (scene.points.t * (lift.lifted @ lift.normal + lift.offset) > 0).all()
    )


@checks("5-kernel", "bumps")
def _(scene):
    fit = solved(scene).fit
    assert fit.decision([[30, 30]]) == pytest.approx(fit.b)
    return [round(fit.b, 3), support(scene)]


@checks("5-kernel", "mercer")
def _(scene):
    verdicts = [
        gram_of(edits.set_kernel(scene, kernel)).is_semidefinite
        for kernel in (RBF(), Polynomial(), Sigmoid())
    ]
    assert (
        verdicts == [True, True, False]
        and solved(scene, kernel=Sigmoid()).fit.status == "stationary"
    )


@checks("6-gamma", "reach")
def _(scene):
    smallest, _, largest = panels(scene)
    assert scene.model.C == 1 and smallest.rows.is_error.sum() > 5
    assert errors(smallest.scene, C=1e4) == 0 and largest.rows.is_support.all()
    return [largest.scene.model.kernel.gamma, len(scene.points), 1e4]


@checks("6-gamma", "overfitting")
def _(scene):
    assert errors(scene) == 0
    wrong = {
        gamma: finish(held_out(solved(scene, kernel=RBF(gamma)))).test.is_wrong
        for gamma in (scene.model.kernel.gamma, 0.3, 0.01)
    }
    return [
        figure for gamma, each in wrong.items() for figure in (gamma, round(100 * each.mean(), 1))
    ]


@checks("6-gamma", "folds")
def _(scene):
    tuning = last(tune(scene, Tuning.blank(scene)))
    (i, j), least_good_C = tuning.best, (tuning.score > 0.92).argmax(axis=0)
    assert tuning.folds == 5 and (np.diff(least_good_C[1:5]) < 0).all()
    return [tuning.C[i], tuning.values[j], round(100 * tuning.score[i, j])]


@checks("6-gamma", "standardize")
def _(scene):
    assert solved(scene).notices[0].key == "narrow" and not solved(edits.standardize(scene)).notices
    return [support(scene), support(edits.standardize(scene))]


@checks("7-smo", "pairs")
def _(scene):
    trace = finish(tracing(scene))
    assert trace.entries["primal"][-1] == pytest.approx(trace.entries["dual"][-1])
    assert solved(scene).fit.steps < trace.steps


@checks("7-smo", "crawl")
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


@checks("7-smo", "race")
def _(scene):
    runs = last(race(scene))
    assert runs["exact"].has_converged and runs["sgd"].marks[-1].distance < 0.05
    return [3]  # an exponent


@checks("7-smo", "same-name")
def _(scene):
    runs, fit = last(race(scene)), solved(scene, hard=True).fit
    function = runs["linear_svc"].marks[-1].surface.function
    assert solved(scene).fit.w == pytest.approx(fit.w) and abs(function.offset) < abs(fit.b) / 2
    assert abs(np.angle(complex(*function.weights) / complex(*fit.w), True)) > 20


@checks("8-beyond", "one-vs-one")
def _(scene):
    assert len(scene.problems) == 3
    return [len(LABELS), len(sub_problems(LABELS, "ovo"))]


@checks("8-beyond", "one-vs-rest")
def _(scene):
    wrong = [(fit.t * fit.f <= 0).sum() for fit in solved(scene).fits]
    assert scene.class_names[np.argmax(wrong)] == "versicolor"
    return [errors(scene), errors(scene, multiclass="ovo")]


@checks("8-beyond", "regression")
def _(scene):
    assert support(scene, epsilon=3) == 0
    return [scene.model[EPSILON], support(scene), support(scene, epsilon=1), 3]


@checks("8-beyond", "probabilities")
def _(scene):
    platt = solved(scene).platt
    assert platt.is_cross_validated and abs(platt.shift / platt.slope) > 0.2
    return [0.5]


def mistakes(outcome):
    """The misses and the false alarms."""
    return [outcome.rows.is_error[outcome.scene.points.t == t].sum() for t in (1, -1)]


@checks("9-rare", "accuracy")
def _(scene):
    t = scene.points.t
    rare, missed = (t > 0).sum(), mistakes(solved(scene))[0]
    return [rare, len(t), errors(scene), missed, round(100 * (t < 0).mean())]


@checks("9-rare", "weights")
def _(scene):
    equal, balanced = map(mistakes, panels(scene))
    assert balanced[0] < equal[0] and balanced[1] > equal[1]
    return [*equal, *balanced]


@checks("9-rare", "roc")
def _(scene):
    t, f = scene.points.t, solved(scene).fit.f
    assert {*t[(f > -1) & (f <= 0)]} == {1, -1}
    return [round(roc_auc_score(t, f), 3)]


@checks("9-rare", "nu")
def _(scene):
    nu, count = scene.model[NU], len(scene.points)
    assert 0 < (solved(scene).fit.xi > 0).sum() <= nu * count <= support(scene)
    return [nu, count, round(nu * count)]


@checks("9-rare", "outliers")
def _(scene):
    nu, count = scene.model[NU], len(scene.points)
    assert 0 < errors(scene) <= nu * count
    return [nu, count, round(nu * count)]


@checks("10-real", "thirty")
def _(scene):
    assert scene.in_margin_plane and scene.model.scaling
    return [*scene.points.values.shape, errors(scene), support(scene)]


@checks("10-real", "weights")
def _(scene):
    w, radius = abs(solved(scene).fit.w), scene.column_names.index("mean radius")
    assert scene.model.scaling and scene.column_names[w.argmax()] == "worst concavity"
    assert roc_auc_score(scene.points.t, scene.points.values[:, radius]) > 0.9
    assert w[radius] < w.max() / 2


@checks("10-real", "held-out")
def _(scene):
    _, training, test = finish(held_out(solved(scene)))
    assert test.is_wrong.mean() > training.is_wrong.mean()
    share = len(test.points) / (len(test.points) + len(training.points))
    rates = [round(100 * each.is_wrong.mean(), 1) for each in (training, test)]
    return [scene.model.C, round(100 * share), *rates]


@checks("10-real", "digits")
def _(scene):
    fit = solved(scene).fit
    assert errors(scene) == 0 and (fit.t * fit.f)[fit.alpha > 0].max() == pytest.approx(1)
    return [*map(int, scene.class_names), len(scene.column_names)]


def table_of(lesson, language=""):
    return tomllib.loads(lessons.path_of(lesson, language).read_text("utf-8"))


def scenes_in(language, lesson):
    set_language(language)
    return dict(zip(table_of(lesson), lessons.scenes_of(lesson), strict=True))


@pytest.mark.usefixtures("both_ways")
@pytest.mark.parametrize(("lesson", "name"), CHECKS)
def test_a_caption_tells_the_truth(lesson, name):
    figures = set(CHECKS[lesson, name](scenes_in("en", lesson)[name]) or ())
    for language in ("en", "ja"):
        scene = scenes_in(language, lesson)[name]
        given = set(numbers_in(f"{scene.notes} {scene.answer}"))
        # The smallest numbers belong to the formulas, and Japanese counts in digits.
        assert (
            figures <= given <= figures | {0, 1, -1, 2, -2} | ({3} if language == "ja" else set())
        )


@pytest.mark.parametrize("lesson", lessons.LESSONS)
def test_every_scene_is_checked_and_a_lesson_ends_in_a_summary_and_practice(lesson):
    scenes = scenes_in("en", lesson)
    *questions, summary, practice = scenes.values()
    assert {name for each, name in CHECKS if each == lesson} == {*list(scenes)[:-2]}
    assert all("?" in scene.notes and scene.answer and scene.cues for scene in questions)
    assert summary.is_text and practice.outlook.view == "practice"
    assert practice.outlook.topic in KINDS


@pytest.mark.parametrize("lesson", lessons.LESSONS)
def test_the_languages_have_the_same_words_and_nothing_else(lesson):
    english, japanese = (
        {name: {*words} for name, words in table_of(lesson, language).items()}
        for language in ("en", "ja")
    )
    assert english == japanese and list(english) == list(table_of(lesson))
    assert set().union(*english.values()) <= {"title", "notes", "answer", "cues", "columns"}


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("lesson", lessons.LESSONS)
def test_no_markup_is_left_showing(lesson, language):
    """Markdown's emphasis fails beside some Japanese punctuation."""
    for words in table_of(lesson, language).values():
        for field in ("notes", "answer", "cues"):
            assert not {"*", "$"} & {*plain_text(words.get(field, ""))}


def test_a_lesson_is_never_overwritten():
    path = lessons.path_of("1-margin")
    with pytest.raises(files.FileError, match="never written over"):
        files.write(path, path.read_bytes())
