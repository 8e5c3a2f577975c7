"""Several classes, regression, probabilities and tuning, beside scikit-learn."""

from functools import partial
from statistics import median

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import load_digits, make_blobs, make_classification
from sklearn.model_selection import GridSearchCV, LeaveOneOut, StratifiedKFold, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVR

from benchmarks.common import describe, heading, ms, peer, points, ratio, row, timed, typical
from svmdesk import RBF, Linear
from svmdesk.document import edits
from svmdesk.document.model import Model
from svmdesk.document.outlook import LEAVE_ONE_OUT, Search
from svmdesk.document.points import Points
from svmdesk.document.presets import GENERATORS
from svmdesk.document.scene import Scene
from svmdesk.estimators.classifiers import SVC
from svmdesk.estimators.showing import scene_for
from svmdesk.studies.tuning import Tuning, tune
from svmdesk.svm.classes import LABELS
from svmdesk.tasks.catalogue import configured, solve_scene
from svmdesk.tasks.regression.task import EPSILON


def _tasks(n, kernel, seed):
    """(name, our scene, the peer's call)."""
    X, y = make_blobs(n, centers=[[0, 2], [2, 0], [0, -2], [-2, 0]], random_state=seed)
    several, svc = Scene(Points.of(X, np.array(LABELS)[y]), Model(kernel)), peer(kernel, 1)
    yield "4 classes, one-vs-one", several, partial(svc.fit, X, y)
    ovr = configured(several, multiclass="ovr")
    yield "4 classes, one-vs-rest", ovr, partial(OneVsRestClassifier(svc).fit, X, y)
    sine = edits.set_kernel(GENERATORS["sine"].scene(n, 0.3, seed), kernel)
    svr, X = (
        SVR(kernel=kernel.name, C=sine.model.C, epsilon=sine.model[EPSILON], **kernel.values),
        sine.points.values,
    )
    yield "regression", sine, partial(svr.fit, X[:, :1], X[:, 1])
    X, t = points("moons", n, seed)
    platt = CalibratedClassifierCV(svc, ensemble=False)
    yield (
        "probabilities",
        configured(Scene(Points.of(X, t), Model(kernel)), probability=True),
        partial(platt.fit, X, t),
    )


def _race(scene, theirs, rng):
    """The seconds of the peer, of a cold fit and of a drag."""
    theirs, (cold, outcome), drags = typical(theirs)[0], typical(partial(solve_scene, scene)), []
    for _ in range(31):
        assert outcome.status == "optimal", "not exact, so not timed"
        point = rng.choice(np.flatnonzero(outcome.rows.is_support))
        scene = edits.move(
            scene, [point], scene.points.values[point] + rng.normal(scale=0.05, size=2)
        )
        seconds, outcome = timed(partial(solve_scene, scene, outcome))
        drags.append(seconds)
    return theirs, cold, median(drags)


def tasks(seed):
    """Times this short drift with the machine, so each cell is the median of several scenes."""
    heading(
        "The other tasks", "Task", "Points", "Model", "scikit-learn", "Cold", "Drag", "Worst drag"
    )
    rng = np.random.default_rng(seed)
    for n, kernel in ((n, kernel) for n in (200, 2000) for kernel in (Linear(), RBF(0.5))):
        for runs in zip(*(_tasks(n, kernel, seed + k) for k in range(9)), strict=True):
            theirs, cold, drag = np.array([_race(*run[1:], rng) for run in runs]).T
            name, scene, _ = runs[0]
            ratios = median(theirs / cold), median(theirs / drag), min(theirs / drag)
            row(
                name,
                f"{n:,}",
                describe(kernel, scene.model.C),
                ms(median(theirs)),
                *map(ratio, ratios),
            )


def tuning(seed):
    heading(
        "Tuning an RBF on the default grid",
        "Data",
        "GridSearchCV",
        "Ours",
        "",
        "Largest difference in accuracy",
    )
    X, y = load_digits(return_X_y=True)
    sets = {f"{n:,} moons": points("moons", n, seed) for n in (200, 2000)}
    sets["2,000 × 20"] = make_classification(2000, 20, n_informative=9, random_state=seed)
    sets["Digits, odd or even"] = X / 16, y % 2
    for name, kept in (("Digits 3 and 8", np.isin(y, (3, 8))), ("Digits 0 to 7", y < 8)):
        sets[name] = X[kept] / 16, y[kept]
    for name, data in sets.items():
        scene = scene_for(*data, SVC())
        blank, folds = Tuning.blank(scene), StratifiedKFold(5, shuffle=True, random_state=0)
        search = GridSearchCV(
            peer(RBF(), 1), {"C": blank.C, "gamma": blank.values}, cv=folds, refit=False
        )
        theirs, _ = timed(partial(search.fit, scene.points.values, scene.points.t))
        ours, maps = timed(partial(list, filter(None, tune(scene, blank))))
        gap = np.abs(maps[-1].score.ravel() - search.cv_results_["mean_test_score"]).max()
        row(name, ms(theirs), ms(ours), ratio(theirs / ours), f"{gap:.4f}")


def leave_one_out(seed):
    """The peer's time is that of every 40th fold, times 40."""
    heading("Leave-one-out on 2,000 points", "Model", "cross_val_score", "Ours", "")
    X, t = points("moons", 2000, seed)
    sample = list(LeaveOneOut().split(X))[::40]
    for kernel in (Linear(), RBF(0.5)):
        scene = Scene(Points.of(X, t), Model(kernel))
        scene = edits.set_outlook(scene, search=Search(folds=LEAVE_ONE_OUT))
        assert solve_scene(scene).status == "optimal", "not exact, so not timed"
        theirs = 40 * timed(partial(cross_val_score, peer(kernel, 1), X, t, cv=sample))[0]
        blank = Tuning.blank(scene, [1.0], [0.5])
        ours, _ = timed(partial(list, tune(scene, blank)))
        row(describe(kernel, 1), ms(theirs), ms(ours), ratio(theirs / ours))
