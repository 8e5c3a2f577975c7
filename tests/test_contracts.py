"""What every task and every kernel must do. A new one is tested here by being listed."""

import ast
import io
import json
import runpy
from collections import Counter

import numpy as np
import pytest
import strings
from oracles import moons
from PIL import Image
from scipy.optimize import linprog

from svmdesk.base.slices import finish
from svmdesk.cli import main
from svmdesk.document import edits
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Viewport
from svmdesk.formats.document.document_file import decode, encode
from svmdesk.formats.exporting.kinds import EXPORTS
from svmdesk.formats.importing.choices import Choices
from svmdesk.formats.importing.scenes import import_data
from svmdesk.readout.nu import NU
from svmdesk.studies.race import race
from svmdesk.studies.tuning import Tuning, tune
from svmdesk.studies.validation import why_not_tunable
from svmdesk.svm.kernels import KERNELS, RBF
from svmdesk.svm.options import Choice, Switch
from svmdesk.tasks.catalogue import TASKS, configured, solve_scene, task_of
from svmdesk.teaching.catalogue import OVERLAYS, VIEWS
from svmdesk.teaching.compare.panels import panels_of
from svmdesk.teaching.compare.variants import SETTINGS, compared, usual

X, T = moons(36)
THREE = np.where(X[:, 0] > 1.2, 2, T)


def by_task(scene, name):
    """With νN/2 a whole number, b would not be unique."""
    return edits.set_option(configured(scene, name), NU, 0.47)


def scenes():
    """By each task, for two classes and for three, with every switch and choice in turn."""
    for name, task in TASKS.items():
        for classes, t in (("2", T), ("3", THREE))[: 1 + task.uses_labels]:
            scene = by_task(Scene(Points.of(X, t), Model(RBF(0.5))), name)
            yield f"{name} {classes}", scene
            yield f"{name} {classes} standardized", edits.standardize(scene)
            for option in task_of(scene).options:
                values = (
                    option.titles
                    if isinstance(option, Choice)
                    else [True] * isinstance(option, Switch)
                )
                for value in (each for each in values if each != option.default):
                    yield (
                        f"{name} {classes} {option.name}={value}",
                        edits.set_option(scene, option, value),
                    )
        wide = Scene(
            Points.of(np.c_[X, X[::-1] ** 2], T),
            Model(RBF(0.1), features=(0, 1, 3)),
            column_names=("",) * 4,
        )
        yield f"{name} wide", by_task(wide, name)
        for kernel, kind in KERNELS.items():
            yield f"{name} {kernel}", by_task(Scene(Points.of(X / 2, T), Model(kind())), name)


SCENES = dict(scenes())
pytestmark = pytest.mark.filterwarnings("ignore:.*non-interactive")
every_scene = pytest.mark.parametrize("scene", SCENES.values(), ids=SCENES)


@every_scene
def test_it_solves_saves_and_prints(scene, tmp_path, capsys):
    outcome = solve_scene(scene)
    assert outcome.status in ("optimal", "stationary")
    np.testing.assert_allclose(
        outcome.predict(scene.training_points), outcome.predictions, atol=1e-6
    )
    assert all(np.isfinite(outcome.rows.values(column)).all() for column in outcome.rows.columns)
    assert outcome.figures.keys() == outcome.task.blank_figures(scene, True).keys()
    (path := tmp_path / "scene.svmdesk").write_bytes(encode([scene]))
    assert decode(path.read_bytes())[0].model == scene.model
    assert main(["solve", str(path), "--json"]) == 0
    assert len(json.loads(capsys.readouterr().out)["points"]) == len(X)
    assert main(["solve", str(path), "--save", str(tmp_path / "table.tex")]) == 0
    assert (tmp_path / "table.tex").read_bytes().count(b"&") == (len(X) + 1) * (
        len(outcome.rows.columns) - 1
    )


@every_scene
def test_an_edit_gives_what_a_cold_solve_gives(scene):
    edited = edits.add(edits.remove(edits.move(scene, [0], [0.3, 0.2]), [5]), [1, 1], 1)
    warm, cold = solve_scene(edited, solve_scene(scene)), solve_scene(edited)
    np.testing.assert_allclose(warm.predictions, cold.predictions, atol=1e-5)


@every_scene
def test_its_script_predicts_the_same(scene, tmp_path):
    outcome, path = solve_scene(scene), tmp_path / "scene.py"
    path.write_bytes(EXPORTS[".py"].encode(outcome).replace(b"plt.show()", b"plt.close()"))
    script = runpy.run_path(str(path), run_name="__main__")
    theirs, sure = script["predict"](script["X"]), outcome.predictions != 0
    ours = outcome.script("").spelled(outcome.predictions)
    np.testing.assert_allclose(theirs[sure], ours[sure], atol=1e-3)
    if outcome.platt and scene.binary:
        np.testing.assert_allclose(
            script["probability"](script["X"]), outcome.rows["probability"], atol=1e-4
        )


@pytest.mark.parametrize("name", [name for name in SCENES if "wide" not in name])
def test_its_tables_import_again(name):
    outcome = solve_scene(scene := SCENES[name])
    for suffix, choices in ((".csv", Choices()), (".libsvm", Choices(task=scene.model.task))):
        read = import_data(EXPORTS[suffix].encode(outcome), choices).scene
        assert np.array_equal(read.points.values, scene.points.values)
        assert np.array_equal(
            read.drawn_classes(read.points.t), scene.drawn_classes(scene.points.t)
        )


@every_scene
def test_it_is_tuned_and_raced_or_says_why_not(scene, monkeypatch):
    monkeypatch.setattr("svmdesk.studies.race.BUDGET", 0.003)
    if not (VIEWS["tune"].obstacle(scene) or why_not_tunable(scene)):
        *_, tuning = filter(None, tune(scene, Tuning.blank(scene, [0.9 if scene.binary else 0.3])))
        assert np.isfinite(tuning.score).all() and tuning.verdict
    if not VIEWS["race"].obstacle(scene) and scene.model.kernel.is_mercer:
        *_, runs = filter(None, race(scene))
        assert runs["exact"].is_over and runs["svc"].marks


@every_scene
def test_it_is_drawn_in_every_view_that_applies(scene, qt_application):
    from svmdesk.ui.export import figures

    outcome = solve_scene(edits.set_outlook(scene, overlays=frozenset(OVERLAYS)))
    quick = (
        name for name in ("formulas", "loss", "lift", "gram") if not VIEWS[name].obstacle(scene)
    )
    for view in ("canvas", *quick):
        png = figures.encode([outcome], ".png", figures.natural_size(view, scene) / 3, view)
        assert np.ptp(np.asarray(Image.open(io.BytesIO(png)).convert("L"))) > 100
    field = finish(outcome.field(Viewport(scene.extent, 60, 60), True))
    is_overview = scene.in_margin_plane and scene.has_several_classes
    assert (field is not None and len(field.boundary) > 0) != is_overview


@pytest.mark.parametrize("kind", [kind for kind in KERNELS.values() if kind.is_mercer])
def test_a_kernel_knows_what_it_can_separate(kind):
    """Independently: a hard margin exists just if Ka + b can have the labels' signs."""
    scene = Scene(Points.of(X[:14], T[:14]), Model(kernel := kind(), hard=True))
    K = np.c_[kernel.between(X[:14], X[:14]), np.ones(14)]
    exists = linprog(np.zeros(15), -T[:14, None] * K, -np.ones(14), bounds=(None, None)).success
    assert solve_scene(scene).status == ("optimal" if exists else "not_separable")


def test_no_class_name_means_two_things():
    trees = (ast.parse(path.read_text("utf-8")) for path in strings.SOURCES)
    names = Counter(
        node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []


@pytest.mark.parametrize(
    "name", [name for name in SCENES if "regression" not in name and "svr" not in name]
)
def test_a_fit_of_other_features_is_never_kept(name):
    first, fewer = SCENES[name], edits.set_model(SCENES[name], features=(0,))
    for before, after in ((first, fewer), (fewer, first)):
        warm, cold = solve_scene(after, solve_scene(before)), solve_scene(after)
        np.testing.assert_allclose(warm.predictions, cold.predictions, atol=1e-5)


@every_scene
def test_its_caption_names_the_kernel(scene, qt_application):
    from svmdesk.ui.export.captions import caption_of

    assert scene.model.kernel.title in caption_of(solve_scene(scene), False)


@pytest.mark.parametrize("setting", SETTINGS)
def test_every_task_is_compared_by_every_setting_or_says_why_not(setting):
    shown = 0
    for name, scene in scenes():
        if len(name.split()) == 2:
            try:
                scene = compared(scene, usual(scene, setting))
            except ValueError as error:
                assert str(error).endswith(".")
                continue
            panels = finish(panels_of(scene, Viewport(scene.extent, 40, 40), exact=True))
            assert len(panels) == len(scene.comparison.values) and all(p.lines for p in panels)
            shown += 1
    assert shown >= 4
